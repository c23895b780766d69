package pretty

import (
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// spell writes rows with the marked part in angle brackets.
func spell(rows []styled.Line) string {
	var lines []string
	for _, row := range rows {
		line := ""
		for _, span := range row {
			if span.Tag == Marked {
				span.Text = "<" + span.Text + ">"
			}
			line += span.Text
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return strings.Join(lines, "\n")
}

func TestRows(t *testing.T) {
	image := strings.Repeat("iVBORw0K", 250)
	for _, c := range []struct{ name, text, mark, want string }{
		{"text", "one 7\r\ntwo 7", "7", "one 7\ntwo <7>"},
		{"empty containers", `{"a":{},"b":[ ]}`, "", "{\n  \"a\": {},\n  \"b\": []\n}"},
		{"short list", `{"a":[5,5]}`, "5", "{\n  \"a\": [5, <5>]\n}"},
		{"key", `{"oslo":1}`, "oslo", "{\n  <\"oslo\">: 1\n}"},
		{"escapes", `["\u00e9\"x\" x"]`, "x", "[\n  \"é\"x\" <x>\"\n]"},
		{"JSON in a string", `{"a":"{\"b\":\"9 9\"}"}`, "9", "{\n  \"a\": (JSON in a string) {\n    \"b\": \"9 <9>\"\n  }\n}"},
		{"lines in a string", `{"a":"x\ny"}`, "y", "{\n  \"a\": \"\n    x\n    <y>\"\n}"},
		{"base64", "data:," + image + " end", "end", "data:,iVBORw0KiVBO… (2.0 kB of base64) <end>"},
		{"cut JSON", `{"a": [1`, "", `{"a": [1`},
	} {
		at := strings.LastIndex(c.text, c.mark)
		rows, whole := Rows(c.text, Options{Width: 60, MaxRows: 20, Mark: Range{at, at + len(c.mark)}})
		if got := spell(rows); got != c.want || !whole {
			t.Errorf("%s:\n%s\nwant:\n%s", c.name, got, c.want)
		}
	}
}

func TestCutBase64IsNotGivenAnExactSize(t *testing.T) {
	rows, _ := Rows(strings.Repeat("QUJD", 100), Options{Width: 60, MaxRows: 2, Partial: true})
	if got, want := spell(rows), "QUJDQUJDQUJD… (at least 400 B of base64)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRowsStopAtTheLimit(t *testing.T) {
	if rows, whole := Rows("a\nb\nc", Options{Width: 10, MaxRows: 2}); spell(rows) != "a\nb" || whole {
		t.Errorf("got %q, whole %v", spell(rows), whole)
	}
}
