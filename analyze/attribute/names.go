package attribute

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/swar"
)

const (
	mostNames   = 64
	longestName = 200
	longestSide = 40
)

// grade is how surely a name means its call.
type grade uint8

const (
	faint   grade = iota // a date, or a number that could be any quantity
	partial              // a word of a longer argument, or of the tool's name
	alias                // a name that the result gives
	whole                // an argument
)

// name is something that an answer may call a source by.
type name struct {
	phrase
	spelling string // as it was passed, if it is so short that only its capitals tell it from a word
	key      string // of the argument, if the name is counted
	grade    grade
	directed bool // it joins two arguments: "A to B"
	proper   bool // it must start with a capital
	counted  bool // it is a small number
}

// namesOf lists what the arguments and the tool's name offer. Which of them tell
// the call from its siblings is decided for each answer.
func (c *cache) namesOf(s *source) []name {
	if s.names != nil {
		return s.names
	}
	s.names = c.nameArena.room(mostNames)
	var scratch [16]lex.Token
	for _, a := range s.arguments {
		if len(a.value) > longestName || isDigit(a.value[0]) && isSetting(a.key) {
			continue
		}
		if tokens := lex.Append(scratch[:0], a.value); len(tokens) > 0 && len(s.names) < mostNames {
			s.addArgument(a, tokens)
		}
	}
	if len(s.arguments) > 1 {
		s.addDirection()
	}
	if len(s.arguments) == 0 {
		words := strings.Join(keyWords(s.call.Tool), " ")
		s.addParts(words, lex.Append(scratch[:0], words))
	}
	s.names = c.nameArena.keep(s.names)
	return s.names
}

func (s *source) addArgument(a argument, tokens []lex.Token) {
	if len(tokens) <= longestPhrase {
		n := name{phrase: phraseOf(tokens), grade: whole}
		switch first := &tokens[0]; {
		case len(tokens) > 1:
		case first.Kind == lex.Date || first.Kind == lex.Time:
			n.grade = faint
		case first.Kind == lex.Number && first.Digits < 3:
			n.counted, n.key = true, a.key
		case first.Kind == lex.Word:
			n.spelling = shortSpelling(first, a.value)
		}
		s.names = append(s.names, n)
	}
	if len(s.arguments) <= 2 && len(tokens) == 1 && tokens[0].Kind == lex.Word && len(a.value) > 3 {
		s.addInflections(a.value, &tokens[0])
	}
	if _, address, isURL := strings.Cut(a.value, "://"); isURL && len(tokens) == 1 {
		s.addParts(address, lex.Append(tokens[:0], address))
	} else if len(tokens) > 1 && len(s.arguments) <= longestLookup+1 {
		s.addParts(a.value, tokens)
	}
}

func shortSpelling(word *lex.Token, text string) string {
	spelling := word.In(text)
	if !word.Is(lex.Unspaced) && (word.Len() <= 2 || !isTelling(word) || word.Len() <= 4 && isUpper(spelling)) {
		return spelling
	}
	return ""
}

// addInflections adds "credit note" and "credit notes" for "creditNote", and the genitive "Zürichs" for "Zürich".
func (s *source) addInflections(noun string, word *lex.Token) {
	if noun[0]-'a' >= 26 {
		if genitive := lex.WithS(word.Key); word.Is(lex.Capital) && noun[len(noun)-1] >= 'a' {
			s.names = append(s.names, name{phrase: phrase{genitive, genitive, 1, 0}, grade: partial, proper: true})
		}
		return
	}
	singular := strings.Join(keyWords(noun), " ")
	for _, form := range [...]string{singular, singular + "s"} {
		var scratch [4]lex.Token
		if tokens := lex.Append(scratch[:0], form); form != noun && len(tokens) > 0 && len(tokens) <= longestPhrase && isTelling(&tokens[0]) {
			s.names = append(s.names, name{phrase: phraseOf(tokens), grade: partial})
		}
	}
}

// addDirection tells the call from A to B from the call from B to A.
func (s *source) addDirection() {
	side := func(prefixes ...string) string {
		for _, a := range s.arguments {
			if len(a.value) <= longestSide && slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(a.key, prefix) }) {
				return a.value
			}
		}
		return ""
	}
	from, to := side("from", "origin", "source", "base"), side("to_", "dest", "target", "quote")
	if at := slices.IndexFunc(s.arguments, func(a argument) bool { return a.key == "to" }); at >= 0 {
		to = s.arguments[at].value
	}
	if from == "" || to == "" {
		return
	}
	for _, joint := range [...]string{" ", " to "} {
		var scratch [longestPhrase]lex.Token
		if tokens := lex.Append(scratch[:0], from+joint+to); len(tokens) > 1 && len(tokens) <= longestPhrase {
			s.names = append(s.names, name{phrase: phraseOf(tokens), grade: whole, directed: true})
		}
	}
}

