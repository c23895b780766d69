package triage

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/trace"
)

// Tool is how one tool fared.
type Tool struct {
	Name   string `json:"tool"`
	Calls  int    `json:"calls"`
	Errors int    `json:"errors"`
	// Unanswered counts the calls that are missing, pending or timed out without a result.
	Unanswered int `json:"unanswered"`
	// Timed counts the calls with a latency. The percentiles are good to three digits.
	Timed int     `json:"timed"`
	P50   float64 `json:"p50_ms"`
	P95   float64 `json:"p95_ms"`
	Max   float64 `json:"max_ms"`
	// Batches counts those in which this tool and at least one other call were answered.
	Batches    int `json:"batches"`
	OutOfOrder int `json:"batches_out_of_order"`
}

type toolTally struct {
	Tool
	traces, fanOuts int             // the traces that call it, and that call it more than once
	folded          int             // the failed calls that are in no cause
	latencies       map[float64]int // by rounded milliseconds
	samples         series[samples]
	sampled         []Run // if the tally lists runs
}

// batchTally is the batch being counted.
type batchTally struct {
	number, answered, latest int
	reordered                bool
	tools                    []*toolTally
}

// toolUse is how one trace has used a tool.
type toolUse struct {
	calls   int
	sampled time.Time // the latest sample's
}

func (a *adding) addCalls(calls iter.Seq[digest.Call]) {
	inTrace := map[*toolTally]toolUse{}
	var batch batchTally
	for call := range calls {
		tool := entry(&a.tools, call.Tool)
		tool.add(call)
		inTrace[tool] = toolUse{inTrace[tool].calls + 1, a.sample(tool, call, inTrace[tool].sampled)}
		if call.HasFailed() {
			a.addCase(FailureKey(call), asFinding(call))
		}
		if call.Batch != batch.number {
			batch.close()
			batch = batchTally{number: call.Batch, tools: batch.tools[:0]}
		}
		if call.Completed != nil {
			batch.answered, batch.reordered = batch.answered+1, batch.reordered || *call.Completed < batch.latest
			if batch.latest = *call.Completed; !slices.Contains(batch.tools, tool) {
				batch.tools = append(batch.tools, tool)
			}
		}
	}
	batch.close()
	for tool, use := range inTrace {
		tool.traces++
		if use.calls > 1 {
			tool.fanOuts++
		}
	}
}

// sample takes a successful call's latency, unless the trace gave one less than a minute before. It returns the latest sample's time.
func (a *adding) sample(tool *toolTally, call digest.Call, latest time.Time) time.Time {
	at := cmp.Or(call.Time, a.trace.Time)
	if call.LatencyMS == nil || call.AtMost || !call.Status.Is(trace.OK) || at.Sub(latest) < time.Minute {
		return latest
	}
	s := sampleOf(a.trace, call, latest.IsZero())
	tool.samples.add(at, s)
	a.period.add(at)
	if a.ListsRuns && latest.IsZero() {
		tool.sampled = append(tool.sampled, s.slowest.run())
	}
	return at
}

func (b *batchTally) close() {
	if b.answered < 2 {
		return
	}
	for _, tool := range b.tools {
		if tool.Batches++; b.reordered {
			tool.OutOfOrder++
		}
	}
}

func (t *toolTally) add(call digest.Call) {
	t.Calls++
	switch status := call.Status; {
	case call.Completed == nil && (status.Is(trace.Missing) || status.Is(trace.Pending) || status.Is(trace.Timeout)):
		t.Unanswered++
	case status.Is(trace.Error) || status.Is(trace.Timeout):
		t.Errors++
	}
	if call.LatencyMS != nil && !call.AtMost {
		t.Max = max(t.Max, *call.LatencyMS)
		t.addLatency(threeDigits(*call.LatencyMS), 1)
	}
}

// threeDigits bounds how many latencies are told apart, and so the memory that they take.
func threeDigits(milliseconds float64) float64 {
	micros, scale := math.Round(min(max(milliseconds, 0), 1e15)*1000), 1.0
	for micros >= 1000*scale {
		scale *= 10
	}
	return math.Round(micros/scale) * scale / 1000
}

func (t *toolTally) addLatency(milliseconds float64, calls int) {
	if t.latencies == nil {
		t.latencies = map[float64]int{}
	}
	t.latencies[milliseconds] += calls
	t.Timed += calls
}

func (t *toolTally) merge(other *toolTally) {
	t.Calls, t.Errors, t.Unanswered = t.Calls+other.Calls, t.Errors+other.Errors, t.Unanswered+other.Unanswered
	t.Batches, t.OutOfOrder = t.Batches+other.Batches, t.OutOfOrder+other.OutOfOrder
	t.traces, t.fanOuts, t.Max = t.traces+other.traces, t.fanOuts+other.fanOuts, max(t.Max, other.Max)
	t.folded += other.folded
	t.samples.merge(other.samples)
	t.sampled = append(t.sampled, other.sampled...)
	for milliseconds, calls := range other.latencies {
		t.addLatency(milliseconds, calls)
	}
}

// report takes each percentile by nearest rank.
func (t *toolTally) report(name string) Tool {
	tool, below := t.Tool, 0
	tool.Name = name
	for _, milliseconds := range slices.Sorted(maps.Keys(t.latencies)) {
		if 100*below < 50*t.Timed {
			tool.P50 = min(milliseconds, t.Max)
		}
		if 100*below < 95*t.Timed {
			tool.P95 = min(milliseconds, t.Max)
		}
		below += t.latencies[milliseconds]
	}
	return tool
}
