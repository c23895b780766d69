package cli

import (
	"cmp"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/describe"
	"github.com/crosswire-tui/crosswire/ui/internal/export"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
	"github.com/crosswire-tui/crosswire/ui/report"
)

type triageFlags struct {
	jobFlags
	rules  ruleFlags
	format *report.TriageFormat
	scope  triage.Scope
	by     string
	redact redactFlag
}

func triageCommand() *cobra.Command {
	f := triageFlags{format: report.TriageFormats()[0]}
	command := &cobra.Command{
		Use:   "triage [PATH...]",
		Short: "Group the findings of many logs by cause",
		Long: `Group the errors and warnings of many logs by rule, tool and pattern, and their
failed calls by tool and error. Say when each cause began and what its traces
share, and sum up each tool. A PATH may also be the saved output of
check --format shard, so an archive can be checked in shards and merged here.

The exit code is 2 if some input could not be judged, and otherwise 0.`,
		Example: `  crosswire triage runs/
  crosswire triage --since 2h --where tenant=acme --by model runs/
  crosswire triage --format html shards/*.jsonl > incident.html`,
		RunE: func(_ *cobra.Command, paths []string) error { return f.run(paths) },
	}
	f.addReading(command)
	f.addContract(command)
	f.rules.addTo(command)
	f.redact.addTo(command)
	addScope(command, &f.scope)
	command.Flags().StringVar(&f.by, "by", "", "count the causes for each value of this `LABEL`")
	addChoice(command, &f.format, "format", "the report's format; tsv lists every affected trace", report.TriageFormats()...)
	return command
}

func (f *triageFlags) run(paths []string) error {
	job, err := f.job(paths)
	if err = cmp.Or(f.rules.validate(), err); err != nil {
		return err
	}
	f.rules.Least = digest.Warning
	sink := &tallySink{keep: f.rules.Filter, scope: f.scope, skipped: []string{}}
	sink.tally.ListsRuns = f.format.String() == "tsv"
	sink.tally.KeepsScenes = f.format.String() == "html"
	ctx, stop := untilSignalled()
	defer stop()
	sink.secrets = f.redact.learn(ctx, &job, false)
	run.Do(ctx, job, sink)
	whole := sink.report(f.by)
	_, err = os.Stdout.Write(plain.Inert(f.format.Append(nil, whole, outputStyle())))
	return cmp.Or(err, cutShort(ctx, job), sink.told.verdict(whole.Totals.Traces+whole.LeftOut), sink.shortfall(whole))
}

func (s *tallySink) report(by string) report.Triage {
	slices.Sort(s.skipped)
	whole := report.Triage{
		Report: s.tally.Report(), Skipped: s.skipped, Failures: s.told.failures + s.unreadable,
		Scope: s.secrets.CleanText(s.scope.String()), LeftOut: s.leftOut, By: s.secrets.CleanText(by), Groups: s.tally.By(by),
	}
	// Labels are counted as they are, so that two secrets stay two values.
	for _, cause := range whole.All() {
		if shared := cause.Shared; shared != nil {
			shared.Label, shared.Value = s.secrets.CleanText(shared.Label), s.secrets.CleanText(shared.Value)
		}
	}
	for i, label := range whole.Folded.Labels {
		whole.Folded.Labels[i] = s.secrets.CleanText(label)
	}
	for i, group := range whole.Groups {
		whole.Groups[i].Value = s.secrets.CleanText(group.Value)
	}
	return whole
}

// shortfall says why a report is not the one that was asked for, so that it does not pass for a healthy one.
func (s *tallySink) shortfall(whole report.Triage) error {
	switch {
	case s.unreadable > 0:
		return fmt.Errorf("%s could not be judged when the shards were made", plain.Count(s.unreadable, "input"))
	case whole.Totals.Traces == 0 && whole.LeftOut > 0:
		return fmt.Errorf("none of %s is within the scope: %s", plain.Count(whole.LeftOut, "trace"), whole.Scope)
	case whole.By != "" && len(whole.Groups) == 0:
		return fmt.Errorf("no label %q has from 1 to %d values; those that do: %s",
			whole.By, triage.MostValues, cmp.Or(plain.Line(s.secrets.CleanText(strings.Join(s.tally.LabelNames(), ", "))), "none"))
	}
	return nil
}

// tallySink counts each trace as soon as it is judged, since their order does not matter to a tally.
type tallySink struct {
	sync.Mutex
	keep    digest.Filter
	tally   triage.Tally
	told    problems
	secrets *export.Secrets
	skipped []string
	scope   triage.Scope
	// unreadable counts the inputs that shards say could not be judged.
	leftOut, unreadable int
}

func (s *tallySink) Summarise(ended run.Ended) (nothing run.Summary[struct{}]) {
	if !s.tally.KeepsScenes && s.secrets == nil {
		d := describe.WithoutCalls(ended.Judge, s.keep)
		s.count(d, d.Labels, describe.Calls(ended.Trace()))
		return nothing
	}
	d := describe.WithCalls(ended.Judge, s.keep)
	labels := d.Labels
	s.secrets.Clean(d, ended.Judge, describe.Wanted(ended.Judge, s.keep))
	s.count(d, labels, slices.Values(d.Calls))
	return nothing
}

func (s *tallySink) Merge(json string) error {
	d, err := digest.Parse(json, s.keep)
	if err == nil {
		labels := d.Labels
		s.secrets.CleanSaved(d)
		s.count(d, labels, slices.Values(d.Calls))
	}
	return err
}

// count takes the labels apart, as they were before d was cleaned.
func (s *tallySink) count(d *digest.Trace, labels map[string]string, calls iter.Seq[digest.Call]) {
	s.Lock()
	defer s.Unlock()
	s.skipped = append(s.skipped, d.NotLogs...)
	s.unreadable += d.Unreadable
	switch shown := d.Labels; {
	case d.Source == "": // A shard's closing line is no trace.
	case s.scope.Takes(d.Time, labels):
		d.Labels = labels
		s.tally.Add(d, calls)
		d.Labels = shown // A page may draw the trace.
	default:
		s.leftOut++
	}
}

func (s *tallySink) Problem(p source.Problem) {
	if p.Minor && p.NotALog {
		s.skipped = append(s.skipped, p.Source)
	} else {
		s.told.tell(s.secrets.CleanProblem(p))
	}
}

func (*tallySink) Take(run.Summary[struct{}]) {}
func (*tallySink) Pause(int64) bool           { return true }
