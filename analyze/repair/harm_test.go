package repair_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze/repair"
)

const (
	ask    = `{"role":"user","content":"Is the gate shut?"}`
	answer = `{"role":"assistant","content":"It is."}`
	server = `{"type":"server_tool_use","id":"srvtoolu_1","name":"code_execution","input":{}}`
	header = `{"type":"session_meta","payload":{"id":"s"}}`
)

func list(items ...string) string  { return "[" + strings.Join(items, ",") + "]" }
func lines(items ...string) string { return strings.Join(items, "\n") + "\n" }

func request(model string, items ...string) string {
	return fmt.Sprintf(`{"model":%q,"messages":%s}`, model, list(items...))
}

// with puts members at the start of an object.
func with(members, object string) string { return "{" + members + "," + object[1:] }

func chatCalls(ids ...string) string { return dialects["openai-chat"](item{calls: ids})[0] }
func chatResult(id string) string    { return dialects["openai-chat"](item{results: []string{id}})[0] }
func callItem(id string) string      { return responsesItems(item{calls: []string{id}})[0] }
func outputItem(id string) string    { return responsesItems(item{results: []string{id}})[0] }
func user(list ...string) string     { return blocks("user", list...)[0] }
func says(list ...string) string     { return blocks("assistant", list...)[0] }
func rolled(payload string) string   { return `{"type":"response_item","payload":` + payload + "}" }

func at(second int, object string) string {
	return with(fmt.Sprintf(`"timestamp":"2026-01-01T00:00:%02dZ"`, second), object)
}

