package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/check"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/report"
)

type checkFlags struct {
	read   readFlags
	format *report.Format
}

func checkCommand() *cobra.Command {
	flags := checkFlags{format: report.Formats()[0]}
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Print the findings, for scripts and CI",
		Long: `Print the findings of each log on standard output, and problems with the input
on standard error.

The exit code is 1 with any error or warning; otherwise 2 if some input could
not be judged; otherwise 0.`,
		RunE: func(_ *cobra.Command, paths []string) error { return flags.run(paths) },
	}
	flags.read.addTo(command)
	addChoice(command, &flags.format, "format", "the report's format", report.Formats()...)
	return command
}

func (f *checkFlags) run(paths []string) error {
	options, err := f.read.options()
	if err != nil {
		return err
	}
	list, err := expand(paths)
	if err != nil {
		return err
	}
	digestOf := digest.WithoutCalls
	if f.format.ListsCalls {
		digestOf = digest.Of
	}
	w := report.NewWriter(os.Stdout, f.format, outputStyle())
	run := check.Run{
		Options: options,
		Ended:   func(judge *analyze.Judge) func() { return w.Render(digestOf(judge, digest.Filter{})) },
		Problem: func(p source.Problem) { tell(p); w.Problem(p) },
		Pause:   func() bool { return w.Flush() == nil },
	}
	run.Over(list)
	summary, err := w.Close()
	switch {
	case err != nil:
		return err
	case summary.AtLeast(digest.Warning) > 0:
		return found
	case summary.Failures > 0:
		return incomplete
	case summary.Traces == 0:
		return errors.New("found no log to check")
	}
	return nil
}
