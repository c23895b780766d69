package pretty

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/syntax"
)

// colourer marks the lines of a text in order: as a patch from where one starts, and otherwise as code.
type colourer struct {
	lexer syntax.Lexer
	// isPatch is for the whole text, and inPatch for the lines since a patch's header.
	isPatch, inPatch bool
	// numbered says that the code's lines have numbers, so a line without one is a tool's remark.
	numbered bool
}

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	patchHeader = lazily(`^(?:diff --git |@@ -\d|\*\*\* (?:Begin Patch|(?:Add|Update|Delete) File:)|--- (?:a/|/dev/null))`)
	lineNumber  = lazily(`^ *\d+(?:→|\t|: ?|\| ?)`)
	numbering   = lazily(`(?m)^ *\d+(?:→|\t|:|\|).*\n *\d+(?:→|\t|:|\|)`)
	markdownUse = lazily("(?m)^#{2,4} \\w|^```|^(?:[-*] |\\d+\\. )?\\*\\*\\w|^\\|[-:| ]+\\|$")
	patchUse    = lazily(`(?m)^(?:diff --git |@@ -\d|\*\*\* Begin Patch)`)
)

// head is enough of a text to tell what kind it is.
func head(text string) string { return text[:min(len(text), 4<<10)] }

// looksLikeMarkdown asks for two signs, since the output of a command may have one by chance.
func looksLikeMarkdown(text string) bool {
	return len(markdownUse().FindAllStringIndex(head(text), 2)) == 2 && !patchUse().MatchString(head(text))
}

func (c *colourer) marks(line string, palette Palette) []Mark {
	if style, patched := c.patchStyle(line, palette); patched {
		return []Mark{{Range: Range{0, len(line)}, Style: style}}
	}
	var marks []Mark
	start := 0
	if c.numbered {
		start = len(lineNumber().FindString(line))
		if start == 0 {
			return nil
		}
		marks = append(marks, Mark{Range: Range{0, start}, Style: palette.Punctuation})
	}
	styles := [...]styled.Style{syntax.Comment: palette.Remark, syntax.String: palette.String, syntax.Literal: palette.Literal, syntax.Keyword: palette.Keyword}
	for _, token := range c.lexer.Line(line[start:]) {
		marks = append(marks, Mark{Range: Range{start + token.Start, start + token.End}, Style: styles[token.Kind]})
	}
	return marks
}

func (c *colourer) patchStyle(line string, palette Palette) (style styled.Style, patched bool) {
	startsWith := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line, prefix) })
	}
	c.inPatch = c.inPatch || c.isPatch || startsWith("diff", "@@", "***", "---") && patchHeader().MatchString(line)
	switch {
	case !c.inPatch:
	case startsWith("@@"):
		return palette.Key, true
	case startsWith("*** End Patch"):
		c.inPatch = false
		return palette.Punctuation, true
	case startsWith("*** Begin Patch", `\`, "index ", "new file", "deleted file", "similarity ", "rename ", "old mode", "new mode"):
		return palette.Punctuation, true
	case startsWith("diff ", "*** ", "--- a/", "--- /", "+++ b/", "+++ /"):
		return styled.Style{}.Bold(), true
	case startsWith("+"):
		return palette.Added, true
	case startsWith("-"):
		return palette.Removed, true
	default:
		c.inPatch = line == "" || startsWith(" ")
	}
	return styled.Style{}, c.inPatch
}

// isContext reports whether a line of a patch neither changes anything nor says where.
func isContext(line string) bool {
	return line[0] == ' ' || slices.Contains([]string{"", "@@", "*** Begin Patch"}, withoutBreak(line))
}

// plainKey is a key in lower case without separators, so that old_text and oldText are one.
func plainKey(key string) string { return strings.ToLower(strings.ReplaceAll(key, "_", "")) }

// pathOf is the member of an object that names its file.
func pathOf(object tape.Value) tape.Value {
	for key, member := range object.Members() {
		switch plainKey(key) {
		case "path", "filepath", "file", "filename", "targetfile", "absolutepath":
			if member.Kind() == tape.String {
				return member
			}
		}
	}
	return tape.Value{}
}

// languageOf is the language of an object's member, by its key and by the file or language named beside it.
func languageOf(object tape.Value, key string) *syntax.Language {
	switch key = plainKey(key); key {
	case "command", "cmd":
		return syntax.Named("sh")
	case "sql":
		return syntax.Named(key)
	case "content", "contents", "filetext", "code", "source", "script":
		name := object.First("language", "lang").Str()
		if name == "" {
			name = pathOf(object).Str()
		}
		if name == "" && key == "code" {
			name = "python"
		}
		return syntax.Named(name)
	}
	return nil
}

// LanguageRead is the language of the file that a call's arguments name, or that its command prints. It may be nil.
func LanguageRead(arguments string) *syntax.Language {
	object := tape.Parse(arguments).Unfold()
	if path := pathOf(object); path.Exists() {
		return syntax.Named(path.Str())
	}
	words := strings.Fields(object.First("command", "cmd").Str())
	if len(words) == 0 || !slices.Contains([]string{"cat", "sed", "nl", "head", "tail"}, words[0]) {
		return nil
	}
	for _, word := range words {
		if language := syntax.Named(strings.Trim(word, `"';`)); language != nil && strings.Contains(word, ".") {
			return language
		}
	}
	return nil
}
