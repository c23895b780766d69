package edit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/provider"
	"github.com/crosswire-tui/crosswire/trace"
)

// Refusal is a place where a history breaks a rule of its provider that is not one of the pairing rules.
type Refusal struct {
	Line int
	Rule string // in words, as in "Mistral refuses ..."
	// IsOfID reports that it is about the shape of an ID.
	IsOfID bool
}

// Provider is whom a history is sent to.
type Provider struct {
	name     string
	receives func(t *trace.Trace) bool
	demands  []demand
	// needsPrompt marks a provider that may refuse a request that ends on an assistant message.
	needsPrompt bool
}

// demand is one thing that a provider refuses, and a test for it in a turn.
type demand struct {
	refused  string
	isBroken func(e *Editor, t *trace.Trace, turn *trace.Turn) bool
}

var (
	mistralModel = regexp.MustCompile(`(?i)(mis|mix|codes|devs|magis|minis|pix|vox)tral`)
	mistralID    = regexp.MustCompile(`^[a-zA-Z0-9]{9}$`)
	openAIModel  = regexp.MustCompile(`^(gpt-\d|o\d)`)
)

// providers are tried in order.
var providers = []*Provider{
	{name: "Mistral", receives: isForMistral, needsPrompt: true, demands: []demand{
		{"a user or system message directly after a tool message, with no assistant message between", isPromptAfterResults},
	}},
	{name: "Anthropic", receives: isForAnthropic, needsPrompt: true, demands: []demand{
		{"a call ID that an earlier call had", anyCall(func(t *trace.Trace, call *trace.Call) bool {
			earlier := t.Namesake(call)
			return earlier != nil && !earlier.Turn.Rewound && !call.Has(trace.SharedID)
		})},
		{"a result from the client for a tool that it runs itself", anyResult(answersServerTool)},
		{"a result whose call is not in the history", anyResult(func(_ *Editor, t *trace.Trace, result *trace.Result) bool {
			return result.Pairing == trace.Earlier && spellings[t.Format].session
		})},
		{"a result that comes after a later response", anyResult(followsLaterResponse)},
	}},
	{name: "DeepSeek", receives: isForDeepSeek, demands: []demand{
		{"a message between a call and its output", anyResult(func(_ *Editor, t *trace.Trace, result *trace.Result) bool {
			return isOwedByClient(result) && len(turnsBetween(t, result)) > 0
		})},
	}},
	{name: "OpenAI", receives: isForOpenAIChat},
	{receives: func(*trace.Trace) bool { return true }},
}

// ProviderOf tells whom a trace is sent to, as far as its format, model and IDs show. An unknown provider refuses nothing.
func ProviderOf(t *trace.Trace) *Provider {
	return providers[slices.IndexFunc(providers, func(p *Provider) bool { return p.receives(t) })]
}

// Refusals lists what a provider would refuse in one of the editor's traces.
func (e *Editor) Refusals(p *Provider, t *trace.Trace) []Refusal {
	if spellings[t.Format] == nil {
		return nil
	}
	var refusals []Refusal
	for _, turn := range t.Turns {
		for _, d := range p.demands {
			if !turn.Rewound && d.isBroken(e, t, turn) {
				refusals = append(refusals, Refusal{int(turn.Place.Line), p.name + " refuses " + d.refused, false})
			}
		}
		if fault := p.idFault(t, turn); fault != "" {
			refusals = append(refusals, Refusal{int(turn.Place.Line), p.name + " refuses a call ID that " + fault, true})
		}
	}
	return refusals
}

// idFault is the first in a turn. A model's name with a slash or a colon is a gateway's, which may rewrite IDs.
func (p *Provider) idFault(t *trace.Trace, turn *trace.Turn) string {
	to := provider.Named(p.name)
	if to == nil || turn.Rewound || strings.ContainsAny(t.Model, "/:") {
		return ""
	}
	for _, call := range turn.Calls {
		if fault := to.IDFault(call.ID); call.ID != "" && fault != "" {
			return fault
		}
	}
	return ""
}

