package label

import (
	"slices"
	"strings"
	"testing"
)

func TestArguments(t *testing.T) {
	for _, c := range []struct {
		name            string
		arguments, want []string
	}{
		{"only what differs", []string{`{"city":"Oslo","unit":"c"}`, `{"unit":"c","city":"Rome"}`}, []string{"Oslo", "Rome"}},
		{"alone", []string{`{"q":"tea","n":3,"in":["a"]}`}, []string{"tea, a, n=3"}},
		{"switches last", []string{`{"all":false,"file":"a.go"}`}, []string{"a.go, all=false"}},
		{"twins", []string{`{"q":"tea"}`, `{"q":"tea"}`}, []string{"tea", "tea"}},
		{"not JSON", []string{"ls \x1b-l\n"}, []string{`ls \x1b-l`}},
		{"none", []string{"{}", "null", ""}, []string{"", "", ""}},
		{"shared folder", []string{`{"p":"/srv/shop/internal/a.go"}`, `{"p":"/srv/shop/internal/ab.go"}`}, []string{"…/a.go", "…/ab.go"}},
		{"shared query", []string{`["SELECT name FROM users WHERE id = 17"]`, `["SELECT name FROM users WHERE id = 18"]`}, []string{"… 17", "… 18"}},
		{"a value that is all prefix", []string{`["/srv/shop/internal/cart/"]`, `["/srv/shop/internal/cart/x"]`}, []string{"…/cart/", "…/cart/x"}},
		{"path in a command", []string{`["wc -l /home/someone/projects/shop/cart/total.go"]`}, []string{"wc -l …/cart/total.go"}},
		{"change of folder", []string{`["cd /srv/shop && make test"]`}, []string{"make test"}},
		{"edit", []string{`{"oldText":"a\nb\nc","newText":"a\nx\ny\nc","path":"src/cart.go"}`}, []string{"cart.go +2 −1"}},
		{"moved line", []string{`{"file":"a.go","edits":[{"old":"a\nb\nc","new":"b\nc\na"}]}`}, []string{"a.go +1 −1"}},
		{"new file", []string{`{"content":"a\nb\n","file_path":"C:\\shop\\cart.go"}`}, []string{"cart.go +2"}},
		{"renaming is no edit", []string{`{"path":"a","new_name":"b"}`}, []string{"a, b"}},
		{"too many edits to count", []string{`{"file":"a.go","edits":[` + strings.Repeat(`{"old":"a","new":"b"},`, 20) + `{}]}`}, []string{"a.go"}},
		{"patch", []string{"*** Begin Patch\n*** Update File: x/a.go\n@@\n-a\n+b\n*** Add File: b.go\n+c\n*** End Patch"}, []string{"a.go and 1 more +2 −1"}},
		{"unified diff", []string{`{"diff":"--- a/a.go\n+++ b/a.go\n@@ -1 +1 @@\n--- a\n c"}`}, []string{"a.go −1"}},
		{"URL", []string{`["https://example.com/one/two/three/four/five/six"]`}, []string{"https://example.com/one/two/three/four/five/six"}},
	} {
		var calls []Call
		for _, arguments := range c.arguments {
			calls = append(calls, Call{Tool: "tool", Arguments: arguments})
		}
		if got := Arguments(calls); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestCallsOfDifferentBatchesKeepTheirSubjectAndDropTheirHabits(t *testing.T) {
	var calls []Call
	for batch, command := range []string{"make", "make", "make", "ls"} {
		calls = append(calls, Call{"sh", `{"wait":5,"cmd":"` + command + `","in":"/srv"}`, int32(batch)})
	}
	if got, want := Arguments(calls), []string{"make", "make", "make", "ls"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSqueeze(t *testing.T) {
	const label = "diff src/cart/a.go origin/main https://example.com/a.html"
	for width, want := range map[int]string{80: label, 20: "diff …/a.go origin/main https://example.com/a.html"} {
		if got := Squeeze(label, width); got != want {
			t.Errorf("at %d: got %q, want %q", width, got, want)
		}
	}
}

func TestIDs(t *testing.T) {
	for _, c := range []struct {
		width     int
		ids, want []string
	}{
		{4, []string{"call_Abcdefgh", "call_Zbcdefgh"}, []string{"Abcd", "Zbcd"}},
		{4, []string{"call_function_xyz_1", "call_function_xyz_2"}, []string{"yz_1", "yz_2"}},
		{8, []string{"call_a001", "call_a002"}, []string{"a001", "a002"}},
		{4, []string{"read_17001", "read_17002", "grep_17003"}, []string{"7001", "7002", "7003"}},
		{4, []string{"toolu_01Abcdef"}, []string{"01Ab"}},
		{4, []string{"7", "", "éèêëē"}, []string{"7", "", "éèêë"}},
		{4, []string{"ends_in_", "ends_in_2"}, []string{"in_", "in_2"}},
	} {
		if got := IDs(c.ids, c.width); !slices.Equal(got, c.want) {
			t.Errorf("%q: got %q, want %q", c.ids, got, c.want)
		}
	}
}
