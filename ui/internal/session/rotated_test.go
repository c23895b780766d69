package session

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
)

func TestTracesOfARotatedLogOpenAgain(t *testing.T) {
	const traces = 6
	var lines []string
	for n := range traces {
		for i, members := range []string{`"tool":"fetch","arguments":{}`, fmt.Sprintf(`"content":"body %d"`, n)} {
			lines = append(lines, fmt.Sprintf(`{"ts":%d,"session_id":"s%d","tool_call_id":"c",%s}`, 1800000000+2*n+i, n, members))
		}
	}
	for _, order := range []string{"oldest first", "newest first"} {
		directory := t.TempDir()
		older, newer := filepath.Join(directory, "app.log.1"), filepath.Join(directory, "app.log")
		write(t, older, strings.Join(lines[:5], "\n"))
		write(t, newer, strings.Join(lines[5:], "\n"))
		s := open(t, run.Job{Inputs: inputs.JoinRotated(inputs.Expand([]string{directory}, nil))})
		s.Wait()
		for n := range traces {
			s.entries[n].judge = nil
			judge, err := s.Judge(n)
			if err != nil {
				t.Fatal(order, err)
			}
			read, summary := judge.Trace(), s.Summary(n)
			file, line := older, 1+slices.IndexFunc(lines, func(l string) bool { return strings.Contains(l, fmt.Sprintf(`"s%d","tool_call_id":"c","tool"`, n)) })
			if line > 5 {
				file, line = newer, line-5
			}
			if body := read.Text(read.Results[0].Payload); body != fmt.Sprint("body ", n) || summary.Source != file || summary.Line != line {
				t.Errorf("%s: trace %d is at %s:%d, with the result %q", order, n, summary.Source, summary.Line, body)
			}
		}
		slices.Reverse(lines)
	}
}
