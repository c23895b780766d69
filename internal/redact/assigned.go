package redact

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
)

var (
	blockStart      = lazy.Regexp(`^(?:[|>][-+\d]*)?[ \t\r]*(?:\n|$)`)
	stringPrefix    = lazy.Regexp(`^(?:[brfu@]|(?:Secret\w*|\[\]byte|Some|String::from)\()?(?:""|'')?["']`)
	onNextLine      = lazy.Regexp(`^\r?\n\s*"`)
	listItem        = lazy.Regexp(`^["']?[\[,]\s*["']`)
	scheme          = lazy.Regexp(`^[A-Za-z][\w-]* +`)
	nextSetting     = lazy.Regexp(`[&;,] ?(?:[A-Z]{2}[A-Z\d_]*|[A-Za-z][a-z_][\w.-]*(?: [A-Z]\w+)*|[a-z])=[^=]|&amp;`)
	spacedParameter = lazy.Regexp(`^[^\s;"']+(?: [^\s;"'=]+)+;`)
	plainWords      = lazy.Regexp(`^(?: +[^\s=/|&#$<>"'\\-][^\s=/|&<>"\\]*)+`)
	programs        = setOf(`npm npx pnpm yarn bun node deno python python3 uv pytest go cargo make bash sh docker kubectl helm terraform
		git gh aws psql pg_dump mysql curl ruby rails bundle java mvn php dotnet sudo`)
)

// findAssigned takes the value that starts after an operator such as "=" or ":".
func (f *finder) findAssigned(n name, operator string, start int) {
	rest := f.after(start)
	isQuotedName := isQuote(f.at(n.end))
	switch {
	case operator == ":" && f.at(n.start-1) == '/' && !isQuotedName: // a path, as grep prints it
	case operator == "=" && strings.HasPrefix(rest, ">") && isQuote(f.at(start+1)):
		f.takeQuoted(n, start+1)
	case isQuote(f.at(start)) && !isQuotedName && f.closesString(start): // input("Password: ")
	case isQuote(f.at(start)) && f.at(start+2) != f.at(start):
		f.takeQuoted(n, start)
	case stringPrefix.MatchString(rest):
		f.takeQuoted(n, start+len(stringPrefix.FindString(rest))-1)
	case listItem.MatchString(rest) && rest[0] == '[':
		f.takeList(n, start)
	case isQuotedName && onNextLine.MatchString(rest):
		f.takeQuoted(n, start+len(onNextLine.FindString(rest))-1)
	case blockStart.MatchString(rest):
		if operator == ":" {
			f.findInBlock(n, start)
		}
	case isQuotedName && operator == ":":
		f.takeNumber(n, start)
	case operator == ":" && strings.HasPrefix(rest, "-") && strings.HasSuffix(f.before(n.start), "${"):
		value, _, _ := strings.Cut(f.text[start+1:f.wordEnd(start, start+nearby)], "}")
		f.take(n, start+1, start+1+len(value))
	case operator == "=" || operator == ":" || operator == "：" || operator == "?=":
		f.findUnquoted(n, operator, start)
	}
}

func (f *finder) takeList(n name, at int) {
	for item := listItem.FindString(f.after(at)); item != ""; item = listItem.FindString(f.after(at)) {
		at = f.takeQuoted(n, at+len(item)-1)
	}
}

func (f *finder) takeNumber(n name, start int) {
	rest := f.after(start)
	if end := strings.IndexAny(rest+"\n", " \t\r\n,}]"); number.MatchString(rest[:end]) && end >= shortestKnown {
		f.take(n, start, start+end)
	}
}

