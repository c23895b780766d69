package repair_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/analyze/repair"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
)

// item is a step of a history: a prompt, a batch of calls, or a run of results.
type item struct {
	prompt         string
	calls, results []string
}

func payloadOf(id string) string { return "data for " + strings.ToLower(id) }

// history has up to four batches, with faults if asked. Kept are the calls whose real result must survive.
func history(random *rand.Rand, faulty bool) (items []item, kept []string) {
	sometimes := func() bool { return faulty && random.IntN(4) == 0 }
	if sometimes() {
		items = append(items, item{results: []string{"call_gone"}})
	}
	items = append(items, item{prompt: "Go."})
	for batch := range 1 + random.IntN(4) {
		var calls, early, late []string
		for _, n := range random.Perm(1 + random.IntN(4)) {
			id := fmt.Sprintf("call_%d_%d_x%dq", batch, n, random.Uint32())
			fault := -1
			if calls = append(calls, id); faulty {
				fault = random.IntN(6)
			}
			switch fault {
			case 0:
				continue
			case 1:
				early = append(early, strings.ToUpper(id))
			case 2:
				early = append(early, id, id)
			case 3:
				late = append(late, id)
			default:
				early = append(early, id)
			}
			if kept = append(kept, id); sometimes() {
				early = append(early, fmt.Sprintf("stray%d", random.Uint32()))
			}
		}
		slices.Sort(calls)
		items = append(items, item{calls: calls}, item{results: early}, item{prompt: "And then?"}, item{results: late})
	}
	return append(items, item{prompt: "Thanks."}), kept
}

func each(ids []string, spell func(id string) string) []string {
	var list []string
	for _, id := range ids {
		list = append(list, spell(id))
	}
	return list
}

func arguments(id string) string { return fmt.Sprintf(`{"of":%d}`, len(id)) }

func toolUse(id string) string {
	return fmt.Sprintf(`{"type":"tool_use","id":%q,"name":"look","input":%s}`, id, arguments(id))
}

func toolResult(id string) string {
	return fmt.Sprintf(`{"type":"tool_result","tool_use_id":%q,"content":[{"type":"text","text":%q}]}`, id, payloadOf(id))
}

func blocks(role string, list ...string) []string {
	if len(list) == 0 {
		return nil
	}
	return []string{fmt.Sprintf(`{"role":%q,"content":[%s]}`, role, strings.Join(list, ","))}
}

func prompt(it item) []string {
	if it.prompt == "" {
		return nil
	}
	return blocks("user", fmt.Sprintf(`{"type":"text","text":%q}`, it.prompt))
}

func responsesItems(it item) []string {
	return slices.Concat(prompt(it), each(it.calls, func(id string) string {
		return fmt.Sprintf(`{"type":"function_call","call_id":%q,"name":"look","arguments":%q}`, id, arguments(id))
	}), each(it.results, func(id string) string {
		return fmt.Sprintf(`{"type":"function_call_output","call_id":%q,"output":%q}`, id, payloadOf(id))
	}))
}

var dialects = map[string]func(item) []string{
	"openai-chat": func(it item) []string {
		calls := each(it.calls, func(id string) string {
			return fmt.Sprintf(`{"id":%q,"function":{"name":"look","arguments":%q}}`, id, arguments(id))
		})
		if calls != nil {
			calls = []string{`{"role":"assistant","tool_calls":[` + strings.Join(calls, ",") + "]}"}
		}
		return slices.Concat(prompt(it), calls, each(it.results, func(id string) string {
			return fmt.Sprintf(`{"role":"tool","tool_call_id":%q,"content":%q}`, id, payloadOf(id))
		}))
	},
	"openai-responses": responsesItems,
	"anthropic": func(it item) []string {
		return slices.Concat(prompt(it), blocks("assistant", each(it.calls, toolUse)...), blocks("user", each(it.results, toolResult)...))
	},
}

func messages(items []item, spell func(item) []string) (list []string) {
	for _, it := range items {
		list = append(list, spell(it)...)
	}
	return list
}

