package format_test

import (
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
)

func TestRunsAndSpansCountEachResponsesTokensOnce(t *testing.T) {
	const agentsSpan = `{"object":"trace.span","trace_id":"t",`
	for name, log := range map[string]string{
		"a turn around a silent response": agentsSpan + `"id":"r","parent_id":"u","span_data":{"type":"response","usage":{"input_tokens":30,"output_tokens":7}}}
			` + agentsSpan + `"id":"u","parent_id":"a","span_data":{"type":"custom","data":{"sdk_span_type":"turn","usage":{"input_tokens":30,"output_tokens":7}}}}`,
		"a turn around a generation": agentsSpan + `"id":"r","parent_id":"u","span_data":{"type":"generation","output":[{"role":"assistant","content":"Hi."}],"usage":{"input_tokens":30,"output_tokens":7}}}
			` + agentsSpan + `"id":"u","parent_id":"a","span_data":{"type":"custom","data":{"sdk_span_type":"turn","usage":{"input_tokens":30,"output_tokens":7}}}}`,
		"a chain that sums its runs": `{"id":"t","run_type":"chain","prompt_tokens":30,"completion_tokens":7,"inputs":{"input":"Hello"},"child_runs":[
			{"id":"m","run_type":"llm","prompt_tokens":30,"completion_tokens":7,"inputs":{"prompts":["Hello"]},"outputs":{"generations":[[{"text":"Hi."}]]}}]}`,
		"a saved run": `{"originalInput":"Hello","context":{"usage":{"inputTokens":30,"outputTokens":7}},"modelResponses":[{"usage":{"inputTokens":30,"outputTokens":7}}],
			"generatedItems":[{"type":"message_output_item","rawItem":{"type":"message","role":"assistant","content":"Hi."}}]}`,
		"a streamed run": `{"type":"raw_model_stream_event","data":{"type":"response_done","response":{"usage":{"inputTokens":30,"outputTokens":7}}}}
			{"type":"raw_model_stream_event","data":{"type":"model","event":{"type":"response.completed","response":{"usage":{"input_tokens":30,"output_tokens":7}}}}}
			{"type":"run_item_stream_event","item":{"type":"message_output_item","rawItem":{"type":"message","role":"assistant","content":"Hi."}}}`,
		"a streamed run in Python": `{"type":"raw_response_event","data":{"type":"response.completed","response":{"usage":{"input_tokens":30,"output_tokens":7}}}}
			{"type":"run_item_stream_event","item":{"type":"message_output_item","raw_item":{"type":"message","role":"assistant","content":"Hi."}}}`,
		"tags, which an agent's span sums": `{"traceID":"t","spans":[
			{"traceID":"t","spanID":"a","operationName":"invoke_agent","tags":[{"key":"gen_ai.operation.name","value":"invoke_agent"},{"key":"gen_ai.usage.input_tokens","value":30}]},
			{"traceID":"t","spanID":"m","operationName":"chat","references":[{"refType":"CHILD_OF","spanID":"a"}],"tags":[{"key":"gen_ai.prompt","value":"Hello"},
			{"key":"gen_ai.usage.input_tokens","value":30},{"key":"gen_ai.usage.output_tokens","value":"7"}]}]}`,
		"a flat span": `{"trace_id":"t","span_id":"m","name":"chat","start_time":1780000000,"attributes":{"gen_ai.prompt":"Hello","gen_ai.usage.input_tokens":30,"gen_ai.usage.output_tokens":7}}`,
		"an event":    `{"event":"on_chat_model_end","name":"m","run_id":"m","data":{"output":{"type":"ai","content":"Hi.","usage_metadata":{"input_tokens":30,"output_tokens":7}}}}`,
		"an observation": `{"id":"m","traceId":"t","parentObservationId":null,"type":"GENERATION","startTime":"2026-03-14T09:26:10Z","output":"Hi.",
			"usageDetails":{"input":28,"input_audio":2,"output":3,"output_reasoning":4,"total":37}}`,
		"a streamed interaction": `{"event_type":"step.delta","index":0,"delta":{"type":"text","text":"Hi."}}
			{"event_type":"interaction.completed","interaction":{"usage":{"total_input_tokens":30,"total_output_tokens":3,"total_thought_tokens":4}}}`,
	} {
		if got := readOne(t, log, format.Options{}).Usage; got != (trace.Usage{Input: 30, Output: 7}) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestEventsAreTimedOnlyByTheirOwnTimestamps(t *testing.T) {
	const timed = `{"event":"on_tool_start","name":"stock","run_id":"a","timestamp":"2026-03-14T09:26:10Z","data":{"input":{}}}
		{"event":"on_tool_end","name":"stock","run_id":"a","timestamp":"2026-03-14T09:26:12Z","data":{"output":"3"}}`
	if latency, _ := readOne(t, timed, format.Options{}).Calls[0].Latency(); latency.Seconds() != 2 {
		t.Errorf("got %v", latency)
	}
	untimed := readOne(t, strings.ReplaceAll(timed, "timestamp", "note"), format.Options{})
	if latency, known := untimed.Calls[0].Latency(); known || untimed.Promises.Times {
		t.Errorf("got %v", latency)
	}
}
