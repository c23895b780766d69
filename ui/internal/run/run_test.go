package run

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
)

// The first trace stays open to the end, so all the others wait behind it: more of them than stay open, and more text than stays in memory.
func TestOutcomesKeepTheirOrderBehindAnOpenTrace(t *testing.T) {
	const traces = 20_000
	var log, got, want strings.Builder
	line := func(id string) string { return id + strings.Repeat(".", 300) + "\n" }
	for i := range traces {
		fmt.Fprintf(&log, `{"session_id":"%d","tool_call_id":"1","tool":"a","arguments":{}}`+"\n", i)
		if want.WriteString(line(fmt.Sprint(i))); i > 0 {
			fmt.Fprintf(&log, `{"session_id":"%d","tool_call_id":"1","status":"ok"}`+"\n", i)
		}
	}
	log.WriteString(`{"session_id":"0","tool_call_id":"1","status":"ok"}`)
	run := Run{Job: Job{Inputs: []inputs.Input{inputs.Text("log", log.String())}}, Out: &got, Ended: func(e Ended) Outcome {
		if len(e.Findings()) > 0 {
			t.Errorf("trace %s was cut in two", e.Trace().ID)
		}
		return Outcome{Text: []byte(line(e.Trace().ID))}
	}}
	if run.Do(t.Context()); got.String() != want.String() {
		t.Errorf("got %d bytes, want %d in order", got.Len(), want.Len())
	}
}
