package format

import (
	"cmp"
	"slices"
	"sync"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// exchange is a request, a response, or both, in one dialect.
type exchange struct {
	record  tape.Value
	dialect *dialect
	sure    confidence
	request request
	reply   *reply // nil when there is no response, or it is an error
	// sent reports that the request is known to have gone out as it is.
	sent bool
	// resends reports that later records may send this history again.
	resends bool
	// onlyResults marks a list that may answer the calls of an earlier record, as in a pasted report.
	onlyResults bool
	id, model   string
	time        trace.Time
}

// exchangeOf recognises a message list, a request body, a response body, or a pair of them.
func (d *detector) exchangeOf(record tape.Value) (exchange, bool) {
	x := exchange{record: record}
	if record.Kind() == tape.Array {
		x.dialect, x.sure = d.dialectOfList(record)
		x.request.history = record
		x.onlyResults = holdsOnlyResults(record)
		x.resends = x.onlyResults
		return x, x.dialect != nil
	}
	x.id = conversationKey(record)
	if d.readRequest(&x, record) {
		name := record.First("id", "name")
		x.id = cmp.Or(x.id, x.request.id, name.Text())
		x.resends = !name.Exists() && slices.ContainsFunc(requestKeys, record.Has) || x.request.held || x.request.snapshot
	} else if asked := bodyOf(record.First("request", "request_body", "requestBody", "req", "kwargs", "input", "body")); asked.Kind() == tape.Object {
		x.resends = d.readRequest(&x, asked)
		x.id = cmp.Or(x.id, x.request.id)
	}
	if answer := record.First("response", "response_body", "responseBody", "res", "resp", "completion", "output"); answer.Exists() {
		if x.resends && answer.Has("messages") {
			return x, false // A framework's saved run: its response holds more than its last request.
		}
		x.sent = x.dialect != nil && x.resends
		d.readResponse(&x, bodyOf(answer))
	}
	if x.reply == nil {
		d.readResponse(&x, record)
	}
	x.time = recordTime(record)
	return x, x.dialect != nil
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

// bodyOf unwraps an HTTP message, whose body may be JSON in a string.
func bodyOf(v tape.Value) tape.Value {
	v = v.Unfold()
	if inner := v.First("body", "json", "data"); inner.Exists() {
		return firstSet(inner.Get("string"), inner).Unfold()
	}
	return v
}

func (d *dialect) requestOf(body tape.Value) request {
	if d.request == nil {
		return request{history: body.Get("messages")}
	}
	return d.request(body)
}

func (d *detector) readRequest(x *exchange, body tape.Value) bool {
	var tried tape.Value
	for _, candidate := range d.dialects {
		request := candidate.requestOf(body)
		if !request.history.Exists() || request.history == tried {
			continue
		}
		tried = request.history
		history := request.history.Unfold()
		dialect, sure := d.dialectOfList(history)
		if history.Kind() == tape.String && candidate.claims(history) != foreign {
			dialect, sure = candidate, plausible
		}
		if dialect == nil {
			continue
		}
		if own := dialect.requestOf(body); own.history == request.history {
			request = own
		} else if sure == plausible && candidate.request != nil {
			dialect = candidate
		}
		request.history, request.system = history, firstSet(request.system, body.Get("system"))
		x.dialect, x.sure, x.request, x.model = dialect, sure, request, body.First("model", "modelId").Str()
		return true
	}
	return false
}

func (d *detector) readResponse(x *exchange, body tape.Value) {
	dialect, answer := d.replyOf(body)
	if dialect == nil {
		return
	}
	x.reply, x.model, x.resends = answer, cmp.Or(x.model, answer.model), true
	if x.sure < certain && (x.dialect != hermes || dialect != openAIChat) {
		x.dialect, x.sure = dialect, likely
	}
}

// replyOf decodes a response body, whole or streamed.
func (d *detector) replyOf(body tape.Value) (*dialect, *reply) {
	if body.Kind() != tape.Object {
		return d.replyOfChunks(body)
	}
	out := spareReplies.Get().(*reply)
	for _, dialect := range d.dialects {
		if dialect.response != nil && dialect.response(body, out) {
			return dialect, out
		}
	}
	*out = reply{}
	spareReplies.Put(out)
	return nil, nil
}

// Most bodies are no response, so the reply that they did not fill is used again.
var spareReplies = sync.Pool{New: func() any { return new(reply) }}

// start begins to decode a response whose message is at m.
func (r *reply) start(m, id, model, created tape.Value) {
	r.id, r.model, r.time = id.Str(), model.Str(), timeOf(created)
	r.message.reset(m)
	r.message.role = trace.Assistant
}
