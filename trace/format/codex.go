package format

import (
	"strconv"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var codex = &journal{
	name:    "codex",
	summary: "Codex rollout files, and codex exec --json",
	claims: func(line tape.Value) bool {
		switch line.Get("type").Str() {
		case "session_meta", "response_item", "event_msg", "turn_context", "compacted", "world_state":
			return line.Has("payload")
		}
		return false
	},
	open: func(r *reader) journalReader { return &codexReader{current: r.current("codex", codexPromises)} },
}

// Outputs are written in call order, so the log does not tell the order of completion.
var codexPromises = trace.Promises{IDs: true, JSONArguments: true, Times: true, ApprovalInTimes: true}

type codexReader struct {
	current
	message message
	key     string          // of the response being read
	prompts []int           // the index of each turn in which the user spoke
	failed  map[string]bool // calls whose end event came before their output
	// copying is set in the history that a fork takes from its parent, whose times are the fork's.
	copying bool
	last    trace.Time
}

func (r *codexReader) read(line tape.Value) {
	const copyPause = 500 * time.Millisecond
	payload, at := line.Get("payload"), recordTime(line)
	r.copying = r.copying && timeBetween(r.last, at) < copyPause
	r.last = at
	if line.Get("type").Str() == "session_meta" {
		r.readHeader(line)
		return
	}
	r.ensure(line)
	switch line.Get("type").Str() {
	case "response_item":
		r.readItem(line)
	case "event_msg":
		r.readEvent(payload)
	case "turn_context":
		r.describe("", payload.Get("model").Str())
	case "compacted":
		r.say(trace.System, r.Hold(compacted), line)
	}
}

func (r *codexReader) readHeader(line tape.Value) {
	if r.copying || r.isOpen() && len(r.Trace().Turns) == 0 {
		r.copying = true
	} else if r.begin(line.Get("payload").Get("id").Str(), line) {
		r.key, r.prompts, r.failed = "", nil, nil
	}
}

func (r *codexReader) readItem(line tape.Value) {
	m := &r.message
	m.reset(line)
	if item := line.Get("payload"); isNamedOutput(item) {
		decodeInjectedPrompt(item, m)
	} else {
		decodeResponsesItem(item, m)
	}
	if m.isEmpty() {
		if m.unknown {
			r.add(m, trace.NoMessage, "")
		}
		return
	}
	if !r.copying {
		m.time = r.last
	}
	switch first := &m.parts[0]; {
	case m.role == trace.Tool && isCodexNotice(first):
		r.say(trace.System, r.spanOf(first.body), line)
		return
	case m.role == trace.Tool:
		r.readOutput(first)
	case m.role == trace.User && isCodexContext(first.body.value.Raw()):
		m.role = trace.System
	case m.role == trace.User:
		r.prompts = append(r.prompts, len(r.Trace().Turns))
	}
	if m.role != trace.Assistant {
		r.key = ""
	} else if r.key == "" {
		r.key = r.newKey()
	}
	r.add(m, trace.NoMessage, r.key)
}

// isCodexNotice tells what a running script sends to the model, under its call's ID, from the script's result.
func isCodexNotice(p *part) bool {
	output := p.body.value
	return p.at.Get("name").Str() == "exec" && output.Kind() == tape.String && !strings.HasPrefix(output.Raw(), `"Script `)
}

// isCodexContext tells what Codex says in the user's name from a prompt.
func isCodexContext(raw string) bool {
	tag, _, closed := strings.Cut(raw[:min(len(raw), 40)], ">")
	return strings.HasPrefix(raw, `"# AGENTS.md`) || closed && strings.HasPrefix(tag, `"<`) && strings.Contains(tag, "_")
}

func (r *codexReader) readOutput(p *part) {
	output := p.body.value
	p.unseen = p.unseen || r.Trace().Promises.JoinedMidway && len(r.prompts) == 0 && r.inFirstBatch()
	head := firstSet(output.At(0).Get("text"), output).Raw()
	head, _, _ = strings.Cut(head[:min(len(head), 4096)], `Output:\n`)
	p.status = codexStatus(head, output)
	if r.failed[p.id] && p.status == trace.OK {
		p.status = trace.Error
	}
	delete(r.failed, p.id)
	if strings.HasPrefix(head, `"{\"agent_id\"`) {
		id := output.Unfold().Get("agent_id").Str()
		p.subagent = trace.Referral{ID: id, File: "rollout-*" + id + ".jsonl"}
	}
	// A batch's outputs share one timestamp, which is the slowest call's.
	if call := r.Find(p.id, false); call != nil && len(call.Turn.Calls) > 1 || r.copying {
		r.message.time = 0
		_, wall, _ := strings.Cut(head, "Wall time")
		seconds, _, _ := strings.Cut(strings.TrimLeft(wall, ": "), " ")
		p.duration, p.timed = durationOf(tape.Parse(seconds), time.Second)
	}
}

func codexStatus(head string, output tape.Value) trace.Status {
	if strings.HasPrefix(head, `"{`) {
		return max(statusOfPayload(output), errorIf(strings.Contains(tail(output), "exit_code") && exitFailed(output.Unfold().Get("metadata").Get("exit_code"))))
	}
	for _, label := range []string{"Process exited with code", "Exit code:"} {
		if status, found := exitCodeAfter(head, label); found {
			return status
		}
	}
	start := head[:min(len(head), 80)]
	if strings.Contains(start, "aborted by user") || strings.Contains(start, "rejected by user") || start == `"aborted"` {
		return trace.Cancelled
	}
	return max(statusOfPayload(output), errorIf(strings.Contains(start, "verification failed") || strings.HasPrefix(start, `"Script failed`)))
}

func (r *codexReader) readEvent(event tape.Value) {
	switch event.Get("type").Str() {
	case "exec_command_end", "patch_apply_end":
		if exitFailed(event.Get("exit_code")) || event.Get("success").Kind() == tape.False {
			r.noteFailure(r.Find(event.Get("call_id").Str(), false))
		}
	case "turn_aborted":
		r.cancelOpenCalls()
	case "thread_rolled_back":
		count, _ := strconv.Atoi(event.Get("num_turns").Raw())
		if kept := max(0, len(r.prompts)-count); kept < len(r.prompts) {
			r.Rewind(r.prompts[kept])
			r.prompts = r.prompts[:kept]
		}
	}
}

func (r *codexReader) noteFailure(call *trace.Call) {
	switch {
	case call == nil:
	case call.Result == nil:
		if r.failed == nil {
			r.failed = map[string]bool{}
		}
		r.failed[call.ID] = true
	// A command that was still running had a true result: its failure is told by a later call.
	case call.Result.Status == trace.OK && !strings.Contains(r.Trace().Head(call.Result.Payload, 1024), "Process running"):
		r.Restate(call.Result, trace.Error)
	}
}
