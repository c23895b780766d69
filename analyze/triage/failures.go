package triage

import (
	"cmp"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

// These stand for the rule in the keys of causes that are no findings.
const (
	FailingTool = "failing-tool"
	SlowTool    = "slow-tool"
)

// FailureKey is the cause that a failed call belongs to.
func FailureKey(call digest.Call) Key {
	const length = 72
	return Key{FailingTool, call.Tool, strings.Clone(plain.Excerpt(masked(cmp.Or(call.Error, string(call.Status))), length))}
}

// varying matches what differs between errors of one kind: quotations, addresses, paths, and words with a digit.
// Its group is a status or an exit code, which tells errors apart.
var varying = lazy.Regexp(`(^[45]\d\d\b|\b[45]\d\d [A-Z]|(?i:\b(?:http|status|code|error|exit|errno|returned)\b[ :=(]{1,3})-?\d{1,3}\b)` +
	`|\B'[^']*'|"[^"]*"|` + "`[^`]*`" + `|[^\s(]*[/@][^\s,;:)]*|[\w.-]*\d(?:[\w.:-]*\w)?|\b[a-f]{8,}\b`)

func masked(text string) string {
	var out strings.Builder
	end := 0
	for _, match := range varying.FindAllStringSubmatchIndex(text, -1) {
		if isCode := match[2] >= 0; !isCode {
			out.WriteString(text[end:match[0]] + "…")
			end = match[1]
		}
	}
	return out.String() + text[end:]
}

// asFinding lets a failed call be counted as a finding is.
func asFinding(call digest.Call) digest.Finding {
	message := cmp.Or(call.Error, "The call's status is "+string(call.Status)+".")
	return digest.Finding{Severity: digest.Warning, Source: call.Source, Line: call.Line, Time: call.Time, Call: call.ID, Message: message}
}
