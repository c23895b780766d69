package attribute_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
)

// lookup is a call and its result.
type lookup struct{ tool, arguments, result string }

type message struct {
	Role    string     `json:"role"`
	Content string     `json:"content"`
	Calls   []toolCall `json:"tool_calls,omitempty"`
	CallID  string     `json:"tool_call_id,omitempty"`
}

type toolCall struct {
	ID       string            `json:"id"`
	Function map[string]string `json:"function"`
}

// script builds a conversation.
type script struct {
	messages []message
	calls    int
}

func ask(question string) *script { return new(script).say("user", question) }

func (s *script) say(role, text string) *script {
	s.messages = append(s.messages, message{Role: role, Content: text})
	return s
}

func (s *script) answer(text string) *script { return s.say("assistant", text) }

// batch makes the calls at once. Their results come in call order.
func (s *script) batch(lookups ...lookup) *script {
	issue, at := message{Role: "assistant"}, len(s.messages)
	s.messages = append(s.messages, issue)
	for _, l := range lookups {
		s.calls++
		id := fmt.Sprint("call_", s.calls)
		issue.Calls = append(issue.Calls, toolCall{id, map[string]string{"name": l.tool, "arguments": l.arguments}})
		s.messages = append(s.messages, message{Role: "tool", Content: l.result, CallID: id})
	}
	s.messages[at] = issue
	return s
}

// each makes the calls one turn after another.
func (s *script) each(lookups ...lookup) *script {
	for _, l := range lookups {
		s.batch(l)
	}
	return s
}

func (s *script) trace(tb testing.TB) *trace.Trace {
	tb.Helper()
	log, err := json.Marshal(s.messages)
	if err != nil {
		tb.Fatal(err)
	}
	traces, err := format.ReadString("script.json", string(log))
	if err != nil || len(traces) != 1 {
		tb.Fatalf("read %d traces: %v", len(traces), err)
	}
	return traces[0]
}

func lastTurn(t *trace.Trace) *trace.Turn { return t.Turns[len(t.Turns)-1] }
