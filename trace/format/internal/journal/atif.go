package journal

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// ATIF has a whole run, with its subagents, in one record.
var ATIF = &engine.Journal{
	Name:    "atif",
	Summary: "Agent Trajectory Interchange Format, as Harbor writes it",
	Claims: func(record tape.Value) bool {
		return strings.HasPrefix(record.Get("schema_version").Str(), "ATIF") && record.Has("steps")
	},
	Open: func(h engine.Host) engine.JournalReader { return atifReader{h} },
}

type atifReader struct{ host engine.Host }

func (r atifReader) Read(trajectory tape.Value) engine.Outcome {
	r.readTrajectory(trajectory)
	return engine.Handled
}

func (r atifReader) readTrajectory(trajectory tape.Value) *trace.Trace {
	c := r.host.Start("atif", trace.Promises{CallOrder: true}, trajectory)
	t := c.Trace()
	c.Describe(trajectory.First("trajectory_id", "session_id").Str(), trajectory.Get("agent").Get("model_name").Str())
	c.Label("agent", trajectory.Get("agent").Get("name").Str())
	field.Labels(trajectory.Get("agent"), c.Label)
	var m message.Message
	for _, step := range trajectory.Get("steps").Items() {
		m.Reset(step)
		decodeATIFStep(step, &m)
		turns := len(t.Turns)
		c.Add(&m, "")
		c.SetTurnTimes(turns, field.RecordTime(step))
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
	r.host.Finish(c)
	return t
}

func decodeATIFStep(step tape.Value, out *message.Message) {
	if speaker := step.Get("source").Str(); speaker == "agent" {
		out.Role = trace.Assistant
	} else {
		out.SetRole(speaker)
	}
	if out.Unknown {
		return
	}
	out.Say(message.ReasoningPart, step.Get("reasoning_content"))
	out.SayContent(step.Get("message"))
	open := 0
	for _, call := range step.Get("tool_calls").Items() {
		p := out.Call(call, call.Get("tool_call_id").Text(), call.Get("function_name").Str(), call.Get("arguments"))
		// The one hands the turn to the user, and the other was answered in the trajectory that it comes from.
		if p.Tool == "finish" || step.Get("is_copied_context").Bool() {
			p.Traits = trace.Deferred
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
			p := addATIFResult(result, out)
			p.ForBatch = i == len(unnamed)-1
		} else if content := result.Get("content"); content.Exists() {
			out.Parts = append(out.Parts, message.Part{Kind: message.InstructionPart, Body: message.BlocksBody(content)})
		}
	}
}

func addATIFResult(result tape.Value, out *message.Message) *message.Part {
	content, subagent := result.Get("content"), result.Get("subagent_trajectory_ref").At(0)
	p := out.Result(result, result.Get("source_call_id").Text(), message.BlocksBody(content), field.PayloadStatus(content))
	p.Subagent = trace.Referral{ID: subagent.First("trajectory_id", "session_id").Str(), File: subagent.Get("trajectory_path").Str()}
	return p
}
