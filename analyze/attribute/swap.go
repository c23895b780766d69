package attribute

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

const (
	// A result that repeats an argument without its key does so in its opening.
	opening = 400
	// echoReach is how far into a payload an argument is looked for under its own key.
	echoReach    = 32 << 10
	longestEcho  = 200
	mostSiblings = 16
)

// Swap is a result whose payload answers the arguments of another call than its own.
type Swap struct {
	Call   *trace.Call // the call that the result is paired with
	Source *trace.Call // the call that it answers
	Echo   string      // the argument of Source that it repeats
	Mixup  Mixup
}

// echo is a sibling's argument, found in a payload that lacks the call's own.
type echo struct {
	source *source
	value  string
	keyed  bool   // it stands under the argument's own key
	lead   string // otherwise, the text before it
	at     int
}

// swapSearch is the work on one batch.
type swapSearch struct {
	*Tracer
	turn    *trace.Turn
	earlier []*trace.Call
	askers  map[toolArgument]*source // for a batch too large to compare all with all
	echoes  map[*source]echo
}

type toolArgument struct {
	tool string
	argument
}

// Swaps finds the results of a batch that belong to a sibling, in it or in an earlier turn.
func (tr *Tracer) Swaps(turn *trace.Turn) []Swap {
	if len(turn.Calls) == 0 {
		return nil
	}
	tr.trim()
	first := int(turn.Calls[0].Issued) - 1
	w := swapSearch{Tracer: tr, turn: turn, earlier: tr.trace.Calls[max(0, first-recentCalls):first]}
	var swaps []Swap
	for _, call := range turn.Calls {
		if call.Result == nil || !w.thorough && !w.hasSibling(call) {
			continue
		}
		if e, ok := w.foreignEcho(call); ok && w.confirms(call, e) {
			swaps = append(swaps, Swap{Call: call, Source: e.source.call, Echo: strings.Clone(e.value)})
		}
	}
	w.diagnose(swaps)
	return swaps
}

func (w *swapSearch) diagnose(swaps []Swap) {
	if len(swaps) == 0 {
		return
	}
	moves := mixups{}
	for s, e := range w.echoes {
		if e.source != nil {
			moves.add(s.call, e.source.call)
		}
	}
	for i := range swaps {
		s := &swaps[i]
		if s.Mixup = moves.cycle(s.Call, s.Source); s.Call.Result.Pairing != trace.ByID && s.Source.Turn == w.turn {
			s.Mixup = ByPosition
		}
	}
}

// appendSiblings lists the calls of the same tool that a result could belong to, nearest first.
func (w *swapSearch) appendSiblings(siblings []*source, call *trace.Call) []*source {
	offer := func(other *trace.Call) {
		if other != call && other.Tool == call.Tool && !other.Turn.Rewound && len(siblings) < mostSiblings {
			siblings = append(siblings, w.source(other))
		}
	}
	batch := w.turn.Calls
	at := max(0, int(call.Issued-batch[0].Issued))
	if len(batch) > mostSiblings {
		offer(batch[len(batch)-1-at]) // its partner if the results came in reverse
	}
	offer(batch[at])
	for distance := 1; distance < min(len(batch), recentCalls); distance++ {
		if at+distance < len(batch) {
			offer(batch[at+distance])
		}
		if at >= distance {
			offer(batch[at-distance])
		}
	}
	for i := len(w.earlier) - 1; i >= 0 && len(siblings) < mostSiblings; i-- {
		offer(w.earlier[i])
	}
	return siblings
}

// foreignEcho finds the sibling whose arguments a call's result repeats in place of the call's own.
func (w *swapSearch) foreignEcho(call *trace.Call) (echo, bool) {
	if call.Result == nil || call.Turn != w.turn && resultBefore(call, w.turn) == nil {
		return echo{}, false
	}
	s := w.source(call)
	e, known := w.echoes[s]
	if !known {
		if e = w.search(s); e.source != nil {
			if w.echoes == nil {
				w.echoes = map[*source]echo{}
			}
			w.echoes[s] = e
		}
	}
	return e, e.source != nil
}

