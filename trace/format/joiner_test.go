package format

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/trace"
)

// Pieces of one run, in which A and B stand for the IDs of its two calls.
var runShapes = strings.NewReplacer(
	"@starts", `{"ts":1700000000.0,"tool_call_id":"A","tool":"depth","arguments":{"lake":"Tarn"}}
{"ts":1700000000.0,"tool_call_id":"B","tool":"depth","arguments":{"lake":"Mere"}}`,
	"@ends", `{"ts":1700000000.25,"tool_call_id":"B","content":"9 m"}
{"ts":1700000000.5,"tool_call_id":"A","content":"4 m"}`,
	"@calls", `{"role":"assistant","tool_calls":[{"id":"A","function":{"name":"depth","arguments":"{\"lake\":\"Tarn\"}"}},{"id":"B","function":{"name":"depth","arguments":"{\"lake\":\"Mere\"}"}}]}`,
	"@first", `{"role":"tool","tool_call_id":"A","content":"4 metres"}`,
	"@second", `{"role":"tool","tool_call_id":"B","content":"9 metres"}`,
	"@ask", `{"role":"user","content":"How deep?"}`,
	"@answer", `{"role":"assistant","content":"Both are shallow."}`,
)

const (
	wholeRun = `{"messages":[@ask,@calls,@first,@second]}`
	tapped   = `{"time":1700000000.0,"frame":{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"depth","arguments":{"lake":"Tarn"}%s}}}
{"time":1700000000.0,"frame":{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"depth","arguments":{"lake":"Mere"}%s}}}
{"time":1700000000.25,"frame":{"jsonrpc":"2.0","id":2,"result":{"content":[{"type":"text","text":"9 m"}]}}}
{"time":1700000000.5,"frame":{"jsonrpc":"2.0","id":1,"result":{"content":[{"type":"text","text":"4 m"}]}}}`
)

// callsOfRun spells each trace's calls: tool, latency, rank of completion, and the payloads given and returned.
func callsOfRun(traces []*trace.Trace) string {
	var all []string
	for _, t := range traces {
		var calls []string
		for _, call := range t.Calls {
			spelled := call.Tool
			if latency, known := call.Latency(); known {
				spelled += map[bool]string{true: " ≤", false: " "}[call.Result.AtMost] + latency.String()
			}
			if call.Result != nil {
				spelled += fmt.Sprintf(" #%d %s", call.Result.Completed, t.Text(call.Result.Payload))
			}
			if run, ran := t.Run(call); ran && run.Status != trace.Pending {
				spelled += map[bool]string{true: " ~ ", false: " = "}[run.Inferred] + run.Trace.Text(run.Payload)
			}
			calls = append(calls, spelled)
		}
		if last := t.Turns[len(t.Turns)-1]; last.IsAnswer() {
			calls = append(calls, t.Text(last.Text))
		}
		all = append(all, strings.Join(calls, ", "))
	}
	return strings.Join(all, " | ")
}

func TestOneRunInSeveralShapes(t *testing.T) {
	const joined = "depth 500ms #2 4 metres = 4 m, depth 250ms #1 9 metres = 9 m"
	const other = `{"ts":1700000009,"tool_call_id":"call_0therRun77","tool":"tide","arguments":{}}`
	for _, c := range []struct{ name, log, want string }{
		{"the tool log first", "@starts\n@ends\n" + wholeRun, joined},
		{"the transcript first", wholeRun + "\n@starts\n@ends", joined},
		{"a request", "@starts\n@ends\n" + `{"request":{"model":"m","messages":[@ask,@calls,@first,@second]}}`, joined},
		{"messages around the events", "@ask\n@calls\n@starts\n@ends\n@first\n@second", joined},
		{"messages after the events", "@starts\n@ends\n@calls\n@first\n@second", joined},
		{"another run's call stays", "@starts\n" + other + "\n@ends\n" + wholeRun, joined + " | tide"},
		{"the answer is in the tool log", "@ask\n@starts\n@ends\n" + wholeRun + "\n@answer", joined + ", Both are shallow."},
		{"a tap log with the model's IDs", fmt.Sprintf(tapped, `,"_meta":{"x/toolUseId":"A"}`, `,"_meta":{"call_id":"B"}`) + "\n" + wholeRun, joined},
		{"a tap log without them", fmt.Sprintf(tapped, "", "") + "\n" + wholeRun, strings.ReplaceAll(joined, "=", "~")},
		{
			"a second result stays in the tool log",
			"@starts\n@ends\n" + `{"ts":1700000001,"tool_call_id":"B","content":"9 m"}` + "\n" + wholeRun,
			joined + " | depth 250ms #1 9 m",
		},
	} {
		for _, ids := range [][2]string{{"call_Qx81hZpw", "call_Lm27aTre"}, {"call_1", "call_2"}} {
			log := strings.NewReplacer(`"A"`, `"`+ids[0]+`"`, `"B"`, `"`+ids[1]+`"`).Replace(runShapes.Replace(c.log))
			traces, err := ReadString("run", log)
			if got := callsOfRun(traces); got != c.want || err != nil {
				t.Errorf("%s, with %s:\n got %s (%v)\nwant %s", c.name, ids[0], got, err, c.want)
			}
		}
	}
}

