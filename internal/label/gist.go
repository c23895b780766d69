package label

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// GistReach is how many bytes of a result are worth reading for its Gist.
const GistReach = 16 << 10

// Gist is what a result says first, past its envelope. For one that failed it is why, as in "exit 2: no such file".
// The text may be cut short. The gist is one line, and safe to print.
func Gist(text string, failed bool) string {
	text = unwrapJSON(text, failed)
	if strings.Contains(text, "\x1b[") {
		text = colourCode.ReplaceAllString(text, "")
	}
	text, exit := cutHeader(text)
	text, exit = cutExitLines(text, exit)
	text = cutLineNumbers(cutTags(text))
	if failed {
		text = cause(text)
	}
	text = plain.Excerpt(shortenPaths(plain.Excerpt(text, 2*maxLabel)), maxLabel)
	switch {
	case exit == "" || exit == "0" && text != "":
		return text
	case text == "":
		return "exit " + exit
	}
	return "exit " + exit + ": " + text
}

var (
	colourCode = lazy.Regexp(`\x1b\[[0-9;]*m`)
	// outputFirst opens an object whose first member is a program's output. It matches one that was cut short.
	outputFirst = lazy.Regexp(`^\{\s*"(?:output|stdout)":\s*"`)
	exitCode    = lazy.Regexp(`(?i)\bexit(?:ed)?(?: with)?[ _](?:code|status):? (-?\d+)[.>)\]]?$`)
	runningTime = lazy.Regexp(`(?i)^(?:wall time|duration|elapsed)\b`)
	openingTag  = lazy.Regexp(`^<([a-z_-]+)>`)
	lineNumber  = lazy.Regexp(`^ *\d+(?:→|\t|\| |:\s)`)
)

// unwrapJSON takes a program's output, or the message of a failure, out of the object that holds it.
func unwrapJSON(text string, failed bool) string {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "{") {
		return text
	}
	object := tape.Parse(text)
	if opening := outputFirst.FindString(text); opening != "" && !object.Exists() {
		return tape.Unescape(text[len(opening):])
	}
	holders := []tape.Value{object.Get("output"), object.Get("stdout")}
	if failed {
		holders = append([]tape.Value{object.Get("error").Get("message"), object.Get("error"), object.Get("stderr"), object.Get("message")}, holders...)
	}
	for _, holder := range holders {
		if holder.Kind() == tape.String && holder.Str() != "" {
			return holder.Str()
		}
	}
	return text
}

// cutHeader drops the facts about a run that stand above a line "Output:", and gives the exit code among them.
func cutHeader(text string) (body, exit string) {
	header, body, found := strings.Cut("\n"+text, "\nOutput:")
	if !found {
		return text, ""
	}
	isHeader := header == "" || strings.HasPrefix(header, "\nCommand: ")
	// The facts come last, after a command that may run over many lines.
	const facts = 256
	for line := range strings.SplitSeq(header[max(0, len(header)-facts):], "\n") {
		if code := exitIn(line); code != "" {
			exit = code
		}
		isHeader = isHeader || exit != "" || runningTime.MatchString(line)
	}
	if !isHeader {
		return text, ""
	}
	return body, exit
}

// exitIn is the exit code of a line that says little else, or empty.
func exitIn(line string) string {
	const longest = 48
	if len(line) > longest || !strings.Contains(strings.ToLower(line), "exit") {
		return ""
	}
	if match := exitCode.FindStringSubmatch(strings.TrimSpace(line)); match != nil {
		return match[1]
	}
	return ""
}

// cutExitLines drops a first and a last line that give the exit code.
func cutExitLines(text, exit string) (body, code string) {
	text = strings.TrimSpace(text)
	if first, rest, _ := strings.Cut(text, "\n"); exit == "" && exitIn(first) != "" {
		return rest, exitIn(first)
	}
	if last := strings.LastIndexByte(text, '\n') + 1; exit == "" && exitIn(text[last:]) != "" {
		return text[:last], exitIn(text[last:])
	}
	return text, exit
}

// cutTags goes past elements of one line to the last one, which holds the content.
func cutTags(text string) string {
	for {
		text = strings.TrimSpace(text)
		tag := openingTag.FindStringSubmatch(text)
		if tag == nil {
			return text
		}
		inner, after, _ := strings.Cut(text[len(tag[0]):], "</"+tag[1]+">")
		if strings.Contains(inner, "\n") || !strings.HasPrefix(after, "\n<") {
			return strings.TrimSpace(inner + after)
		}
		text = after
	}
}

// cutLineNumbers drops them from the start of a listing, and the rest of it too, which no gist reaches.
func cutLineNumbers(text string) string {
	if !lineNumber.MatchString(text) || !strings.Contains(text, "\n") && !strings.HasPrefix(text, "1→") {
		return text
	}
	var listing strings.Builder
	for line := range strings.Lines(text) {
		listing.WriteString(line[len(lineNumber.FindString(line)):])
		if listing.Len() > 4*maxLabel {
			break
		}
	}
	return listing.String()
}

// cause is the first line that complains, or else the first. One that ends in a colon leads to the next.
func cause(text string) string {
	if strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[\n") {
		return text
	}
	if strings.HasPrefix(text, "Traceback") {
		return text[strings.LastIndexByte(text, '\n')+1:]
	}
	const searched = 64
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
		if len(lines) == searched {
			break
		}
	}
	lines = lines[max(0, slices.IndexFunc(lines, complains)):]
	switch {
	case len(lines) == 0:
		return ""
	case len(lines) > 1 && strings.HasSuffix(lines[0], ":"):
		return lines[0] + " " + lines[1]
	}
	return lines[0]
}

var complaints = []string{"error", "exception", "fatal", "panic", "fail", "failed", "failing", "conflict", "denied", "cannot", "not found", "no such"}

// complains reports that a line has a word of failure, other than in a name such as error.go or fail_fast.
func complains(line string) bool {
	line = strings.ToLower(line[:min(len(line), 2*maxLabel)]) + " "
	return slices.ContainsFunc(complaints, func(word string) bool {
		_, after, found := strings.Cut(line, word)
		return found && (strings.ContainsAny(after[:1], " \t:[!") || after == ". ")
	})
}
