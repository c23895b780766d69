package span

import (
	"github.com/crosswire-tui/crosswire/internal/tape"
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
		a := s.attributes
		a.add("", unfoldFully(v.Get("metadata")).Get("attributes").Unfold())
		a["langfuse.session.id"] = session
		for name, member := range map[string]string{"langfuse.observation.input": "input", "langfuse.observation.output": "output", "llm.model_name": "model"} {
			a[name] = field.First(v.Get(member), a[name])
		}
		switch v.Get("type").Str() {
		case "GENERATION":
			s.kind = modelSpan
		case "TOOL":
			s.kind = toolSpan
		}
		r.collect(s)
	}
	return engine.Handled
}
