package edit

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// anchorKey names the echo of a call in a payload. It goes last, so that what marks an error still comes first.
const anchorKey = "answers_call"

// IsAnchored reports whether a payload already echoes its call.
func IsAnchored(payload string) bool {
	return strings.Contains(payload, "["+anchorKey+": ") || tape.Parse(payload).Has(anchorKey)
}

// anchored is a payload with its call's tool and arguments added. JSON stays JSON.
func anchored(payload tape.Value, textType, tool, arguments string) string {
	// Long arguments are file contents, whose start tells them apart.
	const longest = 1000
	echo := tape.Canonical(cmp.Or(arguments, "{}"))
	if len(echo) > longest {
		echo = strings.ToValidUTF8(echo[:longest], "") + "…"
	}
	line := fmt.Sprintf("[%s: %s %s]", anchorKey, tool, echo)
	if !tape.Parse(echo).Exists() {
		echo = tape.Quote(echo)
	}
	member := fmt.Sprintf(`{"tool":%s,"arguments":%s}`, tape.Quote(tool), echo)
	switch text := payload.Text(); {
	case payload.Kind() == tape.Object:
		return tape.With(text, anchorKey, member)
	case payload.At(0).Has("type"):
		return fmt.Sprintf(`%s,{"type":%q,"text":%s}]`, strings.TrimSuffix(text, "]"), textType, tape.Quote(line))
	case tape.Parse(text).Kind() == tape.Object:
		return tape.Quote(tape.With(text, anchorKey, member))
	case text == "":
		return tape.Quote(line)
	default:
		return tape.Quote(text + "\n" + line)
	}
}