func claudeSession(items []item) string {
	var out strings.Builder
	n := 0
	line := func(kind, message string) {
		n++
		fmt.Fprintf(&out, `{"parentUuid":"u%d","sessionId":"s","type":%q,"message":%s,"uuid":"u%d"}`+"\n", n-1, kind, message, n)
	}
	line("user", prompt(item{prompt: "Hello."})[0])
	for i, it := range items {
		for _, message := range prompt(it) {
			line("user", message)
		}
		for _, id := range it.calls {
			line("assistant", fmt.Sprintf(`{"id":"m%d","role":"assistant","content":[%s]}`, i, toolUse(id)))
		}
		for _, id := range it.results {
			line("user", blocks("user", toolResult(id))[0])
		}
	}
	return out.String()
}

// spellings writes a history in every format that can be repaired, in several layouts.
func spellings(items []item) map[string]string {
	logs := map[string]string{"claude-code": claudeSession(items), "codex": `{"type":"session_meta","payload":{"id":"s"}}` + "\n"}
	for _, payload := range messages(items, responsesItems) {
		logs["codex"] += `{"timestamp":"2026-01-01T00:00:00Z","type":"response_item","payload":` + payload + "}\n"
	}
	for name, spell := range dialects {
		list := messages(items, spell)
		logs[name+" compact"] = "[" + strings.Join(list, ",") + "]"
		indented, _ := json.MarshalIndent(json.RawMessage(`{"model":"m","messages":`+logs[name+" compact"]+"}"), "", "  ")
		logs[name+" indented"], logs[name+" lines"] = "Report:\n"+string(indented)+"\nThanks.\n", strings.Join(list, "\r\n")+"\r\n"
	}
	return logs
}

func repaired(t *testing.T, text string, o repair.Options) repair.Outcome {
	t.Helper()
	outcome, err := repair.Log("log", text, o)
	if err != nil || outcome.Problems != nil {
		t.Fatal(err, outcome.Problems, text)
	}
	return outcome
}

func TestAHealthyLogComesOutIdentical(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 30 {
		items, _ := history(random, false)
		for name, text := range spellings(items) {
			if outcome := repaired(t, text, repair.Options{}); outcome.Text != text || outcome.Changes != nil || outcome.Unrepaired != nil {
				t.Fatalf("%s: %+v", name, outcome)
			}
		}
	}
}

func TestARepairPassesTheRulesAndIsFinal(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for round := range 120 {
		items, kept := history(random, true)
		o := repair.Options{Order: round&1 != 0, Anchor: round&2 != 0}
		for name, text := range spellings(items) {
			outcome := repaired(t, text, o)
			traces, err := format.ReadString(name, outcome.Text)
			if err != nil || len(traces) != 1 || outcome.Unrepaired != nil {
				t.Fatalf("%s: %v %v\n%s\nbecame\n%s", name, err, outcome.Unrepaired, text, outcome.Text)
			}
			if fault := faultIn(traces[0], kept, o) + brokenLink(outcome.Text) + lostMessage(text, outcome.Text); fault != "" {
				t.Fatalf("%s: %s\n%s\nbecame\n%s", name, fault, text, outcome.Text)
			}
			if again := repaired(t, outcome.Text, o); again.Text != outcome.Text || again.Changes != nil {
				t.Fatalf("%s: a second repair changes %v\n%s", name, again.Changes, outcome.Text)
			}
		}
	}
}

func faultIn(t *trace.Trace, kept []string, o repair.Options) string {
	for _, f := range analyze.Check(t) {
		if f.Rule.Severity > analyze.Note || o.Order && f.Rule.Name == "out-of-order" {
			return f.Explain().Message
		}
	}
	for _, call := range t.Calls {
		payload := t.Text(call.Result.Payload)
		if isReal := slices.Contains(kept, call.ID); isReal != strings.Contains(payload, payloadOf(call.ID)) || isReal != (call.Status() == trace.OK) {
			return fmt.Sprintf("%s is %s with %q", call.ID, call.Status(), payload)
		}
		if o.Anchor != strings.Contains(payload, arguments(call.ID)) {
			return "the anchor of " + payload
		}
	}
	return ""
}

