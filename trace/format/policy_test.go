package format_test

import (
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// Each log is a line that starts a conversation, and then the record in question.
func TestAnUnknownRecordIsAnErrorOnlyIfAConversationMayLackIt(t *testing.T) {
	const (
		agent   = `{"type":"thread.started","thread_id":"t"}`
		message = `{"role":"user","content":"Hi"}`
		own     = `{"crosswire":1,"type":"trace"}`
	)
	for name, c := range map[string]struct{ first, record, want string }{
		"bookkeeping":                    {agent, `{"type":"item.started","item":{"type":"agent_message"}}`, ""},
		"claimed and unknown":            {agent, `{"type":"item.completed","item":{"type":"todo_list"}}`, ""},
		"claimed, with a result":         {agent, `{"type":"item.completed","item":{"type":"new","id":"1","result":2}}`, "error gap"},
		"unclaimed, in an agent's log":   {agent, `{"size":3}`, ""},
		"unclaimed, with a result":       {agent, `{"type":"new","data":{"tool_id":"1","output":2}}`, "error gap"},
		"unclaimed, among other records": {message, `{"size":3}`, "other note"},
		"unclaimed, but like a message":  {message, `{"role":"critic"}`, "other error gap"},
		"among messages":                 {"[" + message + ",", `{"size":3}]`, "error gap"},
		"malformed":                      {own, `{"crosswire":1,"type":"call"}`, "error gap"},
	} {
		var got []string
		format.Read(source.FromString("log", c.first+"\n"+c.record), format.Options{}, format.Hooks{
			Other: func(int, string) { got = append(got, "other") },
			Problem: func(p source.Problem) {
				got = append(got, map[bool]string{true: "note", false: "error"}[p.Minor])
				if p.Line != 2 {
					t.Errorf("%s: %v is not on line 2", name, p)
				}
			},
			End: func(read *trace.Trace, _ format.Extent) {
				for range read.Gaps {
					got = append(got, "gap")
				}
			},
		})
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
