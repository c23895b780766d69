package format_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/samples"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
)

// shown is all that the debugger shows of some traces, but for their lines.
func shown(traces []*trace.Trace) string {
	var out strings.Builder
	for _, t := range traces {
		fmt.Fprintln(&out, t.ID, t.Format, t.Model, t.Promises, t.Parent != nil)
		for _, turn := range t.Turns {
			fmt.Fprintf(&out, "%s %q %q %d %v\n", turn.Role, t.Text(turn.Text), t.Text(turn.Reasoning), len(turn.Results), turn.Rewound)
		}
		for _, c := range t.Calls {
			latency, timed := c.Latency()
			fmt.Fprintln(&out, c.ID, c.Tool, t.Text(c.Arguments), c.Turn.Index, c.Status(), c.Traits, c.Time, latency, timed, c.Place.Message)
		}
		for _, r := range t.Results {
			fmt.Fprintln(&out, r.ID, t.Text(r.Payload), t.Text(t.Echo(r)), r.Status, r.Pairing, r.Placement, r.IsDuplicate())
		}
		for _, f := range analyze.Check(t) {
			fmt.Fprintln(&out, f.Rule.Name, f.CallID(), f.Explain().Message)
		}
	}
	return out.String()
}

func exported(t *testing.T, traces []*trace.Trace, how format.Export) []*trace.Trace {
	var out strings.Builder
	for _, original := range traces {
		if err := how.Write(&out, original); err != nil {
			t.Fatal(err)
		}
	}
	again, err := format.ReadString("export", out.String())
	if err != nil && len(traces) > 0 {
		t.Fatal(err)
	}
	return again
}

func TestExportLosesNothing(t *testing.T) {
	logs := map[string]string{}
	for _, shape := range shapes(t) {
		for _, scenario := range scenarios {
			if !shape.has(scenario.name) {
				logs[shape.name+"/"+scenario.name] = render(shape.template, scenario.scene)
			}
		}
	}
	for _, file := range quirks(t) {
		logs[file.Name], _, _ = strings.Cut(string(file.Data), "=>\n")
	}
	for _, name := range samples.Names() {
		sample, _ := samples.Named(name)
		logs[name] = sample.Text
	}
	for name, text := range logs {
		traces, _ := format.ReadString(name, text)
		if got, want := shown(exported(t, traces, format.Export{})), shown(traces); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestExportWithoutPayloadsKeepsPairingAndLatency(t *testing.T) {
	for _, shape := range shapes(t) {
		if shape.name != "claude-code/session" {
			continue
		}
		original := readOne(t, render(shape.template, newScene(3, vagueAnswer, 1, 0)), format.Options{})
		bare := exported(t, []*trace.Trace{original}, format.Export{NoPayloads: true})
		latency, _ := bare[0].Calls[0].Latency()
		if got := outline(bare); got != "weather:ok= weather:ok= weather:missing | missing-result out-of-order" || latency != 2*resultPeriod {
			t.Errorf("got %s after %v", got, latency)
		}
		if text := shown(bare); strings.Contains(text, "Lisbon") || strings.Contains(text, "degrees") || bare[0].Calls[0].Time != 0 {
			t.Errorf("more than the wiring is left:\n%s", text)
		}
	}
}
