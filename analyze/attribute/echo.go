package attribute

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/swar"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// identityWords end the keys under which a result says what it is about.
var identityWords = []string{"id", "name", "title", "symbol", "ticker", "code", "key", "query", "url", "path", "file", "location", "city", "subject", "sku", "number"}

// relationWords make a key point at something else.
var relationWords = []string{"parent", "child", "next", "previous", "prev", "related", "other", "to", "from", "by", "of", "manager", "owner",
	"partner", "spouse", "friend", "peer", "nearest", "opposite", "opponent", "replica", "primary", "backup", "duplicate", "link", "linked", "translation", "translated", "result"}

// kinWords name the lists and objects in which a result describes others of its own kind.
var kinWords = []string{"parent", "child", "children", "related", "similar", "recommended", "recommendation", "alternative", "manager", "partner", "spouse",
	"friend", "follower", "following", "peer", "neighbor", "neighbour", "nearby", "opponent", "replica", "duplicate", "link", "linked", "dependency"}

func isKin(word string) bool { return slices.Contains(kinWords, word) }

// isMeasure recognises the keys under which a conversion gives back the opposite of what it was given.
func isMeasure(key string) bool {
	return slices.Contains([]string{"unit", "units", "scale", "currency", "language", "lang", "format", "timezone", "encoding"}, key)
}

// openingEcho finds a sibling's argument in the opening of a payload that does not hold the call's own.
func (w *swapSearch) openingEcho(s *source, siblings []*source, head string, own argument) (best echo) {
	const shortest = 3
	if len(own.value) < shortest {
		return echo{}
	}
	for _, sibling := range siblings {
		theirs := sibling.counterpart(s, own)
		// The way back passes the same two ends, so a result that gives one of them proves nothing.
		if len(theirs) < shortest || s.passes(theirs) || !w.thorough && !w.pairs.mayHold(theirs) {
			continue
		}
		at := indexWhole(head, theirs)
		if at < 0 && len(head) <= briefPayload && len(theirs) <= longestSide {
			if folded := strings.ToLower(head); len(folded) == len(head) {
				at = indexWhole(folded, strings.ToLower(theirs))
			}
		}
		if at >= 0 && (best.source == nil || at < best.at) && mayBeEcho(head, at, own, theirs) {
			best = echo{source: sibling, value: theirs, lead: leadOf(head, at), at: at}
		}
	}
	return best
}

// counterpart is what s passes in place of one of another call's arguments, if that differs.
func (s *source) counterpart(other *source, own argument) (theirs string) {
	for _, a := range s.arguments {
		if a == own {
			return ""
		}
		if a.key == own.key && theirs == "" && !slices.Contains(other.arguments, a) {
			theirs = a.value
		}
	}
	return theirs
}

// soleValueOf reads what a payload gives under an argument's own key. It is
// empty if the payload gives the argument's value anywhere under that key.
func soleValueOf(text string, a argument) (value string, keyed bool) {
	const mostLooked = 32
	if a.key == "" {
		return "", false
	}
	for range mostLooked {
		at := swar.Index(text, a.key)
		if at < 0 {
			return value, keyed
		}
		whole := at == 0 || !isAlphanumeric(text[at-1]) && text[at-1] != '_' || at > 1 && text[at-2] == '\\'
		text = text[at+len(a.key):]
		if next, ok := valueAfterKey(text); ok && whole {
			if sameValue(next, a.value) {
				return "", true
			}
			if !keyed {
				value, keyed = next, true
			}
		}
	}
	return "", keyed
}

