package cli

import (
	"cmp"
	"os"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/describe"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
	"github.com/crosswire-tui/crosswire/ui/report"
)

type triageFlags struct {
	jobFlags
	rules  ruleFlags
	format *report.TriageFormat
}

func triageCommand() *cobra.Command {
	f := triageFlags{format: report.TriageFormats()[0]}
	command := &cobra.Command{
		Use:   "triage [PATH...]",
		Short: "Group the findings of many logs by cause",
		Long: `Group the errors and warnings of many logs by rule, tool and pattern, and sum up
each tool. A PATH may also be the saved output of check --format jsonl, so an
archive can be checked in shards and merged here.

The exit code is 2 if some input could not be judged, and otherwise 0.`,
		Example: `  crosswire triage runs/
  crosswire triage --format markdown shards/*.jsonl > incident.md`,
		RunE: func(_ *cobra.Command, paths []string) error { return f.run(paths) },
	}
	f.addReading(command)
	f.addContract(command)
	f.rules.addTo(command)
	addChoice(command, &f.format, "format", "the report's format", report.TriageFormats()...)
	return command
}

func (f *triageFlags) run(paths []string) error {
	job, err := f.job(paths)
	if err = cmp.Or(f.rules.validate(), err); err != nil {
		return err
	}
	f.rules.Least = digest.Warning
	var tally triage.Tally
	var counting sync.Mutex
	var told problems
	skipped := []string{}
	pass := run.Run{
		Job: job,
		Ended: func(ended run.Ended) run.Outcome {
			d := describe.WithoutCalls(ended.Judge, f.rules.Filter)
			counting.Lock()
			defer counting.Unlock()
			tally.Add(d, describe.Calls(ended.Trace()))
			return run.Outcome{}
		},
		Report: func(json string) error {
			d, err := digest.Parse(json, f.rules.Filter)
			if err == nil {
				counting.Lock()
				defer counting.Unlock()
				tally.Add(d, slices.Values(d.Calls))
			}
			return err
		},
		Problem: func(p source.Problem) {
			if p.Minor && p.NotALog {
				skipped = append(skipped, p.Source)
			} else {
				told.tell(p)
			}
		},
	}
	ctx, stop := untilSignalled()
	defer stop()
	pass.Do(ctx)
	whole := report.Triage{Report: tally.Report(), Skipped: skipped, Failures: told.failures}
	_, err = os.Stdout.Write(plain.Inert(f.format.Append(nil, whole, outputStyle())))
	return cmp.Or(err, cutShort(ctx, job), told.verdict(whole.Totals.Traces))
}
