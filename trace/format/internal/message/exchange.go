package message

import (
	"cmp"
	"iter"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// Exchange is a request, a response, or both, in one dialect.
type Exchange struct {
	Record     tape.Value
	Body       tape.Value // of the request, which may be the record
	Dialect    *Dialect
	Confidence Confidence
	Request    Request
	Reply      *Reply // nil when there is no response, or it is an error
	// Failure is what came in place of a response.
	Failure tape.Value
	// Sent reports that the request is known to have gone out as it is.
	Sent bool
	// Resends reports that later records may send this history again.
	Resends bool
	// OnlyResults marks a list that may answer the calls of an earlier record, as in a pasted report.
	OnlyResults bool
	ID, Model   string
	Host        string // that served it, where the log has its URL
	Time        trace.Time
}

// ExchangeOf recognises a message list, a request body, a response body, or a pair of them.
func (d *Detector) ExchangeOf(record tape.Value) (Exchange, bool) {
	x := Exchange{Record: record}
	if record.Kind() == tape.Array {
		x.Dialect, x.Confidence = d.dialectOfList(record)
		x.Request.History = record
		x.OnlyResults = holdsOnlyResults(record)
		x.Resends = x.OnlyResults
		return x, x.Dialect != nil
	}
	x.ID = field.ConversationKey(record)
	isRequest := d.ReadRequest(&x, record)
	if isRequest {
		name := record.First("id", "name")
		x.ID = cmp.Or(x.ID, x.Request.ID, name.Text())
		isSaved := name.Exists() || !slices.ContainsFunc(requestKeys, record.Has)
		x.Resends = !isSaved || x.Request.ServerHolds || x.Request.Snapshot
	} else if asked := field.HTTPBody(record.First("request", "request_body", "requestBody", "req", "kwargs", "input", "body")); asked.Kind() == tape.Object {
		x.Resends = d.ReadRequest(&x, asked)
		x.ID = cmp.Or(x.ID, x.Request.ID)
	}
	if answer := record.First("response", "response_body", "responseBody", "res", "resp", "completion", "output"); answer.Exists() {
		if x.Resends && answer.Has("messages") {
			return x, false // A framework's saved run: its response holds more than its last request.
		}
		x.Sent = x.Dialect != nil && x.Resends
		d.ReadResponse(&x, field.HTTPBody(answer))
	}
	if x.Reply == nil {
		d.ReadResponse(&x, record)
	}
	x.Time = field.RecordTime(record)
	return x, x.Dialect != nil
}

func holdsOnlyResults(list tape.Value) bool {
	for _, m := range list.Items() {
		if m.Get("role").Str() != "tool" {
			return false
		}
	}
	return true
}

// requestKeys tell a request from a saved conversation.
var requestKeys = []string{"model", "contents", "modelId", "inferenceConfig", "toolConfig", "max_tokens", "anthropic_version"}

// ReadRequest fills in an exchange from a request body, and reports whether it is one.
func (d *Detector) ReadRequest(x *Exchange, body tape.Value) bool {
	var tried tape.Value
	for _, candidate := range d.Dialects {
		request := candidate.requestOf(body)
		if !request.History.Exists() || request.History == tried {
			continue
		}
		tried = request.History
		history := request.History.Unfold()
		dialect, confidence := d.dialectOfList(history)
		if history.Kind() == tape.String && candidate.Claims(history) != Foreign {
			dialect, confidence = candidate, Plausible
		}
		if dialect == nil {
			continue
		}
		if own := dialect.requestOf(body); own.History == request.History {
			request = own
		} else if confidence == Plausible && candidate.Request != nil {
			dialect = candidate
		}
		request.History, request.System = history, field.First(request.System, body.Get("system"))
		request.Tools = field.First(body.First("tools", "functions"), body.First("toolConfig", "config").Get("tools")).Unfold()
		request.NoReasoning = body.Get("thinking").Get("type").Str() == "disabled"
		x.Dialect, x.Confidence = dialect, confidence
		x.Body, x.Request, x.Model = body, request, body.First("model", "modelId").Str()
		return true
	}
	return false
}

// ReadResponse adds a response body to an exchange, if it is one.
func (d *Detector) ReadResponse(x *Exchange, body tape.Value) {
	dialect, answer := d.ReplyOf(body)
	if dialect == nil && body == x.Record {
		x.Failure = field.First(body.First("error", "exception"), x.Failure)
		return
	}
	if dialect == nil {
		x.Failure = body
		return
	}
	x.Reply, x.Model, x.Resends = answer, cmp.Or(x.Model, answer.model), true
	isCarrier := x.Dialect != nil && x.Dialect.Carrier == dialect
	if x.Confidence < Certain && !isCarrier {
		x.Dialect, x.Confidence = dialect, Likely
	}
}

// ReplyOf decodes a response body, whole or streamed.
func (d *Detector) ReplyOf(body tape.Value) (*Dialect, *Reply) {
	if body.Kind() != tape.Object {
		return d.replyOfChunks(body)
	}
	out := new(Reply)
	for _, dialect := range d.Dialects {
		if dialect.Response != nil && dialect.Response(body, out) {
			out.Message.Usage = field.UsageIn(body)
			return dialect, out
		}
	}
	return nil, nil
}

// InHistory yields a history's messages. A prompt may stand in place of the list.
func InHistory(history tape.Value) iter.Seq2[int, tape.Value] {
	if history.Kind() == tape.String {
		return func(yield func(int, tape.Value) bool) { yield(0, history) }
	}
	return history.Items()
}

// Labels finds what the request says of its run, beyond what its record does.
func (x *Exchange) Labels(note func(name, value string)) {
	if x.Body != x.Record {
		field.Labels(x.Body, note)
	}
	note(field.Provider, x.Host)
}
