package pretty

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// changeOf finds the two strings of an object that are a text before and after an edit.
func changeOf(object tape.Value) (before, after tape.Value, found bool) {
	for key, member := range object.Members() {
		if member.Kind() != tape.String {
			continue
		}
		switch plainKey(key) {
		case "oldstring", "oldstr", "oldtext", "oldcontent", "oldcode", "search", "find":
			before = member
		case "newstring", "newstr", "newtext", "newcontent", "newcode", "replace", "replacement":
			after = member
		}
	}
	return before, after, before.Exists() && after.Exists()
}

// isEditList reports whether a value is a list of nothing but changes.
func isEditList(v tape.Value) bool {
	for _, item := range v.Items() {
		if _, _, found := changeOf(item); !found {
			return false
		}
	}
	return v.Kind() == tape.Array && v.At(0).Exists()
}

// isEdit reports whether an object holds a change, or a list of them.
func isEdit(object tape.Value) bool {
	_, _, found := changeOf(object)
	for _, member := range object.Members() {
		found = found || isEditList(member)
	}
	return found
}

// marksKey reports whether a mark starts in a key within v, which only JSON would show.
func marksKey(v tape.Value, mark Range) bool {
	holds := func(v tape.Value) bool { return v.Offset() <= mark.Start && mark.Start < v.Offset()+len(v.Raw()) }
	if mark.End <= mark.Start || !holds(v) {
		return false
	}
	for _, member := range v.Members() {
		if holds(member) {
			return marksKey(member, mark)
		}
	}
	for _, item := range v.Items() {
		if holds(item) {
			return marksKey(item, mark)
		}
	}
	return v.Kind() == tape.Object
}

// edit writes the file, then the changes, and then the other members, so that a few rows show what matters.
func (p *printer) edit(object tape.Value, mark Range, depth int) {
	var shown []int
	if path := pathOf(object); path.Exists() {
		shown = append(shown, path.Offset())
		p.startLine(depth, 0)
		if p.Brief {
			p.line = append(p.line, styled.Tail(path.Str(), styled.Style{}.Bold(), p.Width-p.line.Width())...)
		} else {
			p.add(path.Str(), decodedRange(path, mark), styled.Style{}.Bold())
		}
	}
	if before, after, found := changeOf(object); found {
		shown = append(shown, before.Offset(), after.Offset())
		p.diff(side{text: before.Str(), mark: decodedRange(before, mark)}, side{text: after.Str(), mark: decodedRange(after, mark)}, depth)
	}
	for key, member := range object.Members() {
		switch {
		case p.full || slices.Contains(shown, member.Offset()):
		case isEditList(member):
			p.edits(member, mark, depth)
		default:
			p.startLine(depth, 2)
			p.punctuate(key + ": ")
			p.value(member, mark, depth)
		}
	}
}

func (p *printer) edits(list tape.Value, mark Range, depth int) {
	for i, item := range list.Items() {
		if p.full {
			return
		}
		if i > 0 {
			p.startLine(depth, 0)
			p.line = p.line.Add("@@", p.Palette.Key)
		}
		p.edit(item, mark, depth)
	}
}

// side is what is left to write of the text before a change, or after it.
type side struct {
	text string
	mark Range
}

func (s *side) take(size int) side {
	taken := side{s.text[:size], s.mark}
	s.text, s.mark = s.text[size:], s.mark.from(size)
	return taken
}

func (p *printer) diff(before, after side, depth int) {
	const longest = 256 << 10 // beyond which all of one text is shown to replace the other
	endsLine := func(s side) bool { return s.text == "" || strings.HasSuffix(s.text, "\n") }
	if !endsLine(before) || !endsLine(after) {
		for _, s := range []*side{&before, &after} {
			if s.text != "" {
				s.text += "\n"
			}
		}
	}
	changes := []udiff.Edit{{End: len(before.text), New: after.text}}
	if len(before.text)+len(after.text) <= longest {
		changes = udiff.Lines(before.text, after.text)
	}
	keep := func(size int, leads bool) {
		kept, same := before.take(size), after.take(size)
		if same.mark.End > 0 && same.mark.Start < size {
			kept = same
		}
		if p.Brief && leads { // only the line before the change
			earlier := kept.take(strings.LastIndexByte(strings.TrimSuffix(kept.text, "\n"), '\n') + 1)
			p.skipped = p.skipped || earlier.text != ""
		}
		p.diffLines(" ", kept, styled.Style{}, depth)
	}
	at := 0
	for _, change := range changes {
		keep(change.Start-at, at == 0)
		p.diffLines("-", before.take(change.End-change.Start), p.Palette.Removed, depth)
		p.diffLines("+", after.take(len(change.New)), p.Palette.Added, depth)
		at = change.End
	}
	keep(len(before.text), false)
}

func (p *printer) diffLines(sign string, s side, style styled.Style, depth int) {
	for line := range strings.Lines(s.text) {
		if p.full {
			return
		}
		p.startLine(depth, 2+indentOf(line))
		p.line = p.line.Add(sign+" ", style)
		p.paint(withoutBreak(line), nil, s.take(len(line)).mark, style)
	}
}
