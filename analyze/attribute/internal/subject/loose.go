package subject

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/name"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
)

// LatestSiblings lists the fresh calls of the last call's tool, if they are few enough to be spoken of loosely.
func (f *Finder) LatestSiblings() view.Set { return f.latest }

func (f *Finder) findLatestSiblings() {
	const most = 6
	calls := f.view.Calls
	family := calls[len(calls)-1].Family
	f.latest = f.latest[:0]
	for i := range calls {
		if calls[i].Family == family && calls[i].Fresh {
			f.latest = append(f.latest, int32(i))
		}
	}
	if family == view.Singles || f.view.IsRemark() || len(f.latest) > most {
		f.latest = f.latest[:0]
	}
}

// addLooseNames finds the calls that the answer has no name of, in a compound ("Basistarif") or spelled out ("Microsoft" for "MSFT").
func (f *Finder) addLooseNames() {
	const shortest = 4
	siblings := f.latest
	for i, call := range siblings {
		s := &f.view.Calls[call]
		isNamed := slices.ContainsFunc(f.mentions, func(m Mention) bool { return m.Calls.Has(call) })
		if isNamed || len(s.Passed) == 0 || len(siblings) < 2 {
			continue
		}
		passed := s.Passed[0].Value
		isShared := slices.ContainsFunc(siblings, func(other int32) bool { return other != call && f.view.Calls[other].Passed.Pass(passed) })
		if isShared || len(passed) < shortest || passed[0]-'A' >= 26 || words.HasDigit(passed) {
			continue
		}
		for at := range f.text.Len() {
			word := f.text.Spelling(at, at+1)
			if len(word) > len(passed) && word[0] == passed[0] && spellsOut(word, passed) {
				f.mentions = append(f.mentions, Mention{Family: s.Family, From: at, To: at + 1, Calls: siblings[i : i+1], Grade: name.Partial})
			}
		}
	}
}

func spellsOut(word, short string) bool {
	if !words.IsUpper(short) {
		return strings.HasPrefix(word, short)
	}
	rest := strings.ToUpper(word)
	for _, letter := range short {
		_, after, found := strings.Cut(rest, string(letter))
		if !found {
			return false
		}
		rest = after
	}
	return true
}

func phrasesOf(spaced string) (phrases []fact.Phrase) {
	for phrase := range strings.FieldsSeq(spaced) {
		phrases = append(phrases, fact.PhraseOf(lex.Append(nil, phrase)))
	}
	return phrases
}

var (
	// backReferences are the words for the first and the second of two subjects just named.
	backReferences = [][]fact.Phrase{
		phrasesOf("former latter"), phrasesOf("ersterer letzterer"), phrasesOf("erstere letztere"), phrasesOf("前者 后者"), phrasesOf("前者 後者"),
	}
	ordinals = phrasesOf("the_first the_second the_third the_fourth")
)

// addOrdinals reads "the former" and "the first" as mentions. One alone may be an adjective, so all must be there.
func (f *Finder) addOrdinals() {
	for _, pair := range backReferences {
		if places := f.placesOf(pair); places != nil {
			f.addInOrder(pair, places, f.twoNamedBefore(slices.Min(places), slices.Max(places)))
		}
	}
	if !f.text.MayHave(ordinals[0]) || !f.text.MayHave(ordinals[1]) {
		return
	}
	if asked := f.inOrderAsked(); len(asked) > 1 && len(asked) <= len(ordinals) {
		f.addInOrder(ordinals, f.placesOf(ordinals[:len(asked)]), asked)
	}
}

// placesOf finds each phrase, or returns nil unless each is there just once.
func (f *Finder) placesOf(phrases []fact.Phrase) (places []int32) {
	for i, p := range phrases {
		length := int32(p.Length)
		for at := int32(0); f.text.MayHave(p) && at+length <= f.text.Len(); at++ {
			if lex.PhraseKey(f.text.Tokens[at:at+length]) == p.Key {
				places = append(places, at)
			}
		}
		if len(places) != i+1 {
			return nil
		}
	}
	return places
}

func (f *Finder) addInOrder(phrases []fact.Phrase, places []int32, subjects []Mention) {
	if len(places) != len(subjects) {
		return
	}
	for i, m := range subjects {
		m.From, m.To, m.Directed = places[i], places[i]+int32(phrases[i].Length), false
		f.mentions = append(f.mentions, m)
	}
	f.sort()
}

// twoNamedBefore is the two mentions that lead up to a run of tokens, if they are the only ones near.
func (f *Finder) twoNamedBefore(from, to int32) []Mention {
	const reach = 24
	near := slices.DeleteFunc(slices.Clone(f.mentions), func(m Mention) bool { return m.From < from-reach || m.From >= to })
	if len(near) != 2 || near[0].Family != near[1].Family || near[1].To > from || len(near[0].Calls.Intersect(near[1].Calls)) > 0 {
		return nil
	}
	return near
}

// inOrderAsked lists the latest siblings as the user's last message does, if it has them all and the answer names none.
func (f *Finder) inOrderAsked() (asked []Mention) {
	question := ""
	for question = range view.Said(f.view.Trace, f.view.Turn) {
		break
	}
	siblings := f.latest
	for i, call := range siblings {
		s := &f.view.Calls[call]
		if len(s.Passed) == 0 || len(Of(f.mentions, s.Family)) > 0 {
			return nil
		}
		at := int32(words.IndexWhole(question, s.Passed[0].Value))
		if at < 0 || slices.ContainsFunc(asked, func(m Mention) bool { return m.From == at }) {
			return nil
		}
		asked = append(asked, Mention{Family: s.Family, From: at, Calls: siblings[i : i+1], Grade: name.Partial})
	}
	slices.SortFunc(asked, func(a, b Mention) int { return cmp.Compare(a.From, b.From) })
	return asked
}
