package journal

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// httpExchange is a request and its response, as an archive or a recording holds them.
type httpExchange struct {
	entry, request tape.Value
	// response decodes the body, which most traffic never needs.
	response   func() tape.Value
	endpoint   string // a URL or a path, without its query
	start, end trace.Time
	// endIsExact makes end the time of the response, in place of the one that it states.
	endIsExact bool
}

func readHTTP(host engine.Host, e httpExchange) {
	if protocol := host.HTTPReader(e.request); protocol != nil {
		protocol.ReadHTTP(serverInURL(e.endpoint), e.request, e.response(), e.start, e.end)
		return
	}
	if strings.HasSuffix(e.endpoint, "count_tokens") || strings.HasSuffix(e.endpoint, "countTokens") || strings.HasSuffix(e.endpoint, "/input_tokens") {
		return
	}
	x := message.Exchange{Record: e.entry, Sent: true, Resends: true, Time: e.start, Host: serverInURL(e.endpoint)}
	isForModel := host.Detector().ReadRequest(&x, e.request)
	switch {
	case isForModel:
		response := e.response()
		host.Detector().ReadResponse(&x, response)
		host.Count(e.request)
		for chunk := range field.Chunks(response) {
			host.Count(chunk)
		}
		if x.Reply != nil && e.endIsExact {
			x.Reply.Time = e.end
		}
		x.ID, x.Model = x.Request.ID, cmp.Or(x.Model, modelInURL(e.endpoint))
		host.Threads().AddExchange(&x)
	case !e.request.Exists() || e.request.Raw() == `""`:
		host.Detector().ReadResponse(&x, e.response())
		if x.Reply != nil {
			host.Threads().AddExchange(&x)
		}
	default:
		host.Count(e.request)
		host.Account(e.request, outcomeOfOtherBody(e.request.Str()))
	}
}

// outcomeOfOtherBody tells other traffic from a body that was meant for a model or a server. Recorders cut long ones short.
func outcomeOfOtherBody(text string) engine.Outcome {
	mentions := func(key string) bool { return strings.Contains(text, `"`+key+`":`) }
	if !slices.ContainsFunc([]string{"messages", "contents", "role", "jsonrpc"}, mentions) || !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return engine.Bookkeeping
	}
	cause := "other text follows it"
	if _, err := new(tape.Doc).ParsePrefix(text); err != nil {
		cause = err.Error()
	}
	return engine.Malformed("a request body is not JSON: " + cause)
}

// serverInURL is only the host, since the rest of a URL may hold credentials.
func serverInURL(endpoint string) string {
	address, err := url.Parse(endpoint)
	if err != nil {
		return ""
	}
	return address.Host
}

func modelInURL(endpoint string) string {
	for _, before := range []string{"/models/", "/model/"} {
		if _, after, found := strings.Cut(endpoint, before); found {
			name, _, _ := strings.Cut(strings.ReplaceAll(after, ":", "/"), "/")
			return strings.ReplaceAll(name, "%3A", ":")
		}
	}
	return ""
}
