package analyze_test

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

// chat spells steps as messages: "user: TEXT", "system: TEXT", "say: TEXT", or "TOOL ARGUMENTS => RESULT", whose result may be left out.
func chat(steps ...string) (messages []string) {
	for i, step := range steps {
		who, text, _ := strings.Cut(step, ": ")
		if role, speaks := map[string]string{"user": "user", "system": "system", "say": "assistant"}[who]; speaks {
			messages = append(messages, fmt.Sprintf(`{"role":%q,"content":%q}`, role, text))
			continue
		}
		call, result, answered := strings.Cut(step, " => ")
		tool, arguments, _ := strings.Cut(call, " ")
		messages = append(messages, fmt.Sprintf(`{"role":"assistant","tool_calls":[{"id":"call_%d","function":{"name":%q,"arguments":%q}}]}`, i, tool, arguments))
		if answered {
			messages = append(messages, fmt.Sprintf(`{"role":"tool","tool_call_id":"call_%d","content":%q}`, i, result))
		}
	}
	return messages
}

func request(fields string, steps ...string) string {
	return "{" + fields + `"messages":[` + strings.Join(chat(steps...), ",") + "]}"
}

// said is the messages of one rule's findings in a log.
func said(t *testing.T, rule, log string) (messages []string) {
	t.Helper()
	traces, err := format.ReadString("log", log)
	if err != nil {
		t.Fatal(err)
	}
	for _, tr := range traces {
		for _, f := range analyze.Check(tr) {
			if f.Rule.Name == rule {
				messages = append(messages, f.Explain().Message)
			}
		}
	}
	return messages
}

// conductCase expects one finding whose message holds want, or none if want is empty.
type conductCase struct{ name, log, want string }

