package analyze

import (
	"cmp"
	"slices"

	"github.com/crosswire-tui/crosswire/trace"
)

// Severity is how much a finding matters.
type Severity uint8

// The severities, least first.
const (
	Note Severity = iota
	Warning
	Error
)

func (s Severity) String() string { return [...]string{"note", "warning", "error"}[s] }

// Pattern names the way in which a rule was broken, so that findings with one cause can be grouped.
// It is a short phrase that holds nothing from the log.
type Pattern string

// Finding is one breach of a rule.
type Finding struct {
	Rule    *Rule
	Pattern Pattern
	Place   trace.Place
	// Turn is the batch or answer that shows the finding.
	Turn *trace.Turn
	// Call is the call that the finding is about, and Result the result; either may be nil.
	Call   *trace.Call
	Result *trace.Result
	// SourceCall is the call that the values or the payload belong to.
	SourceCall *trace.Call
	// Sentence is the wrong part of an answer, or nil.
	Sentence *Sentence

	// Reason is the row of attribution's tables that decided the finding. It is nil for other rules.
	Reason *Reason

	// FollowsFrom is the call whose missing result led to this finding of another rule, or nil.
	FollowsFrom *trace.Call

	// A long trace has many notes that nobody reads, so the words are made on demand.
	explain func() Explanation
	trace   *trace.Trace
}

// Reason says why attribution decided as it did.
type Reason struct {
	Name     string // as in docs/attribution.md
	Sentence string
}

// Explain puts the finding into words. It may read from the trace's log.
func (f *Finding) Explain() Explanation {
	e := Explanation{Message: f.Rule.Summary}
	if f.explain != nil {
		e = f.explain()
	}
	e.Evidence = append(slices.Clip(e.Evidence), f.providersWords()...)
	e.Fix = cmp.Or(e.Fix, f.Rule.Fix)
	return e
}

// Explained is the finding with its words, for a rule of another package.
func (f Finding) Explained(e Explanation) *Finding {
	f.explain = func() Explanation { return e }
	return &f
}

// CallID is the ID that the finding is about: its call's, or the one that its result claims.
func (f *Finding) CallID() string {
	switch {
	case f.Call != nil:
		return f.Call.ID
	case f.Result != nil:
		return f.Result.ID
	}
	return ""
}

// Quote is a part of a text, with its byte offsets in that text.
type Quote struct {
	Text       string
	Start, End int
}

// Sentence is a part of a turn's text, and the values in it that are wrong.
// All offsets count from the start of the turn's text.
type Sentence struct {
	Quote
	Values []Quote
}

// Explanation is a finding in words. Each string is one line, and safe to print.
type Explanation struct {
	Message  string // what happened
	Evidence []Evidence
	Cause    string
	Fix      string
}

// Evidence is an excerpt of the log.
type Evidence struct {
	Place trace.Place
	Label string // what it is, such as "call 2" or "answer"
	Text  string
}
