package format

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

var phoenix = &journal{
	name:          "phoenix",
	summary:       "Phoenix span exports, and spans as OpenTelemetry's console exporter prints them",
	holdsMessages: true,
	claims: func(record tape.Value) bool {
		return record.Has("context.span_id") || record.Get("context").First("span_id", "spanId").Exists() && record.Has("name")
	},
	open: func(r *reader) journalReader { return phoenixReader{newSpanGatherer(r, "phoenix")} },
}

type phoenixReader struct{ *spanGatherer }

// read takes a span whose fields are nested, or are the dotted columns of a data frame.
func (r phoenixReader) read(record tape.Value) {
	v := record.Keep()
	context := v.Get("context")
	s := &span{
		at: v, name: v.Get("name").Str(), attributes: attributes{}, parent: v.First("parent_id", "parentId").Str(),
		traceID: firstSet(context.First("trace_id", "traceId"), v.Get("context.trace_id")).Str(),
		id:      firstSet(context.First("span_id", "spanId"), v.Get("context.span_id")).Str(),
		start:   timeOf(v.First("start_time", "startTime")), end: timeOf(v.First("end_time", "endTime")),
		failed: firstSet(v.First("status_code", "statusCode"), v.Get("status").Get("status_code")).Str() == "ERROR",
	}
	if s.failed {
		s.reason = firstSet(v.First("status_message", "statusMessage"), v.Get("status").Get("description"))
	}
	for key, value := range v.Members() {
		if name, found := strings.CutPrefix(key, "attributes"); found && (name == "" || strings.HasSuffix(name, "_messages")) {
			s.attributes.add(strings.TrimPrefix(name, "."), value.Unfold())
		} else if found {
			s.attributes.add(strings.TrimPrefix(name, "."), value)
		}
	}
	if kind := v.First("span_kind", "spanKind"); kind.Exists() && !strings.EqualFold(kind.Str(), "unknown") {
		s.attributes["openinference.span.kind"] = kind
	}
	for _, event := range v.Get("events").Items() {
		s.addEvent(event.Get("name").Str(), event.Get("attributes"))
	}
	r.gather(s)
}
