package contract

import (
	"fmt"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/plain"
)

// matching gives calls to the entries that list them. A call may fit a loose entry
// and a strict one, so a greedy choice could starve the strict one: it finds augmenting paths.
type matching struct {
	fits  map[*expectation][]*actual
	owner map[*actual]*expectation
	count map[*expectation]int
}

func match(entries []*expectation, chosen func(*selector) []*actual) matching {
	m := matching{map[*expectation][]*actual{}, map[*actual]*expectation{}, map[*expectation]int{}}
	for _, e := range entries {
		m.fits[e] = chosen(&e.selector)
	}
	for _, wanted := range []func(*expectation) int{func(e *expectation) int { return e.least }, func(e *expectation) int { return e.most }} {
		for _, e := range entries {
			for m.count[e] < wanted(e) && m.takeOne(e, map[*expectation]bool{}) {
				m.count[e]++
			}
		}
	}
	return m
}

func (m matching) takeOne(e *expectation, asked map[*expectation]bool) bool {
	asked[e] = true
	if at := slices.IndexFunc(m.fits[e], func(call *actual) bool { return m.owner[call] == nil }); at >= 0 {
		m.owner[m.fits[e][at]] = e
		return true
	}
	for _, call := range m.fits[e] {
		if owner := m.owner[call]; !asked[owner] && m.takeOne(owner, asked) {
			m.owner[call] = e
			return true
		}
	}
	return false
}

func (a *audit) checkCalls() {
	if a.callsLine == 0 {
		return
	}
	m := match(a.calls, a.chosen)
	spare := slices.DeleteFunc(slices.Clone(a.actual), func(call *actual) bool { return m.owner[call] != nil })
	for _, e := range a.calls {
		short := e.least - m.count[e]
		for ; short > 0; short-- {
			at, differences := e.nearest(spare)
			if at < 0 {
				break
			}
			message := fmt.Sprintf("The nearest match for %s is %s, where %s.", &e.selector, spare[at], spell(differences, "not"))
			a.report(breach{wrongArguments, "other arguments", e.line, message, []*actual{spare[at]}})
			spare = slices.Delete(spare, at, at+1)
		}
		if short > 0 {
			message := fmt.Sprintf("%s was called %s, and the contract says %s.", &e.selector, plain.Count(m.count[e], "time"), e.spellCount())
			a.report(breach{missingCall, "no call of " + plain.Line(e.tool), e.line, message, nil})
		}
	}
	for _, call := range spare {
		a.reportSpare(call)
	}
}

func (a *audit) reportSpare(call *actual) {
	b := breach{unexpectedCall, "not in the contract", a.callsLine, fmt.Sprintf("The contract does not list %s.", call), []*actual{call}}
	var fewest []difference
	for _, e := range a.calls {
		if e.chooses(call) {
			b.pattern, b.line = "called too often", e.line
			b.message = fmt.Sprintf("The contract says %s for %s, and %s is one more.", e.spellCount(), &e.selector, call)
			a.report(b)
			return
		}
		if d := e.differences(call.arguments); e.names(call) && (fewest == nil || len(d) < len(fewest)) {
			fewest, b.line = d, e.line
			b.message = fmt.Sprintf("The contract does not list %s. Its nearest entry is %s: %s.", call, &e.selector, spell(d, "not"))
		}
	}
	if !a.otherCalls {
		a.report(b)
	}
}
