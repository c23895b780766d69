package session

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/crosswire-tui/crosswire/trace"
)

// Snippet is the first match in a trace, with the text around it as the log has it.
type Snippet struct {
	// Where is a role, or a tool and which end of its call.
	Where                string
	Before, Match, After string
}

// passage is one text of a trace.
type passage struct {
	who, part string
	span      trace.Span
}

// passagesOf yields the texts of a turn, in the order in which the debugger searches them.
func passagesOf(turn *trace.Turn) iter.Seq[passage] {
	return func(yield func(passage) bool) {
		for _, result := range turn.Results {
			p := passage{part: "result", span: result.Payload}
			if result.Call != nil {
				p.who = result.Call.Tool
			}
			hasOwnRow := result.Call == nil || result.IsDuplicate()
			if hasOwnRow && !yield(p) {
				return
			}
		}
		if !yield(passage{turn.Role.String(), "", turn.Text}) || !yield(passage{"", "reasoning", turn.Reasoning}) {
			return
		}
		for _, call := range turn.Calls {
			if !yield(passage{call.Tool, "call", call.Arguments}) {
				return
			}
			if call.Result != nil && !yield(passage{call.Tool, "result", call.Result.Payload}) {
				return
			}
		}
	}
}

// firstMatch looks through a trace that no longer changes. Folded is the text to find, in lower case.
func firstMatch(t *trace.Trace, folded string) (Snippet, bool) {
	for _, turn := range t.Turns {
		for p := range passagesOf(turn) {
			if snippet, found := p.match(t.Text(p.span), folded); found {
				return snippet, true
			}
		}
	}
	return Snippet{}, false
}

// match copies what it gives, so that a snippet does not keep a long text in memory.
func (p passage) match(text, folded string) (Snippet, bool) {
	const before, longest, after = 40, 100, 120 // bytes
	lower := strings.ToLower(text)
	at := strings.Index(lower, folded)
	if at < 0 {
		return Snippet{}, false
	}
	// Lower case has as many characters, but not always as many bytes.
	start := sizeOfRunes(text, utf8.RuneCountInString(lower[:at]))
	end := start + sizeOfRunes(text[start:], min(longest, utf8.RuneCountInString(folded)))
	part := func(from, to int) string {
		return strings.Clone(strings.ToValidUTF8(text[max(0, from):min(len(text), to)], ""))
	}
	snippet := Snippet{strings.TrimSpace(p.who + " " + p.part), part(start-before, start), part(start, end), part(end, end+after)}
	if start > before {
		snippet.Before = "…" + snippet.Before
	}
	if end+after < len(text) {
		snippet.After += "…"
	}
	return snippet, true
}

// sizeOfRunes is how many bytes the first characters of a text take.
func sizeOfRunes(text string, count int) int {
	for at := range text {
		if count == 0 {
			return at
		}
		count--
	}
	return len(text)
}
