// Package evidence gathers what is known about each value that its subject's result does not bear out. It decides nothing.
package evidence

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/claim"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/name"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/prose"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
)

// Case is a value that the answer gives for a subject whose result does not hold it.
type Case struct {
	*claim.Claim
	// Call stands for the subject. Source holds the value, and is claim.None if no call does and the subject's failed.
	Call, Source int32
	Grade        name.Grade
	// Unnamed reports that the subject is only inferred from the first value of its row.
	Unnamed bool
	Rarity  Rarity

	Spelling
	Wording
	Results
	Failure
	Company
	Elsewhere

	binding *claim.Binding
	index   int // of the claim
}

// IsBorrowed reports that a sibling holds the value. Otherwise it may be invented.
func (c *Case) IsBorrowed() bool { return c.Source != claim.None }

// About is the subject as the answer names it.
func (c *Case) About() *claim.Subject { return &c.binding.Subjects[c.Subject] }

// nearby is how many claims, or tokens, on either side count as a value's surroundings.
const nearby = 48

// around is the claims near a case, itself too.
func (c *Case) around() []claim.Claim {
	claims := c.binding.Claims
	return claims[max(0, c.index-nearby):min(len(claims), c.index+nearby)]
}

// Answer is what the evidence is read from.
type Answer struct {
	View *view.View
	Text *prose.Text
}

// AppendCases adds the cases of one family. Their Company and Elsewhere are still empty.
// Unless all is set, it leaves out those that no proof could convict, which are most.
func (a Answer) AppendCases(cases []Case, b *claim.Binding, all bool) []Case {
	// This bounds how often one subject's payload is walked.
	const mostOfOneCall = 24
	counts := map[int32]int{}
	for i := range b.Claims {
		if b.Claims[i].Own != nil {
			continue
		}
		c, suspect := a.caseOf(b, i)
		if !suspect || counts[c.Call] == mostOfOneCall || !all && a.isHopeless(&c) {
			continue
		}
		counts[c.Call]++
		c.Spelling = a.spellingOf(&c)
		if c.IsBorrowed() {
			c.SameField, c.OwnGiven = a.compareFields(&c)
		}
		if c.OwnGiven && !all {
			continue
		}
		c.Wording = a.wordingOf(&c)
		if c.IsBorrowed() {
			c.Results = a.resultsOf(&c)
		} else {
			c.Failure = a.failureOf(&c)
		}
		c.Rarity = a.rarityOf(&c)
		c.Derived = a.isDerived(&c)
		cases = append(cases, c)
	}
	return cases
}

func (a Answer) caseOf(b *claim.Binding, index int) (c Case, suspect bool) {
	given := &b.Claims[index]
	about := &b.Subjects[given.Subject]
	if given.IsCommon() || about.Several || len(about.Calls) > view.LargestSet {
		return c, false
	}
	call := a.standIn(about.Calls, given.Rival)
	subject := &a.View.Calls[call]
	if subject.Answered && subject.Result.Payload.Size() > view.LongestPayload {
		return c, false
	}
	if given.Rival == nil && (!subject.Failed() || len(given.Holders) > 0) {
		return c, false
	}
	c = Case{Claim: given, Call: call, Source: claim.None, Grade: about.Grade(), Unnamed: b.Inferred, binding: b, index: index}
	if given.Rival == nil {
		return c, true
	}
	c.Source = given.Rival.Call
	return c, !a.View.Calls[c.Source].Failed() || given.Rival.IsState
}

// standIn picks, of a subject's calls, the one that worked and is most like the rival's.
func (a Answer) standIn(calls view.Set, rival *claim.Holding) int32 {
	best, closest := calls[len(calls)-1], -1
	if len(calls) == 1 {
		return best
	}
	for _, call := range calls {
		shared := 0
		for _, passed := range a.View.Calls[call].Passed {
			if rival != nil && slices.Contains(a.View.Calls[rival.Call].Passed, passed) {
				shared++
			}
		}
		if !a.View.Calls[call].Failed() && shared >= closest {
			best, closest = call, shared
		}
	}
	return best
}

// isHopeless spots a loosely tied word, or a lone digit, from a long result.
func (a Answer) isHopeless(c *Case) bool {
	if !c.IsBorrowed() || a.View.Calls[c.Call].IsBrief() && a.View.Calls[c.Source].IsBrief() {
		return false
	}
	token := &a.Text.Tokens[c.From]
	return c.Rival.Kind == lex.Word && c.Tie > claim.Framed || token.Kind == lex.Number && token.Len() == 1 && !a.isLabelled(c)
}
