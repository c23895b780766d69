package evidence

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/claim"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
)

// Wording is what the words around a value make of it.
type Wording struct {
	Negated bool
	// Compared is a yardstick, a limit or a difference, and AfterComparison follows one in its sentence.
	Compared, AfterComparison bool
	// Proposed has an offer or a condition in its own clause, and Tentative in its sentence, or is a question.
	Proposed, Tentative bool
	// Planned is part of what the assistant says that it will do.
	Planned bool
	// Target is what something is to be changed to.
	Target bool
	// InFormula stands in a sum that is written out.
	InFormula bool
	// Summed is called a total or an average, or follows an equals sign.
	Summed bool
	// Extreme is called the highest or the like.
	Extreme bool
	// Derived could be worked out from the figures around it.
	Derived bool
	// TurnsAway reports words such as "the other" or "because" on the way from the subject to the value.
	TurnsAway bool
	// MayChangeSubject reports a sentence that only follows the subject's, and opens as if with one of its own.
	MayChangeSubject bool
	// Alludes reports wording that may mean a sibling without naming it: "the 9:00 class", "288 GB on the replica".
	Alludes bool
	// Keyed follows a short label and a colon, as a field does.
	Keyed bool
	// Terse reports that its clause says little else, as in "Oslo: sunny".
	Terse bool
	// Labelled reports that the answer puts the same word beside it as the source does, or the failed tool's name.
	Labelled bool
}

// clause is the tokens around a value.
type clause struct {
	from, to   int32 // of its sentence, as far as that is near
	start, end int32 // of the clause itself
}

func (a Answer) clauseOf(c *Case) clause {
	text, sentence := a.Text, &a.Text.Sentences[c.Sentence]
	in := clause{max(sentence.From, c.From-nearby), min(sentence.To, c.To+nearby), c.From, c.To}
	if in.start-in.from > 1 && text.Tokens[in.start-2].Kind == lex.Number && text.Cue(in.start-1).Has(cue.Conjunction) && !text.Tokens[in.start-1].After(fact.HardMarks) {
		in.start -= 2 // The "and" of "between 5 and 7" starts no clause.
	}
	opens := lex.Close
	if c.Shared {
		opens |= lex.Colon
	}
	for in.start > in.from && !text.StartsClause(in.start) && !text.Tokens[in.start].After(opens) {
		in.start--
	}
	for in.end < in.to && !text.StartsClause(in.end) {
		in.end++
	}
	return in
}

func (a Answer) wordingOf(c *Case) (w Wording) {
	text, in := a.Text, a.clauseOf(c)
	before, after := text.Cues(in.start, c.From), text.Cues(c.To, in.end)
	if text.Tokens[in.end-1].Is(lex.Unspaced) {
		before |= after // These languages may put the cue last.
	}
	earlier := before | text.Cues(in.from, c.From)
	w.Negated = !c.State && (before.Has(cue.Negation) || after.Has(cue.Denial))
	w.Compared = !c.Paired && a.isCompared(c, in, before)
	w.AfterComparison = earlier.Has(cue.Comparison) || c.Tie == claim.Direct && (after.Has(cue.Comparison) || text.Cue(c.About().From-1).Has(cue.Bound))
	w.Proposed = before.Has(cue.Proposal)
	w.Tentative = earlier.Has(cue.Proposal) || strings.ContainsAny(text.Gap(in.to), "?？")
	w.Planned = earlier.Has(cue.Plan)
	w.Target = a.isTarget(c, in.from)
	w.InFormula = a.hasFormula(in)
	w.Summed = before.Has(cue.Computed) || before.Has(cue.Total) && c.Tie != claim.Direct || w.InFormula && strings.ContainsAny(text.Gap(c.From), "=≈")
	w.Extreme = before.Has(cue.Aggregate) || c.Unnamed && a.cuesOfRow(c).Has(cue.Aggregate|cue.Computed|cue.Total|cue.Comparison)
	w.TurnsAway = a.turnsAway(c, in, before)
	w.Terse = a.isTerse(c)
	w.Keyed = w.Terse && slices.ContainsFunc(text.Tokens[in.from:c.To][1:], func(t lex.Token) bool { return t.After(lex.Colon) })
	w.Labelled = a.isLabelled(c)
	w.MayChangeSubject = c.Tie >= claim.Carried && a.mayChangeSubject(c, w.Labelled)
	w.Alludes = a.alludes(c, w.Labelled)
	return w
}

func (a Answer) cuesOfRow(c *Case) cue.Set {
	sentences, first := a.Text.Sentences, c.Sentence
	if record := sentences[first].Record; record != claim.None {
		first = record
	}
	return a.Text.Cues(max(sentences[first].From, c.From-nearby), min(sentences[c.Sentence].To, c.To+nearby))
}

// isCompared recognises "warmer than 15", "below 131", "5 more", "12 of the invoices" and "9:00, before Oslo".
func (a Answer) isCompared(c *Case, in clause, before cue.Set) bool {
	text, about := a.Text, c.About()
	// "than Oslo's 15" and "than the 15 in Oslo" still give Oslo a value.
	isYardsticksOwn := a.isInClause(c, in) && text.Cues(in.start, min(about.From, c.From)).Has(cue.Comparison)
	if before.Has(cue.Comparison) && !isYardsticksOwn {
		return true
	}
	if c.Tie == claim.Direct && about.From > c.To {
		between := text.Tokens[c.To:about.From]
		if cue.Ending(between).Has(cue.Bound|cue.Comparison) || len(between) <= 2 && cue.At(between).Has(cue.Partitive) {
			return true
		}
	}
	relations := cue.Bound
	if c.Word {
		relations = cue.Margin
	}
	isLimit := !text.Tokens[c.From].After(fact.HardMarks) && cue.Ending(text.Tokens[in.start:c.From]).Has(relations)
	return isLimit || a.isDifference(c, in.end)
}

