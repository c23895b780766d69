// Package mapfile parses the files that describe a format as data. docs/maps.md is their manual.
package mapfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// File is a map of version 2.
type File struct {
	Name, Summary string
	// Detect holds for a record that proves the format, and Claims for one that belongs to it once that is proved.
	Detect, Claims Test
	Promises       []string
	Root           Scope
}

// Scope is the sections that apply to a record, or to each item of a list within one.
type Scope struct {
	List     Paths
	Sections []*Section
	Inner    []*Scope
	name     string
}

// HasSection reports whether any section within the scope passes a test.
func (scope *Scope) HasSection(passes func(*Section) bool) bool {
	return slices.ContainsFunc(scope.Sections, passes) ||
		slices.ContainsFunc(scope.Inner, func(inner *Scope) bool { return inner.HasSection(passes) })
}

// Section says what a value holds, if it passes When.
type Section struct {
	When, Failed, Cancelled Test
	Options                 []string
	Labels                  []Label
	Line                    int // of its heading
	paths                   [fieldCount]Paths
}

// Label is where to find a fact about the run.
type Label struct {
	Name  string
	Paths Paths
}

// Field is something that a section finds.
type Field uint8

// The fields.
const (
	ID Field = iota
	Tool
	Arguments
	Result
	Status
	Outcome
	Time
	Start
	End
	Duration
	Seconds
	Conversation
	Batch
	Model
	Role
	Text
	Reasoning
	Message
	Usage
	fieldCount
)

var fieldNames = [fieldCount]string{
	"id", "tool", "arguments", "result", "status", "outcome", "time", "start", "end", "duration_ms", "duration_s",
	"conversation", "batch", "model", "role", "text", "reasoning", "message", "usage",
}

// Has reports whether the section gives a path for any of the fields.
func (s *Section) Has(fields ...Field) bool {
	return slices.ContainsFunc(fields, func(f Field) bool { return s.paths[f] != nil })
}

// IsEmpty reports that the section has no path.
func (s *Section) IsEmpty() bool {
	return s.Labels == nil && !slices.ContainsFunc(s.paths[:], func(paths Paths) bool { return paths != nil })
}

// Get is the value at the first of a field's paths that has one.
func (s *Section) Get(v tape.Value, f Field) tape.Value { return s.paths[f].In(v) }

// HasOption reports whether the section lists an option.
func (s *Section) HasOption(name string) bool { return slices.Contains(s.Options, name) }

// Vocabulary is the words that a map may list.
type Vocabulary struct{ Promises, Options []string }

var versionLine = regexp.MustCompile(`(?m)^\s*version\s*=`)

// IsVersioned tells a map of version 2 or later from one of the first, which states none.
func IsVersioned(text string) bool { return versionLine.MatchString(text) }

type parser struct {
	File
	known   Vocabulary
	section *Section
	line    int
	inBody  bool // a section's heading has come
}

// Parse reads a map. An error is a source.Problem with its line.
func Parse(name, text string, known Vocabulary) (*File, error) {
	p := &parser{known: known, section: &Section{Line: 1}}
	p.Root.Sections = []*Section{p.section}
	for i, line := range strings.Split(text, "\n") {
		p.line = i + 1
		if err := p.readLine(strings.TrimSpace(line)); err != nil {
			return nil, source.Problem{Source: name, Line: p.line, Cause: err.Error()}
		}
	}
	return &p.File, nil
}

func (p *parser) readLine(line string) error {
	if line == "" || line[0] == '#' {
		return nil
	}
	if heading, isHeading := strings.CutPrefix(line, "["); isHeading {
		return p.beginSection(heading)
	}
	name, value, found := strings.Cut(line, "=")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	if !found || value == "" {
		return fmt.Errorf("write %s = VALUE, or a heading in square brackets", name)
	}
	if slices.Contains([]string{"version", "name", "summary", "detect", "claims", "promises"}, name) {
		return p.setOfFile(name, value)
	}
	return p.setOfSection(name, value)
}

// beginSection reads "record]" or "LIST > LIST]".
func (p *parser) beginSection(heading string) error {
	heading, closed := strings.CutSuffix(heading, "]")
	if !closed {
		return errors.New("the heading lacks its ]")
	}
	scope := &p.Root
	for list := range strings.SplitSeq(heading, " > ") {
		list = strings.TrimSpace(list)
		if list == "record" {
			continue
		}
		at := slices.IndexFunc(scope.Inner, func(inner *Scope) bool { return inner.name == list })
		if at < 0 {
			paths, err := parsePaths(list)
			if err != nil {
				return err
			}
			at, scope.Inner = len(scope.Inner), append(scope.Inner, &Scope{List: paths, name: list})
		}
		scope = scope.Inner[at]
	}
	p.section, p.inBody = &Section{Line: p.line}, true
	scope.Sections = append(scope.Sections, p.section)
	return nil
}

func (p *parser) setOfFile(name, value string) (err error) {
	if p.inBody {
		return fmt.Errorf("%s must come before the first heading", name)
	}
	switch name {
	case "version":
		if value != "2" {
			return fmt.Errorf("this crosswire reads maps of version 2, or without a version, and not %s", value)
		}
	case "name":
		p.Name = value
	case "summary":
		p.Summary = value
	case "detect":
		err = p.Detect.add(value)
	case "claims":
		err = p.Claims.add(value)
	case "promises":
		p.Promises, err = appendWords(p.Promises, value, p.known.Promises)
	}
	return err
}

func (p *parser) setOfSection(name, value string) (err error) {
	s := p.section
	switch name {
	case "when":
		return s.When.add(value)
	case "failed":
		return s.Failed.add(value)
	case "cancelled":
		return s.Cancelled.add(value)
	case "options":
		s.Options, err = appendWords(s.Options, value, p.known.Options)
		return err
	}
	if words := strings.Fields(name); len(words) == 2 && words[0] == "label" {
		paths, err := parsePaths(value)
		s.Labels = append(s.Labels, Label{words[1], paths})
		return err
	}
	f := slices.Index(fieldNames[:], name)
	if f < 0 {
		return fmt.Errorf("%q is not a field of a map: the fields are when, failed, cancelled, options, label NAME, %s", name, strings.Join(fieldNames[:], ", "))
	}
	paths, err := parsePaths(value)
	s.paths[f] = append(s.paths[f], paths...)
	return err
}

func appendWords(words []string, list string, known []string) ([]string, error) {
	for word := range strings.SplitSeq(list, ",") {
		word = strings.TrimSpace(word)
		if !slices.Contains(known, word) {
			return nil, fmt.Errorf("%q is not one of %s", word, strings.Join(known, ", "))
		}
		words = append(words, word)
	}
	return words, nil
}
