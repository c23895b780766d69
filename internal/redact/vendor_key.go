package redact

import (
	"regexp"
	"strings"
	"sync"

	"github.com/crosswire-tui/crosswire/internal/lazy"
)

// issuerMarks open the keys of well-known issuers. A dash, an underscore or a dot follows each.
var issuerMarks = strings.Fields(`
	sk pk rk gsk xai pplx hf api_org nvapi csk pcsk fw tvly r8 lsv2 signkey
	ghp gho ghu ghs ghr github_pat glpat glptt gldt glrt glcbt gloas glagent glft glimt glsoat
	npm pypi rubygems dckr_pat CLOJARS pul tfp ops sgp sntrys sntryu glc glsa NRAK NRII NRJS PMAK lin_api ntn figd
	xoxa xoxb xoxe xoxp xoxr xoxs xapp xkeysib xsmtpsib whsec shpat shpca shppa shpss sq0atp sq0csp shippo duffel FLWSECK
	dop_v1 doo_v1 dor_v1 fo1 HRKU pscale sbp sb_secret napi nfp pnu GOCSPX ya29 SG hvs hvb dp.pt dp.st dp.sa dt0c01 AGE-SECRET-KEY`)

// otherShapes are keys whose mark runs straight into the rest.
var otherShapes = []string{
	`(?:AKIA|ASIA|ABIA|ACCA)[0-9A-Z]{16}\b`, `ABSK[\w+/=]{60,}`, `AIza[\w-]{30,}`, `ATATT3[\w=-]{60,}`, `LTAI[0-9A-Za-z]{20}\b`,
	`dapi[0-9a-f]{32}`, `AKCp\w{60,}`, `EAA[AMC]\w{56,}`, `pat\w{14}\.[0-9a-f]{64}`, `\w{14}\.atlasv1\.[\w=-]{40,}`, `[\w~.]{3}\dQ~[\w~.-]{31,}`,
	`eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*(?:\.[\w-]{8,})*`, // a JWT
	`LS0tLS1CRUdJTi[\w+/=]{16,}`,                      // "-----BEGIN" in base64, as Kubernetes stores a private key
}

// vendorKey is compiled on first use, so only a run that redacts pays for it.
var vendorKey = sync.OnceValue(func() *regexp.Regexp {
	marks := strings.ReplaceAll(strings.Join(issuerMarks, "|"), ".", `\.`)
	return regexp.MustCompile(`^(?:(?:` + marks + `)[-_.][\w-]{16,}(?:\.[\w-]{16,})*|` + strings.Join(otherShapes, "|") + `)`)
})

var keyAlphabet = alphanumericAnd("_-.~+/=")

func (f *finder) findVendorKeys() {
	const shortest = 18
	for start, word := range keyAlphabet.runs(f.text) {
		if len(word) >= shortest && (has(word, isDigit) || has(word, isUpper) || strings.ContainsAny(word, "_-")) {
			f.findKeysIn(start, strings.TrimRight(word, "."))
		}
	}
}

func (f *finder) findKeysIn(start int, word string) {
	// In a longer word, such as an image, every mark turns up by chance. Only those near its start count.
	const searched = 2 * nearby
	for at := range alphanumeric.runs(word[:min(len(word), searched)]) {
		if at > 0 && word[at-1] == '_' {
			continue
		}
		if key := vendorKey().FindString(word[at:]); key != "" && !identifierOfWords.MatchString(key) {
			f.add(start+at, start+at+len(key))
		}
	}
}

// identifierOfWords matches names that start as keys do: npm_config_user_agent, or sk.handleIncomingConnection.
var identifierOfWords = lazy.Regexp(`^[a-z]+(?:[-_.][A-Za-z][a-z]{0,12}(?:[A-Z][a-z]{1,12})*)+$`)
