package redact

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
)

var (
	port    = lazy.Regexp(`^(?:\d+|\$?\{\w+\}|\$\w+)[/?,]`)
	host    = lazy.Regexp(`^[\w-]+(?:\.[\w-]+)*(?:\.[a-z]{2,}|[.:]\d+)$`)
	webhook = lazy.Regexp(`^(?:hooks\.slack\.com/(?:services|workflows|triggers)/|discord(?:app)?\.com/api/webhooks/|webhook\.office\.com/webhookb2/|api\.telegram\.org/bot)([\w/@:-]{16,})`)
	// dataSource matches the start of user:password@tcp(host), which has no scheme.
	dataSource = lazy.Regexp(`\w:([^\s"']+)$`)
)

func (f *finder) findInURLs() {
	for at := range occurrences(f.text, "://") {
		f.findUserInfo(at + len("://"))
	}
	for at := range occurrences(f.text, "@tcp(") {
		if m := dataSource.FindStringSubmatch(f.before(at)); m != nil {
			f.take(name{grade: password}, at-len(m[1]), at)
		}
	}
	for _, cue := range [...]string{"hooks.slack.", "discord", "webhook.office.", "api.telegram."} {
		for at := range occurrences(f.text, cue) {
			if m := webhook.FindStringSubmatchIndex(f.after(at)); m != nil {
				f.add(at+m[2], at+m[3])
			}
		}
	}
}

// findUserInfo takes the password before a URL's host. People leave "@", "/" and "#" in it unencoded.
func (f *finder) findUserInfo(start int) {
	const longest = 8 * nearby
	rest := f.text[start:min(len(f.text), start+longest)]
	if nextURL := strings.Index(rest, "://"); nextURL > 0 {
		rest = rest[:nextURL]
	}
	rest = f.text[start:f.wordEnd(start, start+len(rest))]
	end := -1
	for i := range len(rest) {
		if rest[i] == '@' && (!f.isEncoded(start+i) || f.isEncoded(start-1)) {
			end = i
		} else if end >= 0 && isOneOf(rest[i], "/?") && !f.isEncoded(start+i) && host.MatchString(rest[end+1:i]) {
			break
		}
	}
	if end < 0 {
		return
	}
	user, secret, hasPassword := strings.Cut(rest[:end], ":")
	switch {
	case strings.ContainsAny(user, "/?["), user != "" && port.MatchString(secret):
	case hasPassword && secret != "" && secret != "x-oauth-basic":
		f.take(name{grade: password}, start+end-len(secret), start+end)
	default:
		f.take(name{grade: ifRandom}, start, start+len(user))
	}
}
