package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/samples"
	"github.com/crosswire-tui/crosswire/ui"
	"github.com/crosswire-tui/crosswire/ui/internal/describe"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
	"github.com/crosswire-tui/crosswire/ui/report"
)

func openCommand() *cobra.Command {
	var f jobFlags
	var view session.View
	var screen ui.Options
	command := &cobra.Command{
		Use:   "crosswire [PATH...]",
		Short: "A terminal debugger for LLM tool calls",
		Long: `crosswire opens an agent's log, wires each tool call to its result, and shows
what went wrong: results that are missing, doubled or orphaned, and answers that
give one call's values for another.

It reads standard input when that is a pipe, and prints plain text when its
output is not a terminal. Alone, it lists the recent logs of your coding agents.`,
		Example: `  crosswire demo             open the samples
  crosswire run.jsonl        open a saved log
  agent | crosswire          watch a live one; -f follows a file
  crosswire runs/            see what went wrong in many
  crosswire check run.jsonl  print the findings`,
		Args: refuseMistypedCommand,
		RunE: func(_ *cobra.Command, paths []string) error {
			if len(paths) == 0 && isTerminal(os.Stdin) && isTerminal(os.Stdout) && f.save == "" {
				job, err := f.emptyJob()
				if err != nil {
					return err
				}
				return showRecent(job, view, screen)
			}
			job, err := f.job(paths)
			if err != nil {
				return err
			}
			err = cmp.Or(show(job, view, screen), f.finish())
			if len(job.Inputs) > 0 && job.Inputs[0].Name == inputs.StdinName {
				ui.OutlastProducer()
			}
			return err
		},
	}
	f.addReading(command)
	f.addContract(command)
	f.addLive(command)
	addScope(command, &view.Scope)
	command.Flags().StringVar(&view.By, "by", "", "count the causes for each value of this `LABEL`")
	addScreenFlags(command, &screen)
	return command
}

// refuseMistypedCommand keeps "crosswire chekc runs/" from opening the debugger on one of its two paths.
func refuseMistypedCommand(root *cobra.Command, paths []string) error {
	if len(paths) == 0 || len(paths[0]) < 3 {
		return nil
	}
	root.SuggestionsMinimumDistance = 2
	meant := root.SuggestionsFor(paths[0])
	if _, err := os.Lstat(paths[0]); err != nil && len(meant) > 0 {
		return fmt.Errorf("%s is neither a file nor a command: did you mean crosswire %s?", paths[0], meant[0])
	}
	return nil
}

func demoCommand() *cobra.Command {
	var screen ui.Options
	command := &cobra.Command{
		Use:       "demo [SAMPLE...]",
		Short:     "Open the built-in samples: one for each rule, and a healthy one",
		ValidArgs: samples.Names(),
		Args: func(_ *cobra.Command, names []string) error {
			for _, name := range names {
				if _, known := samples.Named(name); !known {
					return fmt.Errorf("no sample is named %q: there are %s", name, plain.List(samples.Names()))
				}
			}
			return nil
		},
		RunE: func(_ *cobra.Command, names []string) error {
			if len(names) == 0 {
				names = samples.Names()
			}
			return showSamples(names, screen)
		},
	}
	addScreenFlags(command, &screen)
	return command
}

func showSamples(names []string, screen ui.Options) error {
	job := run.Job{NewJudge: judgeSample}
	for _, name := range names {
		sample, _ := samples.Named(name)
		job.Inputs = append(job.Inputs, inputs.Text(sample.File, sample.Text))
	}
	return show(job, session.View{}, screen)
}

func show(job run.Job, view session.View, screen ui.Options) error {
	if !isTerminal(os.Stdout) || isHopeless(job) {
		return printWires(job, view, screen)
	}
	s := session.OpenOn(job, view)
	defer s.Close()
	if err := ui.Run(s, screen); err != nil {
		return err
	}
	return afterword(s, job)
}

// afterword says what the user must still know once the screen is gone.
func afterword(s *session.Session, job run.Job) error {
	s.Lock()
	defer s.Unlock()
	switch done := s.Progress().Done; {
	case done && s.Len() == 0:
		var told problems
		for _, p := range s.Problems() {
			told.tell(p)
		}
		return told.verdict(0)
	case !done && s.IsOneLog() && job.Inputs[0].Name == inputs.StdinName:
		// The shell waits for the whole pipeline, which would look like a hang.
		complain("closed before the end of its input; Ctrl-C stops a program that is still writing it")
	}
	return nil
}

// printWires is the debugger's view as plain text. Findings are no failure here: check is for that.
// The view by a label is the report of triage.
func printWires(job run.Job, view session.View, screen ui.Options) error {
	width, _ := strconv.Atoi(os.Getenv("COLUMNS"))
	w := report.NewWriter(os.Stdout, report.Formats()[0], report.Style{})
	counted := &tallySink{scope: view.Scope}
	sink := &reportSink{out: w, render: func(judge *analyze.Judge) []byte {
		t := judge.Trace()
		if view.By != "" || !view.Scope.IsAll() {
			d := describe.WithoutCalls(judge, digest.Filter{Least: digest.Warning})
			counted.count(d, d.Labels, describe.Calls(t))
		}
		if !view.Scope.Takes(describe.Start(t), describe.Labels(t)) {
			return nil
		}
		var wires bytes.Buffer
		_ = ui.Print(&wires, judge, cmp.Or(max(width, 0), 100), screen) // A buffer takes every write.
		return slices.Concat(wires.Bytes(), []byte("\n"), w.Render(judge, digest.Filter{}))
	}}
	ctx, stop := untilSignalled()
	defer stop()
	tellAwaited(job)
	run.Do(ctx, job, sink)
	summary, err := w.Close()
	whole := counted.report(view.By)
	if err == nil && len(whole.Groups) > 0 {
		_, err = os.Stdout.Write(plain.Inert(report.TriageFormats()[0].Append([]byte("\n"), whole, report.Style{})))
	} else if whole.LeftOut > 0 && summary.Traces > 0 {
		complain(fmt.Sprintf("left out %s: only %s", plain.Count(whole.LeftOut, "trace"), whole.Scope))
	}
	return cmp.Or(err, cutShort(ctx, job), sink.told.verdict(summary.Traces+whole.LeftOut), counted.shortfall(whole))
}
