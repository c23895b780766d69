package run

import (
	"cmp"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
)

// Each gives use the traces one at a time, in the order in which they start, until it fails. Their texts can be read only during the call.
func (j *Job) Each(tell func(source.Problem), use func(*trace.Trace) error) error {
	for _, input := range j.Inputs {
		closeLog, err := j.eachOf(input, tell, use)
		closeLog()
		if err != nil {
			return err
		}
	}
	return nil
}

// EachTwice gives first every trace, and then gives them all to second. A file is read again; the traces of a pipe are held.
func (j *Job) EachTwice(tell func(source.Problem), first, second func(*trace.Trace) error) error {
	told := map[string]bool{}
	tellOnce := func(p source.Problem) {
		if !told[p.Error()] {
			told[p.Error()] = true
			tell(p)
		}
	}
	held := make([][]*trace.Trace, len(j.Inputs))
	for i, input := range j.Inputs {
		closeLog, err := j.eachOf(input, tellOnce, func(t *trace.Trace) error {
			if input.Live {
				held[i] = append(held[i], t)
			}
			return first(t)
		})
		if input.Live {
			defer closeLog()
		} else {
			closeLog()
		}
		if err != nil {
			return err
		}
	}
	for i, input := range j.Inputs {
		for _, t := range held[i] {
			if err := second(t); err != nil {
				return err
			}
		}
		if input.Live {
			continue
		}
		closeLog, err := j.eachOf(input, tellOnce, second)
		closeLog()
		if err != nil {
			return err
		}
	}
	return nil
}

// eachOf reads one input. Its texts can be read until closeLog is called.
func (j *Job) eachOf(input inputs.Input, tell func(source.Problem), use func(*trace.Trace) error) (closeLog func(), err error) {
	log, problem := input.Open()
	if log == nil {
		tell(input.Weigh(problem))
		return func() {}, nil
	}
	var waiting []*trace.Trace
	ended := map[*trace.Trace]bool{}
	format.Read(log, j.Options, format.Hooks{
		Join:     true,
		Begin:    func(t *trace.Trace) { waiting = append(waiting, t) },
		End:      func(t *trace.Trace, _ format.Extent) { ended[t] = true },
		Problem:  func(p source.Problem) { tell(input.Weigh(p)) },
		PutAside: func(*trace.Trace, format.Extent) bool { return true },
		Pause: func() bool {
			for ; err == nil && len(waiting) > 0 && ended[waiting[0]]; waiting = waiting[1:] {
				if !waiting[0].Absorbed {
					err = use(waiting[0])
				}
				delete(ended, waiting[0])
				waiting[0] = nil
			}
			return err == nil
		},
	})
	return func() { log.Close() }, cmp.Or(err, log.Verify())
}
