package evidence

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/claim"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/name"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
)

// Failure is what is known of a subject whose call failed, when no sibling holds the value.
type Failure struct {
	// Admitted reports that the answer says, where it speaks of the subject, that something went wrong.
	Admitted bool
	// NoLookup reports a call that is an action, or whose output is data after all, as a failing test run's is.
	NoLookup bool
	// Stale reports a failure that the conversation has got past: an earlier answer has already seen it.
	Stale bool
	// FillsGap reports a value of the kind that the tool gave for a sibling, or that is labelled with the tool's name.
	FillsGap bool
	// Covered reports that another tool worked for the same subject.
	Covered bool
	// Vague reports a subject that is named only by an ordinary word.
	Vague bool
}

func (a Answer) failureOf(c *Case) (f Failure) {
	const longestError = 600
	subject := &a.View.Calls[c.Call]
	f.Admitted = a.admitsFailure(c)
	f.NoLookup = len(subject.Passed) > name.LongestLookup || subject.Answered && subject.Result.Payload.Size() > longestError
	f.Stale = !subject.Fresh
	hasSibling, named := false, a.nameOf(c)
	for i := range a.View.Calls {
		other := &a.View.Calls[i]
		switch {
		case other.Failed() || i < int(c.Call)-view.Recent || i > int(c.Call)+view.Recent:
		case other.Tool != subject.Tool:
			f.Covered = f.Covered || slices.ContainsFunc(other.Passed, func(p fact.Argument) bool { return strings.EqualFold(p.Value, named) })
		case !other.HasDocument() && len(other.Passed) == len(subject.Passed) && areAlike(subject, other, c.Grade):
			hasSibling = true
			f.FillsGap = f.FillsGap || a.resembles(c, other)
		}
	}
	f.FillsGap = f.FillsGap || hasSibling && c.Labelled
	isOrdinary := named != "" && named == strings.ToLower(named) && !words.HasDigit(named) && named[0] < utf8.RuneSelf
	isAllAbout := int(c.Call) == len(a.View.Calls)-1 && subject.Fresh && !a.View.IsRemark() && len(a.Text.Raw) <= fact.Brief
	switch c.Grade {
	case name.Faint:
		f.Vague = true
	case name.Partial:
		f.Vague = len(subject.Passed) > 2 || !subject.Fresh || !f.FillsGap && !isAllAbout
	default:
		f.Vague = isOrdinary && !hasSibling && (!isAllAbout || a.endsProperName(c))
	}
	return f
}

// endsProperName recognises the 4.5 of "Windows 4.5", and the 20 of "build-4-20".
func (a Answer) endsProperName(c *Case) bool {
	token := &a.Text.Tokens[c.From]
	return c.From > 0 && (token.Glued() || token.Gap == lex.Space && a.Text.Tokens[c.From-1].Is(lex.Capital))
}

// resembles reports whether a sibling's result has a figure that is written as the value is.
func (a Answer) resembles(c *Case, sibling *view.Seen) bool {
	token := &a.Text.Tokens[c.From]
	return slices.ContainsFunc(sibling.Facts(), func(f fact.Fact) bool {
		const apart = 10
		if f.Kind != token.Kind || f.Length > 1 {
			return false
		}
		return f.Kind != lex.Number || f.Step < 0 == (token.Step < 0) && f.Value < apart*token.Value && token.Value < apart*f.Value
	})
}

func (a Answer) admitsFailure(c *Case) bool {
	text, about := a.Text, c.About()
	around := func(at, sentence int32) cue.Set {
		in := &text.Sentences[sentence]
		return cue.In(text.Tokens[max(in.From, at-nearby):min(in.To, at+nearby)])
	}
	switch {
	case c.Tie == claim.Implied:
		return cue.In(text.Tokens[:min(text.Len(), 8*nearby)]).Has(cue.Failure | cue.Negation | cue.Referral)
	case c.Shared:
		return cue.In(text.Tokens[min(about.From, c.From):min(max(about.To, c.To), c.To+nearby)]).Has(cue.Failure | cue.Negation)
	case around(c.From, c.Sentence).Has(cue.Failure | cue.Referral):
		return true
	case c.Tie == claim.Distant && cue.In(text.Tokens[max(about.From, c.From-8*nearby):c.From]).Has(cue.Failure):
		return true
	}
	return slices.ContainsFunc(c.binding.Subjects[max(0, c.Subject-nearby):c.Subject+1], func(earlier claim.Subject) bool {
		return !earlier.Several && slices.Equal(earlier.Calls, about.Calls) && around(earlier.From, earlier.Sentence).Has(cue.Failure)
	})
}
