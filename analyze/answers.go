package analyze

import (
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

var mixupPatterns = [...]Pattern{
	attribute.Borrowed:   "taken from a sibling",
	attribute.Swapped:    "swap",
	attribute.Rotated:    "rotation",
	attribute.ByPosition: "paired by position",
}

// answers lets the rules about answers share one reading of each.
type answers struct {
	tracer  *attribute.Tracer // only during an update
	turn    *trace.Turn       // the answer that faults belong to
	version int
	faults  []attribute.Fault
	traced  []bool // by turn
}

func (a *answers) resume(t *trace.Trace) { a.tracer = attribute.New(t) }

func (a *answers) rest() {
	a.tracer.Release()
	a.tracer = nil
}

// sentenceFinding is a finding about a sentence, before it is reported.
type sentenceFinding struct {
	Finding
	mixup attribute.Mixup
}

// findings lists the wrong sentences of a turn: those whose values have a source, or those whose values have none.
func (a *answers) findings(t *trace.Trace, turn *trace.Turn, sourced bool) (found []sentenceFinding) {
	if !turn.IsAnswer() {
		return nil
	}
	a.read(t, turn)
	text := ""
	for _, fault := range a.faults {
		if sourced != (fault.Source != nil) {
			continue
		}
		if text == "" {
			text = t.Text(turn.Text)
		}
		f := Finding{Place: turn.Place, Call: fault.Call, SourceCall: fault.Source, Pattern: mixupPatterns[fault.Mixup], Reason: new(Reason(fault.Reason))}
		if result := fault.Call.Result; result != nil && result.Completed <= turn.ResultsBefore {
			f.Result = result
		}
		f.Sentence = &Sentence{Quote: quote(text, fault.Sentence)}
		for _, value := range fault.Values {
			f.Sentence.Values = append(f.Sentence.Values, quote(text, value))
		}
		found = append(found, sentenceFinding{f, fault.Mixup})
	}
	return found
}

func (a *answers) read(t *trace.Trace, turn *trace.Turn) {
	if a.turn == turn && a.version == t.Version() {
		return
	}
	verdict := a.tracer.Answer(turn)
	a.turn, a.version, a.faults = turn, t.Version(), verdict.Faults
	if missing := int(turn.Index) + 1 - len(a.traced); missing > 0 {
		a.traced = append(a.traced, make([]bool, max(missing, len(t.Turns)-len(a.traced)))...)
	}
	a.traced[turn.Index] = verdict.Traced
}

func (a *answers) wasTraced(turn *trace.Turn) bool {
	return int(turn.Index) < len(a.traced) && a.traced[turn.Index]
}

// quote copies its text, which may share the memory of a whole record. A log that can no longer be read gives an empty one.
func quote(text string, span attribute.Span) Quote {
	start, end := min(span.Start, len(text)), min(span.End, len(text))
	return Quote{strings.Clone(text[start:end]), start, end}
}

// quoteValues lists a sentence's wrong values, and the verb that agrees with them.
func quoteValues(sentence *Sentence, singular, plural string) string {
	const shown = 4
	var quoted []string
	for _, value := range sentence.Values[:min(shown, len(sentence.Values))] {
		quoted = append(quoted, `"`+plain.Excerpt(value.Text, nameLength)+`"`)
	}
	if more := len(sentence.Values) - shown; more > 0 {
		quoted = append(quoted, fmt.Sprintf("%d more", more))
	}
	if len(quoted) == 1 {
		return quoted[0] + " " + singular
	}
	return plain.List(quoted) + " " + plural
}

// sentenceEvidence is the wrong sentence, and what its call really returned.
func sentenceEvidence(t *trace.Trace, f *Finding) []Evidence {
	evidence := []Evidence{{f.Place, "answer", plain.Excerpt(f.Sentence.Text, excerptLength)}}
	if f.Result == nil {
		return append(evidence, callEvidence(t, f.Call))
	}
	return append(evidence, resultEvidence(t, f.Result))
}
