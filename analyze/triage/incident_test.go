package triage

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crosswire-tui/crosswire/internal/digest"
)

var dawn = time.Date(2026, 3, 14, 6, 0, 0, 0, time.UTC)

// day is runs over 24 hours. Swaps come with a model, losses with a version, and an outage and a slowdown with the hour alone.
// The region changes for all at the very hour of the outage.
func day(seed uint64, runs int) (traces []*digest.Trace) {
	random := rand.New(rand.NewPCG(seed, 1))
	choose := func(chosen bool, yes, no string) string { return map[bool]string{true: yes, false: no}[chosen] }
	for n := range runs {
		hour := 24 * float64(n) / float64(runs)
		isSmall, isNew, isDown := hour > 6 && random.Float64() < 0.3, hour > 12 && random.Float64() < 0.5, hour > 18.1
		d := &digest.Trace{Source: "runs", Line: n + 1, Time: dawn.Add(time.Duration(hour * float64(time.Hour))), Labels: map[string]string{
			"model": choose(isSmall, "small", "large"), "version": choose(isNew, "2", "1"), "region": choose(isDown, "north", "south"),
			"tenant": fmt.Sprint(random.IntN(3)), "request": fmt.Sprint(n),
		}}
		latency := 100 + 200*random.Float64()
		d.Calls = []digest.Call{{Tool: "pay", Status: "ok", LatencyMS: new(latency)}, {Tool: "search", Status: "ok", LatencyMS: new(latency)}}
		if isDown && random.Float64() < 0.8 {
			d.Calls[0] = digest.Call{Tool: "pay", Status: "error", LatencyMS: new(9000.0), Error: fmt.Sprintf("503 Service Unavailable, request %x", random.Uint64())}
		}
		if hour >= 9 && hour < 15 {
			*d.Calls[1].LatencyMS *= 10
		}
		if isSmall && random.Float64() < 0.7 {
			d.Findings = append(d.Findings, digest.Finding{Rule: "swapped-result", Tool: "search", Severity: digest.Error})
		}
		if isNew && random.Float64() < 0.4 {
			d.Findings = append(d.Findings, digest.Finding{Rule: "missing-result", Tool: "pay", Severity: digest.Error})
		}
		traces = append(traces, d)
	}
	return traces
}

func tallied(traces []*digest.Trace) *Tally {
	t := &Tally{ListsRuns: true}
	for _, d := range traces {
		t.Add(d, slices.Values(d.Calls))
	}
	return t
}

func sharedOf(r Report) map[string]string {
	shared := map[string]string{}
	for _, c := range r.All() {
		shared[c.Rule] += "."
		if c.Shared != nil {
			shared[c.Rule] += c.Shared.Name()
		}
	}
	return shared
}

func TestOnlyALabelThatTimeAndChanceDoNotExplainIsNamed(t *testing.T) {
	want := map[string]string{"swapped-result": ".small", "missing-result": ".version 2", FailingTool: ".", SlowTool: "."}
	for seed, runs := range []int{400, 400, 400, 400, 600, 1000, 2000, 20_000} {
		if got := sharedOf(tallied(day(uint64(seed), runs)).Report()); !reflect.DeepEqual(got, want) {
			t.Errorf("%d runs of seed %d: %v", runs, seed, got)
		}
	}
}

func TestLabelsAreComparedInLogsWithoutTimes(t *testing.T) {
	traces := day(1, 100)
	for _, d := range traces {
		d.Time = time.Time{}
	}
	if got := sharedOf(tallied(traces).Report()); got["swapped-result"] != ".small" {
		t.Error(got)
	}
}

func TestASlowdownHasItsStartItsEndAndItsRuns(t *testing.T) {
	c := tallied(day(1, 480)).Report().Slowdowns[0]
	if c.Tool != "search" || !c.First.Equal(dawn.Add(9*time.Hour)) || c.Traces != 120 || len(c.Runs) != 120 || !strings.HasSuffix(c.Pattern, "ms to 2.0 s") {
		t.Errorf("%s, from %v, in %d traces, of which %d are listed", c.Headline(), c.First, c.Traces, len(c.Runs))
	}
}

