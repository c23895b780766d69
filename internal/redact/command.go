package redact

import (
	"bytes"
	"encoding/base64"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/crosswire-tui/crosswire/internal/lazy"
)

const (
	// arguments matches the rest of a command up to a flag, on a shell's line or in a JSON list.
	arguments = `[ "'](?:(?:[^\n|;&]|\\\n)*?[\s"'])??`
	// gap matches what comes between a flag and its value.
	gap = `(?:[ =]+|["'],\s*)`
)

// commands lists the places where a password stands without a telling name. After one of the cues, the pattern matches
// up to where the password starts, or through its opening quote if it must have one.
var commands = []struct{ cues, pattern string }{
	{"mysql mariadb", `(?:dump|admin|import|sh|-dump)?` + arguments + `-p`},
	{"sshpass", `(?: +|["'],\s*["'])-p` + gap + `?`},
	{"mongo", `(?:sh|dump|restore|export|import)?` + arguments + `-p` + gap},
	{"login", arguments + `-p` + gap},
	{"redis-cli valkey-cli", arguments + `-a` + gap},
	{"sqlcmd zip ipmitool mosquitto_pub mosquitto_sub", arguments + `-P` + gap},
	{"ldapsearch ldapadd ldapmodify ldapwhoami", arguments + `-w` + gap},
	{"curl", arguments + `(?:-[a-zA-Z]*u|-U|--user|--proxy-user)` + gap + `?["']?[^\s:"']*:`},
	{"smbclient", arguments + `-U *["']?[^\s%]+%`},
	{"sqlplus", ` +(?:-\w+ +)*\w+/`},
	{"htpasswd", ` +-\w*b\w* +(?:\S*[./]\S* +)?\S+ +`},
	{"IDENTIFIED", ` +(?:WITH +\w+ +)?BY +`},
	{"identified", ` +(?:with +\w+ +)?by +'`},
	{"machine", `\s+\S+\s+login\s+\S+\s+password\s+`},
	{"BasicAuth( auth=(", `[^,()]+, *["']`},
}

var commandPatterns = sync.OnceValue(func() (patterns []*regexp.Regexp) {
	for _, c := range commands {
		patterns = append(patterns, regexp.MustCompile("^"+c.pattern))
	}
	return patterns
})

// pipedPassword matches what follows echo when a password is its first group.
var pipedPassword = lazy.Regexp(`^ +(?:-n +)?["']?(?:\w+:)?([^\s"'][^\n|]*?)["']? *\|[^\n|]*(?:--password-stdin|--with-token|sudo -S|chpasswd)`)

func (f *finder) findInCommands() {
	n := name{grade: password}
	for i, c := range commands {
		for cue := range strings.FieldsSeq(c.cues) {
			taken := 0
			for at := range occurrences(f.text, cue) {
				at += len(cue)
				if m := commandPatterns()[i].FindString(f.after(at)); m != "" && at >= taken {
					taken = f.takeArgument(n, at+len(strings.TrimRight(m, `"'`)))
				}
			}
		}
	}
}

func (f *finder) findPipedPasswords() {
	for at := range occurrences(f.text, "echo") {
		at += len("echo")
		if m := pipedPassword.FindStringSubmatchIndex(f.after(at)); m != nil && !strings.Contains(f.text[at+m[2]:at+m[3]], `"`) {
			f.take(name{grade: password}, at+m[2], at+m[3])
		}
	}
}

// findBasicCredentials takes what follows "Basic" if it decodes to user:password.
func (f *finder) findBasicCredentials() {
	for at := range occurrences(f.text, "Basic ") {
		start := at + len("Basic ")
		end := start
		for base64Alphabet[f.at(end)] {
			end++
		}
		decoded, err := base64.StdEncoding.DecodeString(f.text[start:end])
		if err == nil && utf8.Valid(decoded) && bytes.Contains(decoded, []byte(":")) {
			f.add(start, end)
		}
	}
}

// takeArgument takes a shell's word or a quoted string, and returns where it ends.
func (f *finder) takeArgument(n name, start int) int {
	if isQuote(f.at(start)) && !f.closesString(start) {
		return f.takeQuoted(n, start)
	}
	if portMapping.MatchString(f.after(start)) {
		return start
	}
	return f.takeTo(n, start, f.argumentEnd)
}

// portMapping is what -p takes in docker run --name mysql -p3306:3306.
var portMapping = lazy.Regexp(`^[\d.]+:[\d:]+(?:$|[\s"])`)