// LacksPrompt reports a history that the provider may refuse because the assistant has the last word.
// That is no fault in a saved conversation, so it is not among the Refusals.
func (p *Provider) LacksPrompt(t *trace.Trace) bool {
	if s := spellings[t.Format]; !p.needsPrompt || s == nil || s.session || len(t.Turns) == 0 {
		return false
	}
	last := t.Turns[len(t.Turns)-1]
	return last.Role == trace.Assistant && len(last.Results) == 0
}

// isForMistral goes by the model, or else by the IDs that Mistral makes: nine random letters and digits.
func isForMistral(t *trace.Trace) bool {
	if t.Format != "openai-chat" {
		return false
	}
	if t.Model != "" || len(t.Calls) == 0 {
		return mistralModel.MatchString(t.Model)
	}
	return !slices.ContainsFunc(t.Calls, func(call *trace.Call) bool {
		return !mistralID.MatchString(call.ID) || call.ID == strings.ToLower(call.ID)
	})
}

func isForAnthropic(t *trace.Trace) bool {
	return (t.Format == "anthropic" || t.Format == "claude-code") && (t.Model == "" || strings.Contains(t.Model, "claude"))
}

func isForDeepSeek(t *trace.Trace) bool {
	return t.Format == "openai-responses" && strings.HasPrefix(t.Model, "deepseek")
}

func isForOpenAIChat(t *trace.Trace) bool {
	return t.Format == "openai-chat" && openAIModel.MatchString(t.Model)
}

// anyCall tests a turn's calls. One without an ID is left to the pairing rules.
func anyCall(isBad func(*trace.Trace, *trace.Call) bool) func(*Editor, *trace.Trace, *trace.Turn) bool {
	return func(_ *Editor, t *trace.Trace, turn *trace.Turn) bool {
		return slices.ContainsFunc(turn.Calls, func(call *trace.Call) bool { return call.ID != "" && isBad(t, call) })
	}
}

func anyResult(isBad func(*Editor, *trace.Trace, *trace.Result) bool) func(*Editor, *trace.Trace, *trace.Turn) bool {
	return func(e *Editor, t *trace.Trace, turn *trace.Turn) bool {
		return slices.ContainsFunc(turn.Results, func(result *trace.Result) bool { return isBad(e, t, result) })
	}
}

func isPromptAfterResults(_ *Editor, t *trace.Trace, turn *trace.Turn) bool {
	return turn.Index > 0 && isPrompt(turn) && turn.ResultsBefore > t.Turns[turn.Index-1].ResultsBefore
}

func answersServerTool(e *Editor, t *trace.Trace, result *trace.Result) bool {
	if result.Call == nil || !result.Call.Has(trace.ProviderRun) {
		return false
	}
	r, err := e.recordAt(spellings[t.Format], result.Place)
	return err == nil && r.holder.Get("role").Str() == "user"
}

// isOwedByClient reports the result of a tool that the client runs, unless the pairing rules find it out of place.
func isOwedByClient(result *trace.Result) bool {
	return result.Call != nil && !result.Call.Has(trace.ProviderRun) && result.Placement == trace.InPlace
}

func followsLaterResponse(_ *Editor, t *trace.Trace, result *trace.Result) bool {
	return isOwedByClient(result) && slices.ContainsFunc(turnsBetween(t, result), func(turn *trace.Turn) bool { return turn.Role == trace.Assistant })
}

// turnsBetween is the turns that began after a result's call and before the result.
func turnsBetween(t *trace.Trace, result *trace.Result) []*trace.Turn {
	later := t.Turns[result.Call.Turn.Index+1:]
	end, _ := slices.BinarySearchFunc(later, result.Completed, func(turn *trace.Turn, completed int32) int { return int(turn.ResultsBefore - completed) })
	return later[:end]
}
