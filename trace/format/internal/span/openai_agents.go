package span

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/format/internal/dialect"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// OpenAIAgents is what the Agents SDK gives to a trace processor, one to a record or in the batches of its exporter.
var OpenAIAgents = &engine.Journal{
	Name:          dialect.OpenAIAgents.Name,
	HoldsMessages: true,
	Claims: func(record tape.Value) bool {
		first := field.First(record.Get("data").At(0), record)
		object := first.Get("object").Str()
		return object == "trace.span" || object == "trace" && first.Has("workflow_name")
	},
	Open: func(h engine.Host) engine.JournalReader {
		return agentsReader{newCollector(h, dialect.OpenAIAgents.Name)}
	},
}

type agentsReader struct{ *collector }

func (r agentsReader) Read(record tape.Value) engine.Outcome {
	for v := range field.Chunks(field.First(record.Get("data"), record)) {
		if v.Get("object").Str() == "trace.span" {
			r.host.Account(v, r.readSpan(v.Keep()))
		}
	}
	return engine.Handled
}

func (r agentsReader) readSpan(v tape.Value) engine.Outcome {
	data, failure := v.Get("span_data"), v.Get("error")
	s := &span{
		at: v, name: data.Get("name").Str(),
		traceID: v.Get("trace_id").Str(), id: v.Get("id").Str(), parent: v.Get("parent_id").Str(),
		start: field.Time(v.Get("started_at")), end: field.Time(v.Get("ended_at")),
		failed: failure.Exists(), reason: field.First(failure.Get("data").Get("error"), failure.Get("message")),
	}
	input, output := data.First("input", "_input"), data.First("output", "response", "_response")
	switch kind := data.Get("type").Str(); {
	case kind == "function":
		s.kind = toolSpan
		if output.Raw() == `""` && s.failed {
			output = s.reason
		}
	case kind == "generation", kind == "response":
		s.kind, s.stated = modelSpan, field.UsageIn(data)
		if first := output.At(0); first.Has("choices") || first.Has("output") {
			output, s.stated = first, field.UsageIn(first)
		}
	case data.Get("data").Get("sdk_span_type").Str() == "turn":
		// It counts the tokens of a response whose own span says nothing.
		s.kind, s.stated = modelSpan, field.UsageIn(data)
	case kind == "transcription", kind == "speech", kind == "speech_group":
	case kind == "", input.Exists(), output.Exists():
		return engine.Malformed(fmt.Sprintf("a span of the unknown type %q may be a tool's or a model's", plain.Excerpt(kind, 40)))
	}
	s.attributes = attributes{"input.value": input, "output.value": output, "llm.model_name": data.Get("model")}
	// Each agent of a workflow may be a root, so that none tells of the trace's end.
	if s.parent == "" && data.Get("type").Str() != "custom" {
		s.parent = s.traceID
	}
	r.collect(s)
	return engine.Handled
}
