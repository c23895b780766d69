package journal

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/dialect"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// Codex has a Responses item or an event on each line.
var Codex = &engine.Journal{
	Name:    "codex",
	Summary: "Codex rollout files, and codex exec --json",
	Claims: func(line tape.Value) bool {
		switch line.Get("type").Str() {
		case "session_meta", "response_item", "event_msg", "turn_context", "compacted", "world_state":
			return line.Has("payload")
		}
		return false
	},
	Open: func(h engine.Host) engine.JournalReader {
		return &codexReader{current: newCurrent(h, "codex", codexPromises)}
	},
}

// Outputs are written in call order, so the log does not tell the order of completion.
var codexPromises = trace.Promises{IDs: true, JSONArguments: true, Times: true, ApprovalInTimes: true}

type codexReader struct {
	current
	message message.Message
	key     string          // of the response being read
	prompts []int           // the index of each turn in which the user spoke
	failed  map[string]bool // calls whose end event came before their output
	// copying is set in the history that a fork takes from its parent, whose times are the fork's.
	copying bool
	last    trace.Time
}

func (r *codexReader) Read(line tape.Value) engine.Outcome {
	const copyPause = 500 * time.Millisecond
	payload, at := line.Get("payload"), field.RecordTime(line)
	r.copying = r.copying && field.TimeBetween(r.last, at) < copyPause
	r.last = at
	if line.Get("type").Str() == "session_meta" {
		r.readHeader(line)
		return engine.Handled
	}
	r.ensure(line)
	switch line.Get("type").Str() {
	case "response_item":
		r.readItem(line)
	case "event_msg":
		return r.readEvent(payload)
	case "turn_context":
		r.Describe("", payload.Get("model").Str())
	case "compacted":
		r.Say(trace.System, r.Hold(message.Compacted), line)
		return engine.Bookkeeping // The rest of it is a copy of earlier items.
	default:
		return engine.Bookkeeping
	}
	return engine.Handled
}

func (r *codexReader) readHeader(line tape.Value) {
	followsHeader := r.isOpen() && len(r.Trace().Turns) == 0
	if r.copying || followsHeader {
		r.copying = true
		return
	}
	previous := r.Conversation
	r.begin(line.Get("payload").Get("id").Str(), line)
	field.Labels(line.Get("payload"), r.Label)
	if r.Conversation != previous {
		r.key, r.prompts, r.failed = "", nil, nil
	}
}

func (r *codexReader) readItem(line tape.Value) {
	m := &r.message
	m.Reset(line)
	if item := line.Get("payload"); dialect.IsNamedOutput(item) {
		dialect.DecodeInjectedPrompt(item, m)
	} else {
		dialect.DecodeResponsesItem(item, m)
	}
	if m.IsEmpty() {
		if m.Unknown {
			r.Add(m, "")
		}
		return
	}
	if !r.copying {
		m.Time = r.last
	}
	switch first := &m.Parts[0]; {
	case m.Role == trace.Tool && isCodexNotice(first):
		r.Say(trace.System, r.SpanOf(first.Body), line)
		return
	case m.Role == trace.Tool:
		r.readOutput(first)
	case m.Role == trace.User && isCodexContext(first.Body.Value.Raw()):
		m.Role = trace.System
	case m.Role == trace.User:
		r.prompts = append(r.prompts, len(r.Trace().Turns))
	}
	if m.Role != trace.Assistant {
		r.key = ""
	} else if r.key == "" {
		r.key = r.NewKey()
	}
	r.Add(m, r.key)
}

// isCodexNotice tells what a running script sends to the model, under its call's ID, from the script's result.
func isCodexNotice(p *message.Part) bool {
	output := p.Body.Value
	return p.At.Get("name").Str() == "exec" && output.Kind() == tape.String && !strings.HasPrefix(output.Raw(), `"Script `)
}

