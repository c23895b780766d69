package literal

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
)

// Hole is a place where the printer, or whoever pasted its output, left data out.
type Hole struct {
	Kind HoleKind
	Mark string // what stands there, such as "[Object]"
	At   int    // in the text
	// Keys are those of the members around it, from the outermost.
	Keys []string
}

// HoleKind is what a hole lacks.
type HoleKind uint8

// The kinds of hole. Elements and members are left out of the JSON, and a value's mark stands there as a string.
const (
	LacksValue HoleKind = iota
	LacksElements
	LacksMembers
	LacksText // the end of a string, or all of it
)

func (r *reader) addHole(kind HoleKind, mark string, at int) {
	// Nothing deeper tells more, and each hole has its own copy.
	const mostKeys = 16
	r.holes = append(r.holes, Hole{kind, mark, at, slices.Clone(r.keys[:min(len(r.keys), mostKeys)])})
}

// ellipses are dots, with the count that Node, rich or Google's SDK adds, or with someone's words.
var ellipses = lazy.Regexp(`^(<\.\.\. [^<>\n]*>|(\.{3,}|…)( ?\+\d+|( [\pL\d(][\pL\d ()]*(\.{3,}|…)?))?)`)

// ellipsis is the one at the start of text, or empty.
func ellipsis(text string) string {
	if !strings.HasPrefix(text, "...") && !strings.HasPrefix(text, "…") && !strings.HasPrefix(text, "<...") {
		return ""
	}
	mark := ellipses.FindString(text)
	if after := text[len(mark):]; after != "" && after[0]|0x20-'a' < 26 {
		return "" // Source code spreads a variable so.
	}
	return mark
}

// takeEllipsis moves past one that stands for elements or members.
func (r *reader) takeEllipsis(closer byte) bool {
	mark := ellipsis(r.nearby())
	if mark == "" {
		return false
	}
	if closer == ')' && strings.Count(mark, ")") > strings.Count(mark, "(") {
		mark = mark[:strings.IndexByte(mark, ')')]
	}
	r.addHole(lackIn(closer), strings.TrimSpace(mark), r.at)
	r.at += len(mark)
	return true
}

func lackIn(closer byte) HoleKind {
	if closer == ']' {
		return LacksElements
	}
	return LacksMembers
}

var omission = lazy.Regexp(`(?i)[/*#]\s*[(\[]?(\.\.\.|…|truncated|skipped)|\b(omitted|left out|elided|snip|snipped|for brevity|(more|other|earlier|previous|rest of the) (messages|turns|calls|results|items))\b`)

// noteComment looks at the space from start to r.at. A comment there is a hole if it says so, or is all that its brackets hold.
func (r *reader) noteComment(start int, isAlone bool, closer byte) {
	space := r.text[start:r.at]
	at := strings.IndexAny(space, "/#")
	pointsAtFault := strings.Contains(space, "<-") || strings.Contains(space, "←")
	if at >= 0 && (isAlone || !pointsAtFault && omission.MatchString(space)) {
		comment, _, _ := strings.Cut(space[at:], "\n")
		r.addHole(lackIn(closer), strings.TrimSpace(comment), start+at)
	}
}

// cutText follows a string that Node or rich cut short.
var cutText = lazy.Regexp(`^(\.\.\. \d+ more characters?|\+\d+)`)
