package tap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

const aliasKey = "request_alias"

// aliaser lets a caller name each call, and returns the name and the arguments with its result.
type aliaser struct {
	mutex    sync.Mutex
	listings map[string]bool    // the open tools/list requests, by ID
	calls    map[string]aliased // the open calls, by ID
	tools    map[string]listed
}

type aliased struct{ tool, alias, arguments string } // the last two are JSON

type listed struct {
	ownAlias   bool // it takes an argument of that name itself, and is left alone
	structured bool // it has an output schema
	ownRequest bool // that schema has a field "request"
}

func newAliaser() *aliaser {
	return &aliaser{listings: map[string]bool{}, calls: map[string]aliased{}, tools: map[string]listed{}}
}

// each changes the messages of a line, which is one or a batch, and keeps its line break.
func (a *aliaser) each(line string, change func(tape.Value) string) string {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	v := tape.Parse(line)
	switch v.Kind() {
	case tape.Object:
		return strings.Replace(line, v.Raw(), change(v), 1)
	case tape.Array:
		return strings.Replace(line, v.Raw(), v.Mapped(change), 1)
	}
	return line
}

func idOf(message tape.Value) string { return string(message.Get("id").AppendCanonical(nil)) }

func (a *aliaser) request(line string) string {
	return a.each(line, func(m tape.Value) string {
		params := m.Get("params")
		tool, arguments := params.Get("name").Str(), params.Get("arguments")
		switch method := m.Get("method").Str(); {
		case method == "tools/list":
			a.listings[idOf(m)] = true
		case method == "tools/call" && !a.tools[tool].ownAlias:
			own := arguments.Without(aliasKey)
			a.calls[idOf(m)] = aliased{tool, tape.Quote(cmp.Or(arguments.Get(aliasKey).Text(), m.Get("id").Text())), own}
			if arguments.Has(aliasKey) {
				return tape.With(m.Raw(), "params", tape.With(params.Raw(), "arguments", own))
			}
		}
		return m.Raw()
	})
}

func (a *aliaser) reply(line string) string {
	return a.each(line, func(m tape.Value) string {
		id, result, failure := idOf(m), m.Get("result"), m.Get("error")
		call, isCall := a.calls[id]
		isListing := a.listings[id]
		if m.Has("method") {
			return m.Raw() // The server counts its own requests apart.
		}
		delete(a.calls, id)
		delete(a.listings, id)
		switch {
		case isListing && result.Get("tools").Kind() == tape.Array:
			return tape.With(m.Raw(), "result", tape.With(result.Raw(), "tools", result.Get("tools").Mapped(a.extendTool)))
		case isCall && result.First("content", "structuredContent").Exists():
			return tape.With(m.Raw(), "result", a.echoInResult(call, result))
		case isCall && failure.Kind() == tape.Object:
			return tape.With(m.Raw(), "error", tape.With(failure.Raw(), "message", tape.Quote(failure.Get("message").Str()+" "+call.echo())))
		}
		return m.Raw()
	})
}

func (c aliased) echo() string {
	return fmt.Sprintf(`{%q:%s,"request":%s}`, aliasKey, c.alias, c.arguments)
}

// requestKey keeps clear of a field of the tool's own.
func requestKey(taken bool) string {
	if taken {
		return "original_request"
	}
	return "request"
}

func (a *aliaser) echoInResult(call aliased, result tape.Value) string {
	tool, content, structured := a.tools[call.tool], result.Get("content"), result.Get("structuredContent")
	if content.Exists() && content.Kind() != tape.Array {
		return result.Raw()
	}
	blocks := []string{`{"type":"text","text":` + tape.Quote(call.echo()) + "}"}
	for _, block := range content.Items() {
		blocks = append(blocks, block.Raw())
	}
	text, onlyText := textOf(content)
	echoed := tape.With(result.Raw(), "content", "["+strings.Join(blocks, ",")+"]")
	switch {
	case structured.Kind() == tape.Object:
		named := tape.With(structured.Raw(), aliasKey, call.alias)
		return tape.With(echoed, "structuredContent", tape.With(named, requestKey(tool.ownRequest || structured.Has("request")), call.arguments))
	case structured.Exists() || tool.structured:
		return echoed // Anything more would break the tool's output schema.
	case !onlyText:
		return echoed // Some clients show the model structured content in place of all the blocks.
	}
	return tape.With(echoed, "structuredContent", tape.With(call.echo(), "result", tape.Quote(text)))
}

// textOf joins content blocks, if plain text is all that they hold.
func textOf(content tape.Value) (text string, onlyText bool) {
	var texts []string
	for _, block := range content.Items() {
		if block.Get("type").Str() != "text" || block.Get("annotations").Exists() {
			return "", false
		}
		texts = append(texts, block.Get("text").Str())
	}
	return strings.Join(texts, "\n"), true
}

func (a *aliaser) extendTool(tool tape.Value) string {
	input, output := tool.Get("inputSchema"), tool.Get("outputSchema")
	about := listed{input.Get("properties").Has(aliasKey), output.Exists(), output.Get("properties").Has("request")}
	if a.tools[tool.Get("name").Str()] = about; about.ownAlias || input.Kind() != tape.Object {
		return tool.Raw()
	}
	const parameter = `{"type":"string","description":"A name of your choice for this call. It comes back with the result: give each parallel call its own."}`
	extended := tape.With(tool.Raw(), "inputSchema", withProperty(input.Raw(), aliasKey, parameter))
	if output.Kind() != tape.Object || cmp.Or(output.Get("type").Str(), "object") != "object" {
		return extended
	}
	schema := withProperty(output.Raw(), aliasKey, `{"type":"string"}`)
	return tape.With(extended, "outputSchema", withProperty(schema, requestKey(about.ownRequest), `{"type":"object"}`))
}

// withProperty allows an optional property in a schema, and in those that it is composed of or refers to: any of them may forbid others.
func withProperty(root, name, property string) string {
	var references []string
	var extend func(schema tape.Value) string
	extend = func(schema tape.Value) string {
		if schema.Kind() != tape.Object {
			return schema.Raw()
		}
		properties := "{}"
		if own := schema.Get("properties"); own.Kind() == tape.Object {
			properties = own.Raw()
		}
		extended := tape.With(schema.Raw(), "properties", tape.With(properties, name, property))
		for _, key := range []string{"allOf", "anyOf", "oneOf"} {
			if schema.Get(key).Kind() == tape.Array {
				extended = tape.With(extended, key, schema.Get(key).Mapped(extend))
			}
		}
		if reference := schema.Get("$ref").Str(); !slices.Contains(references, reference) {
			references = append(references, reference)
		}
		return extended
	}
	root = extend(tape.Parse(root))
	for followed := 0; followed < len(references); { // Following one may add more.
		group, definition, _ := strings.Cut(strings.TrimPrefix(references[followed], "#/"), "/")
		followed++
		if definitions := tape.Parse(root).Get(group); definitions.Has(definition) {
			root = tape.With(root, group, tape.With(definitions.Raw(), definition, extend(definitions.Get(definition))))
		}
	}
	return root
}
