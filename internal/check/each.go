package check

import (
	"cmp"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// Each gives use the traces one at a time, in the order in which they start, until it fails. Their texts can be read only during the call.
func (j *Job) Each(tell func(source.Problem), use func(*trace.Trace) error) (err error) {
	for _, input := range j.Inputs {
		log, problem := input.Open()
		if log == nil {
			tell(input.Weigh(problem))
			continue
		}
		var waiting []*trace.Trace
		format.Read(log, j.Options, format.Hooks{
			Begin:   func(t *trace.Trace) { waiting = append(waiting, t) },
			Problem: func(p source.Problem) { tell(input.Weigh(p)) },
			Pause: func() bool {
				for ; err == nil && len(waiting) > 0 && waiting[0].Ended; waiting = waiting[1:] {
					err, waiting[0] = use(waiting[0]), nil
				}
				return err == nil
			},
		})
		err = cmp.Or(err, log.Verify())
		log.Close()
		if err != nil {
			break
		}
	}
	return err
}
