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
		if call.Result == nil || len(turn.Calls) == 1 && len(w.earlier) == 0 {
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

// siblings yields the calls of the same tool that a result could belong to, nearest first.
func (w *swapSearch) siblings(call *trace.Call) func(yield func(*source) bool) {
	return func(yield func(*source) bool) {
		count := 0
		offer := func(other *trace.Call) bool {
			if other == call || other.Tool != call.Tool || other.Turn.Rewound {
				return true
			}
			count++
			return count <= mostSiblings && yield(w.source(other))
		}
		batch := w.turn.Calls
		at := max(0, int(call.Issued-batch[0].Issued))
		if mirror := len(batch) - 1 - at; mirror >= 0 && len(batch) > mostSiblings && !offer(batch[mirror]) {
			return
		}
		for distance := range min(len(batch), recentCalls) {
			if at+distance < len(batch) && !offer(batch[at+distance]) || distance > 0 && at >= distance && !offer(batch[at-distance]) {
				return
			}
		}
		for _, other := range slices.Backward(w.earlier) {
			if !offer(other) {
				return
			}
		}
	}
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
	head, read, best := "", false, echo{}
	for sibling := range w.siblings(s.call) {
		for _, own := range s.arguments {
			theirs, differs := sibling.counterpart(s, own)
			if !differs {
				continue
			}
			if !read {
				head, read = w.head(s), true
				if echoesAll(head, s.arguments) {
					return echo{}
				}
			}
			if e := w.compare(s, sibling, head, own, theirs); e.keyed {
				return e
			} else if e.source != nil && (best.source == nil || e.at < best.at) {
				best = e
			}
		}
	}
	return best
}

// head is as much of a payload as an echo is looked for in.
func (w *swapSearch) head(s *source) string {
	payload := s.call.Result.Payload
	if payload.Size() > longestRecord {
		if head := w.trace.Head(payload, opening); payload.Size() > echoReach || !isStructured(head) {
			return head
		}
	}
	return w.text(s)
}

// counterpart is what a sibling passes in place of one of s's arguments, if that differs.
func (sibling *source) counterpart(s *source, own argument) (string, bool) {
	if len(own.value) > longestEcho || len(s.arguments) > 1 && isMeasure(own.key) {
		return "", false
	}
	theirs := ""
	for _, a := range sibling.arguments {
		if a.key == own.key && a.value == own.value {
			return "", false
		}
		if a.key == own.key && theirs == "" && !slices.Contains(s.arguments, a) {
			theirs = a.value
		}
	}
	return theirs, theirs != ""
}

func (w *swapSearch) compare(s, sibling *source, head string, own argument, theirs string) echo {
	if value, keyed := soleValueOf(head, own); keyed {
		if sameValue(value, theirs) && fits(sibling, s, head) {
			return echo{source: sibling, value: theirs, keyed: true}
		}
		if asker := w.asker(s.call.Tool, argument{own.key, value}); asker != nil && asker != s && fits(asker, s, head) {
			return echo{source: asker, value: value, keyed: true}
		}
		if value == "" {
			return echo{}
		}
	}
	head = head[:min(len(head), opening)]
	if len(theirs) < 3 || len(own.value) < 3 || indexWhole(head, own.value) >= 0 && !strings.Contains(theirs, own.value) {
		return echo{}
	}
	at := indexWhole(head, theirs)
	if at < 0 {
		at = indexWhole(strings.ToLower(head), strings.ToLower(theirs))
	}
	if at < 0 || at >= len(head) || !mayBeEcho(head, at, own, theirs) {
		return echo{}
	}
	return echo{source: sibling, value: theirs, lead: leadOf(head, at), at: at}
}

// fits reports whether a payload contradicts none of the arguments that tell the asker from the
// call. The result of a conversion does: it has the other call's unit, and not its figure.
func fits(asker, call *source, head string) bool {
	return !slices.ContainsFunc(asker.arguments, func(a argument) bool {
		value, _ := soleValueOf(head, a)
		return value != "" && !slices.Contains(call.arguments, a) && len(a.value) > 0 && (isDigit(value[0]) || call.passes(value))
	})
}

// asker is the call of a large batch that passes an argument, or nil.
func (w *swapSearch) asker(tool string, a argument) *source {
	if a.value == "" || len(w.turn.Calls) <= mostSiblings {
		return nil
	}
	if w.askers == nil {
		w.askers = map[toolArgument]*source{}
		for _, call := range w.turn.Calls {
			s := w.source(call)
			for _, a := range s.arguments {
				w.askers[toolArgument{call.Tool, a}] = s
			}
		}
	}
	return w.askers[toolArgument{tool, a}]
}

// requestEcho handles a result that carries a copy of the request it answers.
func (w *swapSearch) requestEcho(s *source, request string) echo {
	request = tape.Canonical(request)
	isFor := func(s *source) bool { return tape.Canonical(w.trace.Text(s.call.Arguments)) == request }
	if isFor(s) {
		return echo{}
	}
	for _, a := range appendArguments(nil, "", tape.Parse(request)) {
		if asker := w.asker(s.call.Tool, a); asker != nil && isFor(asker) {
			return echo{source: asker, value: request, keyed: true}
		}
	}
	for sibling := range w.siblings(s.call) {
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
	return hasDigit(e.value) && len(e.value) > 3 && w.head(e.source) == w.head(w.source(call))
}
