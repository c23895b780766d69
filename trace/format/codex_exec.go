package format

import (
	"cmp"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var codexExec = &journal{
	name: codex.name,
	claims: func(line tape.Value) bool {
		switch line.Get("type").Str() {
		case "thread.started", "turn.started", "turn.completed", "turn.failed":
			return !line.Has("data")
		case "item.started", "item.updated", "item.completed":
			return line.Has("item")
		}
		return false
	},
	open: func(r *reader) journalReader {
		return &codexExecReader{current: r.current(codex.name, trace.Promises{IDs: true, CompletionOrder: true, Overlap: true})}
	},
}

type codexExecReader struct {
	current
	earlier int32 // how many calls the thread's earlier runs made: each run counts its IDs from 0
}

func (r *codexExecReader) read(line tape.Value) {
	event, item := line.Get("type").Str(), line.Get("item")
	if event == "thread.started" {
		r.begin(line.Get("thread_id").Str(), line)
		r.MoveOn()
		r.earlier = int32(len(r.Trace().Calls))
	} else if r.ensure(line) {
		r.earlier = 0
	}
	place := placeOf(line, trace.NoMessage)
	switch kind := item.First("type", "item_type").Str(); kind {
	case "agent_message", "assistant_message":
		if event == "item.completed" {
			r.say(trace.Assistant, r.span(item.Get("text")), line)
		}
	case "command_execution", "file_change", "mcp_tool_call", "collab_tool_call", "web_search":
		id := item.Get("id").Text()
		call := r.Find(id, false)
		if call == nil || call.Issued <= r.earlier || call.Result != nil && event == "item.started" {
			call = r.Call(trace.CallEvent{
				ID: id, Tool: cmp.Or(item.Get("tool").Str(), kind), Place: place, Traits: trace.FreeText,
				Arguments: r.span(item.First("command", "changes", "arguments", "query", "prompt")),
			})
		}
		if event == "item.completed" {
			status, _ := statusNamed(item.Get("status").Str())
			payload := firstSet(item.First("aggregated_output", "error"), item.Get("result").Get("content"))
			r.Result(trace.ResultEvent{
				ID: id, Call: call, Payload: r.spanOf(blocksBody(payload)), Place: place,
				Status: max(status, errorIf(exitFailed(item.Get("exit_code")))),
			})
		}
	default:
		r.reader.refuseIfCall(line)
	}
}
