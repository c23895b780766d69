package digest

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
)

// Finding is one finding in words.
type Finding struct {
	Rule       string     `json:"rule"`
	Severity   Severity   `json:"severity"`
	Line       int        `json:"line"`
	Message    string     `json:"message"`
	Call       *string    `json:"call"`
	SourceCall *string    `json:"source_call,omitempty"`
	Sentence   string     `json:"sentence,omitempty"`
	Values     []string   `json:"values,omitempty"`
	Tool       string     `json:"tool,omitempty"`
	Pattern    string     `json:"pattern,omitempty"`
	Cause      string     `json:"cause,omitempty"`
	Fix        string     `json:"fix,omitempty"`
	Evidence   []Evidence `json:"evidence,omitempty"`
	// MessageIndex is the number that a provider's error gives, as in "messages.78".
	MessageIndex *int      `json:"message_index,omitempty"`
	Time         time.Time `json:"time,omitzero"`
	// Reordered reports that the results of the call's batch were not in call order.
	Reordered bool `json:"reordered,omitempty"`
}

// Evidence is an excerpt of the log.
type Evidence struct {
	Line  int    `json:"line"`
	Label string `json:"label"`
	Text  string `json:"text"`
}

// Severity is an analyze.Severity that is written as its name.
type Severity analyze.Severity

// The severities.
const (
	Note    = Severity(analyze.Note)
	Warning = Severity(analyze.Warning)
	Error   = Severity(analyze.Error)
)

func (s Severity) String() string { return analyze.Severity(s).String() }

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name.
func (s *Severity) UnmarshalText(name []byte) error {
	for *s = Note; *s <= Error; *s++ {
		if s.String() == string(name) {
			return nil
		}
	}
	return fmt.Errorf("unknown severity %q", name)
}

// ToolOf is the tool that a finding is about, or empty.
func ToolOf(f *analyze.Finding) string {
	if call := cmp.Or(f.Call, f.SourceCall); call != nil {
		return call.Tool
	}
	return ""
}

// FindingOf puts a finding into words.
func FindingOf(f *analyze.Finding) Finding {
	e := f.Explain()
	d := Finding{
		Rule: f.Rule.Name, Severity: Severity(f.Rule.Severity), Line: int(f.Place.Line), Message: e.Message,
		Call: unlessEmpty(f.CallID()), Pattern: string(f.Pattern), Cause: e.Cause, Fix: e.Fix,
	}
	if f.Turn != nil {
		d.Time = clockTime(f.Turn.Time)
	}
	if call := cmp.Or(f.Call, f.SourceCall); call != nil {
		d.Tool, d.Reordered = ToolOf(f), isReordered(call.Turn)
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
		d.Evidence = append(d.Evidence, Evidence{int(evidence.Place.Line), evidence.Label, strings.Clone(evidence.Text)})
	}
	return d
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
