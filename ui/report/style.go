package report

import "github.com/crosswire-tui/crosswire/internal/digest"

// Style is how text reports look.
type Style struct{ Colour bool }

// ink is a parameter of the terminal's Select Graphic Rendition. The sixteen basic colours follow the user's theme.
type ink string

const (
	bold   ink = "1"
	faint  ink = "2"
	red    ink = "1;31"
	green  ink = "1;32"
	yellow ink = "1;33"
	cyan   ink = "36"
)

var severityInk = [...]ink{digest.Note: cyan, digest.Warning: yellow, digest.Error: red}

func (s Style) paint(with ink, text string) string { return string(s.appendPainted(nil, with, text)) }

func (s Style) appendPainted(out []byte, with ink, texts ...string) []byte {
	if s.Colour {
		out = append(append(append(out, "\x1b["...), with...), 'm')
	}
	for _, text := range texts {
		out = append(out, text...)
	}
	if s.Colour {
		out = append(out, "\x1b[0m"...)
	}
	return out
}
