// Package contract says which calls were expected: by a contract, or by another run.
package contract

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// Contract is what each conversation must do. docs/contracts.md describes its file.
type Contract struct {
	file       string
	calls      []*expectation
	callsLine  int  // zero if no calls are listed
	otherCalls bool // are allowed beside those listed
	order      []edge
	counts     []*expectation
	batches    []batch
	statuses   []statusRule
	budgets    []budget
}

// selector chooses calls.
type selector struct {
	line      int
	tool      string
	arguments tape.Value // absent for any
	subset    bool
	ignored   []string // dotted paths
}

// expectation is how many calls a selector must choose.
type expectation struct {
	selector
	least, most int
}

const unbounded = math.MaxInt32

type edge struct{ first, then selector }

type batch struct {
	line    int
	members []selector
}

type statusRule struct {
	selector
	status trace.Status
}

type budget struct {
	selector
	most time.Duration
}

// Judge judges a trace by every rule, and by the contract once the trace has ended.
func (c *Contract) Judge(t *trace.Trace) *analyze.Judge {
	judge := analyze.NewJudge(t)
	judge.AtEnd(c.Check)
	return judge
}

// Check lists the breaches of the contract. A subagent is not held to it, and nor are calls that the user rewound.
func (c *Contract) Check(t *trace.Trace) []*analyze.Finding {
	if t.Parent != nil {
		return nil
	}
	a := audit{Contract: c, trace: t, actual: callsOf(t)}
	a.checkCalls()
	a.checkOrder()
	a.checkCounts()
	a.checkBatches()
	a.checkStatuses()
	a.checkBudgets()
	a.checkNames()
	return a.findings
}

// actual is a call that was made, with its arguments read.
type actual struct {
	*trace.Call
	arguments tape.Value
}

func callsOf(t *trace.Trace) []*actual {
	var calls []*actual
	for _, call := range t.Calls {
		if call.Turn.Rewound {
			continue
		}
		text := cmp.Or(t.Text(call.Arguments), "{}")
		arguments := tape.Parse(text)
		if !arguments.Exists() {
			arguments = tape.Parse(tape.Quote(text))
		}
		calls = append(calls, &actual{call, arguments})
	}
	return calls
}

func (s *selector) chooses(call *actual) bool {
	return s.names(call) && len(s.differences(call.arguments)) == 0
}

// names reports a call of the selector's tool, in whose name * stands for any text.
func (s *selector) names(call *actual) bool {
	start, pattern, isPattern := strings.Cut(s.tool, "*")
	if !isPattern {
		return s.tool == call.Tool
	}
	rest, fits := strings.CutPrefix(call.Tool, start)
	parts := strings.Split(pattern, "*")
	for _, part := range parts[:len(parts)-1] {
		if fits {
			_, rest, fits = strings.Cut(rest, part)
		}
	}
	return fits && strings.HasSuffix(rest, parts[len(parts)-1])
}

func (s *selector) String() string {
	tool := s.tool
	if tool == "*" {
		tool = "any tool"
	}
	return plain.Excerpt(tool+" "+string(s.arguments.AppendCanonical(nil)), excerptLength)
}

const excerptLength = 100

func (a *actual) String() string {
	return fmt.Sprintf("call %d (%s)", a.Issued, plain.Excerpt(a.Tool+" "+string(a.arguments.AppendCanonical(nil)), excerptLength))
}
