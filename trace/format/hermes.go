package format

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/pyrepr"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var hermes = &dialect{
	name:     "hermes",
	summary:  "Hermes <tool_call> tags, and ShareGPT conversations",
	promises: trace.Promises{JSONArguments: true, CallOrder: true},
	claims: func(m tape.Value) confidence {
		if m.Get("from").Kind() == tape.String && m.Has("value") {
			return certain
		}
		if role := m.Get("role").Str(); role == "function_call" || role == "tool_call" || role == "assistant" && hasCallTags(m) {
			return likely
		}
		return foreign
	},
	decode: decodeHermes,
	request: func(body tape.Value) request {
		return request{history: body.First("conversations", "messages")}
	},
	response: func(body tape.Value, out *reply) bool {
		return hasCallTags(firstChoice(body)) && readCompletion(body, out, decodeHermes)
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
	_, said := splitReasoning(content.Str())
	_, _, _, found := nextCallTag(said)
	return found
}

func decodeHermes(m tape.Value, out *message) {
	speaker, content := m.First("from", "role").Str(), m.First("value", "content")
	switch text := blocksBody(content).text(); {
	case speaker == "function_call", speaker == "tool_call":
		out.role, out.fragment = trace.Assistant, speaker == "tool_call"
		reasoning, calls := splitReasoning(text)
		out.sayLiteral(reasoningPart, reasoning)
		if strings.Contains(calls, callTag) {
			sayWithCalls(out, content, calls)
		} else {
			addHermesCalls(out, content, calls)
		}
	case !out.setRole(speaker):
	case out.role == trace.Assistant:
		reasoning, said := splitReasoning(text)
		out.sayLiteral(reasoningPart, reasoning)
		sayWithCalls(out, content, said)
	case out.role != trace.System && strings.HasPrefix(trimBreaks(text), responseTag):
		addHermesResults(out, content, trimBreaks(text))
	case out.role == trace.Tool:
		out.result(content, "", blocksBody(content), statusOfPayload(content)).forBatch = speaker == "observation"
	default:
		sayContent(out, content)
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
		if strings.HasSuffix(before, "`") || !strings.HasPrefix(rest, "{") && !strings.HasPrefix(rest, "[{") && !strings.HasPrefix(rest, "<function=") {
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

func sayWithCalls(out *message, content tape.Value, text string) {
	for more := true; more; {
		var said, call string
		said, call, text, more = nextCallTag(text)
		said = strings.TrimSuffix(strings.TrimPrefix(trimBreaks(said), "<answer>"), "</answer>")
		if out.sayLiteral(textPart, strings.TrimSpace(said)); more {
			addHermesCalls(out, content, call)
		}
	}
}

// looseJSON parses text from inside v that is JSON or a Python literal.
func looseJSON(v tape.Value, text string) tape.Value {
	if parsed := v.Derive(text); parsed.Exists() {
		return parsed
	}
	if converted, end, err := pyrepr.ToJSON(text); err == nil && end == len(text) {
		return v.Derive(converted)
	}
	return tape.Value{}
}

func addHermesCalls(out *message, content tape.Value, text string) {
	calls := looseJSON(content, text)
	switch {
	case calls.Exists():
		for call := range chunksOf(calls) {
			out.call(content, "", call.Get("name").Str(), call.First("arguments", "parameters", "args"))
		}
	case strings.HasPrefix(text, "<function="):
		tool, arguments := functionTagCall(text)
		out.call(content, "", tool, content.Derive(arguments))
	default:
		_, name, _ := strings.Cut(text, `"name"`)
		name, _, _ = strings.Cut(strings.TrimLeft(name, `": `), `"`)
		out.call(content, "", name, tape.Value{}).body.literal = text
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

func addHermesResults(out *message, content tape.Value, text string) {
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
	out.sayLiteral(textPart, text)
}

// addHermesResult ignores the name beside a payload: some writers fill it in by position.
func addHermesResult(out *message, content tape.Value, text string) {
	envelope := content.Derive(text)
	if payload := envelope.Get("content"); payload.Exists() && envelope.Has("name") && envelope.Len() <= 3 {
		out.result(content, envelope.Get("tool_call_id").Str(), valueBody(payload), statusOfPayload(payload))
		return
	}
	out.result(content, "", body{literal: text}, max(statusOfPayload(envelope), errorIf(announcesError(text))))
}