func TestLogsThatMustNotBeChanged(t *testing.T) {
	closing, anchoring := repair.Options{Open: true}, repair.Options{Anchor: true}
	numbered := []string{with(`"ordinal":0`, header), with(`"ordinal":1`, rolled(callItem("call_gate")))}
	for name, c := range map[string]struct {
		log     string
		options repair.Options
		reason  string // empty if nothing is wrong
	}{
		"a prompt that Codex injected": {log: lines(header, rolled(ask), rolled(`{"type":"function_call_output","id":"fco_1","name":"nightly","output":"Lock up."}`))},
		"xAI's search":                 {log: list(ask, `{"type":"custom_tool_call","call_id":"xs_call_1","name":"x","input":"","status":"completed"}`, ask), options: closing},
		"a result on a page":           {log: `{"object":"list","has_more":true,"data":` + list(answer, outputItem("call_gate")) + "}"},
		"a result that a reference stands for": {
			log: list(callItem("call_gate"), `{"type":"item_reference","id":"fco_1"}`, ask), options: closing,
		},

		"a numbered rollout":       {log: lines(append(numbered, with(`"ordinal":2`, rolled(ask)))...), reason: "numbers its lines"},
		"and its open call":        {log: lines(numbered...), options: closing, reason: "numbers its lines"},
		"the last page":            {log: `{"object":"list","has_more":false,"data":` + list(callItem("call_gate"), ask) + "}", reason: "listing"},
		"newest first by time":     {log: lines(at(3, ask), at(2, chatCalls("call_gate")), at(1, ask)), reason: "newest first"},
		"newest first by shape":    {log: list(answer, chatResult("call_gate"), chatCalls("call_gate"), ask), reason: "newest first"},
		"and opening on a prompt":  {log: list(ask, answer, chatResult("call_gate"), chatCalls("call_gate"), ask), reason: "newest first"},
		"nothing but results":      {log: list(chatResult("call_gate")), reason: "nothing but results"},
		"a result without an ID":   {log: list(ask, answer, ask, `{"role":"tool","content":"shut"}`, answer), reason: "has no ID"},
		"an ID in a foreign field": {log: list(ask, says(toolUse("toolu_gate")), user(`{"type":"tool_result","useID":"toolu_gate"}`)), reason: "misread"},
		"blocks among chat messages": {
			log: list(chatCalls("call_gate"), chatResult("call_gate"), user(toolResult("toolu_old"), `{"type":"text","text":"Keep me."}`)), reason: "misread",
		},
		"a result in an unknown block": {
			log: lines(ask, chatCalls("call_gate"), user(`{"type":"outcome","forId":"call_gate"}`)), reason: "line 3 has this ID too",
		},
		"a call in an unknown block": {
			log: list(ask, says(`{"type":"function","id":"call_gate"}`), chatResult("call_gate"), answer), reason: "has this ID too",
		},
		"a result on a cut line": {
			log: lines(header, rolled(callItem("call_gate")), rolled(outputItem("call_gate"))[:90]), options: closing, reason: "line 3 has this ID too",
		},
		"a stream": {
			log: lines(`data: {"type":"message_start","message":{"id":"m"}}`, `data: {"type":"content_block_start","index":0,"content_block":`+toolUse("toolu_gate")+"}",
				`data: {"type":"content_block_stop","index":0}`), options: closing, reason: "not in a history",
		},
		"a response on its own": {log: with(`"type":"message","stop_reason":"tool_use"`, says(toolUse("toolu_gate"))), options: closing, reason: "no plain history"},
		"lines that name their conversation": {
			log: lines(with(`"session_id":"s"`, chatCalls("call_gate")), with(`"session_id":"s"`, ask)), reason: "no plain history",
		},
		"two results for one call and none for another": {
			log: list(chatCalls("call_east", "call_west"), with(`"content":"open"`, chatResult("call_west")), chatResult("call_west"), ask), reason: "which is whose",
		},
		"two orphans for one call": {
			log: list(chatCalls("call_gate"), with(`"content":"open"`, chatResult("CALL_GATE")), chatResult("call-gate"), ask), reason: "several results",
		},
		"the item ID of another call": {log: list(with(`"id":"fc_east"`, callItem("call_gate")), outputItem("fc_west"), ask), reason: "another call"},

		"Mistral by its model":          {log: request("devstral-small", ask, chatCalls("k3Jd8Lm2Q"), ask), reason: "new fault: Mistral refuses a user"},
		"Mistral by its IDs":            {log: list(ask, chatCalls("k3Jd8Lm2Q"), ask), reason: "new fault: Mistral refuses a user"},
		"Mistral's order, as it stands": {log: request("mistral-small", ask, chatCalls("k3Jd8Lm2Q"), chatResult("k3Jd8Lm2Q"), ask), reason: "Mistral refuses a user"},
		"Mistral's IDs":                 {log: request("mistral-small", ask, chatCalls("call_gate"), chatResult("call_gate")), reason: "nine letters"},
		"a gateway's IDs for Mistral":   {log: request("lab/mistral-small", ask, chatCalls("call_gate"), chatResult("call_gate"))},
		"OpenAI's IDs":                  {log: request("gpt-5", chatCalls(strings.Repeat("x", 41)), chatResult(strings.Repeat("x", 41))), reason: "over 40"},
		"DeepSeek's order":              {log: `{"model":"deepseek-flash","input":` + list(callItem("call_gate"), ask, outputItem("call_gate")) + "}", reason: "DeepSeek refuses"},
		"Anthropic's IDs":               {log: list(says(toolUse("look:0")), user(toolResult("look:0"))), reason: "other characters"},
		"an ID used twice":              {log: list(says(toolUse("a")), user(toolResult("a")), says(toolUse("a")), user(toolResult("a"))), reason: "an earlier call had"},
		"a result beside text while a server tool is open": {
			log: list(ask, says(server, toolUse("toolu_gate")), user(`{"type":"text","text":"Well?"}`)), reason: "new fault: Anthropic refuses text",
		},
		"text there already":              {log: list(ask, says(server, toolUse("toolu_gate")), user(toolResult("toolu_gate")), ask), reason: "only the provider"},
		"a server tool without a result":  {log: list(ask, says(server), ask), reason: "only the provider"},
		"a server result without a call":  {log: list(ask, says(`{"type":"web_search_tool_result","tool_use_id":"srvtoolu_1"}`), ask), reason: "what the assistant said"},
		"a client answers a server tool":  {log: list(ask, says(server), user(toolResult("srvtoolu_1"))), reason: "runs itself"},
		"an orphan that ends the request": {log: list(ask, answer, user(toolResult("toolu_old"))), reason: "end on an assistant message"},
		"a session's result after a later response": {
			log: claudeSession([]item{{calls: []string{"toolu_a"}}, {calls: []string{"toolu_b"}}, {results: []string{"toolu_b", "toolu_a"}}}), reason: "after a later response",
		},
		"a session that opens on a result": {
			log: `{"parentUuid":null,"type":"user","uuid":"u","message":` + user(toolResult("toolu_old")) + "}", reason: "not in the history",
		},

		"an anchor on a screenshot": {
			log:     list(`{"type":"computer_call","call_id":"c"}`, `{"type":"computer_call_output","call_id":"c","output":{"type":"computer_screenshot"}}`),
			options: anchoring, reason: "may refuse text",
		},
		"an anchor among search results": {
			log:     list(says(toolUse("a")), user(`{"type":"tool_result","tool_use_id":"a","content":[{"type":"search_result"}]}`)),
			options: anchoring, reason: "may refuse text",
		},
		"an anchor that a program would read": {
			log:     list(says(server, with(`"caller":{"type":"code_execution_20260120"}`, toolUse("a"))), user(toolResult("a"))),
			options: anchoring, reason: "a program reads it",
		},
	} {
		t.Run(name, func(t *testing.T) {
			outcome, err := repair.Log("log", c.log, c.options)
			if err != nil || outcome.Text != c.log || outcome.Changes != nil {
				t.Fatalf("%v: %v became\n%s", err, outcome.Changes, outcome.Text)
			}
			if (outcome.Unrepaired == nil) != (c.reason == "") || !strings.Contains(fmt.Sprint(outcome.Unrepaired), c.reason) {
				t.Errorf("left %v, want the reason %q", outcome.Unrepaired, c.reason)
			}
		})
	}
}

