package describe

import (
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/label"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

// WithCalls digests a trace with its calls. The batches of its first faults have briefs, so that a page can draw them from a shard.
func WithCalls(judge *analyze.Judge, keep digest.Filter) *digest.Trace {
	d := WithoutCalls(judge, keep)
	d.Calls = ListCalls(judge.Trace())
	BriefFaults(judge.Trace(), d)
	return d
}

// BriefFaults gives briefs to the batches of a digest's first faults.
func BriefFaults(t *trace.Trace, d *digest.Trace) {
	const most = 16
	briefed := 0
	brief := func(id *string, line int) {
		if briefed < most {
			batch, _ := d.Around(id, line)
			Brief(t, batch)
			briefed++
		}
	}
	for _, f := range d.Findings {
		if f.Severity > digest.Note {
			brief(f.Call, f.Line)
		}
	}
	for _, call := range d.Calls {
		if call.HasFailed() {
			brief(call.ID, call.Line)
		}
	}
}

// Brief gives some consecutive calls the first words of their arguments and results.
func Brief(t *trace.Trace, calls []digest.Call) {
	const length = 100
	if len(calls) == 0 {
		return
	}
	own := t.Calls[calls[0].Issued-1:][:len(calls)]
	for i, arguments := range t.Labels(own) {
		calls[i].Arguments = strings.Clone(plain.Excerpt(arguments, length))
		if result := own[i].Result; result != nil && !calls[i].HasFailed() {
			calls[i].Result = gistOf(t, result, false, length)
		}
	}
}

func gistOf(t *trace.Trace, result *trace.Result, failed bool, length int) string {
	return strings.Clone(plain.Excerpt(label.Gist(t.Head(result.Payload, label.GistReach), failed), length))
}
