// Package echo finds results that repeat a sibling's argument in place of their own.
package echo

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// Place is where a payload repeats an argument.
type Place uint8

// The places, surest first.
const (
	InRequest Place = iota // in a copy of the request beside the payload
	UnderKey               // under the argument's own key
	AsSubject              // where a result says what it is about: in its opening, or under a key such as "name"
	AsHit                  // in the output of a search for it
	InPassing
)

// Echo is a sibling's argument in a payload that lacks the call's own.
type Echo struct {
	Source *trace.Call
	Value  string
	Place  Place
	// Kin reports that it stands under a key such as "followers" or "next", where results name each other.
	Kin bool
	// WholeReply reports that it is what the result says, as a translation is, and not what that is about.
	WholeReply bool

	lead string // the key or the words before it
}

// Case is a result with an echo, and how its source's own result stands.
type Case struct {
	Call *trace.Call
	Echo
	// SourcesSource is the call that the source's result answers, if that is astray in the same way.
	SourcesSource *trace.Call
	// SourceLost reports a source in the same batch that failed, or whose result is a copy of this one.
	SourceLost bool
}

const mostSiblings = 16

// search is the work on one batch.
type search struct {
	cache   *view.Cache
	turn    *trace.Turn
	earlier []*trace.Call
	askers  map[toolArgument]*view.Call // for a batch too large to compare all with all
}

type toolArgument struct {
	tool string
	fact.Argument
}

// Cases lists those of one batch.
func Cases(cache *view.Cache, turn *trace.Turn) (cases []Case) {
	if len(turn.Calls) == 0 {
		return nil
	}
	first := int(turn.Calls[0].Issued) - 1
	s := search{cache: cache, turn: turn, earlier: cache.Trace.Calls[max(0, first-view.Recent):first]}
	for _, call := range turn.Calls {
		found := s.echoIn(call)
		if found.Source == nil {
			continue
		}
		c := Case{Call: call, Echo: found, SourceLost: s.isLost(call, found)}
		s.findWayBack(&c)
		cases = append(cases, c)
	}
	return cases
}

// findWayBack looks for a sibling that passed the echoed value and is astray too. A poll has several such siblings.
func (s *search) findWayBack(c *Case) {
	candidates := []*trace.Call{c.Source}
	for _, sibling := range s.appendSiblings(nil, c.Call) {
		if sibling.Call != c.Source && sibling.Passed.Pass(c.Value) {
			candidates = append(candidates, sibling.Call)
		}
	}
	for _, source := range candidates {
		back := s.echoIn(source)
		// Results of one tool introduce their subject in the same words.
		if back.Source != nil && back.Place == c.Place && (back.Place != AsSubject || back.lead == c.lead) {
			c.Source, c.SourcesSource = source, back.Source
			return
		}
	}
}

func (s *search) isLost(call *trace.Call, e Echo) bool {
	switch {
	case e.Source.Turn != s.turn:
		return false
	case e.Source.Status() != trace.OK:
		return call.Status() == trace.OK
	}
	// A name may be a redirect to the same record. An identifier is not.
	return words.HasDigit(e.Value) && len(e.Value) > 3 && s.cache.Of(e.Source).Text() == s.cache.Of(call).Text()
}

// appendSiblings lists the calls of the same tool that a result could belong to, nearest first.
func (s *search) appendSiblings(siblings []*view.Call, call *trace.Call) []*view.Call {
	offer := func(other *trace.Call) {
		if other != call && other.Tool == call.Tool && !other.Turn.Rewound && len(siblings) < mostSiblings {
			siblings = append(siblings, s.cache.Of(other))
		}
	}
	batch := s.turn.Calls
	at := max(0, int(call.Issued-batch[0].Issued))
	if len(batch) > mostSiblings {
		offer(batch[len(batch)-1-at]) // It is the partner if the results came in reverse.
	}
	offer(batch[at])
	for distance := 1; distance < min(len(batch), view.Recent); distance++ {
		if at+distance < len(batch) {
			offer(batch[at+distance])
		}
		if at >= distance {
			offer(batch[at-distance])
		}
	}
	for _, other := range slices.Backward(s.earlier) {
		offer(other)
	}
	return siblings
}

// echoIn finds the surest echo in a call's result. Without one, its Source is nil.
func (s *search) echoIn(issued *trace.Call) (best Echo) {
	if issued.Result == nil || issued.Turn != s.turn && view.ResultBefore(issued, s.turn) == nil {
		return best
	}
	var room [mostSiblings]*view.Call
	siblings := s.appendSiblings(room[:0], issued)
	if len(siblings) == 0 {
		return best
	}
	call := s.cache.Of(issued)
	if request := s.cache.Trace.Echo(call.Result); !request.IsEmpty() {
		return s.inRequest(call, siblings, s.cache.Trace.Text(request))
	}
	for _, own := range call.Passed {
		if !isTelling(call, own, siblings) {
			continue
		}
		if found := s.inPayload(call, siblings, own); found.Source != nil && (best.Source == nil || found.Place < best.Place) {
			best = found
		}
	}
	return best
}

// measures are the keys under which a conversion gives back the opposite of what it was given.
var measures = words.NewList("unit units scale currency language lang format timezone encoding")

// isTelling reports whether an argument could be echoed, and some sibling does not share it.
func isTelling(call *view.Call, own fact.Argument, siblings []*view.Call) bool {
	isShort := len(own.Value) <= longestEcho && !strings.Contains(own.Value, "\n")
	differs := func(sibling *view.Call) bool { return !slices.Contains(sibling.Passed, own) }
	return isShort && !own.IsSetting() && slices.ContainsFunc(siblings, differs) && (len(call.Passed) == 1 || !measures[own.Key])
}

// asker is the sibling that passes an argument which the call does not, or nil.
func (s *search) asker(call *view.Call, siblings []*view.Call, a fact.Argument) *view.Call {
	passes := func(b fact.Argument) bool { return b.Key == a.Key && sameValue(b.Value, a.Value) }
	if a.Value == "" || slices.ContainsFunc(call.Passed, passes) {
		return nil
	}
	for _, sibling := range siblings {
		if slices.ContainsFunc(sibling.Passed, passes) {
			return sibling
		}
	}
	if s.askers == nil && len(s.turn.Calls) > mostSiblings {
		s.askers = map[toolArgument]*view.Call{}
		for _, issued := range s.turn.Calls {
			other := s.cache.Of(issued)
			for _, passed := range other.Passed {
				s.askers[toolArgument{other.Tool, passed}] = other
			}
		}
	}
	return s.askers[toolArgument{call.Tool, a}]
}

// inRequest handles a result that carries a copy of the request that it answers.
func (s *search) inRequest(call *view.Call, siblings []*view.Call, request string) Echo {
	request = tape.Canonical(request)
	isFor := func(c *view.Call) bool { return tape.Canonical(s.cache.Trace.Text(c.Arguments)) == request }
	if isFor(call) {
		return Echo{}
	}
	for _, a := range fact.AppendArguments(nil, new(tape.Doc), request) {
		if asker := s.asker(call, nil, a); asker != nil {
			siblings = append(siblings, asker)
		}
	}
	if at := slices.IndexFunc(siblings, isFor); at >= 0 {
		return Echo{Source: siblings[at].Call, Value: request, Place: InRequest}
	}
	return Echo{}
}
