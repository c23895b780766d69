package ui

import (
	"io"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// painter writes each frame as soon as it is made. Bubble Tea's renderer would
// do so only on a clock that never stops, which costs CPU while nothing happens.
// That renderer still owns the terminal's modes, with its clock at the slowest.
type painter struct {
	*model
	painted []string
}

const slowestFrameRate = 1

func (p *painter) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg.(type) {
	case tea.WindowSizeMsg, tea.ResumeMsg, editedMsg:
		p.painted = nil // the screen no longer holds what was painted
	}
	_, command := p.model.Update(msg)
	return p, command
}

// View paints the rows that changed. Bubble Tea always writes a first row, so it is given the true one.
func (p *painter) View() string {
	if p.width == 0 {
		return ""
	}
	rows := strings.Split(p.model.View(), "\n")
	var changes strings.Builder
	for y, row := range rows {
		if y < len(p.painted) && row == p.painted[y] {
			continue
		}
		changes.WriteString(ansi.CursorPosition(1, y+1) + row)
		// After a full row the cursor is still on its last cell, which would be erased.
		if ansi.StringWidth(row) < p.width {
			changes.WriteString(ansi.EraseLineRight)
		}
	}
	if p.painted = rows; changes.Len() > 0 {
		if _, err := io.WriteString(p.terminal, changes.String()); err != nil {
			p.painted = nil
		}
	}
	return rows[0]
}
