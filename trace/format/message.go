package format

import (
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// message is a message of any dialect.
type message struct {
	role  trace.Role
	at    tape.Value // the JSON that holds it
	time  trace.Time
	parts []part
}

func (m *message) reset(at tape.Value) { *m = message{at: at, parts: m.parts[:0]} }

type partKind uint8

const (
	textPart partKind = iota
	reasoningPart
	callPart
	resultPart
)

// part is a piece of text, a call or a result.
type part struct {
	kind partKind
	body body       // the text, arguments or payload
	at   tape.Value // its own JSON, if it has any
	id   string
	tool string
	// status is a result's, or the outcome of a call that gets no result.
	status   trace.Status
	traits   trace.Traits
	time     trace.Time
	duration time.Duration
	timed    bool // duration is known
	unseen   bool // a result's call may be in history that the log does not hold
}

// body is a text: a JSON value of the log, or else a literal that a reader put together.
type body struct {
	value   tape.Value
	literal string
	// blocks marks a value that may be a list of content blocks, whose texts are wanted.
	blocks bool
}

func valueBody(v tape.Value) body  { return body{value: v} }
func blocksBody(v tape.Value) body { return body{value: v, blocks: true} }

func (b body) text() string {
	if !b.blocks || b.value.Kind() != tape.Array {
		return b.literal + b.value.Text()
	}
	var text []byte
	for i, block := range b.value.Items() {
		if i > 0 {
			text = append(text, '\n')
		}
		text = append(text, blockContent(block).Text()...)
	}
	return string(text)
}

// blockContent is the text of a content block, or the whole block if it is anything else.
func blockContent(block tape.Value) tape.Value {
	kind := block.Get("type").Str()
	if content := block.First("text", "json"); content.Exists() &&
		(kind == "text" || kind == "input_text" || kind == "output_text" || kind == "json" || kind == "" && block.Len() == 1) {
		return content
	}
	return block
}

func (m *message) say(kind partKind, text tape.Value) {
	if text.Exists() && text.Raw() != `""` {
		m.parts = append(m.parts, part{kind: kind, body: valueBody(text)})
	}
}

// sayLiteral adds text that the log does not spell as one value.
func (m *message) sayLiteral(kind partKind, text string) {
	if text != "" {
		m.parts = append(m.parts, part{kind: kind, body: body{literal: text}})
	}
}

// attach stands in for an image or a file.
func (m *message) attach(kind string) { m.sayLiteral(textPart, "["+kind+"]") }

func (m *message) call(at tape.Value, id, tool string, arguments tape.Value) *part {
	m.parts = append(m.parts, part{kind: callPart, at: at, id: id, tool: tool, body: valueBody(arguments)})
	return &m.parts[len(m.parts)-1]
}

func (m *message) result(at tape.Value, id string, payload body, status trace.Status) *part {
	m.parts = append(m.parts, part{kind: resultPart, at: at, id: id, body: payload, status: status})
	return &m.parts[len(m.parts)-1]
}

// roleNamed reads the names that dialects give to roles.
func roleNamed(name string) (trace.Role, bool) {
	switch name {
	case "user", "human":
		return trace.User, true
	case "assistant", "model", "ai":
		return trace.Assistant, true
	case "system", "developer":
		return trace.System, true
	case "tool", "function", "ipython":
		return trace.Tool, true
	}
	return trace.User, false
}
