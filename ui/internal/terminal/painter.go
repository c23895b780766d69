// Package terminal runs an App in a terminal. It paints frames, and sees to signals, job control and the editor.
package terminal

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/crosswire-tui/crosswire/ui/internal/keys"
)

// App is what is shown. Its View is the whole frame.
type App interface {
	Update(tea.Msg) tea.Cmd
	View() string
	// Due is when the last frame wants to be followed by another, or zero.
	Due() time.Time
	Input() Input
}

// Input is what an App is reading. The producer of a live one shares the terminal.
type Input uint8

// The kinds of input.
const (
	Unknown Input = iota
	Saved
	Live
	Ended // it was live
)

// EndMsg asks the App to quit, because of a signal.
type EndMsg struct{}

// Run shows an App until it quits.
func Run(app App, mouse bool) error {
	const slowestFrameRate = 1
	p := &painter{app: app, mouse: mouse}
	program := tea.NewProgram(p, tea.WithFPS(slowestFrameRate), tea.WithAltScreen(), tea.WithoutSignalHandler())
	stop := forwardSignals(program, &p.editing)
	defer stop()
	_, err := program.Run()
	if err != nil && !p.signalled {
		return fmt.Errorf("cannot use the terminal: %w", err)
	}
	return nil
}

// painter writes each frame as soon as it is made. Bubble Tea's renderer would
// do so only on a clock that never stops, which costs CPU while nothing happens.
// That renderer still owns the terminal's modes, with its clock at the slowest.
type painter struct {
	app        App
	mouse      bool
	width      int
	painted    []string
	alarm      time.Time // when the earliest tickMsg will come, or zero
	polls      int
	paintedEnd bool        // the input had ended at the last repaint
	editing    atomic.Bool // an editor has the terminal
	signalled  bool
}

// tickMsg says that the time has come for which a frame was asked.
type tickMsg struct{ due time.Time }

func (p *painter) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		// A terminal that reports no size is taken to have the usual one.
		msg.Width, msg.Height = cmp.Or(msg.Width, 80), cmp.Or(msg.Height, 24)
		p.width, p.painted = msg.Width, nil
		return p, p.forward(msg)
	case editMsg:
		p.editing.Store(true)
		return p, tea.ExecProcess(msg.command, func(err error) tea.Msg { return EditedMsg{err} })
	case EditedMsg, tea.ResumeMsg:
		p.editing.Store(false)
		p.painted = nil
		return p, tea.Batch(p.captureMouse(), p.forward(msg))
	case suspendMsg:
		return p, Suspend()
	case signalMsg:
		wasTyped := msg.signal == os.Interrupt || msg.signal == syscall.SIGQUIT
		if wasTyped && p.editing.Load() {
			return p, nil // It is the editor's.
		}
		p.signalled = true
		return p, p.forward(EndMsg{})
	case pollMsg:
		return p, p.poll()
	case tea.KeyMsg:
		if keys.ActionOf(msg) == keys.Redraw {
			p.painted = nil
		}
	case tickMsg:
		if msg.due.Equal(p.alarm) {
			p.alarm = time.Time{}
		}
	}
	return p, p.forward(msg)
}

func (p *painter) forward(msg tea.Msg) tea.Cmd {
	command := p.app.Update(msg)
	return tea.Batch(command, p.setAlarm())
}

// captureMouse is needed again whenever another program has had the terminal.
func (p *painter) captureMouse() tea.Cmd {
	if !p.mouse {
		return nil
	}
	return tea.EnableMouseCellMotion
}

// setAlarm arranges for the frame that the last one asked for, if it asked for any.
func (p *painter) setAlarm() tea.Cmd {
	due := p.app.Due()
	isCovered := !p.alarm.IsZero() && !due.Before(p.alarm)
	if due.IsZero() || isCovered {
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
	rows := strings.Split(p.app.View(), "\n")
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
	p.painted = rows
	if changes.Len() > 0 {
		if _, err := os.Stdout.WriteString(changes.String()); err != nil {
			p.painted = nil
		}
	}
	return rows[0]
}
