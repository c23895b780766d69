// Package layout arranges rows, and keeps the visible part of lists that are too long to lay out whole.
package layout

import (
	"fmt"
	"strconv"

	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// Fill cuts or pads rows to exactly height.
func Fill(rows []styled.Line, height int) []styled.Line {
	filled := make([]styled.Line, max(0, height))
	copy(filled, rows)
	return filled
}

// Paragraph wraps text beside a label, within a margin of one cell.
func Paragraph(label, text styled.Line, width int) []styled.Line {
	var rows []styled.Line
	label = styled.Join(styled.Blank(1), label)
	for row := range text.Wrap(width-label.Width()-1, 0) {
		rows = append(rows, styled.Join(label, row))
		label = styled.Blank(label.Width())
	}
	return rows
}

// Clamp keeps n between low and high, and prefers low when there is nothing between them.
func Clamp(n, low, high int) int { return max(low, min(n, high)) }

// Digits is the width of a number.
func Digits(n int) int { return len(strconv.Itoa(n)) }

// Window is the visible part of a list.
type Window struct{ Top, Height int }

// Show moves as little as it can to hold row at, and gives the visible range.
func (w *Window) Show(at, count, height int) (from, to int) {
	w.Top = Clamp(w.Top, at-height+1, at)
	return w.Limit(count, height)
}

// Limit keeps the window within its list, and gives the visible range.
func (w *Window) Limit(count, height int) (from, to int) {
	w.Top, w.Height = Clamp(w.Top, 0, count-height), max(0, height)
	return w.Top, min(count, w.Top+w.Height)
}

// Position says which rows are visible, unless all are.
func (w Window) Position(count int) string {
	if count <= w.Height {
		return ""
	}
	return fmt.Sprintf("%d–%d of %d", w.Top+1, min(count, w.Top+w.Height), count)
}

// List is a window with a cursor.
type List struct {
	Window
	Cursor, Count int
}

// Visible scrolls to the cursor, and gives the range that fits a height.
func (l *List) Visible(height int) (from, to int) { return l.Show(l.Cursor, l.Count, height) }

// Move takes the cursor some rows up or down, and keeps it on the list.
func (l *List) Move(rows int) { l.Cursor = Clamp(l.Cursor+rows, 0, l.Count-1) }

// Pick moves the cursor to a visible row, and reports whether it was there already.
func (l *List) Pick(y int) (again bool) {
	at := l.Top + y
	if y < 0 || at >= l.Count {
		return false
	}
	again, l.Cursor = at == l.Cursor, at
	return again
}

// Keep puts the cursor on an item that has moved, and keeps it on its row of the screen.
func (l *List) Keep(at int) { l.Top, l.Cursor = l.Top+at-l.Cursor, at }

// Cache holds what was laid out. It is emptied when it is full: what is visible soon comes back.
type Cache[K comparable, V any] map[K]V

// Get is the entry for a key, which lay makes if there is none.
func (c *Cache[K, V]) Get(key K, limit int, lay func() V) V {
	entry, known := (*c)[key]
	if known {
		return entry
	}
	if *c == nil || len(*c) >= limit {
		*c = Cache[K, V]{}
	}
	entry = lay()
	(*c)[key] = entry
	return entry
}
