package pretty

import (
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/ui/internal/syntax"
)

func TestEditsAndCode(t *testing.T) {
	const edit = `{"all":true,"old_string":"a\nb\nc\nd","new_string":"a\nb\nx\nd","file_path":"m.go"}`
	for _, c := range []struct {
		name, text, mark string
		options          Options
		want             string
	}{
		{"edit", edit, "x", Options{}, "*‹m.go›\n  a\n  b\nR‹- ›R‹c›\nA‹+ ›<A‹x›>\n  d\nall: n‹true›"},
		{"brief edit", edit, "", Options{Brief: true}, "*‹m.go›\n  b\nR‹- ›R‹c›\nA‹+ ›A‹x›\n  d\nall: n‹true›"},
		{"match in a kept line", edit, "d", Options{}, "*‹m.go›\n  a\n  b\nR‹- ›R‹c›\nA‹+ ›A‹x›\n  <d>\nall: n‹true›"},
		{"list of edits", `{"edits":[{"oldText":"","newText":"a\n"},{"search":"b","replace":""}]}`, "b", Options{}, "A‹+ ›A‹a›\nh‹@@›\nR‹- ›<R‹b›>"},
		{"only a line break", `{"old_str":"a","new_str":"a\n"}`, "", Options{}, "  a\nA‹+ ›"},
		{"match in a key", `{"old_str":"a","new_str":"b"}`, "new", Options{}, "{\n  h‹\"old_str\"›: \"s‹a›\",\n  <\"new_str\">: \"s‹b›\"\n}"},
		{"brief patch", "*** Begin Patch\n*** Update File: a\n@@\n x\n\n-b", "", Options{Brief: true}, "*‹*** Update File: a›\nR‹-b›"},
		{"raw edit", `{"old_str":"a","new_str":"b"}`, "", Options{Verbatim: true}, "{\n  h‹\"old_str\"›: s‹\"a\"›,\n  h‹\"new_str\"›: s‹\"b\"›\n}"},
		{"patch", "*** Begin Patch\n*** Update File: a\n@@\n-b\n+c\n*** End Patch\n- d", "", Options{}, "*** Begin Patch\n*‹*** Update File: a›\nh‹@@›\nR‹-b›\nA‹+c›\n*** End Patch\n- d"},
		{"diff in output", "- a\n@@ -1 +1 @@\n-b\n c\nDone\n+ d", "", Options{}, "- a\nh‹@@ -1 +1 @@›\nR‹-b›\n c\nDone\n+ d"},
		{"command", `{"cmd":"cd 'a' # b"}`, "", Options{}, "{\n  h‹\"cmd\"›: \"k‹cd› s‹'a'› r‹# b›\"\n}"},
		{"written file", `{"content":"pass","path":"a.py"}`, "", Options{}, "{\n  h‹\"content\"›: \"k‹pass›\",\n  h‹\"path\"›: \"s‹a.py›\"\n}"},
		{"numbered file", "1→go f()\n2→x\nif so", "", Options{Language: syntax.Named("go")}, "1→k‹go› f()\n2→x\nif so"},
		{"long numbered line", "1:  one two three four five six seven eight\n2: x\n", "", Options{}, "1:  one two three four five six seven\n    eight\n2: x"},
		{"report", "## A\n**b**\nc", "", Options{}, "h*‹A›\n*‹b›\nc"},
		{"one sign of Markdown", "## main\n M a\n M b", "", Options{}, "## main\n M a\n M b"},
	} {
		o := c.options
		o.Palette, o.Width, o.MaxRows, o.Mark = colours, 40, 20, lastOf(c.text, c.mark)
		rows, _ := Rows(c.text, o)
		if got := spellStyles(rows); got != c.want {
			t.Errorf("%s:\n%s\nwant:\n%s", c.name, got, c.want)
		}
	}
}

func TestAHugeEditStopsAtTheLimit(t *testing.T) {
	rows, whole := Rows(`{"oldText":"`+strings.Repeat(`a\n`, 200_000)+`","newText":"b"}`, Options{Width: 20, MaxRows: 2})
	if got := spell(rows); got != "- a\n- a" || whole {
		t.Errorf("got %q, whole %v", got, whole)
	}
}

func TestLanguageRead(t *testing.T) {
	for arguments, want := range map[string]string{
		`{"filePath":"/src/a.ts"}`:               "js",
		`{"cmd":"sed -n '1,9p' a/b.go"}`:         "go",
		`{"command":"go test a_test.go"}`:        "",
		`{"path":"notes.txt"}`:                   "",
		`{"path":"/src/go"}`:                     "",
		`{"command":"cat Makefile go.mod b.rs"}`: "rust",
	} {
		if LanguageRead(arguments) != syntax.Named(want) {
			t.Errorf("%s does not read %q", arguments, want)
		}
	}
}
