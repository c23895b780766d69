package repair

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/edit"
)

// Why a finding is left, where no change was tried.
var (
	errSaid       = errors.New("it takes a change to what the assistant said")
	errSwapped    = errors.New("only the harness can tell whose payload it is")
	errServerTool = errors.New("only the provider can answer its own tool: take out the text that follows, or the call")
	errElsewhere  = errors.New("its result may be in what the server holds")
)

// left words the findings that no edit removes, each with the reason, and all else that the provider refuses.
func (p *plan) left() []Remark {
	remarks := p.refused
	for _, f := range p.findings {
		if f.Rule.Severity > analyze.Note {
			remarks = append(remarks, remark(f.Place, fmt.Sprintf("%s (%v) [%s]", f.Explain().Message, p.whyLeft(f), f.Rule.Name)))
		}
	}
	for _, refusal := range p.editor.Refusals(edit.ProviderOf(p.trace), p.trace) {
		if !refusal.IsOfID || !slices.ContainsFunc(p.findings, func(f *analyze.Finding) bool { return f.Rule.Remedy == analyze.RewriteID }) {
			remarks = append(remarks, Remark{refusal.Line, refusal.Rule})
		}
	}
	slices.SortStableFunc(remarks, func(a, b Remark) int { return a.Line - b.Line })
	return remarks
}

func (p *plan) whyLeft(f *analyze.Finding) error {
	switch f.Rule.Remedy {
	case analyze.UnknownOwner:
		return cmp.Or(p.obstacle, errGuessed)
	case analyze.WrongPayload:
		return errSwapped
	case analyze.RewriteID:
		return cmp.Or(p.obstacle, fmt.Errorf("--ids-for %s rewrites it", p.trace.Provider))
	}
	if f.Rule.Remedy == analyze.AddResult && f.Call.Has(trace.ProviderRun) || f.Result != nil && f.Result.Placement == trace.BeforeText {
		return errServerTool
	}
	if !isAboutPairing(f) {
		return cmp.Or(p.obstacle, errSaid)
	}
	return cmp.Or(p.obstacle, p.reasons[f.Turn], errSaid)
}

// stillOpen lists the calls that a request would have to answer.
func (p *plan) stillOpen() []Remark {
	var remarks []Remark
	for _, call := range p.trace.Calls {
		if !isOpen(call) {
			continue
		}
		reason := cmp.Or(p.obstacle, p.reasons[call.Turn])
		if reason == nil && call.Has(trace.Deferred) {
			reason = errElsewhere
		}
		advice := "; --close answers it"
		if reason != nil {
			advice = fmt.Sprintf(" (%v)", reason)
		}
		remarks = append(remarks, remark(call.Place, name(call)+" is still open, or was interrupted"+advice))
	}
	return remarks
}
