package attribute

import (
	"math"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

const (
	longestPhrase = 10 // in tokens
	// In a payload this short each word may be what the answer quotes.
	briefPayload = 240
	// hardMarks end a phrase.
	hardMarks = lex.Newline | lex.Comma | lex.Colon | lex.Semicolon | lex.Stop | lex.Quote | lex.Open | lex.Close | lex.Bar
)

// phrase is one token or several, in a form that an answer can be searched for.
type phrase struct {
	key    uint64
	anchor uint64 // the key of the token that is likely to be rarest
	length uint8
	offset uint8 // of the anchor
}

func phraseOf(tokens []lex.Token) phrase {
	best := 0
	for i := range tokens {
		if tokens[i].Kind != lex.Word || tokens[best].Kind == lex.Word && tokens[i].Len() >= min(4, tokens[best].Len()) {
			best = i
		}
	}
	return phrase{lex.PhraseKey(tokens), tokens[best].Key, uint8(len(tokens)), uint8(best)}
}

// factSize is about what a fact takes, in bytes.
const factSize = 48

// fact is a value in a payload.
type fact struct {
	phrase
	kind       lex.Kind // Code for a phrase that holds digits
	negative   bool
	step       int8   // of a number
	isName     bool   // its key is "name", "title" or the like
	field      uint32 // stands for its key, or else for its column
	start, end int32
	value      float64
}

// factReader finds the facts of JSON, reprs, YAML, XML, tables and plain text alike:
// a run of words before a colon is a key, and any other short run is a phrase.
type factReader struct {
	text       string
	structured bool
	markup     bool
	tagEnd     int32 // of the latest tag's name
	facts      []fact
	figures    int
	tokens     [longestPhrase]lex.Token // of the run
	length     int                      // of the run
	overlong   bool                     // the run is prose
	field      uint32
	keyed      bool // field comes from a key
	naming     bool
}

// appendFacts also counts the figures among them.
func appendFacts(facts []fact, text string) (_ []fact, figures int) {
	r := factReader{text: text, structured: isStructured(text), markup: strings.HasPrefix(text, "<"), facts: facts}
	var token lex.Token
	for s := lex.ScanPayload(text); s.Next(&token); {
		switch {
		case token.Kind == lex.Member:
			r.endRun(0)
			r.setField(token.In(text), token.Key)
		case r.markup && r.readsTag(&token):
		default:
			r.read(&token)
		}
	}
	r.endRun(0)
	return r.facts, r.figures
}

// readsTag takes the name of an XML tag for a key, and reports whether the token is part of one.
func (r *factReader) readsTag(token *lex.Token) bool {
	if before := r.text[:token.Start]; strings.HasSuffix(before, "<") || strings.HasSuffix(before, "</") {
		name := r.text[token.Start:min(len(r.text), int(token.Start)+longestSide)]
		name = name[:max(0, strings.IndexAny(name, " >"))]
		r.endRun(0)
		r.setField(name, lex.Join(token.Key, uint64(len(name))))
		r.tagEnd = token.Start + int32(len(name))
	}
	return token.Start < r.tagEnd
}

func (r *factReader) read(token *lex.Token) {
	switch {
	case token.After(hardMarks):
		r.endRun(token.Gap)
		r.nextCell(token.Gap)
	case r.length > 0 && !token.Glued() && !r.continuesRun(token):
		r.endRun(0)
	case r.length == longestPhrase:
		r.addWords()
		r.length, r.overlong = 0, true
	}
	r.tokens[r.length] = *token
	r.length++
	if token.Kind != lex.Word {
		r.addToken(token)
	}
}

// continuesRun keeps a figure apart from the words around it, and so does a space in a script that has none.
func (r *factReader) continuesRun(token *lex.Token) bool {
	last := &r.tokens[r.length-1]
	return isWordlike(token) && isWordlike(last) &&
		(!token.Is(lex.Unspaced) || token.Gap == 0) && !token.After(lex.Symbol|lex.Dash)
}

func isWordlike(token *lex.Token) bool { return token.Kind == lex.Word || token.Kind == lex.Code }

func (r *factReader) nextCell(gap lex.Gap) {
	switch {
	case r.structured || gap&lex.Colon != 0:
	case gap&lex.Newline != 0:
		r.field, r.keyed, r.naming = 0, false, false
	case gap&(lex.Comma|lex.Bar|lex.Semicolon) != 0 && !r.keyed:
		r.field++
	}
}

func (r *factReader) endRun(gap lex.Gap) {
	if r.length > 0 {
		r.addRun(gap)
	}
}

func (r *factReader) addRun(gap lex.Gap) {
	run := r.tokens[:r.length]
	switch {
	case gap&lex.Colon != 0 && gap&lex.Comma == 0 && (gap != lex.Colon || !r.followsKey()):
		r.setKey(run)
	case r.overlong:
		r.addWords()
	case len(run) > 1:
		r.addPhrase(run)
	case run[0].Kind == lex.Word && isTelling(&run[0]) && !r.isUnit(&run[0]):
		r.add(phrase{run[0].Key, run[0].Key, 1, 0}, lex.Word, &run[0], run[0].End)
	}
	r.length, r.overlong = 0, false
}

// followsKey reports whether the run opens a value, as the "web" of "image: web:2.1" does.
func (r *factReader) followsKey() bool {
	return r.keyed && r.tokens[0].Gap&(lex.Colon|lex.Space|lex.Newline|lex.Open) == lex.Colon|lex.Space
}

func (r *factReader) setKey(key []lex.Token) {
	// A payload that opens "Paris: 20" has no field by that name.
	if !r.structured && len(r.text) <= briefPayload && r.text[0]-'a' >= 26 && !r.keyed && strings.Count(r.text, ": ") == 1 {
		return
	}
	r.setField(key[len(key)-1].In(r.text), lex.PhraseKey(key))
}

func (r *factReader) setField(name string, key uint64) {
	r.field, r.keyed = lex.Spread(key, 32), true
	r.naming = strings.HasSuffix(name, "ame") || strings.HasSuffix(name, "itle") || name == "company" || name == "label" || name == "product" ||
		name == "phone" || name == "phone_number"
}

func (r *factReader) addToken(token *lex.Token) {
	r.add(phrase{token.Key, token.Key, 1, 0}, token.Kind, token, token.End)
	if token.Kind != lex.Code {
		r.figures++
	}
	if token.Kind == lex.Date && token.Year() > 0 {
		r.addNumber(float64(token.Year()), token)
		r.facts[len(r.facts)-1].step = math.MaxInt8 // nobody rounds a year
	}
	if token.Is(lex.Ambiguous) && (token.Kind == lex.Date || token.Kind == lex.Number && !r.structured) {
		other, _ := token.Other()
		r.add(phrase{other.Key, other.Key, 1, 0}, other.Kind, &other, other.End)
	}
	if token.Is(lex.Commas) {
		r.addListed(token)
	}
}

// addListed reads "17,22" as two numbers too.
func (r *factReader) addListed(token *lex.Token) {
	start := token.Start
	for piece := range strings.SplitSeq(strings.ReplaceAll(token.In(r.text), " ", ","), ",") {
		var listed lex.Token
		if s := lex.Scan(piece); s.Next(&listed) && listed.Kind == lex.Number {
			listed.Start, listed.End = listed.Start+start, listed.End+start
			r.addNumber(listed.Value, &listed)
		}
		start += int32(len(piece)) + 1
	}
}

func (r *factReader) addNumber(value float64, at *lex.Token) {
	key := lex.NumberKey(value)
	r.add(phrase{key, key, 1, 0}, lex.Number, at, at.End)
	r.facts[len(r.facts)-1].value = value
}

func (r *factReader) addPhrase(run []lex.Token) {
	first, words := &run[0], 0
	for i := range run {
		if run[i].Kind == lex.Word {
			words++
		}
	}
	switch {
	case words == len(run):
		r.add(phraseOf(run), lex.Word, first, run[len(run)-1].End)
	case len(run) > 2 || isWordlike(first) || isWordlike(&run[1]):
		r.add(phraseOf(run), lex.Code, first, run[len(run)-1].End)
	}
	r.addWords()
}

// addWords adds the single words of a brief payload in plain text.
func (r *factReader) addWords() {
	if r.structured || len(r.text) > briefPayload {
		return
	}
	for i := range r.length {
		if word := &r.tokens[i]; word.Kind == lex.Word && word.Len() > 3 && isTelling(word) && !r.isUnit(word) {
			r.add(phrase{word.Key, word.Key, 1, 0}, lex.Word, word, word.End)
		}
	}
}

// isTelling reports whether a word could be a value or a name on its own.
func isTelling(word *lex.Token) bool {
	return word.Is(lex.Unspaced) || word.Len() > 5 || word.Len() > 1 && !cue.Of(word).Has(cue.Filler)
}

func (r *factReader) isUnit(word *lex.Token) bool {
	if word.After(hardMarks) || word.Is(lex.Capital) && word.Len() > 3 || len(r.facts) == 0 {
		return false
	}
	last := &r.facts[len(r.facts)-1]
	return last.kind == lex.Number && word.Start-last.end <= 3
}

func (r *factReader) add(p phrase, kind lex.Kind, first *lex.Token, end int32) {
	r.facts = append(r.facts, fact{
		phrase: p, kind: kind, negative: first.Is(lex.Negative), step: first.Step, isName: r.naming,
		field: r.field, start: first.Start, end: end, value: first.Value,
	})
}
