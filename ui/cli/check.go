package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/ui/internal/describe"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
	"github.com/crosswire-tui/crosswire/ui/report"
)

// threshold is the least severity that fails a check.
type threshold digest.Severity

const never = threshold(digest.Error + 1)

func (t threshold) String() string {
	if t == never {
		return "never"
	}
	return digest.Severity(t).String()
}

type checkFlags struct {
	jobFlags
	rules  ruleFlags
	format *report.Format
	failOn threshold
	redact redactFlag
}

func checkCommand() *cobra.Command {
	f := checkFlags{format: report.Formats()[0], failOn: threshold(digest.Warning)}
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Print the findings, for scripts and CI",
		Long: `Print the findings of each log on standard output, and problems with the input
on standard error. On a pipe or with -f, the text format prints each finding as
soon as it is certain.

The exit code is 1 with any error or warning (see --fail-on); otherwise 2 if some
input could not be judged; otherwise 0.`,
		Example: `  crosswire check runs/
  agent | crosswire check --timeout 30s
  crosswire check --format sarif --ignore repeated-call runs/ > crosswire.sarif`,
		RunE: func(_ *cobra.Command, paths []string) error { return f.run(paths, os.Stdout, outputStyle()) },
	}
	f.addReading(command)
	f.addContract(command)
	f.addLive(command)
	f.rules.addTo(command)
	f.redact.addTo(command)
	addChoice(command, &f.format, "format", "the report's format", report.Formats()...)
	addChoice(command, &f.failOn, "fail-on", "the least severity that exits 1", threshold(digest.Error), threshold(digest.Warning), threshold(digest.Note), never)
	return command
}

func (f *checkFlags) run(paths []string, out destination, style report.Style) error {
	if err := f.rules.validate(); err != nil {
		return err
	}
	chosen := slices.DeleteFunc(analyze.Rules(), func(rule *analyze.Rule) bool { return !describe.Allows(f.rules.Filter, rule) })
	if f.contract == "" && len(chosen) == 0 {
		return errors.New("none of the chosen rules can fire: those of contracts need --expect")
	}
	job, err := f.job(paths)
	if err != nil {
		return err
	}
	job.Rules = chosen
	w := report.NewWriter(out, f.format, style)
	if !slices.ContainsFunc(chosen, func(rule *analyze.Rule) bool { return rule.ReadsAnswers }) {
		w.NoteUnreadAnswers()
	}
	sink := &reportSink{out: w, render: func(judge *analyze.Judge) []byte { return w.Render(judge, f.rules.Filter) }}
	ctx, stop := untilSignalled()
	defer stop()
	tellAwaited(job)
	if sink.secrets = f.redact.learn(ctx, &job, f.format.IsLive || f.follow || f.timeout > 0 || f.save != ""); sink.secrets != nil {
		w.Cleaner = sink.secrets
	}
	w.IsAwaited = job.Follow || slices.ContainsFunc(job.Inputs, func(input inputs.Input) bool { return input.Live })
	if f.format.IsLive {
		live := report.NewLive(w, f.rules.Filter, sink)
		run.Do(ctx, job, liveSink{sink, live, job.Follow})
		live.Close()
	} else {
		run.Do(ctx, job, sink)
	}
	summary, err := w.Close()
	unsaved := f.finish()
	if err != nil {
		return err
	}
	failure := cmp.Or(unsaved, cutShort(ctx, job), sink.told.verdict(summary.Traces))
	if summary.AtLeast(digest.Severity(f.failOn)) == 0 {
		return failure
	}
	_ = exitCodeOf(failure) // It is told of, but findings decide the code.
	return found
}

// ruleFlags choose the rules to report.
type ruleFlags struct{ digest.Filter }

func (f *ruleFlags) addTo(command *cobra.Command) {
	command.Flags().StringSliceVar(&f.Only, "rule", nil, "report only these `RULES`; a name may end in *")
	command.Flags().StringSliceVar(&f.Ignored, "ignore", nil, "do not report these `RULES`")
	complete(command, "rule", ruleNames())
	complete(command, "ignore", ruleNames())
}

// validate refuses a name that matches nothing: a typo would otherwise pass every log.
func (f *ruleFlags) validate() error {
	for _, pattern := range slices.Concat(f.Only, f.Ignored) {
		if !slices.ContainsFunc(ruleNames(), digest.Filter{Only: []string{pattern}}.AllowsName) {
			return unknownRule(pattern)
		}
	}
	return nil
}

func unknownRule(name string) error {
	return fmt.Errorf("no rule is named %q: crosswire explain lists them", name)
}

func ruleNames() []string {
	var names []string
	for _, rule := range report.Rules() {
		names = append(names, rule.Name)
	}
	return names
}
