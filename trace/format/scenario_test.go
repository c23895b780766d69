package format_test

import (
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
)

const (
	rightAnswer   = "Lisbon: sunny, 24-31 degrees.\nOslo: drizzle, 9-14 degrees."
	swappedAnswer = "Lisbon: drizzle, 9-14 degrees.\nOslo: sunny, 24-31 degrees."
	vagueAnswer   = "That is all that I could find."
)

var scenarios = []struct {
	name  string
	scene scene
	rules string
}{
	{"healthy", newScene(2, rightAnswer, 0, 1), ""},
	{"reversed", newScene(2, rightAnswer, 1, 0), "out-of-order"},
	{"missing", newScene(2, vagueAnswer, 0), "missing-result"},
	{"orphan", newScene(2, rightAnswer, 0, 1, 2), "orphan-result"},
	{"duplicate", newScene(2, rightAnswer, 0, 1, 1), "duplicate-result"},
	{"swapped", newScene(2, swappedAnswer, 0, 1), "misattributed-value misattributed-value"},
}

func TestEveryFormatInEveryScenario(t *testing.T) {
	for _, shape := range shapes(t) {
		for _, scenario := range scenarios {
			if shape.has(scenario.name) {
				continue
			}
			t.Run(shape.name+"/"+scenario.name, func(t *testing.T) {
				got := readOne(t, render(shape.template, scenario.scene), shape.options())
				if rules := rulesOf(got); rules != scenario.rules || got.Format != shape.format {
					t.Errorf("read as %s with the findings %q, want %q", got.Format, rules, scenario.rules)
				}
				checkWiring(t, got, scenario.scene, shape.has("timed"))
			})
		}
	}
}

func checkWiring(t *testing.T, got *trace.Trace, want scene, timed bool) {
	t.Helper()
	if len(got.Calls) != len(want.Calls) {
		t.Fatalf("got %d calls, want %d", len(got.Calls), len(want.Calls))
	}
	isBatch := got.Format != "cursor" && got.Format != "swe-agent" // These write each call with its result.
	for i, call := range got.Calls {
		wanted := want.Calls[i]
		if call.Tool != "weather" || !strings.Contains(got.Text(call.Arguments), wanted.City) || isBatch && call.Turn != got.Calls[0].Turn {
			t.Errorf("call %d is %s %s in turn %d", i+1, call.Tool, got.Text(call.Arguments), call.Turn.Index)
		}
		if (call.Result == nil) != (wanted.Result == nil) {
			t.Fatalf("call %d is %s", i+1, call.Status())
		} else if call.Result == nil {
			continue
		}
		if payload := got.Text(call.Result.Payload); !strings.Contains(payload, wanted.Result.Text) || call.Status() != trace.OK {
			t.Errorf("call %d is %s with %q, want %q", i+1, call.Status(), payload, wanted.Result.Text)
		}
		latency, known := call.Latency()
		took := time.Duration(wanted.Result.End-start) * time.Millisecond
		isTrueBound := call.Result.AtMost && latency >= took
		if !isTrueBound && (known != timed || timed && latency != took) {
			t.Errorf("call %d took %v (known: %v)", i+1, latency, known)
		}
	}
}

func TestEveryListedFormatHasAShapeAndCanBeForced(t *testing.T) {
	containers := map[string]string{"anthropic/har": "har", "openai-chat/sse": "sse", "openai-chat/recording": "recording"}
	var forced []string
	for _, shape := range shapes(t) {
		for _, from := range []string{shape.format, containers[shape.name]} {
			if from != "" && from != "map" {
				healthy := scenarios[0].scene
				checkWiring(t, readOne(t, render(shape.template, healthy), format.Options{From: from}), healthy, shape.has("timed"))
				forced = append(forced, from)
			}
		}
	}
	for _, info := range format.List() {
		if !slices.Contains(forced, info.Name) {
			t.Errorf("testdata/shapes.txtar has no shape of %s", info.Name)
		}
	}
}

