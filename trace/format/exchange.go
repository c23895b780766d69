package format

import (
	"cmp"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// exchange is a request, a response, or both, in one dialect.
type exchange struct {
	record  tape.Value
	dialect *dialect
	sure    bool // the dialect is more than plausible
	request request
	reply   *reply // nil when there is no response, or it is an error
	// sent reports that the request is known to have gone out as it is.
	sent bool
	// resends reports that later records may send this history again.
	resends   bool
	id, model string
}

// detector recognises records. It has no state, so records can be looked at on any goroutine.
type detector struct {
	dialects []*dialect
	journals []*journal
}

func (d *detector) journalOf(record tape.Value) *journal {
	if record.Kind() != tape.Object {
		return nil
	}
	for _, j := range d.journals {
		if j.claims(record) {
			return j
		}
	}
	return nil
}

// dialectOf finds the dialect of one message.
func (d *detector) dialectOf(m tape.Value) (best *dialect, sure confidence) {
	if m.Kind() != tape.Object {
		return nil, foreign
	}
	for _, dialect := range d.dialects {
		if rating := dialect.claims(m); rating > sure {
			if best, sure = dialect, rating; sure == certain {
				break
			}
		}
	}
	return best, sure
}

// dialectOfList finds the dialect of a message list, by the first message that tells.
func (d *detector) dialectOfList(list tape.Value) (best *dialect, sure confidence) {
	// A list that opens with this many strangers is not one of messages.
	const patience = 8
	for i, m := range list.Items() {
		dialect, rating := d.dialectOf(m)
		if rating > sure {
			best, sure = dialect, rating
		}
		if sure == certain || sure == foreign && i == patience {
			break
		}
	}
	return best, sure
}

// exchangeOf recognises a message list, a request body, a response body, or a pair of them.
func (d *detector) exchangeOf(record tape.Value) (exchange, bool) {
	x := exchange{record: record}
	if record.Kind() == tape.Array {
		dialect, sure := d.dialectOfList(record)
		x.dialect, x.sure, x.request.history = dialect, sure == certain, record
		return x, dialect != nil
	}
	x.id = conversationKey(record)
	if d.readRequest(&x, record) {
		name := record.First("id", "name")
		x.id, x.resends = cmp.Or(x.id, name.Text()), record.Has("model") && !name.Exists() || x.request.held
	} else if asked := bodyOf(record.First("request", "request_body", "requestBody", "req", "kwargs", "input", "body")); asked.Exists() {
		x.resends = d.readRequest(&x, asked)
	}
	if answer := record.First("response", "response_body", "responseBody", "res", "resp", "completion", "output"); answer.Exists() {
		x.sent = x.dialect != nil && x.resends
		d.readResponse(&x, bodyOf(answer))
	}
	if x.reply == nil {
		d.readResponse(&x, record)
	}
	return x, x.dialect != nil
}

// bodyOf unwraps an HTTP message, whose body may be JSON in a string.
func bodyOf(v tape.Value) tape.Value {
	v = v.Unfold()
	if inner := v.First("body", "json", "data"); inner.Exists() {
		return inner.Unfold()
	}
	return v
}

func (d *detector) readRequest(x *exchange, body tape.Value) bool {
	var tried tape.Value
	for _, candidate := range d.dialects {
		request := candidate.request(body)
		if !request.history.Exists() || request.history == tried {
			continue
		}
		tried = request.history
		dialect, sure := d.dialectOfList(request.history.Unfold())
		if dialect == nil {
			continue
		}
		if own := dialect.request(body); own.history == request.history {
			request = own
		}
		request.history = request.history.Unfold()
		if !request.system.Exists() {
			request.system = body.Get("system")
		}
		x.dialect, x.sure, x.request, x.model = dialect, sure == certain, request, body.Get("model").Str()
		return true
	}
	return false
}

func (d *detector) readResponse(x *exchange, body tape.Value) {
	if body.Kind() != tape.Object {
		return
	}
	var out reply
	for _, dialect := range d.dialects {
		if dialect.response != nil && dialect.response(body, &out) {
			kept := out
			x.reply, x.model, x.resends = &kept, cmp.Or(x.model, out.model), true
			if !x.sure {
				x.dialect, x.sure = dialect, true
			}
			return
		}
	}
}
