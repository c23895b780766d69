package cli

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/export"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
)

// redactFlag asks for a report without secrets.
type redactFlag bool

func (f *redactFlag) addTo(command *cobra.Command) {
	command.Flags().BoolVar((*bool)(f), "redact", false, "replace passwords, keys, tokens and e-mail addresses with stand-ins")
}

// learn reads a job's input ahead, since a secret that one trace gives away may stand bare in an earlier one.
// A pipe is held for the job to read again, unless the report is live. The result is nil without the flag.
func (f redactFlag) learn(ctx context.Context, job *run.Job, isLive bool) *export.Secrets {
	if !f {
		return nil
	}
	ahead := *job
	ahead.Follow, ahead.Inputs = false, nil
	held := map[int]*strings.Builder{}
	for i, input := range job.Inputs {
		switch {
		case !input.Live:
			ahead.Inputs = append(ahead.Inputs, input.Saved(nil))
		case !isLive:
			held[i] = new(strings.Builder)
			ahead.Inputs = append(ahead.Inputs, input.Saved(held[i]))
		}
	}
	sink := &learningSink{secrets: new(export.Secrets)}
	run.Do(ctx, ahead, sink)
	sink.secrets.IsComplete = !job.Follow && len(ahead.Inputs) == len(job.Inputs)
	job.Inputs = slices.Clone(job.Inputs)
	for i, text := range held {
		job.Inputs[i] = inputs.Text(job.Inputs[i].Name, text.String())
	}
	return sink.secrets
}

// learningSink leaves problems to the run that follows.
type learningSink struct {
	sync.Mutex
	secrets *export.Secrets
}

func (s *learningSink) Summarise(ended run.Ended) (nothing run.Summary[struct{}]) {
	s.secrets.Learn(ended.Trace())
	return nothing
}

func (s *learningSink) Merge(json string) error {
	d, err := digest.Parse(json, digest.Filter{})
	if err == nil {
		s.secrets.LearnSaved(d)
	}
	return err
}

func (*learningSink) Problem(source.Problem)     {}
func (*learningSink) Take(run.Summary[struct{}]) {}
func (*learningSink) Pause(int64) bool           { return true }
