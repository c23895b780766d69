package format_test

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/tools/txtar"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace/format"
)

type paste struct{ name, text, want string }

func pastes(t testing.TB) (all []paste) {
	archive, err := txtar.ParseFile("testdata/printed.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		text, want, _ := strings.Cut(string(file.Data), "=>\n")
		all = append(all, paste{file.Name, strings.ReplaceAll(text, "␛", "\x1b"), strings.TrimSpace(want)})
	}
	return all
}

func TestPrintedHistories(t *testing.T) {
	for _, p := range pastes(t) {
		t.Run(p.name, func(t *testing.T) {
			for how, input := range map[string]io.Reader{
				"at once":          strings.NewReader(p.text),
				"with CRLF":        strings.NewReader(strings.ReplaceAll(p.text, "\n", "\r\n")),
				"a byte at a time": iotest.OneByteReader(strings.NewReader(p.text)),
			} {
				traces, problems := readAll(t, input, format.Options{})
				if got := strings.TrimSpace(strings.Join(append(problems, outline(traces)), "\n")); got != p.want {
					t.Errorf("%s, got:\n%s\nwant:\n%s", how, got, p.want)
				}
			}
		})
	}
}

func TestFindingsInPastesKeepTheirLines(t *testing.T) {
	all := pastes(t)
	for name, want := range map[string]int{"Node, with colours and a label": 5, "vcrpy": 8, "the tail of a response": 3} {
		p := all[slices.IndexFunc(all, func(p paste) bool { return p.name == name })]
		traces, err := format.ReadString("log", p.text)
		if err != nil {
			t.Fatal(err)
		}
		if got := analyze.Check(traces[0])[0].Place.Line; int(got) != want {
			t.Errorf("%s: got line %d, want %d", name, got, want)
		}
	}
}
