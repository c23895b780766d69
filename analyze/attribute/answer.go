package attribute

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/claim"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/evidence"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/prose"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/subject"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
	"github.com/crosswire-tui/crosswire/trace"
)

// Verdict is what is known of one answer.
type Verdict struct {
	// Traced reports that some value of the answer was found in a result.
	Traced bool
	// Faults are in text order.
	Faults []Fault
}

// Answer judges what the assistant said in a turn.
func (tr *Tracer) Answer(turn *trace.Turn) Verdict {
	if !turn.IsAnswer() {
		return Verdict{}
	}
	raw := tr.look(turn)
	if !tr.hasRivals() || tr.isSmallTalk(raw) {
		return Verdict{Traced: tr.quotesFreshResult(raw)}
	}
	tr.findSubjects(raw)
	families := tr.familiesToJudge()
	if len(families) == 0 {
		return Verdict{Traced: tr.quotesFreshResult(raw)}
	}
	withDocuments := tr.comparesDocuments()
	tr.streamResults(func(s *view.Seen) bool {
		return slices.Contains(families, s.Family) && (!s.IsDocument() || withDocuments && s.Fresh)
	})
	tr.bind(families)
	isTraced := slices.ContainsFunc(tr.values, func(v claim.Value) bool { return len(v.Holders) > 0 })
	return Verdict{Traced: isTraced || tr.quotesFreshResult(raw), Faults: tr.faults(tr.judge())}
}

// judge finds the guilty cases. The search for other sources costs the most and can only acquit, so it waits until there are some.
func (tr *Tracer) judge() []decided {
	cases := slices.DeleteFunc(tr.gatherCases(tr.tables.thorough), tr.isAcquittedAlone)
	if len(tr.convict(cases)) == 0 {
		return nil
	}
	const mostQuickTests = 16
	for i := range cases[:min(len(cases), mostQuickTests)] {
		cases[i].Said = tr.evidence().IsQuoted(&cases[i])
	}
	if len(tr.convict(cases)) == 0 {
		return nil
	}
	tr.searchElsewhere(cases)
	return tr.convict(cases)
}

// reading holds the stages' outputs for one answer. Its memory is reused for the next.
type reading struct {
	view     view.View
	text     prose.Text
	finder   subject.Finder
	mentions []subject.Mention
	holdings claim.Holdings
	streamed []bool // by call
	values   []claim.Value
	bindings []claim.Binding
	cases    []evidence.Case
}

// look finds the calls in view, and returns the answer.
func (tr *Tracer) look(turn *trace.Turn) string {
	tr.cache.Trim()
	tr.view.Look(&tr.cache, turn)
	return tr.view.Answer
}

func (r *reading) findSubjects(raw string) {
	// Numbers that are small enough to spell out tell nothing about larger results.
	r.text.Read(raw, r.view.Calls[len(r.view.Calls)-1].IsBrief())
	r.mentions = r.finder.Find(&r.view, &r.text)
	r.streamed = r.streamed[:0]
}

// streamResults streams the wanted results that have not been streamed yet, latest first.
func (r *reading) streamResults(wanted func(*view.Seen) bool) {
	if len(r.streamed) == 0 {
		r.streamed = append(r.streamed, make([]bool, len(r.view.Calls))...)
		r.holdings.Begin(&r.text)
	}
	// This much is read of the results that earlier answers have already seen, unless they are named.
	budget := 256 << 10
	for call := int32(len(r.view.Calls)) - 1; call >= 0; call-- {
		s := &r.view.Calls[call]
		if r.streamed[call] || !s.Answered || !wanted(s) {
			continue
		}
		if size := s.Result.Payload.Size(); !s.Fresh && size <= budget {
			budget -= size
		} else if !s.Fresh && !r.isNamed(call) {
			continue
		}
		r.streamed[call] = true
		r.holdings.Stream(call, s.Facts())
	}
}

func (r *reading) bind(families []view.Family) {
	r.text.Split()
	r.values = r.holdings.Values()
	r.bindings = slices.Grow(r.bindings[:0], len(families))[:len(families)]
	for i, family := range families {
		b := &r.bindings[i]
		if mentions := subject.Of(r.mentions, family); len(mentions) > 0 {
			b.Bind(&r.view, &r.text, family, mentions, r.values)
		} else if only, implied := r.impliedSubject(); implied {
			b.Imply(&r.view, &r.text, only, r.values)
		} else {
			b.Infer(&r.view, &r.text, family, r.values)
		}
	}
}

func (r *reading) evidence() evidence.Answer { return evidence.Answer{View: &r.view, Text: &r.text} }

func (r *reading) gatherCases(all bool) []evidence.Case {
	r.cases = r.cases[:0]
	for i := range r.bindings {
		r.cases = r.evidence().AppendCases(r.cases, &r.bindings[i], all)
	}
	return r.cases
}

func (r *reading) searchElsewhere(cases []evidence.Case) {
	r.streamResults(func(*view.Seen) bool { return true })
	search := r.evidence().NewSearch(&r.holdings)
	for i := range cases {
		cases[i].Elsewhere = search.Of(&cases[i])
	}
}

// decided is a case and its outcome.
type decided struct {
	evidence.Case
	why    Reason
	guilty bool
}

// isAcquittedAlone reports a case that no company could convict. It is no company for the others either.
func (tr *Tracer) isAcquittedAlone(c evidence.Case) bool {
	c.Company = evidence.Company{Mirrored: c.IsBorrowed(), Accompanied: true}
	return tr.tables.values.Acquits(&c)
}

// decide gives each case its outcome.
func (tr *Tracer) decide(cases []evidence.Case) (outcomes []decided) {
	var open []evidence.Case
	for _, c := range cases {
		if tr.isAcquittedAlone(c) {
			why, _ := tr.tables.values.Decide(&c)
			outcomes = append(outcomes, decided{c, why, false})
		} else {
			open = append(open, c)
		}
	}
	evidence.Relate(open)
	for i := range open {
		why, guilty := tr.tables.values.Decide(&open[i])
		outcomes = append(outcomes, decided{open[i], why, guilty})
	}
	return outcomes
}

func (tr *Tracer) convict(cases []evidence.Case) []decided {
	if len(cases) == 0 {
		return nil
	}
	return slices.DeleteFunc(tr.decide(cases), func(d decided) bool { return !d.guilty })
}