func (w *swapSearch) search(s *source) echo {
	if request := w.trace.Echo(s.call.Result); !request.IsEmpty() {
		return w.requestEcho(s, w.trace.Text(request))
	}
	var scratch [mostSiblings]*source
	siblings := w.appendSiblings(scratch[:0], s.call)
	head, best, paired := "", echo{}, false
	for _, own := range s.arguments {
		if !s.isTelling(own, siblings) {
			continue
		}
		if head == "" {
			head = w.head(s)
		}
		value, keyed := soleValueOf(head, own)
		if keyed && value == "" {
			continue
		}
		if asker := w.asker(s, siblings, argument{own.key, value}); asker != nil && fits(asker, s, head) && !isAboutKin(head, indexWhole(head, value)) {
			return echo{source: asker, value: strings.Clone(value), keyed: true}
		}
		start := head[:min(len(head), opening)]
		if !paired {
			w.pairs.fill(start)
			paired = true
		}
		if e := w.openingEcho(s, siblings, start, own); e.source != nil && (best.source == nil || e.at < best.at) {
			best = e
		}
	}
	return best
}

// isTelling reports whether an argument could be echoed, and some sibling does not share it.
func (s *source) isTelling(own argument, siblings []*source) bool {
	return slices.ContainsFunc(siblings, func(sibling *source) bool { return !slices.Contains(sibling.arguments, own) }) &&
		len(own.value) <= longestEcho && !strings.Contains(own.value, "\n") && (len(s.arguments) == 1 || !isMeasure(own.key))
}

// hasSibling is a quick test of whether appendSiblings could list any.
func (w *swapSearch) hasSibling(call *trace.Call) bool {
	isSibling := func(other *trace.Call) bool { return other != call && other.Tool == call.Tool }
	return len(w.turn.Calls) > recentCalls || slices.ContainsFunc(w.turn.Calls, isSibling) || slices.ContainsFunc(w.earlier, isSibling)
}

// head is as much of a payload as an echo is looked for in.
func (w *swapSearch) head(s *source) string {
	if payload := s.call.Result.Payload; payload.Size() > echoReach || w.isDocument(s) {
		return w.opening(s, opening)
	}
	return w.text(s)
}

// fits reports whether a payload contradicts none of the arguments that tell the asker from the
// call. The result of a conversion does: it has the other call's unit, and not its figure.
func fits(asker, call *source, head string) bool {
	return !slices.ContainsFunc(asker.arguments, func(a argument) bool {
		value, _ := soleValueOf(head, a)
		return value != "" && !slices.Contains(call.arguments, a) && len(a.value) > 0 && (isDigit(value[0]) || call.passes(value))
	})
}

// asker is the sibling that passes an argument which s does not, or nil.
func (w *swapSearch) asker(s *source, siblings []*source, a argument) *source {
	passes := func(b argument) bool { return b.key == a.key && sameValue(b.value, a.value) }
	if a.value == "" || slices.ContainsFunc(s.arguments, passes) {
		return nil
	}
	for _, sibling := range siblings {
		if slices.ContainsFunc(sibling.arguments, passes) {
			return sibling
		}
	}
	if w.askers == nil && len(w.turn.Calls) > mostSiblings {
		w.askers = map[toolArgument]*source{}
		for _, call := range w.turn.Calls {
			other := w.source(call)
			for _, a := range other.arguments {
				w.askers[toolArgument{call.Tool, a}] = other
			}
		}
	}
	return w.askers[toolArgument{s.call.Tool, a}]
}

// requestEcho handles a result that carries a copy of the request it answers.
func (w *swapSearch) requestEcho(s *source, request string) echo {
	request = tape.Canonical(request)
	isFor := func(s *source) bool { return tape.Canonical(w.trace.Text(s.call.Arguments)) == request }
	if isFor(s) {
		return echo{}
	}
	siblings := w.appendSiblings(nil, s.call)
	for _, a := range appendArguments(nil, "", tape.Parse(request)) {
		if asker := w.asker(s, nil, a); asker != nil {
			siblings = append(siblings, asker)
		}
	}
	for _, sibling := range siblings {
		if isFor(sibling) {
			return echo{source: sibling, value: request, keyed: true}
		}
	}
	return echo{}
}

// confirms asks for more than one echo, which a redirect or a link could explain:
// the sibling's result must be astray as well, unless the echo is of an identifier.
func (w *swapSearch) confirms(call *trace.Call, e echo) bool {
	if !w.trace.Echo(call.Result).IsEmpty() {
		return true
	}
	if other, astray := w.foreignEcho(e.source.call); astray {
		return e.keyed && other.keyed || !e.keyed && !other.keyed && e.lead == other.lead
	}
	if !e.keyed || e.source.call.Turn != w.turn {
		return false
	}
	if e.source.call.Result == nil || e.source.call.Result.Status != trace.OK {
		return call.Result.Status == trace.OK
	}
	return hasDigit(e.value) && len(e.value) > 3 && strings.Clone(w.head(e.source)) == w.head(w.source(call))
}
