package name

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/swar"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
)

// Reach is how far into a payload its subject is named, if it is.
const Reach = 400

// MayGiveAlias is a quick test of a payload's opening, before its facts are read, for a key such as "name" or "title".
func MayGiveAlias(opening string, arguments fact.Arguments) bool {
	if len(opening) <= fact.Brief {
		return true
	}
	at := swar.Index(opening, "ame")
	return at >= 0 && !isInSublist(opening[:at], arguments) || swar.Index(opening, "itle") >= 0 || swar.Index(opening, `"phone`) >= 0
}

// OfResult lists the names that a result gives its subject: a company for a ticker, a product for an ID.
func OfResult(payload string, facts []fact.Fact, arguments fact.Arguments) (aliases []Name) {
	for _, f := range namingFacts(payload, facts, arguments) {
		aliases = append(aliases, Name{Phrase: f.Phrase, Grade: Alias})
		if f.Length > 1 {
			aliases = appendShortNames(aliases, payload[f.Start:f.End])
		}
	}
	return aliases
}

// namingFacts is empty for a list, whose names are those of its entries.
func namingFacts(payload string, facts []fact.Fact, arguments fact.Arguments) (naming []fact.Fact) {
	const most, leading = 3, 4
	for i := range facts {
		f := &facts[i]
		if f.IsState || f.Kind != lex.Word && f.Length == 1 {
			continue
		}
		names := f.IsName(payload) || i < leading && isStemOfKey(payload, f, arguments) || i == 0 && opensWithName(payload, f, arguments)
		if !names || isInSublist(payload[:f.Start], arguments) {
			continue
		}
		repeats := slices.ContainsFunc(naming, func(other fact.Fact) bool { return other.Field == f.Field && other.End+3 < f.Start })
		if repeats || len(naming) == most {
			return nil
		}
		naming = append(naming, *f)
	}
	return naming
}

// appendShortNames adds the first word of a name, and the second of two, which may be a surname.
func appendShortNames(aliases []Name, full string) []Name {
	parts := lex.Append(nil, full)
	if len(parts) > 2 {
		parts = parts[:1]
	}
	for i := range parts {
		if word := &parts[i]; word.Is(lex.Capital) && word.Len() > 2 && fact.IsTelling(word) && !cue.Of(word).Has(cue.Abbreviation) {
			aliases = append(aliases, Name{Phrase: fact.Single(word.Key), Grade: Alias, Form: Proper})
		}
	}
	return aliases
}

// isStemOfKey recognises the "patient" that a result gives for a "patient_id".
func isStemOfKey(payload string, f *fact.Fact, arguments fact.Arguments) bool {
	if f.Kind != lex.Word || len(arguments) == 0 {
		return false
	}
	stem, isID := strings.CutSuffix(arguments[0].Key, "_id")
	return isID && words.KeyBefore(payload, int(f.Start)) == stem
}

// opensWithName recognises "Apple Inc. (AAPL): 190".
func opensWithName(payload string, f *fact.Fact, arguments fact.Arguments) bool {
	rest, bracketed := strings.CutPrefix(strings.TrimLeft(payload[f.End:], ". "), "(")
	if f.Start > 0 || !bracketed {
		return false
	}
	inside, _, _ := strings.Cut(rest, ")")
	return arguments.Pass(inside)
}

// isInSublist reports whether a list opens after the payload's echo of an argument: a name there is that of a part.
func isInSublist(before string, arguments fact.Arguments) bool {
	return slices.ContainsFunc(arguments, func(a fact.Argument) bool {
		at := words.IndexWhole(before, a.Value)
		return at >= 0 && strings.Count(before[at:], "[") > strings.Count(before[at:], "]")
	})
}
