package cli

import (
	"bytes"
	"cmp"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/check"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/inputs"
	"github.com/crosswire-tui/crosswire/internal/session"
	"github.com/crosswire-tui/crosswire/samples"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui"
	"github.com/crosswire-tui/crosswire/ui/report"
)

func openCommand() *cobra.Command {
	var read readFlags
	var screen ui.Options
	command := &cobra.Command{
		Use:   "crosswire [PATH...]",
		Short: "A terminal debugger for LLM tool calls",
		Long: `crosswire opens an agent's log, wires each tool call to its result, and shows
what went wrong: results that are missing, doubled or orphaned, and answers that
give one call's values for another.

It reads standard input when that is a pipe, and prints plain text when its
output is not a terminal.`,
		Example: `  crosswire demo             open the samples
  crosswire run.jsonl        open a saved log
  crosswire check run.jsonl  print the findings`,
		Args: cobra.ArbitraryArgs,
		RunE: func(_ *cobra.Command, paths []string) error {
			options, err := read.options()
			if err != nil {
				return err
			}
			list, err := expand(paths)
			if err != nil {
				return err
			}
			return show(list, options, screen)
		},
	}
	read.addTo(command)
	addScreenFlags(command, &screen)
	return command
}

func demoCommand() *cobra.Command {
	var screen ui.Options
	command := &cobra.Command{
		Use:       "demo [SAMPLE...]",
		Short:     "Open the built-in samples: one for each rule, and a healthy one",
		ValidArgs: samples.Names(),
		Args:      cobra.OnlyValidArgs,
		RunE: func(_ *cobra.Command, names []string) error {
			if len(names) == 0 {
				names = samples.Names()
			}
			var list []inputs.Input
			for _, name := range names {
				sample, _ := samples.Named(name)
				list = append(list, inputs.Text(sample.File, sample.Text))
			}
			return show(list, format.Options{}, screen)
		},
	}
	addScreenFlags(command, &screen)
	return command
}

func show(list []inputs.Input, options format.Options, screen ui.Options) error {
	if !isTerminal(os.Stdout) {
		return printWires(list, options, screen)
	}
	s := session.Open(list, options)
	defer s.Close()
	return ui.Run(s, screen)
}

// printWires is the debugger's view as plain text. Findings are no failure here: check is for that.
func printWires(list []inputs.Input, options format.Options, screen ui.Options) error {
	width, _ := strconv.Atoi(os.Getenv("COLUMNS"))
	w := report.NewWriter(os.Stdout, report.Formats()[0], report.Style{})
	run := check.Run{
		Options: options,
		Ended: func(judge *analyze.Judge) func() {
			var wires bytes.Buffer
			_ = ui.Print(&wires, judge, cmp.Or(max(width, 0), 100), screen) // A buffer takes every write.
			add := w.Render(digest.WithoutCalls(judge, digest.Filter{}))
			return func() {
				w.Interject(append(wires.Bytes(), '\n'))
				add()
			}
		},
		Problem: func(p source.Problem) { tell(p); w.Problem(p) },
		Pause:   func() bool { return w.Flush() == nil },
	}
	run.Over(list)
	summary, err := w.Close()
	if err == nil && (summary.Failures > 0 || summary.Traces == 0) {
		return incomplete
	}
	return err
}
