//go:build unix

package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The agents are small programs on the real SDKs. Each asks a stand-in about two cities, and its first tool is the slower.
const (
	agentsFolder = "testdata/agents"
	slowToolMS   = 300
)

// sdkAgent is a program with its arguments, and what its SDK wants at the end of ANTHROPIC_BASE_URL.
type sdkAgent struct{ words, anthropicPath string }

var sdkAgents = map[string]sdkAgent{
	"openai chat":      {"openai-chat.js", ""},
	"openai responses": {"openai-responses.js", ""},
	"anthropic":        {"anthropic.js", ""},
	"ai on openai":     {"ai.js openai", ""},
	"ai on anthropic":  {"ai.js anthropic", "/v1"},
}

// sdkFaults are the errors that each fault must give, and no others.
var sdkFaults = map[string][]string{
	"healthy": nil,
	"dropped": {"missing-result"},
	"swapped": {"misattributed-value", "misattributed-value"},
}

// sdkRig is the agents' folder, and the stand-in's URL.
type sdkRig struct{ folder, model string }

func startSDKRig(t *testing.T) sdkRig {
	t.Parallel()
	folder, _ := filepath.Abs(agentsFolder) // Looking in it fails next.
	_, noNode := exec.LookPath("node")
	if _, noPackages := os.Stat(filepath.Join(folder, "node_modules")); noNode != nil || noPackages != nil {
		giveUp := t.Skip
		if os.Getenv("CROSSWIRE_TEST_SDKS") != "" {
			giveUp = t.Fatal
		}
		giveUp("this needs Node 20 or later, and: npm ci --prefix ui/cli/" + agentsFolder)
	}
	model := exec.CommandContext(t.Context(), "node", filepath.Join(folder, "model.js"))
	model.Stderr = os.Stderr
	_, _ = model.StdinPipe() // Both pipes fail only where Start does. It serves while this one is open.
	output, _ := model.StdoutPipe()
	if err := model.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = model.Wait() }) // It has been killed.
	url, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatal("the stand-in did not start:", err)
	}
	return sdkRig{folder, strings.TrimSpace(url)}
}

// record runs an agent with more arguments. It exports spans if it is given OTLP's protocol.
func (rig sdkRig) record(t *testing.T, agent sdkAgent, protocol string, more ...string) *recorded {
	words := []string{"--save", "run.jsonl", "--", "node"}
	if protocol != "" {
		words = append(words, "--import", filepath.Join(rig.folder, "telemetry.js"))
	}
	own := strings.Fields(agent.words)
	own[0] = filepath.Join(rig.folder, own[0])
	r := record(t, "", slices.Concat(words, own, more)...)
	model := rig.model
	if slices.Contains(more, "swapped") {
		model += "/swapped"
	}
	r.Env = append(r.Env, "OPENAI_BASE_URL="+model+"/v1", "ANTHROPIC_BASE_URL="+model+agent.anthropicPath, "ANTHROPIC_API_KEY=sk-ant-hush-5678")
	if protocol == "http/json" { // The recorder chooses protobuf itself.
		r.Env = append(r.Env, "OTEL_EXPORTER_OTLP_PROTOCOL="+protocol)
	}
	return r
}

type reopenedTrace struct {
	Calls []struct {
		Completed int
		Latency   float64 `json:"latency_ms"`
	}
	Findings []struct{ Rule, Severity string }
	Judged   struct {
		Timed int `json:"timed_calls"`
	}
}

func (r *recorded) check(flags ...string) []byte {
	check := exec.Command("crosswire", slices.Concat([]string{"check", "run.jsonl"}, flags)...)
	check.Dir, check.Env = r.Dir, r.Env
	report, _ := check.Output() // Findings are a failure to it.
	return report
}

// reopens requires one conversation of two calls with a fault's errors, which were also printed, and no key.
func (r *recorded) reopens(fault string) reopenedTrace {
	r.t.Helper()
	var report struct{ Traces []reopenedTrace }
	text := r.check("--format", "json")
	if err := json.Unmarshal(text, &report); err != nil || len(report.Traces) != 1 || len(report.Traces[0].Calls) != 2 {
		r.t.Fatalf("%v:\n%s\n%s", err, text, r.printed())
	}
	var rules []string
	for _, finding := range report.Traces[0].Findings {
		if finding.Severity != "note" {
			rules = append(rules, finding.Rule)
		}
	}
	if !slices.Equal(rules, sdkFaults[fault]) {
		r.t.Errorf("got %v, want %v", rules, sdkFaults[fault])
	}
	if again := string(r.check()); r.keys == nil && !strings.HasSuffix(r.printed(), again) {
		r.t.Errorf("record printed:\n%s\nand check:\n%s", r.printed(), again)
	}
	// The stand-in repeats the key in each response.
	if saved, _ := os.ReadFile(r.path("run.jsonl")); bytes.Contains(saved, []byte("hush")) || !bytes.Contains(saved, []byte("[key]")) {
		r.t.Errorf("the recording is:\n%s", saved)
	}
	return report.Traces[0]
}

func exitFor(fault string) string {
	if sdkFaults[fault] == nil {
		return "exit status 0"
	}
	return "exit status 1"
}

func TestRecordJudgesRealSDKs(t *testing.T) {
	rig := startSDKRig(t)
	for name, agent := range sdkAgents {
		for _, manner := range []string{"whole", "streamed"} {
			for fault := range sdkFaults {
				t.Run(name+"/"+manner+"/"+fault, func(t *testing.T) {
					r := rig.record(t, agent, "", manner, fault).start().ends(exitFor(fault)).prints("°C in Oslo")
					if got := r.reopens(fault); got.Judged.Timed != 0 {
						t.Errorf("without spans, got %+v", got)
					}
				})
			}
		}
	}
}

func TestRecordTimesCallsByARealExporter(t *testing.T) {
	rig := startSDKRig(t)
	// One has spans of its tools only. The other's SDK also has them of its model, with the messages.
	for _, name := range []string{"anthropic", "ai on openai"} {
		for protocol, manner := range map[string]string{"http/protobuf": "streamed", "http/json": "whole"} {
			for fault := range sdkFaults {
				t.Run(name+"/"+protocol+"/"+fault, func(t *testing.T) {
					got := rig.record(t, sdkAgents[name], protocol, manner, fault).start().ends(exitFor(fault)).reopens(fault)
					slow, quick, answered := got.Calls[0], got.Calls[1], 2
					if fault == "dropped" {
						answered = 1
					}
					// The results were sent in the order of their calls, so only spans can put the slow one last.
					if got.Judged.Timed != answered || slow.Completed != answered || slow.Latency < slowToolMS*0.9 || quick.Latency >= slow.Latency {
						t.Errorf("got %+v", got)
					}
				})
			}
		}
	}
}

func TestRecordShowsARealAgentsFindingLive(t *testing.T) {
	rig := startSDKRig(t)
	for _, c := range []struct{ agent, fault, shows string }{
		{"openai chat", "dropped", "1 error"},
		{"anthropic", "swapped", "2 errors"},
		{"ai on openai", "dropped", "1 error"},
	} {
		t.Run(c.agent, func(t *testing.T) {
			r := rig.record(t, sdkAgents[c.agent], "http/protobuf", "streamed", c.fault, "stays")
			r.Env = append(r.Env, "OTEL_BSP_SCHEDULE_DELAY=100")
			r.startInTerminal().prints(c.shows).prints("Latency known for").types("\x03")
			r.ends("exit status 1").prints("was still running").reopens(c.fault)
		})
	}
}
