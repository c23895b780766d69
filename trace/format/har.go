package format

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
	"github.com/crosswire-tui/crosswire/trace/source"
)

var har = &journal{
	name:          "har",
	summary:       "HTTP archives of requests to any of these APIs, or to an MCP server",
	holdsMessages: true,
	claims: func(record tape.Value) bool {
		return record.Get("log").Has("entries") || record.Has("startedDateTime") && record.Has("request")
	},
	open: func(r *reader) journalReader { return harReader{r} },
}

type harReader struct{ *reader }

func (r harReader) read(record tape.Value) {
	var entries []tape.Value
	for entry := range chunksOf(firstSet(record.Get("log").Get("entries"), record)) {
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b tape.Value) int { return cmp.Compare(harStart(a), harStart(b)) })
	for _, entry := range entries {
		r.readEntry(entry)
	}
}

func harStart(entry tape.Value) trace.Time { return timeOf(entry.Get("startedDateTime")) }

func (r harReader) readEntry(entry tape.Value) {
	request := entry.Get("request")
	asked, start := request.Get("postData").Get("text").Unfold(), harStart(entry)
	endpoint, _, _ := strings.Cut(request.Get("url").Str(), "?")
	if asked.Has("jsonrpc") {
		took, _ := durationOf(entry.Get("time"), time.Millisecond)
		// A URL may hold credentials, so the server's name is only its host.
		var host string
		if address, err := url.Parse(endpoint); err == nil {
			host = address.Host
		}
		rpc := r.journalReader(mcp).(*mcpReader)
		rpc.readPair(mcpMessage{session: host, time: start}, asked, r.responseOf(entry), start+trace.Time(took))
		return
	}
	x := exchange{record: entry, sent: true, resends: true, time: start}
	isCount := strings.HasSuffix(endpoint, "count_tokens") || strings.HasSuffix(endpoint, "countTokens")
	switch {
	case isCount:
	case r.detector.readRequest(&x, asked):
		r.readResponse(&x, r.responseOf(entry))
		x.id, x.model = x.request.id, cmp.Or(x.model, modelInURL(endpoint))
		r.readExchange(&x)
	case !asked.Exists() || asked.Raw() == `""`:
		r.readLoneResponse(&x, entry)
	default:
		r.reportIfBroken(asked)
	}
}

// reportIfBroken tells of a body that was meant for a model or a server. Recorders cut long ones short.
func (r harReader) reportIfBroken(body tape.Value) {
	text := body.Str()
	mentions := func(key string) bool { return strings.Contains(text, `"`+key+`":`) }
	if !slices.ContainsFunc([]string{"messages", "contents", "role", "jsonrpc"}, mentions) || !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return
	}
	cause := "other text follows it"
	if _, err := new(tape.Doc).ParsePrefix(text); err != nil {
		cause = err.Error()
	}
	r.fail(body.Line(), "a request body is not JSON: "+cause)
}

// readLoneResponse reads an entry whose request body was not saved.
func (r harReader) readLoneResponse(x *exchange, entry tape.Value) {
	if content := entry.Get("response").Get("content"); !content.Has("encoding") {
		if r.readResponse(x, content.Get("text").Unfold()); x.reply != nil {
			r.readExchange(x)
		}
	}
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
		r.sink.Problem(source.Problem{Source: r.name, Line: text.Line(), Cause: "passed over a response body: " + err.Error(), Minor: true})
		return tape.Value{}
	}
	return text.Derive(tape.Quote(decoded)).Unfold()
}

// decodeHARBody undoes base64 and compression. Polly.js writes a list of chunks, each encoded apart.
func decodeHARBody(text tape.Value) (string, error) {
	chunks := []tape.Value{text}
	if list := text.Unfold(); list.Kind() == tape.Array {
		chunks = slices.Collect(chunksOf(list))
	}
	var raw []byte
	for _, chunk := range chunks {
		var err error
		if raw, err = base64.StdEncoding.AppendDecode(raw, []byte(chunk.Str())); err != nil {
			return "", errors.New("it is not valid base64")
		}
	}
	return source.Unpack(raw)
}
