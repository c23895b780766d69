// Package redact replaces passwords, keys, tokens and e-mail addresses with stand-ins.
//
// A text is first decoded into a view, so that a secret looks the same however deeply it is escaped. Finders then look
// for values under telling names, for passwords in commands and URLs, and for things that have a secret's shape.
// Each takes time in proportion to the text.
package redact

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
)

// Redactor gives each secret one stand-in. They are counted, not hashed: a hash would confirm a guess.
// The zero Redactor is ready to use, by one goroutine at a time.
type Redactor struct {
	known    known
	standIns map[string]string
	// inherited is what the Redactor that it was forked from has learnt.
	inherited *known
	isMask    bool
}

// Fork knows r's secrets, and counts stand-ins afresh. Forks may work at the same time, while r learns nothing.
func (r *Redactor) Fork() Redactor { return Redactor{inherited: &r.known} }

// Absorb learns what another has.
func (r *Redactor) Absorb(other *Redactor) {
	for secret := range other.known.secrets {
		r.known.addWhole(secret)
	}
}

// HasReplaced reports whether Apply has changed any text.
func (r *Redactor) HasReplaced() bool { return len(r.standIns) > 0 }

// Mask is Apply with one stand-in for all secrets, so that it depends on no count. It leaves r as it is.
func (r *Redactor) Mask(text string) string {
	fork := r.Fork()
	fork.isMask = true
	return fork.Apply(text)
}

// Learn remembers the secrets in a text. One that a name gives away may stand bare elsewhere, so learn all texts first.
func (r *Redactor) Learn(text string) { r.learn(decode(text)) }

// Apply replaces the secrets that a text gives away, and those learnt so far. JSON stays valid.
// The text may be an excerpt that ends in "…" partway through a secret.
func (r *Redactor) Apply(text string) string {
	v := decode(text)
	found := r.learn(v)
	found = append(found, r.known.find(v.text)...)
	if r.inherited != nil {
		found = append(found, r.inherited.find(v.text)...)
	}
	if len(found) == 0 {
		return text
	}
	found = merge(found)
	if v.isJSON {
		found = v.withinValues(found)
	}
	var out strings.Builder
	copied := 0
	for _, s := range found {
		out.WriteString(text[copied:v.sourceStart(s.start)])
		out.WriteString(r.standIn(v.text[s.start:s.end]))
		copied = v.sourceEnd(s.end)
	}
	out.WriteString(text[copied:])
	return out.String()
}

// span is where a secret stands in a view.
type span struct {
	start, end int
	// hereOnly marks what may well be an ordinary word, and so is not looked for elsewhere.
	hereOnly bool
}

// finder collects the secrets of one text.
type finder struct {
	view
	found []span
}

func (f *finder) add(start, end int) {
	if start < end {
		f.found = append(f.found, span{start: start, end: end})
	}
}

func (r *Redactor) learn(v view) []span {
	f := finder{view: v}
	f.findNamedValues()
	f.findKubernetesSecrets()
	f.findInCommands()
	f.findPipedPasswords()
	f.findBasicCredentials()
	f.findInURLs()
	f.findPrivateKeys()
	f.findVendorKeys()
	f.findAddresses()
	for _, s := range f.found {
		if !s.hereOnly {
			r.known.add(v.text[s.start:s.end])
		}
	}
	return f.found
}

// merge sorts spans, and joins those that overlap so that no part of either is left.
func merge(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	merged := spans[:1]
	for _, s := range spans[1:] {
		if last := &merged[len(merged)-1]; s.start < last.end {
			last.end = max(last.end, s.end)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

const standInDomain = "@redacted.example"

var number = lazy.Regexp(`^-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?$`)

// standIn keeps a number a number, so that JSON stays valid, and an address an address.
func (r *Redactor) standIn(secret string) string {
	if r.isMask {
		return "REDACTED"
	}
	isAddress := isAddress(secret)
	if isAddress {
		secret = strings.ToLower(secret) // An answer may write it in another case than its call does.
	}
	if standIn, given := r.standIns[secret]; given {
		return standIn
	}
	n := len(r.standIns)
	standIn := "REDACTED" + strconv.Itoa(1001+n)
	if isAddress {
		standIn = "person" + letters(n) + standInDomain
	} else if number.MatchString(secret) {
		standIn = strconv.Itoa(900_000_001 + n)
	}
	if r.standIns == nil {
		r.standIns = map[string]string{}
	}
	r.standIns[strings.Clone(secret)] = standIn
	return standIn
}

// letters counts aaa, aab and so on.
func letters(n int) string {
	const alphabet, shortest = 26, 3
	var spelt []byte
	for ; n > 0 || len(spelt) < shortest; n /= alphabet {
		spelt = append(spelt, byte('a'+n%alphabet))
	}
	slices.Reverse(spelt)
	return string(spelt)
}
