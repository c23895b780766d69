package span

import (
	"cmp"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// OTLP nests spans and log records under resources and scopes.
var OTLP = &engine.Journal{
	Name:          "otlp",
	Summary:       "OTLP JSON with the GenAI, OpenInference, OpenLLMetry, Vercel or Google ADK conventions",
	HoldsMessages: true,
	Claims: func(record tape.Value) bool {
		return record.Has("resourceSpans") || record.Has("resource_spans") || record.Has("resourceLogs") ||
			otlpScopes(record.Get("batches").At(0)).Exists() || isOTLPSpan(record) || isRecorded(record)
	},
	Open: func(h engine.Host) engine.JournalReader { return otlpReader{newCollector(h, "otlp")} },
}

// isRecorded reports a line of spans that crosswire record took in.
func isRecorded(v tape.Value) bool { return v.Has("otlp") && v.Has("crosswire_recording") }

func isOTLPSpan(v tape.Value) bool {
	return v.Has("startTimeUnixNano") || v.Has("start_time_unix_nano")
}

func otlpScopes(resource tape.Value) tape.Value {
	return resource.First("scopeSpans", "instrumentationLibrarySpans", "scope_spans", "scopeLogs")
}

type otlpReader struct{ *collector }

func (r otlpReader) Read(record tape.Value) engine.Outcome {
	if isRecorded(record) {
		record, r.besideRequests = record.Get("otlp"), true
	}
	if isOTLPSpan(record) {
		r.readSpan(record, record)
	}
	for _, name := range []string{"resourceSpans", "resource_spans", "batches", "resourceLogs"} {
		for _, resource := range record.Get(name).Items() {
			for _, scope := range otlpScopes(resource).Items() {
				for _, s := range scope.Get("spans").Items() {
					r.readSpan(s, resource)
				}
				for _, logged := range scope.Get("logRecords").Items() {
					r.readLogRecord(logged.Keep())
				}
			}
		}
	}
	return engine.Handled
}

func (r otlpReader) readSpan(v, holder tape.Value) {
	v = v.Keep()
	code := v.Get("status").Get("code").Text()
	s := &span{
		at: v, name: v.Get("name").Str(), attributes: otlpAttributes(v),
		traceID: v.First("traceId", "trace_id").Str(), id: v.First("spanId", "span_id").Str(), parent: v.First("parentSpanId", "parent_span_id").Str(),
		start: field.Time(v.First("startTimeUnixNano", "start_time_unix_nano")), end: field.Time(v.First("endTimeUnixNano", "end_time_unix_nano")),
		failed: code == "2" || strings.HasSuffix(code, "ERROR"), resource: holder.Get("resource").Get("attributes"),
	}
	if s.failed {
		s.reason = v.Get("status").Get("message")
	}
	for _, event := range v.Get("events").Items() {
		s.addEvent(event.Get("name").Str(), otlpPlain(event.Get("attributes")))
	}
	r.collect(s)
}

// readLogRecord takes a message that was logged apart from its span, and stands in for the span until that comes.
func (r otlpReader) readLogRecord(v tape.Value) {
	name := field.First(v.Get("eventName"), otlpAttributes(v)["event.name"]).Str()
	if !strings.HasPrefix(name, "gen_ai.") {
		return
	}
	traceID, id := v.Get("traceId").Str(), v.Get("spanId").Str()
	group := r.groupOf(traceID)
	if _, known := group.events[id]; !known {
		start := field.Time(v.First("timeUnixNano", "observedTimeUnixNano"))
		group.spans = append(group.spans, &span{at: v, id: id, kind: modelSpan, start: start, attributes: otlpAttributes(v)})
	}
	group.events[id] = append(group.events[id], spanEvent{name, otlpPlain(v.Get("body")).Unfold()})
	r.weigh(group, &span{at: v, kind: modelSpan})
}

func otlpAttributes(v tape.Value) attributes {
	a := attributes{}
	if list := v.Get("attributes"); list.Kind() == tape.Object {
		a.add("", list)
	}
	for _, pair := range v.Get("attributes").Items() {
		a[pair.Get("key").Str()] = otlpPlain(pair.Get("value"))
	}
	return a
}

// otlpPlain is an AnyValue, or a list of keys and values, as plain JSON.
func otlpPlain(v tape.Value) tape.Value {
	if scalar := otlpScalar(v); scalar.Exists() || !v.Exists() {
		return scalar
	}
	return v.Derive(string(appendOTLP(nil, v)))
}

func appendOTLP(out []byte, v tape.Value) []byte {
	brackets, list := "{}", field.First(v.First("kvlistValue", "kvlist_value").Get("values"), v)
	if array := v.First("arrayValue", "array_value"); array.Exists() {
		brackets, list = "[]", array.Get("values")
	} else if whole := tape.Parse(v.First("intValue", "int_value").Text()); whole.Exists() {
		return append(out, whole.Raw()...)
	} else if list.Kind() != tape.Array {
		return append(out, cmp.Or(otlpScalar(v).Raw(), "null")...)
	}
	out = append(out, brackets[0])
	for i, item := range list.Items() {
		if i > 0 {
			out = append(out, ',')
		}
		if brackets == "{}" {
			out = append(tape.AppendQuoted(out, item.Get("key").Str()), ':')
			item = item.Get("value")
		}
		out = appendOTLP(out, item)
	}
	return append(out, brackets[1])
}
