// Package fact finds the values in a call's arguments and in a result's payload.
package fact

import (
	"math"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
)

const (
	// LongestPhrase is in tokens. A longer run of words is prose, and no value.
	LongestPhrase = 10
	// HardMarks end a phrase.
	HardMarks = lex.Newline | lex.Comma | lex.Colon | lex.Semicolon | lex.Stop | lex.Quote | lex.Open | lex.Close | lex.Bar
	// Brief is the size of a payload that an answer is likely to give whole.
	Brief = 240
)

// Phrase is one token or several, in a form that an answer can be searched for.
type Phrase struct {
	Key         uint64
	First, Last uint16 // the slots of those tokens
	Length      uint8
}

// Slot sorts keys into 65,536 classes, for a quick test of whether a text may have one.
func Slot(key uint64) uint16 { return uint16(lex.Spread(key, 16)) }

// PhraseOf takes at least one token, and at most LongestPhrase.
func PhraseOf(tokens []lex.Token) Phrase {
	return Phrase{lex.PhraseKey(tokens), Slot(tokens[0].Key), Slot(tokens[len(tokens)-1].Key), uint8(len(tokens))}
}

// Single is the phrase of one token.
func Single(key uint64) Phrase { return Phrase{key, Slot(key), Slot(key), 1} }

// Field stands for a key, or else for a column.
type Field uint32

// Fact is a value in a payload.
type Fact struct {
	Phrase
	Value      float64 // as in lex.Token
	Start, End int32
	Field      Field
	keyStart   int32
	keyLength  uint8
	Kind       lex.Kind // Code for a phrase that holds digits
	Step       int8     // as in lex.Token
	// Negative marks a number below zero, and a state that does not hold.
	Negative bool
	// IsState marks one way to word a boolean or a status.
	IsState bool
}

// Label is the key that the fact stands under in its payload, or empty.
func (f *Fact) Label(payload string) string { return payload[f.keyStart:][:f.keyLength] }

// reader finds the facts of JSON, reprs, YAML, XML, tables and plain text alike:
// a run of words before a colon is a key, and any other short run is a value.
type reader struct {
	text       string
	arguments  Arguments
	structured bool
	tagEnd     int32 // of the latest XML tag's name
	facts      []Fact
	run        [LongestPhrase]lex.Token
	length     int  // of the run
	isProse    bool // the run has grown too long
	key        string
	keyStart   int32
	field      Field
	// passedLengths has a bit for the length of each argument, so that few keys are compared with them.
	passedLengths uint64
}

// Append appends the facts of a payload, given the arguments of its call.
func Append(facts []Fact, text string, arguments Arguments) []Fact {
	r := reader{text: text, arguments: arguments, structured: words.IsStructured(text), facts: facts}
	for _, a := range arguments {
		r.passedLengths |= 1 << (len(a.Value) % 64)
	}
	markup := strings.HasPrefix(text, "<")
	var token lex.Token
	for s := lex.ScanPayload(text); s.Next(&token); {
		switch {
		case token.Kind == lex.Member:
			r.endRun(0)
			r.setKey(token.Start, token.End, token.Key)
		case markup && r.opensTag(&token):
			r.readTag(&token)
		case token.Start >= r.tagEnd:
			r.read(&token)
		}
	}
	r.endRun(0)
	return r.facts
}

func (r *reader) opensTag(token *lex.Token) bool {
	before := r.text[:token.Start]
	return strings.HasSuffix(before, "<") || strings.HasSuffix(before, "</")
}

// readTag takes the name of an XML tag for a key.
func (r *reader) readTag(token *lex.Token) {
	const longest = 40
	name := r.text[token.Start:min(len(r.text), int(token.Start)+longest)]
	name = name[:max(0, strings.IndexAny(name, " >"))]
	r.endRun(0)
	r.tagEnd = token.Start + int32(len(name))
	r.setKey(token.Start, r.tagEnd, lex.Join(token.Key, uint64(len(name))))
}

func (r *reader) read(token *lex.Token) {
	switch {
	case token.After(HardMarks):
		r.endRun(token.Gap)
		r.nextCell(token.Gap)
	case r.length > 0 && !token.Glued() && !r.continuesRun(token):
		r.endRun(0)
	case r.length == LongestPhrase:
		r.length, r.isProse = 0, true
	}
	r.run[r.length] = *token
	r.length++
	if token.Kind != lex.Word {
		r.addFigure(token)
	}
}

// continuesRun keeps a figure apart from the words around it. So does a wide gap, as between a table's columns.
func (r *reader) continuesRun(token *lex.Token) bool {
	last := &r.run[r.length-1]
	if !isWordlike(token) || !isWordlike(last) || token.After(lex.Symbol|lex.Dash) {
		return false
	}
	if token.Is(lex.Unspaced) {
		return token.Gap == 0
	}
	return token.Start-last.End <= 1 || r.text[last.End] != ' '
}

func isWordlike(token *lex.Token) bool { return token.Kind == lex.Word || token.Kind == lex.Code }

