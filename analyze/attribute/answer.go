package attribute

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/swar"
	"github.com/crosswire-tui/crosswire/trace"
)

// mostFamilies bounds how many tools one answer is judged for.
const mostFamilies = 16

// Verdict is what is known of one answer.
type Verdict struct {
	// Traced reports that some value of the answer was found in a result.
	Traced bool
	// Faults are in text order.
	Faults []Fault
}

// Fault is a sentence that gives a call values that its result does not hold.
type Fault struct {
	Sentence Span // in the answer
	Values   []Span
	Call     *trace.Call
	// Source is the call whose result holds the values. It is nil if none does, and then Call has failed.
	Source *trace.Call
	Mixup  Mixup
}

// Answer judges what the assistant said in a turn.
func (tr *Tracer) Answer(turn *trace.Turn) Verdict {
	if !turn.IsAnswer() {
		return Verdict{}
	}
	r := tr.begin(turn)
	defer r.end()
	if !tr.thorough && !r.hasRivals() || r.isSmallTalk() {
		return Verdict{Traced: r.quotesFreshResult()}
	}
	r.tokenize()
	r.findMentions()
	wanted := r.familiesToJudge(make([]int32, 0, mostFamilies+1))
	if len(wanted) == 0 {
		return Verdict{Traced: r.quotesFreshResult()}
	}
	comparing := r.comparesDocuments()
	r.readResults(func(s *seen) bool {
		return slices.Contains(wanted, s.family) && (!r.hasDocument(s) || comparing && s.fresh && s.spelledOut)
	})
	traced := slices.ContainsFunc(r.all, func(t term) bool { return t.holdings != none && t.hit == none }) || r.quotesFreshResult()
	if !tr.thorough && !slices.ContainsFunc(wanted, func(family int32) bool { return !r.isPlainlyRight(family) }) {
		return Verdict{Traced: traced}
	}
	r.bind(wanted)
	return Verdict{Traced: traced, Faults: r.faults()}
}

// hasRivals reports whether any call has failed or could be mistaken for another. If none has, no
// answer can be faulted: familiesToJudge would list nothing, whatever the answer names.
func (r *reading) hasRivals() bool {
	if r.failures || len(r.families) > 1 {
		return true
	}
	return len(r.calls) > 1 && slices.ContainsFunc(r.calls, func(s seen) bool { return r.mayBeMistaken(&s, whole) })
}

// isSmallTalk spots, before the cost of reading it, an answer with no figure that
// reports on no batch: a remark between two steps, or one long after the results.
func (r *reading) isSmallTalk() bool {
	last := int32(len(r.calls) - 1)
	if hasDigit(r.answer) {
		return false
	}
	if len(r.turn.Calls) > 0 {
		return last < 1 || !r.calls[last-1].fresh
	}
	return !r.calls[last].fresh && !r.isBrief(last)
}

// comparesDocuments reports whether the answer names two fresh documents and gives two
// distinctive values. Only a swap counts against a document, and that takes as much.
func (r *reading) comparesDocuments() bool {
	documents, values := 0, 0
	for i := range r.calls {
		if s := &r.calls[i]; s.fresh && s.spelledOut && r.hasDocument(s) {
			documents++
		}
	}
	for i := 0; i < len(r.tokens) && documents > 1 && values < 2; i++ {
		if token := &r.tokens[i]; token.Kind == lex.Code || token.Digits > 2 {
			values++
		}
	}
	return values > 1
}

// familiesToJudge lists those that the answer names, and that of a call which it directly follows.
func (r *reading) familiesToJudge(families []int32) []int32 {
	for i := range r.mentions {
		if m := &r.mentions[i]; !slices.Contains(families, m.family) && len(families) < mostFamilies && r.isWorthJudging(m) {
			families = append(families, m.family)
		}
	}
	if only := r.impliedSubject(); only != none && !slices.Contains(families, r.calls[only].family) {
		families = append(families, r.calls[only].family)
	}
	return families
}

