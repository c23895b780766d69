package mapfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// Path finds a value in a record. It is in gjson's syntax, or is a literal in double quotes.
type Path struct {
	text    string
	keys    []string // of a path that only names members, which needs no search of the record's text
	literal tape.Value
	isWord  bool // only the first word of the value is wanted
}

// NewPath takes any text: one that names nothing finds nothing.
func NewPath(text string) Path {
	p := Path{text: text}
	keys := strings.Split(text, ".")
	isIndex := func(key string) bool { return strings.Trim(key, "0123456789") == "" }
	if !strings.ContainsAny(text, `\*?#@|[{!`) && !slices.ContainsFunc(keys, isIndex) {
		p.keys = keys
	}
	return p
}

func parsePath(text string) (Path, error) {
	if whole, isWord := strings.CutSuffix(text, "|@word"); isWord {
		p, err := parsePath(whole)
		p.isWord = true
		return p, err
	}
	switch {
	case text == "":
		return Path{}, errors.New("a path is missing")
	case text[0] == '"':
		literal := tape.Parse(text)
		if literal.Kind() != tape.String {
			return Path{}, fmt.Errorf("%s is not a JSON string", text)
		}
		return Path{literal: literal}, nil
	case strings.Count(text, "(") != strings.Count(text, ")"), strings.Count(text, "{") != strings.Count(text, "}"):
		return Path{}, fmt.Errorf("the brackets of %s do not match", text)
	case strings.Contains(text, " # "):
		return Path{}, errors.New("a comment needs a line of its own")
	case strings.HasPrefix(text, "$."):
		return Path{}, fmt.Errorf("paths are gjson's, which start with no $: write %s", text[len("$."):])
	case strings.ContainsAny(text, " =") && !strings.ContainsAny(text, `(\{@`):
		return Path{}, fmt.Errorf(`%q is not a path: write a space in a key as "\ "`, text)
	}
	return NewPath(text), nil
}

func (p *Path) String() string { return p.text }

// In is the value at the path, or the absent Value.
func (p *Path) In(v tape.Value) tape.Value {
	found := p.find(v)
	if !p.isWord {
		return found
	}
	for word := range strings.FieldsSeq(found.Str()) {
		return found.Derive(tape.Quote(word))
	}
	return tape.Value{}
}

func (p *Path) find(v tape.Value) tape.Value {
	switch {
	case p.keys != nil:
		for _, key := range p.keys {
			v = v.Get(key)
		}
		return v
	case p.literal.Exists():
		return v.Derive(p.literal.Raw())
	case p.text == "@this":
		return v
	}
	found := gjson.Get(v.Raw(), p.text)
	if !found.Exists() {
		return tape.Value{}
	}
	// What a modifier or a query made has no place in the log.
	if located := v.Locate(v.Offset() + found.Index); located.Raw() == found.Raw {
		return located
	}
	return v.Derive(cmp.Or(found.Raw, found.String()))
}

// Paths are the places where a value may be.
type Paths []Path

// parsePaths reads "PATH | PATH".
func parsePaths(text string) (paths Paths, err error) {
	for one := range strings.SplitSeq(text, " | ") {
		path, err := parsePath(strings.TrimSpace(one))
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// In is the value at the first path that has one. An empty text or list counts only if no path has more.
func (paths Paths) In(v tape.Value) (empty tape.Value) {
	for i := range paths {
		switch found := paths[i].In(v); {
		case found.Raw() == `""`, found.Raw() == "[]":
			empty = found
		case found.Exists():
			return found
		}
	}
	return empty
}

// Test holds if any of its lines does, and a line if all of its conditions do.
type Test []testLine

type testLine struct {
	conditions []condition
	// keys are those that the line cannot hold without. Every record meets every map, and this turns most away.
	keys tape.Keys
}

// condition is "PATH", "!PATH", "PATH == A | B" or "PATH != A | B". A value that ends in * is a prefix.
type condition struct {
	path    Path
	values  []string
	negated bool
}

func (t *Test) add(line string) error {
	var all testLine
	for text := range strings.SplitSeq(line, " && ") {
		c, err := parseCondition(strings.TrimSpace(text))
		if err != nil {
			return err
		}
		all.conditions = append(all.conditions, c)
		if !c.negated && c.path.keys != nil {
			all.keys = all.keys.With(c.path.keys[0])
		}
	}
	*t = append(*t, all)
	return nil
}

func parseCondition(text string) (c condition, err error) {
	if strings.Contains(text, " || ") {
		return c, errors.New("a test has no ||: write PATH == A | B, or give the test on several lines")
	}
	path, values, compares := strings.Cut(text, " == ")
	if !compares {
		path, values, c.negated = strings.Cut(text, " != ")
		compares = c.negated
	}
	if !compares && strings.Contains(path, "=") && !strings.ContainsAny(path, `(\{@`) {
		return c, fmt.Errorf("%q is not a test: write PATH == VALUE or PATH != VALUE, with the spaces", text)
	}
	if compares {
		for value := range strings.SplitSeq(values, "|") {
			c.values = append(c.values, strings.Trim(value, ` "`))
		}
	} else {
		path, c.negated = strings.CutPrefix(path, "!")
	}
	c.path, err = parsePath(strings.TrimSpace(path))
	return c, err
}

// Holds is false for an empty Test.
func (t Test) Holds(v tape.Value) bool {
	keys := v.Keys()
	for i := range t {
		if keys.MayHave(t[i].keys) && allHold(t[i].conditions, v) {
			return true
		}
	}
	return false
}

func allHold(line []condition, v tape.Value) bool {
	for i := range line {
		if line[i].matches(v) == line[i].negated {
			return false
		}
	}
	return true
}

func (c *condition) matches(v tape.Value) bool {
	found := c.path.In(v)
	if !found.Exists() {
		return false
	}
	if c.values == nil {
		return found.Kind() != tape.False
	}
	text := found.Text()
	if number, isNumber := found.Float(); isNumber && found.Kind() == tape.Number && strings.Contains(text, ".") {
		text = strconv.FormatFloat(number, 'f', -1, 64) // 0.0 is 0.
	}
	return slices.ContainsFunc(c.values, func(value string) bool {
		prefix, isPrefix := strings.CutSuffix(value, "*")
		return text == value || isPrefix && strings.HasPrefix(text, prefix)
	})
}