// findUnquoted decides where a value without quotes ends, and whether it is a value at all and not code or prose.
func (f *finder) findUnquoted(n name, operator string, start int) {
	isTight := start == n.end+1
	isEnvironment := isTight && operator == "=" && n.isUpperCase()
	isQuery := isTight && isOneOf(f.at(n.start-1), "?&")
	switch {
	case isEnvironment && n.grade == ifGenerated:
		n.grade = credential
	case isQuery:
		n.grade = max(n.grade, ifGenerated)
	case isTight && operator == ":" && n.grade < password: // auth:login, or Token::new
		n.grade = min(n.grade, ifRandom)
	}
	end := f.wordEnd(start, start+nearby)
	word := f.text[start:end]
	switch {
	case word == "":
	case n.text == "PASS" && operator == ":": // a test's verdict
	case n.endsWith("cookie") && operator == ":" && strings.Contains(word, "="):
		f.takeTo(n, start, f.lineEnd)
	case n.endsWith("authorization") && f.takeCredentials(start):
	case isReference(f.after(start)):
	case isEnvironment && n.startsLine:
		f.takeTo(n, start, f.variableEnd)
	case isEnvironment && f.at(n.start-1) == ' ', isTight && n.isFlag():
		f.takeTo(n, start, f.argumentEnd)
	case isTight && f.at(n.start-1) == ';' && spacedParameter.MatchString(f.after(start)):
		f.take(n, start, start+strings.IndexByte(f.after(start), ';'))
	case isEnvironment, isQuery, isTight && f.at(n.start-1) == ';':
		f.takeTo(n, start, f.parameterEnd)
	case !isCode(f.after(start), strings.TrimRight(word, ",;)}")):
		f.takeSetting(n, start)
	}
}

// takeCredentials takes what follows the scheme in an Authorization header, and reports whether it has a scheme.
func (f *finder) takeCredentials(start int) bool {
	m := scheme.FindString(f.after(start))
	if m == "" || isRandom(m[:len(m)-1]) {
		return false
	}
	start += len(m)
	endOf := f.argumentEnd
	word := f.text[start:endOf(start, start+nearby)]
	if strings.Contains(strings.TrimRight(word, "="), "=") { // Digest and others have a list of parameters.
		endOf = f.lineEnd
	}
	if schemes[strings.ToLower(strings.TrimSpace(m))] || isGenerated(word) {
		f.takeTo(name{grade: credential}, start, endOf)
	}
	return true
}

// variableEnd ends a line of an environment, which may hold spaces, but leaves the command in TOKEN=x npm publish.
func (v *view) variableEnd(start, limit int) int {
	end := v.wordEnd(start, limit)
	more := plainWords.FindString(v.after(end))
	if words := strings.Fields(more); len(words) > 0 && !programs[words[0]] && v.endsLine(end+len(more)) {
		end += len(more)
	}
	return end
}

// parameterEnd ends one value of several on a line, as in a query or a connection string.
func (v *view) parameterEnd(start, limit int) int {
	end := v.wordEnd(start, limit)
	for _, m := range nextSetting.FindAllStringIndex(v.text[start:min(len(v.text), end+nearby/4)], -1) {
		if start+m[0] < end && !v.isEncoded(start+m[0]) {
			end = start + m[0]
		}
	}
	return v.trimPunctuation(start, end, ",;")
}

// takeSetting takes the rest of a line of YAML or INI, and elsewhere one word.
func (f *finder) takeSetting(n name, start int) {
	isTight, isSpaced := start == n.end+1, f.at(start-2) == '='
	endOf := func(start, limit int) int { return f.trimPunctuation(start, f.parameterEnd(start, limit), ".:") }
	end := endOf(start, start+nearby)
	word := f.text[start:end]
	isWord := identifier.MatchString(word)
	isListed := isOneOf(f.at(end), ",;&") && (isTight || isWord && isOneOf(f.at(end+1), " \r\n\""))
	isLine := n.startsLine && !isListed
	isProse := isWord && f.at(end) == ' '
	isVariable := isWord && (gradeOf(word) != untelling || strings.Contains(word, "."))
	before := len(f.found)
	switch {
	case everydayWords[strings.ToLower(word)]:
	case isVariable && (!isLine || isSpaced || isTight && word == n.text):
	case isLine && (n.grade >= credential || f.endsLine(end)):
		f.takeTo(n, start, f.settingEnd)
	case isTight:
		f.takeTo(n, start, f.parameterEnd)
	case n.grade == password || !isWord || isGenerated(word):
		f.takeTo(n, start, endOf)
	}
	// A word in the middle of a sentence, or in indented code, is seldom a password.
	isIndentedCode := isWord && isSpaced && isOneOf(f.at(n.start-1), " \t")
	if len(f.found) > before && (isProse && !isLine && !isTight || isIndentedCode) {
		f.found[before].hereOnly = true
	}
}
