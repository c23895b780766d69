package redact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A secret outside these lengths is replaced only where something gives it away.
const shortestKnown, longestKnown = 4, 4096

// stockPasswords are also everyday words of a log. Replacing every "test" would ruin it, and show what the password is.
var stockPasswords = setOf(`test testing admin root user guest pass passwd password secret token example default demo dummy
	fake mock local development production postgres mysql redis mongo minio rabbitmq elastic docker`)

// known holds the secrets learnt so far. Adding one takes the same time however many there are, and so does a search.
type known struct {
	secrets map[string]bool
	// lengths lists the lengths of the secrets that start with some bytes.
	lengths map[[shortestKnown]byte][]int
}

var notSeparator = alphanumericAnd("_-+/.~")

// add learns a secret, and any token inside it, such as one cookie of several.
func (k *known) add(secret string) {
	k.addWhole(secret)
	if !strings.ContainsAny(secret, " \n=:") {
		return
	}
	for _, part := range notSeparator.runs(secret) {
		if isDistinctive(part) {
			k.addWhole(part)
		}
	}
}

func (k *known) addWhole(secret string) {
	if len(secret) < shortestKnown || len(secret) > longestKnown || k.secrets[secret] || stockPasswords[strings.ToLower(secret)] {
		return
	}
	if k.secrets == nil {
		k.secrets, k.lengths = map[string]bool{}, map[[shortestKnown]byte][]int{}
	}
	k.secrets[strings.Clone(secret)] = true
	if start := startOf(secret); !slices.Contains(k.lengths[start], len(secret)) {
		k.lengths[start] = append(k.lengths[start], len(secret))
	}
}

func startOf(text string) [shortestKnown]byte {
	return [shortestKnown]byte{text[0], text[1], text[2], text[3]}
}

func (k *known) find(text string) []span {
	var found []span
	hasCuts := strings.Contains(text, "…")
	for at := 0; at+shortestKnown <= len(text); at++ {
		lengths := k.lengths[startOf(text[at:])]
		for _, length := range lengths {
			end := at + length
			if end <= len(text) && k.secrets[text[at:end]] && (isDistinctive(text[at:end]) || standsAlone(text, at, end)) {
				found = append(found, span{start: at, end: end})
			}
		}
		if lengths != nil && hasCuts && !isAlphanumeric(byteAt(text, at-1)) {
			start, _, isCut := strings.Cut(text[at:min(len(text), at+nearby)], "…")
			if isCut && len(start) < slices.Max(lengths) && !strings.ContainsAny(start, " \n\"") {
				found = append(found, span{start: at, end: at + len(start)})
			}
		}
	}
	return found
}

// isDistinctive reports a secret that cannot be part of a longer word by chance.
func isDistinctive(secret string) bool {
	return len(secret) >= 8 && has(secret, isDigit) && has(secret, isLetter)
}

// standsAlone reports that text[start:end] is no part of a longer word or number.
func standsAlone(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	if continuesWord(before) && isAlphanumeric(text[start]) || continuesWord(after) && isAlphanumeric(text[end-1]) {
		return false
	}
	secret := text[start:end]
	if hasOnly(secret, isDigit) {
		const joints = ".-:/" // of decimals, dates, times and versions
		if isOneOf(byteAt(text, start-1), joints) && isDigit(byteAt(text, start-2)) || isOneOf(byteAt(text, end), joints) && isDigit(byteAt(text, end+1)) {
			return false
		}
	}
	isPlain := hasOnly(secret, isLetter) || hasOnly(secret, isDigit)
	return !isPlain || before != '_' && after != '_'
}

// continuesWord is false of the letters of scripts such as Chinese, which put no space before a password.
func continuesWord(r rune) bool {
	return unicode.IsDigit(r) || unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek)
}
