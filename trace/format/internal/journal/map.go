package journal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/mapfile"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// mapField is something that a Map can find in a record.
type mapField uint8

const (
	idField mapField = iota
	toolField
	argumentsField
	resultField
	statusField
	timeField
	durationField
	conversationField
	roleField
	textField
	fieldCount
)

var fieldNames = [fieldCount]string{"id", "tool", "arguments", "result", "status", "time", "duration_ms", "conversation", "role", "text"}

// Map names the fields of a log that has a call, a result or both in each record.
type Map struct {
	paths [fieldCount][]mapfile.Path // in gjson's syntax; the first that exists is taken
}

// IsEmpty reports that no field has a path.
func (m *Map) IsEmpty() bool {
	return !slices.ContainsFunc(m.paths[:], func(paths []mapfile.Path) bool { return paths != nil })
}

// Set adds pairs such as "id=call.id,tool=call.name".
func (m *Map) Set(pairs string) error {
	for pairs != "" {
		// A path may hold commas, so a pair ends only where the next name begins.
		end := len(pairs)
		for _, name := range append(fieldNames[:], slices.Collect(maps.Keys(fieldAliases))...) {
			for _, separator := range []string{",", ", "} {
				if at := strings.Index(pairs, separator+name+"="); at >= 0 {
					end = min(end, at)
				}
			}
		}
		name, path, _ := strings.Cut(pairs[:end], "=")
		if err := m.add(name, path); err != nil {
			return err
		}
		pairs = strings.TrimLeft(pairs[end:], ", ")
	}
	return nil
}

// Load adds the pairs of a file: a JSON object, or lines of "name = path" or "name: path" and # comments.
func (m *Map) Load(file, text string) error {
	text = strings.TrimPrefix(text, "\ufeff")
	if object := tape.Parse(text); object.Kind() == tape.Object {
		for name, path := range object.Members() {
			if err := m.add(name, path.Str()); err != nil {
				return source.Problem{Source: file, Line: 1 + strings.Count(text[:path.Offset()], "\n"), Cause: err.Error()}
			}
		}
		return nil
	}
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		name, path := line, ""
		if at := strings.IndexAny(line, "=:"); at >= 0 {
			name, path = line[:at], strings.Trim(line[at+1:], " \t\"'")
		}
		if err := m.add(name, path); err != nil {
			return source.Problem{Source: file, Line: i + 1, Cause: err.Error()}
		}
	}
	return nil
}

var fieldAliases = map[string]string{"args": "arguments", "duration": "duration_ms", "timestamp": "time"}

func (m *Map) add(name, path string) error {
	name, path = strings.TrimSpace(name), strings.TrimSpace(path)
	f := slices.Index(fieldNames[:], cmp.Or(fieldAliases[name], name))
	switch {
	case f < 0 && (strings.HasPrefix(name, "[") || slices.Contains([]string{"name", "detect", "when"}, name)):
		return fmt.Errorf("%q is not a field of a map without a version: begin the file with version = 2", name)
	case f < 0:
		return fmt.Errorf("%q is not a field of a map: the fields are %s", name, strings.Join(fieldNames[:], ", "))
	case path == "":
		return fmt.Errorf("the field %s has no path: write %[1]s=PATH", name)
	case strings.Contains(path, "=") && !strings.Contains(path, "#("):
		_, typo, _ := strings.Cut(path, ",")
		typo, _, _ = strings.Cut(typo, "=")
		return m.add(typo, "")
	}
	m.paths[f] = append(m.paths[f], mapfile.NewPath(path))
	return nil
}

func (m *Map) get(record tape.Value, f mapField) tape.Value {
	for _, path := range m.paths[f] {
		if found := path.In(record); found.Kind() != tape.Absent {
			return found
		}
	}
	return tape.Value{}
}

func (m *Map) eventOf(record tape.Value) event {
	e := event{
		record: record, id: m.get(record, idField).Text(), tool: m.get(record, toolField).Text(),
		arguments: m.get(record, argumentsField), payload: m.get(record, resultField),
	}
	if m.paths[argumentsField] == nil {
		e.traits = trace.Unrecorded
	}
	state := m.get(record, statusField)
	status, named := field.StatusNamed(state.Str())
	if code, isNumber := state.Float(); isNumber {
		isHTTPSuccess := code >= 200 && code < 400
		status, named = field.ErrorIf(code != 0 && !isHTTPSuccess), true
	} else if kind := state.Kind(); kind == tape.True || kind == tape.False {
		// A flag's name says which way it points.
		path := strings.ToLower(m.paths[statusField][0].String())
		meansFailure := strings.Contains(path, "err") || strings.Contains(path, "fail")
		status, named = field.ErrorIf(state.Bool() == meansFailure), true
	}
	e.status, e.inProgress = status, status == trace.Pending
	e.duration, e.timed = field.Duration(m.get(record, durationField), time.Millisecond)
	endsByStatus := named && !e.inProgress && !e.arguments.Exists()
	ends := e.payload.Exists() || endsByStatus
	e.isCall = e.tool != "" && (e.arguments.Exists() || !ends)
	canBePaired := e.id != "" || e.tool != "" || len(m.paths[idField]) == 0
	e.isResult = ends && canBePaired
	// One path for both means that the record's other fields tell which it holds.
	if e.isCall && e.arguments == e.payload {
		e.isResult = false
	}
	return e
}

func (m *Map) speaker(record tape.Value) (trace.Role, bool) {
	role, known := field.RoleNamed(m.get(record, roleField).Str())
	return role, m.get(record, textField).Exists() && (known || len(m.paths[roleField]) == 0)
}

// Journal is the format that the map describes.
func (m *Map) Journal(name string) *engine.Journal {
	return &engine.Journal{
		Name:      name,
		SharesLog: true,
		Claims: func(record tape.Value) bool {
			e := m.eventOf(record)
			_, speaks := m.speaker(record)
			return e.isCall || e.isResult || speaks
		},
		Open: func(h engine.Host) engine.JournalReader {
			return mapReader{m, h, newByName(h, name, eventPromises)}
		},
	}
}

type mapReader struct {
	*Map
	host          engine.Host
	conversations *byName
}

func (r mapReader) Read(record tape.Value) engine.Outcome {
	stamp := r.get(record, timeField)
	at := cmp.Or(field.Time(stamp), field.PrefixTime(r.host.Prefix()))
	if paths := r.paths[timeField]; at == 0 && len(paths) > 0 && strings.HasSuffix(strings.ToLower(paths[0].String()), "ms") {
		at = field.Milliseconds(stamp)
	}
	c := r.conversations.named(r.get(record, conversationField).Text(), record)
	if e := r.eventOf(record); e.isCall || e.isResult {
		e.addTo(c, at)
		return engine.Handled
	}
	m := message.Message{At: record, Time: at, Role: trace.Assistant}
	if len(r.paths[roleField]) > 0 {
		m.Role, _ = r.speaker(record)
	}
	m.SayContent(r.get(record, textField))
	c.Add(&m, "")
	return engine.Handled
}
