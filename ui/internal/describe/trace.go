// Package describe makes the digest of a judged trace: what reports say of it, cut loose from its log.
package describe

import (
	"iter"
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/profile"
)

// Verdict digests a trace's findings, and how much of it was judged.
func Verdict(judge *analyze.Judge, keep digest.Filter) *digest.Trace {
	t := judge.Trace()
	d := bareHeading(t)
	d.Judged = judgedOf(judge)
	wanted := Wanted(judge, keep)
	d.Findings = slices.Grow(d.Findings, len(wanted))
	for _, f := range wanted {
		d.Findings = append(d.Findings, Finding(t, f))
	}
	return d
}

// WithoutCalls is Verdict with the trace's labels, and where its time went.
func WithoutCalls(judge *analyze.Judge, keep digest.Filter) *digest.Trace {
	d := Verdict(judge, keep)
	d.Labels, d.Spent = Labels(judge.Trace()), spentIn(judge.Trace())
	return d
}

func judgedOf(judge *analyze.Judge) digest.Judged {
	t, coverage := judge.Trace(), judge.Coverage()
	return digest.Judged{
		Calls: len(t.Calls), Timed: coverage.Timed, Answers: coverage.Answers, Traced: coverage.Traced,
		Excused: coverage.Excused, Unchecked: coverage.Unchecked, TrueOrder: t.Promises.CompletionOrder,
	}
}

// Heading names a trace, and lists nothing of it.
func Heading(t *trace.Trace) *digest.Trace {
	d := bareHeading(t)
	d.Labels = Labels(t)
	return d
}

func bareHeading(t *trace.Trace) *digest.Trace {
	return &digest.Trace{
		Source: t.Source, Line: t.Line, ID: t.ID, Format: t.Format, Model: t.Model, Time: Start(t),
		Subagent: t.Parent != nil, Usage: usageOf(t), Calls: []digest.Call{}, Findings: []digest.Finding{},
	}
}

// Labels are the log's own facts about a run, or nil.
func Labels(t *trace.Trace) map[string]string {
	if t.Model == "" && t.Facts == nil {
		return nil
	}
	labels := make(map[string]string, len(t.Facts)+1)
	for _, fact := range t.Facts {
		labels[fact.Name] = fact.Value
	}
	if t.Model != "" {
		labels["model"] = t.Model
	}
	return labels
}

func usageOf(t *trace.Trace) (usage digest.Usage) {
	usage.Add(digest.Usage(t.Usage))
	return usage
}

func spentIn(t *trace.Trace) digest.Spent {
	spent := profile.SpentIn(t.Turns)
	of := func(party profile.Party) int64 { return spent[party].Round(time.Millisecond).Milliseconds() }
	return digest.Spent{Model: of(profile.Model), Tools: of(profile.Tools), Waiting: of(profile.Waiting)}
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
func Calls(t *trace.Trace) iter.Seq[digest.Call] {
	var fields nullable
	return callsOf(t, func(int) *nullable { return &fields })
}

// ListCalls lists a trace's calls.
func ListCalls(of *trace.Trace) []digest.Call {
	fields := make([]nullable, len(of.Calls))
	return slices.AppendSeq(make([]digest.Call, 0, len(fields)), callsOf(of, func(i int) *nullable { return &fields[i] }))
}

const longestError = 200

func callsOf(t *trace.Trace, fieldsOf func(int) *nullable) iter.Seq[digest.Call] {
	return func(yield func(digest.Call) bool) {
		batch := 0
		for i, call := range t.Calls {
			if i == 0 || call.Turn != t.Calls[i-1].Turn {
				batch++
			}
			c, field := digest.Call{Tool: call.Tool, Issued: i + 1, Status: digest.Status(call.Status().String()), Batch: batch, Line: int(call.Place.Line)}, fieldsOf(i)
			c.Source, c.Time = OtherSource(t, call.Place), clockTime(call.Time)
			if c.HasFailed() && call.Result != nil {
				c.Error = gistOf(t, call.Result, true, longestError)
			}
			if call.ID != "" {
				field.id = call.ID
				c.ID = &field.id
			}
			if call.Result != nil {
				field.completed, c.Completed = int(call.Result.Completed), &field.completed
			}
			if latency, timed := call.Latency(); timed {
				field.latency = float64(latency.Round(time.Microsecond).Microseconds()) / 1000
				c.LatencyMS, c.Observed, c.AtMost = &field.latency, call.Has(trace.Observed), call.Result.AtMost
			}
			if !yield(c) {
				return
			}
		}
	}
}

// Totals counts a trace without putting its findings into words.
func Totals(judge *analyze.Judge, keep digest.Filter) digest.Totals {
	totals := (&digest.Trace{Judged: judgedOf(judge)}).Totals()
	for _, f := range judge.Findings() {
		if Allows(keep, f.Rule) {
			totals.Count(digest.Severity(f.Rule.Severity))
		}
	}
	return totals
}
