package span

import (
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// NodeConsole is a span as the ConsoleSpanExporter of OpenTelemetry for Node prints it.
var NodeConsole = &engine.Journal{
	Name:          "otlp",
	HoldsMessages: true,
	Claims: func(record tape.Value) bool {
		return record.Has("traceId") && record.Has("id") && record.Has("duration") && record.Has("links") && record.Get("attributes").Kind() == tape.Object
	},
	Open: func(h engine.Host) engine.JournalReader { return nodeConsoleReader{newCollector(h, "otlp")} },
}

type nodeConsoleReader struct{ *collector }

func (r nodeConsoleReader) Read(record tape.Value) engine.Outcome {
	const errorCode = "2"
	v := record.Keep()
	start := field.Time(v.Get("timestamp"))
	took, _ := field.Duration(v.Get("duration"), time.Microsecond)
	s := &span{
		at: v, name: v.Get("name").Str(), attributes: attributes{},
		traceID: v.Get("traceId").Str(), id: v.Get("id").Str(),
		parent: field.First(v.Get("parentSpanContext").Get("spanId"), v.Get("parentId")).Str(),
		start:  start, end: start + trace.Time(took),
		failed: v.Get("status").Get("code").Raw() == errorCode, reason: v.Get("status").Get("message"),
	}
	s.attributes.add("", v.Get("attributes"))
	for _, event := range v.Get("events").Items() {
		s.addEvent(event.Get("name").Str(), event.Get("attributes"))
	}
	r.collect(s)
	return engine.Handled
}
