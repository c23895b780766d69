package redact

import (
	"iter"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
)

// nested yields where the content starts of each line that is indented under the line that holds i.
func (v *view) nested(i int) iter.Seq[int] {
	return func(yield func(int) bool) {
		before := v.before(i)
		depth, _ := v.indentation(i - len(before) + strings.LastIndexAny(before, "\n\"") + 1)
		for at := v.lineEnd(i, len(v.text)); ; at = v.lineEnd(at, len(v.text)) {
			blank := len(v.after(at)) - len(strings.TrimLeft(v.after(at), " \t\r"))
			if at+blank >= len(v.text) || v.text[at+blank] != '\n' {
				return
			}
			var own int
			own, at = v.indentation(at + blank + 1)
			if !v.endsLine(at) && (own <= depth || !yield(at)) {
				return
			}
		}
	}
}

func (v *view) indentation(line int) (depth, content int) {
	m := indentation.FindStringSubmatch(v.after(line))
	depth = len(m[1])
	if mark := strings.TrimRight(m[0], " "); mark != "" && isOneOf(mark[len(mark)-1], "+-") {
		depth++ // The other lines of a diff have a space there.
	}
	return depth, line + len(m[0])
}

// findInBlock takes the lines of a YAML block, or the items of a list, that a name introduces.
func (f *finder) findInBlock(n name, start int) {
	isText := isOneOf(f.at(start), "|>")
	for line := range f.nested(n.start) {
		switch {
		case isText && n.grade >= ifGenerated && !strings.HasPrefix(f.text[line:], "-----"):
			f.takeTo(n, line, f.lineEnd)
		case isText:
		case strings.HasPrefix(f.text[line:], "- "):
			f.takeScalar(n.atMost(ifGenerated), line+len("- "))
		default:
			end := f.wordEnd(line, line+nearby)
			if n.startsLine && f.endsLine(end) && f.at(end-1) != ':' { // The value has a line to itself.
				f.takeScalar(n, line)
			}
			return
		}
	}
}

// takeScalar takes a value of YAML or JSON, with or without quotes.
func (f *finder) takeScalar(n name, start int) {
	switch {
	case isQuote(f.at(start)):
		f.takeQuoted(n, start)
	case isOneOf(f.at(start), "|>") && blockStart.MatchString(f.after(start)):
		n.start = start
		f.findInBlock(n, start)
	case !isOneOf(f.at(start), "{["):
		f.takeTo(n, start, f.settingEnd)
	}
}

var (
	nameLabel  = lazy.Regexp(`(?i)(?:name|key|variable)["']?(?: *[:=>] *| )["']?(?:[\w./-]*/)?$`)
	valueLabel = lazy.Regexp(`(?i)(?:\W|parameter)(?:value|default)["']? *[:=] *(?:\{\s*"\w+Value": *)?|<(?:value|string)>`)
	ownValue   = lazy.Regexp(`(?i)^["']?:\s*\{?\s*["']?(?:value|default)["']?: *`)
	// recordEdge parts one name and its value from the next.
	recordEdge = lazy.Regexp(`[{}]|/>|\n` + margin + ` *- |\n\n|(?i:[^\w/](?:name|key)["']? *[:=>])`)
)

// findPairedValue takes the value of a record that gives the name as data: {"name": "DB_PASSWORD", "value": "x"}.
func (f *finder) findPairedValue(n name) {
	if m := ownValue.FindString(f.after(n.end)); m != "" {
		f.takeMember(n, n.end+len(m))
		return
	}
	const longestLabel = 64
	before := f.before(n.start)
	label := nameLabel.FindString(before[max(0, len(before)-longestLabel):])
	if label == "" {
		return
	}
	if n.grade == ifGenerated && n.isUpperCase() {
		n.grade = credential
	}
	after := f.after(n.end)
	if strings.HasPrefix(after, `" {`) { // Terraform's variable "name" {
		after = "   " + after[len(`" {`):]
	}
	if m := valueLabel.FindStringIndex(after); m != nil && !recordEdge.MatchString(after[:m[0]+1]) {
		f.takeMember(n, n.end+m[1])
		return
	}
	// The value may come first.
	before = before[:len(before)-len(label)]
	if all := valueLabel.FindAllStringIndex(before, -1); all != nil && !recordEdge.MatchString(before[all[len(all)-1][1]:]) {
		f.takeMember(n, n.start-len(label)-len(before)+all[len(all)-1][1])
	}
}

// takeMember takes a value of JSON, YAML or XML that starts after its label.
func (f *finder) takeMember(n name, start int) {
	switch label := strings.TrimRight(f.before(start), " "); {
	case strings.HasSuffix(label, ">"):
		f.takeTo(n, start, f.lineEnd)
	case (strings.HasSuffix(label, `":`) || strings.HasSuffix(label, `':`)) && !isQuote(f.at(start)):
		f.takeNumber(n, start)
	case !isQuote(f.at(start)) || strings.HasSuffix(label, `":`) || !f.closesString(start):
		f.takeScalar(n, start)
	}
}

var (
	secretKind = lazy.Regexp(`kind["']?: *["']?Secret\b`)
	secretData = lazy.Regexp(`\b(?:data|stringData)(?::[ \r]*\n|["']: *\{)`)
	jsonMember = lazy.Regexp(`^["']?[\s,]*["'][\w.-]+["']: *["']`)
	yamlMember = lazy.Regexp(`^[\w.-]+: +`)
)

// findKubernetesSecrets takes all the data of a Secret, whatever its names.
func (f *finder) findKubernetesSecrets() {
	if !strings.Contains(f.text, "Secret") {
		return
	}
	const firstField = "apiVersion"
	start := 0
	for object := range strings.SplitAfterSeq(f.text, firstField) {
		if secretKind.MatchString(object) {
			taken := 0
			for _, m := range secretData.FindAllStringIndex(object, -1) {
				if start+m[0] >= taken {
					taken = f.takeData(start+m[0], start+m[1])
				}
			}
		}
		start += len(object)
	}
}

// takeData takes each value of a mapping, and returns how far it read.
func (f *finder) takeData(label, at int) int {
	n := name{grade: password}
	if f.text[at-1] == '{' {
		for m := jsonMember.FindString(f.after(at)); m != ""; m = jsonMember.FindString(f.after(at)) {
			at = f.takeQuoted(n, at+len(m)-1)
		}
		return at
	}
	for at = range f.nested(label) {
		start := at + len(yamlMember.FindString(f.after(at)))
		if !blockStart.MatchString(f.after(start)) {
			f.takeScalar(n, start)
		}
	}
	return at
}
