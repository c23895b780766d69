package contract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
)

// lenient lists the selectors that hold when they choose no call, so that a misspelt tool would pass every run.
func (c *Contract) lenient() []*selector {
	var list []*selector
	for _, e := range slices.Concat(c.calls, c.counts) {
		if e.least == 0 {
			list = append(list, &e.selector)
		}
	}
	for _, e := range c.order {
		list = append(list, &e.then)
	}
	for _, together := range c.batches {
		for _, member := range together.members {
			list = append(list, &member)
		}
	}
	for _, s := range c.statuses {
		list = append(list, &s.selector)
	}
	for _, b := range c.budgets {
		list = append(list, &b.selector)
	}
	return list
}

// checkNames notes a tool that was never called while one of nearly its name was. Only a run can tell which tools exist.
func (a *audit) checkNames() {
	var firsts []*actual
	called, told := map[string]bool{}, map[string]bool{}
	for _, call := range a.actual {
		if !called[call.Tool] {
			called[call.Tool], firsts = true, append(firsts, call)
		}
	}
	// Where calls lists both names, its author knows that they are two tools.
	isListed := func(tool string) bool {
		return slices.ContainsFunc(a.calls, func(e *expectation) bool { return e.tool == tool })
	}
	for _, s := range a.lenient() {
		if called[s.tool] || told[s.tool] || strings.Contains(s.tool, "*") {
			continue
		}
		told[s.tool] = true
		at := slices.IndexFunc(firsts, func(call *actual) bool { return isSlip(s.tool, call.Tool) })
		if at >= 0 && (!isListed(s.tool) || !isListed(firsts[at].Tool)) {
			message := fmt.Sprintf("%s was never called, but %s was: the contract may misspell it.", plain.Excerpt(s.tool, excerptLength), firsts[at])
			a.report(breach{unchecked, "a tool of nearly the same name", s.line, message, firsts[at : at+1]})
		}
	}
}

var separators = strings.NewReplacer("_", "", "-", "", ".", "")

// isSlip reports names that differ only in case and separators, and by one letter or two that are swapped.
func isSlip(a, b string) bool {
	const shortest = 4
	a, b = separators.Replace(strings.ToLower(a)), separators.Replace(strings.ToLower(b))
	if min(len(a), len(b)) < shortest {
		return a == b
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
