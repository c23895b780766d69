package format

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var atif = &journal{
	name:    "atif",
	summary: "Agent Trajectory Interchange Format, as Harbor writes it",
	claims: func(record tape.Value) bool {
		return strings.HasPrefix(record.Get("schema_version").Str(), "ATIF") && record.Has("steps")
	},
	open: func(r *reader) journalReader { return atifReader{r} },
}

type atifReader struct{ *reader }

func (r atifReader) read(trajectory tape.Value) { r.readTrajectory(trajectory) }

func (r atifReader) readTrajectory(trajectory tape.Value) *trace.Trace {
	c := r.start("atif", trace.Promises{CallOrder: true}, trajectory)
	t := c.Trace()
	t.Line = trajectory.Line()
	c.describe(trajectory.First("trajectory_id", "session_id").Str(), trajectory.Get("agent").Get("model_name").Str())
	var m message
	for _, step := range trajectory.Get("steps").Items() {
		m.reset(step)
		decodeATIFStep(step, &m)
		turns := len(t.Turns)
		c.add(&m, trace.NoMessage, "")
		c.date(turns, recordTime(step))
	}
	callers := map[string]*trace.Call{}
	for _, call := range t.Calls {
		callers[t.Referral(call).ID] = call
	}
	delete(callers, "")
	for _, embedded := range trajectory.Get("subagent_trajectories").Items() {
		child := r.readTrajectory(embedded)
		t.Adopt(callers[child.ID], child)
	}
	r.finish(c)
	return t
}

func decodeATIFStep(step tape.Value, out *message) {
	if speaker := step.Get("source").Str(); speaker == "agent" {
		out.role = trace.Assistant
	} else if !out.setRole(speaker) {
		return
	}
	out.say(reasoningPart, step.Get("reasoning_content"))
	sayContent(out, step.Get("message"))
	open := 0
	for _, call := range step.Get("tool_calls").Items() {
		p := out.call(call, call.Get("tool_call_id").Text(), call.Get("function_name").Str(), call.Get("arguments"))
		// The one hands the turn to the user, and the other was answered in the trajectory that it comes from.
		if p.tool == "finish" || step.Get("is_copied_context").Bool() {
			p.traits = trace.Deferred
		}
		open++
	}
	var unnamed []tape.Value
	for _, result := range step.Get("observation").Get("results").Items() {
		if result.Get("source_call_id").Text() == "" {
			unnamed = append(unnamed, result)
		} else {
			addATIFResult(result, out)
			open--
		}
	}
	for i, result := range unnamed {
		if i < open {
			// A terminal's one screen answers all the keystrokes of its step.
			addATIFResult(result, out).forBatch = i == len(unnamed)-1
		} else if content := result.Get("content"); content.Exists() {
			out.parts = append(out.parts, part{kind: instructionPart, body: blocksBody(content)})
		}
	}
}

func addATIFResult(result tape.Value, out *message) *part {
	content, subagent := result.Get("content"), result.Get("subagent_trajectory_ref").At(0)
	p := out.result(result, result.Get("source_call_id").Text(), blocksBody(content), statusOfPayload(content))
	p.subagent = trace.Referral{ID: subagent.First("trajectory_id", "session_id").Str(), File: subagent.Get("trajectory_path").Str()}
	return p
}
