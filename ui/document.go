package ui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/pretty"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// documentLimit is the most bytes of one text that are laid out.
const documentLimit = 2 << 20

// part is one text of the selection, such as its arguments or its result.
type part struct {
	title string
	span  trace.Span
	place trace.Place
	// absent says why there is no text.
	absent string
	// mark is the bytes to highlight; failing that, the first match of words is.
	mark  pretty.Range
	words string
	raw   bool
}

// parts are the texts of the selection: one or two, or the log's records that hold them.
func (s *scene) parts(raw bool) []part {
	on := s.selection
	var parts []part
	call, result := on.exchange()
	if call != nil {
		parts = append(parts, part{title: "arguments", span: call.Arguments, place: call.Place})
	}
	switch {
	case result != nil:
		parts = append(parts, resultPart(result, on.value))
	case call != nil:
		parts = append(parts, part{title: "result", absent: "no result: " + call.Status().String()})
	case !on.turn.Reasoning.IsEmpty() && !raw:
		parts = append(parts, part{title: "reasoning", span: on.turn.Reasoning, place: on.turn.Place})
	}
	if call == nil && result == nil && (len(parts) == 0 || !on.turn.Text.IsEmpty()) {
		parts = append(parts, part{title: "text", span: on.turn.Text, place: on.turn.Place})
	}
	for i := range parts {
		p := &parts[i]
		if p.words = cmp.Or(p.words, on.match); raw {
			p.title, p.span, p.mark, p.raw = "record of the "+p.title, p.place.Record, pretty.Range{}, true
		}
	}
	return parts
}

func resultPart(result *trace.Result, holding *value) part {
	p := part{title: "result", span: result.Payload, place: result.Place}
	if holding != nil {
		p.mark, p.words = pretty.Range{Start: holding.found.Start, End: holding.found.End}, holding.Text
	}
	return p
}

func (p part) heading(look *theme) styled.Line {
	line := styled.Text(" "+p.title, look.strong)
	if p.absent != "" {
		return line
	}
	line = line.Add(" · "+spellPlace(p.place), look.dim)
	if size := p.span.Size(); size >= 1000 {
		line = line.Add(" · "+pretty.Size(size), look.dim)
	}
	return line
}

func spellPlace(p trace.Place) string {
	if p.Message == trace.NoMessage {
		return fmt.Sprintf("line %d", p.Line)
	}
	return fmt.Sprintf("line %d · messages.%d", p.Line, p.Message)
}

type documentKey struct {
	part           part
	width, maxRows int
}

// document lays out a part in at most maxRows rows, or one more that says it was cut.
func (s *scene) document(p part, width, maxRows int) []styled.Line {
	const kept = 8
	key := documentKey{p, width, maxRows}
	rows, known := s.documents[key]
	if !known {
		rows = s.layDocument(p, width-2, maxRows)
		for i, row := range rows {
			rows[i] = styled.Join(styled.Blank(1), row)
		}
		remember(&s.documents, key, rows, kept)
	}
	return rows
}

func (s *scene) layDocument(p part, width, maxRows int) []styled.Line {
	if p.span.IsEmpty() {
		return []styled.Line{styled.Text(cmp.Or(p.absent, "empty"), s.theme.payload.Remark)}
	}
	limit, rest := parseLimit, s.remainder()
	if maxRows < allRows {
		limit, rest = previewLimit, styled.Text("… "+showDetail.key()+" shows more", s.theme.payload.Remark)
	}
	text, mark := s.textAround(p, limit)
	partial := p.span.Size() > limit
	rows, whole := pretty.Rows(text, pretty.Options{
		Palette: s.theme.payload, Width: width, MaxRows: maxRows, Mark: mark, Verbatim: p.raw, Partial: partial,
	})
	if !whole || partial {
		rows = append(rows, rest)
	}
	return rows
}

const (
	// parseLimit is the longest text that is read whole, as JSON must be. It leaves room for an image in base64.
	parseLimit = 16 << 20
	// previewLimit takes its place where only the first rows are wanted.
	previewLimit = 256 << 10
	allRows      = 50_000
)

// textAround reads a part, or enough of a huge one to show its mark.
func (s *scene) textAround(p part, limit int) (string, pretty.Range) {
	const lead = 1 << 10
	text, mark := s.trace.Head(p.span, max(limit, p.mark.End+lead)), p.mark
	if mark.End == 0 {
		mark = locate(text, p.words)
	}
	if skipped := min(mark.Start, len(text)) - lead; mark.Start > documentLimit/2 && skipped > 0 {
		const ellipsis = "…"
		shift := skipped - len(ellipsis)
		return ellipsis + text[skipped:], pretty.Range{Start: mark.Start - shift, End: mark.End - shift}
	}
	return text, mark
}

func (s *scene) remainder() styled.Line {
	return styled.Text("… too long to show whole: "+openEditor.key()+" opens it in $EDITOR", s.theme.payload.Remark)
}

// markedRow is the first row that holds a document's mark, or zero.
func markedRow(rows []styled.Line) int {
	return max(0, slices.IndexFunc(rows, func(row styled.Line) bool {
		return slices.ContainsFunc(row, func(span styled.Span) bool { return span.Tag == pretty.Marked })
	}))
}
