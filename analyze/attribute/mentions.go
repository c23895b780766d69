package attribute

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// hit says that the answer holds a name of one call.
type hit struct {
	family, seen int32
	earlier      int32 // the hit of the same term before this one
	name         *name
}

// mention is a place where the answer names some of the calls of a family.
type mention struct {
	family   int32
	from, to int32
	calls    set
	grade    grade
	directed bool
}

// findMentions finds the names that tell siblings apart, and those of calls that failed.
func (r *reading) findMentions() {
	r.hits, r.hitTerms, r.counted = r.hits[:0], r.hitTerms[:0], r.counted[:0]
	for i := range r.calls {
		if s := &r.calls[i]; r.isInPlay(s) {
			r.addHits(int32(i), r.namesOf(s.source))
			r.addHits(int32(i), r.aliasesOf(s))
		}
	}
	for _, id := range r.hitTerms {
		for rest := r.hitsOf(id); len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].family == rest[0].family {
				n++
			}
			r.addMentions(rest[:n])
			rest = rest[n:]
		}
	}
	r.dropNestedMentions()
	r.addBackReferences()
}

func (r *reading) addHits(call int32, names []name) {
	for n := range names {
		name := &names[n]
		if r.lookUp(name.anchor) == none {
			continue
		}
		id := r.find(name.phrase)
		if id == none {
			continue
		}
		t := &r.all[id]
		if t.hit == none {
			r.hitTerms = append(r.hitTerms, id)
		}
		r.hits = append(r.hits, hit{r.calls[call].family, call, t.hit, name})
		if t.hit = int32(len(r.hits) - 1); name.counted && !slices.Contains(r.counted, id) {
			r.counted = append(r.counted, id)
		}
	}
}

// hitsOf lists the hits of a term by family, call and falling grade. It is valid until the next call.
func (r *reading) hitsOf(id int32) []hit {
	hits := r.termHits[:0]
	for at := r.all[id].hit; at != none; at = r.hits[at].earlier {
		hits = append(hits, r.hits[at])
	}
	if r.termHits = hits; len(hits) > 1 {
		slices.Reverse(hits)
		slices.SortFunc(hits, func(a, b hit) int {
			switch {
			case a.family != b.family:
				return int(a.family - b.family)
			case a.seen != b.seen:
				return int(a.seen - b.seen)
			}
			return int(b.name.grade) - int(a.name.grade)
		})
	}
	return hits
}

// isInPlay leaves out the calls that could not be faulted: old ones with no sibling, and in a
// remark between two steps of a long session, those of tools that have not just been used.
func (r *reading) isInPlay(s *seen) bool {
	if s.family == loners {
		return s.fresh || r.failures
	}
	return len(r.turn.Calls) == 0 || len(r.calls) < recentCalls || s.fresh || r.calls[len(r.calls)-1].family == s.family
}

func (r *reading) aliasesOf(s *seen) []name {
	const longest, usual = 16 << 10, 8
	if s.failed() || s.family == loners {
		return nil
	}
	if !s.aliased && s.result.Payload.Size() <= longest && !r.hasDocument(s) {
		text := r.text(s.source)
		if len(text) <= briefPayload || s.mayHoldName(text) {
			s.aliases = r.nameArena.keep(s.appendAliases(r.nameArena.room(usual), r.indexed(s.source)))
		}
	}
	s.aliased = true
	return s.aliases
}

// addMentions takes the hits of one term in one family. Those of the best grade decide whom it names.
func (r *reading) addMentions(hits []hit) {
	best := slices.MaxFunc(hits, func(a, b hit) int { return int(a.name.grade) - int(b.name.grade) })
	from, allFailed := len(r.sets), true
	for i, h := range hits {
		if h.name.grade == best.name.grade && (i == 0 || h.seen != hits[i-1].seen) {
			r.sets = append(r.sets, h.seen)
			allFailed = allFailed && r.calls[h.seen].failed()
		}
	}
	calls := set(slices.Clip(r.sets[from:]))
	if len(calls) == r.families[best.family] && !allFailed {
		return
	}
	before := len(r.mentions)
	for at := range r.occurrences(best.name.phrase) {
		if to := at + int32(best.name.length); r.readsAsName(best, at) {
			r.mentions = append(r.mentions, mention{best.family, at, to, calls, best.name.grade, best.name.directed})
		}
	}
	for _, i := range calls {
		r.calls[i].named = r.calls[i].named || len(r.mentions) > before && best.name.grade >= alias
		r.calls[i].spelledOut = r.calls[i].spelledOut || len(r.mentions) > before && best.name.grade == whole
	}
}

