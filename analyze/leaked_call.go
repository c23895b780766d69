package analyze

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var leakedCall = &Rule{
	Name:     "leaked-call",
	Severity: Warning,
	Summary:  "A call is written as text, in tags, special tokens or bare JSON, and never ran.",
	Fix:      "Give the server the tool parser and chat template that the model was trained with, and keep calls out of the history's text.",
	check:    checkLeaks,
}

const (
	leakedMarkup Pattern = "call written in tags or tokens"
	leakedJSON   Pattern = "call written as JSON"
)

// callMarkup matches how models write a call, up to the tool's name. It is tried where one of markupStarts stands.
var callMarkup = lazy.Regexp(`^(?:` + strings.Join([]string{
	`<(?:\w+:)?(?:tool_call|function_call|tool_use|toolcall|TOOLCALL|tool)s?>\s*\[?\s*\{[^{}]*?["']name["']\s*:\s*["']`,
	`<tool_call>\s*([\w.-]+)\s*(?:<arg_key>|\(|</tool_call>)`,
	`<(?:\w+:|.DSML.)?invoke name="`, `<function(?:=| name=")`,
	`<.tool.call.begin.>(?:function<.tool.sep.>|\s*functions\.)?`, `<.python_tag.>\s*(?:\{[^{}]*?"name"\s*:\s*")?`,
	`<\|?tool_call\|?>\s*call:`, `<.tool_call_start.>\[?`, `\[TOOL_CALLS\]\s*(?:\[\s*\{\s*"name"\s*:\s*")?`, `to=functions\.`,
	"```tool_code\\s+(?:print\\()?(?:default_api\\.)?",
}, "|") + `)([\w.-]*)`)

var (
	markupStarts = []string{"<", "[TOOL_CALLS]", "to=functions.", "```tool_code"}
	asksForOne   = lazy.Regexp(`(?i)\b(example|sample|looks? like|syntax|on the wire|format|template|pars(e|er|ing)|how (do|does|would|to)|explain)\b`)
	opensResult  = lazy.Regexp(`(?i)^\W{0,3}(<\w*(result|response|output)|(tool|function|execution)[ _](result|output|response)|observation|result:|[^\n]{0,80}\] result:)`)
)

// leak is a call in a text.
type leak struct {
	tool       string
	start, end int
	pattern    Pattern
}

func checkLeaks(p *pass, turn *trace.Turn) {
	t := p.trace
	reportUnparsed(p, turn)
	if turn.Role != trace.Assistant || turn.Text.IsEmpty() || !mayHoldCall(t.Text(turn.Text.Escaped())) {
		return
	}
	text := t.Text(turn.Text)
	found, ok := findMarkup(text)
	if !ok {
		found, ok = findJSONCall(text)
	}
	if !ok || isQuoted(text, found) || isAskedFor(t, turn, text[found.start:found.end]) {
		return
	}
	if int(turn.Index)+2 >= len(t.Turns) {
		p.revisit(turn)
	}
	if wasRun(t, turn, found.tool) {
		return
	}
	sentence := &Sentence{Quote: Quote{strings.Clone(text[found.start:found.end]), found.start, found.end}}
	tool := plain.Excerpt(found.tool, nameLength)
	p.report(Finding{Place: turn.Place, Pattern: found.pattern, Sentence: sentence}, func() Explanation {
		return explainLeak(tool, Evidence{turn.Place, "answer", plain.Excerpt(sentence.Text, excerptLength)})
	})
}

func explainLeak(tool string, text Evidence) Explanation {
	return Explanation{
		Message:  fmt.Sprintf("A call of %s is written as text, and never ran.", tool),
		Evidence: []Evidence{text},
		Cause:    "The server did not parse the model's way of writing a call, or the model copied a call that the history shows as text.",
	}
}

// reportUnparsed is for tags that were read as a call, in the reply to a request that declared tools and so expected none.
func reportUnparsed(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, call := range turn.Calls {
		if call.ID != "" || call.Result != nil || !t.Promises.CallOrder {
			return
		}
		if _, offered := p.tools.of(t, call); offered.exact && strings.Contains(t.Text(call.Place.Record), "tool_call>") {
			p.report(Finding{Place: call.Place, Call: call, Pattern: leakedMarkup}, func() Explanation {
				return explainLeak(plain.Excerpt(call.Tool, nameLength), callEvidence(t, call))
			})
		}
	}
}

