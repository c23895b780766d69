package cli

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"github.com/crosswire-tui/crosswire/samples"
	"github.com/crosswire-tui/crosswire/ui"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
)

// showRecent is what crosswire does alone on a terminal.
func showRecent(job run.Job, view session.View, screen ui.Options) error {
	if job.Inputs = inputs.Recent(); len(job.Inputs) > 0 {
		screen.Recent = true
		return show(job, view, screen)
	}
	fmt.Print(`Found no recent log of Claude Code, Codex, Copilot, Cursor or another agent.
Open one with: crosswire FILE

Open the demo instead? [Y/n] `)
	answer, err := bufio.NewReader(os.Stdin).ReadString('\n')
	if answer = strings.ToLower(strings.TrimSpace(answer)); err == nil && (answer == "" || answer[0] == 'y') {
		return showSamples(samples.Names(), screen)
	}
	return nil
}
