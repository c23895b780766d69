package journal

import (
	"cmp"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// Recording is what crosswire record writes. Its lines of spans are read as OTLP.
var Recording = &engine.Journal{
	Name:          "recording",
	Summary:       "what crosswire record saves: requests, responses and spans",
	HoldsMessages: true,
	Claims:        func(line tape.Value) bool { return line.Has("crosswire_recording") && !line.Has("otlp") },
	StartsCopy:    func(line tape.Value) bool { return line.Get("kind").Str() == "start" },
	Open:          func(h engine.Host) engine.JournalReader { return recordingReader{h} },
}

type recordingReader struct{ host engine.Host }

func (r recordingReader) Read(line tape.Value) engine.Outcome {
	if version := line.Get("crosswire_recording").Raw(); version != "1" {
		return engine.Malformed("this recording has version " + plain.Excerpt(version, 20) + ", which needs a later crosswire")
	}
	switch line.Get("kind").Str() {
	case "start":
		return engine.Bookkeeping
	case "unrecorded":
		return engine.Malformed("a request to " + plain.Excerpt(line.Get("path").Str(), 80) + " was not recorded: " + plain.Excerpt(line.Get("cause").Str(), 200))
	case "exchange":
		start := field.Time(line.Get("time"))
		readHTTP(r.host, httpExchange{
			entry: line, endpoint: line.Get("path").Str(), request: line.Get("request"), response: func() tape.Value { return line.Get("response") },
			start: start, end: cmp.Or(field.Time(line.Get("ended")), start), endIsExact: true,
		})
		return engine.Bookkeeping // Its bodies have been counted, and the rest is an envelope.
	}
	return engine.Malformed("this line of a recording is of no known kind")
}
