package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/analyze/contract"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

func diffCommand() *cobra.Command {
	var f jobFlags
	command := &cobra.Command{
		Use:   "diff A B",
		Short: "Compare the calls and results of two runs",
		Long: `Compare two runs, in any two formats, ignoring IDs and the order within a batch.
Logs of several traces are compared trace by trace.

The exit code is 0 if they are the same, 1 if they differ, and 2 on trouble.`,
		Args: takes(cobra.ExactArgs(2)),
		RunE: func(_ *cobra.Command, paths []string) error {
			before, err := f.runsIn(paths[0])
			if err != nil {
				return err
			}
			after, err := f.runsIn(paths[1])
			if err != nil {
				return err
			}
			return printDiff(paths, before, after)
		},
	}
	f.addReading(command)
	return command
}

func (f *jobFlags) runsIn(path string) (runs []contract.Run, err error) {
	job, err := f.job([]string{path})
	if err != nil {
		return nil, err
	} else if job.Directories != nil {
		return nil, fmt.Errorf("%s: diff takes files, not directories", path)
	}
	var told problems
	err = job.Each(told.tell, func(t *trace.Trace) error {
		runs = append(runs, contract.RunOf(t))
		return t.Err()
	})
	return runs, cmp.Or(err, told.verdict(len(runs)))
}

func printDiff(paths []string, before, after []contract.Run) error {
	count := max(len(before), len(after))
	before, after = append(before, make([]contract.Run, count-len(before))...), append(after, make([]contract.Run, count-len(after))...)
	out := bufio.NewWriter(os.Stdout)
	differences, moves, reordered := 0, 0, false
	for i := range count {
		changes, shuffled := contract.Diff(before[i], after[i])
		differences, reordered = differences+len(changes), reordered || shuffled
		for _, c := range changes {
			path, line := paths[1], c.After
			switch c.Kind {
			case contract.Dropped:
				path, line = paths[0], c.Before
			case contract.Moved:
				moves++
			}
			printLine(out, fmt.Sprintf("%s:%d: %s: %s", plain.Line(path), line, c.Kind, c.Text))
		}
	}
	switch {
	case differences > moves:
		fmt.Fprintf(out, "%s.\n", plain.Count(differences, "difference"))
	case moves > 0:
		fmt.Fprintln(out, "order only: the same calls and results, in other batches.")
	case reordered:
		fmt.Fprintln(out, "order only: the same calls and results, in another order within their batches.")
	}
	if err := out.Flush(); err != nil || differences == 0 {
		return err
	}
	return found
}
