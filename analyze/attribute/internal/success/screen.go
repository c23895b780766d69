package success

import (
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
)

// Deeds is a set of the lines of deedWords. Sets tell quickly that an answer cannot be at fault, which is so of nearly all.
type Deeds uint64

// Anything holds every deed, and the claims that name none.
const Anything = ^Deeds(0)

// unnamed is the deed of a claim such as "it succeeded".
const unnamed Deeds = 1 << 63

// deedsOf has every word that names a deed, and claimsOf those that can say that something was done.
var deedsOf, claimsOf = func() (names, claims map[string]Deeds) {
	names, claims = map[string]Deeds{}, map[string]Deeds{"through": unnamed, "set": unnamed}
	deed := Deeds(1)
	for line := range strings.Lines(deedWords) {
		for word := range strings.FieldsSeq(strings.Replace(line, ":", "", 1)) {
			names[word] = deed
			if pastForms[word] {
				claims[word] = deed
			}
		}
		deed <<= 1
	}
	for _, list := range []words.List{outcomes, states, passes} {
		for word := range list {
			claims[word] |= unnamed
		}
	}
	return names, claims
}()

// claimShapes holds the lengths of the words of claimsOf, by their first and last letters. It spares most words the lookup.
var claimShapes = func() (lengths [32][32]uint16) {
	for word := range claimsOf {
		lengths[word[0]%32][word[len(word)-1]%32] |= 1 << len(word)
	}
	return lengths
}()

// MayClaim is false for a text that surely says of none of some deeds that it was done. It is much quicker than Claims.
func MayClaim(text string, deeds Deeds) bool {
	isLetter := func(b byte) bool { return b|0x20-'a' < 26 }
	for end := 0; end < len(text); end++ {
		start := end
		for end < len(text) && isLetter(text[end]) {
			end++
		}
		if end > start && claimShapes[text[start]%32][text[end-1]%32]>>(end-start)&1 == 1 && claimsOf[strings.ToLower(text[start:end])]&deeds != 0 {
			return true
		}
	}
	return false
}

// Tool is what a tool's name says of it.
type Tool struct {
	IsLookup bool
	Deeds    Deeds // none, for a lookup
}

// Tools remembers what names say. The zero Tools is empty.
type Tools map[string]Tool

// Of reads a name.
func (ts *Tools) Of(name string) Tool {
	const remembered = 1024
	tool, known := (*ts)[name]
	if known {
		return tool
	}
	a := actionOfTool(name)
	tool.IsLookup = a.isLookup
	for _, root := range a.roots {
		if !a.isLookup {
			tool.Deeds |= deedsOf[root]
		}
	}
	if *ts == nil || len(*ts) == remembered {
		*ts = Tools{}
	}
	(*ts)[strings.Clone(name)] = tool
	return tool
}
