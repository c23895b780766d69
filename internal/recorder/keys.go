package recorder

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// No header and no query is recorded. This file keeps their keys out of the bodies, paths and errors that repeat them.

const hidden = "[key]"

var (
	keyField = regexp.MustCompile(`(?i)key|token|secret|auth|passw|credential|^sig|signature|^code$`)
	// keyVariable asks more of a vaguer name, which may be that of a column or a file.
	keyVariable = regexp.MustCompile(`(?i)^\w*(API_KEY=|(KEY|TOKEN|SECRET|PASSWORD)=[^/].{15})`)
	keySegment  = regexp.MustCompile(`^sk-|[[:alnum:]]{20}`)
	// maskedKey is how providers quote a key that they refuse: its two ends, around stars.
	maskedKey = regexp.MustCompile(`\b[\w-]+\*{4,}[\w-]*`)
)

func headerKeys(header http.Header) (keys []string) {
	for name, values := range header {
		for _, value := range values {
			switch {
			case name == "Cookie" || name == "Set-Cookie":
				keys = append(keys, cookieKeys(value, name == "Set-Cookie")...)
			case name == "Idempotency-Key" || strings.Contains(name, "Ratelimit") || name == "Www-Authenticate":
			case keyField.MatchString(name):
				keys = append(keys, credentialKeys(value)...)
			}
		}
	}
	return keys
}

func cookieKeys(cookies string, hasAttributes bool) (keys []string) {
	if hasAttributes {
		cookies, _, _ = strings.Cut(cookies, ";")
	}
	for cookie := range strings.SplitSeq(cookies, ";") {
		_, value, _ := strings.Cut(cookie, "=")
		keys = append(keys, strings.Trim(value, `" `))
	}
	return keys
}

// credentialKeys takes off a scheme such as Bearer.
func credentialKeys(value string) []string {
	scheme, key, hasScheme := strings.Cut(value, " ")
	if !hasScheme {
		return []string{value}
	}
	key = strings.TrimSpace(key)
	if pair, err := base64.StdEncoding.DecodeString(key); err == nil && strings.EqualFold(scheme, "Basic") {
		user, password, _ := strings.Cut(string(pair), ":")
		return []string{key, cmp.Or(password, user)}
	}
	return []string{key}
}

func urlKeys(u *url.URL) (keys []string) {
	if u.User != nil {
		password, _ := u.User.Password()
		keys = credentialKeys("Basic " + base64.StdEncoding.EncodeToString([]byte(u.User.Username()+":"+password)))
	}
	for pair := range strings.SplitSeq(u.RawQuery, "&") {
		if name, value, _ := strings.Cut(pair, "="); keyField.MatchString(name) {
			unescaped, _ := url.QueryUnescape(value) // If it cannot be, the upstream can only repeat it as it is.
			keys = append(keys, value, unescaped)
		}
	}
	return keys
}

// keyring is the keys of a run: one that a request carried may come back in any other, or in a span.
type keyring struct {
	mutex sync.Mutex
	known []string
}

func newKeyring(token string, upstreams []Upstream, environment Environment) *keyring {
	keys := []string{token}
	for _, u := range upstreams {
		keys = append(keys, urlKeys(u.base)...)
		for segment := range strings.SplitSeq(u.base.Path, "/") {
			if keySegment.MatchString(segment) {
				keys = append(keys, segment)
			}
		}
	}
	for _, entry := range environment {
		if _, value, _ := strings.Cut(entry, "="); keyVariable.MatchString(entry) {
			keys = append(keys, value)
		}
	}
	k := new(keyring)
	k.learn(keys)
	return k
}

func (k *keyring) learn(keys []string) {
	// Signatures differ in each request. Past this count a key is hidden only in its own exchange.
	const most = 256
	k.mutex.Lock()
	defer k.mutex.Unlock()
	for _, key := range keys {
		if !isPlaceholder(key) && len(k.known) < most && !slices.Contains(k.known, key) {
			k.known = append(k.known, key)
		}
	}
}

// isPlaceholder reports what local servers are given for a key, such as "ollama". To replace it would change what was said.
func isPlaceholder(key string) bool {
	isWord := !strings.ContainsFunc(key, func(c rune) bool { return !unicode.IsLetter(c) })
	return len(key) < 8 || isWord && len(key) < 12
}

// hide replaces the run's keys, and an exchange's own.
func (k *keyring) hide(text string, own []string) string {
	k.mutex.Lock()
	keys := slices.DeleteFunc(slices.Concat(k.known, own), isPlaceholder)
	k.mutex.Unlock()
	// One key may be a part of another.
	slices.SortFunc(keys, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	for _, key := range slices.Compact(keys) {
		text = hideKey(text, key)
		text = strings.ReplaceAll(text, url.QueryEscape(key), hidden)
	}
	return text
}

// hideInError also replaces short keys and parts of keys, since an error is where those are quoted.
func (k *keyring) hideInError(text string, own []string) string {
	const shortest = 4
	text = k.hide(text, own)
	for _, key := range own {
		if word, err := regexp.Compile(`\b` + regexp.QuoteMeta(key) + `\b`); err == nil && len(key) >= shortest {
			text = word.ReplaceAllString(text, hidden)
		}
	}
	return maskedKey.ReplaceAllString(text, hidden)
}

// hideKey replaces a key as it is, and as it stands in JSON, whose writers differ in which characters they escape.
// It matches whole characters, since half of one would leave a body that is no longer text.
func hideKey(text, key string) string {
	isEscapable := func(c rune) bool { return strings.ContainsRune("\"\\/+=&<>'`", c) || c > unicode.MaxASCII }
	if !strings.ContainsFunc(key, isEscapable) {
		return strings.ReplaceAll(text, key, hidden)
	}
	var pattern strings.Builder
	for _, c := range key {
		if plain := regexp.QuoteMeta(string(c)); isEscapable(c) {
			fmt.Fprintf(&pattern, `(?:\\u(?i:%04x)|\\?%s)`, c, plain)
		} else {
			pattern.WriteString(plain)
		}
	}
	return regexp.MustCompile(pattern.String()).ReplaceAllLiteralString(text, hidden)
}