func expectRule(t *testing.T, rule string, cases ...conductCase) {
	t.Helper()
	for _, c := range cases {
		got := said(t, rule, c.log)
		if c.want == "" && got != nil || c.want != "" && (len(got) != 1 || !strings.Contains(got[0], c.want)) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func declaring(schema string) string {
	return `"tools":[{"type":"function","function":{"name":"hold","parameters":` + schema + `}}],`
}

var seats = declaring(`{"type":"object","properties":{"seats":{"type":"integer"},"deck":{"enum":["top","low"]}},"required":["seats"]}`)

func TestUnknownTool(t *testing.T) {
	const reply = `{"choices":[{"message":{"role":"assistant","tool_calls":[{"id":"call_9","function":{"name":"sail","arguments":"{}"}}]}}]}`
	expectRule(t, "unknown-tool",
		conductCase{"in the reply to a request", request(`"model":"m",`+seats, "user: Go.") + "\n" + reply, "The tools are hold"},
		conductCase{"the request declares none", request(`"model":"m",`, "user: Go.") + "\n" + reply, ""},
		conductCase{"the provider has tools of its own", request(`"model":"m","tools":[{"type":"tool_search"}],`, "user: Go.") + "\n" + reply, ""},
		conductCase{"it ran under an earlier list", request(seats, "sail {} => under way", "say: Done."), ""},
		conductCase{"the harness says so", request("", "sail {} => Tool 'sail' not found", "say: Sorry."), "has no tool"},
		conductCase{"something else is not found", request("", "sail {} => Error: sail 3 not found", "say: Sorry."), ""},
		conductCase{"put right", request(seats, "sail {} => Error: unknown tool: sail", `hold {"seats":1} => held`), ""},
	)
}

func TestInvalidArguments(t *testing.T) {
	expectRule(t, "invalid-arguments",
		conductCase{"a wrong type", request(seats, `hold {"seats":"2"} => held`), `seats: type: 2 has type "string", want "integer"`},
		conductCase{"the first of two faults", request(seats, `hold {"seats":"2","deck":"mid"} => held`), "deck: enum"},
		conductCase{"a missing argument", request(seats, `hold {} => held`), "required"},
		conductCase{"valid", request(seats, `hold {"seats":2.0,"more":1} => held`), ""},
		conductCase{"put right", request(seats, `hold {} => Error: seats?`, `hold {"seats":2} => held`), ""},
		conductCase{"put right only when told", request(seats, `hold {} => Error: seats?`, "say: No.", "user: Again.", `hold {"seats":2} => held`), "required"},
		conductCase{"OpenAPI's spelling", request(declaring(`{"type":"OBJECT","properties":{"a":{"type":"STRING","nullable":true},"b":{"type":"STRING"}}}`), `hold {"a":null,"b":1} => x`), "b: type"},
		conductCase{"a local reference", request(declaring(`{"properties":{"a":{"$ref":"#/$defs/n"}},"$defs":{"n":{"type":"number"}}}`), `hold {"a":"x"} => x`), `want "number"`},
	)
}

func TestASchemaThatCannotBeCompiledIsUnjudged(t *testing.T) {
	traces, _ := format.ReadString("log", request(declaring(`{"$ref":"http://localhost:1/s.json"}`), `hold {} => held`))
	judge := analyze.NewJudge(traces[0])
	judge.Update()
	if unchecked := judge.Coverage().Unchecked; unchecked != 1 || len(judge.Findings()) > 0 {
		t.Errorf("%d calls are unjudged, with %d findings", unchecked, len(judge.Findings()))
	}
}

func TestUnportableCallID(t *testing.T) {
	const mistral = `"model":"mistral-small",`
	expectRule(t, "unportable-call-id",
		conductCase{"about to be sent", request(mistral, "user: Go.", "hold {} => held"), "nine letters"},
		conductCase{"the model has answered", request(mistral, "user: Go.", "hold {} => held", "say: Held."), ""},
		conductCase{"through a gateway", request(`"model":"mistral/mistral-small",`, "user: Go.", "hold {} => held"), ""},
		conductCase{
			"an earlier request was taken",
			request(mistral, "user: Go.", "hold {} => held") + "\n" + `{"choices":[{"message":{"role":"assistant","content":"Held."}}]}` + "\n" +
				request(mistral, "user: Go.", "hold {} => held", "say: Held.", "user: Thanks."),
			"",
		},
	)
}

func TestDroppedReasoning(t *testing.T) {
	exchange := func(model, reply, resent string) string {
		const ask, use = `{"role":"user","content":"Go."}`, `{"type":"tool_use","id":"toolu_01Hq7Zx","name":"hold","input":{}}`
		const result = `{"role":"user","content":[{"type":"tool_result","tool_use_id":"toolu_01Hq7Zx","content":"held"}]}`
		return fmt.Sprintf(`{"request":{"model":%q,"messages":[%s]},"response":{"type":"message","stop_reason":"tool_use","content":[%s%s]}}`+"\n"+
			`{"model":%[1]q,"messages":[%[2]s,{"role":"assistant","content":[%[5]s%[4]s]},%[6]s]}`, model, ask, reply, use, resent, result)
	}
	responses := func(resent string) string {
		const call = `{"type":"function_call","id":"fc_1","call_id":"call_Hq7Zx2b","name":"hold","arguments":"{}"}`
		return `{"request":{"model":"gpt-5","input":[{"role":"user","content":"Go."}]},"response":{"object":"response","output":[{"type":"reasoning","id":"rs_1","summary":[]},` + call + "]}}\n" +
			`{"model":"gpt-5","input":[{"role":"user","content":"Go."},` + strings.ReplaceAll(resent, "CALL", call[len(`{"type":"function_call","id":"fc_1",`):]) +
			`,{"type":"function_call_output","call_id":"call_Hq7Zx2b","output":"held"}]}`
	}
	const thinking = `{"type":"redacted_thinking","data":"x"},`
	expectRule(t, "dropped-reasoning",
		conductCase{"a thinking block is dropped", exchange("claude-x", thinking, ""), "thinking block"},
		conductCase{"it is kept", exchange("claude-x", thinking, thinking), ""},
		conductCase{"there was none", exchange("claude-x", "", ""), ""},
		conductCase{"another provider", exchange("local", thinking, ""), ""},
		conductCase{"a reasoning item is dropped", responses(`{"type":"function_call","id":"fc_1",CALL`), "reasoning item"},
		conductCase{"the item is kept", responses(`{"type":"reasoning","id":"rs_1","summary":[]},{"type":"function_call","id":"fc_1",CALL`), ""},
		conductCase{"the call's own ID goes with it", responses(`{"type":"function_call",CALL`), ""},
	)
}

func TestAlteredResult(t *testing.T) {
	log := func(returned, given string) string {
		return `{"tool_call_id":"call_0","tool":"tide","arguments":{}}` + "\n" + `{"tool_call_id":"call_0","result":` + returned + "}\n" + request("", "tide {} => "+given)
	}
	const tide = `{"port":"Brest","metres":6.125,"rising":true,"marks":[1,2]}`
	expectRule(t, "altered-result",
		conductCase{"a number", log(tide, `{"port":"Brest","metres":3.9,"rising":true}`), "metres was 6.125, and became 3.9"},
		conductCase{"a word, in a wrapper", log(tide, `{"ok":true,"data":"{\"port\":\"Cork\"}"}`), "port was brest"},
		conductCase{"a number in text", log(`"It is 24 °C in Brest."`, "It is -3 °C in Brest."), "24 became -3"},
		conductCase{"respelled", log(tide, `{'marks': [2, 1], 'rising': True, 'metres': 6.125, 'port': 'Brest'}`), ""},
		conductCase{"sorted and rounded", log(tide, `{"marks":[2,1],"metres":6.13,"port":"BREST"}`), ""},
		conductCase{"wrapped and shortened", log(tide, `Result of tide: {"port":"Brest","met… (31 more bytes)`), ""},
		conductCase{"redacted", log(tide, `{"port":"[REDACTED]","metres":6.125}`), ""},
		conductCase{"summarised", log(tide, "The tide is coming in."), ""},
	)
}

func TestLoopsAndRepeats(t *testing.T) {
	times := func(n int, steps ...string) []string { return slices.Repeat(steps, n) }
	const refused, waiting, read = "deploy {} => Error: 403", "state {} => running", `read {"f":"a"} => text`
	expectRule(t, "call-loop",
		conductCase{"one finding for the run", request("", times(12, refused)...), "12 times"},
		conductCase{"four times", request("", times(4, refused)...), ""},
		conductCase{"a cycle", request("", times(6, read, refused)...), "cycle of 2 calls gets the same outcomes 6 times"},
		conductCase{"the user asks each time", request("", times(6, "user: Again.", refused)...), ""},
		conductCase{"a poll that moves on", request("", append(times(7, waiting), "state {} => done")...), ""},
		conductCase{"a poll that does not", request("", times(7, waiting)...), "7 times"},
		conductCase{"steps", request("", times(7, "scroll_down {} => ok")...), ""},
	)
	expectRule(t, "repeated-call",
		conductCase{"one note with a count", request("", times(4, read)...), "made 4 times"},
		conductCase{"another read between", request("", read, "grep {} => x", read), "are repeated"},
		conductCase{"an edit between", request("", read, "edit {} => done", read), ""},
		conductCase{"another command between", request("", `sh {"c":"test"} => ok`, `sh {"c":"fix"} => ok`, `sh {"c":"test"} => ok`), ""},
		conductCase{"the result moves on", request("", waiting, "state {} => done"), ""},
		conductCase{"an action twice", request("", "send_mail {} => m-1", "send_mail {} => m-2"), "are repeated"},
	)
}

func TestLeakedCall(t *testing.T) {
	const bare, invoke = `{"name": "hold", "arguments": {"seats": 2}}`, `<invoke name="hold"><parameter name="seats">2</parameter></invoke>`
	cases := []conductCase{
		{"also run", request("", "user: Go.", "say: "+invoke, "hold {} => held"), ""},
		{"the harness answers the text", request("", "user: Go.", "say: "+invoke, "user: Observation: held"), ""},
		{"the prompt's own format", request("", `system: Call tools as <invoke name="TOOL">.`, "user: Go.", "say: "+invoke), ""},
		{"an example", request("", "user: What does a tool call look like?", "say: "+bare), ""},
		{"inline code", request("", "user: Go.", "say: It wrote `"+invoke+"` there."), ""},
		{"a definition", request("", "user: Go.", `say: {"name": "hold", "parameters": {"properties": {}}}`), ""},
	}
	for _, text := range []string{
		bare, "Holding.\n```json\n" + bare + "\n```", invoke, "[TOOL_CALLS]hold[ARGS]{}", "<|python_tag|>" + bare,
		"<｜tool▁call▁begin｜>function<｜tool▁sep｜>hold", "<|tool_call_begin|>functions.hold:0", "<|channel|>commentary to=functions.hold {}",
	} {
		cases = append(cases, conductCase{text, request("", "user: Go.", "say: "+text), "A call of hold "})
	}
	tagged := `{"choices":[{"message":{"role":"assistant","content":"<tool_call>{\"name\":\"hold\",\"arguments\":{}}</tool_call>"}}]}`
	expectRule(t, "leaked-call", append(cases,
		conductCase{"tags in reply to native tools", `{"request":` + request(seats, "user: Go.") + `,"response":` + tagged + "}", "A call of hold "},
		conductCase{"tags as the log's format", `{"request":` + request("", "user: Go.") + `,"response":` + tagged + "}", ""},
	)...)
}

func TestTruncatedResult(t *testing.T) {
	const cut = "list {} => a, b, c ... [truncated]"
	expectRule(t, "truncated-result",
		conductCase{"a total", request("", cut, "say: There are 3 items."), "cut short"},
		conductCase{"JSON that stops", request("", "list {} => ["+strings.Repeat(`{"a":1},`, 40)+`{"a`, "say: There are 40 items."), "cut short"},
		conductCase{"admitted", request("", cut, "say: There are 3 items so far."), ""},
		conductCase{"only a part is needed", request("", cut, "say: The first is a."), ""},
	)
}

// A finding that waits for the agent's next step must come out the same when the log is read line by line.
func TestFindingsThatLookAheadAreTheSameLive(t *testing.T) {
	for want, steps := range map[int][]string{
		0: {"sail {} => Error: unknown tool sail", "hold {} => held", "say: Held."},
		1: {"sail {} => Error: unknown tool sail", "say: Sorry.", "user: Never mind."},
	} {
		var judge *analyze.Judge
		pieces := &lineByLine{lines: chat(append([]string{"user: Go."}, steps...)...), next: make(chan struct{}, 1)}
		log := source.FromReader("log", pieces)
		format.Read(log, format.Options{}, format.Hooks{
			Begin: func(tr *trace.Trace) { judge = analyze.NewJudge(tr) },
			Grow:  func(*trace.Trace) { judge.Update() },
			Pause: pieces.allowNext,
		})
		log.Close()
		judge.Update()
		if got := judge.Count(analyze.Warning); got != want {
			t.Errorf("%q: %d warnings, want %d", steps, got, want)
		}
	}
}

// lineByLine gives a line only when the last has been read.
type lineByLine struct {
	lines   []string
	next    chan struct{}
	started bool
}

func (r *lineByLine) allowNext() bool {
	select {
	case r.next <- struct{}{}:
	default:
	}
	return true
}

func (r *lineByLine) Read(buffer []byte) (int, error) {
	if r.started {
		<-r.next
	}
	if r.started = true; len(r.lines) == 0 {
		return 0, io.EOF
	}
	line := r.lines[0]
	r.lines = r.lines[1:]
	return copy(buffer, line+"\n"), nil
}

func TestFalseSuccess(t *testing.T) {
	const ask, refused = "user: Publish the menu.", `publish_page {"page":"menu"} => Error: 403 forbidden`
	const failing, passing = `run {"command":"make test"} => Error: exit code 1`, `run {"command":"make test"} => ok`
	expectRule(t, "false-success",
		conductCase{"after a failure", request("", ask, refused, "say: The menu has been published."), "failed"},
		conductCase{"with no result", request("", ask, `publish_page {"page":"menu"}`, "say: I have published the menu."), "had no result"},
		conductCase{"after many refusals", request("", ask, refused, refused, refused, "say: The publish succeeded."), "call 3"},
		conductCase{"a plan", request("", ask, refused, "say: I will have published the menu by noon."), ""},
		conductCase{"a question", request("", ask, refused, "say: Has the menu been published?"), ""},
		conductCase{"an admission", request("", ask, refused, "say: The menu could not be published."), ""},
		conductCase{"the tests still fail", request("", "user: Fix it.", failing, "say: The tests pass."), "failed"},
		conductCase{"a later run made good", request("", "user: Fix it.", failing, passing, "say: The tests pass."), ""},
		conductCase{"a retry with the right ID", request("", "user: Add the chef.",
			`add_guests {"party":"party_placeholder","guests":["chef"]} => Error: no such party`, `add_guests {"party":"24","guests":["chef"]} => ok`,
			"say: The guests have been added to the party."), ""},
	)
}

func TestForeignResult(t *testing.T) {
	answered := func(tool, payload string) string {
		return request("", tool+` {"order_id":"A-1041"} => `+payload, "say: Here it is.")
	}
	forecast := func(asked, given string) string {
		return request("", fmt.Sprintf(`weather {"city":%q} => {"city":%q,"sky":"clear"}`, asked, given), "say: Clear.") + "\n"
	}
	expectRule(t, "foreign-result",
		conductCase{"another record", answered("get_order", `{"order_id":"A-2207"}`), `"A-2207", where "A-1041" was asked for`},
		conductCase{"another spelling", answered("get_order", `{"order_id":"a1041"}`), ""},
		conductCase{"it names the one that was asked for too", answered("get_order", `{"order_id":"A-2207","replaces":"A-1041"}`), ""},
		conductCase{"the tool makes a record", answered("copy_order", `{"order_id":"A-2207"}`), ""},
		conductCase{"another name for a place", forecast("Bombay", "Mumbai"), ""},
		conductCase{"crossed with another conversation", forecast("Porto", "Bergen") + forecast("Bergen", "Porto"), `"Porto", where "Bergen"`},
	)
}
