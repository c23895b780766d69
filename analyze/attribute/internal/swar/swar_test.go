package swar

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func randomText(random *rand.Rand, most int, pieces ...string) string {
	var text strings.Builder
	for range random.IntN(most + 1) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestSearchesAgreeWithPackageStrings(t *testing.T) {
	random, pieces := rand.New(rand.NewPCG(1, 2)), []string{"a", "a", "b", "`", "\x00", "é", "/", ":", "7"}
	for range 20_000 {
		text, part := randomText(random, 40, pieces...), randomText(random, 4, pieces...)
		if got, want := Index(text, part), strings.Index(text, part); got != want {
			t.Fatalf("Index(%q, %q) = %d, want %d", text, part, got, want)
		}
		if got, want := IndexDigit(text), strings.IndexAny(text, "0123456789"); got != want {
			t.Fatalf("IndexDigit(%q) = %d, want %d", text, got, want)
		}
	}
}
