package redact

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
)

const afterCall = `(?:$|[\s"'…]|[,;:)\]}!?]+(?:$|[\s"'])|\.[A-Za-z_]+[\s(,;])`

var (
	// template matches the start of ${TOKEN}, $(cat token), {{ token }} and their like.
	template = lazy.Regexp(`^(?:[$#]\{(?:[\w.]+(?:\}|:[-?]|$)|[A-Za-z.]{3,}[\[(])|\$?\{\{(?:-? |\.\w|[\w.]+\}\})|\$\((?:[a-z<][\w./-]*[ )]|[A-Z_]+\))|<%= |![A-Z][a-z]+ )`)
	// placeholder matches a whole value such as $TOKEN, <token>, %s, **** or sk-...
	placeholder = lazy.Regexp(`^(?:\$(?:[A-Z_][A-Z\d_]*|[a-z_][A-Za-z_:]*|\d)|\{(?:[A-Za-z_.]*|\d)\}|<[\w /|-]+>|%[A-Z_]+%|%[sqvw](?:[:/]%s)?|` +
		`\*+|[a-z_-]*\.\.\.|…|[xX]{3,}|\[?REDACTED\d*\]?)(?:[.;,)]*(?:$|[\s"'])|[&;][a-z_]{2,}=)`)
	path       = lazy.Regexp(`^(?:(?:~|\.\.?|/[a-z]+|/Users)(?:/[\w. -]+)+/?|/[a-z]+|[A-Z]:[\\/][\w\s\\/.-]+)$`)
	version    = lazy.Regexp(`^[~^v]?\d+\.\d+\.\d+$`)
	identifier = lazy.Regexp(`^[&*!]?[A-Za-z_$]+(?:(?:\??\.|::|->)[A-Za-z_]+)*[!?]?$`)
	call       = lazy.Regexp(`^(?:[&*!]?[A-Za-z_]+(?:(?:\w*\??\.|::|->)\w+)*!?|\[\]\w+|!)?(?:\(.*[,%+]\r?\n|[(\[{]\s*$|[(\[{]\r?\n|\(.*\)` + afterCall + `|\[.*\]` + afterCall + `|\{.*\}` + afterCall + `|<[A-Za-z].*>` + afterCall + `)`)

	schemes = setOf(`bearer basic token apikey api-key key digest negotiate ntlm oauth bot`)
	// everydayWords follow a telling name in code, schemas and messages.
	everydayWords = setOf(`true false null nil none undefined yes no on off ok n/a unset empty enabled disabled
		string str text varchar int integer number bool boolean bytes byte any object unknown optional secretstr
		value type data input options args async await new func function lambda return not if in is or and for of to from with
		a an the this that your my its must should may can cannot will please enter use see
		required missing invalid incorrect wrong correct valid expired expected failed denied set weak strong same
		include omit same-origin inherit bearer basic oauth oauth2 sha256 sha512 base64 ed25519 argon2`)
)

func isReference(text string) bool {
	return template.MatchString(text) || placeholder.MatchString(text)
}

// isCode reports that a text, whose first word is given, starts with an expression.
func isCode(text, word string) bool {
	return call.MatchString(text) || !has(word, isAlphanumeric) && len(word) < 4
}

// admits reports whether a value under this name is a secret.
func (n name) admits(value string) bool {
	switch {
	case value == "", len(value) < nearby && everydayWords[strings.ToLower(value)], isReference(value), path.MatchString(value), version.MatchString(value):
		return false
	case n.grade == ifRandom:
		return isRandom(value)
	case n.grade == ifGenerated:
		isToken := n.endsWith("token") && len(value) >= 8 && !strings.Contains(value, " ")
		isPIN := n.endsWith("pin") && len(value) >= 4 && hasOnly(value, isDigit)
		return isGenerated(value) || isToken || isPIN
	}
	return true
}

// take adds a value if its name admits it. A scheme such as "Bearer" stays.
func (f *finder) take(n name, start, end int) {
	if first, rest, _ := strings.Cut(f.text[start:min(end, start+nearby)], " "); rest != "" && schemes[strings.ToLower(first)] && n.grade < password {
		start += len(first) + 1
	}
	value := f.text[start:end]
	isCookies := n.endsWith("cookie") && strings.Contains(value, "=")
	if n.admits(value) || isCookies {
		// A value such as API_KEY may be the secret, but is more often the name of one.
		isName := identifier.MatchString(value) && gradeOf(value) != untelling && (strings.Contains(value, "_") || strings.EqualFold(value, n.text))
		f.found = append(f.found, span{start, end, isName})
	}
}

// takeTo takes a value that may be of any length, and returns how far it read. It reads on past the start of the value
// only if that is admitted, since the names inside a refused value are looked at in their turn.
func (f *finder) takeTo(n name, start int, endOf func(start, limit int) int) int {
	end := endOf(start, start+nearby)
	before := len(f.found)
	f.take(n, start, end)
	if len(f.found) > before && end > start+nearby/2 {
		end = endOf(start, len(f.text))
		f.found[before].end = end
	}
	return end
}

// takeQuoted takes the string that opens at a quote.
func (f *finder) takeQuoted(n name, quote int) int { return f.takeTo(n, quote+1, f.quotedEnd) }
