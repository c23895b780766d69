package span

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// Phoenix has a span in each record.
var Phoenix = &engine.Journal{
	Name:          "phoenix",
	Summary:       "Phoenix span exports, and spans as OpenTelemetry's console exporter prints them",
	HoldsMessages: true,
	Claims: func(record tape.Value) bool {
		return record.Has("context.span_id") || record.Get("context").First("span_id", "spanId").Exists() && record.First("name", "start_time", "startTime").Exists()
	},
	Open: func(h engine.Host) engine.JournalReader { return phoenixReader{newCollector(h, "phoenix")} },
}

// Flat is OpenTelemetry's spans as evaluation tools dump them, with their IDs beside their attributes.
var Flat = &engine.Journal{
	Name:          "flat-spans",
	Summary:       "A list of spans, each with its trace_id, span_id, times and attributes",
	HoldsMessages: true,
	Claims: func(record tape.Value) bool {
		return record.Get("attributes").Kind() == tape.Object &&
			record.First("span_id", "spanId").Exists() && record.First("start_time", "startTime").Exists()
	},
	Open: func(h engine.Host) engine.JournalReader { return phoenixReader{newCollector(h, "flat-spans")} },
}

type phoenixReader struct{ *collector }

// Read takes a span whose fields are nested, or are the dotted columns of a data frame.
func (r phoenixReader) Read(record tape.Value) engine.Outcome {
	v := record.Keep()
	context, status := field.First(v.Get("context"), v), v.Get("status")
	s := &span{
		at: v, name: v.Get("name").Str(), attributes: attributes{}, parent: v.First("parent_id", "parentId", "parent_span_id", "parentSpanId").Str(),
		traceID: field.First(context.First("trace_id", "traceId"), v.Get("context.trace_id")).Str(),
		id:      field.First(context.First("span_id", "spanId"), v.Get("context.span_id")).Str(),
		start:   field.Time(v.First("start_time", "startTime")), end: field.Time(v.First("end_time", "endTime")),
		failed: strings.HasSuffix(field.First(v.First("status_code", "statusCode"), status.First("status_code", "code"), status).Str(), "ERROR"),
	}
	if s.failed {
		s.reason = field.First(v.First("status_message", "statusMessage"), status.First("description", "message"))
	}
	for key, value := range v.Members() {
		name, found := strings.CutPrefix(key, "attributes")
		if !found {
			continue
		}
		if name == "" || strings.HasSuffix(name, "_messages") {
			value = value.Unfold()
		}
		s.attributes.add(strings.TrimPrefix(name, "."), value)
	}
	if kind := v.First("span_kind", "spanKind"); kind.Exists() && !strings.EqualFold(kind.Str(), "unknown") {
		s.attributes["openinference.span.kind"] = kind
	}
	for _, event := range v.First("events", "span_events").Items() {
		s.addEvent(event.First("name", "event_name").Str(), event.Get("attributes"))
	}
	r.collect(s)
	return engine.Handled
}
