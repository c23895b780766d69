package format

import (
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// message is a message of any dialect.
type message struct {
	role  trace.Role
	at    tape.Value // the JSON that holds it
	time  trace.Time
	model string
	parts []part
	// unknown marks JSON that stands among messages and is none.
	unknown bool
	// refersBack marks a stand-in for history that the server holds, and hidesCalls one that may stand for a call or a result.
	refersBack, hidesCalls bool
	// fragment marks a piece of a streamed response, which the next piece goes on with.
	fragment bool
}

func (m *message) reset(at tape.Value) { *m = message{at: at, parts: m.parts[:0]} }

type partKind uint8

const (
	textPart partKind = iota
	reasoningPart
	callPart
	resultPart
	instructionPart // text from the system, in a message of another role
	stepPart        // the start of another model response in the same message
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
	// own is 1 + the index of the part that a result belongs to, when the log holds both in one place.
	own int
	// maybeID is a field that names a result's call in some logs, and the message itself in others.
	maybeID string
	// forBatch marks one result that stands for every open call of its batch.
	forBatch bool
	subagent trace.Referral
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

// setRole reads the message's role, and reports whether it is one.
func (m *message) setRole(name string) bool {
	role, known := roleNamed(name)
	m.role, m.unknown = role, !known
	return known
}

// answer adds the result of the call at an index of the parts.
func (m *message) answer(call int, payload body, status trace.Status) *part {
	result := m.result(m.parts[call].at, m.parts[call].id, payload, status)
	result.own = call + 1
	return result
}

// step marks the start of another response.
func (m *message) step() { m.parts = append(m.parts, part{kind: stepPart}) }

// resultsFirst is for formats that allow text before the results of its message.
func (m *message) resultsFirst() {
	if m.role != trace.Assistant && len(m.parts) > 1 {
		rank := map[partKind]int{resultPart: -1}
		slices.SortStableFunc(m.parts, func(a, b part) int { return rank[a.kind] - rank[b.kind] })
	}
}

// isEmpty reports that the message says nothing, calls nothing and answers nothing.
func (m *message) isEmpty() bool { return len(m.parts) == 0 }

// roleNamed reads the names that dialects give to roles.
func roleNamed(name string) (trace.Role, bool) {
	switch name {
	case "user", "human":
		return trace.User, true
	case "assistant", "model", "ai", "gpt":
		return trace.Assistant, true
	case "system", "developer":
		return trace.System, true
	case "tool", "tool_response", "function", "ipython", "observation":
		return trace.Tool, true
	}
	return trace.User, false
}
