package refusal

import (
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	for _, c := range []struct{ text, want, words string }{
		{
			`BadRequestError: 400 - {'error': {'message': "'tool_calls' must be followed by tool messages. No response for: call_Hq4, call_Zp9", 'param': 'messages.[6].role'}}`,
			"missing-result, for call_Hq4, call_Zp9, at messages.6", "'tool_calls' must be followed by tool messages. No response for: call_Hq4, call_Zp9",
		},
		{
			`{"error":{"message":"messages.12.content.0: unexpected ID found in ` + "`tool_result`" + ` blocks: toolu_01Wk."},"request_id":"req_8"}`,
			"orphan-result, for toolu_01Wk, at messages.12", "messages.12.content.0: unexpected ID found in `tool_result` blocks: toolu_01Wk.",
		},
		{"starting\nNo tool output found for function call call_7b.\nbye", "missing-result, for call_7b", "No tool output found for function call call_7b."},
		{`{"body":"{\"message\":\"tool_use ids must be unique\",\"code\":\"call_9x\"}"}`, "duplicate-call-id", "tool_use ids must be unique"},
		{"Error: the following rate limit was exceeded", "", ""},
	} {
		got, words := "", ""
		if r, found := Find(c.text); found {
			_, got, _ = strings.Cut(r.Diagnosis(), "the rule ")
			words = r.Words
		}
		if got != c.want || words != c.words {
			t.Errorf("%s\n got %q, %q\nwant %q, %q", c.text, got, words, c.want, c.words)
		}
	}
}

func TestFindPasted(t *testing.T) {
	for text, want := range map[string]string{
		"No tool output\r\n  found for function call call_7b.":            "missing-result, for call_7b",
		"No tool output found for function call\ncall_7b.":                "missing-result, for call_7b",
		"No\u00a0tool\u00a0call\u00a0found\u00a0for\u00a0call_7b":         "orphan-result, for call_7b",
		"400: Unexpected role 'user' after role 'tool'":                   "that has a user's message straight after a result",
		"Duplicate item found with id fc_68a1. Remove duplicate items.":   "duplicate-call-id, for fc_68a1",
		"Duplicate item found with id rs_68a1. Remove duplicate items.":   "that holds one item twice",
		"Unexpected role ‘tool’ after role ‘user’":                        "orphan-result",
		"tool_use ids must be unique\n    at sendBatch (client.js:12:30)": "duplicate-call-id",
	} {
		r, found := FindPasted(text)
		if !found || !strings.HasSuffix(r.Diagnosis(), want) {
			t.Errorf("%q: got %+v, want %s", text, r, want)
		}
	}
}
