package redact

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
)

var nameAlphabet = alphanumericAnd("_-.")

// name is a telling name in a text.
type name struct {
	text       string
	start, end int
	grade      grade
	startsLine bool // nothing but a margin and indentation comes before it
}

func (n name) isUpperCase() bool { return !has(n.text, isLower) }

func (n name) endsWith(word string) bool { return strings.HasSuffix(strings.ToLower(n.text), word) }

// isFlag is false of a name on a line that a diff removes, such as -password = x.
func (n name) isFlag() bool {
	return strings.HasPrefix(n.text, "--") || n.text[0] == '-' && !n.startsLine
}

func (n name) atMost(g grade) name {
	n.grade = min(n.grade, g)
	return n
}

// findNamedValues finds the value of each telling name, in whatever syntax joins the two.
func (f *finder) findNamedValues() {
	const longestName = 80
	taken, previous := 0, name{}
	for start, text := range nameAlphabet.runs(f.text) {
		if start < taken || len(text) > longestName {
			continue
		}
		n := name{text: text, start: start, end: start + len(text), grade: gradeOf(text)}
		if n.grade != untelling && previous.end == start-1 && f.at(start-1) == ' ' && granting[strings.ToLower(previous.text)] {
			n.grade = gradeOf(previous.text + "_" + text) // API key
		}
		previous = n
		if n.grade == untelling || text[len(text)-1] == '.' {
			continue
		}
		n.startsLine = f.startsLine(start)
		before := len(f.found)
		f.findValueOf(n)
		for _, s := range f.found[before:] {
			if s.start-n.end < nearby/8 || s.end-s.start > nearby {
				taken = s.end // A name inside a value needs no look of its own.
			}
		}
	}
}

// Each of these matches from the end of a name to the start of its value.
var (
	// The first group is the operator. A declaration may give a type before it.
	assignment = lazy.Regexp("^[\"'`*\\]]{0,3}(?: for [\\w'.@/-]+)?[ \t]*(?:(?:: *[\\w&.\\[\\]]+(?: \\| \\w+)?| string) )?([=!]==? |:=|=> |\\?=|=|:|：)(?:\\*\\* )?[ \t]*")
	element    = lazy.Regexp(`^(?: [^<>]*)?>\s*(?:<!\[CDATA\[(.*?)\]\]>|(.*?))\s*</[\w:.-]+>`)
	openingTag = lazy.Regexp(`<(?:\w+:)?$`) // matches before the name
	nextInList = lazy.Regexp(`^["'],\s*["']`)
	setter     = lazy.Regexp(`^\( *["']`)
	inProse    = lazy.Regexp("^[`*]{0,2}[ \t]+(?:(is|was|to|for \\S+ is):? +|(\\|) *)?")
)

func (f *finder) findValueOf(n name) {
	rest := f.after(n.end)
	f.findPairedValue(n)
	if n.isFlag() && f.at(n.end) == ' ' {
		f.findAfterFlag(n, n.end+len(rest)-len(strings.TrimLeft(rest, " ")))
	} else if m := assignment.FindStringSubmatch(rest); m != nil {
		f.findAssigned(n, m[1], n.end+len(m[0]))
	} else if m := element.FindStringSubmatchIndex(rest); m != nil && openingTag.MatchString(f.before(n.start)) {
		f.take(n, n.end+max(m[2], m[4]), n.end+max(m[3], m[5]))
	} else if m := nextInList.FindString(rest); m != "" {
		f.findNextInList(n, n.end+len(m)-1)
	} else if m := setter.FindString(rest); m != "" && (strings.Contains(n.text, "set") || strings.Contains(n.text, "with") || strings.Contains(n.text, "Set")) {
		f.takeQuoted(n, n.end+len(m)-1)
	} else if m := inProse.FindStringSubmatch(rest); m != nil {
		f.findAfterSpace(n, m[1]+m[2], n.end+len(m[0]))
	}
}

// findNextInList takes x in ["--password", "x"] and getenv("DB_PASSWORD", "x"), but not in ["password", "email"].
func (f *finder) findNextInList(n name, quote int) {
	isFlag := n.text[0] == '-' && f.at(quote+1) != '-'
	isFirstArgument := f.at(n.start-2) == '(' && n.isUpperCase()
	isFirst := isOneOf(f.at(n.start-2), "([")
	switch {
	case isFlag, isFirstArgument:
		f.takeQuoted(n, quote)
	case isFirst:
		f.takeQuoted(n.atMost(ifGenerated), quote)
	}
}

// findAfterFlag takes a flag's value, but not the next flag, nor PASSWORD in a line of help.
func (f *finder) findAfterFlag(n name, start int) {
	word := f.text[start:f.argumentEnd(start, start+nearby)]
	isUsage := hasOnly(word, isUpper) || identifier.MatchString(word) && gradeOf(word) != untelling && !stockPasswords[word]
	if isQuote(f.at(start)) || !isUsage && !nextFlag.MatchString(word) && has(word, isAlphanumeric) {
		f.takeArgument(n, start)
	}
}

// findAfterSpace takes a value that follows a name in a sentence, a table or a file such as redis.conf.
func (f *finder) findAfterSpace(n name, link string, start int) {
	isOtherWord := strings.EqualFold(n.text, "pass") || f.at(n.start-1) == '/' // the verb, or /etc/passwd
	if n.endsWith("bearer") {
		n.grade = credential
	} else if isOtherWord || n.grade < credential {
		n.grade = ifRandom
	}
	if isQuote(f.at(start)) {
		if !f.closesString(start) {
			f.findComparedValue(n, f.takeQuoted(n, start))
		}
		return
	}
	endOf := func(start, limit int) int { return f.trimPunctuation(start, f.wordEnd(start, limit), ".,;:") }
	end := endOf(start, start+nearby)
	word := f.text[start:end]
	if word == "" || word[0] == '-' || isCode(f.after(start), word) || fileName.MatchString(word) {
		return
	}
	isSetting := n.startsLine && f.endsLine(end) && n.grade == password && !strings.EqualFold(n.text, "password")
	endsSentence := link == "is" && n.grade == password && !isLetter(f.at(end+1)) && !adjective.MatchString(word)
	isNoWord := isGenerated(word) && has(word, isLetter) && (has(word, isDigit) || len(word) >= 24)
	if isSetting || endsSentence || isNoWord {
		f.takeTo(n, start, endOf)
	}
}

var (
	nextFlag  = lazy.Regexp(`^--?[A-Za-z][\w-]*(?:=|$)`)
	adjective = lazy.Regexp(`^[a-z]+(?:ed|ing|ble|ly)$|^.{0,3}$`)
	fileName  = lazy.Regexp(`\.[a-z]{1,4}(?::\d+)*$`)
)

// findComparedValue takes the second value in a finding's own words: password is "a", not "b".
func (f *finder) findComparedValue(n name, end int) {
	const link = `", not "`
	if strings.HasPrefix(f.text[end:], link) {
		f.takeQuoted(n, end+len(link)-1)
	}
}
