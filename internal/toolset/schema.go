package toolset

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
)

// Tool is a declared tool.
type Tool struct {
	compiled func() (*jsonschema.Resolved, error) // nil without a schema
}

func newTool(schema string) *Tool {
	if schema == "" {
		return new(Tool)
	}
	return &Tool{sync.OnceValues(func() (*jsonschema.Resolved, error) { return compile(schema) })}
}

// compile gives the library no loader, so a $ref to another document is an error, and nothing is fetched.
func compile(text string) (*jsonschema.Resolved, error) {
	var document map[string]any
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		return nil, err
	}
	// Generators name any draft, and the keywords that tools use mean the same in all.
	if draft, _ := document["$schema"].(string); !strings.Contains(draft, "draft-07") {
		delete(document, "$schema")
	}
	respell(document)
	standard, _ := json.Marshal(document) // It was JSON a moment ago.
	schema := new(jsonschema.Schema)
	if err := json.Unmarshal(standard, schema); err != nil {
		return nil, err
	}
	return schema.Resolve(nil)
}

// respell turns OpenAPI's spelling, which Gemini takes, into JSON Schema's: types in capitals, and nullable.
func respell(node any) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			respell(item)
		}
	case map[string]any:
		if kind, isNamed := node["type"].(string); isNamed {
			node["type"] = strings.ToLower(kind)
		}
		for key, value := range node {
			if key != "enum" && key != "const" {
				respell(value)
			}
		}
		if node["nullable"] == true {
			delete(node, "nullable")
			stated := maps.Clone(node)
			clear(node)
			node["anyOf"] = []any{stated, map[string]any{"type": "null"}}
		}
	}
}

// CanJudge reports false for a schema that cannot be compiled.
func (t *Tool) CanJudge() bool {
	if t.compiled == nil {
		return true
	}
	_, err := t.compiled()
	return err == nil
}

// Fault says how arguments break the tool's schema. It is empty if they do not, if they are not JSON, or without a schema.
func (t *Tool) Fault(arguments string) string {
	if t.compiled == nil {
		return ""
	}
	schema, err := t.compiled()
	var instance map[string]any
	if err != nil || json.Unmarshal([]byte(arguments), &instance) != nil || instance == nil {
		return ""
	}
	if err = schema.Validate(instance); err == nil {
		return ""
	}
	// The library names whichever fault it meets first in a map. One argument at a time, that is always the same.
	for _, name := range slices.Sorted(maps.Keys(instance)) {
		alone := schema.Validate(map[string]any{name: instance[name]})
		if alone != nil && !strings.HasPrefix(alone.Error(), "validating root: required") {
			return reworded(alone)
		}
	}
	return reworded(err)
}

var (
	step     = regexp.MustCompile(`validating (\S+): `)
	keywords = regexp.MustCompile(`/(properties|\$defs|definitions|anyOf/\d+|oneOf/\d+|allOf/\d+)`)
)

// reworded puts the path of the argument in place of the library's trail through the schema.
func reworded(err error) string {
	text := err.Error()
	steps := step.FindAllStringSubmatchIndex(text, -1)
	if steps == nil {
		return text
	}
	// The first alternative that failed is the one that the caller most likely meant.
	first, _, _ := strings.Cut(text[steps[0][0]:], "\n")
	if _, rest, hasAlternatives := strings.Cut(text, "\n"); hasAlternatives && step.MatchString(rest) {
		first, _, _ = strings.Cut(rest, "\n")
	}
	steps = step.FindAllStringSubmatchIndex(first, -1)
	last := steps[len(steps)-1]
	path := strings.ReplaceAll(strings.TrimPrefix(keywords.ReplaceAllString(first[last[2]:last[3]], ""), "/"), "/", ".")
	if path == "root" {
		return first[last[1]:]
	}
	return path + ": " + first[last[1]:]
}
