package format

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/journal"
	"github.com/crosswire-tui/crosswire/trace/format/internal/mapfile"
)

// Map describes a format by the paths of its fields.
type Map struct {
	fields    journal.Map
	described *engine.Journal // by a file with a version
}

// Set adds pairs such as "id=call.id,tool=call.name".
func (m *Map) Set(pairs string) error {
	if m.described != nil {
		return errOneVersioned
	}
	return m.fields.Set(pairs)
}

var errOneVersioned = errors.New("a map with a version cannot be combined with another")

// Load adds the pairs of a file: a JSON object, or lines of "name = path" or "name: path" and # comments.
// A file that states its version is a whole format, with sections.
func (m *Map) Load(file, text string) (err error) {
	text = strings.TrimPrefix(text, "\ufeff")
	isVersioned := mapfile.IsVersioned(text)
	switch {
	case m.described != nil, isVersioned && !m.fields.IsEmpty():
		return errOneVersioned
	case isVersioned:
		m.described, err = journal.Described(file, text, mappedName)
		return err
	}
	return m.fields.Load(file, text)
}

// mappedName is the format of traces read with a Map that gives no other.
const mappedName = "map"

func (m *Map) journal() *engine.Journal {
	if m.described != nil {
		return m.described
	}
	return m.fields.Journal(mappedName)
}

// Maps are formats to detect besides those of List. The zero Maps is empty.
type Maps struct{ journals []*engine.Journal }

// Load adds the map in a file. Unless it states a name, the format is named after the file.
func (ms *Maps) Load(file, text string) error {
	var m Map
	if err := m.Load(file, text); err != nil {
		return err
	}
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	j := m.fields.Journal(name)
	if m.described != nil {
		j, _ = journal.Described(file, strings.TrimPrefix(text, "\ufeff"), name)
	}
	j.Summary = cmp.Or(j.Summary, "Your own map") + " (" + file + ")"
	ms.journals = append(ms.journals, j)
	return nil
}

// List describes the formats.
func (ms *Maps) List() (list []Info) {
	for _, j := range ms.journals {
		list = append(list, Info{j.Name, j.Summary})
	}
	return list
}

// among puts the maps that say how to detect their logs before the built-in journals, and the others just before the fallback.
func (ms *Maps) among(builtIn []*engine.Journal) []*engine.Journal {
	if ms == nil || len(ms.journals) == 0 {
		return builtIn
	}
	var first, last []*engine.Journal
	for _, j := range ms.journals {
		if j.SharesLog {
			last = append(last, j)
		} else {
			first = append(first, j)
		}
	}
	fallback := len(builtIn) - 1
	return slices.Concat(first, builtIn[:fallback], last, builtIn[fallback:])
}

//go:embed maps/*.map
var mapFiles embed.FS

// embeddedMaps are the formats that are data. A mistake in one is the program's, and any test finds it.
func embeddedMaps() (list []*engine.Journal) {
	names, _ := fs.Glob(mapFiles, "maps/*.map")
	for _, name := range names {
		text, _ := mapFiles.ReadFile(name)
		j, err := journal.Described(name, string(text), "")
		if err != nil {
			panic(err)
		}
		list = append(list, j)
	}
	return list
}
