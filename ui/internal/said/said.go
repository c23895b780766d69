// Package said reads the markup that an agent puts in its user's messages.
package said

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
)

// Kind is how much of a message the user typed.
type Kind uint8

// The kinds. Each outranks those before it.
const (
	Aside   Kind = iota // only the agent speaks: context, a reminder, a command's output
	Command             // a slash command without arguments, or a shell command
	Request             // the user's own words
)

// Readable is a message as what the user did: "/review main" for a slash command, "! ls" for a shell command, and
// the user's words without the context around them. A message of the agent's alone is named, as in
// "(environment context)". Other tags are the user's own, and stay. The text may be only a message's start.
func Readable(text string) (string, Kind) {
	if !strings.Contains(text, "<") && !strings.HasPrefix(text, interrupted) {
		return text, Request
	}
	var m message
	for rest := text; rest != ""; {
		rest = m.take(rest)
	}
	words := strings.TrimSpace(m.words.String())
	switch {
	case !m.hasMarkup:
		return text, Request
	case m.command != "" && words == "":
		return m.command, Command
	case words != "":
		return strings.TrimSpace(m.command + " " + words), Request
	}
	return strings.Join(m.asides, " "), Aside
}

const (
	interrupted  = "[Request interrupted by user"
	instructions = "# AGENTS.md instructions for "
)

// The names of tags are matched with spaces for their dashes and underscores.
var (
	opening = lazy.Regexp(`^<([A-Za-z][\w-]*)(?: [^<>\n]*)?>`)
	// Agents name what they add alike, and with two words or more, where a user writes <context>.
	aside  = lazy.Regexp(`^(?:ide .+|.+ (?:context|instructions|reminder|notifications?|caveat|datetime|mode|hook)|environment details|command message)$`)
	output = lazy.Regexp(`. std(?:out|err)$`)
	colour = lazy.Regexp(`\x1b\[[0-9;]*m`)
	spaced = strings.NewReplacer("-", " ", "_", " ", "<", "", ">", "")
)

// message is the parts of one that have been read.
type message struct {
	words     strings.Builder
	command   string
	asides    []string
	hasMarkup bool
}

// take reads the markup that starts text, or else a line of the user's, and returns the rest.
func (m *message) take(text string) (rest string) {
	start := strings.TrimLeft(text, " \t")
	line, rest, _ := strings.Cut(text, "\n")
	switch {
	case strings.HasPrefix(start, interrupted):
		m.note("(interrupted)")
		return rest
	case strings.HasPrefix(start, instructions):
		m.note("(AGENTS.md)")
		_, rest, _ = strings.Cut(start, "</INSTRUCTIONS>")
		return rest
	case strings.HasPrefix(start, "<"):
		if after, known := m.takeElement(start); known {
			return after
		}
	}
	m.words.WriteString(line + "\n")
	return rest
}

func (m *message) takeElement(text string) (rest string, known bool) {
	tag := opening.FindStringSubmatch(text)
	if tag == nil {
		return "", false
	}
	name, inside := spaced.Replace(tag[0]), text[len(tag[0]):]
	if strings.Contains(name, "=") {
		name = spaced.Replace(tag[1])
	}
	read := m.readerOf(name)
	if read == nil {
		return "", false
	}
	inside, rest, _ = strings.Cut(inside, "</"+tag[1])
	_, rest, _ = strings.Cut(rest, ">")
	m.hasMarkup = true
	read(strings.TrimSpace(inside))
	return rest, true
}

// readerOf is what takes the content of an agent's element, or nil if the name is not an agent's.
func (m *message) readerOf(name string) func(content string) {
	switch {
	case name == "command name":
		return func(command string) { m.command = "/" + strings.TrimPrefix(command, "/") }
	case name == "bash input":
		return func(command string) { m.command = "! " + command }
	case name == "command args", name == "user query":
		return func(words string) { m.words.WriteString(words + "\n") }
	case name == "turn aborted":
		return func(string) { m.note("(interrupted)") }
	case output.MatchString(name):
		return func(printed string) {
			m.note(cmp.Or(colour.ReplaceAllString(printed, ""), "(no "+name[len(name)-len("stdout"):]+")"))
		}
	case aside.MatchString(name):
		return func(string) { m.note("(" + name + ")") }
	}
	return nil
}

func (m *message) note(text string) {
	const most = 8
	m.hasMarkup = true
	if len(m.asides) < most && !slices.Contains(m.asides, text) {
		m.asides = append(m.asides, text)
	}
}
