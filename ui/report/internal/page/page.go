// Package page writes reports as one HTML file, with no script and nothing to fetch.
// Only html/template puts a log's text into it, after plain has made control characters visible.
package page

import (
	"bytes"
	_ "embed"
	"html/template"
	"sync"

	"github.com/crosswire-tui/crosswire/internal/plain"
)

//go:embed page.html
var source string

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"text": plain.Line, "count": plain.Count}).Parse(source))
})

// Incident is the page of a triage report.
type Incident struct {
	Overview string
	Causes   []Cause
	Tables   []Table
	Limits   []string
}

// Cause is one cause, with a scene from its first example.
type Cause struct {
	Number, Traces                  int
	Severity                        string
	Headline, Rules, Extent, Shared string
	Chart                           *Chart
	Example                         Scene
	// Others are the places of more examples.
	Others []string
}

// Table has its column titles in the first row.
type Table struct {
	Title string
	Rows  [][]string
}

// Trace is the part of a page that shows one exported trace.
type Trace struct {
	Name     string
	Remarks  []string
	Findings []Scene
	Batches  []*Wires
	// LeftOut says what there was no room for.
	LeftOut []string
}

// AppendHead begins a page. HTML needs no end, so any number of parts may follow.
func AppendHead(out []byte, title string) []byte { return execute(out, "head", title) }

// AppendIncident appends the body of a triage report.
func AppendIncident(out []byte, incident Incident) []byte { return execute(out, "incident", incident) }

// AppendTrace appends one trace.
func AppendTrace(out []byte, t Trace) []byte { return execute(out, "trace", t) }

func execute[T string | Incident | Trace](out []byte, name string, data T) []byte {
	buffer := bytes.NewBuffer(out)
	if err := templates().ExecuteTemplate(buffer, name, data); err != nil {
		panic(err) // The templates are ours, and a buffer takes any write.
	}
	return buffer.Bytes()
}
