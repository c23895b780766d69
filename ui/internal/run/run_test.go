package run

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
)

// The first trace stays open to the end, so all the others wait behind it: more of them than stay open, and more text than stays in memory.
func TestOutcomesKeepTheirOrderBehindAnOpenTrace(t *testing.T) {
	const traces = 20_000
	var log, want strings.Builder
	for i := range traces {
		fmt.Fprintf(&log, `{"session_id":"%d","tool_call_id":"1","tool":"a","arguments":{}}`+"\n", i)
		if want.WriteString(line(fmt.Sprint(i))); i > 0 {
			fmt.Fprintf(&log, `{"session_id":"%d","tool_call_id":"1","status":"ok"}`+"\n", i)
		}
	}
	log.WriteString(`{"session_id":"0","tool_call_id":"1","status":"ok"}`)
	var got lines
	Do(t.Context(), Job{Inputs: []inputs.Input{inputs.Text("log", log.String())}}, &got)
	if got.String() != want.String() {
		t.Errorf("got %d bytes, want %d in order", got.Len(), want.Len())
	}
}

func line(id string) string { return id + strings.Repeat(".", 300) + "\n" }

// lines is a sink with a line for each trace, and a further one for each finding or problem.
type lines struct {
	sync.Mutex
	strings.Builder
}

func (*lines) Summarise(e Ended) Summary[int] {
	return Summary[int]{Text: []byte(line(e.Trace().ID)), Value: len(e.Findings())}
}
func (l *lines) Take(s Summary[int]) {
	l.WriteString(string(s.Text) + strings.Repeat("finding\n", s.Value))
}
func (l *lines) Problem(p source.Problem) { fmt.Fprintln(l, p) }
func (*lines) Pause(int64) bool           { return true }
