package literal

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

var constants = map[string]string{
	"None": "null", "True": "true", "False": "false", "nan": "NaN", "inf": "Infinity", "-inf": "-Infinity",
	"null": "null", "true": "true", "false": "false", "undefined": "null", "nil": "null",
	"NOT_GIVEN": "null", "PydanticUndefined": "null",
}

var (
	symbolKey = lazy.Regexp(`^(\[[^\]\n]*(\x1b\[[\d;]*m)?\]|Symbol\([^)\n]*\))`)
	// bareText is what Node prints without quotes: a date, a symbol or a regular expression.
	bareText = lazy.Regexp(`^(\d{4}-\d\d-\d\dT[\d:.]+Z|Invalid Date|Symbol\([^)\n]*\)|/(\\.|[^/\n])+/[a-z]*)`)
	// classTail is the size or the tag between a class and its brace, as in Map(2) { or Object [Module] {.
	classTail = lazy.Regexp(`^(\(\d+\))?( \[[\w :]+\])? [{\[]`)
	// nodeLabel is Node's word in brackets for a value that it does not show.
	nodeLabel = lazy.Regexp(`^\[([A-Z]\w*|class|[A-Z]\w*Error)(: [^\]\n]*|/Setter| \*\d+| \(anonymous\)| [\w$]+( extends [\w$]+)?|\(\d+\))?\]`)
	enumName  = lazy.Regexp(`^([A-Z]\w*\.)+\w+$`)
	enumStart = lazy.Regexp(`^<(\x1b\[[\d;]*m)*[\w.|]+(\x1b\[[\d;]*m)*:(\x1b\[[\d;]*m)* `)
	reference = lazy.Regexp(`^<ref \*\d+>`)
	datetime  = lazy.Regexp(strings.ReplaceAll(`^\((\d+), (\d+), (\d+), (\d+), (\d+)(?:, (\d+))?(?:, (\d+))?(?:, tzinfo=(?:datetime\.timezone\.utc|datetime\.UTC|TzInfo\((?:UTC|0)\)|tzutc\(\)))?\)`, " ", `[\s\x{a0}]*`))
)

// atom converts what starts with no bracket and no quote.
func (r *reader) atom() bool {
	start := r.at
	if mark := ellipsis(r.nearby()); mark != "" {
		r.at += len(mark)
		return r.leaveOut(mark, start)
	}
	if text := r.match(bareText); text != "" {
		r.writeString(text)
		return true
	}
	word := r.word()
	number := strings.TrimSuffix(word, "n") // of a BigInt
	switch {
	case word == "":
		return false
	case constants[word] != "":
		r.write(constants[word])
	case tape.Parse(number).Kind() == tape.Number:
		r.write(number)
	default:
		return r.named(word)
	}
	return true
}

func (r *reader) leaveOut(mark string, at int) bool {
	r.addHole(LacksValue, mark, at)
	r.writeString(mark)
	return true
}

// named converts what starts with a name. A variable is refused, since source code does not say what it held.
func (r *reader) named(name string) bool {
	r.skipColours()
	if tail := r.match(classTail); tail != "" {
		r.at--
		return r.instance(name)
	}
	switch {
	case name == "datetime.datetime" && r.takeDatetime():
	case name == "TzInfo", name == "re.compile":
		return r.textThrough(name, '(', ')')
	case strings.HasPrefix(r.rest(), "('") && isWrapper(name):
		return r.parenthesised()
	case strings.HasPrefix(r.rest(), "(") && isConstructor(name):
		return r.call(name)
	case strings.HasSuffix(name, "Error") && (strings.HasPrefix(r.rest(), ":") || strings.HasPrefix(r.rest(), " [")):
		return r.nodeError(name)
	case enumName.MatchString(name), strings.HasPrefix(name, "datetime."):
		r.writeString(strings.ToLower(name[strings.LastIndexByte(name, '.')+1:]))
	default:
		return false
	}
	return true
}

// isWrapper spots the classes that only give a string a type.
func isWrapper(class string) bool {
	return class == "UUID" || class == "Decimal" || strings.HasSuffix(class, "Path") || strings.HasSuffix(class, "Url")
}