// brokenLink checks that a session's last line still leads back through all the others.
func brokenLink(text string) string {
	parent := "u0"
	for line := range strings.Lines(text) {
		if v := tape.Parse(line); v.Has("parentUuid") {
			if v.Get("parentUuid").Str() != parent {
				return "the parent of " + line
			}
			parent = v.Get("uuid").Str()
		}
	}
	return ""
}

// lostMessage checks that every call's message is still there, byte for byte.
func lostMessage(before, after string) string {
	traces, _ := format.ReadString("", before)
	for _, call := range traces[0].Calls {
		record := tape.Parse(traces[0].Text(call.Place.Record))
		if message := cmp.Or(record.Get("message").Raw(), record.Raw()); !strings.Contains(after, message) {
			return "lost " + message
		}
	}
	return ""
}

func TestRepairs(t *testing.T) {
	const call = `{"role":"assistant","tool_calls":[{"id":"1","function":{"name":"a","arguments":"{\"x\":1}"}}]}`
	const item = `{"type":"function_call","id":"fc_%[1]s","call_id":"call_x%[1]s","name":"a","arguments":"{}"},`
	for name, c := range map[string]struct {
		log, want string
		options   repair.Options
	}{
		"an open call is left and named":   {log: "[" + call + "]", want: "left open: call 1"},
		"or closed":                        {log: "[" + call + "]", options: repair.Options{Open: true}, want: `"content":"Error: no result was recorded`},
		"the only open call gets its ID":   {log: "[" + call + `,{"role":"tool","content":"x"}]`, want: `"content":"x","tool_call_id":"1"}`},
		"JSON stays JSON under its anchor": {log: "[" + call + `,{"role":"tool","tool_call_id":"1","content":"{\"y\":2}"}]`, options: repair.Options{Anchor: true}, want: `{\"y\":2,\"answers_call\":{\"tool\":\"a\",\"arguments\":{\"x\":1}}}`},
		"a success outlives a failure":     {log: "[" + call + `,{"role":"tool","tool_call_id":"1","content":"Error: slow"},{"role":"tool","tool_call_id":"1","content":"x"}]`, want: `]},{"role":"tool","tool_call_id":"1","content":"x"}]`},
		"item IDs tell two calls apart": {
			log:  "[" + fmt.Sprintf(item, "p") + fmt.Sprintf(item, "q") + `{"type":"function_call_output","call_id":"fc_q","output":"Q"},{"type":"function_call_output","call_id":"fc_p","output":"P"}]`,
			want: `"call_id":"call_xq","output":"Q"},{"type":"function_call_output","call_id":"call_xp"`,
		},
		"a repr is not edited":    {log: `[{'role': 'user', 'content': 'Hi'}, {'role': 'tool', 'tool_call_id': '1', 'content': 'x'}]`, want: "not plain JSON"},
		"nor is another format":   {log: `{"contents":[{"role":"user","parts":[{"functionResponse":{"name":"a"}}]}]}`, want: "this is gemini"},
		"nor a log of requests":   {log: `{"model":"m","messages":[` + call + "]}\n" + `{"model":"m","messages":[` + call + `,{"role":"user","content":"Hi"}]}`, want: "several requests"},
		"nor the model's own IDs": {log: "[" + strings.Replace(call, `"1"`, `""`, 1) + "]", want: "what the assistant said"},
	} {
		outcome := repaired(t, c.log, c.options)
		got := fmt.Sprint(outcome.Text, outcome.Unrepaired)
		for _, open := range outcome.Open {
			got += "left open: " + open.Text
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s in it", name, got, c.want)
		}
	}
}

func FuzzRepair(f *testing.F) {
	items, _ := history(rand.New(rand.NewPCG(3, 3)), true)
	for _, text := range spellings(items) {
		f.Add(text, true)
	}
	f.Fuzz(func(t *testing.T, text string, all bool) {
		outcome, err := repair.Log("log", text, repair.Options{Order: all, Anchor: all, Open: all})
		if err == nil && json.Valid([]byte(text)) && strings.HasPrefix(text, "[") && !json.Valid([]byte(outcome.Text)) {
			t.Errorf("no longer JSON:\n%s", outcome.Text)
		}
		if len(outcome.Changes) == 0 && outcome.Text != text {
			t.Errorf("a change was not listed:\n%s", outcome.Text)
		}
	})
}
