package pretty

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

var colours = Palette{
	Key: styled.Style{Fg: 'h'}, String: styled.Style{Fg: 's'}, Literal: styled.Style{Fg: 'n'}, Remark: styled.Style{Fg: 'r'},
	Keyword: styled.Style{Fg: 'k'}, Code: styled.Style{Fg: 'c'}, Added: styled.Style{Fg: 'A'}, Removed: styled.Style{Fg: 'R'},
}

// spellStyles writes each styled span in braces, after the letter of its colour, * for bold and / for italic.
func spellStyles(rows []styled.Line) string {
	for _, row := range rows {
		for i, span := range row {
			name := strings.Trim(string(rune(span.Style.Fg)), "\x00")
			if span.Style.Attr&styled.Bold != 0 {
				name += "*"
			}
			if span.Style.Attr&styled.Italic != 0 {
				name += "/"
			}
			if name != "" {
				row[i].Text = name + "‹" + span.Text + "›"
			}
		}
	}
	return spell(rows)
}

// lastOf is the last place where a text holds some words.
func lastOf(text, words string) Range {
	if words == "" {
		return Range{}
	}
	at := strings.LastIndex(text, words)
	return Range{at, at + len(words)}
}

func TestMarkdown(t *testing.T) {
	for _, c := range []struct{ name, text, mark, want string }{
		{"stress", "**a** *b* ***c*** **d `e`**", "", "*‹a› /‹b› */‹c› *‹d ›c*‹e›"},
		{"code that looks like stress", "__init__ 2*3*4 a/**/b/**/c f[i](x)", "", "__init__ 2*3*4 a/**/b/**/c f[i](x)"},
		{"headings", "# Plan\n\n## Step\n# comment\nx = 1", "", "h*‹Plan›\n\nh*‹Step›\n# comment\nx = 1"},
		{"link", "[docs](http://a.test/b)", "", "h‹docs› (http://a.test/b)"},
		{"links to files", "[a.go](/src/a.go:7) [b.go:2](/b.go#L2)", "", "h‹a.go›:7 h‹b.go:2›"},
		{"match in a hidden target", "[a.go](/src/a.go)", "src", "h‹a.go› (/<src>/a.go)"},
		{"match in markup", "**a**", "**", "*‹a›<**>"},
		{"match across markup", "it is **9** kg", "is **9** kg", "it <is ><*‹9›>< kg>"},
		{"block", "Run:\r\n```go\r\nif **p > 1 // so\r\n```\r\nDone", "", "Run:\n│ k‹if› **p > n‹1› r‹// so›\nDone"},
		{"cut block", "```diff\n-a\n+b", "b", "│ R‹-a›\n│ A‹+›<A‹b›>"},
		{"list", "1. one two three four five six seven eight nine", "", "1. one two three four five six seven\n   eight nine"},
		{"quote", "> so", "", "> /‹so›"},
		{"table", "| City | mm |\n|---|--:|\n| **Oslo** | 9 |\n| Rio |\n\nEnd", "9", "*‹City› │ *‹mm›\n─────┼───\n*‹Oslo› │  <9>\nRio  │\n\nEnd"},
		{"wide table", "a|b\n-|-\nx|one two three four five six seven eight", "eight", "*‹a› │ *‹b›\n──┼" + strings.Repeat("─", 37) + "\nx │ one two three four five six seven\n  │ <eight>"},
		{"match in a table's rule", "a|b\n-|-\n1|2", "-|-", "a|b\n<-|->\n1|2"},
		{"cell to spare", "a|b\n-|-\n1|2|3", "", "a|b\n-|-\n1|2|3"},
		{"HTML", "<b>a</b> &amp; \\d", "", "<b>a</b> &amp; \\d"},
		{"controls", "[a\x1bc](\x1b]8;;x)", "", `h‹a\x1bc› (\x1b]8;;x)`},
	} {
		rows, _ := Rows(c.text, Options{Palette: colours, Width: 40, MaxRows: 20, IsProse: true, Mark: lastOf(c.text, c.mark)})
		if got := spellStyles(rows); got != c.want {
			t.Errorf("%s:\n%s\nwant:\n%s", c.name, got, c.want)
		}
	}
}

func TestCodeKeepsItsBackticksWithoutColour(t *testing.T) {
	if got := spell(slices.Collect(Prose{Text: "run `make`", Width: 20}.Rows())); got != "run `make`" {
		t.Errorf("got %q", got)
	}
}

func TestALongTextIsRenderedToItsEnd(t *testing.T) {
	const count = 2000
	text := strings.Repeat("**a**\n\n```\n**b**\n\n**b**\n```\n", count)
	rows, _ := Rows(text, Options{Width: 40, MaxRows: 10 * count, IsProse: true, Mark: lastOf(text, "a")})
	const code = "\n\n│ **b**\n│\n│ **b**"
	if got := spell(rows); got != strings.Repeat("a"+code+"\n", count-1)+"<a>"+code {
		t.Errorf("it ends in %q", got[len(got)-80:])
	}
}

// checkProse requires rows that fit and hold no control, and that a mark on any letter or digit is shown.
func checkProse(t *testing.T, text string, width int) {
	var marks []Mark
	for at, r := range text {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			marks = append(marks, Mark{Range: Range{at, at + 1}, Tag: len(marks) + 1})
		}
	}
	for _, given := range [][]Mark{nil, marks} {
		shown := map[int]bool{0: true}
		for row := range (Prose{Text: text, Marks: given, Palette: colours, Width: width}).Rows() {
			if width > 8 && row.Width() > width || strings.ContainsFunc(row.String(), unicode.IsControl) {
				t.Fatalf("%q at width %d has the row %q", text, width, row.String())
			}
			for _, span := range row {
				shown[span.Tag] = true
			}
		}
		if len(shown)-1 != len(given) {
			t.Fatalf("%q at width %d shows %d of %d marks", text, width, len(shown)-1, len(given))
		}
	}
}

func TestProseLosesNoMark(t *testing.T) {
	pieces := strings.Split("a,7, ,  ,\t,\n,\n,\r\n,\n\n,*,**,`,```,~~~,\n```go\n,[,](,),[a](/a),![,<,>,> ,- ,1. ,# ,## ,|,|,\na|b\n-|-\n,\\,---,東,\x1b", ",")
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var text strings.Builder
		for range random.IntN(16) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkProse(t, text.String(), random.IntN(40)-2)
	}
}

func FuzzProse(f *testing.F) {
	f.Add("## a\n\n- **b** [c](d) `e`\n\n|f|g|\n|-|-|\n|1|2|\n\n```sh\necho 'h'\n```", uint8(30))
	f.Add("aaaaaaaa\u06031.b", uint8(10))
	f.Fuzz(func(t *testing.T, text string, width uint8) { checkProse(t, text, int(width)) })
}

// BenchmarkAwkwardProse is the first screen of a megabyte that is hard to parse.
func BenchmarkAwkwardProse(b *testing.B) {
	for _, piece := range []string{"- **a** `b` c\n", "[a](", "> ", "*a ", "- ", "`a``", "a|b\n-|-\n"} {
		text := strings.Repeat(strings.Repeat(piece, 15_000/len(piece))+"\n", 70)
		b.Run(fmt.Sprintf("%q", piece), func(b *testing.B) {
			for b.Loop() {
				Rows(text, Options{Palette: colours, Width: 160, MaxRows: 48, IsProse: true})
			}
		})
	}
}
