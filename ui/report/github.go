package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

// github writes the workflow commands that GitHub Actions shows as annotations.
var github = &Format{
	Name: "github", isCommands: true,
	trace: func(out []byte, t *digest.Trace, _ Style) []byte {
		levels := [...]string{digest.Note: "notice", digest.Warning: "warning", digest.Error: "error"}
		for _, f := range t.Findings {
			out = appendCommand(out, levels[f.Severity], cmp.Or(f.Source, t.Source), f.Line, f.Rule, advice(f, "\n"))
		}
		return out
	},
	foot: func(out []byte, end Summary, _ Style) []byte {
		for _, p := range end.Problems {
			out = appendCommand(out, "error", p.Source, max(p.Line, 1), "unreadable input", plain.Line(p.Cause))
		}
		return appendTextSummary(out, end, Style{})
	},
}

var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func appendCommand(out []byte, level, file string, line int, title, message string) []byte {
	return fmt.Appendf(out, "::%s file=%s,line=%d,title=%s::%s\n", level, commandProperty.Replace(plain.Text(file)), line, title, commandData.Replace(message))
}
