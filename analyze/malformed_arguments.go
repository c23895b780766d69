package analyze

import (
	"fmt"
	"sync"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var malformedArguments = &Rule{
	Name:     "malformed-arguments",
	Severity: Error,
	Summary:  "A call's complete arguments are not valid JSON, though its format requires JSON.",
	Fix:      "Answer the call with an error result that quotes the parse error, and turn on strict tool schemas if the provider has them.",
	check:    checkArguments,
}

const (
	ranTogether  Pattern = "two objects ran together"
	argumentsCut Pattern = "arguments cut off"
	notJSON      Pattern = "arguments not JSON"
)

var scratchDocs = sync.Pool{New: func() any { return new(tape.Doc) }}

func checkArguments(p *pass, turn *trace.Turn) {
	t := p.trace
	if len(turn.Calls) == 0 || !t.Promises.JSONArguments {
		return
	}
	doc := scratchDocs.Get().(*tape.Doc)
	defer scratchDocs.Put(doc)
	defer doc.Release()
	for _, call := range turn.Calls {
		// Providers send the empty string for a tool without parameters.
		if call.Has(trace.FreeText|trace.Unfinished) || call.Arguments.IsEmpty() || call.Outcome == trace.Cancelled {
			continue
		}
		pattern, detail := argumentFault(doc, t.Text(call.Arguments))
		if pattern == "" {
			continue
		}
		p.report(Finding{Place: call.Place, Call: call, Pattern: pattern}, func() Explanation {
			e := Explanation{
				Message:  fmt.Sprintf("The arguments of call %d (%s) are not valid JSON: %s.", call.Issued, plain.Excerpt(call.Tool, nameLength), detail),
				Evidence: []Evidence{callEvidence(t, call)},
				Cause:    "The model wrote invalid JSON, or an adapter printed the arguments in its own language's syntax.",
			}
			switch pattern {
			case ranTogether:
				e.Cause = "Two calls were joined into one, as when a stream gives them the same index."
				if call.Has(trace.Merged) {
					e.Cause = "The stream put different calls under one index, so their pieces were joined."
				}
				e.Fix = "Give each streamed call its own index, or start a new call at each new ID or name."
			case argumentsCut:
				e.Cause = "The response hit its token limit, or the stream ended early."
				e.Fix = "Check the finish reason before running a call, and raise the token limit."
			}
			return e
		})
	}
}

func argumentFault(doc *tape.Doc, text string) (pattern Pattern, detail string) {
	if tape.SkipSpace(text, 0) == len(text) {
		return "", ""
	}
	end, err := doc.ParsePrefix(text)
	rest := text[tape.SkipSpace(text, end):]
	switch {
	case err != nil && err.Cut:
		return argumentsCut, "they are cut off"
	case err != nil && (err.TooDeep || err.TooMany):
		return "", ""
	case err != nil:
		return notJSON, fmt.Sprintf("at byte %d, %s", err.Offset+1, plain.Line(err.Error()))
	case rest != "" && rest[0] == '{':
		return ranTogether, string(ranTogether)
	case rest != "":
		return notJSON, fmt.Sprintf("text follows the value at byte %d", end+1)
	case doc.Lenient:
		return notJSON, "they hold NaN, Infinity or a raw control character"
	}
	return "", ""
}