// isCodexContext tells what Codex says in the user's name from a prompt.
func isCodexContext(raw string) bool {
	tag, _, closed := strings.Cut(raw[:min(len(raw), 40)], ">")
	opensWithTag := closed && strings.HasPrefix(tag, `"<`) && strings.Contains(tag, "_")
	return opensWithTag || strings.HasPrefix(raw, `"# AGENTS.md`)
}

func (r *codexReader) readOutput(p *message.Part) {
	output := p.Body.Value
	mayLackCall := r.Trace().Promises.JoinedMidway && len(r.prompts) == 0 && r.InFirstBatch()
	p.Unseen = p.Unseen || mayLackCall
	head := field.First(output.At(0).Get("text"), output).Raw()
	head, _, _ = strings.Cut(head[:min(len(head), 4096)], `Output:\n`)
	p.Status = codexStatus(head, output)
	if r.failed[p.ID] && p.Status == trace.OK {
		p.Status = trace.Error
	}
	delete(r.failed, p.ID)
	if strings.HasPrefix(head, `"{\"agent_id\"`) {
		id := output.Unfold().Get("agent_id").Str()
		p.Subagent = trace.Referral{ID: id, File: "rollout-*" + id + ".jsonl"}
	}
	// A batch's outputs share one timestamp, which is the slowest call's.
	call := r.Find(p.ID, false)
	sharesTime := call != nil && len(call.Turn.Calls) > 1
	if sharesTime || r.copying {
		r.message.Time = 0
		_, wall, _ := strings.Cut(head, "Wall time")
		seconds, _, _ := strings.Cut(strings.TrimLeft(wall, ": "), " ")
		p.Duration, p.Timed = field.Duration(tape.Parse(seconds), time.Second)
	}
}

func codexStatus(head string, output tape.Value) trace.Status {
	if strings.HasPrefix(head, `"{`) {
		failed := strings.Contains(field.Tail(output), "exit_code") && field.ExitFailed(output.Unfold().Get("metadata").Get("exit_code"))
		return max(field.PayloadStatus(output), field.ErrorIf(failed))
	}
	for _, label := range []string{"Process exited with code", "Exit code:"} {
		if status, found := field.ExitCodeAfter(head, label); found {
			return status
		}
	}
	start := head[:min(len(head), 80)]
	if strings.Contains(start, "aborted by user") || strings.Contains(start, "rejected by user") || start == `"aborted"` {
		return trace.Cancelled
	}
	return max(field.PayloadStatus(output), field.ErrorIf(strings.Contains(start, "verification failed") || strings.HasPrefix(start, `"Script failed`)))
}

func (r *codexReader) readEvent(event tape.Value) engine.Outcome {
	switch kind := event.Get("type").Str(); kind {
	case "exec_command_end", "patch_apply_end":
		if field.ExitFailed(event.Get("exit_code")) || event.Get("success").Kind() == tape.False {
			r.noteFailure(r.Find(event.Get("call_id").Str(), false))
		}
	case "token_count":
		if total, stated := field.Usage(event.Get("info").Get("total_token_usage")); stated {
			r.Use("total", total)
		}
	case "error":
		r.NoteRefusal(event.Get("message"))
	case "turn_aborted":
		r.CancelOpenCalls()
	case "thread_rolled_back":
		count, _ := strconv.Atoi(event.Get("num_turns").Raw())
		if kept := max(0, len(r.prompts)-count); kept < len(r.prompts) {
			r.Rewind(r.prompts[kept])
			r.prompts = r.prompts[:kept]
		}
	default:
		if !isCodexStage(kind) {
			return engine.Unknown
		}
	}
	return engine.Bookkeeping
}

// isCodexStage spots the events that show the stages of a call, which has items of its own.
func isCodexStage(kind string) bool {
	stage := kind[strings.LastIndexByte(kind, '_')+1:]
	isStage := slices.Contains([]string{"begin", "end", "delta", "request", "response"}, stage)
	return isStage || slices.Contains([]string{"item_started", "item_completed", "raw_response_item", "view_image_tool_call"}, kind)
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
