// Package success holds what an answer says was done against the calls that would have done it.
package success

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/name"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/prose"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/subject"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
	"github.com/crosswire-tui/crosswire/trace"
)

// Case is a claim that no successful call obviously backs, and the evidence about it.
type Case struct {
	Claim
	// Call is the failed call that the claim is about. It is nil if Tool, which does the deed, was not called.
	Call *trace.Call
	Tool string

	Supposed, Negated, Quoted bool
	// Recalled reports a claim about something that happened before the user's latest message.
	Recalled bool
	Admitted bool
	// OtherSubject reports a claim that names, or may mean, a sibling of Call that succeeded.
	OtherSubject bool
	// MadeGood reports a later call that succeeded and could have done the same.
	MadeGood bool
	// Reported says that a result or the user gave the outcome, or that the failed call may have done part of its work.
	Reported bool
}

// Answer is what the cases are gathered from.
type Answer struct {
	View     *view.View
	Text     *prose.Text
	Mentions []subject.Mention
	// Prompt is the user's latest turn, or nil, and Tools are those that the model was offered.
	Prompt *trace.Turn
	Tools  []string
}

// gatherer adds what it has read of the calls.
type gatherer struct {
	Answer
	wording
	actions []action // by call
	first   int      // the first call since the prompt
}

// Cases lists the claims that are about a failed call, or about a tool that was not called.
func (a Answer) Cases(claims []Claim) (cases []Case) {
	g := gatherer{Answer: a, wording: wording{a.Text}}
	for i := range a.View.Calls {
		call := &a.View.Calls[i]
		g.actions = append(g.actions, actionOf(call.Call))
		if a.Prompt != nil && call.Turn.Index < a.Prompt.Index {
			g.first = i + 1
		}
	}
	for _, claim := range claims {
		c := Case{Claim: claim}
		if !g.tieToFailure(&c) && !g.tieToUncalled(&c) {
			continue
		}
		sentence := g.Sentences[c.Sentence]
		c.Supposed, c.Quoted = g.isSupposed(&claim), g.isQuoted(&claim)
		c.Negated = g.Cues(c.From, c.At).Has(cue.Negation) || g.word(c.From) == "nothing" || g.word(c.From) == "none"
		c.Recalled = c.Recalled || g.has(pastTimes, sentence.From, c.To)
		cases = append(cases, c)
	}
	return cases
}

// HasFailed reports a call that the model knew to have failed, or that it got no result for.
func HasFailed(call *trace.Call, answer *trace.Turn) bool {
	if result := view.ResultBefore(call, answer); result != nil {
		return result.Status != trace.OK
	}
	return call.Result == nil && call.Status() != trace.OK && call.Status() != trace.Pending
}

func (g *gatherer) hasFailed(call int) bool {
	return HasFailed(g.View.Calls[call].Call.Call, g.View.Turn)
}

// does reports a call that the claim's words point to: by its verb, or else by what it says has worked.
func (g *gatherer) does(call int, c *Case) bool {
	a := g.actions[call]
	if c.deed != "" {
		return !a.isLookup && slices.Contains(a.roots, c.deed)
	}
	return slices.ContainsFunc(a.roots, func(root string) bool { return (isDeed(root) || !a.isLookup) && slices.Contains(c.roots, root) })
}

// isImplied reports the only action since the prompt, however often it was tried. A claim that names no other is about it.
func (g *gatherer) isImplied(call int, c *Case) bool {
	a := g.actions[call]
	if a.isLookup || a.isProgram || !slices.ContainsFunc(a.roots, isDeed) || c.deed != "" && !c.isNews {
		return false
	}
	for other := g.first; other < len(g.actions); other++ {
		if !g.actions[other].isLookup && g.View.Calls[other].Tool != g.View.Calls[call].Tool {
			return false
		}
	}
	return !g.View.IsRemark()
}

func (g *gatherer) isNamed(call int, c *Case) bool {
	sentence := g.Sentences[c.Sentence]
	return slices.ContainsFunc(g.Mentions, func(m subject.Mention) bool {
		return m.Grade > name.Faint && m.Calls.Has(int32(call)) && m.From >= sentence.From && m.From < c.To
	})
}

// tieToFailure finds the latest failed call that the claim is about, and prefers one that it names.
func (g *gatherer) tieToFailure(c *Case) bool {
	failed := -1
	for call := g.first; call < len(g.actions); call++ {
		if g.hasFailed(call) && (g.does(call, c) || g.isImplied(call, c)) && (failed < 0 || g.isNamed(call, c) || !g.isNamed(failed, c)) {
			failed = call
		}
	}
	if failed < 0 {
		return false
	}
	seen := &g.View.Calls[failed]
	c.Call, c.Tool = seen.Call.Call, seen.Tool
	c.Admitted = g.admits(g.actions[failed].roots)
	c.Reported = g.actions[failed].isCompound || seen.Answered && g.givesOutcome(seen, c)
	isSingledOut := g.isNamed(failed, c) || g.has(everyOne, c.From, c.To) && !g.actions[failed].isProgram
	for other := range g.actions {
		call := &g.View.Calls[other]
		if call.Failed() {
			continue
		}
		isLater := call.Turn.Index > seen.Turn.Index
		isSibling := call.Tool == seen.Tool && !g.actions[other].isProgram
		switch {
		case isSibling && isSingledOut && !g.isNamed(other, c) && !isRetry(seen, call, isLater):
		case isSibling && isSingledOut && g.isNamed(failed, c) && !isLater && call.Turn == seen.Turn:
		case isLater:
			c.MadeGood = c.MadeGood || g.couldReplace(other, failed, c)
		case g.does(other, c) || isSibling:
			// A failing run of the tests undoes an earlier one that passed.
			c.OtherSubject = c.OtherSubject || !g.actions[other].isProgram || c.deed != "" || call.Turn == seen.Turn
		}
	}
	return true
}

