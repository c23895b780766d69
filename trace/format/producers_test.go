package format_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
)

func TestProducersStateUsage(t *testing.T) {
	const (
		hello   = `"role":"assistant","content":"Hello"`
		total   = `{"method":"thread/tokenUsage/updated","params":{"tokenUsage":{"total":{"inputTokens":30,"cachedInputTokens":20,"outputTokens":4}}}}` + "\n"
		prompt  = `{"jsonrpc":"2.0","id":1,"result":{"stopReason":"end_turn","usage":{"inputTokens":1,"outputTokens":1}}}` + "\n"
		cost    = `{"jsonrpc":"2.0","method":"session/update","params":{"update":{"sessionUpdate":"usage_update","cost":{"amount":0.5,"currency":"USD"}}}}` + "\n"
		prompts = 20 // more than the responses that a trace remembers
	)
	usual := trace.Usage{Input: 30, Output: 4, Cached: 20}
	for log, want := range map[string]trace.Usage{
		`{"method":"turn/started","params":{}}` + "\n" + total + total: usual,
		strings.Repeat(cost+prompt, prompts):                           {Input: prompts, Output: prompts, Cost: 0.5},
		`{"epoch":1,"target":"","output":{},"messages":[{` + hello + `}],"model_usage":{"a":{"input_tokens":25,"input_tokens_cache_read":20,"output_tokens":3,"total_tokens":28},"b":{"input_tokens":5,"output_tokens":1}}}`:                                      usual,
		`{"kind":"ConversationStateUpdateEvent","source":"x","key":"stats","value":{"usage_to_metrics":{"a":{"accumulated_token_usage":{"prompt_tokens":25,"completion_tokens":4,"cache_read_tokens":20}},"b":{"accumulated_token_usage":{"prompt_tokens":5}}}}}`: usual,
		`{"type":"metadata","protocol_version":"1"}` + "\n" + `{"timestamp":1,"message":{"type":"StatusUpdate","payload":{"token_usage":{"input_other":7,"output":4,"input_cache_read":20,"input_cache_creation":3}}}}`:                                           usual,
		`{"Role":"assistant","Contents":[{"$type":"usage","Details":{"InputTokenCount":30,"OutputTokenCount":4,"CachedInputTokenCount":20}}]}`:                                                                                                                    usual,
		`{"responderUsername":"C","requests":[{"message":"Hi","result":{"usage":{"promptTokens":30,"completionTokens":4}}}]}`:                                                                                                                                     {Input: 30, Output: 4},
	} {
		if got := readOne(t, log, format.Options{}); got.Usage != want {
			t.Errorf("%s: got %+v, want %+v", got.Format, got.Usage, want)
		}
	}
}

func TestPiecesOfOneInstantAreAllKept(t *testing.T) {
	const piece = `{"role":"assistant","createdAt":"2026-03-14T09:00:00Z","contents":[{"$type":"text","text":"ha"}]}` + "\n"
	got := readOne(t, strings.Repeat(piece, 3), format.Options{})
	if text := got.Text(got.Turns[0].Text); text != "hahaha" {
		t.Errorf("got %q", text)
	}
}

func TestPiecesOfArgumentsAreJoined(t *testing.T) {
	const log = `{"timestamp":1,"message":{"type":"ToolCall","payload":{"id":"1","function":{"name":"a","arguments":""}}}}
{"timestamp":2,"message":{"type":"ToolCallPart","payload":{"arguments_part":"{\"n\":"}}}
{"timestamp":3,"message":{"type":"ToolCallPart","payload":{"arguments_part":"12}"}}}`
	got := readOne(t, log, format.Options{})
	if text := got.Text(got.Calls[0].Arguments); text != `{"n":12}` {
		t.Errorf("got %q", text)
	}
}

func TestASectionMayHoldTextsCallsAndResults(t *testing.T) {
	m := new(format.Map)
	if err := m.Load("my.map", "version = 2\npromises = ids\n[record]\nwhen = step\nid = ref\ntool = fn\nresult = out\ntext = words"); err != nil {
		t.Fatal(err)
	}
	const log = `{"step":1,"words":"Looking."}
{"step":2,"ref":"1","fn":"a"}
{"step":3,"ref":"1","out":"x"}`
	if got := readOne(t, log, format.Options{Map: m}); len(got.Calls) != 1 || got.Calls[0].Result == nil {
		t.Errorf("got %s", outline([]*trace.Trace{got}))
	}
}

func TestEveryShapeOfAProducerHasItsPrompt(t *testing.T) {
	scene := scenarios[0].scene
	for _, shape := range shapes(t) {
		if !slices.Contains([]string{"acp", "chatgpt", "claude-ai", "codex-app-server", "cursor", "kimi-cli", "openhands", "swe-agent", "vscode-copilot"}, shape.format) {
			continue
		}
		got := readOne(t, render(shape.template, scene), format.Options{})
		if first := got.Turns[0]; first.Role != trace.User || got.Text(first.Text) != scene.Question || got.Turns[1].Role == trace.User {
			t.Errorf("%s opens with %s: %q", shape.name, first.Role, got.Text(first.Text))
		}
	}
}
