package attribute

import (
	"math"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/outline"
	"github.com/crosswire-tui/crosswire/trace"
)

const (
	// A longer payload without structure is a document, such as a file or a page. It holds
	// so many values by chance that it is read only when the answer names it.
	longestRecord = 2 << 10
	// olderBytes is how much is read of the results that earlier answers have already seen.
	olderBytes = 256 << 10
	// loners is the family of the calls that are the only ones of their tool.
	loners = 0
)

// seen is a call as one answer sees it.
type seen struct {
	*source
	result     *trace.Result // nil if none had come
	family     int32         // calls of one tool share it
	fresh      bool          // no answer has come between its result and this one
	named      bool
	spelledOut bool // it is named by a whole argument
	read       bool // its facts have been streamed
	figures    int
}

func (s *seen) failed() bool { return s.result == nil || s.result.Status != trace.OK }

// reading is the work on one answer. Its memory is reused for others.
type reading struct {
	*Tracer
	turn       *trace.Turn
	answer     string
	answerText textArena
	terms
	outline.Outline
	calls    []seen
	families []int   // their sizes
	founders []int32 // the first call of each tool
	failures bool

	hits     []hit
	hitTerms []int32   // the terms that have any
	termHits []hit     // scratch
	counted  []int32   // the terms of the small numbers that calls were asked about
	mentions []mention // by family, then in text order
	values   []value   // in text order
	binder   binder
	claims   []claim          // by family, then in text order
	sets     []int32          // backs the sets of calls
	flat     map[int32]string // by call
	told     string           // what the user and the system said, flattened
}

// begin takes up an answer. The caller must end the reading.
func (tr *Tracer) begin(turn *trace.Turn) *reading {
	tr.trim()
	r := &tr.reading
	r.answerText.reset()
	r.Tracer, r.turn, r.answer, r.failures = tr, turn, r.answerText.head(tr.trace, turn.Text, math.MaxInt), false
	r.calls, r.families = r.calls[:0], append(r.families[:0], 0)
	r.mentions, r.values, r.claims, r.sets = r.mentions[:0], r.values[:0], r.claims[:0], r.sets[:0]
	r.binder.referents = r.binder.referents[:0]
	r.gatherCalls()
	return r
}

func (r *reading) end() {
	// A tracer may be reused for as long as the program runs, so it keeps no room for a freak answer.
	const reusable = 1 << 14
	if max(cap(r.tokens), cap(r.calls), cap(r.hits), cap(r.Sentences), cap(r.holdings)/4) > reusable {
		*r = reading{}
	}
	clear(r.calls)
	r.turn, r.answer, r.flat, r.told = nil, "", nil, ""
}

func (r *reading) gatherCalls() {
	seenBefore := int32(0)
	for back, earlier := range turnsBefore(r.trace, r.turn) {
		if earlier.IsAnswer() || back > maxWindow {
			seenBefore = earlier.ResultsBefore
			break
		}
	}
	r.founders = r.founders[:0]
	for _, call := range r.window(r.turn) {
		if call.Turn.Rewound {
			continue
		}
		s := seen{source: r.source(call), result: resultBefore(call, r.turn)}
		s.fresh = s.result != nil && s.result.Completed > seenBefore || call.Turn.ResultsBefore >= seenBefore
		s.family = r.familyOf(call.Tool)
		r.families[s.family]++
		r.failures = r.failures || s.failed()
		r.calls = append(r.calls, s)
	}
}

// familyOf is the family of the next call. The second call of a tool founds one for both.
func (r *reading) familyOf(tool string) int32 {
	const mostTools = 256
	at := slices.IndexFunc(r.founders, func(call int32) bool { return r.calls[call].call.Tool == tool })
	if at < 0 {
		if len(r.founders) < mostTools {
			r.founders = append(r.founders, int32(len(r.calls)))
		}
		return loners
	}
	first := &r.calls[r.founders[at]]
	if first.family == loners {
		r.families[loners]--
		first.family, r.families = int32(len(r.families)), append(r.families, 1)
	}
	return first.family
}

func (r *reading) tokenize() {
	tokens := lex.Append(r.tokens[:0], r.answer)
	// Numbers this small tell nothing about larger results.
	if n := len(r.calls); n > 0 && r.isBrief(int32(n-1)) {
		lex.ReadNumberWords(tokens)
	}
	r.index(tokens)
}

// readResults streams the results that pass the test, latest first and within the budget.
func (r *reading) readResults(wanted func(*seen) bool) {
	budget := olderBytes
	for i := len(r.calls) - 1; i >= 0; i-- {
		s := &r.calls[i]
		if s.read || s.result == nil || !wanted(s) {
			continue
		}
		if size := s.result.Payload.Size(); !s.fresh && !s.named {
			if size > budget {
				continue
			}
			budget -= size
		}
		r.readResult(int32(i))
	}
}

func (r *reading) readResult(i int32) {
	if s := &r.calls[i]; !s.read && s.result != nil {
		p := r.indexed(s.source)
		s.read, s.figures = true, p.figures
		r.stream(i, p.facts, false)
	}
}

func (r *reading) hasDocument(s *seen) bool { return s.result != nil && r.isDocument(s.source) }

// findValues lists what the results hold. With a failure in view, figures that none holds count too.
func (r *reading) findValues() {
	for n, sentence := range r.Sentences {
		for at := sentence.From; at < sentence.To; at++ {
			switch spot := &r.spots[at]; {
			case spot.phrase != none && at+spot.length <= sentence.To:
				r.values = append(r.values, value{at, at + spot.length, spot.phrase, none, int32(n)})
				at += spot.length - 1
			case r.all[spot.term].holdings != none || r.isHeld(spot.other) || r.failures && r.tokens[at].Kind != lex.Word:
				r.values = append(r.values, value{at, at + 1, spot.term, spot.other, int32(n)})
			}
		}
	}
}

// spelling is a run of the answer's tokens as it was written.
func (r *reading) spelling(from, to int32) string {
	return r.answer[r.tokens[from].Start:r.tokens[to-1].End]
}

func (r *reading) span(v *value) Span {
	return Span{int(r.tokens[v.from].Start), int(r.tokens[v.to-1].End)}
}

func (r *reading) sentenceTokens(sentence int32) []lex.Token {
	return r.tokens[r.Sentences[sentence].From:r.Sentences[sentence].To]
}

// cues is the jobs of the function words in a run of tokens. The "New" of a result's "New York" has none.
func (r *reading) cues(from, to int32) (found cue.Set) {
	for at := from; at < to; at++ {
		if spot := &r.spots[at]; spot.phrase != none && r.tokens[at].Is(lex.Capital) {
			at += spot.length - 1
		} else if !r.startsProperName(at) {
			jobs := cue.At(r.tokens[at:to])
			if jobs.Has(cue.Relative) && found.Has(cue.Margin) {
				jobs |= cue.Comparison
			}
			if found |= jobs; jobs.Has(cue.Idiom) {
				at++
			}
		}
	}
	return found
}

// startsProperName reports whether a word and the next have capitals that the start of a sentence does not explain.
func (r *reading) startsProperName(at int32) bool {
	if at == 0 || int(at+1) == len(r.tokens) {
		return false
	}
	before, word, next := &r.tokens[at-1], &r.tokens[at], &r.tokens[at+1]
	return word.Is(lex.Capital) && word.Gap == lex.Space && !before.Is(lex.Capital) && next.Is(lex.Capital) && next.Gap == lex.Space &&
		next.Kind == lex.Word && r.answer[word.End-1] >= 'a'
}
