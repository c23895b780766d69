package plain

import (
	"bytes"
	"regexp"
)

// GitHub's runner obeys a line that starts with "::", and "##[" anywhere in a line.
var (
	lineCommand   = regexp.MustCompile(`(?m)^([\s\p{Z}]*)::`)
	inlineCommand = []byte("##[")
)

// Inert spells out whatever in some whole lines a CI runner would take for a workflow command.
func Inert(lines []byte) []byte {
	if bytes.Contains(lines, inlineCommand) {
		lines = bytes.ReplaceAll(lines, inlineCommand, []byte(`##\x5b`))
	}
	if bytes.Contains(lines, []byte("::")) {
		lines = lineCommand.ReplaceAll(lines, []byte(`$1\x3a:`))
	}
	return lines
}
