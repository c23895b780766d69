// Package pyrepr turns what Python prints of a value into JSON.
package pyrepr

import (
	"errors"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// ClassKey is the member that holds the class of an object printed as Name(field=value).
const ClassKey = "__class__"

// The ways in which text is not a repr.
var (
	ErrCut    = errors.New("the Python value is cut off")
	ErrSyntax = errors.New("not a Python value")
)

// ToJSON converts the value at the start of text, and returns where it ends or
// where it breaks. Line breaks between tokens are kept, so line numbers stay true.
func ToJSON(text string) (json string, end int, err error) {
	c := converter{text: text}
	if !c.value(0) {
		if c.at >= len(text) {
			return "", len(text), ErrCut
		}
		return "", c.at, ErrSyntax
	}
	return string(c.out), c.at, nil
}

type converter struct {
	text string
	at   int
	out  []byte
}

// peek skips white space, and is zero at the end.
func (c *converter) peek() byte {
	for ; c.at < len(c.text); c.at++ {
		switch b := c.text[c.at]; b {
		case '\n':
			c.out = append(c.out, b)
		case ' ', '\t', '\r':
		default:
			return b
		}
	}
	return 0
}

func (c *converter) value(depth int) bool {
	switch first := c.peek(); {
	case depth >= tape.MaxDepth:
		return false
	case first == '{':
		return c.sequence("{", '}', "}", func() bool { return c.member(depth) })
	case first == '[':
		return c.sequence("[", ']', "]", func() bool { return c.value(depth + 1) })
	case first == '(':
		return c.parenthesised(depth)
	case first == '<':
		return c.opaque(depth)
	case c.startsString():
		return c.strings()
	}
	return c.atom(depth)
}

// sequence converts elements with commas between them, from the bracket at c.at to closer.
func (c *converter) sequence(opening string, closer byte, closing string, element func() bool) bool {
	c.at++
	c.out = append(c.out, opening...)
	for first := len(opening) == 1; c.peek() != closer; first = false {
		if !first {
			c.out = append(c.out, ',')
		}
		if !element() {
			return false
		}
		if next := c.peek(); next == ',' {
			c.at++
		} else if next != closer {
			return false
		}
	}
	c.at++
	c.out = append(c.out, closing...)
	return true
}

func (c *converter) member(depth int) bool {
	if c.startsString() {
		if !c.strings() {
			return false
		}
	} else if key := c.word(); key != "" && tape.Parse(key).Kind() == tape.Number {
		c.out = tape.AppendQuoted(c.out, key)
	} else {
		return false
	}
	if c.peek() != ':' {
		return false
	}
	c.at++
	c.out = append(c.out, ':')
	return c.value(depth + 1)
}

// parenthesised is a tuple, or a string that pprint broke into lines.
func (c *converter) parenthesised(depth int) bool {
	start := *c
	if c.at++; c.peek() != 0 && c.startsString() && c.strings() && c.peek() == ')' {
		c.at++
		return true
	}
	*c = start
	return c.sequence("[", ')', "]", func() bool { return c.value(depth + 1) })
}

// opaque is an enum's <Role.USER: 'user'>, which stands for its value, or an <object at 0x1>, which is text.
func (c *converter) opaque(depth int) bool {
	const longest = 200
	inside, _, closed := strings.Cut(c.text[c.at+1:min(len(c.text), c.at+longest)], ">")
	if !closed || strings.Contains(inside, "\n") {
		return false
	}
	end := c.at + len(inside) + 2
	if name, _, isEnum := strings.Cut(inside, ": "); isEnum {
		if c.at += len(name) + 2; !c.value(depth + 1) {
			return false
		}
	} else {
		c.out = tape.AppendQuoted(c.out, c.text[c.at:end])
	}
	c.at = max(c.at, end)
	return true
}

func (c *converter) word() string {
	start := c.at
	for c.at < len(c.text) && isWordByte(c.text[c.at]) {
		c.at++
	}
	return c.text[start:c.at]
}

func isWordByte(b byte) bool {
	return b|0x20-'a' < 26 || b-'0' < 10 || b == '_' || b == '.' || b == '-' || b == '+'
}

var constants = map[string]string{
	"None": "null", "True": "true", "False": "false", "nan": "NaN", "inf": "Infinity", "-inf": "-Infinity",
	"null": "null", "true": "true", "false": "false",
}

func (c *converter) atom(depth int) bool {
	word := c.word()
	switch {
	case word != "" && strings.HasPrefix(c.text[c.at:], "("):
		return c.object(word, depth)
	case constants[word] != "":
		word = constants[word]
	case tape.Parse(word).Kind() != tape.Number:
		return false
	}
	c.out = append(c.out, word...)
	return true
}

// object converts Name(field=value). Arguments without a name, as in a date's repr, are numbered.
func (c *converter) object(class string, depth int) bool {
	position := 0
	return c.sequence(`{"`+ClassKey+`":"`+class+`"`, ')', "}", func() bool {
		start := c.at
		name := c.word()
		if name != "" && strings.HasPrefix(c.text[c.at:], "=") {
			c.at++
		} else {
			c.at, name = start, strconv.Itoa(position)
			position++
		}
		c.out = append(tape.AppendQuoted(c.out, name), ':')
		return c.value(depth + 1)
	})
}
