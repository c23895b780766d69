// Package syntax finds the comments, strings, numbers and keywords of code. It reads a line at a time and
// knows no grammar, since a log holds fragments.
package syntax

import (
	"slices"
	"strings"
)

// Kind is what a token is.
type Kind uint8

// The kinds.
const (
	Comment Kind = iota
	String
	Literal
	Keyword
)

// Token is some bytes of a line.
type Token struct {
	Start, End int
	Kind       Kind
}

// Lexer reads the lines of one text in order. Without a language it finds nothing.
type Lexer struct {
	Language *Language
	open     *enclosure // that the last line did not close
}

// Line gives the tokens of the next line.
func (l *Lexer) Line(line string) []Token {
	const longest = 16 << 10 // beyond which a line is data
	if l.Language == nil || len(line) > longest {
		return nil
	}
	var tokens []Token
	for at := 0; at < len(line); {
		end, kind, found := l.next(line, at)
		if found {
			tokens = append(tokens, Token{at, end, kind})
		}
		at = end
	}
	return tokens
}

func (l *Lexer) next(line string, at int) (end int, kind Kind, found bool) {
	if e := l.open; e != nil {
		end, closed := e.end(line, at)
		if closed {
			l.open = nil
		}
		return end, e.kind, true
	}
	if isWord(line[at]) {
		return l.word(line, at)
	}
	for i := range l.Language.enclosures {
		e := &l.Language.enclosures[i]
		if !e.opensAt(line, at) {
			continue
		}
		end, closed := e.end(line, at+len(e.open))
		if !closed && e.spansLines {
			l.open = e
		}
		if closed || e.spansLines {
			return end, e.kind, true
		}
	}
	return at + 1, 0, false
}

func (l *Lexer) word(line string, at int) (end int, kind Kind, found bool) {
	end = at
	for end < len(line) && (isWord(line[end]) || strings.IndexByte(l.Language.inWords, line[end]) >= 0) {
		end++
	}
	word := line[at:end]
	if l.Language.anyCase {
		word = strings.ToLower(word)
	}
	isNumber := '0' <= word[0] && word[0] <= '9'
	if isNumber || slices.Contains(constants, word) {
		return end, Literal, true
	}
	isMember := at > 0 && (line[at-1] == '.' || line[at-1] == '-')
	return end, Keyword, !isMember && slices.Contains(l.Language.keywords, word)
}

func isWord(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c >= 0x80
}

// enclosure is a comment or a string. One without a close ends with its line.
type enclosure struct {
	open, close string
	kind        Kind
	spansLines  bool
	raw         bool // a backslash escapes nothing
}

func (e *enclosure) opensAt(line string, at int) bool {
	if !strings.HasPrefix(line[at:], e.open) {
		return false
	}
	switch {
	case at == 0:
		return true
	case e.open == "#": // not in $# or a URL
		return line[at-1] == ' ' || line[at-1] == '\t'
	case e.open == "'": // not in "don't" or &'a, but in f'{x}'
		return line[at-1] != '&' && (at < 2 || !isWord(line[at-1]) || !isWord(line[at-2]))
	case e.kind == Comment: // not in a URL or a glob
		return line[at-1] != ':' && line[at-1] != '*' && !isWord(line[at-1])
	}
	return true
}

func (e *enclosure) end(line string, at int) (end int, closed bool) {
	for ; at < len(line) && e.close != ""; at++ {
		if strings.HasPrefix(line[at:], e.close) {
			return at + len(e.close), true
		}
		if line[at] == '\\' && !e.raw {
			at++
		}
	}
	return len(line), e.close == ""
}
