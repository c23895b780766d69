// Command svg draws a screen from `tmux capture-pane -e -p`, read from standard input, as an SVG picture.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
)

const (
	cellWidth, cellHeight = 9, 19
	margin                = 14
)

// pen is the state that SGR sequences change.
type pen struct {
	fg, bg                                  string
	bold, faint, italic, underline, reverse bool
}

type picture struct {
	paper, ink      string
	fills, marks    strings.Builder
	pen             pen
	x, y, maxColumn int
}

func main() {
	light := flag.Bool("light", false, "draw on a light background")
	flag.Parse()
	screen, err := io.ReadAll(os.Stdin)
	if err != nil {
		fmt.Fprintln(os.Stderr, "svg:", err)
		os.Exit(1)
	}
	p := &picture{paper: "#16161c", ink: "#dcdce2"}
	if *light {
		p.paper, p.ink = "#ffffff", "#1c1c22"
	}
	p.read(string(screen))
	width, height := p.maxColumn*cellWidth+2*margin, p.y*cellHeight+2*margin
	fmt.Printf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" height="%[2]d">
<rect width="100%%" height="100%%" rx="8" fill="%s"/>
<g transform="translate(%d %[4]d)" font-family="'DejaVu Sans Mono',Menlo,Consolas,monospace" font-size="15">
<g shape-rendering="crispEdges">
%s</g>
%s</g>
</svg>
`, width, height, p.paper, margin, p.fills.String(), p.marks.String())
}

// token matches an SGR sequence, a run of spaces, a word of ASCII or any other character.
var token = regexp.MustCompile(`(?s)\x1b\[[0-9;]*m| +|[!-~]+|.`)

func (p *picture) read(screen string) {
	for _, text := range token.FindAllString(screen, -1) {
		switch text[0] {
		case '\x1b':
			p.pen.apply(strings.Split(text[2:len(text)-1], ";"))
		case '\n':
			p.x, p.y = 0, p.y+1
		default:
			p.draw(text)
		}
	}
}

func (p *pen) apply(codes []string) {
	for i := 0; i < len(codes); i++ {
		code, _ := strconv.Atoi(codes[i]) // an empty code is 0
		switch {
		case code == 0:
			*p = pen{}
		case code == 38 && i+2 < len(codes):
			p.fg, i = colour(codes[i+2]), i+2
		case code == 48 && i+2 < len(codes):
			p.bg, i = colour(codes[i+2]), i+2
		case code == 39:
			p.fg = ""
		case code == 49:
			p.bg = ""
		case code == 22:
			p.bold, p.faint = false, false
		case code < 30:
			flags := map[int]*bool{1: &p.bold, 2: &p.faint, 3: &p.italic, 4: &p.underline, 7: &p.reverse}
			if flag := flags[code%20]; flag != nil {
				*flag = code < 20
			}
		}
	}
}

func colour(index string) string {
	n, _ := strconv.Atoi(index)
	return termenv.ConvertToRGB(termenv.ANSI256Color(n)).Hex()
}

func (p *picture) draw(text string) {
	cells := ansi.StringWidth(text)
	x, y, width := p.x*cellWidth, p.y*cellHeight, cells*cellWidth
	p.x += cells
	p.maxColumn = max(p.maxColumn, p.x)
	fg, bg := cmp.Or(p.pen.fg, p.ink), p.pen.bg
	if p.pen.reverse {
		fg, bg = cmp.Or(bg, p.paper), fg
	}
	if bg != "" {
		fmt.Fprintf(&p.fills, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", x, y, width, cellHeight, bg)
	}
	if path, stroke, found := boxPath(text); found {
		fmt.Fprintf(&p.marks, `<path transform="translate(%d %d)" d="%s" fill="none" stroke="%s" stroke-width="%d"/>`+"\n", x, y, path, fg, stroke)
	} else if text[0] != ' ' {
		fmt.Fprintf(&p.marks, `<text x="%d" y="%d" textLength="%d" fill="%s"%s>%s</text>`+"\n", x, y+14, width, fg, p.pen.attributes(), escape.Replace(text))
	}
}

var escape = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func (p pen) attributes() string {
	var out string
	for i, on := range [...]bool{p.bold, p.faint, p.italic, p.underline} {
		if on {
			out += [...]string{` font-weight="bold"`, ` opacity=".6"`, ` font-style="italic"`, ` text-decoration="underline"`}[i]
		}
	}
	return out
}

// boxPath draws the wires as paths, because few fonts join their box characters without gaps.
func boxPath(text string) (path string, stroke int, found bool) {
	paths := [...]string{
		"M0 9.5H9", "M4.5 0V19", "M0 9.5Q4.5 9.5 4.5 14V19", "M9 9.5Q4.5 9.5 4.5 14V19",
		"M0 9.5Q4.5 9.5 4.5 5V0", "M9 9.5Q4.5 9.5 4.5 5V0",
	}
	for i, symbols := range [...]string{"─│╮╭╯╰", "━┃┓┏┛┗"} {
		if at := slices.Index(strings.Split(symbols, ""), text); at >= 0 {
			return paths[at], 1 + 2*i, true
		}
	}
	return "", 0, false
}
