package triage

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

// samples are latencies of one tool's successful calls. A trace gives at most one a minute, as its calls tend to be alike.
// The sums are of logarithms, in whole thousandths so that their order does not matter.
type samples struct {
	n, sum, squares int64
	traces          int
	period          period
	slowest         Example
	longest         float64 // milliseconds
}

func sampleOf(d *digest.Trace, call digest.Call, isFirst bool) samples {
	at, log := cmp.Or(call.Time, d.Time), int64(1000*math.Log(min(max(*call.LatencyMS, 1), 1e15)))
	s := samples{n: 1, sum: log, squares: log * log, period: period{at, at}, longest: *call.LatencyMS}
	s.slowest = Example{Source: cmp.Or(call.Source, d.Source), Line: call.Line, ID: d.ID, Time: at}
	if isFirst {
		s.traces = 1
	}
	return s
}

func (s samples) plus(other samples) samples {
	if s.n == 0 || other.longest > s.longest || other.longest == s.longest && other.slowest.compare(s.slowest) < 0 {
		s.slowest, s.longest = other.slowest, other.longest
	}
	s.n += other.n
	s.sum += other.sum
	s.squares += other.squares
	s.traces += other.traces
	s.period.merge(other.period)
	return s
}

// moments are what comparing two periods needs of their samples.
type moments struct{ n, sum, squares float64 }

func (m moments) minus(other moments) moments {
	return moments{m.n - other.n, m.sum - other.sum, m.squares - other.squares}
}

func (m moments) mean() float64 { return m.sum / m.n }

// uncertainty is the variance of the mean. Its floor keeps equal latencies from being certain.
func (m moments) uncertainty() float64 { return max(m.squares/m.n-m.mean()*m.mean(), 100) / m.n }

// typical is the geometric mean.
func (m moments) typical() time.Duration {
	return time.Duration(math.Round(math.Exp(m.mean()/1000))) * time.Millisecond
}

// step is a run of buckets in which a tool was slower than in all the others.
type step struct {
	from, to     int
	slow, normal moments
}

// findStep looks for the run that stands out most. It must follow a normal period, and be slower by far more than chance.
func findStep(buckets []samples) (best step, found bool) {
	const fewest, leastRatio, leastRise, leastSurprise = 15, 3, 250 * time.Millisecond, 8
	before := make([]moments, len(buckets)+1)
	for i, s := range buckets {
		before[i+1] = moments{before[i].n + float64(s.n), before[i].sum + float64(s.sum), before[i].squares + float64(s.squares)}
	}
	// The run that explains most of the variance has the truest ends.
	var most float64
	for from := range buckets {
		for to := from + 1; to <= len(buckets) && before[from].n >= fewest; to++ {
			slow := before[to].minus(before[from])
			normal := before[len(buckets)].minus(slow)
			rise := slow.mean() - normal.mean()
			if explained := rise * rise * slow.n * normal.n; slow.n >= fewest && rise > 0 && explained > most {
				most, best = explained, step{from, to, slow, normal}
			}
		}
	}
	if most == 0 {
		return best, false
	}
	slow, normal := best.slow.typical(), best.normal.typical()
	surprise := (best.slow.mean() - best.normal.mean()) / math.Sqrt(best.slow.uncertainty()+best.normal.uncertainty())
	return best, surprise >= leastSurprise && slow >= leastRatio*normal && slow-normal >= leastRise
}

func (t *Tally) slowdown(name string, tool *toolTally) (Cause, bool) {
	var buckets []samples
	for _, bucket := range slices.Sorted(maps.Keys(tool.samples.buckets)) {
		buckets = append(buckets, tool.samples.buckets[bucket])
	}
	step, found := findStep(buckets)
	if !found {
		return Cause{}, false
	}
	var c causeTally
	for _, s := range buckets[step.from:step.to] {
		c.traces += s.traces
		c.period.merge(s.period)
		c.addMinute(s.period.first.Unix()/60, int(s.n))
		s.slowest.Message = "The call took " + plain.Duration(time.Duration(s.longest*float64(time.Millisecond))) + "."
		c.addExamples(s.slowest)
	}
	for _, run := range tool.sampled {
		if !run.Time.Before(c.period.first) && !run.Time.After(c.period.last) {
			c.runs = append(c.runs, run)
		}
	}
	pattern := fmt.Sprintf("latency stepped up from %s to %s", plain.Duration(step.normal.typical()), plain.Duration(step.slow.typical()))
	c.severity, c.traces, c.findings = digest.Warning, max(1, c.traces), int(step.slow.n)
	return t.cause(Key{SlowTool, name, pattern}, &c), true
}