func TestCountedIDsOfOtherCallsAreNotJoined(t *testing.T) {
	log := runShapes.Replace("@starts\n@ends\n") + strings.NewReplacer("Tarn", "Loch", "Mere", "Pool").Replace(runShapes.Replace(wholeRun))
	traces, _ := ReadString("run", log)
	if len(traces) != 2 || traces[0].Joined || traces[1].Joined {
		t.Errorf("got %s", callsOfRun(traces))
	}
}

func TestABatchsLatencyIsAnUpperBound(t *testing.T) {
	stamped := func(at, message string) string {
		return `{"timestamp":` + at + "," + runShapes.Replace(message)[1:] + "\n"
	}
	for _, c := range []struct{ name, log, want string }{
		{
			"results written together",
			stamped("1700000000", "@calls") + stamped("1700000002", "@first") + stamped("1700000002", "@second"),
			"depth ≤2s #1 4 metres, depth ≤2s #2 9 metres",
		},
		{
			"results written as they come",
			stamped("1700000000", "@calls") + stamped("1700000001", "@first") + stamped("1700000002", "@second"),
			"depth 1s #1 4 metres, depth 2s #2 9 metres",
		},
		{
			"a request log",
			stamped("1700000000.5", `{"request":{"model":"m","messages":[@ask]},"response":{"choices":[{"message":@calls}]}}`) +
				stamped("1700000003.5", `{"request":{"model":"m","messages":[@ask,@calls,@first,@second]}}`),
			"depth ≤3s #1 4 metres, depth ≤3s #2 9 metres",
		},
	} {
		traces, err := ReadString("run", c.log)
		if got := callsOfRun(traces); got != c.want || err != nil {
			t.Errorf("%s:\n got %s (%v)\nwant %s", c.name, got, err, c.want)
		}
	}
}

func TestAToolSpanWithoutAnIDIsTheRunOfTheModelsCall(t *testing.T) {
	span := func(traceID, name string, start, end int, attributes ...string) string {
		var pairs []string
		for i := 0; i < len(attributes); i += 2 {
			pairs = append(pairs, fmt.Sprintf(`{"key":%q,"value":{"stringValue":%q}}`, attributes[i], attributes[i+1]))
		}
		const shape = `{"traceId":%q,"spanId":"s%d","name":%q,"startTimeUnixNano":"170000000%d000000000","endTimeUnixNano":"170000000%d000000000","attributes":[%s]}`
		return fmt.Sprintf(shape, traceID, start, name, start, end, strings.Join(pairs, ","))
	}
	model := span("t", "chat", 0, 1, "gen_ai.operation.name", "chat", "gen_ai.output.messages",
		`[{"role":"assistant","parts":[{"type":"tool_call","id":"call_Qx81hZpw","name":"depth","arguments":{"lake":"Tarn"}}]}]`)
	genAI := span("t", "execute_tool depth", 2, 6, "gen_ai.operation.name", "execute_tool", "gen_ai.tool.name", "depth",
		"gen_ai.tool.call.arguments", `{"lake":"Tarn"}`, "gen_ai.tool.call.result", "4 m")
	inference := func(traceID string) string {
		return span(traceID, "depth", 3, 5, "openinference.span.kind", "TOOL", "tool.name", "depth", "input.value", `{"lake":"Tarn"}`, "output.value", "4 m")
	}
	for want, spans := range map[string][]string{
		"depth 2s #1 4 m": {model, inference("t")},
		"depth 4s #1 4 m": {model, genAI, inference("t")},
	} {
		traces, err := ReadString("spans", `{"resourceSpans":[{"scopeSpans":[{"spans":[`+strings.Join(spans, ",")+`]}]}]}`)
		if got := callsOfRun(traces); got != want || err != nil {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	}
}
