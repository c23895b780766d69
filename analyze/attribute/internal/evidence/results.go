package evidence

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/claim"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/name"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
)

// Results is how the subject's call and result compare with the source's.
type Results struct {
	// Brief reports that both are short, and Document that either is long running text.
	Brief, Document bool
	// Output reports that either is plain text of some length, as a command prints.
	Output bool
	// SameField reports that the subject has the field that the value fills in the source, or has nothing at all.
	SameField bool
	// OwnGiven reports that the answer also gives the subject's own values for that field, so this one displaces none.
	OwnGiven bool
	// AmongOwn reports that its sentence, or the rest of its list, gives values that only the subject's result holds.
	AmongOwn bool
	// QuotesOwn reports that the answer gives any value that only the subject's result holds.
	QuotesOwn bool
	// OtherKind reports records of two kinds, which open with different fields.
	OtherKind bool
	// SourceNamed reports that the answer names the source too.
	SourceNamed bool
	// MayBeSources reports a sentence that names the source and gives it no value, so that this one may be meant for it.
	MayBeSources bool
	// Unlike reports calls that do not ask the same question of different things.
	Unlike bool
	// Part reports a source that the subject's result refers to, as a phone line's does to its plan.
	Part bool
	// Retry reports a later source, which the answer does not name, after the subject gave nothing of use.
	Retry bool

	figures int // how many the source holds
}

func (a Answer) resultsOf(c *Case) (r Results) {
	subject, source := &a.View.Calls[c.Call], &a.View.Calls[c.Source]
	r.Brief, r.Document = subject.IsBrief() && source.IsBrief(), subject.HasDocument() || source.HasDocument()
	r.Output = isOutput(subject) || isOutput(source)
	r.figures = source.Figures()
	r.SameField, r.OwnGiven, r.SourceNamed = c.SameField, c.OwnGiven, a.isSourceNamed(c)
	r.AmongOwn = a.sharesSentenceWithOwn(c) || a.sharesListWithOwn(c)
	r.QuotesOwn, r.OtherKind = quotesOwn(c), !subject.Failed() && firstField(subject) != firstField(source)
	r.MayBeSources = c.Shared && !a.sourceIsServed(c)
	r.Unlike = !areAlike(subject, source, c.Grade)
	isPeer := r.SameField && r.SourceNamed
	r.Part = !subject.Failed() && !isPeer && refersTo(subject, source)
	isLater := source.Turn.Index > subject.Turn.Index && !r.SourceNamed && !c.About().Names[0].Directed
	r.Retry = isLater && (subject.Failed() || !r.SameField || r.Brief && !r.QuotesOwn && !words.HasDigit(a.nameOf(c)))
	return r
}

func (a Answer) compareFields(c *Case) (sameField, ownGiven bool) {
	subject := &a.View.Calls[c.Call]
	given, left := a.tally(c)
	// An answer picks from the hits of a search, so those that are left over were not pushed out.
	isPicked := c.Tie == claim.Direct && given > 0 && left > 1 && len(subject.Passed) > 1 && !subject.Passed.IsListed(0)
	hasNothing := subject.Failed() || len(subject.Facts()) == 0 && (a.isSourceNamed(c) || c.About().Names[0].Directed)
	return given+left > 0 || hasNothing && !c.Word, given > 0 && left == 0 || isPicked
}

func (a Answer) nameOf(c *Case) string {
	m := c.About().Names[0]
	return a.Text.Spelling(m.From, m.To)
}

// tally counts the subject's facts of the value's field and kind: those that the answer gives for it, and the rest.
func (a Answer) tally(c *Case) (given, left int) {
	subject := &a.View.Calls[c.Call]
	if !subject.Answered {
		return 0, 0
	}
	quoted, around := make([]*claim.Holding, 0, 2*nearby), c.around()
	for n := range around {
		other := &around[n]
		isNear := other.Subject == c.Subject && other.Tie <= max(c.Tie, claim.Carried) || other.Sentence == c.Sentence && !other.Shared
		for i := range other.Holders {
			if h := &other.Holders[i]; isNear && other.Own != nil && h.Call == c.Call {
				quoted = append(quoted, h)
			}
		}
	}
	facts := subject.Facts()
	start, end := entryOf(subject, a.nameOf(c))
	for i := range facts {
		f := &facts[i]
		if f.Field != c.Rival.Field || f.IsState != c.State || !areOfOneKind(f, &c.Rival.Fact) || f.Start < start || f.Start >= end {
			continue
		}
		if slices.ContainsFunc(quoted, func(h *claim.Holding) bool { return h.Key == f.Key || h.Start <= f.Start && f.End <= h.End }) {
			given++
		} else {
			left++
		}
	}
	return given, left
}

