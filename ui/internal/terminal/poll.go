package terminal

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// Some things happen behind the program's back and send no signal. A producer shares the terminal: it
// writes over the screen with its standard error, and Node puts back the terminal's old mode when it
// exits. A saved file may be changed. So the painter polls.

type pollMsg struct{}

const (
	pollInterval = 200 * time.Millisecond
	// pollsPerFrame is how often polling makes a frame, which is what looks at the files.
	pollsPerFrame = 5
)

func (p *painter) Init() tea.Cmd { return tea.Batch(p.captureMouse(), nextPoll(pollInterval)) }

func nextPoll(after time.Duration) tea.Cmd {
	return tea.Tick(after, func(time.Time) tea.Msg { return pollMsg{} })
}

func (p *painter) poll() tea.Cmd {
	if p.app.Input() == Saved {
		return tea.Batch(p.forward(tickMsg{}), nextPoll(pollsPerFrame*pollInterval))
	}
	p.polls++
	retaken := retakeTerminal()
	// Once the input has ended the screen is left alone, since painting it clears a selection in some terminals.
	repaintIsDue := p.polls%pollsPerFrame == 0 && !p.paintedEnd
	if retaken || repaintIsDue {
		p.painted = nil
		p.paintedEnd = p.app.Input() == Ended
	}
	return nextPoll(pollInterval)
}
