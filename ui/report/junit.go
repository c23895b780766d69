package report

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

// junit has a suite for each trace, with a failed case for each error or warning, or else one that passed.
var junit = &Format{
	Name:  "junit",
	head:  func(out []byte) []byte { return append(out, xml.Header+`<testsuites name="crosswire">`+"\n"...) },
	trace: appendJUnitSuite,
	foot:  appendJUnitFoot,
}

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
	Notes    string      `xml:"system-out,omitempty"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Details string `xml:",chardata"`
}

func (s junitSuite) appendTo(out []byte) []byte {
	s.Tests = len(s.Cases)
	encoded, err := xml.MarshalIndent(s, "  ", "  ")
	if err != nil {
		panic(err) // It holds only strings and counts.
	}
	return append(append(out, encoded...), '\n')
}

func appendJUnitSuite(out []byte, t *digest.Trace, _ Style) []byte {
	suite := junitSuite{Name: traceName(t)}
	var notes []string
	for _, f := range t.Findings {
		if f.Severity == digest.Note {
			notes = append(notes, fmt.Sprintf("%s: %s [%s]", findingPlace(f), f.Message, f.Rule))
			continue
		}
		suite.Failures++
		suite.Cases = append(suite.Cases, junitCase{
			Name: fmt.Sprintf("%d. %s, %s", suite.Failures, f.Rule, findingPlace(f)), Class: suite.Name,
			Failure: &junitOutcome{f.Message, f.Rule, string(appendDetails(nil, f, Style{}))},
		})
	}
	if suite.Notes = strings.Join(notes, "\n"); suite.Cases == nil {
		suite.Cases = []junitCase{{Name: "tool calls", Class: suite.Name}}
	}
	return suite.appendTo(out)
}

func appendJUnitFoot(out []byte, end Summary, _ Style) []byte {
	suite := junitSuite{Name: "input", Errors: len(end.Problems)}
	for _, p := range end.Problems {
		name := fmt.Sprintf("%s:%d", plain.Line(p.Source), p.Line)
		suite.Cases = append(suite.Cases, junitCase{Name: name, Class: suite.Name, Error: &junitOutcome{Message: plain.Line(p.Cause), Type: "input"}})
	}
	if suite.Errors > 0 {
		out = suite.appendTo(out)
	}
	return append(out, "</testsuites>\n"...)
}