// entryOf is the part of a result that is about one name of the list that was asked for, or else all of it.
func entryOf(s *view.Seen, named string) (start, end int32) {
	asked := slices.IndexFunc(s.Passed, func(a fact.Argument) bool { return a.Value == named })
	if asked < 0 || !s.Passed.IsListed(asked) {
		return 0, math.MaxInt32
	}
	text := s.Text()
	from, to := words.IndexWhole(text, named), len(text)
	if from < 0 {
		return 0, math.MaxInt32
	}
	from += len(named)
	for _, a := range s.Passed {
		if at := words.IndexWhole(text[from:to], a.Value); at >= 0 && a.Value != named {
			to = from + at
		}
	}
	return int32(from), int32(to)
}

func isOutput(s *view.Seen) bool {
	return !s.IsBrief() && !words.IsStructured(s.Opening(256)) && !words.IsKeyedByLine(s.Opening(256))
}

// areOfOneKind lets a field hold a word in one result and a code in another.
func areOfOneKind(a, b *fact.Fact) bool {
	isText := func(f *fact.Fact) bool { return f.Kind == lex.Word || f.Kind == lex.Code }
	return a.Kind == b.Kind || isText(a) && isText(b) && a.Length > 1 == (b.Length > 1)
}

// isOwnAlone reports a claim of some length that only its subject's result holds.
func (a Answer) isOwnAlone(c *claim.Claim) bool {
	return c.Own != nil && c.Rival == nil && a.Text.Tokens[c.From].Len() > 2
}

func quotesOwn(c *Case) bool {
	return slices.ContainsFunc(c.around(), func(other claim.Claim) bool {
		return other.Subject == c.Subject && other.Own != nil && other.Rival == nil
	})
}

func (a Answer) sharesSentenceWithOwn(c *Case) bool {
	return !c.Word && !c.AfterComparison && slices.ContainsFunc(c.around(), func(other claim.Claim) bool {
		return other.Subject == c.Subject && other.Sentence == c.Sentence && a.isOwnAlone(&other) && other.Own.Kind != lex.Word
	})
}

// sharesListWithOwn reports whether the value is the one stray in a list.
func (a Answer) sharesListWithOwn(c *Case) bool {
	const fewest = 2
	sentences, own := a.Text.Sentences, 0
	under := sentences[c.Sentence].Under
	for _, other := range c.around() {
		switch {
		case under == claim.None || sentences[other.Sentence].Under != under || other.Key == c.Key:
		case other.Subject != c.Subject || other.Own == nil && other.Rival != nil && other.Rival.Kind != lex.Word:
			return false
		case a.isOwnAlone(&other):
			own++
		}
	}
	return own >= fewest && !c.AfterComparison && !a.Text.Cues(max(sentences[c.Sentence].From, c.From-nearby), c.From).Has(cue.Ordinal|cue.Cause)
}

// sourceIsServed reports whether the sentence, if it names the source, gives that a value of its own.
func (a Answer) sourceIsServed(c *Case) bool {
	subjects, about := c.binding.Subjects, c.About()
	if !subjects[c.binding.Topics[c.Sentence].Subject].Calls.Has(c.Source) {
		return true
	}
	followsSubject := about.To <= c.From && c.From-about.From < nearby && a.Text.ClauseBreaks(about.From, c.From) == 0 && !c.AfterComparison
	return slices.ContainsFunc(c.around(), func(other claim.Claim) bool {
		held, its := cmp.Or(other.Own, other.Rival), &subjects[other.Subject]
		isSources := other.Sentence == c.Sentence && held != nil && !its.Several && its.Calls.Has(c.Source)
		return isSources && (followsSubject || held.Field == c.Rival.Field)
	})
}

// areAlike reports whether two calls ask the same of different things. Only then do the words that they differ in name them.
func areAlike(x, y *view.Seen, grade name.Grade) bool {
	if x.Tool != y.Tool {
		return view.AreAskedAlike(x, y) || x.Turn == y.Turn || len(x.Passed)+len(y.Passed) == 0
	}
	if grade != name.Partial || x.Turn == y.Turn {
		return true
	}
	shared, total := 0, 0
	for i := range min(len(x.Passed), len(y.Passed)) {
		ours, theirs := strings.Fields(words.Flatten(x.Passed[i].Value)), strings.Fields(words.Flatten(y.Passed[i].Value))
		total += max(len(ours), len(theirs))
		shared += len(slices.DeleteFunc(ours, func(word string) bool { return !slices.Contains(theirs, word) }))
	}
	return total <= 4 || 2*shared >= total
}

func refersTo(subject, source *view.Seen) bool {
	if len(source.Passed) != 1 {
		return false
	}
	asked := source.Passed[0].Value
	return len(asked) > 2 && !subject.Passed.Pass(asked) && words.HasWhole(subject.Text(), asked)
}

// firstField stands for the kind of a structured result. It is 0 for any other.
func firstField(s *view.Seen) fact.Field {
	if facts := s.Facts(); len(facts) > 0 && words.IsStructured(s.Text()) {
		return facts[0].Field
	}
	return 0
}
