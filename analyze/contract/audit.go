package contract

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

// audit is one trace held against a contract.
type audit struct {
	*Contract
	trace    *trace.Trace
	actual   []*actual
	findings []*analyze.Finding
}

// breach is a finding about the first of its calls. Without any it is about the end of the trace.
type breach struct {
	rule    *analyze.Rule
	pattern string // which may quote the contract, but not the log
	line    int    // of the contract
	message string
	calls   []*actual
}

func (a *audit) report(b breach) {
	t := a.trace
	f := analyze.Finding{Rule: b.rule, Pattern: analyze.Pattern(b.pattern), Place: trace.Place{Line: int32(t.Line), Message: trace.NoMessage}}
	if len(b.calls) > 0 {
		f.Call = b.calls[0].Call
		f.Turn, f.Place = f.Call.Turn, f.Call.Place
	} else if len(t.Turns) > 0 {
		f.Turn = t.Turns[len(t.Turns)-1]
		f.Place.Line, f.Place.Record = f.Turn.Place.Line, f.Turn.Place.Record
	}
	e := analyze.Explanation{Message: b.message, Cause: fmt.Sprintf("The contract asks for this at %s:%d.", plain.Line(a.file), b.line)}
	for _, call := range b.calls {
		text := plain.Excerpt(call.Tool+" "+call.arguments.Raw(), excerptLength)
		e.Evidence = append(e.Evidence, analyze.Evidence{Place: call.Place, Label: fmt.Sprintf("call %d", call.Issued), Text: text})
	}
	if b.rule == wrongStatus || b.rule == wrongOrder {
		if culprit := b.calls[len(b.calls)-1]; culprit.Result == nil && (b.rule == wrongStatus || len(b.calls) > 1) {
			f.FollowsFrom = culprit.Call
		}
	}
	a.findings = append(a.findings, f.Explained(e))
}

func (a *audit) chosen(s *selector) []*actual {
	return slices.DeleteFunc(slices.Clone(a.actual), func(call *actual) bool { return !s.chooses(call) })
}

func (a *audit) checkOrder() {
	for _, e := range a.order {
		firsts := a.chosen(&e.first)
		for _, then := range a.chosen(&e.then) {
			if slices.ContainsFunc(firsts, func(first *actual) bool { return a.precedes(first, then) }) {
				continue
			}
			b := breach{rule: wrongOrder, pattern: fmt.Sprintf("not after %s", &e.first), line: e.first.line, calls: []*actual{then}}
			if b.message = fmt.Sprintf("%s must come first, but it was never called before %s.", &e.first, then); len(firsts) > 0 {
				b.message, b.calls = fmt.Sprintf("%s must come first, but %s was issued before it had succeeded.", &e.first, then), append(b.calls, firsts[0])
			}
			a.report(b)
		}
	}
}

// precedes reports that first succeeded before then was issued, or in a log without results that it was issued before.
func (a *audit) precedes(first, then *actual) bool {
	if !a.logsResults() || first.Result == nil && first.Status() == trace.OK {
		return first.Issued < then.Issued
	}
	return first.Status() == trace.OK && first.Result.Completed <= then.Turn.ResultsBefore && first.Issued < then.Issued
}

func (a *audit) logsResults() bool { return len(a.trace.Results) > 0 }

func (e *expectation) spellCount() string {
	switch {
	case e.most == 0:
		return "never"
	case e.least == e.most:
		return "exactly " + plain.Count(e.least, "time")
	case e.most == unbounded:
		return "at least " + plain.Count(e.least, "time")
	case e.least == 0:
		return "at most " + plain.Count(e.most, "time")
	}
	return fmt.Sprintf("%d to %d times", e.least, e.most)
}

func (a *audit) checkCounts() {
	for _, e := range a.counts {
		calls := a.chosen(&e.selector)
		b := breach{rule: wrongCount, pattern: fmt.Sprintf("too few calls of %s", &e.selector), line: e.line}
		b.message = fmt.Sprintf("%s was called %s, and the contract says %s.", &e.selector, plain.Count(len(calls), "time"), e.spellCount())
		if len(calls) > e.most {
			b.pattern, b.calls = "called too often", calls[e.most:e.most+1]
		}
		if len(calls) < e.least || len(calls) > e.most {
			a.report(b)
		}
	}
}

func (a *audit) checkBatches() {
	for _, together := range a.batches {
		var first *actual
		for _, call := range a.actual {
			if !slices.ContainsFunc(together.members, func(s selector) bool { return s.chooses(call) }) {
				continue
			}
			if first = cmp.Or(first, call); call.Turn != first.Turn {
				message := fmt.Sprintf("The contract wants %s in the same batch as %s, but it came in a later one.", call, first)
				a.report(breach{wrongBatch, "issued apart", together.line, message, []*actual{call, first}})
				break
			}
		}
	}
}

func (a *audit) checkStatuses() {
	for _, s := range a.statuses {
		for _, call := range a.chosen(&s.selector) {
			if !a.logsResults() && call.Status() == trace.Pending {
				a.report(breach{unchecked, "no results", s.line, fmt.Sprintf("The status of %s cannot be checked: the log holds no results.", &s.selector), []*actual{call}})
				break
			}
			if call.Status() != s.status {
				message := fmt.Sprintf("The status of %s is %s, and the contract says %s.", call, call.Status(), s.status)
				a.report(breach{wrongStatus, "status is not " + s.status.String(), s.line, message, []*actual{call}})
			}
		}
	}
}

func (a *audit) checkBudgets() {
	for _, b := range a.budgets {
		var untimed []*actual
		for _, call := range a.chosen(&b.selector) {
			if latency, timed := call.Latency(); !timed || latency > b.most && call.Result.AtMost {
				untimed = append(untimed, call)
			} else if latency > b.most {
				message := fmt.Sprintf("The budget is %v, and %s took %v.", b.most, call, latency.Round(time.Microsecond))
				a.report(breach{overBudget, fmt.Sprintf("slower than %v", b.most), b.line, message, []*actual{call}})
			}
		}
		if untimed != nil {
			message := fmt.Sprintf("The budget of %s cannot be checked for %s without a latency.", &b.selector, plain.Count(len(untimed), "call"))
			a.report(breach{unchecked, "no latency", b.line, message, untimed[:1]})
		}
	}
}
