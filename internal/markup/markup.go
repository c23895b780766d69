// Package markup keeps text from a log from being read as Markdown. Its input must already be safe to print.
package markup

import "strings"

// Text escapes a line for a paragraph or a table's cell.
func Text(line string) string {
	var out strings.Builder
	for i, r := range line {
		rest := line[i:]
		switch {
		case r == '<':
			out.WriteString("&lt;")
			continue
		// Hosts turn a bare address into a link, and @name or #12 into a notification, even when escaped.
		case r == '@', r == '#', strings.HasPrefix(rest, "://"), r == '.' && strings.HasSuffix(strings.ToLower(line[max(0, i-3):i]), "www"):
			out.WriteString(`\` + string(r) + "&#8288;")
			continue
		case strings.ContainsRune("\\`*_[]>|~&$!", r), i == 0 && strings.ContainsRune("-+=", r):
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

func fence(text string, shortest int) string {
	longest, run := 0, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", max(shortest, longest+1))
}

// Code is a line as a code span.
func Code(line string) string {
	ticks := fence(line, 1)
	if len(ticks) > 1 || line == "" {
		line = " " + line + " "
	}
	return ticks + line + ticks
}

// Block is lines as a code block, with a line break after it.
func Block(text string) string {
	ticks := fence(text, 3)
	return ticks + "text\n" + strings.TrimRight(text, "\n") + "\n" + ticks + "\n"
}
