package theme

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// Call is the style of a call's wire, number and values. Without a call it is that of a failure.
func (t *Theme) Call(c *trace.Call) styled.Style {
	if c == nil {
		return t.Bad
	}
	return t.calls[int(c.Issued-1)%len(t.calls)]
}

// Status is the style of a status.
func (t *Theme) Status(s trace.Status) styled.Style {
	switch s {
	case trace.OK:
		return t.Good
	case trace.Pending, trace.Cancelled:
		return t.Warning
	}
	return t.Bad.Bold()
}

// Severity is how a finding is marked.
func (t *Theme) Severity(s analyze.Severity) (symbol string, style styled.Style) {
	switch s {
	case analyze.Error:
		return "✖", t.Bad
	case analyze.Warning:
		return "▲", t.Warning
	}
	return "◦", t.Dim
}

// Margin is the three cells that start a row: the selection's bar, and a finding's symbol.
func (t *Theme) Margin(selected bool, f *analyze.Finding) styled.Line {
	symbol, style := " ", styled.Style{}
	if f != nil {
		symbol, style = t.Severity(f.Rule.Severity)
	}
	return t.bar(selected).Add(symbol+" ", style)
}

func (t *Theme) bar(selected bool) styled.Line {
	if selected {
		return styled.Text("▌", t.Accent)
	}
	return styled.Text(" ", t.Accent)
}

// FailureMargin is Margin for a row that may have failed. Of findings, only a note gives way to that.
func (t *Theme) FailureMargin(selected bool, f *analyze.Finding, failed bool) styled.Line {
	if failed && (f == nil || f.Rule.Severity == analyze.Note) {
		return t.bar(selected).Add("! ", t.Bad.Bold())
	}
	return t.Margin(selected, f)
}

// MarginWidth is the width of Margin.
const MarginWidth = 3

// Highlight fits a line to width, and shades it if it is selected.
func (t *Theme) Highlight(line styled.Line, width int, selected bool) styled.Line {
	line = line.Fit(width)
	if selected {
		return line.With(t.Selected)
	}
	return line
}

// ListRow is a row of a list or a menu, with the selection's bar and shade if it is selected.
func (t *Theme) ListRow(line styled.Line, width int, selected bool) styled.Line {
	return t.Highlight(styled.Join(t.bar(selected), line), width, selected)
}

// Divider is a rule that carries a title, and a remark at its right end.
func (t *Theme) Divider(title, remark styled.Line, width int) styled.Line {
	left, right := styled.Text("─", t.Rule), styled.Line(nil)
	if len(title) > 0 {
		left = styled.Join(left, styled.Blank(1), title, styled.Blank(1))
	}
	if len(remark) > 0 && left.Width()+remark.Width()+3 <= width {
		right = styled.Join(styled.Blank(1), remark).Add(" ─", t.Rule)
	}
	fill := strings.Repeat("─", max(0, width-left.Width()-right.Width()))
	return styled.Join(left.Add(fill, t.Rule), right).Cut(width)
}

// Beside sets two columns side by side, with a rule between them.
func (t *Theme) Beside(left, right []styled.Line, leftWidth, height int) []styled.Line {
	rows, right := layout.Fill(left, height), layout.Fill(right, height)
	for y := range rows {
		rows[y] = styled.Join(rows[y].Fit(leftWidth).Add("│", t.Rule), right[y])
	}
	return rows
}

// Advice is the paragraphs of a finding's cause and fix. Either may be empty.
func (t *Theme) Advice(cause, fix string, width int) (causeRows, fixRows []styled.Line) {
	return t.Remark("Cause", cause, width), t.Remark("Fix", fix, width)
}

// Remark is a paragraph after a short label. It has no rows without text.
func (t *Theme) Remark(label, text string, width int) []styled.Line {
	if text == "" {
		return nil
	}
	return layout.Paragraph(styled.Text(label, t.Accent).Fit(len("Cause ")), styled.Text(text, styled.Style{}), width)
}

// Severities counts the findings of each severity that has any.
func (t *Theme) Severities(errors, warnings, notes int) (line styled.Line) {
	for i, n := range [...]int{errors, warnings, notes} {
		severity := analyze.Error - analyze.Severity(i)
		if n > 0 {
			symbol, style := t.Severity(severity)
			line = line.Add("  "+symbol+" "+plain.Count(n, severity.String()), style)
		}
	}
	return line
}

// Footnote is the label that ties a value to its call.
func (t *Theme) Footnote(c *trace.Call) string {
	if c == nil {
		return "?"
	}
	number := strconv.Itoa(int(c.Issued))
	if t.ascii {
		return "^" + number
	}
	return strings.Map(func(digit rune) rune { return superscripts[digit-'0'] }, number)
}

var superscripts = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")

// asciiStandIns gives each symbol of the screen an ASCII character of the same width.
var asciiStandIns = func() map[rune]rune {
	table := map[rune]rune{}
	for standIn, symbols := range map[rune]string{
		'-': "─·–−", '|': "│║▏┆", '=': "━▄▅", '_': "▁▂▃", '#': "┃┛┗┻┓┏┳┫┣█▇▆", '.': "╮╭╌░◦", '\'': "╯╰", ':': "╎╏", '~': "╍…",
		'+': "┼┴┬┤├╜╙╖╓╢╟╨╥╫✔", 'o': "●", 'O': "○", '>': "▌→↳▸", '<': "←◂", '^': "↑", 'v': "↓▾", 'x': "✖", '!': "▲",
	} {
		for _, symbol := range symbols {
			table[symbol] = standIn
		}
	}
	return table
}()

// Spell is finished text as the terminal gets it.
func (t *Theme) Spell(text string) string {
	if !t.ascii {
		return text
	}
	return strings.Map(func(r rune) rune { return cmp.Or(asciiStandIns[r], r) }, text)
}
