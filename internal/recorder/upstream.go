package recorder

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Upstream is the server that stands behind one variable.
type Upstream struct {
	variable  string
	base      *url.URL
	isDefault bool // the user gave no URL
}

const (
	openAIURL    = "https://api.openai.com/v1"
	anthropicURL = "https://api.anthropic.com"

	openAIVariable = "OPENAI_BASE_URL"
	// olderOpenAIVariable is read by LangChain, and by LiteLLM unless the newer one is set.
	olderOpenAIVariable = "OPENAI_API_BASE"
)

// defaults are the variables that the providers' SDKs read, and where those go without them.
var defaults = []Variable{
	{openAIVariable, openAIURL},
	{"ANTHROPIC_BASE_URL", anthropicURL},
	{"GOOGLE_GEMINI_BASE_URL", "https://generativelanguage.googleapis.com"},
}

var variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// Upstreams lists the usual variables' upstreams and the added ones, each of which is NAME or NAME=URL.
// Its errors quote no URL, since one may hold a key.
func Upstreams(environment Environment, added []string) ([]Upstream, error) {
	var chosen []Variable
	given := map[string]bool{}
	for _, usual := range defaults {
		given[usual.Name] = environment.Get(usual.Name) != ""
		chosen = append(chosen, Variable{usual.Name, cmp.Or(environment.Get(usual.Name), usual.Value)})
	}
	if environment.Get(olderOpenAIVariable) != "" {
		added = append([]string{olderOpenAIVariable}, added...)
	}
	for _, text := range added {
		name, value, _ := strings.Cut(text, "=")
		if !variableName.MatchString(name) {
			return nil, errors.New("--upstream takes the name of a variable, or NAME=URL")
		}
		if value = cmp.Or(value, environment.Get(name)); value == "" {
			return nil, errors.New("--upstream names a variable that is not set: give it as NAME=URL")
		}
		given[name] = true
		chosen = slices.DeleteFunc(chosen, func(v Variable) bool { return v.Name == name })
		chosen = append(chosen, Variable{name, value})
	}
	var upstreams []Upstream
	for _, v := range chosen {
		base, err := url.Parse(strings.TrimSpace(v.Value))
		if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
			return nil, fmt.Errorf("%s is not a URL that begins with http:// or https://", v.Name)
		}
		upstreams = append(upstreams, Upstream{v.Name, base, !given[v.Name]})
	}
	// The default would send what was meant for the older variable's server, and its key, to OpenAI.
	if slices.ContainsFunc(upstreams, func(u Upstream) bool { return u.variable == olderOpenAIVariable && !u.isAt(openAIURL) }) {
		upstreams = slices.DeleteFunc(upstreams, Upstream.isOpenAIByDefault)
	}
	return upstreams, nil
}

func (u Upstream) isAt(address string) bool {
	return strings.TrimSuffix(u.base.String(), "/") == strings.TrimSuffix(address, "/")
}

func (u Upstream) isOpenAIByDefault() bool { return u.isDefault && u.variable == openAIVariable }

// CheckDotenv refuses a .env file whose URL would give way to the recorder's: the key that goes with it would reach another provider.
func CheckDotenv(text string, upstreams []Upstream) error {
	for _, u := range upstreams {
		names := u.variable
		if u.isOpenAIByDefault() {
			names += "|" + olderOpenAIVariable
		}
		settings := regexp.MustCompile(`(?m)^\s*(?:export\s+)?(` + names + `)[ \t]*=[ \t]*["']?([^\s"'#]+)`)
		for _, setting := range settings.FindAllStringSubmatch(text, -1) {
			if u.isDefault && !u.isAt(setting[2]) {
				return fmt.Errorf("the recorder's %s would hide the URL in this file: add --upstream %s=URL", u.variable, setting[1])
			}
		}
	}
	return nil
}

// route is the part of the recorder's URL that chooses this upstream.
func (u Upstream) route() string { return u.variable }

// target is where a request goes, given its escaped path below the route.
func (u Upstream) target(path, query string) *url.URL {
	// Vercel's provider adds /v1 only to a URL that it knows for Anthropic's own.
	if path == "/messages" && u.isAt(anthropicURL) {
		path = "/v1" + path
	}
	target := *u.base
	if path != "" {
		target.RawPath = strings.TrimSuffix(u.base.EscapedPath(), "/") + path
		target.Path, _ = url.PathUnescape(target.RawPath) // Both parts were escaped by net/url.
	}
	if target.RawQuery != "" && query != "" {
		target.RawQuery += "&"
	}
	target.RawQuery += query
	return &target
}
