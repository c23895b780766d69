package pretty

import (
	"slices"

	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// Mark changes how some bytes of a text are shown. Markdown, syntax, values and matches are all marks on the text as
// it was logged, so none of them moves another.
type Mark struct {
	Range
	Style styled.Style
	// Tag goes to the spans. A mark that has one lies over those that do not, and a positive tag over a negative one.
	Tag         int
	Open, Close string // written around the part
	hidden      bool
}

// painter applies marks to parts of a text, which must be asked for in order.
type painter struct {
	text            string
	base            styled.Style
	waiting, active []Mark
}

func (p *painter) add(marks ...Mark) {
	p.waiting = append(p.waiting, marks...)
	slices.SortStableFunc(p.waiting, func(a, b Mark) int { return a.Start - b.Start })
}

// paint appends a part that has no line break.
func (p *painter) paint(line styled.Line, part Range) styled.Line {
	for at := part.Start; at < part.End; {
		end := min(part.End, p.advance(at))
		style, tag, text := p.base, 0, p.text[at:end]
		if slices.ContainsFunc(p.active, func(m Mark) bool { return m.hidden }) {
			text = ""
		}
		for _, m := range slices.Backward(p.active) {
			if m.Start == at {
				text = m.Open + text
			}
			if m.End == end {
				text += m.Close
			}
		}
		for _, m := range p.active {
			style = style.With(m.Style)
			if tag == 0 || m.Tag > 0 {
				tag = m.Tag
			}
		}
		line, at = line.AddTagged(text, style, tag), end
	}
	return line
}

// advance finds the marks that cover a byte, and returns where they next change.
func (p *painter) advance(at int) (end int) {
	for len(p.waiting) > 0 && p.waiting[0].Start <= at {
		m, place := p.waiting[0], len(p.active)
		for m.Tag == 0 && place > 0 && p.active[place-1].Tag != 0 {
			place--
		}
		p.active, p.waiting = slices.Insert(p.active, place, m), p.waiting[1:]
	}
	p.active = slices.DeleteFunc(p.active, func(m Mark) bool { return m.End <= at })
	end = len(p.text)
	if len(p.waiting) > 0 {
		end = min(end, p.waiting[0].Start)
	}
	for _, m := range p.active {
		end = min(end, m.End)
	}
	return end
}
