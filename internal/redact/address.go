package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crosswire-tui/crosswire/internal/lazy"
)

var (
	domain = lazy.Regexp(`^[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)*\.(?:[A-Za-z]{2,}|\p{L}{2,})`)
	// notMailbox matches what has an address's shape: a Git remote, icon@2x.png, or a module at a version.
	notMailbox = lazy.Regexp(`^git@|@\dx\.[a-z]+$|@v?\d+\.\d+\.\d|` + standInDomain + `$`)
)

// findAddresses comes last, so that it can leave the host in password@db.example.org.
func (f *finder) findAddresses() {
	if !strings.Contains(f.text, "@") {
		return
	}
	endsSecret := map[int]bool{}
	for _, s := range f.found {
		endsSecret[s.end] = true
	}
	for at := range occurrences(f.text, "@") {
		start, end := addressAround(f.text, at)
		if !endsSecret[at] && start < end && !notMailbox.MatchString(f.text[start:end]) {
			f.add(start, end)
		}
	}
}

// addressAround is the address that holds an "@". It is empty if there is none.
func addressAround(text string, at int) (start, end int) {
	start = at
	for i := at; i > 0; {
		r, size := utf8.DecodeLastRuneInString(text[:i])
		i -= size
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			start = i
		} else if !strings.ContainsRune("._%+-", r) {
			break
		}
	}
	host := domain.FindString(text[at+1 : min(len(text), at+nearby)])
	if start == at || host == "" {
		return at, at
	}
	return start, at + 1 + len(host)
}

func isAddress(text string) bool {
	at := strings.IndexByte(text, '@')
	if at < 0 {
		return false
	}
	start, end := addressAround(text, at)
	return start == 0 && end == len(text)
}
