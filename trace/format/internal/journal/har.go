package journal

import (
	"cmp"
	"encoding/base64"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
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
	request, start := entry.Get("request"), harStart(entry)
	endpoint, _, _ := strings.Cut(request.Get("url").Str(), "?")
	body := request.Get("postData").Get("text").Unfold()
	isLone := !body.Exists() || body.Raw() == `""`
	if isLone && entry.Get("response").Get("content").Has("encoding") {
		return // It is an image or the like.
	}
	took, _ := field.Duration(entry.Get("time"), time.Millisecond)
	readHTTP(r.host, httpExchange{
		entry: entry, endpoint: endpoint, request: body, response: func() tape.Value { return r.responseOf(entry) },
		start: start, end: start + trace.Time(took),
	})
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
