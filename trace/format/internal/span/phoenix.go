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
		return record.Has("context.span_id") || record.Get("context").First("span_id", "spanId").Exists() && record.Has("name")
	},
	Open: func(h engine.Host) engine.JournalReader { return phoenixReader{newCollector(h, "phoenix")} },
}

type phoenixReader struct{ *collector }

// Read takes a span whose fields are nested, or are the dotted columns of a data frame.
func (r phoenixReader) Read(record tape.Value) engine.Outcome {
	v := record.Keep()
	context := v.Get("context")
	s := &span{
		at: v, name: v.Get("name").Str(), attributes: attributes{}, parent: v.First("parent_id", "parentId").Str(),
		traceID: field.First(context.First("trace_id", "traceId"), v.Get("context.trace_id")).Str(),
		id:      field.First(context.First("span_id", "spanId"), v.Get("context.span_id")).Str(),
		start:   field.Time(v.First("start_time", "startTime")), end: field.Time(v.First("end_time", "endTime")),
		failed: field.First(v.First("status_code", "statusCode"), v.Get("status").Get("status_code")).Str() == "ERROR",
	}
	if s.failed {
		s.reason = field.First(v.First("status_message", "statusMessage"), v.Get("status").Get("description"))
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
	for _, event := range v.Get("events").Items() {
		s.addEvent(event.Get("name").Str(), event.Get("attributes"))
	}
	r.collect(s)
	return engine.Handled
}
