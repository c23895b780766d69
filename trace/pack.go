package trace

import (
	"math"

	"github.com/crosswire-tui/crosswire/trace/internal/pack"
)

// Pack serves package format, which keeps quiet conversations on disk. It is not part of the supported API.
//
// Writing moves the builder's state and the trace's turns, calls and results into the coder, and leaves only the
// trace's description. Reading, with any builder, puts them back into that trace and goes on building it.
func (b *Builder) Pack(c *pack.Coder, t *Trace) {
	p := packer{c, t}
	p.trace()
	p.builder(b)
	p.relinkSubagents()
	if c.Reading {
		b.trace = t
		return
	}
	t.Turns, t.Calls, t.Results, t.Gaps, t.revisions = nil, nil, nil, nil, nil
	t.namesakes, t.referrals, t.echoes, t.rewrites, t.runs, t.modelIDs = nil, nil, nil, nil, nil, nil
	t.declared, t.unreasoned = nil, nil
	t.texts.held, t.texts.joined, t.texts.size = nil, nil, 0
}

// packer codes pointers into a trace as their numbers in it.
type packer struct {
	*pack.Coder
	t *Trace
}

func (p packer) trace() {
	t := p.t
	allocate(p.Coder, &t.Turns)
	allocate(p.Coder, &t.Calls)
	allocate(p.Coder, &t.Results)
	for _, turn := range t.Turns {
		p.turn(turn)
	}
	for _, call := range t.Calls {
		p.call(call)
	}
	for _, result := range t.Results {
		p.result(result)
	}
	pack.List(p.Coder, &t.Gaps, p.place)
	pack.List(p.Coder, &t.revisions, p.toTurn)
	pack.Map(p.Coder, &t.namesakes, p.toCall, p.toCall)
	pack.Map(p.Coder, &t.echoes, p.toResult, p.span)
	pack.Map(p.Coder, &t.referrals, p.toCall, func(to *Referral) {
		p.Text(&to.ID)
		p.Text(&to.File)
	})
	pack.Map(p.Coder, &t.rewrites, p.toCall, func(to *Rewrite) {
		p.Text(&to.Tool)
		p.span(&to.Arguments)
		p.place(&to.Place)
	})
	pack.Map(p.Coder, &t.unreasoned, p.toCall, p.place)
	pack.List(p.Coder, &t.declared, func(d *Declaration) {
		p.span(&d.List)
		pack.Int(p.Coder, &d.From)
		p.Flags(&d.Exact)
	})
	pack.Map(p.Coder, &t.modelIDs, p.toCall, p.Text)
	pack.Map(p.Coder, &t.runs, p.toCall, func(run *Run) {
		run.Trace = t // One that is joined to another trace is never packed.
		p.place(&run.Place)
		p.span(&run.Payload)
		pack.Int(p.Coder, &run.Status)
		p.Flags(&run.Inferred)
	})
	pack.List(p.Coder, &t.texts.held, p.Text)
	pack.List(p.Coder, &t.texts.joined, func(pair *[2]Span) {
		p.span(&pair[0])
		p.span(&pair[1])
	})
	pack.Int(p.Coder, &t.texts.size)
}

// relinkSubagents keeps the links to other traces in memory. While the calls are away, a link hangs on a call's bare number.
func (p packer) relinkSubagents() {
	links := p.t.subagents
	p.t.subagents = nil
	for call, child := range links {
		if !p.Reading {
			put(&p.t.subagents, &Call{Issued: call.Issued}, child)
		} else if int(call.Issued) <= len(p.t.Calls) {
			put(&p.t.subagents, p.t.Calls[call.Issued-1], child)
		}
	}
}

// allocate codes the length of a list, so that its members can be pointed to before they are read.
func allocate[T any](c *pack.Coder, list *[]*T) {
	length := len(*list)
	pack.Int(c, &length)
	if !c.Reading || length == 0 {
		return
	}
	values := make([]T, length)
	*list = make([]*T, length)
	for i := range values {
		(*list)[i] = &values[i]
	}
}

func (p packer) turn(turn *Turn) {
	pack.List(p.Coder, &turn.Calls, p.toCall)
	pack.List(p.Coder, &turn.Results, p.toResult)
	pack.Int(p.Coder, &turn.Time)
	p.place(&turn.Place)
	p.span(&turn.Text)
	p.span(&turn.Reasoning)
	pack.Int(p.Coder, &turn.Index)
	pack.Int(p.Coder, &turn.ResultsBefore)
	pack.Int(p.Coder, &turn.Role)
	p.Flags(&turn.Passed, &turn.Rewound, &turn.Rested)
}

