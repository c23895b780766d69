package ui

import (
	"fmt"
	"strconv"

	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// fill cuts or pads rows to exactly height.
func fill(rows []styled.Line, height int) []styled.Line {
	filled := make([]styled.Line, max(0, height))
	copy(filled, rows)
	return filled
}

// beside sets two columns side by side, with a rule between them.
func (t *theme) beside(left, right []styled.Line, leftWidth, height int) []styled.Line {
	rows, right := fill(left, height), fill(right, height)
	for y := range rows {
		rows[y] = styled.Join(rows[y].Fit(leftWidth).Add("│", t.rule), right[y])
	}
	return rows
}

// paragraph wraps text beside a label, within a margin of one cell.
func paragraph(label, text styled.Line, width int) []styled.Line {
	var rows []styled.Line
	label = styled.Join(styled.Blank(1), label)
	for row := range text.Wrap(width-label.Width()-1, 0) {
		rows = append(rows, styled.Join(label, row))
		label = styled.Blank(label.Width())
	}
	return rows
}

// clamp keeps n between low and high, and prefers low when there is nothing between them.
func clamp(n, low, high int) int { return max(low, min(n, high)) }

func digits(n int) int { return len(strconv.Itoa(n)) }

// window is the visible part of a list.
type window struct{ top, height int }

// show moves as little as it can to hold row at, and gives the visible range.
func (w *window) show(at, count, height int) (from, to int) {
	w.top = clamp(w.top, at-height+1, at)
	return w.limit(count, height)
}

// limit keeps the window within its list, and gives the visible range.
func (w *window) limit(count, height int) (from, to int) {
	w.top, w.height = clamp(w.top, 0, count-height), max(0, height)
	return w.top, min(count, w.top+w.height)
}

// position says which rows are visible, unless all are.
func (w *window) position(count int) string {
	if count <= w.height {
		return ""
	}
	return fmt.Sprintf("%d–%d of %d", w.top+1, min(count, w.top+w.height), count)
}

// menu is a list with a cursor. It draws only its visible rows.
type menu struct {
	window
	cursor, count int
}

func (m *menu) scroll(rows int) { m.cursor = clamp(m.cursor+rows, 0, m.count-1) }

func (m *menu) move(a action) { m.scroll(a.distance(m.height)) }

// pick moves the cursor to a visible row, and reports whether it was there already.
func (m *menu) pick(y int) (again bool) {
	at := m.top + y
	if y < 0 || at >= m.count {
		return false
	}
	again, m.cursor = at == m.cursor, at
	return again
}

// keep puts the cursor on an item that has moved, and keeps it on its row of the screen.
func (m *menu) keep(at int) { m.top, m.cursor = m.top+at-m.cursor, at }

func (m *menu) rows(look *theme, width, height int, row func(i int) styled.Line) []styled.Line {
	var rows []styled.Line
	for i, end := m.show(m.cursor, m.count, height); i < end; i++ {
		rows = append(rows, look.highlight(styled.Join(look.margin(i == m.cursor, nil)[:1], row(i)), width, i == m.cursor))
	}
	return rows
}
