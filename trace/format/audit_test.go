package format_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
)

func faultsOf(traces ...*trace.Trace) string {
	var rules []string
	for _, t := range traces {
		for _, f := range analyze.Check(t) {
			if f.Rule.Severity > analyze.Note {
				rules = append(rules, f.Rule.Name)
			}
		}
	}
	return strings.Join(rules, " ")
}

// With its own reader off, a log stands for one from a producer that crosswire has never seen.
func TestALogWithoutItsReaderIsReadRightOrRefused(t *testing.T) {
	all, refusals := shapes(t), 0
	// Other readers take these in part, without a word: they lose an answer or a tool's name, or read a copy of the calls.
	takenInPart := []string{"claude-ai", "codex-app-server", "cursor", "goose", "inspect-ai", "kimi-code", "swe-agent"}
	for name := range format.WithoutEachReader() {
		for _, shape := range all {
			if !slices.Contains(strings.Split(shape.name, "/"), name) || slices.Contains(takenInPart, name) {
				continue
			}
			for _, scenario := range scenarios {
				if shape.has(scenario.name) {
					continue
				}
				t.Run(name+" off/"+shape.name+"/"+scenario.name, func(t *testing.T) {
					traces, err := format.ReadString("log", render(shape.template, scenario.scene))
					faults := faultsOf(traces...)
					if err != nil && faults == "" {
						refusals++
						return
					}
					if want := strings.TrimPrefix(scenario.rules, "out-of-order"); len(traces) != 1 || faults != want || len(traces[0].Calls) == 0 {
						t.Fatalf("got %d traces with %q (%v), want one with %q", len(traces), faults, err, want)
					}
					_, timed := traces[0].Calls[0].Latency()
					checkWiring(t, traces[0], scenario.scene, timed)
				})
			}
		}
	}
	if refusals == 0 {
		t.Error("nothing was refused, so no reader was off")
	}
}

const (
	healthyRow = `{"messages":[{"role":"assistant","tool_calls":[{"id":"c1","function":{"name":"a","arguments":"{}"}}]},{"role":"tool","tool_call_id":"c1","content":"x"}]}` + "\n"
	foreignRow = `{"messages":[{"role":"assistant","content":[{"type":"tool_use","id":"c1","name":"a","input":{}}]},{"role":"user","content":[{"type":"tool_result","toolUseID":"c1","run":1}]}]}` + "\n"
)

func TestARecordThatIsAWholeTraceStandsOrFallsAlone(t *testing.T) {
	traces, err := format.ReadString("log", healthyRow+foreignRow+healthyRow)
	if len(traces) != 2 || faultsOf(traces...) != "" || err == nil || !strings.HasPrefix(err.Error(), "log:2: not understood") {
		t.Errorf("got %d traces and %v", len(traces), err)
	}
}

// A call that is never answered, and then calls in parts that no reader knows.
func faultThenForeign(padding int) string {
	log := `{"role":"assistant","tool_calls":[{"id":"c","function":{"name":"a","arguments":"{}"}}]}` + "\n" + `{"role":"user","content":"Well?"}` + "\n"
	log += strings.Repeat(`{"role":"user","content":"`+strings.Repeat("x", 1000)+`"}`+"\n", padding)
	for i := range 2 {
		log += fmt.Sprintf(`{"role":"assistant","content":[{"type":"invoke_tool","id":"d%d","name":"a"}]}`+"\n", i)
	}
	return log
}

func TestALogThatTurnsOutNotToBeUnderstoodLosesItsFindings(t *testing.T) {
	// The longer one has shown its trace to the sink by then.
	for padding, want := range map[int]int{0: 0, 6000: 1} {
		traces, err := format.ReadString("log", faultThenForeign(padding))
		if len(traces) != want || faultsOf(traces...) != "" || err == nil || !strings.Contains(err.Error(), "not understood") {
			t.Errorf("with %d more lines: got %d traces with %q, and %v", padding, len(traces), faultsOf(traces...), err)
		}
	}
}

func TestALiveLogIsRefusedBeforeItEnds(t *testing.T) {
	in, out := io.Pipe()
	go func() { _, _ = io.WriteString(out, faultThenForeign(0)) }()
	log := source.FromReader("log", in)
	defer log.Close()
	format.Read(log, format.Options{}, format.Hooks{
		Begin:   func(*trace.Trace) { t.Error("the sink was given a trace"); out.Close() },
		Problem: func(source.Problem) { out.Close() },
	})
}

func TestOnlyAFileWithNoSignOfCallsIsNotALog(t *testing.T) {
	for text, want := range map[string]bool{
		`{"name":"app","scripts":{"test":"jest"},"result":"ok"}`:                             true,
		`{"tool":"eslint","status":"ok"}`:                                                    true,
		`{"jsonrpc":"2.0","id":1,"result":"0x1"}`:                                            true,
		`[{"type":"function","function":{"name":"a","parameters":{"type":"object"}}}]`:       true,
		"Each result has a `tool_call_id`, which names its call.":                            true,
		`{"note":"{\"result\":1} has no tool_call_id"}`:                                      true,
		`{"steps":[{"toolCallId":"c1","title":"Fetch"}]}`:                                    false,
		`{"author":{"role":"assistant"},"recipient":"browser","content":{"text":"open(1)"}}`: false,
		`{"span":{"type":"function","name":"a","input":"{}","output":"1"}}`:                  false,
		"message: { tool_calls: [Array] }":                                                   false,
		"Tool message, tool_call_id: call_7":                                                 false,
	} {
		var got []bool
		format.Read(source.FromString("log", text), format.Options{}, format.Hooks{
			Begin:   func(*trace.Trace) { t.Errorf("%s has a trace", text) },
			Problem: func(p source.Problem) { got = append(got, p.NotALog) },
		})
		if !slices.Equal(got, []bool{want}) {
			t.Errorf("%s: not a log: %v, want %v", text, got, want)
		}
	}
}

func TestALongLogIsStillHeldToItsCensus(t *testing.T) {
	var log strings.Builder
	for i := range 6000 {
		fmt.Fprintf(&log, `{"tool_call_id":"c%d","tool":"a","arguments":%[1]d}`+"\n"+`{"tool_call_id":"c%[1]d","result":1}`+"\n", i)
	}
	log.WriteString(`{"toolCallId":"last","rawOutput":1}`)
	traces, err := format.ReadString("log", log.String())
	if want := "log:12001: this looks like a result, in a shape that no reader knows"; len(traces) != 1 || err == nil || err.Error() != want {
		t.Errorf("got %d traces and %v, want %s", len(traces), err, want)
	}
}