// isWorthJudging leaves out stray words of old commands, and calls of unrelated tools that were not made together.
func (r *reading) isWorthJudging(m *mention) bool {
	s := &r.calls[m.calls[0]]
	if m.grade < alias && !r.calls[m.calls[len(m.calls)-1]].fresh && len(r.turn.Calls) > 0 {
		return false
	}
	if m.family != loners || s.failed() {
		return true
	}
	return r.mayBeMistaken(s, m.grade)
}

// mayBeMistaken reports whether a loner, named so surely, could be given another's values.
func (r *reading) mayBeMistaken(s *seen, named grade) bool {
	return s.fresh && named > faint && (len(s.call.Turn.Calls) > 1 || len(s.arguments) == 0 || named == whole && r.hasLookalike(s))
}

// hasLookalike reports whether another fresh loner is asked by the same key about something else.
func (r *reading) hasLookalike(s *seen) bool {
	return slices.ContainsFunc(r.calls[max(0, len(r.calls)-recentCalls):], func(other seen) bool {
		return other.family == loners && other.fresh && areAskedAlike(s.source, other.source)
	})
}

func areAskedAlike(a, b *source) bool {
	return len(a.arguments) > 0 && len(b.arguments) > 0 && a.arguments[0].key == b.arguments[0].key && !b.passes(a.arguments[0].value)
}

// impliedSubject is the one call made since the last answer, if it failed or has a brief result and siblings.
func (r *reading) impliedSubject() int32 {
	last := len(r.calls) - 1
	if last < 0 || !r.calls[last].fresh || last > 0 && r.calls[last-1].fresh || len(r.turn.Calls) > 0 {
		return none
	}
	if s := &r.calls[last]; s.result == nil || s.result.Payload.Size() > briefPayload || s.family == loners && !s.failed() {
		return none
	}
	return int32(last)
}

// bind finds the values, and gives each its subject in each of the families.
func (r *reading) bind(families []int32) {
	r.Read(r.answer, r.tokens)
	r.findValues()
	for _, family := range families {
		if mentions := r.mentionsOf(family); len(mentions) > 0 {
			r.bindFamily(mentions)
		} else if only := r.impliedSubject(); only != none {
			r.bindImplied(only)
		}
	}
}

func (r *reading) mentionsOf(family int32) []mention {
	from, to := 0, len(r.mentions)
	for from < to && r.mentions[from].family != family {
		from++
	}
	for from < to && r.mentions[to-1].family != family {
		to--
	}
	return r.mentions[from:to]
}

func (r *reading) bindImplied(call int32) {
	b := &r.binder
	b.referents = append(b.referents, referent{calls: set{call}, best: &mention{grade: whole}})
	for i := range r.values {
		c := claim{value: &r.values[i], family: r.calls[call].family, referent: int32(len(b.referents) - 1), tie: implied}
		r.weigh(&c)
		r.claims = append(r.claims, c)
	}
}

// quotesFreshResult is a quick test of whether an answer has a value to trace:
// it looks for a few of its figures, as written, in the latest results.
func (r *reading) quotesFreshResult() bool {
	const mostFigures, mostResults, longest = 6, 4, 16 << 10
	var token lex.Token
	for at, tried := 0, 0; tried < mostFigures; tried++ {
		digit := swar.IndexDigit(r.answer[at:])
		if digit < 0 {
			break
		}
		for at += digit; at > 0 && isAlphanumeric(r.answer[at-1]); {
			at--
		}
		scanner := lex.Scan(r.answer[at:])
		scanner.Next(&token)
		figure := token.In(r.answer[at:])
		for at += int(token.End); at < len(r.answer) && isAlphanumeric(r.answer[at]); {
			at++
		}
		for i := len(r.calls) - 1; i >= max(0, len(r.calls)-mostResults) && len(figure) > 1; i-- {
			if s := &r.calls[i]; s.result != nil && s.result.Payload.Size() <= longest && indexWhole(r.text(s.source), figure) >= 0 {
				return true
			}
		}
	}
	return false
}
