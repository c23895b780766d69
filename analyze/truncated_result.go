package analyze

import (
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var truncatedResult = &Rule{
	Name:     "truncated-result",
	Severity: Note,
	Summary:  "A result was cut short, and the answer treats it as complete.",
	Fix:      "Page long results, or say in the result how much is left and how to get it.",
	check:    checkTruncation,

	needsWholeTexts: true,
}

const cutShort Pattern = "answer rests on a result that was cut"

var (
	cutMark = lazy.Regexp(`(?i)(\.\.\.|…|[\[(<]) ?(\w+ ){0,3}truncated\b[^\n\]>)]{0,80}|\btruncated ?(\.\.\.|…)|"(is_?)?truncated\\?": ?true`)
	// A total, or a word for all or none, is true only of a whole result.
	speaksOfAll = lazy.Regexp(`(?i)\b(in total|a total of|total (is|of|comes)|altogether|there (are|is|were) (no|only|\d)|none of|(found|has|have|contains) (no|only|\d+) |all \d+|the only|(complete|full) list|(highest|lowest|cheapest|largest|smallest|most \w+) (is|was))`)
	admitsCut   = lazy.Regexp(`(?i)truncat|cut (off|short)|partial|incomplete|at least|so far|the first \d|may be more|only (see|shows?|part)`)
)

func checkTruncation(p *pass, turn *trace.Turn) {
	t := p.trace
	if !turn.IsAnswer() || len(turn.Calls) > 0 || turn.Index == 0 {
		return
	}
	for _, result := range t.Turns[turn.Index-1].Results {
		mark := cutMarkOf(t, result)
		if mark == "" {
			continue
		}
		answer := t.Text(turn.Text)
		claim := speaksOfAll.FindStringIndex(answer)
		if claim == nil || admitsCut.MatchString(answer) {
			return
		}
		start := strings.LastIndexAny(answer[:claim[0]], ".!?\n") + 1
		start += len(answer[start:]) - len(strings.TrimLeft(answer[start:], " "))
		line, _, _ := strings.Cut(answer[start:], "\n")
		f := Finding{Place: turn.Place, Call: result.Call, Result: result, Pattern: cutShort, Sentence: &Sentence{Quote: Quote{strings.Clone(line), start, start + len(line)}}}
		p.report(f, func() Explanation {
			return Explanation{
				Message:  fmt.Sprintf("The answer speaks of the whole, but the result of %s was cut short.", nameCall(t, result.Call)),
				Evidence: []Evidence{{turn.Place, "answer", plain.Excerpt(f.Sentence.Text, excerptLength)}, {result.Place, "cut at", mark}},
				Cause:    "The harness or the tool limits the size of a result, and the model did not notice.",
			}
		})
		return
	}
}

// cutMarkOf is the words that show a result to be cut, or empty.
func cutMarkOf(t *trace.Trace, result *trace.Result) string {
	const around, shortest = 60, 200
	if result.Call == nil || result.Status != trace.OK {
		return ""
	}
	text := t.Text(result.Payload.Escaped())
	// Searching forwards is many times as quick, and nearly always finds nothing.
	if strings.Contains(text, "uncated") || strings.Contains(text, "UNCATED") {
		at := max(strings.LastIndex(text, "uncated"), strings.LastIndex(text, "UNCATED"))
		return plain.Excerpt(cutMark.FindString(text[max(0, at-around):min(len(text), at+around)]), excerptLength)
	}
	end := strings.TrimSuffix(strings.TrimSpace(text), `\n`)
	if len(end) < shortest || end[0] != '{' && end[0] != '[' || strings.HasSuffix(end, "}") || strings.HasSuffix(end, "]") {
		return ""
	}
	whole := t.Text(result.Payload)
	if _, err := new(tape.Doc).ParsePrefix(strings.TrimRight(whole, ".… ")); err == nil || !err.Cut {
		return ""
	}
	return "…" + plain.Line(strings.ToValidUTF8(whole[max(0, len(whole)-around):], ""))
}
