package run

import (
	"runtime"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
)

// judges judge the ended traces of a large log in groups, beside its reader.
type judges struct {
	in      *reading
	next    *group
	running []*group
}

type group struct {
	traces   []*trace.Trace
	extents  []format.Extent
	outcomes []Outcome
	weight   int
	done     chan struct{}
}

func newJudges(in *reading) *judges { return &judges{in: in, next: new(group)} }

func (j *judges) add(t *trace.Trace, extent format.Extent) {
	const groupWeight = 512 << 10
	g := j.next
	g.traces, g.extents, g.weight = append(g.traces, t), append(g.extents, extent), g.weight+t.Weight()
	if g.weight >= groupWeight {
		j.start()
		j.collect(false)
	}
}

func (j *judges) start() {
	g := j.next
	if len(g.traces) == 0 {
		return
	}
	g.done, j.next, j.running = make(chan struct{}), new(group), append(j.running, g)
	go func() {
		defer close(g.done)
		for i, t := range g.traces {
			g.outcomes = append(g.outcomes, j.in.conclude(t, nil, g.extents[i]))
		}
	}()
}

// collect queues the outcomes that are ready, and waits for all of them or else only for a backlog.
func (j *judges) collect(all bool) {
	if all {
		j.start()
	}
	for len(j.running) > 0 {
		g := j.running[0]
		if !all && len(j.running) <= 4*runtime.GOMAXPROCS(0) {
			select {
			case <-g.done:
			default:
				return
			}
		}
		<-g.done
		for i, t := range g.traces {
			j.in.queue.fill(t, g.outcomes[i])
		}
		j.running[0], j.running = nil, j.running[1:]
	}
}
