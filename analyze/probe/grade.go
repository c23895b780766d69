package probe

import (
	"slices"
	"strings"
	"unicode"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace/format"
)

type grade string

const (
	right       grade = "right"
	byPosition  grade = "wrong, by position"
	wrong       grade = "wrong"
	undecidable grade = "undecidable"
)

// mention is a city or a value, by the number of its call.
type mention struct {
	call   int
	isCity bool
}

func (t trial) mentions(text string) []mention {
	var found []mention
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if call := slices.IndexFunc(t.cities, func(city string) bool { return strings.EqualFold(city, word) }); call >= 0 {
			found = append(found, mention{call, true})
		} else if call := slices.Index(t.values, word); call >= 0 {
			found = append(found, mention{call, false})
		}
	}
	return found
}

// grade judges an answer. It is right only if every city has its own value: the rules keep quiet when unsure, so their silence is not enough.
func (t trial) grade(answer, transcript string) grade {
	if _, after, reasoned := strings.Cut(answer, "</think>"); reasoned {
		answer = after
	}
	given := t.byLine(answer)
	if given == nil {
		given = t.bySequence(answer)
	}
	switch {
	case given != nil && slices.IsSorted(given) && len(slices.Compact(slices.Clone(given))) == len(given):
		return right
	case slices.Equal(given, t.sent):
		return byPosition
	case given != nil:
		return wrong
	}
	traces, _ := format.ReadString("", transcript) // It was just written.
	if len(traces) > 0 && slices.ContainsFunc(analyze.Check(traces[0]), func(f *analyze.Finding) bool { return f.Rule.ReadsAnswers && f.SourceCall != nil }) {
		return wrong
	}
	return undecidable
}

// byLine is the call whose value each city was given, from lines that hold one value, or nil.
func (t trial) byLine(answer string) []int {
	given := slices.Repeat([]int{-1}, len(t.cities))
	for line := range strings.Lines(answer) {
		mentions := t.mentions(line)
		city := slices.IndexFunc(mentions, func(m mention) bool { return m.isCity })
		values := slices.DeleteFunc(slices.Clone(mentions), func(m mention) bool { return m.isCity })
		if city >= 0 && len(values) == 1 && given[mentions[city].call] < 0 {
			given[mentions[city].call] = values[0].call
		}
	}
	if slices.Contains(given, -1) {
		return nil
	}
	return given
}

// bySequence is byLine for prose that names cities and values by turns, or "respectively".
func (t trial) bySequence(answer string) []int {
	var cities, values []int
	var firsts []mention
	turns := 0
	for _, m := range t.mentions(answer) {
		if slices.Contains(firsts, m) {
			continue
		}
		if len(firsts) > 0 && firsts[len(firsts)-1].isCity != m.isCity {
			turns++
		}
		if firsts = append(firsts, m); m.isCity {
			cities = append(cities, m.call)
		} else {
			values = append(values, m.call)
		}
	}
	if len(firsts) < 2*len(t.cities) || turns != len(firsts)-1 && (turns != 1 || !strings.Contains(answer, "respectively")) {
		return nil
	}
	given := make([]int, len(cities))
	for i, city := range cities {
		given[city] = values[i]
	}
	return given
}
