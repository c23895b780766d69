package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var openCode = &dialect{
	name:     "opencode",
	summary:  "OpenCode exports, and opencode run --format json",
	promises: trace.Promises{IDs: true, Times: true, CompletionOrder: true, ApprovalInTimes: true},
	claims: func(m tape.Value) confidence {
		if m.Get("info").Has("role") && m.Has("parts") {
			return certain
		}
		return foreign
	},
	decode: decodeOpenCode,
	request: func(body tape.Value) request {
		return request{history: body.Get("messages"), id: body.Get("info").Get("id").Str()}
	},
}

func decodeOpenCode(m tape.Value, out *message) {
	info := m.Get("info")
	if !out.setRole(info.Get("role").Str()) {
		return
	}
	if info.Get("summary").Bool() {
		out.role = trace.System // It retells old results, and answers nothing.
	}
	out.time, out.model = timeOf(info.Get("time").Get("created")), info.Get("modelID").Str()
	first := 0
	for _, p := range m.Get("parts").Items() {
		if p.Get("type").Str() == "step-start" && len(out.parts) > first {
			answerOpenCodeCalls(out, first, false)
			out.step()
			first = len(out.parts)
		}
		decodeOpenCodePart(p, out)
	}
	answerOpenCodeCalls(out, first, info.Get("error").Exists())
}

func decodeOpenCodePart(p tape.Value, out *message) {
	kind := p.Get("type").Str()
	if p.Has("callID") && p.Has("state") {
		kind = "tool"
	}
	switch kind {
	case "text":
		out.say(textPart, p.Get("text"))
	case "reasoning":
		out.say(reasoningPart, p.Get("text"))
	case "compaction":
		out.sayLiteral(instructionPart, compacted)
	case "file":
		out.attach("file")
	case "tool":
		state := p.Get("state")
		out.call(p, p.Get("callID").Text(), p.Get("tool").Str(), state.Get("input")).time = timeOf(state.Get("time").Get("start"))
	}
}

// answerOpenCodeCalls adds the results of the calls from one part on, as they finished.
func answerOpenCodeCalls(out *message, from int, aborted bool) {
	results := len(out.parts)
	for i := from; i < results; i++ {
		state := out.parts[i].at.Get("state")
		var status trace.Status
		switch reason := state.Get("error").Str(); {
		case out.parts[i].kind != callPart:
			continue
		case state.Get("status").Str() == "completed":
			status = errorIf(exitFailed(state.Get("metadata").Get("exit")))
		case state.Get("status").Str() != "error":
			if aborted {
				out.parts[i].status = trace.Cancelled
			}
			continue
		case strings.Contains(reason, "Tool execution aborted"), strings.Contains(reason, "user rejected permission"):
			status = trace.Cancelled
		default:
			status = trace.Error
		}
		result := out.answer(i, valueBody(state.First("output", "error")), status)
		result.time, result.subagent.ID = timeOf(state.Get("time").Get("end")), state.Get("metadata").Get("sessionId").Str()
		if result.subagent.ID != "" {
			result.subagent.File = "*" + result.subagent.ID + "*.json"
		}
	}
	slices.SortStableFunc(out.parts[results:], func(a, b part) int { return cmp.Compare(a.time, b.time) })
}

// openCodeRun has a line for each part. A tool's comes when it has finished.
var openCodeRun = &journal{
	name:   openCode.name,
	claims: func(line tape.Value) bool { return line.Has("sessionID") && line.Get("part").Has("messageID") },
	open:   func(r *reader) journalReader { return &openCodeRunReader{r.keyed(openCode.name, openCode.promises)} },
}

type openCodeRunReader struct{ sessions *keyed }

func (r *openCodeRunReader) read(line tape.Value) {
	p := line.Get("part")
	m := message{role: trace.Assistant, at: line, time: recordTime(line)}
	decodeOpenCodePart(p, &m)
	answerOpenCodeCalls(&m, 0, false)
	r.sessions.named(line.Get("sessionID").Str(), line).add(&m, trace.NoMessage, p.Get("messageID").Str())
}
