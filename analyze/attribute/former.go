package attribute

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// backReferences are the words for the first and the second of two subjects just named.
var backReferences = func() (pairs [][2]phrase) {
	for _, words := range [][2]string{{"former", "latter"}, {"ersterer", "letzterer"}, {"erstere", "letztere"}, {"前者", "后者"}, {"前者", "後者"}} {
		pairs = append(pairs, [2]phrase{phraseOf(lex.Append(nil, words[0])), phraseOf(lex.Append(nil, words[1]))})
	}
	return pairs
}()

// addBackReferences reads "the former" and "the latter" as mentions. Either alone may be an adjective.
func (r *reading) addBackReferences() {
	if len(r.mentions) < 2 {
		return
	}
	for _, words := range backReferences {
		former, latter := r.find(words[0]), r.find(words[1])
		if former == none || latter == none {
			continue
		}
		places := [2]int32{r.all[former].last, r.all[latter].last}
		at := r.twoNamedBefore(min(places[0], places[1]), max(places[0], places[1]))
		if at < 0 {
			return
		}
		added := [2]mention(r.mentions[at:])
		for i := range added {
			added[i].from, added[i].to, added[i].directed = places[i], places[i]+int32(words[i].length), false
		}
		r.mentions = append(r.mentions, added[:]...)
		r.dropNestedMentions()
		return
	}
}

// twoNamedBefore finds the first of the only two mentions that lead up to a run of tokens with none, or returns -1.
func (r *reading) twoNamedBefore(from, to int32) int {
	isNear := func(m mention) bool { return m.from >= from-nearby/2 && m.from < to }
	at := slices.IndexFunc(r.mentions, isNear)
	if at < 0 || at+1 == len(r.mentions) || slices.ContainsFunc(r.mentions[at+2:], isNear) {
		return -1
	}
	first, second := &r.mentions[at], &r.mentions[at+1]
	if second.family != first.family || second.to > from || len(r.intersect(first.calls, second.calls)) > 0 {
		return -1
	}
	return at
}
