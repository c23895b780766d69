package ui

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// Some things happen behind the program's back and send no signal. A producer shares the terminal: it
// writes over the screen with its standard error, and Node puts back the terminal's old mode when it
// exits. A saved file may be changed. So a guard makes its rounds.

type guardMsg struct{}

const (
	guardInterval = 200 * time.Millisecond
	// roundsPerFrame is how often the guard makes a frame, which is what looks at the files.
	roundsPerFrame = 5
)

func (p *painter) Init() tea.Cmd { return tea.Batch(p.model.Init(), nextRound(guardInterval)) }

func nextRound(after time.Duration) tea.Cmd {
	return tea.Tick(after, func(time.Time) tea.Msg { return guardMsg{} })
}

func (p *painter) guard() tea.Cmd {
	if p.ready && !p.hasProducer {
		_, command := p.Update(tickMsg{})
		return tea.Batch(command, nextRound(roundsPerFrame*guardInterval))
	}
	p.rounds++
	retaken := retakeTerminal()
	// Once the input has ended the screen is left alone, since painting it clears a selection in some terminals.
	if retaken || p.rounds%roundsPerFrame == 0 && !p.settled {
		p.painted = nil
		p.settled = p.ready && !p.clock.live
	}
	return nextRound(guardInterval)
}
