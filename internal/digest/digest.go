// Package digest is what reports say of a judged trace, cut loose from its log.
// Its JSON is the output of check, which triage reads back.
package digest

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"
)

// Trace is one conversation.
type Trace struct {
	Source   string    `json:"source"`
	Line     int       `json:"line"`
	ID       string    `json:"id"`
	Format   string    `json:"format"`
	Model    string    `json:"model,omitempty"`
	Time     time.Time `json:"time,omitzero"`
	Subagent bool      `json:"subagent,omitempty"`
	Usage    Usage     `json:"usage,omitzero"`
	Spent    Spent     `json:"spent_ms,omitzero"`
	// Labels are the log's own facts about the run, such as its model, version or tenant.
	Labels   map[string]string `json:"labels,omitempty"`
	Calls    []Call            `json:"calls"`
	Findings []Finding         `json:"findings"`
	Judged   Judged            `json:"judged"`
	Omissions
}

// Omissions are some of the files that a check skipped, and a count of what it could not judge. They have no tie to the line that carries them.
type Omissions struct {
	NotLogs    []string `json:"not_logs,omitempty"`
	Unreadable int      `json:"unreadable,omitempty"`
}

// IsEmpty reports that nothing was omitted.
func (o Omissions) IsEmpty() bool { return o.NotLogs == nil && o.Unreadable == 0 }

// Usage is trace.Usage.
type Usage struct {
	Input  int64   `json:"input_tokens"`
	Output int64   `json:"output_tokens"`
	Cached int64   `json:"cached_tokens"`
	Cost   float64 `json:"cost_usd,omitempty"`
}

// Add keeps the cost in whole millionths of a dollar, so that a sum does not depend on its order.
func (u *Usage) Add(other Usage) {
	u.Input += other.Input
	u.Output += other.Output
	u.Cached += other.Cached
	u.Cost = math.Round((u.Cost+other.Cost)*1e6) / 1e6
}

// Spent is who had the wall time, in milliseconds.
type Spent struct {
	Model   int64 `json:"model"`
	Tools   int64 `json:"tools"`
	Waiting int64 `json:"waiting"`
}

// Add adds other to s.
func (s *Spent) Add(other Spent) {
	s.Model += other.Model
	s.Tools += other.Tools
	s.Waiting += other.Waiting
}

// Call is one call. What the log does not tell is nil.
type Call struct {
	ID        *string   `json:"id"`
	Tool      string    `json:"tool"`
	Issued    int       `json:"issued"`
	Completed *int      `json:"completed"`
	Status    Status    `json:"status"`
	LatencyMS *float64  `json:"latency_ms"`
	Observed  bool      `json:"latency_observed,omitempty"` // from arrival in a live log
	AtMost    bool      `json:"latency_at_most,omitempty"`  // it is only its batch's
	Batch     int       `json:"batch"`                      // from 1
	Source    string    `json:"source,omitempty"`           // as in a Finding
	Line      int       `json:"line"`
	Time      time.Time `json:"time,omitzero"`
	// Error is why the call failed, in its result's own words.
	Error string `json:"error,omitempty"`
	// Arguments and Result are their first words, for a call in the batch of a fault.
	Arguments string `json:"brief_arguments,omitempty"`
	Result    string `json:"brief_result,omitempty"`
}

// HasFailed reports a call whose tool gave an error or ran out of time.
func (c Call) HasFailed() bool { return c.Status == "error" || c.Status == "timeout" }

// Status is the name of a trace.Status.
type Status string

// Is reports whether s is the name of status.
func (s Status) Is(status fmt.Stringer) bool { return string(s) == status.String() }

// Judged says how much of a trace could be judged, so that silence is not read as proof.
type Judged struct {
	Calls   int `json:"calls"`
	Timed   int `json:"timed_calls"`
	Answers int `json:"answers"`
	Traced  int `json:"traced_answers"`
	// Excused counts calls and results whose other half may be in an unreadable record.
	Excused int `json:"excused"`
	// Unchecked counts calls whose tool has a schema that cannot be compiled.
	Unchecked int  `json:"unjudged_arguments,omitempty"`
	TrueOrder bool `json:"true_completion_order"`
}

// Parse reads a line of a saved report, with the findings that keep allows.
func Parse(line string, keep Filter) (*Trace, error) {
	d := new(Trace)
	if err := json.Unmarshal([]byte(line), d); err != nil {
		return nil, fmt.Errorf("this line of a report cannot be read: %w", err)
	}
	if d.Labels == nil && d.Model != "" { // Shards of older releases have no labels.
		d.Labels = map[string]string{"model": d.Model}
	}
	d.Judged.Calls = len(d.Calls)
	d.Findings = slices.DeleteFunc(d.Findings, func(f Finding) bool { return !keep.Allows(f.Rule, f.Severity) })
	return d, nil
}
