package contract

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze"
)

func rule(name, summary, fix string) *analyze.Rule {
	return &analyze.Rule{Name: "contract-" + name, Severity: analyze.Error, Summary: summary, Fix: fix + " If the new behaviour is right, change the contract."}
}

var (
	missingCall    = rule("missing-call", "A call that the contract lists was not made.", "Find out why the agent skipped the call.")
	unexpectedCall = rule("unexpected-call", "A call was made that the contract does not list, or lists fewer times.", "Find out why the agent made the call.")
	wrongArguments = rule("arguments", "A listed call was made with other arguments.", "Find out where the value came from, or ignore a field that may vary.")
	wrongOrder     = rule("order", "A call was issued before one that must come first had succeeded.", "Have the harness or the prompt hold the later call back.")
	wrongCount     = rule("count", "A tool was called more or less often than the contract allows.", "Look for a retry or a loop, or for a step that was skipped.")
	wrongBatch     = rule("batch", "Calls that must be issued together were spread over several responses.", "Check that parallel tool calls are turned on.")
	wrongStatus    = rule("status", "A call did not end as the contract says.", "Read the call's result.")
	overBudget     = rule("latency", "A call took longer than its budget.", "Find out what slowed the tool.")
	unchecked      = &analyze.Rule{
		Name: "contract-unchecked", Severity: analyze.Note, Summary: "The log lacks what is needed to check a part of the contract.",
		Fix: "Record results and their times, correct the tool's name, or take that part out of the contract.",
	}
)

var rules = []*analyze.Rule{missingCall, unexpectedCall, wrongArguments, wrongOrder, wrongCount, wrongBatch, wrongStatus, overBudget, unchecked}

// Rules lists the rules that a contract's findings name.
func Rules() []*analyze.Rule { return slices.Clone(rules) }
