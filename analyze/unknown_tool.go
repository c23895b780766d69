package analyze

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

var unknownTool = &Rule{
	Name:     "unknown-tool",
	Severity: Warning,
	Summary:  "A call names a tool that its request did not declare, or that the harness says does not exist.",
	Fix:      "Declare every tool that the prompt or the history mentions, and answer such a call with the names that exist.",
	check:    checkToolNames,
}

const (
	notDeclared Pattern = "tool not declared"
	noSuchTool  Pattern = "the harness has no such tool"
)

var (
	// The tool's name stands as NAME in the text that this is tried on.
	noSuchToolWords = lazy.Regexp(`(?i)NAME\W{0,3} (is not a (valid|known|registered) (tool|function)|is not (a tool|an available tool))|` +
		`(unknown|no such|invalid|unsupported|unavailable|unrecognized) (tool|function|call)( name| available| called)?\W{1,5}NAME|` +
		`(tool|function)( named| with name)?\W{1,4}NAME\W{0,4} ?(was |is )?(not found|does not exist|doesn't exist|not registered|not defined)|(tool|function) not found\W{1,4}NAME`)
	refusalWords = lazy.Regexp(`(?i)\berror\b|invalid|validation|not found|unknown|no such|required|missing|must be|not a valid`)
)

func checkToolNames(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, call := range turn.Calls {
		pattern, offered := whyUnknown(p, call)
		if pattern == "" {
			continue
		}
		isKnown := func(next *trace.Call) bool {
			pattern, _ := whyUnknown(p, next)
			return pattern == ""
		}
		if wasPutRight(p, call, isKnown) {
			continue
		}
		p.report(Finding{Place: call.Place, Call: call, Pattern: pattern}, func() Explanation {
			e := Explanation{
				Message:  fmt.Sprintf("The harness has no tool for %s.", nameBriefly(call)),
				Evidence: []Evidence{callEvidence(t, call)},
				Cause:    "The model made the name up, or knows it from a prompt or a history that was written for other tools.",
			}
			if pattern == notDeclared {
				e.Message = fmt.Sprintf("The tool of %s is not declared. The tools are %s.", nameBriefly(call), plain.Excerpt(strings.Join(offered.Names, ", "), excerptLength))
			}
			if call.Result != nil {
				e.Evidence = append(e.Evidence, resultEvidence(t, call.Result))
			}
			if offered.Set != nil && slices.ContainsFunc(offered.Names, func(name string) bool { return strings.Contains(strings.ToLower(call.Tool), strings.ToLower(name)) }) {
				e.Cause = "The name holds that of a declared tool, so a parser or a stream has added to it."
			}
			return e
		})
	}
}

func whyUnknown(p *pass, call *trace.Call) (Pattern, offer) {
	t := p.trace
	if call.Tool == "" || call.Has(trace.ProviderRun|trace.Unfinished) {
		return "", offer{}
	}
	tool, offered := p.tools.of(t, call)
	if tool == nil && offered.Set != nil && !offered.IsOpen {
		// Under a list that may have changed since, only the harness can show that the tool was not there.
		isUnrun := call.Status() == trace.Pending || call.Status() == trace.Missing
		if offered.exact || isUnrun && !t.Promises.ToolLog || saysNoSuchTool(t, call) {
			return notDeclared, offered
		}
	}
	if saysNoSuchTool(t, call) {
		return noSuchTool, offered
	}
	return "", offered
}

func saysNoSuchTool(t *trace.Trace, call *trace.Call) bool {
	// A notice is short, unless it is an error that goes on to list the tools.
	const notice = 300
	result := call.Result
	if result == nil || result.Status == trace.OK && result.Payload.Size() > notice {
		return false
	}
	said := t.Head(result.Payload.Escaped(), notice)
	return strings.Contains(said, call.Tool) && noSuchToolWords.MatchString(strings.ReplaceAll(said, call.Tool, "NAME"))
}