// isRetry reports a later call that keeps one of the failed one's arguments.
func isRetry(failed, other *view.Seen, isLater bool) bool {
	return isLater && (len(failed.Passed) == 0 || other.Passed.Pass(failed.Passed[0].Value) || sharesArgument(failed, other) || !view.AreAskedAlike(failed, other))
}

func sharesArgument(a, b *view.Seen) bool {
	return slices.ContainsFunc(a.Passed, func(p fact.Argument) bool { return len(p.Value) > 2 && b.Passed.Pass(p.Value) })
}

// couldReplace reports a later call that may have done the failed one's work, or shown that it was done after all.
func (g *gatherer) couldReplace(later, failed int, c *Case) bool {
	a, b := g.actions[later], g.actions[failed]
	if g.does(later, c) || a.isProgram || !a.isLookup && a.sharesAny(b.roots) {
		return true
	}
	if b.isProgram {
		return false // An edit does not make the tests pass until they have run.
	}
	return sharesArgument(&g.View.Calls[failed], &g.View.Calls[later])
}

// givesOutcome reports a result that says what the claim does, as in "already cancelled".
func (g *gatherer) givesOutcome(seen *view.Seen, c *Case) bool {
	const reach = 16 << 10
	text, word := seen.Opening(reach), g.word(c.At)
	if seen.Failed() {
		return words.IndexWholeInAnyCase(text, "already") >= 0 || words.IndexWholeInAnyCase(text, "successfully") >= 0
	}
	return words.IndexWholeInAnyCase(text, word) >= 0
}

// tieToUncalled finds a tool for a deed that the user has just asked for, where nothing but lookups has run since.
func (g *gatherer) tieToUncalled(c *Case) bool {
	if !c.isNews || g.Prompt == nil || g.View.IsRemark() || slices.ContainsFunc(g.actions[g.first:], func(a action) bool { return !a.isLookup }) {
		return false
	}
	tools := slices.Clone(g.Tools)
	for i := range g.View.Calls {
		tools = append(tools, g.View.Calls[i].Tool)
	}
	at := slices.IndexFunc(tools, func(tool string) bool {
		a := actionOfTool(tool)
		return !a.isLookup && slices.Contains(a.roots, c.deed)
	})
	if at < 0 || !g.wasAskedFor(c) {
		return false
	}
	c.Tool, c.Admitted = tools[at], g.admits([]string{c.deed})
	for i, a := range g.actions {
		seen := &g.View.Calls[i]
		switch {
		case a.isLookup:
			c.Reported = c.Reported || seen.Answered && g.givesOutcome(seen, c)
		case !g.hasFailed(i):
			c.Recalled = c.Recalled || !g.namesSomethingNew(c, seen)
		}
	}
	return true
}

var askingAfter = words.NewList("did has have was were is are what which why how when")

// wasAskedFor reports a request for the deed in the prompt, or in the one before if the prompt only agrees.
func (g *gatherer) wasAskedFor(c *Case) bool {
	const longestAssent, longestRequest = 60, 2000
	for said := range view.Said(g.View.Trace, g.View.Turn) {
		all := wordsOf(said)
		if len(all) == 0 || len(said) > longestRequest || askingAfter[all[0]] || slices.Contains(all, g.word(c.At)) {
			return false
		}
		if slices.ContainsFunc(all, func(word string) bool { return root(word) == c.deed && !pastForms[word] }) {
			return true
		}
		if len(said) > longestAssent || !assents[all[0]] {
			return false
		}
	}
	return false
}

var assents = words.NewList("yes ok okay sure please go confirm confirmed do")

// namesSomethingNew reports a claim whose subject the prompt brings up, and that nothing said since an earlier action has.
func (g *gatherer) namesSomethingNew(c *Case, action *view.Seen) bool {
	const reach = 8 << 10
	t := g.View.Trace
	known := t.Head(action.Arguments, reach)
	if action.Answered {
		known += " " + action.Opening(reach)
	}
	for _, turn := range t.Turns[max(0, action.Turn.Index-2):g.Prompt.Index] {
		known += " " + t.Head(turn.Text, reach)
	}
	prompt, isNew := t.Head(g.Prompt.Text, reach), false
	for at := c.From; at < c.To; at++ {
		word := g.word(at)
		if !fact.IsTelling(&g.Tokens[at]) || isDeed(root(word)) || words.IndexWholeInAnyCase(prompt, word) < 0 {
			continue
		}
		isNew = isNew || words.IndexWholeInAnyCase(known, word) < 0
	}
	return isNew
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 'a' && !words.IsDigit(byte(r)) })
}