func TestRepairsBesideTheRefusals(t *testing.T) {
	const caller = `"caller":{"type":"program","caller_id":"p"}`
	progress := `{"parentUuid":"u2","sessionId":"s","type":"progress","toolUseID":"toolu_gate","uuid":"p"}` + "\n"
	for name, c := range map[string]struct{ log, want string }{
		"a program's call keeps its caller": {list(with(caller, callItem("call_gate")), ask), `"call_id":"call_gate",` + caller + `,"output":"Error`},
		"a patch fails":                     {list(`{"type":"apply_patch_call","call_id":"c"}`, ask), `{"type":"apply_patch_call_output","call_id":"c","status":"failed","output":"Error`},
		"an orphan after reasoning":         {list(ask, `{"type":"item_reference","id":"rs_1"}`, outputItem("call_old"), ask), `"rs_1"},` + ask},
		"Mistral, where an answer follows":  {request("mistral-small", ask, chatCalls("k3Jd8Lm2Q"), answer, ask), `have run."},` + answer},
		"one result before its call":        {list(ask, chatResult("call_gate"), chatCalls("call_gate"), answer, ask), chatResult("call_gate") + "," + answer},
		"a call that progress lines name":   {claudeSession([]item{{calls: []string{"toolu_gate"}}, {prompt: "Stop."}}) + progress, "no result was recorded"},
	} {
		if outcome := repaired(t, c.log, repair.Options{}); !strings.Contains(outcome.Text, c.want) || outcome.Unrepaired != nil {
			t.Errorf("%s: got %s, leaving %v", name, outcome.Text, outcome.Unrepaired)
		}
	}
}

func TestACallWithNoErrorResultHoldsUpNoOther(t *testing.T) {
	outcome := repaired(t, list(`{"type":"shell_call","call_id":"sh"}`, callItem("call_gate"), outputItem("call_old"), ask), repair.Options{})
	if len(outcome.Changes) != 1 || !strings.Contains(outcome.Text, "call_old") || !strings.Contains(fmt.Sprint(outcome.Unrepaired), "has no error result") {
		t.Errorf("got %+v", outcome)
	}
}

func TestOneConversationIsWithheldAndTheOthersAreRepaired(t *testing.T) {
	refused := list(ask, chatCalls("k3Jd8Lm2Q"), ask)
	outcome := repaired(t, lines(refused, list(ask, chatCalls("call_gate"), ask)), repair.Options{})
	if !strings.HasPrefix(outcome.Text, refused) || len(outcome.Changes) != 1 || outcome.Changes[0].Line != 2 || len(outcome.Unrepaired) != 1 {
		t.Errorf("got %+v", outcome)
	}
}

// orphanBatches are batches whose every result has a wrong ID.
func orphanBatches(size int) map[string]string {
	var ids, shouted, strays, items, byItem []string
	for i := range size {
		id := fmt.Sprintf("call_%05d_q", i)
		ids, shouted, strays = append(ids, id), append(shouted, strings.ToUpper(id)), append(strays, fmt.Sprintf("stray%d", i))
		items, byItem = append(items, with(fmt.Sprintf(`"id":"fc_%d"`, i), callItem(id))), append(byItem, outputItem(fmt.Sprintf("fc_%d", i)))
	}
	logs := map[string]string{"item IDs": list(slices.Concat(items, byItem)...)}
	for name, spell := range dialects {
		logs["mangled "+name] = list(messages([]item{{calls: ids}, {results: shouted}, {prompt: "Well?"}}, spell)...)
		logs["unknown "+name] = list(messages([]item{{calls: ids}, {results: strays}, {prompt: "Well?"}}, spell)...)
	}
	return logs
}

func TestTheSizeOfABatchLosesNoResult(t *testing.T) {
	const size = 250
	for name, log := range orphanBatches(size) {
		want := size
		if strings.HasPrefix(name, "unknown") {
			want = 0
		}
		outcome := repaired(t, log, repair.Options{})
		if kept := strings.Count(outcome.Text, "data for"); kept != want || outcome.Unrepaired != nil {
			t.Errorf("%s: kept %d results, want %d, and left %d faults", name, kept, want, len(outcome.Unrepaired))
		}
	}
}

func BenchmarkOrphans(b *testing.B) {
	for _, size := range []int{400, 4000, 40000} {
		for name, log := range orphanBatches(size) {
			b.Run(fmt.Sprintf("%s/%d", name, size), func(b *testing.B) {
				for b.Loop() {
					if _, err := repair.Log("log", log, repair.Options{}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
