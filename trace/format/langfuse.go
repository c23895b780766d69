package format

import (
	"github.com/crosswire-tui/crosswire/internal/tape"
)

var langfuse = &journal{
	name:          "langfuse",
	summary:       "Langfuse traces and observations, as its page, API and batch export give them",
	holdsMessages: true,
	claims: func(record tape.Value) bool {
		return isObservation(record) || isObservation(observationsOf(record).At(0))
	},
	open: func(r *reader) journalReader { return langfuseReader{newSpanGatherer(r, "langfuse")} },
}

func isObservation(v tape.Value) bool {
	return v.Has("type") && (v.Has("startTime") && (v.Has("parentObservationId") || v.Has("traceId") && v.Has("level")) || v.Has("parent_observation_id"))
}

// observationsOf prefers the outer list of a downloaded trace: the inner one has no inputs or outputs.
func observationsOf(record tape.Value) tape.Value {
	return firstSet(record.Get("observations"), record.Get("trace").Get("observations"))
}

type langfuseReader struct{ *spanGatherer }

func (r langfuseReader) read(record tape.Value) {
	session := firstSet(record.Get("trace"), record).First("sessionId", "session_id").Keep()
	for observation := range chunksOf(firstSet(observationsOf(record), record)) {
		v := observation.Keep()
		s := &span{
			at: v, name: v.Get("name").Str(), attributes: attributes{},
			traceID: v.First("traceId", "trace_id").Str(), id: v.Get("id").Str(), parent: v.First("parentObservationId", "parent_observation_id").Str(),
			start: timeOf(v.First("startTime", "start_time")), end: timeOf(v.First("endTime", "end_time")),
			failed: v.Get("level").Str() == "ERROR", reason: v.First("statusMessage", "status_message"),
		}
		a := s.attributes
		a.add("", unfoldFully(v.Get("metadata")).Get("attributes").Unfold())
		a["langfuse.session.id"] = session
		for name, field := range map[string]string{"langfuse.observation.input": "input", "langfuse.observation.output": "output", "llm.model_name": "model"} {
			a[name] = firstSet(v.Get(field), a[name])
		}
		switch v.Get("type").Str() {
		case "GENERATION":
			s.kind = modelSpan
		case "TOOL":
			s.kind = toolSpan
		}
		r.gather(s)
	}
}
