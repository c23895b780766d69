package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/analyze/contract"
	"github.com/crosswire-tui/crosswire/trace"
)

func expectCommand() *cobra.Command {
	var f jobFlags
	var to outputFlags
	command := &cobra.Command{
		Use:   "expect [PATH...]",
		Short: "Draft a contract from good runs, for check --expect",
		Example: `  crosswire expect good/*.json -o checkout.yaml
  crosswire check --expect checkout.yaml today.json`,
		RunE: func(_ *cobra.Command, paths []string) error {
			job, err := f.job(paths)
			if err != nil {
				return err
			}
			var draft contract.Draft
			var told problems
			runs := 0
			err = job.Each(told.tell, func(t *trace.Trace) error {
				if judge := job.Judge(t); judge.Count(analyze.Error)+judge.Count(analyze.Warning) > 0 {
					complain(fmt.Sprintf("%s:%d: this run has findings of its own, and may not be a good one", t.Source, t.Line))
				}
				draft.Add(t)
				runs++
				return t.Err()
			})
			if err = cmp.Or(err, told.verdict(runs)); err != nil {
				return err
			}
			return to.write(f.read(job), func(out destination) error { return writeLog(out, draft.String()) })
		},
	}
	f.addReading(command)
	to.addTo(command)
	return command
}
