package literal

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
)

// peek skips white space, comments and colours, and is zero at the end.
func (r *reader) peek() byte {
	for r.at < len(r.text) {
		length := spaceAt(r.rest())
		if length == 0 {
			return r.text[r.at]
		}
		for range strings.Count(r.text[r.at:r.at+length], "\n") {
			r.write("\n")
		}
		r.at += length
	}
	return 0
}

// spaceAt measures what stands between tokens at the start of text.
func spaceAt(text string) int {
	through := func(closer string) int {
		inside, _, _ := strings.Cut(text, closer)
		return min(len(text), len(inside)+len(closer))
	}
	switch {
	case text[0] == ' ', text[0] == '\n', text[0] == '\t', text[0] == '\r':
		return 1
	case text[0] == '\x1b':
		return colourAt(text)
	case strings.HasPrefix(text, "//"), text[0] == '#' && !strings.HasPrefix(text, "#<"):
		return through("\n")
	case strings.HasPrefix(text, "/*"):
		return through("*/")
	case strings.HasPrefix(text, "\u00a0"): // Web pages indent with it.
		return len("\u00a0")
	case strings.HasPrefix(text, "│"): // rich draws it down each level.
		return len("│")
	}
	return 0
}

// colourAt measures the terminal's colour code at the start of text.
func colourAt(text string) int {
	parameters, isCode := strings.CutPrefix(text, "\x1b[")
	if !isCode {
		return 0
	}
	after, isColour := strings.CutPrefix(strings.TrimLeft(parameters, "0123456789;"), "m")
	if !isColour {
		return 0
	}
	return len(text) - len(after)
}

func (r *reader) skipColours() {
	for colourAt(r.rest()) > 0 {
		r.at += colourAt(r.rest())
	}
}

// match moves past what an anchored pattern matches, and returns that.
func (r *reader) match(pattern *lazy.Pattern) string {
	found := pattern.FindString(r.nearby())
	r.at += len(found)
	return found
}

// nearby is as much of the rest as any one token takes, which keeps a pattern from searching all of it.
func (r *reader) nearby() string {
	const longestToken = 400
	return r.text[r.at:min(len(r.text), r.at+longestToken)]
}
