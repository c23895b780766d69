package cli

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/xeipuuv/gojsonschema"

	"github.com/crosswire-tui/crosswire/ui/report"
)

// hostile would be obeyed by a terminal, by Markdown, by XML and by a workflow.
const hostile = `\u001b]0;x\u0007\u009b2J\u202e\u0000\n::error::x\n# h\n` + "```" + ` <img src=x> ]]> [a](b) %0A | @all`

func hostileLogs(t *testing.T) string {
	directory, name := t.TempDir(), "odd.json"
	if runtime.GOOS != "windows" {
		name = "a\x1b[2J\u202e\n::error::<img src=x>,`.json"
	}
	log := strings.ReplaceAll(`{"id":"X","model":"X","messages":[{"role":"user","content":"X"},
		{"role":"assistant","tool_calls":[{"id":"X","function":{"name":"X","arguments":"X"}},{"id":"2","function":{"name":"X","arguments":"{}"}}]},
		{"role":"tool","tool_call_id":"2","content":"X"},{"role":"tool","tool_call_id":"2","content":"X"},{"role":"tool","tool_call_id":"noX","content":"X"}]}`, "X", hostile)
	for file, text := range map[string]string{name: log + "\n{\"broken", name + "2": `{"` + hostile + `":1}`} {
		if err := os.WriteFile(filepath.Join(directory, file), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return directory
}

func output(words ...string) (stdout, stderr string) {
	var out, problems strings.Builder
	command := exec.Command("crosswire", words...)
	command.Stdout, command.Stderr = &out, &problems
	_ = command.Run() // The tests judge the output.
	return out.String(), problems.String()
}

func TestTextFromALogStaysText(t *testing.T) {
	logs := hostileLogs(t)
	files, _ := os.ReadDir(logs)
	log := filepath.Join(logs, files[0].Name())
	commands := [][]string{
		{logs}, {"export", logs}, {"export", "--format", "jsonl", logs}, {"check", log + "2"}, {"check", log + "3"},
		{"diff", "../../samples/healthy.jsonl", log}, {"repair", log, "-o", os.DevNull}, {"expect", log},
	}
	for _, format := range report.Formats() {
		commands = append(commands, []string{"check", "--format", format.Name, logs})
	}
	for _, format := range report.TriageFormats() {
		commands = append(commands, []string{"triage", "--format", format.String(), logs})
	}
	for _, words := range commands {
		stdout, stderr := output(words...)
		all := stdout + stderr
		obeyed := func(r rune) bool {
			return r != '\n' && (r != '\t' || !slices.Contains(words, "tsv")) && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
		}
		if all == "" || strings.ContainsFunc(all, obeyed) || strings.Contains(all, "\n::error::") || strings.Contains(all, "\n# h") {
			t.Errorf("%q printed %q", words, all)
		}
		if words[0] == "export" && len(words) == 2 || slices.Contains(words, "markdown") {
			if prose := withoutCode(stdout); strings.Contains(prose, "<img") || strings.Contains(prose, "[a](b)") || strings.Contains(prose, "@all") {
				t.Errorf("%q printed live Markdown:\n%s", words, prose)
			}
		}
	}
}

// withoutCode drops Markdown's code spans and blocks: each ends at a run of backticks as long as its first.
func withoutCode(text string) (prose string) {
	open := ""
	for _, token := range regexp.MustCompile("(?s)`+|\\\\.|.").FindAllString(text, -1) {
		switch {
		case open == "" && token[0] == '`':
			open = token
		case open == "":
			prose += token
		case token == open:
			open = ""
		}
	}
	return prose
}

// validateSARIF holds a report to the SARIF 2.1.0 schema. That is a constant in go-sarif, whose own Validate takes only reports that it built.
func validateSARIF(report string) error {
	directory, err := exec.Command("go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Output()
	if err != nil {
		return err
	}
	code, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(directory)), "schema.go"))
	if err != nil {
		return err
	}
	schema := code[bytes.IndexByte(code, '`')+1 : bytes.LastIndexByte(code, '`')]
	outcome, err := gojsonschema.Validate(gojsonschema.NewBytesLoader(schema), gojsonschema.NewStringLoader(report))
	if err == nil && !outcome.Valid() {
		err = fmt.Errorf("%v", outcome.Errors())
	}
	return err
}

func TestReportsAreWellFormed(t *testing.T) {
	for _, logs := range []string{hostileLogs(t), "../../samples", "../../samples/healthy.jsonl"} {
		text, _ := output("check", "--format", "sarif", logs)
		if err := validateSARIF(text); err != nil {
			t.Errorf("SARIF of %s: %v", logs, err)
		}
		var document struct {
			Traces  []json.RawMessage
			Summary struct{ Traces, Errors, Warnings int }
		}
		if text, _ = output("check", "--format", "json", logs); json.Unmarshal([]byte(text), &document) != nil || len(document.Traces) != document.Summary.Traces {
			t.Errorf("JSON of %s:\n%s", logs, text)
		}
		var suites struct {
			Failures []struct{} `xml:"testsuite>testcase>failure"`
		}
		faults := document.Summary.Errors + document.Summary.Warnings
		if text, _ = output("check", "--format", "junit", logs); xml.Unmarshal([]byte(text), &suites) != nil || len(suites.Failures) != faults {
			t.Errorf("JUnit of %s:\n%s", logs, text)
		}
	}
	if text, _ := output("check", "--format", "github", "../../samples/orphan-result.json"); !strings.HasPrefix(text, "::error file=../../samples/orphan-result.json,line=4,title=orphan-result::A result") {
		t.Error(text)
	}
}
