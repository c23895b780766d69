// Package message is a message of any dialect, the streams and exchanges that hold one, and how it becomes a trace's events.
package message

import (
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// Message is a message of any dialect.
type Message struct {
	Role  trace.Role
	At    tape.Value // the JSON that holds it
	Time  trace.Time
	Model string
	// Provider is who served the model.
	Provider string
	Parts    []Part
	// Usage is set where the JSON at At does not hold it.
	Usage trace.Usage
	// Unknown marks JSON that stands among messages and is none.
	Unknown bool
	// RefersBack marks a stand-in for history that the server holds, and HidesCalls one that may stand for a call or a result.
	RefersBack, HidesCalls bool
	// Reasons marks reasoning that has no text to show, such as an encrypted block.
	Reasons bool
	// Fragment marks a piece of a streamed response, which the next piece goes on with.
	Fragment bool
}

// Reset empties the message for the JSON at a place, and keeps its memory.
func (m *Message) Reset(at tape.Value) { *m = Message{At: at, Parts: m.Parts[:0]} }

// PartKind is what a part holds.
type PartKind uint8

// The kinds of part.
const (
	TextPart PartKind = iota
	ReasoningPart
	CallPart
	ResultPart
	InstructionPart // text from the system, in a message of another role
	stepPart        // the start of another model response in the same message
)

// Part is a piece of text, a call or a result.
type Part struct {
	Kind PartKind
	Body Body       // the text, arguments or payload
	At   tape.Value // its own JSON, if it has any
	ID   string
	Tool string
	// Status is a result's, or the outcome of a call that gets no result.
	Status   trace.Status
	Traits   trace.Traits
	Time     trace.Time
	Duration time.Duration
	Timed    bool // Duration is known
	Unseen   bool // a result's call may be in history that the log does not hold
	// own is 1 + the index of the part that a result belongs to, when the log holds both in one place.
	own int
	// MaybeID is a field that names a result's call in some logs, and the message itself in others.
	MaybeID string
	// ForBatch marks one result that stands for every open call of its batch.
	ForBatch bool
	Subagent trace.Referral
}

// Body is a text: a JSON value of the log, or else a literal that a reader put together.
type Body struct {
	Value   tape.Value
	Literal string
	blocks  bool // see BlocksBody
}

// ValueBody is a string's content, or any other value's JSON.
func ValueBody(v tape.Value) Body { return Body{Value: v} }

// BlocksBody is ValueBody for a value that may be a list of content blocks, whose texts are wanted.
func BlocksBody(v tape.Value) Body { return Body{Value: v, blocks: true} }

// Raw is the body as it is written, which is quicker than Text to compare.
func (b Body) Raw() string { return b.Literal + b.Value.Raw() }

// Text decodes the body.
func (b Body) Text() string {
	if !b.blocks || b.Value.Kind() != tape.Array {
		return b.Literal + b.Value.Text()
	}
	var text []byte
	for i, block := range b.Value.Items() {
		if i > 0 {
			text = append(text, '\n')
		}
		text = append(text, field.BlockContent(block).Text()...)
	}
	return string(text)
}

// Say adds a value as text of some kind, unless it is empty.
func (m *Message) Say(kind PartKind, text tape.Value) {
	if text.Exists() && text.Raw() != `""` {
		m.Parts = append(m.Parts, Part{Kind: kind, Body: ValueBody(text)})
	}
}

// SayLiteral adds text that the log does not spell as one value.
func (m *Message) SayLiteral(kind PartKind, text string) {
	if text != "" {
		m.Parts = append(m.Parts, Part{Kind: kind, Body: Body{Literal: text}})
	}
}

// Attach stands in for an image or a file.
func (m *Message) Attach(kind string) { m.SayLiteral(TextPart, "["+kind+"]") }

// Call adds a call. Like the other methods' parts, the one returned is valid until the next is added.
func (m *Message) Call(at tape.Value, id, tool string, arguments tape.Value) *Part {
	m.Parts = append(m.Parts, Part{Kind: CallPart, At: at, ID: id, Tool: tool, Body: ValueBody(arguments)})
	return &m.Parts[len(m.Parts)-1]
}

// Result adds the result of the call with an ID, which may be empty.
func (m *Message) Result(at tape.Value, id string, payload Body, status trace.Status) *Part {
	m.Parts = append(m.Parts, Part{Kind: ResultPart, At: at, ID: id, Body: payload, Status: status})
	return &m.Parts[len(m.Parts)-1]
}

// SetRole gives the message the role of that name, or else marks it Unknown.
func (m *Message) SetRole(name string) {
	role, known := field.RoleNamed(name)
	m.Role, m.Unknown = role, !known
}

// Answer adds the result of the call at an index of the parts.
func (m *Message) Answer(call int, payload Body, status trace.Status) *Part {
	result := m.Result(m.Parts[call].At, m.Parts[call].ID, payload, status)
	result.own = call + 1
	return result
}

// Step marks the start of another response.
func (m *Message) Step() { m.Parts = append(m.Parts, Part{Kind: stepPart}) }

// ResultsFirst is for formats that allow text before the results of its message.
func (m *Message) ResultsFirst() {
	if m.Role != trace.Assistant && len(m.Parts) > 1 {
		rank := map[PartKind]int{ResultPart: -1}
		slices.SortStableFunc(m.Parts, func(a, b Part) int { return rank[a.Kind] - rank[b.Kind] })
	}
}

// HasReasoning reports whether the message carries any.
func (m *Message) HasReasoning() bool {
	return m.Reasons || slices.ContainsFunc(m.Parts, func(p Part) bool { return p.Kind == ReasoningPart })
}

// IsEmpty reports that the message says nothing, calls nothing and answers nothing.
func (m *Message) IsEmpty() bool { return len(m.Parts) == 0 }