func (a Answer) isInClause(c *Case, in clause) bool {
	return c.Tie == claim.Direct && c.About().From >= in.start && c.About().To <= in.end
}

func (a Answer) isDifference(c *Case, clauseEnd int32) bool {
	const reach = 4
	for at := c.To; at < min(clauseEnd, c.To+reach) && a.Text.Tokens[c.From].Kind == lex.Number; at++ {
		if token := &a.Text.Tokens[at]; token.Kind != lex.Word || token.After(fact.HardMarks) {
			break
		}
		if a.Text.Cue(at).Has(cue.Margin) {
			return true
		}
	}
	return false
}

// hasFormula recognises "3 × 80 = 240".
func (a Answer) hasFormula(in clause) bool {
	figures := 0
	for at := in.from; at < in.to; at++ {
		if token := &a.Text.Tokens[at]; token.Kind == lex.Number {
			figures++
			if figures > 2 && token.After(lex.Space) && strings.ContainsAny(a.Text.Gap(at), "=≈") {
				return true
			}
		}
	}
	return false
}

// isTarget recognises "change it to 5", "3 → 5", "new size: 5", and a value under such words.
func (a Answer) isTarget(c *Case, from int32) bool {
	const levels = 2
	sentences, about, gap := a.Text.Sentences, c.About(), a.Text.Gap(c.From)
	followsArrow := c.From > from && c.From != about.To && (strings.Contains(gap, "→") || strings.Contains(gap, "->") || strings.Contains(gap, "=>"))
	if followsArrow || a.announcesTarget(from, c.From) {
		return true
	}
	if column := sentences[c.Sentence].Column; column != claim.None && a.announcesTarget(sentences[column].From, sentences[column].To) {
		return true
	}
	for at, level := sentences[c.Sentence].Under, 0; at != claim.None && level < levels; at = sentences[at].Under {
		above := &sentences[at]
		switch {
		case above.From == above.To:
		case at < about.Sentence && (c.Tie != claim.Direct || level > 0):
			return false
		case !a.announcesTarget(max(above.From, above.To-nearby), above.To):
			level++
		default: // "Move A to this address:" announces one. "New order A:" does not.
			return at != about.Sentence || a.Text.Cues(max(about.To, above.To-nearby), above.To).Has(cue.Target) && a.Text.Raw[above.End-1] == ':'
		}
	}
	return false
}

func (a Answer) announcesTarget(from, to int32) bool {
	if a.Text.Cues(from, to).Has(cue.Fresh) {
		return true
	}
	for at := to - 1; at >= from; at-- {
		token := &a.Text.Tokens[at]
		isInName := at > from && token.Is(lex.Capital) && !token.After(fact.HardMarks|lex.Dash)
		if cue.Of(token).Has(cue.Change) && !isInName {
			return a.Text.Cues(at, to).Has(cue.Target)
		}
	}
	return false
}

func (a Answer) isTerse(c *Case) bool {
	const few = 5
	about := c.About()
	switch {
	case c.Tie != claim.Direct:
		return c.From-a.Text.Sentences[c.Sentence].From <= few
	case about.From > c.From:
		return about.From-c.To <= 1
	}
	return c.From-about.To <= few
}

// prepositions join the words of keys, and label nothing.
var prepositions = words.NewList("at to in of on by is a s and for the get")

func (a Answer) isLabelled(c *Case) bool {
	const longestUnit = 24
	if !c.IsBorrowed() {
		tool := words.OfKey(a.View.Calls[c.Call].Tool)
		return len(tool) > 1 && a.hasLabel(c, tool[len(tool)-1], nearby)
	}
	payload, start, end := a.View.Calls[c.Source].Text(), int(c.Rival.Start), int(c.Rival.End)
	labels := cmp.Or(c.Rival.Label(payload), words.WordBefore(payload, start))
	if after, spaced := strings.CutPrefix(payload[end:min(len(payload), end+longestUnit)], " "); spaced {
		unit, _, _ := strings.Cut(after, " ")
		labels += " " + unit
	}
	return a.hasLabel(c, labels, 3)
}

// hasLabel looks for one of some words within reach before a value, right after it, or at the head of its column.
func (a Answer) hasLabel(c *Case, labels string, reach int32) bool {
	const shortestStem = 4
	text, sentence := a.Text, &a.Text.Sentences[c.Sentence]
	beside := text.Spelling(max(sentence.From, c.From-reach), c.From)
	if c.To < sentence.To && !text.Tokens[c.To].After(fact.HardMarks) {
		beside += " " + text.Spelling(c.To, min(sentence.To, c.To+2))
	}
	if sentence.Column != claim.None {
		head := &text.Sentences[sentence.Column]
		beside += " " + text.Spelling(head.From, min(head.To, head.From+reach))
	}
	wanted := words.OfKey(labels)
	return slices.ContainsFunc(words.OfKey(beside), func(word string) bool {
		return slices.ContainsFunc(wanted, func(label string) bool {
			sharesStem := min(len(label), len(word)) >= shortestStem && (strings.HasPrefix(word, label) || strings.HasPrefix(label, word))
			return sharesStem || word == label && !prepositions[word]
		})
	})
}
