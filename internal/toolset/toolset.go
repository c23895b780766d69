// Package toolset reads the tools that a request declares, and holds arguments to their schemas.
package toolset

import (
	"hash/maphash"
	"strings"
	"sync"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// Set is a list of declared tools. It is safe on any goroutine.
type Set struct {
	Names []string
	// IsOpen reports tools that the list does not name, such as a provider's own or those of a search for tools.
	IsOpen bool
	tools  map[string]*Tool
}

// Tool is the tool of that name, or nil.
func (s *Set) Tool(name string) *Tool { return s.tools[name] }

// Requests send the same list again and again, so each is read, and its schemas compiled, once.
var known struct {
	sync.Mutex
	sets map[uint64]*Set
	size int
}

var seed = maphash.MakeSeed()

// Parse reads a list of tools in any API's shape.
func Parse(list string) *Set {
	const mostKept = 4 << 20
	key := maphash.String(seed, list)
	known.Lock()
	defer known.Unlock()
	if s := known.sets[key]; s != nil {
		return s
	}
	if known.sets == nil || known.size > mostKept {
		known.sets, known.size = map[uint64]*Set{}, 0
	}
	s := &Set{tools: map[string]*Tool{}}
	s.add(tape.Parse(strings.Clone(list)))
	known.sets[key] = s
	known.size += len(list)
	return s
}

func (s *Set) add(list tape.Value) {
	s.IsOpen = s.IsOpen || list.Len() == 0
	for _, entry := range list.Items() {
		if inner := entry.First("function", "toolSpec", "custom"); inner.Kind() == tape.Object {
			entry = inner
		}
		name := entry.Get("name").Str()
		switch group := entry.First("functionDeclarations", "function_declarations", "tools"); {
		case group.Exists():
			s.add(group)
		case entry.Kind() == tape.String:
			s.put(entry.Str(), tape.Value{})
		case name != "":
			s.IsOpen = s.IsOpen || strings.Contains(strings.ToLower(strings.ReplaceAll(name, "_", "")), "toolsearch")
			s.put(name, entry.First("parameters", "input_schema", "inputSchema", "parametersJsonSchema", "parameters_json_schema"))
		case !entry.Has("cachePoint"):
			s.IsOpen = true
		}
	}
}

func (s *Set) put(name string, schema tape.Value) {
	if wrapped := schema.Get("json"); wrapped.Exists() && schema.Len() == 1 {
		schema = wrapped
	}
	if s.tools[name] != nil {
		// Two groups have a tool of one name, and a call does not say which it means.
		s.tools[name] = newTool("")
		return
	}
	s.Names, s.tools[name] = append(s.Names, name), newTool(schema.Text())
}