func TestShardsInAnyOrderGiveTheSameReport(t *testing.T) {
	traces := day(7, 3000)
	whole := tallied(traces)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(traces), func(i, j int) { traces[i], traces[j] = traces[j], traces[i] })
	var merged Tally
	for shard := range slices.Chunk(traces, 170) {
		merged.Merge(tallied(shard))
	}
	if !reflect.DeepEqual(merged.Report(), whole.Report()) || !reflect.DeepEqual(merged.By("tenant"), whole.By("tenant")) {
		t.Error("the merged report differs")
	}
	if names := merged.LabelNames(); !slices.Equal(names, []string{"model", "region", "tenant", "version"}) || merged.labels.byName["request"].values != nil {
		t.Errorf("a label with a value for each run is kept: %v", names)
	}
}

func TestWhatVariesInAnErrorIsMasked(t *testing.T) {
	for text, want := range map[string]string{
		"503 Service Unavailable from gw, request 0a1b2c3d4e5f": "503 Service Unavailable from gw, request …",
		"upstream gave 502 Bad Gateway after 450 ms":            "upstream gave 502 Bad Gateway after … ms",
		"HTTP 429: retry in 1.5s":                               "HTTP 429: retry in …",
		"order 404 isn't known":                                 "order … isn't known",
		"exit 2: cat: /tmp/a.txt: no such file":                 "exit 2: cat: …: no such file",
		"No event 'lunch' for kim@example.com":                  "No event … for …",
		"job 123e4567-e89b-12d3-a456-426614174000 (deadbeefca)": "job … (…)",
	} {
		if got := masked(text); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestScope(t *testing.T) {
	for _, c := range []struct {
		since, until, where string
		want                bool
	}{
		{"2026-03-14 06:00", "2026-03-14T06:01", "", true},
		{"", "2026-03-14T07:00:00+01:00", "", false},
		{"2026-03-15", "", "", false},
		{"2h", "", "", true},
		{"30m", "", "", false},
		{"", "", "tenant=a tenant=b", true},
		{"", "", "tenant=a host=x", false},
		{"", "", "tenant!=b host!=x", true},
		{"", "", "tenant!=a", false},
	} {
		var s Scope
		s.Since, _ = ParseTime(c.since, dawn.Add(time.Hour))
		s.Until, _ = ParseTime(c.until, dawn)
		for text := range strings.FieldsSeq(c.where) {
			condition, _ := ParseCondition(text)
			s.Where = append(s.Where, condition)
		}
		if s.IsAll() || s.Takes(dawn, map[string]string{"tenant": "a"}) != c.want {
			t.Errorf("%+v gives %+v", c, s)
		}
	}
}

// word is a different run of letters for each number, which no mask hides.
func word(n int) string {
	return strings.Map(func(digit rune) rune { return digit - '0' + 'k' }, fmt.Sprint(n))
}

func TestEndlessErrorsAndLabelsAreFolded(t *testing.T) {
	const runs = 20_000
	var whole Tally
	for n, d := range day(3, runs) {
		d.Labels[fmt.Sprint("attempt", n)] = "yes"
		d.Calls = append(d.Calls, digest.Call{Tool: "pay", Status: "error", Error: "nobody is called " + word(n)})
		whole.Add(d, slices.Values(d.Calls))
	}
	r := whole.Report()
	if kept := len(whole.labels.byName["model"].values["large"].causes); len(r.Failures) > mostFailures || kept > mostFailures+2 {
		t.Errorf("%d failures are kept, and %d for a label", len(r.Failures), kept)
	}
	outage := tallied(day(3, runs)).Report().Failures[0]
	if got := r.Failures[0]; got.Key != outage.Key || got.Traces != outage.Traces || !got.First.Equal(outage.First) {
		t.Errorf("the outage is %+v", got)
	}
	if listed := len(r.Failures) - 1; r.Folded.Failures["pay"] != runs-listed {
		t.Errorf("%d are listed, and %v folded", listed, r.Folded.Failures)
	}
	if shared := sharedOf(r); shared["swapped-result"] != ".small" || shared["missing-result"] != ".version 2" {
		t.Errorf("the causes share %s and %s", shared["swapped-result"], shared["missing-result"])
	}
	said := strings.Join(r.Folded.Sentences(), " ")
	for _, want := range []string{"rare failures of pay", "not compared: request.", "over 64 labels"} {
		if !strings.Contains(said, want) {
			t.Errorf("%q lacks %q", said, want)
		}
	}
}
