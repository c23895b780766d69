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

	// ReadsAnswers marks a rule that traces the values in what the assistant said.
	ReadsAnswers bool
	// NeedsSiblings marks a rule that can fire only where a tool is called more than once.
	NeedsSiblings bool
	// TracesDelivery marks a rule whose SourceCall is where the payload that its Call was given really came from.
	TracesDelivery bool
	// Remedy is what repair does about a finding.
	Remedy Remedy

	// needsWholeTexts marks a rule that cannot judge a log whose printer cut texts short.
	needsWholeTexts bool
	// check reports the rule's findings in one turn. It runs again when the turn
	// is revised, and must not depend on when it runs: live and saved logs give the same findings.
	check func(p *pass, turn *trace.Turn)
}

// Remedy is a change to a history that takes a finding away, or the reason why there is none.
type Remedy uint8

// The remedies.
const (
	NoRemedy       Remedy = iota // the fault is in what the model said
	UnknownOwner                 // none, since the log does not tell whose result it is
	WrongPayload                 // none, since a payload is under another call's ID
	AddResult                    // give the call an error result, or the one that was meant for it
	RemoveOrphan                 // take out a result that no call asked for
	RearrangeBatch               // write the batch's results once each, in their place
	RewriteID                    // give the call and its result another ID, if asked to
)

// rules are in the order in which a turn's findings are listed.
var rules = []*Rule{
	invalidCallID,
	duplicateCallID,
	malformedArguments,
	unknownTool,
	invalidArguments,
	rewrittenCall,
	droppedReasoning,
	unportableCallID,
	missingResult,
	orphanResult,
	duplicateResult,
	misplacedResult,
	uncorrelatedResult,
	alteredResult,
	swappedResult,
	foreignResult,
	misattributedValue,
	misattributedArgument,
	unsupportedValue,
	falseSuccess,
	leakedCall,
	callLoop,
	truncatedResult,
	outOfOrder,
	reusedCallID,
	repeatedCall,
	pendingCall,
}

// Rules lists every rule.
func Rules() []*Rule { return slices.Clone(rules) }
