package run

import (
	"context"
	"slices"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
)

// mixesShapes reports whether some files are tool logs and others transcripts, so that they may tell of the same runs.
// It looks at the start of each, or in a long list at pairs of neighbours, spread evenly.
func (j *Job) mixesShapes() bool {
	const pairs = 32
	list := j.Inputs
	if len(list) < 2 || slices.ContainsFunc(list, func(input inputs.Input) bool { return input.Live }) {
		return false
	}
	var hasLog, hasMessages bool
	step := max(2, (len(list)+pairs-1)/pairs)
	for at := 0; at < len(list) && (!hasLog || !hasMessages); at += step {
		for _, input := range list[at:min(at+2, len(list))] {
			isLog, isMessages := j.shapesOf(input)
			hasLog, hasMessages = hasLog || isLog, hasMessages || isMessages
		}
	}
	return hasLog && hasMessages
}

// shapesOf reads the start of an input. A long one that has shown no trace by then, as spans do not, may be of either shape.
func (j *Job) shapesOf(input inputs.Input) (isLog, isMessages bool) {
	const enough = 1 << 20
	log, _ := input.Open() // Reading it will say what is wrong.
	if log == nil {
		return false, false
	}
	defer log.Close()
	undecided := false
	format.Read(log, j.Options, format.Hooks{
		Begin: func(t *trace.Trace) {
			isLog, isMessages = isLog || t.Promises.ToolLog, isMessages || !t.Promises.ToolLog
		},
		Pause: func() bool {
			read, size := log.Progress()
			undecided = !isLog && !isMessages
			return undecided && (read < enough || read >= size)
		},
		Problem: func(p source.Problem) { undecided = undecided && !p.NotALog },
	})
	read, size := log.Progress()
	undecided = undecided && read < size
	return isLog || undecided, isMessages || undecided
}

// readTogether reads the inputs one after another through one Joiner.
func (r *run[V]) readTogether(ctx context.Context) {
	var open []*Source
	r.pump(func(yield func(*batch[V]) bool) {
		in := &reading[V]{run: r, ctx: ctx, send: yield, earlier: map[string]*Source{}}
		joiner := &format.Joiner{Sink: in, Mixed: true}
		for _, input := range r.Inputs {
			if ctx.Err() != nil {
				break
			}
			in.from, in.sent = &Source{Input: input, Together: true}, 0
			in.watched = r.watcher != nil && r.watcher.Watches(input)
			in.readInto(joiner)
			in.earlier[input.Name] = in.from
			open = append(open, in.from)
		}
		joiner.Close()
	})
	for _, from := range open {
		from.close()
	}
}
