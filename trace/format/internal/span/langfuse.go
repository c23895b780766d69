package span

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// Langfuse calls its spans observations.
var Langfuse = &engine.Journal{
	Name:          "langfuse",
	Summary:       "Langfuse traces and observations, as its page, API and batch export give them",
	HoldsMessages: true,
	Claims: func(record tape.Value) bool {
		return isObservation(record) || isObservation(observationsOf(record).At(0))
	},
	Open: func(h engine.Host) engine.JournalReader { return langfuseReader{newCollector(h, "langfuse")} },
}

func isObservation(v tape.Value) bool {
	if !v.Has("type") {
		return false
	}
	isInTrace := v.Has("parentObservationId") || v.Has("traceId") && v.Has("level")
	return v.Has("parent_observation_id") || v.Has("startTime") && isInTrace
}

// observationsOf prefers the outer list of a downloaded trace: the inner one has no inputs or outputs.
func observationsOf(record tape.Value) tape.Value {
	return field.First(record.Get("observations"), record.Get("trace").Get("observations"))
}

type langfuseReader struct{ *collector }

func (r langfuseReader) Read(record tape.Value) engine.Outcome {
	session := field.First(record.Get("trace"), record).First("sessionId", "session_id").Keep()
	for observation := range field.Chunks(field.First(observationsOf(record), record)) {
		v := observation.Keep()
		s := &span{
			at: v, name: v.Get("name").Str(), attributes: attributes{},
			traceID: v.First("traceId", "trace_id").Str(), id: v.Get("id").Str(), parent: v.First("parentObservationId", "parent_observation_id").Str(),
			start: field.Time(v.First("startTime", "start_time")), end: field.Time(v.First("endTime", "end_time")),
			failed: v.Get("level").Str() == "ERROR", reason: v.First("statusMessage", "status_message"),
		}
		s.stated = langfuseUsage(v)
		if observationsOf(record).Exists() {
			s.resource = field.First(record.Get("trace"), record)
		}
		a, metadata := s.attributes, unfoldFully(v.Get("metadata"))
		a.add("", metadata.Get("attributes").Unfold())
		a["langfuse.session.id"] = session
		for name, member := range map[string]string{"langfuse.observation.input": "input", "langfuse.observation.output": "output", "llm.model_name": "model"} {
			a[name] = field.First(v.Get(member), a[name])
		}
		switch v.Get("type").Str() {
		case "GENERATION":
			s.kind = modelSpan
		case "TOOL":
			s.kind, a["tool_call_id"] = toolSpan, field.First(metadata.Get("tool_call_id"), a["tool_call_id"])
		case "SPAN":
			// LangChain's handler once had no type for a tool. Its output is then the tool's message.
			if result := toolMessage(v.Get("output")); result.Exists() && result.Get("name").Str() == s.name {
				s.kind, a["tool_call_id"] = toolSpan, result.Get("tool_call_id")
			}
		}
		r.collect(s)
	}
	return engine.Handled
}

// langfuseUsage adds up an observation's counts, which do not overlap: input leaves out input_cache_read.
func langfuseUsage(v tape.Value) (u trace.Usage) {
	for name, value := range v.First("usageDetails", "usage_details", "usage").Members() {
		count, _ := value.Float()
		if strings.Contains(name, "input") {
			u.Input += int64(count)
		} else if strings.Contains(name, "output") {
			u.Output += int64(count)
		}
		if strings.Contains(name, "cache_read") || strings.Contains(name, "cached") {
			u.Cached += int64(count)
		}
	}
	u.Cost, _ = v.First("totalCost", "total_cost", "calculatedTotalCost").Float()
	return u
}
