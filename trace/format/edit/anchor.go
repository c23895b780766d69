package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// anchorKey names the echo of a call in a payload. It goes last, so that what marks an error still comes first.
const anchorKey = "answers_call"

// IsAnchored reports whether a payload already echoes its call.
func IsAnchored(payload string) bool {
	return strings.Contains(payload, "["+anchorKey+": ") || tape.Parse(payload).Has(anchorKey)
}

// Why a result cannot be anchored.
var (
	errReadByProgram = errors.New("a program reads it, and not the model")
	errFixedShape    = errors.New("the provider may refuse text in a result of its kind")
)

// CheckAnchor says why a call's result must not be anchored, or is nil. The result is nil if it is yet to be made.
func (e *Editor) CheckAnchor(t *trace.Trace, call *trace.Call, result *trace.Result) error {
	if caller := e.CallJSON(t, call).Get("caller"); caller.Exists() && caller.Get("type").Str() != "direct" {
		return errReadByProgram
	}
	if result == nil {
		return nil
	}
	s := spellings[t.Format]
	_, own, err := e.locate(t, s, result)
	if err != nil {
		return err
	}
	if !slices.Contains(freeFormResults, own.Get("type").Str()) {
		return errFixedShape
	}
	for _, block := range own.Get(s.payloadKey).Items() {
		if !slices.Contains(mixableBlocks, block.Get("type").Str()) {
			return errFixedShape
		}
	}
	return nil
}

// The types of result that take any text, where a chat message has none, and the blocks that text may stand beside.
var (
	freeFormResults = []string{"", "tool_result", "function_call_output", "custom_tool_call_output", "apply_patch_call_output"}
	mixableBlocks   = []string{"text", "image", "image_url", "document", "input_text", "input_image", "input_file"}
)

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