func TestCompletionOrderNeverChangesPairing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, shape := range shapes(t) {
		for range 10 {
			if calls := 2 + random.IntN(len(cities)-1); !shape.has("reversed") {
				s := newScene(calls, vagueAnswer, random.Perm(calls)...)
				got := readOne(t, render(shape.template, s), shape.options())
				checkWiring(t, got, s, shape.has("timed"))
				for i, result := range got.Results {
					if result.ID != s.Results[i].ID {
						t.Fatalf("%s: result %d is of %s, want %s", shape.name, i+1, result.ID, s.Results[i].ID)
					}
				}
			}
		}
	}
}

func TestEachPlantedFaultGivesExactlyItsFinding(t *testing.T) {
	faults := []struct {
		scenario, rule string
		plant          func(order []int, at int) (planted []int, about int)
	}{
		{"missing", "missing-result", func(order []int, at int) ([]int, int) {
			return slices.Delete(slices.Clone(order), at, at+1), order[at]
		}},
		{"duplicate", "duplicate-result", func(order []int, at int) ([]int, int) { return append(order, order[at]), order[at] }},
		{"orphan", "orphan-result", func(order []int, at int) ([]int, int) { return slices.Insert(order, at, len(order)), len(order) }},
	}
	random := rand.New(rand.NewPCG(3, 4))
	for _, shape := range shapes(t) {
		for _, fault := range faults {
			for i := 0; i < 5 && !shape.has("reversed") && !shape.has(fault.scenario); i++ {
				calls := 2 + random.IntN(len(cities)-2)
				order, about := fault.plant(random.Perm(calls), random.IntN(calls))
				var got []string
				for _, f := range analyze.Check(readOne(t, render(shape.template, newScene(calls, vagueAnswer, order...)), shape.options())) {
					if f.Rule.Severity > analyze.Note {
						got = append(got, f.Rule.Name+" "+f.CallID())
					}
				}
				if want := []string{fault.rule + " " + callID(about)}; !slices.Equal(got, want) {
					t.Errorf("%s with the results %v: got %q, want %q", shape.name, order, got, want)
				}
			}
		}
	}
}

// chopped gives its text in pieces of random size.
type chopped struct {
	text   string
	random *rand.Rand
}

func (c *chopped) Read(buffer []byte) (int, error) {
	if c.text == "" {
		return 0, io.EOF
	}
	n := copy(buffer, c.text[:min(len(c.text), 1+c.random.IntN(1<<c.random.IntN(10)))])
	c.text = c.text[n:]
	return n, nil
}

// liveRules judges a log after every piece, as the debugger does.
func liveRules(t *testing.T, input io.Reader, options format.Options) string {
	log := source.FromReader("log", input)
	defer log.Close()
	var judges []*analyze.Judge
	var rules []string
	format.Read(log, options, format.Hooks{
		Begin:   func(t *trace.Trace) { judges = append(judges, analyze.NewJudge(t)) },
		Problem: func(p source.Problem) { t.Error(p) },
		Pause: func() bool {
			for _, judge := range judges {
				judge.Update()
			}
			return true
		},
	})
	for _, judge := range judges {
		for _, f := range judge.Findings() {
			rules = append(rules, f.Rule.Name)
		}
	}
	return strings.Join(rules, " ")
}

func TestLiveAndSavedGiveTheSameFindingsHoweverTheBytesAreCut(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, shape := range shapes(t) {
		for _, scenario := range scenarios {
			for i := 0; i < 3 && !shape.has(scenario.name); i++ {
				input := &chopped{render(shape.template, scenario.scene), random}
				if got := liveRules(t, input, shape.options()); got != scenario.rules {
					t.Errorf("%s/%s: got %q, want %q", shape.name, scenario.name, got, scenario.rules)
				}
			}
		}
	}
}
