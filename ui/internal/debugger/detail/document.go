package detail

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/prose"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/pretty"
	"github.com/crosswire-tui/crosswire/ui/internal/said"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/syntax"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// texts lays out the selection's texts, and keeps the last few.
type texts struct {
	pane.View
	documents layout.Cache[documentKey, []styled.Line]
}

// MainText is the selection's result or, failing that, its other text: the one to copy.
func MainText(v pane.View) (title string, text trace.Span) {
	parts := partsOf(v.Selection(), v.IsRaw())
	last := parts[len(parts)-1]
	if last.span.IsEmpty() {
		last = parts[0]
	}
	return last.title, last.span
}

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
	// isProse is set for a message, and mayHaveMarkup for one that the model did not write.
	isProse, mayHaveMarkup bool
	// arguments is the call's, for a result that may be the file that they name.
	arguments trace.Span
}

// partsOf gives the texts of the selection: one or two, or the log's records that hold them.
func partsOf(on pane.Selection, raw bool) []part {
	var parts []part
	call, result := on.Exchange()
	if call != nil {
		parts = append(parts, part{title: "arguments", span: call.Arguments, place: call.Place})
	}
	switch {
	case result != nil:
		parts = append(parts, resultPart(result, on.Value))
	case call != nil:
		parts = append(parts, part{title: "result", absent: "no result: " + call.Status().String()})
	case !on.Turn.Reasoning.IsEmpty() && !raw:
		parts = append(parts, part{title: "reasoning", span: on.Turn.Reasoning, place: on.Turn.Place, isProse: true})
	}
	onlyReasons := len(parts) > 0 && on.Turn.Text.IsEmpty()
	if call == nil && result == nil && !onlyReasons {
		parts = append(parts, part{title: "text", span: on.Turn.Text, place: on.Turn.Place, isProse: true, mayHaveMarkup: on.Turn.Role != trace.Assistant})
	}
	for i := range parts {
		p := &parts[i]
		p.words = cmp.Or(p.words, on.Match)
		if raw {
			*p = part{title: "record of the " + p.title, span: p.place.Record, place: p.place, absent: p.absent, words: p.words, raw: true}
		}
	}
	return parts
}

func resultPart(result *trace.Result, holding *prose.Value) part {
	p := part{title: "result", span: result.Payload, place: result.Place}
	if result.Call != nil && result.Status == trace.OK {
		p.arguments = result.Call.Arguments
	}
	if holding != nil {
		p.mark, p.words = pretty.Range{Start: holding.Found.Start, End: holding.Found.End}, holding.Text
	}
	return p
}

func (p part) heading(t *trace.Trace, look *theme.Theme) styled.Line {
	line := styled.Text(" "+p.title, look.Strong)
	if p.absent != "" {
		return line
	}
	line = line.Add(" · "+spellPlace(t, p.place), look.Dim)
	if size := p.span.Size(); size >= 1000 {
		line = line.Add(" · "+pretty.Size(size), look.Dim)
	}
	return line
}

func spellPlace(t *trace.Trace, p trace.Place) string {
	line := fmt.Sprintf("line %d", p.Line)
	if name := t.SourceOf(p); name != t.Source {
		line += " of " + plain.Line(filepath.Base(name))
	}
	if p.Message == trace.NoMessage {
		return line
	}
	return fmt.Sprintf("%s · messages.%d", line, p.Message)
}

type documentKey struct {
	part           part
	width, maxRows int
}

// document lays out a part in at most maxRows rows, or one more that says it was cut.
func (t *texts) document(p part, width, maxRows int) []styled.Line {
	const kept = 8
	return t.documents.Get(documentKey{p, width, maxRows}, kept, func() []styled.Line {
		rows := t.layDocument(p, width-2, maxRows)
		for i, row := range rows {
			rows[i] = styled.Join(styled.Blank(1), row)
		}
		return rows
	})
}

func (t *texts) layDocument(p part, width, maxRows int) []styled.Line {
	if p.span.IsEmpty() {
		return []styled.Line{styled.Text(cmp.Or(p.absent, "empty"), t.Theme.Payload.Remark)}
	}
	limit, rest := parseLimit, t.TooLong()
	if maxRows < allRows {
		limit, rest = previewLimit, styled.Text("… "+t.KeyOf(pane.Detail)+" shows more", t.Theme.Payload.Remark)
	}
	text, mark := t.textAround(p, limit)
	partial := p.span.Size() > limit
	options := pretty.Options{
		Palette: t.Theme.Payload, Width: width, MaxRows: maxRows, Mark: mark, Verbatim: p.raw, Partial: partial,
		Brief: maxRows < allRows, IsProse: p.isProse, Language: t.languageOf(p, text),
	}
	var rows []styled.Line
	if readable := readableForm(p, text); readable != text {
		rows, _ = pretty.Rows(readable, pretty.Options{Palette: options.Palette, Width: width, MaxRows: maxRows, IsProse: true})
		rows = append(rows, nil, styled.Text("with the agent's markup:", t.Theme.Payload.Remark).Cut(width))
		options.MaxRows = max(0, maxRows-len(rows))
	}
	logged, whole := pretty.Rows(text, options)
	rows = append(rows, logged...)
	if !whole || partial {
		rows = append(rows, rest)
	}
	return rows
}

func readableForm(p part, text string) string {
	if p.mayHaveMarkup {
		text, _ = said.Readable(text)
	}
	return text
}

// languageOf is the language of a result that shows a file. A line or two only say how the call went.
func (t *texts) languageOf(p part, text string) *syntax.Language {
	const longest = 64 << 10
	if p.arguments.IsEmpty() || p.arguments.Size() > longest || strings.Count(text, "\n")+strings.Count(text, `\n`) < 3 {
		return nil
	}
	return pretty.LanguageRead(t.Trace.Text(p.arguments))
}

const (
	// parseLimit is the longest text that is read whole, as JSON must be. It leaves room for an image in base64.
	parseLimit = 16 << 20
	// previewLimit takes its place where only the first rows are wanted.
	previewLimit = 256 << 10
	allRows      = 50_000
)

// textAround reads a part, or enough of a huge one to show its mark.
func (t *texts) textAround(p part, limit int) (string, pretty.Range) {
	const lead = 1 << 10
	text, mark := t.Trace.Head(p.span, max(limit, p.mark.End+lead)), p.mark
	if mark.End == 0 {
		mark = locate(text, p.words)
	}
	if skipped := min(mark.Start, len(text)) - lead; mark.Start > pane.DocumentLimit/2 && skipped > 0 {
		const ellipsis = "…"
		shift := skipped - len(ellipsis)
		return ellipsis + text[skipped:], pretty.Range{Start: mark.Start - shift, End: mark.End - shift}
	}
	return text, mark
}

// locate is where text holds some words, whatever their case.
func locate(text, words string) pretty.Range {
	pattern, err := regexp.Compile("(?i)" + regexp.QuoteMeta(words))
	if err != nil || words == "" {
		return pretty.Range{}
	}
	if at := pattern.FindStringIndex(text); at != nil {
		return pretty.Range{Start: at[0], End: at[1]}
	}
	return pretty.Range{}
}

// markedRow is the first row that holds a document's mark, or zero.
func markedRow(rows []styled.Line) int {
	return max(0, slices.IndexFunc(rows, func(row styled.Line) bool {
		return slices.ContainsFunc(row, func(span styled.Span) bool { return span.Tag == pretty.Marked })
	}))
}
