package run

import (
	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
)

// Job is what to read, and how to judge it.
type Job struct {
	Inputs  []inputs.Input
	Options format.Options
	// Follow reads files on as they grow, and takes up new files below Directories.
	Follow      bool
	Directories []string
	// Until, if it is set, is closed when the followed files will grow no more.
	Until <-chan struct{}
	// NewJudge stands in for analyze.NewJudge, if it is set.
	NewJudge func(*trace.Trace) *analyze.Judge
	// Rules are the ones to run, unless it is nil.
	Rules []*analyze.Rule
}

// Awaited lists the followed files that did not exist at the start.
func (j *Job) Awaited() (names []string) {
	for _, input := range j.Inputs {
		if input.Awaited && j.Follow {
			names = append(names, input.Name)
		}
	}
	return names
}

// Judge judges a trace as far as it goes.
func (j *Job) Judge(t *trace.Trace) *analyze.Judge {
	newJudge := j.NewJudge
	if newJudge == nil {
		newJudge = analyze.NewJudge
	}
	judge := newJudge(t)
	if j.Rules != nil {
		judge.Only(j.Rules)
	}
	judge.Update()
	return judge
}
