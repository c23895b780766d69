package journal

import (
	"cmp"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// CodexExec is what codex exec --json prints: each item as it starts and ends.
var CodexExec = &engine.Journal{
	Name: "codex",
	Claims: func(line tape.Value) bool {
		switch line.Get("type").Str() {
		case "thread.started", "turn.started", "turn.completed", "turn.failed":
			return !line.Has("data")
		case "item.started", "item.updated", "item.completed":
			return line.Has("item")
		}
		return false
	},
	Open: func(h engine.Host) engine.JournalReader {
		return &codexExecReader{current: newCurrent(h, "codex", trace.Promises{IDs: true, CompletionOrder: true, Overlap: true})}
	},
}

type codexExecReader struct {
	current
	earlier int32 // how many calls the thread's earlier runs made: each run counts its IDs from 0
}

func (r *codexExecReader) Read(line tape.Value) engine.Outcome {
	event, item := line.Get("type").Str(), line.Get("item")
	if event == "thread.started" {
		r.begin(line.Get("thread_id").Str(), line)
		r.MoveOn()
		r.earlier = int32(len(r.Trace().Calls))
	} else if !r.isOpen() {
		r.ensure(line)
		r.earlier = 0
	}
	if usage, stated := field.Usage(line.Get("usage")); stated {
		r.Use("", usage)
		return engine.Handled
	}
	switch kind := item.First("type", "item_type").Str(); kind {
	case "agent_message", "assistant_message":
		if event != "item.completed" {
			return engine.Bookkeeping
		}
		r.Say(trace.Assistant, r.Span(item.Get("text")), line)
	case "command_execution", "file_change", "mcp_tool_call", "collab_tool_call", "web_search":
		r.readTool(line, kind)
	default:
		return engine.Unknown
	}
	return engine.Handled
}

func (r *codexExecReader) readTool(line tape.Value, kind string) {
	event, item := line.Get("type").Str(), line.Get("item")
	id, place := item.Get("id").Text(), message.PlaceOf(line)
	call := r.Find(id, false)
	inThisRun := call != nil && call.Issued > r.earlier
	startsAgain := inThisRun && call.Result != nil && event == "item.started"
	if !inThisRun || startsAgain {
		call = r.Call(trace.CallEvent{
			ID: id, Tool: cmp.Or(item.Get("tool").Str(), kind), Place: place, Traits: trace.FreeText,
			Arguments: r.Span(item.First("command", "changes", "arguments", "query", "prompt")),
		})
	}
	if event == "item.completed" {
		status, _ := field.StatusNamed(item.Get("status").Str())
		payload := field.First(item.First("aggregated_output", "error"), item.Get("result").Get("content"))
		r.Result(trace.ResultEvent{
			ID: id, Call: call, Payload: r.SpanOf(message.BlocksBody(payload)), Place: place,
			Status: max(status, field.ErrorIf(field.ExitFailed(item.Get("exit_code")))),
		})
	}
}
