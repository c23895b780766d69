// Package prose holds an answer as tokens and sentences, and finds phrases in it.
package prose

import (
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/outline"
)

// Text is one answer. Its memory is reused.
type Text struct {
	Raw    string
	Tokens []lex.Token
	outline.Outline
	// slots has a bit for each token's slot. Payloads are streamed past it, so most of their facts cost one test.
	slots [1 << 16 / 64]uint64
}

// Read cuts an answer into tokens. Small numbers that are spelled out count only if numberWords is set.
func (t *Text) Read(raw string, numberWords bool) {
	const reusable = 1 << 14
	if cap(t.Tokens) > reusable {
		*t = Text{}
	}
	t.Raw, t.Tokens, t.Sentences = raw, lex.Append(t.Tokens[:0], raw), t.Sentences[:0]
	if numberWords {
		lex.ReadNumberWords(t.Tokens)
	}
	clear(t.slots[:])
	for i := range t.Tokens {
		t.Admit(t.Tokens[i].Key)
	}
}

// Admit makes MayHave pass a key, such as that of a token's second reading.
func (t *Text) Admit(key uint64) {
	slot := fact.Slot(key)
	t.slots[slot/64] |= 1 << (slot % 64)
}

// MayHave is false for a phrase that the text surely lacks.
func (t *Text) MayHave(p fact.Phrase) bool {
	return t.slots[p.First/64]>>(p.First%64)&1 != 0 && t.slots[p.Last/64]>>(p.Last%64)&1 != 0
}

// Split finds the sentences.
func (t *Text) Split() { t.Outline.Read(t.Raw, t.Tokens) }

// Len is the number of tokens.
func (t *Text) Len() int32 { return int32(len(t.Tokens)) }

// Spelling is a run of tokens as it was written.
func (t *Text) Spelling(from, to int32) string {
	if from >= to {
		return ""
	}
	return t.Raw[t.Tokens[from].Start:t.Tokens[to-1].End]
}

// Gap is what stands between a token and the one before it. At Len it is the end of the text.
func (t *Text) Gap(at int32) string {
	start, end := 0, len(t.Raw)
	if at > 0 {
		start = int(t.Tokens[at-1].End)
	}
	if at < t.Len() {
		end = int(t.Tokens[at].Start)
	}
	return t.Raw[min(start, end):end]
}

// Cue is the jobs of one token, and none outside the text.
func (t *Text) Cue(at int32) cue.Set {
	if at < 0 || at >= t.Len() {
		return 0
	}
	return cue.Of(&t.Tokens[at])
}

// Cues is the jobs of the function words in a run of tokens. The "New" of "New York" has none.
func (t *Text) Cues(from, to int32) (found cue.Set) {
	for at := max(0, from); at < min(to, t.Len()); at++ {
		jobs := cue.At(t.Tokens[at:min(to, t.Len())])
		if jobs == 0 || t.startsProperName(at) {
			continue
		}
		if jobs.Has(cue.Relative) && found.Has(cue.Margin) {
			jobs |= cue.Comparison
		}
		found |= jobs
		if jobs.Has(cue.Idiom) {
			at++
		}
	}
	return found
}

// startsProperName reports whether a word and the next have capitals that the start of a sentence does not explain.
func (t *Text) startsProperName(at int32) bool {
	if at == 0 || at+1 == t.Len() {
		return false
	}
	before, word, next := &t.Tokens[at-1], &t.Tokens[at], &t.Tokens[at+1]
	isTitled := func(token *lex.Token) bool {
		return token.Is(lex.Capital) && token.Gap == lex.Space && token.Kind == lex.Word
	}
	return isTitled(word) && isTitled(next) && !before.Is(lex.Capital) && t.Raw[word.End-1] >= 'a'
}

// StartsClause reports whether a new clause may start at a token.
func (t *Text) StartsClause(at int32) bool {
	token := &t.Tokens[at]
	return token.After(lex.Comma|lex.Semicolon|lex.Stop|lex.Bar) || token.Kind == lex.Word && cue.Of(token).Has(cue.Conjunction)
}

// ClauseBreaks counts where a clause starts after token from, up to token to.
func (t *Text) ClauseBreaks(from, to int32) (count int32) {
	for at := from + 1; at <= to; at++ {
		if t.StartsClause(at) {
			count++
		}
	}
	return count
}