func (p packer) call(call *Call) {
	p.Text(&call.ID)
	p.Text(&call.Tool)
	p.toTurn(&call.Turn)
	p.toResult(&call.Result)
	pack.Int(p.Coder, &call.Time)
	p.place(&call.Place)
	p.span(&call.Arguments)
	pack.Int(p.Coder, &call.Issued)
	pack.Int(p.Coder, &call.Outcome)
	pack.Int(p.Coder, &call.Traits)
}

func (p packer) result(result *Result) {
	p.toCall(&result.Call)
	sharesID := result.Call != nil && result.Call.ID == result.ID
	p.Flags(&sharesID, &result.NumericID, &result.AtMost)
	if sharesID {
		result.ID = result.Call.ID
	} else {
		p.Text(&result.ID)
	}
	pack.Int(p.Coder, &result.Time)
	duration := result.duration.word()
	pack.Int(p.Coder, &duration)
	result.duration = statedOf(duration)
	p.place(&result.Place)
	p.span(&result.Payload)
	pack.Int(p.Coder, &result.Completed)
	pack.Int(p.Coder, &result.Status)
	pack.Int(p.Coder, &result.Pairing)
	pack.Int(p.Coder, &result.Placement)
}

// builder leaves out the slabs and the shared tool names, which only save memory, and the functions, which the caller sets again.
func (p packer) builder(b *Builder) {
	p.toTurn(&b.response)
	p.Text(&b.responseKey)
	pack.List(p.Coder, &b.unpassed, p.toTurn)
	pack.List(p.Coder, &b.calls.slots, func(slot *int32) { pack.Int(p.Coder, slot) })
	pack.Int(p.Coder, &b.calls.used)
	pack.List(p.Coder, &b.used, p.usage)
	pack.List(p.Coder, &b.models, func(m *modelShare) {
		p.Text(&m.name)
		pack.Int(p.Coder, &m.calls)
	})
	pack.Map(p.Coder, &b.strays, p.key, func(s *stray) {
		p.toResult(&s.result)
		p.toTurn(&s.turn)
	})
	open := &b.open
	pack.Int(p.Coder, &open.indexed)
	pack.Int(p.Coder, &open.spelled)
	pack.List(p.Coder, &open.all, p.toCall)
	pack.Map(p.Coder, &open.byTool, p.Text, p.queue)
	pack.Map(p.Coder, &open.byID, p.key, p.queue)
	pack.Map(p.Coder, &open.byArguments, p.Text, p.queue)
	p.Flags(&open.guessed, &b.Borrow)
}

func (p packer) usage(u *usageOf) {
	cost := math.Float64bits(u.Cost)
	p.Text(&u.response)
	for _, count := range []*int64{&u.Input, &u.Output, &u.Cached} {
		pack.Int(p.Coder, count)
	}
	pack.Int(p.Coder, &cost)
	u.Cost = math.Float64frombits(cost)
}

func (p packer) queue(q **queue) {
	if p.Reading {
		*q = new(queue)
	}
	pack.List(p.Coder, *q, p.toCall)
}

func (p packer) key(key *callKey) {
	p.Text(&key.id)
	p.Flags(&key.numeric)
}

func (p packer) place(place *Place) {
	pack.Int(p.Coder, &place.Line)
	message := int64(place.Message)
	p.fromMinusOne(&message)
	place.Message = int32(message)
	p.span(&place.Record)
}

// fromMinusOne codes a number that is often -1, which would take ten bytes.
func (p packer) fromMinusOne(number *int64) {
	shifted := *number + 1
	pack.Int(p.Coder, &shifted)
	*number = shifted - 1
}

func (p packer) span(s *Span) {
	kind, offset, length := s.kind(), s.offset(), s.Size()
	pack.Int(p.Coder, &kind)
	pack.Int(p.Coder, &offset)
	pack.Int(p.Coder, &length)
	*s = newSpan(kind, offset, length)
}

func (p packer) toTurn(to **Turn) {
	pointer(p.Coder, to, p.t.Turns, func(turn *Turn) int32 { return turn.Index + 1 })
}

func (p packer) toCall(to **Call) {
	pointer(p.Coder, to, p.t.Calls, func(call *Call) int32 { return call.Issued })
}

func (p packer) toResult(to **Result) {
	pointer(p.Coder, to, p.t.Results, func(result *Result) int32 { return result.Completed })
}

// pointer codes a member of a list by its number, from 1, and nil by 0.
func pointer[T any](c *pack.Coder, to **T, list []*T, numberOf func(*T) int32) {
	var number int32
	if !c.Reading && *to != nil {
		number = numberOf(*to)
	}
	pack.Int(c, &number)
	if c.Reading {
		*to = nil
	}
	if c.Reading && number > 0 {
		*to = list[number-1]
	}
}
