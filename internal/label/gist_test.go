package label

import "testing"

func TestGist(t *testing.T) {
	const header = "Chunk ID: 77aa01\nWall time: 0.2 seconds\nProcess exited with code "
	for _, c := range []struct {
		name, text string
		failed     bool
		want       string
	}{
		{"plain", "Sunny,\n31 degrees", false, "Sunny, 31 degrees"},
		{"data", `{"sky": "clear", "message": "hi"}`, false, `{"sky": "clear", "message": "hi"}`},
		{"header", header + "0\nOutput:\nmain\n", false, "main"},
		{"header alone", header + "0\nOutput:\n", false, "exit 0"},
		{"header of a failure", header + "127\nOutput:\nsh: tea: not found\n", true, "exit 127: sh: tea: not found"},
		{"no header", "Usage of tea\nOutput: a cup", false, "Usage of tea Output: a cup"},
		{"exit code first", "Exit code 1\nmerging error.go\nCONFLICT in cart.go\nstopped", true, "exit 1: CONFLICT in cart.go"},
		{"exit code last", "> check\n\ncart.ts(2,1): error T1: no\n\nCommand exited with code 2", true, "exit 2: cart.ts(2,1): error T1: no"},
		{"no complaint", "too large\ntry less", true, "too large"},
		{"colon", "Script error:\nnot allowed\nbye", true, "Script error: not allowed"},
		{"traceback", "Traceback (most recent call last):\n  raise error\nKeyError: 'a'\n", true, "KeyError: 'a'"},
		{"line numbers", "     1→package cart\n     2→\n     3→import x", false, "package cart import x"},
		{"a number that is none", "404: gone", false, "404: gone"},
		{"tags", "<path>/a/b</path>\n<type>file</type>\n<content>\n1: one\n2: two\n</content>", false, "one two"},
		{"one tag", "<tool_error>No such tool</tool_error>", true, "No such tool"},
		{"JSON output", `{"output":"Done\n","metadata":{"exit_code":0}}`, false, "Done"},
		{"JSON cut short", `{"output":"one\ntwo`, false, "one two"},
		{"JSON error", `{"error":{"code":7,"message":"quota spent"}}`, true, "quota spent"},
		{"colours and controls", "\x1b[31mFAIL\x1b[0m cart\x07", true, `FAIL cart\x07`},
		{"path", "Wrote /home/someone/projects/shop/cart/total.go", false, "Wrote …/cart/total.go"},
		{"empty", "", true, ""},
	} {
		if got := Gist(c.text, c.failed); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
