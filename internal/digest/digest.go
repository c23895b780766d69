// Package digest is what reports say of a judged trace, cut loose from its log.
// Its JSON is the output of check, which triage reads back.
package digest

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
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
	Calls    []Call    `json:"calls"`
	Findings []Finding `json:"findings"`
	Judged   Judged    `json:"judged"`
}

// Call is one call. What the log does not tell is nil.
type Call struct {
	ID        *string  `json:"id"`
	Tool      string   `json:"tool"`
	Issued    int      `json:"issued"`
	Completed *int     `json:"completed"`
	Status    Status   `json:"status"`
	LatencyMS *float64 `json:"latency_ms"`
	Observed  bool     `json:"latency_observed,omitempty"` // from arrival in a live log
	Batch     int      `json:"batch"`                      // from 1
	Line      int      `json:"line"`
}

// Status is the name of a trace.Status.
type Status string

// Is reports whether s names status.
func (s Status) Is(status trace.Status) bool { return string(s) == status.String() }

// Judged says how much of a trace could be judged, so that silence is not read as proof.
type Judged struct {
	Calls   int `json:"calls"`
	Timed   int `json:"timed_calls"`
	Answers int `json:"answers"`
	Traced  int `json:"traced_answers"`
	// Excused counts calls and results whose other half may be in an unreadable record.
	Excused   int  `json:"excused"`
	TrueOrder bool `json:"true_completion_order"`
}

// WithoutCalls digests a trace and its findings.
func WithoutCalls(judge *analyze.Judge, keep Filter) *Trace {
	d := Heading(judge.Trace())
	d.Judged = judgedOf(judge)
	for _, f := range judge.Findings() {
		if keep.Allows(f.Rule) {
			d.Findings = append(d.Findings, FindingOf(f))
		}
	}
	return d
}

func judgedOf(judge *analyze.Judge) Judged {
	t, coverage := judge.Trace(), judge.Coverage()
	return Judged{
		Calls: len(t.Calls), Timed: coverage.Timed, Answers: coverage.Answers, Traced: coverage.Traced,
		Excused: coverage.Excused, TrueOrder: t.Promises.CompletionOrder,
	}
}

// Parse reads a line of a saved report, with the findings that keep allows.
func Parse(line string, keep Filter) (*Trace, error) {
	d := new(Trace)
	if err := json.Unmarshal([]byte(line), d); err != nil {
		return nil, fmt.Errorf("this line of a report cannot be read: %w", err)
	}
	d.Judged.Calls = len(d.Calls)
	d.Findings = slices.DeleteFunc(d.Findings, func(f Finding) bool { return f.Severity < keep.Least || !keep.AllowsName(f.Rule) })
	return d, nil
}

// Heading names a trace, and lists nothing of it.
func Heading(t *trace.Trace) *Trace {
	return &Trace{
		Source: t.Source, Line: t.Line, ID: t.ID, Format: t.Format, Model: t.Model, Time: Start(t),
		Subagent: t.Parent != nil, Calls: []Call{}, Findings: []Finding{},
	}
}

// Start is when a trace began, or the zero time.
func Start(t *trace.Trace) time.Time {
	const searched = 50
	for _, turn := range t.Turns[:min(len(t.Turns), searched)] {
		if at := clockTime(turn.Time); !at.IsZero() {
			return at
		}
	}
	return time.Time{}
}

// clockTime drops times that count from the start of a run, which date nothing.
func clockTime(at trace.Time) time.Time {
	const year1973 = 1e17
	if at < year1973 {
		return time.Time{}
	}
	return time.Unix(0, int64(at)).UTC()
}

// nullable holds what a Call points to.
type nullable struct {
	id        string
	completed int
	latency   float64
}

// Calls yields a trace's calls. Each is valid until the next.
func Calls(t *trace.Trace) iter.Seq[Call] {
	var fields nullable
	return callsOf(t, func(int) *nullable { return &fields })
}

// ListCalls fills in Calls.
func (t *Trace) ListCalls(of *trace.Trace) {
	fields := make([]nullable, len(of.Calls))
	t.Calls = slices.AppendSeq(make([]Call, 0, len(fields)), callsOf(of, func(i int) *nullable { return &fields[i] }))
}

func callsOf(t *trace.Trace, fieldsOf func(int) *nullable) iter.Seq[Call] {
	return func(yield func(Call) bool) {
		batch := 0
		for i, call := range t.Calls {
			if i == 0 || call.Turn != t.Calls[i-1].Turn {
				batch++
			}
			c, field := Call{Tool: call.Tool, Issued: i + 1, Status: Status(call.Status().String()), Batch: batch, Line: int(call.Place.Line)}, fieldsOf(i)
			if field.id = call.ID; call.ID != "" {
				c.ID = &field.id
			}
			if call.Result != nil {
				field.completed, c.Completed = int(call.Result.Completed), &field.completed
			}
			if latency, timed := call.Latency(); timed {
				field.latency, c.LatencyMS, c.Observed = float64(latency.Round(time.Microsecond).Microseconds())/1000, &field.latency, call.Has(trace.Observed)
			}
			if !yield(c) {
				return
			}
		}
	}
}
