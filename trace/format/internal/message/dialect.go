package message

import (
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// Confidence is how sure a dialect is that some JSON is its own.
type Confidence uint8

// The degrees of confidence.
const (
	Foreign   Confidence = iota
	Plausible            // several dialects write it this way
	Likely               // only a message that is certain counts for more
	Certain
)

// Dialect is a way to write a message. It works in every container: a list,
// a request, a request and its response, a line of its own.
type Dialect struct {
	Name, Summary string
	Promises      trace.Promises
	// IsAPI marks what a provider is sent, where a batch that is answered in part is at fault at once.
	IsAPI bool
	// MergesRoles makes consecutive assistant messages one response.
	MergesRoles bool
	// EndsProviderCalls marks an API that refuses a history in which a tool that it runs itself
	// has a result without a call, or is still open when the user speaks.
	EndsProviderCalls bool
	// Carrier is the dialect whose responses hold this one's messages, for one that has no API of its own.
	Carrier *Dialect
	// Claims rates one element of a message list.
	Claims func(m tape.Value) Confidence
	// Decode reads one message. It sets Unknown for JSON that is none, and adds nothing for bookkeeping.
	Decode func(m tape.Value, out *Message)
	// Request finds the history in a request body. Without it, the history is under "messages".
	Request func(body tape.Value) Request
	// Response decodes a response body, and reports whether it is one.
	Response func(body tape.Value, out *Reply) bool
	// Update finds the list of messages that a record adds to a conversation, where a framework logs only those.
	Update func(record tape.Value) tape.Value
	// Stream reads a response that comes in chunks.
	Stream *Chunking
}

// Request is what a request body says.
type Request struct {
	History tape.Value // a list of messages
	System  tape.Value // instructions given apart from the history
	Tools   tape.Value // the list of those that it declares
	// NoReasoning reports that it turns reasoning off.
	NoReasoning bool
	// Previous names the response whose history the server holds, and ServerHolds is set whenever it holds any.
	Previous    string
	ServerHolds bool
	// Page marks a listing of stored items, and HasMore one that the server cut short.
	Page, HasMore bool
	// Snapshot marks a history that is saved again as it grows, and ID is its conversation's name.
	Snapshot bool
	ID       string
}

// Reply is what a response body says.
type Reply struct {
	ID, model string
	Time      trace.Time
	Message   Message
}

func (d *Dialect) requestOf(body tape.Value) Request {
	if d.Request == nil {
		return Request{History: body.Get("messages")}
	}
	return d.Request(body)
}

// Start begins to decode a response whose message is at m.
func (r *Reply) Start(m, id, model, created tape.Value) {
	r.ID, r.model, r.Time = id.Str(), model.Str(), field.Time(created)
	r.Message.Reset(m)
	r.Message.Role = trace.Assistant
}

// Chunking is how a dialect streams a response.
type Chunking struct {
	Claims func(chunk tape.Value) bool
	// Name is the ID of a chunk's response, if it has one, and whether the chunk may be the response's first.
	Name func(chunk tape.Value) (id string, opens bool)
	Add  func(chunk tape.Value, s *Stream)
	// RepeatsOpening marks a dialect in which some servers write every chunk as if it were the first.
	RepeatsOpening bool
}
