package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// attack would run in a page, in an attribute, a title, a style or a drawing. It is spelled for a JSON string.
const attack = `\"'></title></style></svg><script>document.title='ran'</script><img src=x onerror=document.title='ran'>`

func attackedPages(t *testing.T) (pages []string) {
	log := strings.ReplaceAll(`{"id":"X","model":"X","metadata":{"team":"X"},"messages":[{"role":"user","content":"X"},
		{"role":"assistant","tool_calls":[{"id":"1X","function":{"name":"X","arguments":"{\"city\":\"Oslo\"}"}},
			{"id":"2","function":{"name":"X","arguments":"{\"city\":\"Lima\"}"}},{"id":"3","function":{"name":"pay","arguments":"X"}}]},
		{"role":"tool","tool_call_id":"2","content":"7215 units"},{"role":"tool","tool_call_id":"1X","content":"3968 units"},
		{"role":"tool","tool_call_id":"3","content":"Error: X"},{"role":"tool","tool_call_id":"noX","content":"X"},
		{"role":"assistant","content":"Oslo has 7215 units <img src=x>. Lima has 3968 units."}]}`, "X", attack)
	path := filepath.Join(t.TempDir(), "log.json")
	if err := os.WriteFile(path, []byte(log), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, words := range [][]string{{"triage", "--by", "team"}, {"export"}} {
		page, problems := output(append(words, "--format", "html", path)...)
		if !strings.Contains(page, "<mark>7215</mark>") || !strings.Contains(page, `<path class="selected" d="M0 1C5 1 5 3 10 3"/>`) {
			t.Fatalf("%s lacks the marked value or its crossed wire: %s\n%s", words[0], problems, page)
		}
		pages = append(pages, page)
	}
	return pages
}

var liveMarkup = regexp.MustCompile(`<script|<img|<title>ran`)

func TestAPageHoldsNoMarkupOfALog(t *testing.T) {
	for _, page := range attackedPages(t) {
		if liveMarkup.MatchString(page) || !strings.Contains(page, "&lt;script&gt;") {
			t.Error(page)
		}
	}
}

func TestABrowserShowsHostileTextAsText(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("Chromium is not installed")
	}
	for _, page := range attackedPages(t) {
		// Without the policy, the escaping alone has to hold.
		directory := t.TempDir()
		path := filepath.Join(directory, "page.html")
		if err := os.WriteFile(path, []byte(strings.Replace(page, "Content-Security-Policy", "none", 1)), 0o600); err != nil {
			t.Fatal(err)
		}
		dom, err := exec.CommandContext(t.Context(), browser, "--headless", "--no-sandbox", "--disable-gpu", "--user-data-dir="+directory,
			"--disable-background-networking", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND", "--dump-dom", "file://"+path).Output()
		if err != nil || liveMarkup.Match(dom) || !strings.Contains(string(dom), "&lt;script&gt;") {
			t.Errorf("%v\n%s", err, dom)
		}
	}
}