func (r *reading) readsAsName(h hit, at int32) bool {
	n, token := h.name, &r.tokens[at]
	switch {
	case n.proper:
		return token.Is(lex.Capital)
	case n.spelling != "":
		spelling := token.In(r.answer)
		return isUpper(spelling) && (len(spelling) > 1 || r.isLetterName(at)) || spelling == n.spelling && token.Is(lex.Capital) && isTelling(token)
	case n.directed:
		// "0.9 EUR/USD" is a unit, and "A ↔ B" runs both ways.
		joint := r.spelling(at, at+int32(n.length))
		return !strings.ContainsAny(joint, "↔⇄<,&\n|") && (at == 0 || r.tokens[at-1].Kind != lex.Number || token.After(hardMarks) || !strings.Contains(joint, "/"))
	case n.counted:
		return token.Step == 0 && !token.After(lex.Currency) && (token.After(lex.Hash) || at > 0 && (r.isCountedBy(at, n.key, r.calls[h.seen].call.Tool) || r.isInSeries(at)))
	case n.grade == partial && n.length == 1 && token.Kind == lex.Word:
		// The "card" of "gift_card_7" is no mention of "card_9".
		return int(at+1) == len(r.tokens) || !r.tokens[at+1].Glued() || r.tokens[at+1].Kind == lex.Word
	}
	return n.length > 1 || token.Kind != lex.Number || !token.After(lex.Currency) || token.Digits < 5
}

// isLetterName tells "plan A" and "A: 20" from "A plan" and "20 °C".
func (r *reading) isLetterName(at int32) bool {
	if token := &r.tokens[at]; at > 0 && !token.After(hardMarks) {
		return r.tokens[at-1].Kind == lex.Word && r.answer[token.Start] != 'I'
	}
	return r.answer[r.tokens[at].Start] != 'A' && r.answer[r.tokens[at].Start] != 'I' ||
		int(at+1) < len(r.tokens) && r.tokens[at+1].After(hardMarks)
}

// isCountedBy reports whether a small number follows a word of its key or tool,
// as in "room 12", or starts a row of a table whose head starts with such a word.
func (r *reading) isCountedBy(at int32, key, tool string) bool {
	const startsRow = lex.Newline | lex.Bar
	before := at - 1
	if r.tokens[at].Gap&startsRow == startsRow {
		row := at
		for ; before >= max(0, at-8*nearby) && (before == 0 || !r.tokens[before].After(lex.Newline) || r.tokens[before].After(lex.Bar)); before-- {
			if before == 0 || r.tokens[before].After(lex.Newline) {
				row = before
			}
		}
		before = row
	} else if r.tokens[at].After(hardMarks &^ (lex.Colon | lex.Quote)) {
		return false
	}
	word := keyWords(r.spelling(before, before+1))
	return len(word) > 0 && len(word[0]) > 1 && slices.Contains(keyWords(key+" "+tool), word[len(word)-1])
}

// isInSeries reports whether the noun before a small number also stands before another call's: "Zimmer 12", "Zimmer 31".
func (r *reading) isInSeries(at int32) bool {
	noun := &r.tokens[at-1]
	if noun.Kind != lex.Word || noun.Len() < 3 || cue.Of(noun) != 0 || r.tokens[at].After(hardMarks) {
		return false
	}
	for other, tried := r.all[r.spots[at-1].term].last, 0; other != none && tried < nearby; other, tried = r.spots[other].previous, tried+1 {
		if int(other+1) < len(r.tokens) && r.spots[other+1].term != r.spots[at].term && slices.Contains(r.counted, r.spots[other+1].term) {
			return true
		}
	}
	return false
}

// dropNestedMentions keeps "New York" and drops its "York".
func (r *reading) dropNestedMentions() {
	slices.SortFunc(r.mentions, func(a, b mention) int {
		return cmp.Or(int(a.family-b.family), int(a.from-b.from), int(b.to-a.to))
	})
	kept := r.mentions[:0]
	for _, m := range r.mentions {
		if n := len(kept); n == 0 || kept[n-1].family != m.family || kept[n-1].to <= m.from {
			kept = append(kept, m)
		}
	}
	r.mentions = kept
}
