package journal

import (
	"cmp"
	"encoding/base64"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// HAR holds requests and responses in other formats.
var HAR = &engine.Journal{
	Name:          "har",
	Summary:       "HTTP archives of requests to any of these APIs, or to an MCP server",
	HoldsMessages: true,
	Claims: func(record tape.Value) bool {
		return record.Get("log").Has("entries") || record.Has("startedDateTime") && record.Has("request")
	},
	Open: func(h engine.Host) engine.JournalReader { return harReader{h} },
}

type harReader struct{ host engine.Host }

func (r harReader) Read(record tape.Value) engine.Outcome {
	entries := slices.Collect(field.Chunks(field.First(record.Get("log").Get("entries"), record)))
	slices.SortStableFunc(entries, func(a, b tape.Value) int { return cmp.Compare(harStart(a), harStart(b)) })
	for _, entry := range entries {
		r.readEntry(entry)
		r.host.Account(entry, engine.Bookkeeping) // Its bodies have been counted, and the rest is an envelope.
	}
	return engine.Handled
}

func harStart(entry tape.Value) trace.Time { return field.Time(entry.Get("startedDateTime")) }

func (r harReader) readEntry(entry tape.Value) {
	request := entry.Get("request")
	body, start := request.Get("postData").Get("text").Unfold(), harStart(entry)
	endpoint, _, _ := strings.Cut(request.Get("url").Str(), "?")
	if protocol := r.host.HTTPReader(body); protocol != nil {
		took, _ := field.Duration(entry.Get("time"), time.Millisecond)
		protocol.ReadHTTP(serverInURL(endpoint), body, r.responseOf(entry), start, start+trace.Time(took))
		return
	}
	if strings.HasSuffix(endpoint, "count_tokens") || strings.HasSuffix(endpoint, "countTokens") {
		return
	}
	x := message.Exchange{Record: entry, Sent: true, Resends: true, Time: start}
	isForModel := r.host.Detector().ReadRequest(&x, body)
	switch {
	case isForModel:
		response := r.responseOf(entry)
		r.host.Detector().ReadResponse(&x, response)
		r.host.Count(body)
		for chunk := range field.Chunks(response) {
			r.host.Count(chunk)
		}
		x.ID, x.Model = x.Request.ID, cmp.Or(x.Model, modelInURL(endpoint))
		r.host.Threads().AddExchange(&x)
	case !body.Exists() || body.Raw() == `""`:
		r.readLoneResponse(&x, entry)
	default:
		r.host.Count(body)
		r.host.Account(body, outcomeOfOtherBody(body.Str()))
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

// readLoneResponse reads an entry whose request body was not saved.
func (r harReader) readLoneResponse(x *message.Exchange, entry tape.Value) {
	content := entry.Get("response").Get("content")
	if content.Has("encoding") {
		return
	}
	r.host.Detector().ReadResponse(x, content.Get("text").Unfold())
	if x.Reply != nil {
		r.host.Threads().AddExchange(x)
	}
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

// responseOf is an entry's response body: JSON, or a string that holds a stream.
func (r harReader) responseOf(entry tape.Value) tape.Value {
	content := entry.Get("response").Get("content")
	text := content.Get("text")
	if content.Get("encoding").Str() != "base64" {
		return text.Unfold()
	}
	decoded, err := decodeHARBody(text)
	if err != nil {
		// The next request resends what the response said, unless this was the last.
		r.host.Note(text.Line(), "passed over a response body: "+err.Error())
		return tape.Value{}
	}
	return text.Derive(tape.Quote(decoded)).Unfold()
}

// decodeHARBody undoes base64 and compression. Polly.js writes a list of chunks, each encoded apart.
func decodeHARBody(text tape.Value) (string, error) {
	chunks := []tape.Value{text}
	if list := text.Unfold(); list.Kind() == tape.Array {
		chunks = slices.Collect(field.Chunks(list))
	}
	var raw []byte
	for _, chunk := range chunks {
		var err error
		raw, err = base64.StdEncoding.AppendDecode(raw, []byte(chunk.Str()))
		if err != nil {
			return "", errors.New("it is not valid base64")
		}
	}
	return source.Unpack(raw)
}
