package cli

import (
	"cmp"
	"iter"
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
	sink := &tallySink{keep: f.rules.Filter, skipped: []string{}}
	ctx, stop := untilSignalled()
	defer stop()
	run.Do(ctx, job, sink)
	whole := report.Triage{Report: sink.tally.Report(), Skipped: sink.skipped, Failures: sink.told.failures}
	_, err = os.Stdout.Write(plain.Inert(f.format.Append(nil, whole, outputStyle())))
	return cmp.Or(err, cutShort(ctx, job), sink.told.verdict(whole.Totals.Traces))
}

// tallySink counts each trace as soon as it is judged, since their order does not matter to a tally.
type tallySink struct {
	sync.Mutex
	keep    digest.Filter
	tally   triage.Tally
	told    problems
	skipped []string
}

func (s *tallySink) Summarise(ended run.Ended) (nothing run.Summary[struct{}]) {
	s.count(describe.WithoutCalls(ended.Judge, s.keep), describe.Calls(ended.Trace()))
	return nothing
}

func (s *tallySink) Merge(json string) error {
	d, err := digest.Parse(json, s.keep)
	if err == nil {
		s.count(d, slices.Values(d.Calls))
	}
	return err
}

func (s *tallySink) count(d *digest.Trace, calls iter.Seq[digest.Call]) {
	s.Lock()
	defer s.Unlock()
	s.tally.Add(d, calls)
}

func (s *tallySink) Problem(p source.Problem) {
	if p.Minor && p.NotALog {
		s.skipped = append(s.skipped, p.Source)
	} else {
		s.told.tell(p)
	}
}

func (*tallySink) Take(run.Summary[struct{}]) {}
func (*tallySink) Pause(int64) bool           { return true }
