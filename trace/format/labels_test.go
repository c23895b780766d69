package format_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
)

func spellFacts(t *trace.Trace) string {
	var facts []string
	for _, fact := range t.Facts {
		facts = append(facts, fact.Name+"="+fact.Value)
	}
	slices.Sort(facts)
	return strings.Join(facts, " ")
}

func lastTraceOf(t *testing.T, log string) *trace.Trace {
	t.Helper()
	traces, err := format.ReadString("log", log)
	if err != nil || len(traces) == 0 {
		t.Fatalf("%d traces, %v", len(traces), err)
	}
	return traces[len(traces)-1]
}

func TestLabelsOfEachKindOfLog(t *testing.T) {
	const history = `"messages":[{"role":"assistant","tool_calls":[{"id":"c1","function":{"name":"ping","arguments":"{}"}}]},{"role":"tool","tool_call_id":"c1","content":"up"}]`
	const request = `{"model":"m","metadata":{"tenant":"north"},` + history + `}`
	for name, c := range map[string]struct{ log, want string }{
		"no secret or prose": {`{"metadata":{"team":"a","api_key":"k","note":"one two three four","hook":"https://u:p@h"},` + history + `}`, "team=a"},
		"a message's own":    {`{"role":"user","content":"Hi","metadata":{"mood":"calm"}}`, ""},
		"request":            {`{"host":"h1","request":` + request + `}`, "host=h1 tenant=north"},
		"envelope":           {`{"kubernetes":{"pod_name":"p"},"log":{"request":` + request + `}}`, "kubernetes.pod_name=p tenant=north"},
		"envelope of a line": {`{"host":"h1","line":{"role":"assistant","tool_calls":[{"id":"c1","function":{"name":"ping","arguments":"{}"}}]}}`, "host=h1"},
		"otlp": {`{"resourceSpans":[{"resource":{"attributes":[{"key":"service.version","value":{"stringValue":"7"}}]},"scopeSpans":[{"spans":[
			{"traceId":"t","spanId":"b","parentSpanId":"a","name":"execute_tool ping","attributes":[{"key":"try","value":{"intValue":"2"}}]},
			{"traceId":"t","spanId":"a","name":"run","attributes":[{"key":"tenant","value":{"stringValue":"north"}},{"key":"gen_ai.agent.id","value":{"stringValue":"x"}}]}]}]}]}`,
			"service.version=7 tenant=north"},
		"jaeger": {`{"traceID":"t","processes":{"p":{"serviceName":"shop","tags":[{"key":"zone","value":"b"}]}},
			"spans":[{"traceID":"t","spanID":"a","processID":"p","operationName":"execute_tool ping"}]}`, "service.name=shop zone=b"},
		"langfuse": {`{"release":"r2","metadata":{"tenant":"north"},"observations":[
			{"id":"b","traceId":"t","parentObservationId":"a","type":"TOOL","name":"ping","startTime":"2026-03-14T09:00:00Z","metadata":{"try":2}}]}`, "release=r2 tenant=north"},
		"langsmith": {`{"id":"a","run_type":"tool","name":"ping","inputs":{},"extra":{"metadata":{"tenant":"north","langgraph_step":3}}}`, "tenant=north"},
		"phoenix":   {`{"name":"ping","context.span_id":"a","span_kind":"TOOL","attributes.metadata":"{\"tenant\":\"north\"}"}`, "tenant=north"},
		"codex": {`{"timestamp":"2026-03-14T09:00:00Z","type":"session_meta","payload":{"id":"s","cli_version":"0.9","model_provider":"azure"}}
			{"timestamp":"2026-03-14T09:00:01Z","type":"response_item","payload":{"type":"function_call","call_id":"c1","name":"ping","arguments":"{}"}}`, "cli_version=0.9 provider=azure"},
		"claude stream": {`{"type":"system","subtype":"init","session_id":"s","claude_code_version":"2.1.9"}
			{"type":"assistant","session_id":"s","message":{"role":"assistant","content":[{"type":"tool_use","id":"c1","name":"ping","input":{}}]}}`, "version=2.1.9"},
		"har": {`{"log":{"entries":[{"request":{"url":"https://llm.example/v1/chat/completions","postData":{"text":` + strconv.Quote(request) + `}},"response":{}}]}}`,
			"provider=llm.example tenant=north"},
		"subagent": {`{"crosswire":1,"type":"trace","id":"a","labels":{"tenant":"north","host":"h1"}}
			{"crosswire":1,"type":"call","id":"c1","tool":"task"}
			{"crosswire":1,"type":"trace","id":"b","parent":"a","labels":{"host":"h2"}}
			{"crosswire":1,"type":"call","id":"c2","tool":"ping"}`, "host=h2 tenant=north"},
	} {
		t.Run(name, func(t *testing.T) {
			read := lastTraceOf(t, c.log)
			if got := spellFacts(read); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			var exported strings.Builder
			if err := (format.Export{}).Write(&exported, read); err != nil {
				t.Fatal(err)
			}
			if got := spellFacts(lastTraceOf(t, exported.String())); got != c.want {
				t.Errorf("the export has %q, want %q", got, c.want)
			}
		})
	}
}
