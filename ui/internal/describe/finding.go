package describe

import (
	"cmp"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/trace"
)

// Allows reports whether a rule's findings are wanted.
func Allows(keep digest.Filter, rule *analyze.Rule) bool {
	return keep.Allows(rule.Name, digest.Severity(rule.Severity))
}

// ToolOf is the tool that a finding is about, or empty.
func ToolOf(f *analyze.Finding) string {
	if call := cmp.Or(f.Call, f.SourceCall); call != nil {
		return call.Tool
	}
	return ""
}

// Finding puts a finding into words.
func Finding(t *trace.Trace, f *analyze.Finding) digest.Finding {
	e := f.Explain()
	d := digest.Finding{
		Rule: f.Rule.Name, Severity: digest.Severity(f.Rule.Severity), Line: int(f.Place.Line), Message: e.Message,
		Call: unlessEmpty(f.CallID()), Pattern: string(f.Pattern), Cause: e.Cause, Fix: e.Fix,
	}
	d.Source = OtherSource(t, f.Place)
	if f.Reason != nil {
		d.Reason, d.Why = f.Reason.Name, f.Reason.Sentence
	}
	if f.Turn != nil {
		d.Time = clockTime(f.Turn.Time)
	}
	if call := cmp.Or(f.Call, f.SourceCall); call != nil {
		d.Tool, d.Reordered = ToolOf(f), isReordered(call.Turn)
	}
	if f.FollowsFrom != nil {
		d.FollowsFrom = f.FollowsFrom.Tool
	}
	if f.SourceCall != nil {
		d.SourceCall = unlessEmpty(f.SourceCall.ID)
	}
	if f.Place.Message != trace.NoMessage {
		d.MessageIndex = new(int(f.Place.Message))
	}
	if f.Sentence != nil {
		d.Sentence = strings.Clone(f.Sentence.Text)
		for _, value := range f.Sentence.Values {
			d.Values = append(d.Values, strings.Clone(value.Text))
		}
	}
	for _, evidence := range e.Evidence {
		source := OtherSource(t, evidence.Place)
		if d.Source != "" {
			source = t.SourceOf(evidence.Place)
		}
		d.Evidence = append(d.Evidence, digest.Evidence{
			Source: source, Line: int(evidence.Place.Line), Label: evidence.Label, Text: strings.Clone(evidence.Text),
		})
	}
	return d
}

// OtherSource is the file of a place, or empty if that is the one in which its trace starts.
func OtherSource(t *trace.Trace, place trace.Place) string {
	if name := t.SourceOf(place); name != t.Source {
		return name
	}
	return ""
}

func unlessEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func isReordered(batch *trace.Turn) bool {
	// Looking at the first results only keeps a huge batch with many findings linear.
	const searched = 256
	latest := int32(0)
	for _, result := range batch.Results[:min(len(batch.Results), searched)] {
		if result.Call == nil || result.IsDuplicate() {
			continue
		}
		if result.Call.Issued < latest {
			return true
		}
		latest = result.Call.Issued
	}
	return false
}

// Wanted lists the findings that keep allows, as a digest does.
func Wanted(judge *analyze.Judge, keep digest.Filter) []*analyze.Finding {
	var wanted []*analyze.Finding
	for _, f := range judge.Findings() {
		if Allows(keep, f.Rule) {
			wanted = append(wanted, f)
		}
	}
	return wanted
}
