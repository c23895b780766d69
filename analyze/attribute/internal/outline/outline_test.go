package outline

import (
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// paths spells each sentence as the first words of those it stands under, and its own.
func paths(text string) string {
	var o Outline
	tokens := lex.Append(nil, text)
	o.Read(text, tokens)
	var all []string
	for i, s := range o.Sentences {
		path := ""
		for at := int32(i); at != None && s.From < s.To; at = o.Sentences[at].Under {
			if above := o.Sentences[at]; above.From < above.To {
				path = "/" + tokens[above.From].In(text) + path
			}
		}
		if s.Column != None {
			path += "^" + tokens[o.Sentences[s.Column].From].In(text)
		}
		if path != "" {
			all = append(all, path)
		}
	}
	return strings.Join(all, " ")
}

func TestSentencesStandUnderTheirHeads(t *testing.T) {
	for text, want := range map[string]string{
		"# A\n## B\nc.\n# D\ne.":                 "/A /A/B /A/B/c /D /D/e",
		"1. A\n   - b\n2. C\n- d":                "/A /A/b /C /C/d",
		"**A**\n\nb.\n\n**C**\n- d":              "/A /A/b /C /C/d",
		"A\nb: 1\n\nC\nd: 2":                     "/A /A/b /C /C/d",
		"One is at St. Anne. Two is not":         "/One /Two",
		"| a | b |\n|---|---|\n| c | d |":        "/a /b /c^a /d^b",
		`{"a":{"b":1},"c":"D:\n- e"}`:            "/a /a/b /c /c/D /c/D/e",
		"<think>\nHidden.\n</think>Shown.":       "/Shown",
		"A:\n```json\n[{\"b\":1}]\n```\n\nDone.": "/A /A/b /Done",
	} {
		if got := paths(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
