package evidence

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/claim"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/subject"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
)

// Elsewhere is where else a value could have come from.
type Elsewhere struct {
	// Said reports that the user or the system said it.
	Said bool
	// HeldForSubject reports that the subject's own call holds it after all, or another call about the subject does.
	HeldForSubject bool
	// HeldByOther reports that another tool gave it for reasons of its own, as a calculator does.
	HeldByOther bool
	// NearChange reports that the passage around it speaks of changing something.
	NearChange bool
	// SourceUnasked reports that the user never spoke of what the source was asked about.
	SourceUnasked bool
}

// IsQuoted is a quick test for a value that the user or the system said in the same spelling.
func (a Answer) IsQuoted(c *Case) bool {
	for text := range view.Said(a.View.Trace, a.View.Turn) {
		if !c.State && words.HasWhole(text, a.Text.Spelling(c.From, c.To)) {
			return true
		}
	}
	return false
}

// Search looks through all that an answer could have drawn on. That costs the most, and few answers need it.
type Search struct {
	Answer
	holdings *claim.Holdings
	said     func() string    // flattened
	flat     map[int32]string // a few calls' arguments and results, flattened
}

// Holdings number a call's arguments after all the results, and what was said last.
func (s *Search) argumentsOf(call int) int32 { return int32(len(s.View.Calls) + call) }
func (s *Search) speaker() int32             { return int32(2 * len(s.View.Calls)) }

// NewSearch takes holdings that every result has been streamed into, and adds the arguments and what was said.
func (a Answer) NewSearch(holdings *claim.Holdings) *Search {
	s := &Search{Answer: a, holdings: holdings, flat: map[int32]string{}}
	var facts []fact.Fact
	for i, call := range a.View.Calls {
		if call.Arguments.Size() <= fact.LongestArguments || call.Fresh {
			facts = fact.Append(facts[:0], a.View.Trace.Text(call.Arguments), nil)
			holdings.Stream(s.argumentsOf(i), facts)
		}
	}
	var said []string
	for text := range view.Said(a.View.Trace, a.View.Turn) {
		facts = fact.Append(facts[:0], text, nil)
		holdings.Stream(s.speaker(), facts)
		said = append(said, text)
	}
	s.said = sync.OnceValue(func() string { return words.Flatten(strings.Join(said, "\n")) })
	return s
}

// Of searches for one case.
func (s *Search) Of(c *Case) (e Elsewhere) {
	about, calls := c.About(), s.View.Calls
	e.Said = c.Said
	for _, h := range s.holdings.HoldersOf(c.Value) {
		call, isArgument := h.Call%int32(len(calls)), int(h.Call) >= len(calls)
		switch {
		case c.State || h.IsState || c.OnlySign && call == c.Call:
		case h.Call == s.speaker():
			e.Said = e.Said || h.Match == claim.Exact
		case about.Calls.Has(call), isArgument && c.Tie == claim.Implied:
			e.HeldForSubject = true
		case !c.IsBorrowed():
			e.HeldByOther = e.HeldByOther || !isArgument
		case c.Tie != claim.Implied && !c.Unnamed && s.knowsSubject(call, about):
			isOverview := s.listsBoth(call, c)
			e.HeldForSubject, e.HeldByOther = e.HeldForSubject || !isOverview, e.HeldByOther || isOverview
		case !isArgument && s.isIndependent(call, c):
			e.HeldByOther = true
		}
	}
	if c.IsWordy(s.Text) && !c.State {
		spelling := words.Flatten(s.Text.Spelling(c.From, c.To))
		e.Said = e.Said || words.HasWhole(s.said(), spelling)
		e.HeldForSubject = e.HeldForSubject || slices.ContainsFunc(about.Calls, func(call int32) bool { return hasStem(s.flatten(call), spelling) })
	}
	e.NearChange = s.Text.Cues(c.From-4*nearby, c.To+4*nearby).Has(cue.Change | cue.Fresh)
	if c.Retry {
		e.SourceUnasked = !slices.ContainsFunc(s.whatSetsApart(c), func(a fact.Argument) bool { return words.HasWhole(s.said(), words.Flatten(a.Value)) })
	}
	return e
}

