package redact

import (
	"regexp"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	gitleaks "github.com/zricethezav/gitleaks/v8/config"
)

// shape is a kind of key that its issuer marks, as GitHub does with "ghp_". The key is the pattern's first group, if
// it has one. A word without one of the keywords, in any case, cannot match.
type shape struct {
	Regex    string
	Keywords []string
	pattern  *regexp.Regexp // compiled when it is first needed
	compile  sync.Once
}

// ownShapes add the providers that gitleaks lacks, and keys of another length than it expects, such as cut ones.
func ownShapes() []*shape {
	const prefixes = "sk pk rk gsk xai pplx hf npm glpat ghp gho ghu ghs ghr github_pat xoxa xoxb xoxp xoxr xoxs xapp whsec tvly r8 dop_v1 shpat " +
		"lsv2 nvapi csk pcsk fw sbp sb_secret dckr_pat GOCSPX"
	prefixed := &shape{Regex: `\b((?:` + strings.ReplaceAll(prefixes, " ", "|") + `)[-_][\w-]{16,})`}
	for prefix := range strings.FieldsSeq(strings.ToLower(prefixes)) {
		prefixed.Keywords = append(prefixed.Keywords, prefix+"-", prefix+"_")
	}
	return []*shape{
		prefixed,
		{Regex: `\b((?:AKIA|ASIA)[0-9A-Z]{16}\b|AIza[\w-]{30,}|ya29\.[\w.-]{20,}|SG\.[\w-]{16,}\.[\w-]{16,})`, Keywords: []string{"akia", "asia", "aiza", "ya29.", "sg."}},
		{Regex: `eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*(?:\.[\w-]{8,})*`, Keywords: []string{"eyj"}},
		{Regex: `\bpat\w{14}\.[a-f0-9]{64}`, Keywords: []string{"pat"}},
		// A private key, encoded once more as Kubernetes stores it. It spells "-----BEGIN".
		{Regex: `LS0tLS1CRUdJTi[\w+/=]{16,}`, Keywords: []string{"ls0tls1crudjti"}},
	}
}

type keyword struct {
	text  string
	shape *shape
}

// keywordsByInitial is built on first use, so only a run that redacts pays for it.
var keywordsByInitial = sync.OnceValue(func() (index *[256][]keyword) {
	var config struct{ Rules []*shape }
	if err := toml.Unmarshal([]byte(gitleaks.DefaultConfig), &config); err != nil {
		panic(err) // The text is compiled in.
	}
	index = new([256][]keyword)
	for _, s := range append(ownShapes(), config.Rules...) {
		// Rules of this form look for a name before the key, as findNamedValues does for more syntaxes.
		if strings.Contains(s.Regex, `[\w.-]{0,50}`) {
			continue
		}
		for _, text := range s.Keywords {
			text = strings.ToLower(text)
			index[text[0]] = append(index[text[0]], keyword{text, s})
		}
	}
	return index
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
	// In a longer word, such as an image, every keyword turns up by chance. Only those near its start count.
	const searched = 2 * nearby
	lower := strings.ToLower(word[:min(len(word), searched)])
	tried := map[*shape]bool{}
	index := keywordsByInitial()
	for i := range len(lower) {
		for _, k := range index[lower[i]] {
			if strings.HasPrefix(lower[i:], k.text) && !tried[k.shape] {
				tried[k.shape] = true
				f.match(k.shape, start, word)
			}
		}
	}
}

func (f *finder) match(s *shape, start int, word string) {
	// gitleaks wants a key to be followed by a space or a quote. In a URL or a list it is followed by other things.
	s.compile.Do(func() {
		s.pattern = regexp.MustCompile(strings.Replace(s.Regex, `(?:[\x60'"\s;]|\\[nr]|$)`, `(?:\W|$)`, 1))
	})
	for _, m := range s.pattern.FindAllStringSubmatchIndex(word, -1) {
		if len(m) > 2 && m[2] >= 0 && 2*(m[3]-m[2]) > m[1]-m[0] {
			m = m[2:]
		}
		if key := word[m[0]:m[1]]; !identifierOfWords.MatchString(key) {
			f.add(start+m[0], start+m[1])
		}
	}
}

// identifierOfWords matches names that start as keys do: npm_config_user_agent, or s.handleIncomingConnection.
var identifierOfWords = regexp.MustCompile(`^[a-z]+(?:[-_.][A-Za-z][a-z]{0,12}(?:[A-Z][a-z]{1,12})*)+$`)