// valueAfterKey reads the scalar of `": "value"`, at any depth of escaping, or of `=value`.
func valueAfterKey(text string) (string, bool) {
	text = text[:min(len(text), longestEcho+16)]
	rest := trimLeft(text, `\"' `)
	if rest == "" || rest[0] != ':' && rest[0] != '=' {
		return "", false
	}
	rest = trimLeft(rest[1:], ` \`)
	if rest == "" || rest[0] == '{' || rest[0] == '[' {
		return "", false
	}
	if quote := rest[0]; quote == '"' || quote == '\'' {
		value, _, closed := strings.Cut(rest[1:], string(quote))
		if value = strings.TrimRight(value, `\`); strings.Contains(value, `\u`) {
			value = tape.Unescape(value)
		}
		return value, closed
	}
	if end := strings.IndexAny(rest, ",;})]\n\\"); end >= 0 {
		rest = rest[:end]
	}
	return strings.TrimSpace(rest), true
}

// trimLeft is strings.TrimLeft for a few bytes, without its set-up.
func trimLeft(text, bytes string) string {
	for text != "" && strings.IndexByte(bytes, text[0]) >= 0 {
		text = text[1:]
	}
	return text
}

func sameValue(a, b string) bool {
	if strings.EqualFold(a, b) {
		return true
	}
	if a == "" || b == "" || len(a) > 15 || len(a) == len(b) || !isDigit(a[len(a)-1]) || !isDigit(b[len(b)-1]) {
		return false
	}
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	return errA == nil && errB == nil && x == y
}

// mayBeEcho reports whether a sibling's argument, found without its key, says what the payload is about.
func mayBeEcho(head string, at int, own argument, theirs string) bool {
	if len(strings.TrimSpace(head)) <= len(theirs)+2 {
		return false // the result of a translation or a lookup
	}
	if isAboutKin(head, at) || isWholeReply(head, at, theirs) {
		return false
	}
	if words := keyWords(keyBefore(head, at)); len(words) > 0 && isStructured(head) {
		asked := keyWords(own.key)
		related := slices.ContainsFunc(words, func(word string) bool { return slices.Contains(relationWords, word) && !slices.Contains(asked, word) })
		last := words[len(words)-1]
		if related || !slices.Contains(identityWords, last) && !slices.Contains(asked, last) && strings.Count(head[:at], ":") > 1 && last != "text" {
			return false
		}
	}
	if strings.Contains(theirs, own.value) {
		return true
	}
	text := strings.ToLower(head)
	if strings.Contains(own.value, theirs) {
		return !strings.Contains(text, strings.ToLower(own.value))
	}
	return indexWhole(text, strings.ToLower(own.value)) < 0
}

// isAboutKin reports whether an offset lies in a part such as "followers". Two results may name each other there.
func isAboutKin(text string, at int) bool {
	for depth := 0; at > 0; {
		switch at--; text[at] {
		case '}', ']':
			depth++
		case '{', '[':
			if depth > 0 {
				depth--
			} else if slices.ContainsFunc(keyWords(keyBefore(text, at)), isKin) {
				return true
			}
		}
	}
	return false
}

// isWholeReply reports whether a name is what the result says, and not what it says something about: an
// item of a bare list, or in plain text a word that ends the result or follows a label such as "Synonyms:".
func isWholeReply(head string, at int, name string) bool {
	if isStructured(head) {
		before := strings.TrimRight(head[:at], " \n\\\"'")
		return !strings.Contains(head, ":") && (strings.HasSuffix(before, "[") || strings.HasSuffix(before, ","))
	}
	if hasDigit(name) || strings.ContainsAny(name, "/.") {
		return false
	}
	after, label := head[at+len(name):], keyWords(keyBefore(head, at))
	if len(label) > 0 && slices.Contains(identityWords, label[len(label)-1]) {
		return false
	}
	return !hasDigit(head) && (flatten(after) == "" || len(label) > 0 && strings.HasPrefix(after, ","))
}

// leadOf is the key, or the last two words, before an offset. Results of one tool introduce their subject in the same words.
func leadOf(text string, at int) string {
	if key := keyWords(keyBefore(text, at)); len(key) > 0 {
		return key[len(key)-1]
	}
	words := strings.FieldsFunc(flatten(text[max(0, at-64):at]), func(r rune) bool { return r == ' ' || r >= '0' && r <= '9' })
	return strings.Join(words[max(0, len(words)-2):], " ")
}
