// Package analyze judges a trace: it finds results that are missing, doubled or
// misplaced, and answers that give one call's values for another.
package analyze

import (
	"slices"

	"github.com/crosswire-tui/crosswire/trace"
)

// Rule is one thing that can be wrong with a trace.
type Rule struct {
	Name     string
	Severity Severity
	Summary  string // when the rule fires, in one line
	Fix      string // what to change, unless a finding knows better

	// check reports the rule's findings in one turn. It runs again when the turn
	// is revised, and must not depend on when it runs: live and saved logs give the same findings.
	check func(p *pass, turn *trace.Turn)
}

// rules are in the order in which a turn's findings are listed.
var rules = []*Rule{
	invalidCallID,
	duplicateCallID,
	malformedArguments,
	rewrittenCall,
	missingResult,
	orphanResult,
	duplicateResult,
	misplacedResult,
	uncorrelatedResult,
	swappedResult,
	misattributedValue,
	misattributedArgument,
	unsupportedValue,
	outOfOrder,
	reusedCallID,
	repeatedCall,
	pendingCall,
}

// Rules lists every rule.
func Rules() []*Rule { return slices.Clone(rules) }
