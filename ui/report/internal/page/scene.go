package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

// Scene is a finding or a failure, with the wires of its batch.
type Scene struct {
	digest.Finding
	Place string
	Wires *Wires
	// Pieces are the finding's sentence.
	Pieces []Piece
}

// Piece is a part of a sentence. A marked one is a value that does not belong there.
type Piece struct {
	Text   string
	Marked bool
}

// NewScene takes the trace of the finding, which may be nil.
func NewScene(t *digest.Trace, f digest.Finding) Scene {
	const longestSentence = 600
	s := Scene{Finding: f, Place: fmt.Sprintf("%s:%d", f.Source, f.Line), Pieces: pieces(plain.Excerpt(f.Sentence, longestSentence), f.Values)}
	if t != nil {
		s.Place = fmt.Sprintf("%s:%d", cmp.Or(f.Source, t.Source), f.Line)
		batch, about := t.Around(f.Call, f.Line)
		s.Wires = NewWires(batch, about)
	}
	return s
}

// pieces marks each value where it first stands as a whole word.
func pieces(sentence string, values []string) (list []Piece) {
	isInWord := func(r rune) bool { return unicode.IsDigit(r) || r < unicode.MaxLatin1 && unicode.IsLetter(r) }
	values, start := slices.Clone(values), 0
	for at := range len(sentence) {
		before, _ := utf8.DecodeLastRuneInString(sentence[:at])
		i := slices.IndexFunc(values, func(value string) bool { return value != "" && strings.HasPrefix(sentence[at:], value) })
		if i >= 0 && at >= start && !isInWord(before) {
			list = append(list, Piece{sentence[start:at], false}, Piece{values[i], true})
			start = at + len(values[i])
			values = slices.Delete(values, i, i+1)
		}
	}
	if start < len(sentence) {
		list = append(list, Piece{sentence[start:], false})
	}
	return list
}

// Wires joins calls, in issue order, to their results, in completion order.
type Wires struct {
	Calls, Results []End
	Paths          []Path
}

// End is a call or a result.
type End struct {
	digest.Call
	Latency  string
	Selected bool
}

// Path runs between two rows, whose middles are at these heights if a row is two high. An open one has no result to reach.
type Path struct {
	From, To       int
	Open, Selected bool
}

// Height is that of all the rows, as a Path measures it.
func (w *Wires) Height() int { return 2 * len(w.Calls) }

// NewWires draws a batch, with the call at an index standing out. It is nil for an empty batch.
func NewWires(batch []digest.Call, selected int) *Wires {
	if len(batch) == 0 {
		return nil
	}
	w := new(Wires)
	for i, call := range batch {
		end := End{call, spellLatency(call), i == selected}
		w.Calls = append(w.Calls, end)
		if call.Completed != nil {
			w.Results = append(w.Results, end)
		}
	}
	slices.SortFunc(w.Results, func(a, b End) int { return *a.Completed - *b.Completed })
	// A call without a result keeps its own row, to say so.
	for row, end := range w.Calls {
		if end.Completed == nil {
			w.Results = slices.Insert(w.Results, row, end)
		}
	}
	for row, end := range w.Calls {
		to := slices.IndexFunc(w.Results, func(result End) bool { return result.Issued == end.Issued })
		w.Paths = append(w.Paths, Path{2*row + 1, 2*to + 1, end.Completed == nil, end.Selected})
	}
	return w
}

func spellLatency(call digest.Call) string {
	if call.LatencyMS == nil {
		return ""
	}
	latency := plain.Duration(time.Duration(*call.LatencyMS * float64(time.Millisecond)))
	switch {
	case call.AtMost:
		return "≤" + latency
	case call.Observed:
		return "~" + latency
	}
	return latency
}
