package span

import (
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// Jaeger has attributes as tags, events as logs, and times in microseconds.
var Jaeger = &engine.Journal{
	Name:          "jaeger",
	Summary:       "Jaeger traces, as its page and API give them, with the attributes that otlp reads",
	HoldsMessages: true,
	Claims: func(record tape.Value) bool {
		first := field.First(record.Get("data").At(0), record)
		return first.Has("traceID") && field.First(first.Get("spans").At(0), first).Has("operationName")
	},
	Open: func(h engine.Host) engine.JournalReader { return jaegerReader{newCollector(h, "jaeger")} },
}

type jaegerReader struct{ *collector }

func (r jaegerReader) Read(record tape.Value) engine.Outcome {
	for whole := range field.Chunks(field.First(record.Get("data"), record)) {
		processes := map[string]tape.Value{}
		for id, process := range whole.Get("processes").Members() {
			processes[id] = jaegerProcess(process)
		}
		for v := range field.Chunks(field.First(whole.Get("spans"), whole)) {
			r.readSpan(v.Keep(), field.First(processes[v.Get("processID").Str()], jaegerProcess(v.Get("process"))))
		}
	}
	return engine.Handled
}

func (r jaegerReader) readSpan(v, process tape.Value) {
	s := &span{
		at: v, name: v.Get("operationName").Str(), attributes: attributes{}, start: field.Time(v.Get("startTime")),
		traceID: v.Get("traceID").Str(), id: v.Get("spanID").Str(), parent: v.Get("parentSpanID").Str(), resource: process,
	}
	if took, known := field.Duration(v.Get("duration"), time.Microsecond); known && s.start != 0 {
		s.end = s.start + trace.Time(took)
	}
	for _, reference := range v.Get("references").Items() {
		if s.parent == "" && reference.Get("refType").Str() == "CHILD_OF" {
			s.parent = reference.Get("spanID").Str()
		}
	}
	for _, tag := range v.Get("tags").Items() {
		s.attributes[tag.Get("key").Str()] = tag.Get("value")
	}
	s.failed = s.attributes["error"].Text() == "true" || s.attributes["otel.status_code"].Str() == "ERROR"
	if s.failed {
		s.reason = s.attributes["otel.status_description"]
	}
	for _, logged := range v.Get("logs").Items() {
		fields := jaegerFields(logged.Get("fields"))
		s.addEvent(fields.Get("event").Str(), fields)
	}
	r.collect(s)
}

// jaegerFields is a list of keys and values as an object.
func jaegerFields(list tape.Value) tape.Value {
	object := []byte{'{'}
	for i, pair := range list.Items() {
		if i > 0 {
			object = append(object, ',')
		}
		object = append(tape.AppendQuoted(object, pair.Get("key").Str()), ':')
		object = append(object, pair.Get("value").Raw()...)
	}
	return list.Derive(string(object) + "}")
}

// jaegerProcess is the tags of the process in which a span ran, with its service's name among them.
func jaegerProcess(process tape.Value) tape.Value {
	if !process.Exists() {
		return process
	}
	service := `{"key":"service.name","value":` + tape.Quote(process.Get("serviceName").Str()) + "}"
	tags := []string{service}
	for _, tag := range process.Get("tags").Items() {
		tags = append(tags, tag.Raw())
	}
	return process.Derive("[" + strings.Join(tags, ",") + "]")
}
