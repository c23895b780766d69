// Package redact replaces keys, tokens and e-mail addresses with stand-ins.
package redact

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// quote is a quotation mark, however many strings it is nested in.
const quote = `\\*["']`

const secretName = `(?:api|access|secret|private|account|auth|license|signing)[_-]?key|token|secret|passw(?:or)?d|passphrase|pwd|credentials?|authorization|cookie|signature`

// Each pattern's last group that matched is the secret.
var (
	address = regexp.MustCompile(`(?:\\(?:u[0-9a-fA-F]{4}|[nrt]))?([\p{L}\p{N}][\p{L}\p{N}._%+-]*(?:@|\\u0040|%40)[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)*\.\p{L}{2,})`)
	secrets = []*regexp.Regexp{
		regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY-----((?:[\w\s+/=:,]|\\+[nr/]){16,})`),
		regexp.MustCompile(`(?:^|\W|\\[nrt])((?:sk|pk|rk|gsk|xai|pplx|hf|npm|glpat|gh[pousr]|github_pat|xox[a-z]|xapp|whsec|tvly|r8|dop_v1|shpat)[-_][\w-]{16,})`),
		regexp.MustCompile(`((?:AKIA|ASIA)[0-9A-Z]{16}|AIza[\w-]{30,}|ya29\.[\w-]{20,}|SG\.[\w-]{16,}\.[\w-]{16,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`),
		regexp.MustCompile(`(?i:bearer|basic) +([\w.~+/-]*[0-9=_-][\w.~+/=-]{6,}|[\w.~+/-]{6,}[0-9=][\w.~+/=-]*|[A-Za-z]{24,})`),
		regexp.MustCompile(`://[^\s/:@"'\\]+:([^\s/@"'\\]+)@`),
		regexp.MustCompile(`(?i:` + secretName + `)(?:` + quote + `)?\s*[:=]\s*(?:` + quote + `([^"'\\\n]{4,})` + quote + `|([\w.~+/=-]*\d[\w.~+/=-]*))`),
		regexp.MustCompile(`(?i:` + secretName + `)"\s*:\s*"((?:[^"\\\n]|\\.){4,})"`),
		regexp.MustCompile(`(?i:key|token|secret|password): +([A-Za-z_-]{12,})(?:$|[\s"']|\\[nr"])`),
		regexp.MustCompile(`(?im:(?:^|\\n|")[ \t]*[\w.]*(?:passw(?:or)?d|secret) *[:=] *([A-Za-z]{8,})(?:\r?$|"|\\[nr"]))`),
		regexp.MustCompile(`(?:--(?:password|token|api-key|secret)[ =]|curl [^\n]*?(?:-u|--user) ["'\\]*[\w.@-]+:)([^\s"'\\$<-][^\s"'\\]{5,})`),
		regexp.MustCompile(`(?i:cookie): *(\w[^\s=;"'\\]*=[^\s;"'\\]+(?:; *[^\s=;"'\\]+=[^\s;"'\\]+)*)`),
		regexp.MustCompile(`(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]{16,})`),
		regexp.MustCompile(`(?:_KEY|_PASS|_PWD|TOKEN|SECRET|PASSWORD|[?&](?:key|token|sig))=([\w.~+/=%-]{6,})`),
	}
)

// Redactor gives each secret one stand-in. They are counted, not hashed: a hash would confirm a guess.
type Redactor struct {
	standIns map[string]string
	replacer *strings.Replacer
}

// Learn finds the secrets in a text. One that a field's name gives away may stand bare elsewhere, so learn all texts first.
func (r *Redactor) Learn(text string) {
	for _, pattern := range secrets {
		for _, secret := range matches(pattern, text) {
			// A scheme's own pattern takes what follows it.
			if scheme, _, _ := strings.Cut(strings.ToLower(secret), " "); len(secret) >= 4 && scheme != "bearer" && scheme != "basic" {
				r.add(secret, func(n int) string { return standInSecret(secret, n) })
			}
		}
	}
	if !strings.Contains(text, "@") && !strings.Contains(text, "40") {
		return
	}
	for _, mailbox := range matches(address, text) {
		// An answer may write an address in another case than its call does.
		lower := strings.ToLower(mailbox)
		r.add(lower, func(n int) string { return "person" + letters(n) + "@redacted.example" })
		r.add(mailbox, func(int) string { return r.standIns[lower] })
	}
}

func matches(pattern *regexp.Regexp, text string) []string {
	var found []string
	for _, groups := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, cmp.Or(groups[len(groups)-1], groups[1]))
	}
	return found
}

func (r *Redactor) add(secret string, standIn func(n int) string) {
	if r.standIns == nil {
		r.standIns = map[string]string{}
	}
	if _, known := r.standIns[secret]; !known {
		r.standIns[strings.Clone(secret)], r.replacer = standIn(len(r.standIns)), nil
	}
}

// standInSecret keeps a number a number, so that JSON stays valid, and anything else an identifier.
func standInSecret(secret string, n int) string {
	if strings.Trim(secret, "0123456789.") == "" {
		return strconv.Itoa(900_000_001 + n)
	}
	return "REDACTED" + strconv.Itoa(1001+n)
}

func letters(n int) string {
	const alphabet = 26
	return string([]byte{byte('a' + n/alphabet/alphabet%alphabet), byte('a' + n/alphabet%alphabet), byte('a' + n%alphabet)}) +
		strings.Repeat("z", n/alphabet/alphabet/alphabet)
}

// Apply replaces every secret learnt so far.
func (r *Redactor) Apply(text string) string {
	if r.replacer == nil {
		var pairs []string
		for _, secret := range slices.SortedFunc(maps.Keys(r.standIns), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }) {
			pairs = append(pairs, secret, r.standIns[secret])
		}
		r.replacer = strings.NewReplacer(pairs...)
	}
	return r.replacer.Replace(text)
}
