package triage

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/plain"
)

// Scope chooses traces by their start and their labels. The zero Scope takes all.
type Scope struct {
	// Since is the first time within it, and Until the first after it. Either may be zero.
	Since, Until time.Time
	Where        []Condition
}

// Condition asks for a value of a label, or for any other.
type Condition struct {
	Label, Value string
	Negated      bool
}

// ParseCondition reads "label=value" or "label!=value".
func ParseCondition(text string) (Condition, error) {
	label, value, found := strings.Cut(text, "=")
	label, negated := strings.CutSuffix(label, "!")
	if !found || label == "" {
		return Condition{}, fmt.Errorf("%q is neither label=value nor label!=value", text)
	}
	return Condition{label, value, negated}, nil
}

func (c Condition) String() string {
	if c.Negated {
		return plain.Line(c.Label + "!=" + c.Value)
	}
	return plain.Line(c.Label + "=" + c.Value)
}

// ParseTime reads a date, a date and a time, or how long before now. Without a zone it is in UTC, as reports are.
func ParseTime(text string, now time.Time) (time.Time, error) {
	if ago, err := time.ParseDuration(text); err == nil {
		return now.Add(-ago.Abs()).UTC(), nil
	}
	for _, layout := range []string{"2006-01-02 15:04:05Z07:00", "2006-01-02 15:04Z07:00", time.DateTime, "2006-01-02 15:04", time.DateOnly} {
		if at, err := time.Parse(layout, strings.Replace(text, "T", " ", 1)); err == nil {
			return at.UTC(), nil
		}
	}
	return time.Time{}, fmt.Errorf(`%q is no time: write "2026-03-14 09:30", 2026-03-14, or 2h for two hours ago`, text)
}

// IsAll reports that the scope leaves nothing out.
func (s Scope) IsAll() bool { return s.Since.IsZero() && s.Until.IsZero() && len(s.Where) == 0 }

// Takes reports whether a trace is within the scope. One without a time is within no period.
// Of the values that are asked for of one label, it must have one.
func (s Scope) Takes(start time.Time, labels map[string]string) bool {
	if !s.Since.IsZero() && start.Before(s.Since) || !s.Until.IsZero() && (start.IsZero() || !start.Before(s.Until)) {
		return false
	}
	for _, c := range s.Where {
		if slices.Contains(s.Where, Condition{c.Label, labels[c.Label], c.Negated}) == c.Negated {
			return false
		}
	}
	return true
}

func (s Scope) String() string {
	var parts []string
	if !s.Since.IsZero() {
		parts = append(parts, "since "+s.Since.Format("2006-01-02 15:04"))
	}
	if !s.Until.IsZero() {
		parts = append(parts, "until "+s.Until.Format("2006-01-02 15:04"))
	}
	for _, c := range s.Where {
		parts = append(parts, c.String())
	}
	return strings.Join(parts, ", ")
}
