package dialect

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/literal"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// Hermes writes calls and results as tags in a message's text.
var Hermes = &message.Dialect{
	Name:     "hermes",
	Summary:  "Hermes <tool_call> tags, and ShareGPT conversations",
	Promises: trace.Promises{JSONArguments: true, CallOrder: true},
	Carrier:  OpenAIChat,
	Claims: func(m tape.Value) message.Confidence {
		if m.Get("from").Kind() == tape.String && m.Has("value") {
			return message.Certain
		}
		if role := m.Get("role").Str(); role == "function_call" || role == "tool_call" || role == "assistant" && hasCallTags(m) {
			return message.Likely
		}
		return message.Foreign
	},
	Decode: decodeHermes,
	Request: func(body tape.Value) message.Request {
		return message.Request{History: body.First("conversations", "messages")}
	},
	Response: func(body tape.Value, out *message.Reply) bool {
		return hasCallTags(FirstChoice(body)) && ReadCompletion(body, out, decodeHermes)
	},
}

const (
	callTag     = "<tool_call>"
	responseTag = "<tool_response>"
)

func hasCallTags(m tape.Value) bool {
	content := m.Get("content")
	if !strings.Contains(content.Raw(), "tool_call") || m.Get("tool_calls").At(0).Exists() {
		return false
	}
	_, said := message.SplitReasoning(content.Str())
	_, _, _, found := nextCallTag(said)
	return found
}

func decodeHermes(m tape.Value, out *message.Message) {
	speaker, content := m.First("from", "role").Str(), m.First("value", "content")
	text := message.BlocksBody(content).Text()
	if speaker == "function_call" || speaker == "tool_call" {
		out.Role, out.Fragment = trace.Assistant, speaker == "tool_call"
		reasoning, calls := message.SplitReasoning(text)
		out.SayLiteral(message.ReasoningPart, reasoning)
		if strings.Contains(calls, callTag) {
			sayWithCalls(out, content, calls)
		} else {
			addHermesCalls(out, content, calls)
		}
		return
	}
	out.SetRole(speaker)
	switch {
	case out.Unknown:
	case out.Role == trace.Assistant:
		reasoning, said := message.SplitReasoning(text)
		out.SayLiteral(message.ReasoningPart, reasoning)
		sayWithCalls(out, content, said)
	case out.Role != trace.System && strings.HasPrefix(trimBreaks(text), responseTag):
		addHermesResults(out, content, trimBreaks(text))
	case out.Role == trace.Tool:
		added := out.Result(content, "", message.BlocksBody(content), field.PayloadStatus(content))
		added.ForBatch = speaker == "observation"
	default:
		out.SayContent(content)
	}
}

// trimBreaks also drops line breaks that were escaped once too often.
func trimBreaks(text string) string {
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), `\n`), `\n`))
}

// nextCallTag finds a tag that holds a call, and not one that is being talked about. Generation may stop before the closing tag.
func nextCallTag(text string) (before, inside, after string, found bool) {
	for at := 0; ; {
		next := strings.Index(text[at:], callTag)
		if next < 0 {
			return text, "", "", false
		}
		before, at = text[:at+next], at+next+len(callTag)
		rest := strings.TrimPrefix(strings.TrimLeft(text[at:], " \r\n"), `\n`)
		opensCall := strings.HasPrefix(rest, "{") || strings.HasPrefix(rest, "[{") || strings.HasPrefix(rest, "<function=")
		if !opensCall || strings.HasSuffix(before, "`") {
			continue
		}
		// The arguments may quote the closing tag.
		end, _ := new(tape.Doc).ParsePrefix(rest)
		inside, after, _ = strings.Cut(rest[end:], "</tool_call>")
		if end > 0 && strings.Contains(inside, callTag) {
			return before, rest[:end], rest[end:], true
		}
		return before, trimBreaks(rest[:end] + inside), after, true
	}
}

func sayWithCalls(out *message.Message, content tape.Value, text string) {
	for more := true; more; {
		var said, call string
		said, call, text, more = nextCallTag(text)
		said = strings.TrimSuffix(strings.TrimPrefix(trimBreaks(said), "<answer>"), "</answer>")
		out.SayLiteral(message.TextPart, strings.TrimSpace(said))
		if more {
			addHermesCalls(out, content, call)
		}
	}
}

// looseJSON parses text from inside v that is JSON or a Python literal.
func looseJSON(v tape.Value, text string) tape.Value {
	if parsed := v.Derive(text); parsed.Exists() {
		return parsed
	}
	if printed, err := literal.Read(text); err == nil && printed.End == len(text) && printed.Holes == nil {
		return v.Derive(printed.JSON)
	}
	return tape.Value{}
}

func addHermesCalls(out *message.Message, content tape.Value, text string) {
	calls := looseJSON(content, text)
	switch {
	case calls.Exists():
		for call := range field.Chunks(calls) {
			out.Call(content, "", call.Get("name").Str(), call.First("arguments", "parameters", "args"))
		}
	case strings.HasPrefix(text, "<function="):
		tool, arguments := functionTagCall(text)
		out.Call(content, "", tool, content.Derive(arguments))
	default:
		_, name, _ := strings.Cut(text, `"name"`)
		name, _, _ = strings.Cut(strings.TrimLeft(name, `": `), `"`)
		added := out.Call(content, "", name, tape.Value{})
		added.Body.Literal = text
	}
}

// functionTagCall reads <function=NAME><parameter=KEY>VALUE</parameter></function>.
func functionTagCall(text string) (tool, arguments string) {
	parameters := strings.Split(strings.TrimPrefix(text, "<function="), "<parameter=")
	tool, _, _ = strings.Cut(parameters[0], ">")
	var members []string
	for _, parameter := range parameters[1:] {
		key, value, _ := strings.Cut(parameter, ">")
		value, _, _ = strings.Cut(value, "</parameter>")
		members = append(members, string(tape.AppendQuoted(append(tape.AppendQuoted(nil, key), ':'), strings.TrimSpace(value))))
	}
	return tool, "{" + strings.Join(members, ",") + "}"
}

func addHermesResults(out *message.Message, content tape.Value, text string) {
	const closing = "</tool_response>"
	for strings.HasPrefix(text, responseTag) {
		text = text[len(responseTag):]
		// A payload may quote the tags, so it ends only where another begins, or at the last.
		end := len(text)
		for at := 0; ; at += len(closing) {
			next := strings.Index(text[at:], closing)
			if next < 0 {
				break
			}
			at += next
			end = at
			if after := text[at+len(closing):]; strings.HasPrefix(trimBreaks(after[:min(len(after), 64)]), responseTag) {
				break
			}
		}
		addHermesResult(out, content, trimBreaks(text[:end]))
		text = trimBreaks(strings.TrimPrefix(text[end:], closing))
	}
	out.SayLiteral(message.TextPart, text)
}

// addHermesResult ignores the name beside a payload: some writers fill it in by position.
func addHermesResult(out *message.Message, content tape.Value, text string) {
	envelope := content.Derive(text)
	if payload := envelope.Get("content"); payload.Exists() && envelope.Has("name") && envelope.Len() <= 3 {
		out.Result(content, envelope.Get("tool_call_id").Str(), message.ValueBody(payload), field.PayloadStatus(payload))
		return
	}
	out.Result(content, "", message.Body{Literal: text}, max(field.PayloadStatus(envelope), field.ErrorIf(field.AnnouncesError(text))))
}
