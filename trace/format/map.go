package format

import (
	"github.com/crosswire-tui/crosswire/trace/format/internal/journal"
)

// Map names the fields of a log that has a call, a result or both in each record.
type Map struct{ fields journal.Map }

// Set adds pairs such as "id=call.id,tool=call.name".
func (m *Map) Set(pairs string) error { return m.fields.Set(pairs) }

// Load adds the pairs of a file: a JSON object, or lines of "name = path" or "name: path" and # comments.
func (m *Map) Load(file, text string) error { return m.fields.Load(file, text) }
