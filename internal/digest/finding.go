package digest

import (
	"fmt"
	"time"
)

// Finding is one finding in words.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	// Source is the file of Line, if that is not the trace's: a trace may run through rotated files.
	Source     string   `json:"source,omitempty"`
	Line       int      `json:"line"`
	Message    string   `json:"message"`
	Call       *string  `json:"call"`
	SourceCall *string  `json:"source_call,omitempty"`
	Sentence   string   `json:"sentence,omitempty"`
	Values     []string `json:"values,omitempty"`
	Tool       string   `json:"tool,omitempty"`
	Pattern    string   `json:"pattern,omitempty"`
	Reason     string   `json:"reason,omitempty"`
	// Why is the reason in a sentence.
	Why      string     `json:"why,omitempty"`
	Cause    string     `json:"cause,omitempty"`
	Fix      string     `json:"fix,omitempty"`
	Evidence []Evidence `json:"evidence,omitempty"`
	// FollowsFrom is the tool whose missing result led to this breach of a contract.
	FollowsFrom string `json:"follows_missing_result_of,omitempty"`
	// MessageIndex is the number that a provider's error gives, as in "messages.78".
	MessageIndex *int      `json:"message_index,omitempty"`
	Time         time.Time `json:"time,omitzero"`
	// Reordered reports that the results of the call's batch were not in call order.
	Reordered bool `json:"reordered,omitempty"`
}

// Evidence is an excerpt of the log.
type Evidence struct {
	Source string `json:"source,omitempty"` // empty if it and its finding are both in the trace's file
	Line   int    `json:"line"`
	Label  string `json:"label"`
	Text   string `json:"text"`
}

// Severity is written as its name. It has the values of analyze.Severity.
type Severity uint8

// The severities, least first.
const (
	Note Severity = iota
	Warning
	Error
)

func (s Severity) String() string { return [...]string{"note", "warning", "error"}[s] }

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
