package format_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/trace/format"
)

// Each call's argument is a prefix of others', and results come last to first.
func TestLargeBatchesWithoutIDsPairByArguments(t *testing.T) {
	const size = 600
	var events, spans, calls strings.Builder
	for i := range size {
		fmt.Fprintf(&events, `{"tool":"stock","arguments":{"bin":%d}}`+"\n", i)
		fmt.Fprintf(&calls, `,{"id":"call_%d","function":{"name":"stock","arguments":"{\"bin\":%d}"}}`, i, i)
	}
	fmt.Fprintf(&spans, `{"context":{"trace_id":"t","span_id":"m"},"name":"m","span_kind":"LLM","start_time":1780000000,"attributes":{"output.value":%q}}`+"\n",
		`{"role":"assistant","tool_calls":[`+calls.String()[1:]+`]}`)
	for i := size - 1; i >= 0; i-- {
		fmt.Fprintf(&events, `{"request":{"bin":%d},"result":%d}`+"\n", i, i)
		fmt.Fprintf(&spans, `{"context":{"trace_id":"t","span_id":"%d"},"name":"stock","span_kind":"TOOL","start_time":1780000001,"end_time":1780000002,`+
			`"attributes":{"input.value":"{\"bin\":%d}","output.value":"%d"}}`+"\n", i, i, i)
	}
	for name, log := range map[string]string{"events": events.String(), "spans": spans.String()} {
		traces, err := format.ReadString(name, log)
		if err != nil || len(traces) != 1 || len(traces[0].Calls) != size {
			t.Fatalf("%s: %d traces, error %v", name, len(traces), err)
		}
		for i, call := range traces[0].Calls {
			if call.Result == nil || traces[0].Text(call.Result.Payload) != fmt.Sprint(i) {
				t.Fatalf("%s: call %d did not get its own result", name, i)
			}
		}
	}
}
