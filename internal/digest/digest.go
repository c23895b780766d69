// Package digest is what reports say of a judged trace, cut loose from its log.
// Its JSON is the output of check, which triage reads back.
package digest

import (
	"slices"
	"strings"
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
	Batch     int      `json:"batch"` // from 1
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

// Of digests a trace.
func Of(judge *analyze.Judge, keep Filter) *Trace {
	d := WithoutCalls(judge, keep)
	d.Calls = callsOf(judge.Trace())
	return d
}

// WithoutCalls is Of for reports that list findings only.
func WithoutCalls(judge *analyze.Judge, keep Filter) *Trace {
	t, coverage := judge.Trace(), judge.Coverage()
	d := Heading(t)
	d.Judged = Judged{
		Calls: len(t.Calls), Timed: coverage.Timed, Answers: coverage.Answers, Traced: coverage.Traced,
		Excused: coverage.Excused, TrueOrder: t.Promises.CompletionOrder,
	}
	for _, f := range judge.Findings() {
		if keep.Allows(f.Rule) {
			d.Findings = append(d.Findings, FindingOf(f))
		}
	}
	return d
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

func callsOf(t *trace.Trace) []Call {
	type nullable struct {
		id        string
		completed int
		latency   float64
	}
	calls, fields, batch := make([]Call, len(t.Calls)), make([]nullable, len(t.Calls)), 0
	for i, call := range t.Calls {
		if i == 0 || call.Turn != t.Calls[i-1].Turn {
			batch++
		}
		c, field := &calls[i], &fields[i]
		*c = Call{Tool: call.Tool, Issued: i + 1, Status: Status(call.Status().String()), Batch: batch, Line: int(call.Place.Line)}
		if field.id = call.ID; call.ID != "" {
			c.ID = &field.id
		}
		if call.Result != nil {
			field.completed, c.Completed = int(call.Result.Completed), &field.completed
		}
		if latency, timed := call.Latency(); timed {
			field.latency, c.LatencyMS = float64(latency.Round(time.Microsecond).Microseconds())/1000, &field.latency
		}
	}
	return calls
}

// Filter chooses rules by name. The zero Filter allows all.
type Filter struct{ Only, Ignored []string }

// Allows reports whether a rule's findings are wanted.
func (f Filter) Allows(rule *analyze.Rule) bool { return f.AllowsName(rule.Name) }

// AllowsName is Allows for a rule known only by its name. A pattern may end in "*".
func (f Filter) AllowsName(name string) bool {
	matches := func(pattern string) bool {
		prefix, wild := strings.CutSuffix(pattern, "*")
		return name == pattern || wild && strings.HasPrefix(name, prefix)
	}
	return (len(f.Only) == 0 || slices.ContainsFunc(f.Only, matches)) && !slices.ContainsFunc(f.Ignored, matches)
}
