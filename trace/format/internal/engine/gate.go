package engine

import (
	"cmp"
	"slices"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// gate keeps traces from a sink until their log has shown that it is understood, and for good if it is not.
type gate struct {
	Sink
	inDoubt func() bool
	state   gateState
	held    []heldEvent
	// withheld is the open traces of a refused log that the sink was never told of.
	withheld map[*trace.Trace]bool
}

type gateState uint8

const (
	holding gateState = iota
	passing
	refusing
)

type heldEvent struct {
	kind    eventKind
	trace   *trace.Trace
	extent  Extent
	problem *source.Problem
}

type eventKind uint8

const (
	wholeEvent eventKind = iota
	beginEvent
	growEvent
	endEvent
	problemEvent
	lossEvent
)

func (g *gate) Whole(t *trace.Trace, extent Extent) { g.take(heldEvent{wholeEvent, t, extent, nil}) }
func (g *gate) Begin(t *trace.Trace)                { g.take(heldEvent{kind: beginEvent, trace: t}) }
func (g *gate) Grow(t *trace.Trace)                 { g.take(heldEvent{kind: growEvent, trace: t}) }
func (g *gate) End(t *trace.Trace, extent Extent)   { g.take(heldEvent{endEvent, t, extent, nil}) }
func (g *gate) Problem(p source.Problem)            { g.take(heldEvent{kind: problemEvent, problem: &p}) }

// PutAside ends the holding unless the log is in doubt, since the sink can only allow it for a trace that it knows.
func (g *gate) PutAside(t *trace.Trace, extent Extent) (allowed bool) {
	if g.state == holding && g.inDoubt() {
		return false
	}
	if g.state == holding {
		g.release(passing)
	}
	return g.withheld[t] || g.Sink.PutAside(t, extent)
}

func (g *gate) take(e heldEvent) {
	switch {
	case g.state == holding:
		g.held = append(g.held, e)
	case g.state == passing || g.survivesRefusal(e):
		g.pass(e)
	}
}

// survivesRefusal lets through damage to the input, and the rest of the traces that the sink already knows of, which it marks.
func (g *gate) survivesRefusal(e heldEvent) bool {
	switch e.kind {
	case problemEvent:
		return !e.problem.Minor
	case wholeEvent, lossEvent:
		return false
	case beginEvent:
		g.withheld[e.trace] = true
	case growEvent, endEvent:
	}
	isKnown := !g.withheld[e.trace]
	if e.kind == endEvent {
		delete(g.withheld, e.trace)
	}
	e.trace.Misread = true
	return isKnown
}

func (g *gate) pass(e heldEvent) {
	switch e.kind {
	case wholeEvent:
		g.Sink.Whole(e.trace, e.extent)
	case beginEvent:
		g.Sink.Begin(e.trace)
	case growEvent:
		g.Sink.Grow(e.trace)
	case endEvent:
		g.Sink.End(e.trace, e.extent)
	case problemEvent, lossEvent:
		g.Sink.Problem(*e.problem)
	}
}

// release passes on what is held, and goes on in a state.
func (g *gate) release(next gateState) {
	for _, e := range g.held {
		g.pass(e)
	}
	g.held, g.state = nil, next
}

// refuse gives the reason in place of what is held.
func (g *gate) refuse(reason source.Problem) {
	g.Sink.Problem(reason)
	held := g.held
	g.held, g.state, g.withheld = nil, refusing, map[*trace.Trace]bool{}
	for _, e := range held {
		g.take(e)
	}
}

// loss reports a line that was not read, unless the whole log turns out not to be understood.
// The last held trace to start before it may have ended already, and is told here that it lacks the line.
func (g *gate) loss(p source.Problem) {
	g.take(heldEvent{kind: lossEvent, problem: &p})
	for _, e := range slices.Backward(g.held) {
		if (e.kind == endEvent || e.kind == wholeEvent) && e.extent.Line <= p.Line {
			e.trace.Gaps = append(e.trace.Gaps, trace.Place{Line: int32(p.Line), Message: trace.NoMessage})
			slices.SortFunc(e.trace.Gaps, func(a, b trace.Place) int { return cmp.Compare(a.Line, b.Line) })
			return
		}
	}
}
