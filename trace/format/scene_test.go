package format_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"text/template"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// scene is one batch of calls to a weather tool, and what follows it.
type scene struct {
	Question, Answer      string
	Calls                 []sceneCall
	Results               []sceneResult
	Earlier, Start, Later stamp
}

type sceneCall struct {
	ID, City, Arguments string
	Result              *sceneResult
}

type sceneResult struct {
	ID, Text string
	End      stamp
}

func (r sceneResult) Took() time.Duration { return time.Duration(r.End-start) * time.Millisecond }

type stamp int64

func (s stamp) Millis() int64 { return int64(s) }
func (s stamp) String() string {
	return time.UnixMilli(int64(s)).UTC().Format("2006-01-02T15:04:05.000Z")
}

const (
	start        = stamp(1_780_000_000_000)
	resultPeriod = 100 * time.Millisecond
)

var (
	cities    = []string{"Lisbon", "Oslo", "Cairo", "Quito", "Hanoi", "Perth"}
	forecasts = []string{"Sunny, 24-31 degrees", "Drizzle, 9-14 degrees", "Hazy, 33-38 degrees", "Foggy, 11-17 degrees", "Humid, 27-35 degrees", "Windy, 16-22 degrees"}
)

func callID(city int) string { return "call_" + strings.ToLower(cities[city]) + "7Qx2mZ" }

// newScene asks for the first cities, and answers those of order in that order.
func newScene(calls int, answer string, order ...int) scene {
	s := scene{Question: "How is the weather in " + strings.Join(cities[:calls], " and ") + "?", Answer: answer, Earlier: start - 900, Start: start, Later: start + 5000}
	for i, city := range order {
		s.Results = append(s.Results, sceneResult{callID(city), forecasts[city], start + stamp(resultPeriod.Milliseconds())*stamp(i+1)})
	}
	for city := range calls {
		call := sceneCall{ID: callID(city), City: cities[city], Arguments: fmt.Sprintf(`{"city":%q}`, cities[city])}
		if at := slices.Index(order, city); at >= 0 {
			call.Result = &s.Results[at]
		}
		s.Calls = append(s.Calls, call)
	}
	return s
}

// shape is one way to write a scene.
type shape struct {
	name, format string
	marks        []string // "timed", and the scenarios that it cannot express
	template     *template.Template
}

func (s shape) has(mark string) bool { return slices.Contains(s.marks, mark) }

func shapes(t testing.TB) []shape {
	archive, err := txtar.ParseFile("testdata/shapes.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var all []shape
	for _, file := range archive.Files {
		words := strings.Fields(file.Name)
		s := shape{name: words[0], marks: words[1:]}
		s.format, _, _ = strings.Cut(s.name, "/")
		s.template = template.New(s.name)
		template.Must(s.template.Funcs(template.FuncMap{
			"q":      strconv.Quote,
			"list":   func(words ...string) []string { return words },
			"inner":  func(name string, of scene) string { return render(s.template.Lookup(name), of) },
			"gzip64": func(text string) string { return base64.StdEncoding.EncodeToString([]byte(gzipped(text))) },
		}).Parse(string(file.Data)))
		all = append(all, s)
	}
	return all
}

var lastComma = regexp.MustCompile(`,(\s*\])`)

func render(t *template.Template, s scene) string {
	var out strings.Builder
	if err := t.Execute(&out, s); err != nil {
		panic(err)
	}
	return lastComma.ReplaceAllString(out.String(), "$1")
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	w.Close()
	return out.String()
}

func (s shape) options() format.Options {
	if s.format != "map" {
		return format.Options{}
	}
	m := new(format.Map)
	if err := m.Set("id=job.ref,tool=job.fn,arguments=job.with,result=gave,status=failed,time=at,role=who,text=says"); err != nil {
		panic(err)
	}
	return format.Options{Map: m}
}

// readAll returns a log's traces, and its problems, minor ones too.
func readAll(t testing.TB, input io.Reader, options format.Options) (traces []*trace.Trace, problems []string) {
	log := source.FromReader("log", input)
	t.Cleanup(func() { log.Close() })
	format.Read(log, options, format.Hooks{
		Begin:   func(t *trace.Trace) { traces = append(traces, t) },
		Problem: func(p source.Problem) { problems = append(problems, p.Error()) },
	})
	return traces, problems
}

func readOne(t *testing.T, text string, options format.Options) *trace.Trace {
	t.Helper()
	traces, problems := readAll(t, strings.NewReader(text), options)
	if len(traces) != 1 || problems != nil {
		t.Fatalf("got %d traces and the problems %q from:\n%s", len(traces), problems, text)
	}
	return traces[0]
}

// rulesOf lists the rules that a trace breaks, notes too.
func rulesOf(t *trace.Trace) string {
	var rules []string
	for _, f := range analyze.Check(t) {
		rules = append(rules, f.Rule.Name)
	}
	return strings.Join(rules, " ")
}

// outline is each trace's calls with their status and payload, and its findings.
func outline(traces []*trace.Trace) string {
	var lines []string
	for _, t := range traces {
		var calls []string
		for _, call := range t.Calls {
			text := fmt.Sprintf("%s:%s", call.Tool, call.Status())
			if call.Result != nil {
				text += "=" + t.Text(call.Result.Payload)
			}
			calls = append(calls, text)
		}
		lines = append(lines, strings.TrimSpace(strings.Join(calls, " ")+" | "+rulesOf(t)))
	}
	return strings.Join(lines, "\n")
}