func mayHoldCall(escaped string) bool {
	return strings.IndexByte(escaped, '<') >= 0 || strings.IndexByte(escaped, '{') >= 0 ||
		strings.Contains(escaped, `\u003`) || strings.Contains(escaped, "[TOOL_") || strings.Contains(escaped, "```tool_")
}

func findMarkup(text string) (leak, bool) {
	const longestOpening = 400
	for _, start := range markupStarts {
		for at := 0; strings.Contains(text[at:], start); at++ {
			at += strings.Index(text[at:], start)
			m := callMarkup.FindStringSubmatch(text[at:min(len(text), at+longestOpening)])
			if m != nil && m[1]+m[2] != "" {
				return leak{m[1] + m[2], at, endOfParagraph(text, at+len(m[0])), leakedMarkup}, true
			}
		}
	}
	return leak{}, false
}

func endOfParagraph(text string, from int) int {
	if end := strings.Index(text[from:], "\n\n"); end >= 0 {
		return from + end
	}
	return len(text)
}

// findJSONCall finds a call that ends a text, and begins a line of it.
func findJSONCall(text string) (leak, bool) {
	body := strings.TrimRight(text, "` \r\n")
	if !strings.HasSuffix(body, "}") && !strings.HasSuffix(body, "]") {
		return leak{}, false
	}
	at := 0
	for line := range strings.Lines(body) {
		if line[0] == '{' || line[0] == '[' {
			if tool := toolCalledBy(tape.Parse(body[at:])); tool != "" {
				return leak{tool, at, len(body), leakedJSON}, true
			}
		}
		at += len(line)
	}
	return leak{}, false
}

func toolCalledBy(v tape.Value) string {
	for _, inner := range []tape.Value{v.At(0), v.First("tool_calls", "tool_call", "function_call", "function")} {
		if inner.Kind() >= tape.Array {
			return toolCalledBy(inner)
		}
	}
	arguments := v.First("arguments", "parameters", "args", "tool_input").Unfold()
	// A definition has a description, and a schema for parameters.
	if arguments.Kind() != tape.Object || v.Len() > 4 || v.Has("description") || arguments.Has("properties") {
		return ""
	}
	return v.First("name", "tool", "tool_name", "function").Str()
}

// isQuoted reports a call in inline code, or in a code block that the text goes on to talk about.
func isQuoted(text string, found leak) bool {
	before := text[:found.start]
	if strings.Count(before, "```")%2 == 0 {
		return strings.Count(before[strings.LastIndexByte(before, '\n')+1:], "`")%2 == 1
	}
	_, after, _ := strings.Cut(text[found.start:], "```")
	return strings.TrimSpace(after) != ""
}

// isAskedFor reports that the user wanted an example, or that the instructions make such text the way to call a tool.
func isAskedFor(t *trace.Trace, turn *trace.Turn, call string) bool {
	for _, earlier := range slices.Backward(t.Turns[:turn.Index]) {
		if earlier.Role == trace.User {
			prompt := t.Text(earlier.Text)
			if asksForOne.MatchString(prompt) && (strings.Contains(prompt, "call") || strings.Contains(prompt, "tool") || strings.Contains(prompt, "JSON")) {
				return true
			}
			break
		}
	}
	mark, _, _ := strings.Cut(call, ">")
	if mark, _, _ = strings.Cut(mark, "="); call[0] == '{' || call[0] == '[' {
		mark = `"arguments"`
	}
	return len(t.Calls) == 0 && t.Turns[0].Role == trace.System && strings.Contains(t.Text(t.Turns[0].Text), mark)
}

// wasRun reports that the tool was called in this response or the next, or that the harness answered the text itself.
func wasRun(t *trace.Trace, turn *trace.Turn, tool string) bool {
	isTool := func(call *trace.Call) bool {
		return strings.HasSuffix(call.Tool, tool) || strings.HasSuffix(tool, call.Tool)
	}
	if slices.ContainsFunc(turn.Calls, isTool) {
		return true
	}
	for _, next := range t.Turns[turn.Index+1:][:min(2, len(t.Turns)-int(turn.Index)-1)] {
		if next.Role == trace.Tool || slices.ContainsFunc(next.Calls, isTool) {
			return true
		}
		if next.Role == trace.User {
			return opensResult.MatchString(t.Head(next.Text, 200))
		}
	}
	return false
}