// hasStem looks for words inside longer text, where they are no fact, whatever their ending.
func hasStem(text, spelling string) bool {
	const shortestStem, longestEnding = 4, 3
	switch {
	case words.HasDigit(spelling):
		return words.HasWhole(text, spelling)
	case spelling == "" || spelling[len(spelling)-1] >= utf8.RuneSelf:
		return strings.Contains(text, spelling)
	}
	stem := spelling[:min(len(spelling), max(shortestStem, len(spelling)-longestEnding))]
	return strings.HasPrefix(text, stem) || strings.Contains(text, " "+stem)
}

func (s *Search) flatten(call int32) string {
	const mostKept = 8
	if text, known := s.flat[call]; known {
		return text
	}
	if len(s.flat) == mostKept {
		clear(s.flat)
	}
	seen := &s.View.Calls[call]
	text := s.View.Trace.Head(seen.Arguments, fact.LongestArguments)
	if seen.Answered {
		text += "\n" + seen.Text()
	}
	s.flat[call] = words.Flatten(strings.ReplaceAll(text, `\n`, " "))
	return s.flat[call]
}

// whatSetsApart lists the source's arguments that the subject does not pass.
func (s *Search) whatSetsApart(c *Case) fact.Arguments {
	own := s.View.Calls[c.Call].Passed
	return slices.DeleteFunc(slices.Clone(s.View.Calls[c.Source].Passed), func(a fact.Argument) bool { return own.Pass(a.Value) })
}

// isIndependent leaves out a call that follows up on the source, or on the value itself, and so only repeats it.
func (s *Search) isIndependent(call int32, c *Case) bool {
	holder, subject := &s.View.Calls[call], &s.View.Calls[c.Call]
	if holder.Family == subject.Family {
		return c.About().Names[0].Directed && isWayBack(holder, subject)
	}
	followsUp := slices.ContainsFunc(s.whatSetsApart(c), func(a fact.Argument) bool { return holder.Passed.Pass(a.Value) })
	return !followsUp && !holder.Passed.Pass(s.Text.Spelling(c.From, c.To))
}

// isWayBack reports whether a call runs between the same two ends as the subject, which the answer may name for both.
func isWayBack(call, subject *view.Seen) bool {
	moved := 0
	for _, a := range subject.Passed {
		if call.Passed.Pass(a.Value) && !slices.Contains(call.Passed, a) {
			moved++
		}
	}
	return moved > 1
}

// listsBoth recognises an overview by another tool, which names the subject and the source alike.
func (s *Search) listsBoth(call int32, c *Case) bool {
	holder := &s.View.Calls[call]
	return holder.Family != s.View.Calls[c.Call].Family && holder.Answered && slices.ContainsFunc(s.whatSetsApart(c), func(a fact.Argument) bool {
		return words.HasWhole(holder.Text(), a.Value)
	})
}

// knowsSubject reports whether a call holds all the names that a subject goes by, and so may be about it too.
func (s *Search) knowsSubject(call int32, about *claim.Subject) bool {
	return !slices.ContainsFunc(about.Names[:], func(m *subject.Mention) bool { return m != nil && !s.knows(call, m) })
}

func (s *Search) knows(call int32, m *subject.Mention) bool {
	token, spelling := &s.Text.Tokens[m.From], words.Flatten(s.Text.Spelling(m.From, m.To))
	switch {
	case m.To-m.From == 1 && (token.Kind == lex.Number && token.Digits < 3 || token.Len() == 1):
		return s.View.Calls[call].Passed.Pass(spelling)
	case token.Kind == lex.Date:
		return slices.ContainsFunc(s.holdings.HoldersOf(&claim.Value{From: m.From, To: m.From + 1}), func(h claim.Holding) bool {
			return h.Call == call || h.Call == s.argumentsOf(int(call))
		})
	}
	seen := &s.View.Calls[call]
	if m.To-m.From > 1 {
		return words.HasWhole(s.flatten(call), spelling)
	}
	has := func(text string) bool { return words.IndexWholeInAnyCase(text, spelling) >= 0 }
	return has(s.View.Trace.Head(seen.Arguments, fact.LongestArguments)) || seen.Answered && has(seen.Text())
}
