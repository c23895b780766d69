package source

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/literal"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

// Omission is the gravest place at which a printed record lacks data.
type Omission struct {
	Loss  Loss
	Line  int
	Cause string
}

// Loss is what an omission costs.
type Loss uint8

// The losses, from the least.
const (
	LosesNothing      Loss = iota // that is known to belong to a conversation
	LosesDetail                   // of a text, of arguments or of a payload
	LosesExample                  // A value in prose has dots for its messages, and no call or result.
	LosesConversation             // messages, calls or results, or what pairs them
)

var (
	// frameKeys hold messages, calls and results, or the fields that pair them. They are in lower case, without underscores.
	frameKeys = strings.Fields(`messages message history choices candidates delta content contents parts input output items kwargs role id name
		toolcalls toolcall function functioncall functionresponse tooluse toolresult toolcallid tooluseid callid arguments args result response`)
	// payloadKeys hold what a tool was given or returned, in which any key may stand.
	payloadKeys = strings.Fields("arguments args result")
	// asideKeys hold nothing that is judged, or a copy of it.
	asideKeys = strings.Fields("tools functions toolchoice headers usage responsemetadata lckwargs logprobs annotations provideroptions providermetadata signature thoughtsignature")

	conversationKey = lazy.Regexp(`\b(role|messages|choices|candidates|tool_?[cC]alls|tool_?[cC]all_?[iI]d|call_id|tool_use_id)\\?["']?\s*[:=]|Message( \{|\()`)
	toolKey         = lazy.Regexp(`(?i)tool_?(call|use|result)|function_?(call|response)`)
)

// omissionOf weighs the holes of a value that was read from text, which starts on a line.
func omissionOf(printed literal.Value, text string, line int) *Omission {
	if len(printed.Holes) == 0 {
		return nil
	}
	gravest, loss := printed.Holes[0], LosesNothing
	if conversationKey.MatchString(printed.JSON) || strings.Contains(printed.JSON, `Message"`) {
		hasHistory := strings.Contains(printed.JSON, `"messages":`) || strings.Contains(printed.JSON, `"choices":`)
		for _, hole := range printed.Holes {
			if own := lossAt(hole, hasHistory); own > loss {
				gravest, loss = hole, own
			}
		}
	}
	cause := fmt.Sprintf("the printout has %s in place of data", plain.Excerpt(gravest.Mark, 40))
	if len(gravest.Keys) > 0 {
		cause += fmt.Sprintf(" under %q", plain.Excerpt(gravest.Keys[len(gravest.Keys)-1], 40))
	}
	return &Omission{loss, line + strings.Count(text[:gravest.At], "\n"), cause}
}

func lossAt(hole literal.Hole, hasHistory bool) Loss {
	if len(hole.Keys) == 0 {
		if hole.Kind == literal.LacksMembers && hasHistory {
			return LosesNothing
		}
		return LosesConversation
	}
	keys := make([]string, len(hole.Keys))
	for i, key := range hole.Keys {
		keys[i] = strings.ToLower(strings.ReplaceAll(key, "_", ""))
	}
	nearest, outer := keys[len(keys)-1], keys[:len(keys)-1]
	switch {
	case hasAny(keys, asideKeys), hole.Kind == literal.LacksText && slices.Contains(keys, "additionalkwargs"):
		return LosesNothing
	case hasAny(outer, payloadKeys), hole.Kind == literal.LacksText && nearest != "arguments" && nearest != "args":
		return LosesDetail
	case slices.Contains(frameKeys, nearest):
		return LosesConversation
	case hasAny(outer, []string{"content", "parts"}):
		return LosesDetail
	}
	return LosesNothing
}

func hasAny(keys, among []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(among, key) })
}
