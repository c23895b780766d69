package ui

import (
	"io"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// painter writes each frame as soon as it is made. Bubble Tea's renderer would
// do so only on a clock that never stops, which costs CPU while nothing happens.
// That renderer still owns the terminal's modes, with its clock at the slowest.
type painter struct {
	*model
	painted []string
	alarm   time.Time // when the earliest tickMsg will come, or zero
	rounds  int       // of the guard
	settled bool      // the input had ended at the last repaint
}

// tickMsg says that the time has come for which a frame was asked.
type tickMsg struct{ due time.Time }

const slowestFrameRate = 1

func (p *painter) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg, tea.ResumeMsg, editedMsg:
		p.painted = nil // the screen no longer holds what was painted
	case tea.KeyMsg:
		if actionOf(msg.String()) == redraw {
			p.painted = nil
		}
	case guardMsg:
		return p, p.guard()
	case tickMsg:
		if msg.due.Equal(p.alarm) {
			p.alarm = time.Time{}
		}
	}
	_, command := p.model.Update(msg)
	return p, tea.Batch(command, p.setAlarm())
}

// setAlarm arranges for the frame that the last one asked for, if it asked for any.
func (p *painter) setAlarm() tea.Cmd {
	due := p.clock.due
	if due.IsZero() || !p.alarm.IsZero() && !due.Before(p.alarm) {
		return nil
	}
	p.alarm = due
	return tea.Tick(time.Until(due), func(time.Time) tea.Msg { return tickMsg{due} })
}

// View paints the rows that changed. Bubble Tea always writes a first row, so it is given the true one.
func (p *painter) View() string {
	if p.width == 0 {
		return ""
	}
	rows := strings.Split(p.model.View(), "\n")
	var changes strings.Builder
	if p.painted == nil {
		changes.WriteString(ansi.ResetStyle + ansi.HideCursor)
	}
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
