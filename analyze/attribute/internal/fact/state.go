package fact

import (
	"strings"
	"unicode"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
)

// A boolean or a status is seldom quoted: `"available": true` is given as "in stock".
// So it becomes a fact for each way to word it, and a negative one for each way to deny it.

// wording is a phrase for a state, or for its opposite.
type wording struct {
	Phrase
	opposite bool
	all      *[]wording // of the same state, or nil if it has no others
}

// wordings has each phrase by its key.
var wordings = func() *lex.Table[wording] {
	table := map[uint64]wording{}
	for _, state := range [][2]string{
		{"available in_stock", "unavailable out_of_stock sold_out"},
		{"success succeeded successful passed passing", "failure failed failing"},
		{"healthy online", "unhealthy offline"},
		{"enabled", "disabled"},
		{"active", "inactive"},
		{"approved accepted", "rejected declined denied"},
		{"paid", "unpaid"},
		{"valid", "invalid"},
	} {
		all := new([]wording)
		for side, phrases := range state {
			for phrase := range strings.FieldsSeq(phrases) {
				w := wording{PhraseOf(lex.Append(nil, phrase)), side == 1, all}
				*all, table[w.Key] = append(*all, w), w
			}
		}
	}
	return lex.NewTable(table)
}()

var trueKey, falseKey = lex.Append(nil, "true")[0].Key, lex.Append(nil, "false")[0].Key

// addStates does nothing unless a value is a state. Only a short result has few enough for an answer to mean one.
func (r *reader) addStates(run []lex.Token) {
	const longest = 2 * Brief
	if len(r.text) > longest || r.key == "" {
		return
	}
	key := lex.PhraseKey(run)
	said, known := wordings.Find(key)
	holds := true
	if key == trueKey || key == falseKey {
		said, known = r.wordingOfKey()
		holds = key == trueKey
	}
	if !known {
		return
	}
	all := []wording{said}
	if said.all != nil {
		all = *said.all
	}
	for _, w := range all {
		r.add(w.Phrase, lex.Word, &run[0], run[len(run)-1].End)
		added := &r.facts[len(r.facts)-1]
		added.IsState, added.Negative = true, (w.opposite == said.opposite) != holds
	}
}

// wordingOfKey reads the key of a boolean, such as "isRefundable", as the state that it tells of.
func (r *reader) wordingOfKey() (wording, bool) {
	var room [LongestPhrase]lex.Token
	spelling := r.key
	if strings.ContainsFunc(spelling, unicode.IsUpper) {
		spelling = strings.Join(words.OfKey(spelling), "_")
	}
	tokens := lex.Append(room[:0], strings.TrimPrefix(spelling, "is_"))
	if len(tokens) == 0 || len(tokens) > LongestPhrase || !IsTelling(&tokens[len(tokens)-1]) {
		return wording{}, false
	}
	if known, ok := wordings.Find(lex.PhraseKey(tokens)); ok {
		return known, true
	}
	return wording{Phrase: PhraseOf(tokens)}, true
}
