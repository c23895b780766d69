package cli

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// problems tells of what is wrong with the input, on standard error.
type problems struct {
	failures int
	skipped  int // files in a directory that are not logs
}

// A directory may hold any number of other files.
const mostSkippedTold = 20

func (ps *problems) tell(p source.Problem) {
	if !p.Minor {
		ps.failures++
	} else if p.NotALog {
		if ps.skipped++; ps.skipped > mostSkippedTold {
			return
		}
		p.Cause = "skipped: " + p.Cause
	}
	complain(p.Error())
	if p.Advice != "" {
		complain(p.Advice)
	}
}

// verdict is how a command that read so many traces ends, if it found nothing worse.
func (ps *problems) verdict(traces int) error {
	if ps.skipped > mostSkippedTold {
		complain(fmt.Sprintf("skipped %s in all; triage --format json names them", plain.Count(ps.skipped, "file")))
	}
	switch {
	case ps.failures > 0:
		return incomplete
	case traces == 0:
		complain("found no log")
		return incomplete
	}
	return nil
}