func (r *reader) nextCell(gap lex.Gap) {
	switch {
	case r.structured || gap&lex.Colon != 0:
	case gap&lex.Newline != 0:
		r.field, r.key = 0, ""
	case gap&(lex.Comma|lex.Bar|lex.Semicolon) != 0 && r.key == "":
		r.field++
	}
}

// endRun is given the marks that follow the run.
func (r *reader) endRun(gap lex.Gap) {
	if r.length == 0 {
		return
	}
	run := r.run[:r.length]
	switch {
	case r.isKey(gap):
		r.readKey(run)
	case r.isProse:
	case len(run) > 1:
		r.addPhrase(run)
	case run[0].Kind == lex.Word:
		r.addWord(&run[0])
	}
	r.length, r.isProse = 0, false
}

func (r *reader) isKey(gap lex.Gap) bool {
	if gap&lex.Colon == 0 || gap&lex.Comma != 0 {
		return false
	}
	// The "web" of "image: web:2.1" opens a value.
	opensValue := r.key != "" && r.run[0].Gap&(lex.Colon|lex.Space|lex.Newline|lex.Open) == lex.Colon|lex.Space
	return gap != lex.Colon || !opensValue
}

func (r *reader) readKey(run []lex.Token) {
	// A payload that opens "Paris: 20" has no field by that name.
	isHeading := !r.structured && r.key == "" && len(r.text) <= Brief && r.text[0]-'a' >= 26 && strings.Count(r.text, ": ") == 1
	if !isHeading {
		r.setKey(run[0].Start, run[len(run)-1].End, lex.PhraseKey(run))
	}
}

func (r *reader) setKey(start, end int32, key uint64) {
	name := r.text[start:end]
	r.key, r.keyStart, r.field = name, start, Field(lex.Spread(key, 32))
	// Results that are keyed by what was asked for still have one field in common.
	if r.passedLengths>>(len(name)%64)&1 != 0 && r.arguments.Pass(name) {
		r.field = math.MaxUint32
	}
}

// IsName reports a fact that stands under "name", "title" or the like in its payload.
func (f *Fact) IsName(payload string) bool {
	key := f.Label(payload)
	switch key {
	case "company", "label", "product", "phone", "phone_number":
		return true
	}
	return strings.HasSuffix(key, "ame") || strings.HasSuffix(key, "itle")
}

func (r *reader) addFigure(token *lex.Token) {
	r.add(Single(token.Key), token.Kind, token, token.End)
	if token.Kind == lex.Date && token.Year() > 0 {
		// Nobody rounds a year.
		year := lex.Token{Value: float64(token.Year()), Start: token.Start, Step: math.MaxInt8}
		r.add(Single(lex.NumberKey(year.Value)), lex.Number, &year, token.End)
	}
	if token.Is(lex.Ambiguous) && (token.Kind == lex.Date || token.Kind == lex.Number && !r.structured) {
		other, _ := token.Other()
		r.add(Single(other.Key), other.Kind, &other, other.End)
	}
	if token.Is(lex.Commas) {
		r.addListed(token)
	}
}

// addListed reads "17,22" as two numbers too.
func (r *reader) addListed(token *lex.Token) {
	start := token.Start
	for piece := range strings.SplitSeq(strings.ReplaceAll(token.In(r.text), " ", ","), ",") {
		var listed lex.Token
		scanner := lex.Scan(piece)
		if scanner.Next(&listed) && listed.Kind == lex.Number {
			listed.Start += start
			r.add(Single(listed.Key), lex.Number, &listed, start+listed.End)
		}
		start += int32(len(piece)) + 1
	}
}

func (r *reader) addPhrase(run []lex.Token) {
	kind := lex.Word
	if slices.ContainsFunc(run, func(t lex.Token) bool { return t.Kind != lex.Word }) {
		kind = lex.Code
	}
	isRange := len(run) == 2 && !isWordlike(&run[0]) && !isWordlike(&run[1])
	if !isRange {
		r.add(PhraseOf(run), kind, &run[0], run[len(run)-1].End)
	}
	r.addStates(run)
}

func (r *reader) addWord(word *lex.Token) {
	if IsTelling(word) && !r.isUnit(word) {
		r.add(Single(word.Key), lex.Word, word, word.End)
	}
	r.addStates(r.run[:1])
}

// IsTelling reports whether a word could be a value or a name on its own.
func IsTelling(word *lex.Token) bool {
	return word.Is(lex.Unspaced) || word.Len() > 5 || word.Len() > 1 && !cue.Of(word).Has(cue.Filler)
}

func (r *reader) isUnit(word *lex.Token) bool {
	if word.After(HardMarks) || word.Is(lex.Capital) && word.Len() > 3 || len(r.facts) == 0 {
		return false
	}
	last := &r.facts[len(r.facts)-1]
	return last.Kind == lex.Number && word.Start-last.End <= 1+int32(len("°"))
}

func (r *reader) add(p Phrase, kind lex.Kind, first *lex.Token, end int32) {
	r.facts = append(r.facts, Fact{
		Phrase: p, Kind: kind, Negative: first.Is(lex.Negative), Step: first.Step,
		Field: r.field, Start: first.Start, End: end, Value: first.Value,
		keyStart: r.keyStart, keyLength: uint8(min(len(r.key), math.MaxUint8)),
	})
}