// addParts adds the pieces of a query, path or command: its words, and a file's name.
func (s *source) addParts(text string, tokens []lex.Token) {
	if slash := strings.LastIndexByte(text, '/'); slash >= 0 && !strings.Contains(text, " ") {
		from := slices.IndexFunc(tokens, func(t lex.Token) bool { return int(t.Start) > slash })
		if from > 0 && len(tokens)-from > 1 && len(tokens)-from <= longestPhrase {
			s.names = append(s.names, name{phrase: phraseOf(tokens[from:]), grade: whole})
		}
	}
	for i := 0; i < len(tokens) && len(s.names) < mostNames; i++ {
		token, part := &tokens[i], name{phrase: phraseOf(tokens[i : i+1]), grade: partial}
		switch {
		case token.Is(lex.Unspaced):
			if i+1 == len(tokens) || tokens[i+1].Gap != 0 || !tokens[i+1].Is(lex.Unspaced) {
				continue
			}
			part.phrase = phraseOf(tokens[i : i+2])
		case token.Kind == lex.Word:
			if token.Len() < 2 || cue.Of(token) != 0 {
				continue
			}
			part.spelling = shortSpelling(token, text)
		case token.Kind == lex.Number && token.Digits < 3:
			if i == 0 || !token.Glued() || tokens[i-1].Kind != lex.Word {
				continue
			}
			part.phrase = phraseOf(tokens[i-1 : i+1])
		case token.Kind != lex.Code && (token.Kind != lex.Number || token.Step < 0 || token.Digits < 3):
			part.grade = faint
		}
		s.names = append(s.names, part)
	}
}

// appendAliases adds the names that a result gives its subject: a company for a ticker, a product for an ID.
func (s *source) appendAliases(aliases []name, p *payload) []name {
	const most, mostLeading = 3, 4
	named := make([]*fact, 0, most+1)
	for i := range p.facts {
		if f := &p.facts[i]; (f.isName || i < mostLeading && s.isStemOfKey(p.text, f)) && (f.kind == lex.Word || f.length > 1) && len(named) <= most && !s.isInSublist(p.text[:f.start]) {
			named = append(named, f)
		}
	}
	if len(named) == 0 && s.opensWithName(p) {
		named = append(named, &p.facts[0])
	}
	for i, f := range named {
		if len(named) > most || slices.ContainsFunc(named[:i], func(other *fact) bool { return other.field == f.field && other.end+3 < f.start }) {
			return aliases // the names of a list's entries
		}
	}
	for _, f := range named {
		aliases = append(aliases, name{phrase: f.phrase, grade: alias})
		if f.length > 1 {
			aliases = appendShortNames(aliases, p.text[f.start:f.end])
		}
	}
	return aliases
}

// appendShortNames adds the first word of a name, and the second of two, which may be a surname.
func appendShortNames(aliases []name, full string) []name {
	var scratch [longestPhrase]lex.Token
	words := lex.Append(scratch[:0], full)
	if len(words) > 2 {
		words = words[:1]
	}
	for i := range words {
		if word := &words[i]; word.Is(lex.Capital) && word.Len() > 2 && isTelling(word) && !cue.Of(word).Has(cue.Abbreviation) {
			aliases = append(aliases, name{phrase: phraseOf(words[i : i+1]), grade: alias, proper: true})
		}
	}
	return aliases
}

// isStemOfKey recognises the "patient" that a result gives for a "patient_id".
func (s *source) isStemOfKey(payload string, f *fact) bool {
	if f.kind != lex.Word || len(s.arguments) == 0 {
		return false
	}
	stem, isID := strings.CutSuffix(s.arguments[0].key, "_id")
	return isID && keyBefore(payload, int(f.start)) == stem
}

// opensWithName recognises "Apple Inc. (AAPL): 190".
func (s *source) opensWithName(p *payload) bool {
	if len(p.facts) == 0 || p.facts[0].start > 0 || p.facts[0].kind != lex.Word {
		return false
	}
	rest, bracketed := strings.CutPrefix(strings.TrimLeft(p.text[p.facts[0].end:], ". "), "(")
	inside, _, _ := strings.Cut(rest, ")")
	return bracketed && s.passes(inside)
}

// isInSublist reports whether a list opens after the payload's echo of an argument: a name there is that of a part.
func (s *source) isInSublist(before string) bool {
	return slices.ContainsFunc(s.arguments, func(a argument) bool {
		at := indexWhole(before, a.value)
		return at >= 0 && strings.Count(before[at:], "[") > strings.Count(before[at:], "]")
	})
}

// mayHoldName looks for the end of a key such as "name" or "title".
func (s *source) mayHoldName(payload string) bool {
	at := swar.Index(payload, "ame")
	return at >= 0 && !s.isInSublist(payload[:at]) || swar.Index(payload, "itle") >= 0 || swar.Index(payload, `"phone`) >= 0
}