// isConstructor tells a class from a function that source code calls.
func isConstructor(name string) bool {
	switch module, _, _ := strings.Cut(name, "."); module {
	case "datetime", "np", "array", "set", "frozenset", "deque", "defaultdict", "namespace", "mappingproxy", "tzutc", "tzlocal", "tzoffset":
		return true
	}
	return strings.ContainsFunc(name, func(c rune) bool { return c < 0x80 && isCapital(byte(c)) }) && !strings.HasPrefix(name, "JSON.")
}

// instance converts the brackets after a class of Node's.
func (r *reader) instance(class string) bool {
	if r.peek() == '[' {
		return r.list(']')
	}
	return r.braced(class)
}

// takeDatetime writes Python's as ISO 8601, if it is in UTC or names no zone.
func (r *reader) takeDatetime() bool {
	parts := datetime.FindStringSubmatch(r.nearby())
	if parts == nil {
		return false
	}
	var n [8]int
	for i, part := range parts {
		n[i], _ = strconv.Atoi(part) // What is absent is zero.
	}
	r.writeString(fmt.Sprintf("%04d-%02d-%02dT%02d:%02d:%02d.%06dZ", n[1], n[2], n[3], n[4], n[5], n[6], n[7]))
	r.at += len(parts[0])
	return true
}

var stack = lazy.Regexp(`^(.*)(\n\s*(\x1b\[[\d;]*m)?\s*(at |\.\.\. \d+ lines).*)+`)

// nodeError converts an error to its first line, and passes over its stack and its fields.
func (r *reader) nodeError(class string) bool {
	const longest = 8 << 10
	parts := stack.FindStringSubmatch(r.text[r.at:min(len(r.text), r.at+longest)])
	if parts == nil {
		if strings.Count(r.nearby(), "\n") < 2 && r.nearby() == r.rest() {
			r.at = len(r.text) // The stack may be yet to come.
		}
		return false
	}
	r.writeString(class + strings.TrimSpace(parts[1]))
	start := r.at
	r.at += len(strings.TrimRight(parts[0], ",{\r"))
	kept := len(r.out)
	if strings.HasPrefix(r.rest(), "{") && !r.value() {
		return false
	}
	r.out = r.out[:kept]
	r.write(strings.Repeat("\n", strings.Count(r.text[start:r.at], "\n")))
	return true
}

// bracketed is a list, or one of Node's labels.
func (r *reader) bracketed() bool {
	start := r.at
	label := nodeLabel.FindStringSubmatch(r.nearby())
	if label == nil || constants[label[1]] != "" || label[1] == "NaN" || label[1] == "Infinity" {
		return r.list(']')
	}
	r.at += len(label[0])
	r.skipColours()
	switch kind := label[1]; {
	case r.take(" {"): // [Object: null prototype], or a function with fields
		r.at--
		return r.braced("")
	case kind == "Getter" && strings.HasPrefix(label[2], ": "):
		r.at = start + len("[Getter: ")
		return r.value() && r.peek() == ']' && r.take("]")
	case kind == "Getter" && r.take(" ["):
		r.at--
		return r.value()
	case kind == "class", strings.HasSuffix(kind, "Function"), strings.HasSuffix(kind, "Error"):
		r.writeString(label[0])
		return true
	}
	return r.leaveOut(label[0], start)
}

// angled is an enum's <Role.USER: 'user'>, which stands for its value, or an <object at 0x1>, which is text.
func (r *reader) angled() bool {
	start := r.at
	switch {
	case r.match(reference) != "":
		return r.value()
	case r.match(enumStart) != "":
		return r.value() && r.peek() == '>' && r.take(">")
	}
	if !r.textThrough("", '<', '>') {
		return false
	}
	r.addHole(LacksValue, r.text[start:r.at], start)
	return true
}

// textThrough writes the brackets at r.at, with all that they hold, as a string.
func (r *reader) textThrough(before string, opener, closer byte) bool {
	line, _, _ := strings.Cut(r.nearby(), "\n")
	open := 0
	for i := range len(line) {
		switch line[i] {
		case opener:
			open++
		case closer:
			open--
		}
		if open <= 0 {
			r.writeString(before + line[:i+1])
			r.at += i + 1
			return true
		}
	}
	return false
}
