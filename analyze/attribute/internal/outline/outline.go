// Package outline finds how the sentences of an answer depend on each other:
// which heading, list item, table row or JSON object each one stands under.
package outline

import (
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// None is a link to no sentence.
const None = -1

// Link is how a sentence follows the one before it.
type Link uint8

// The links, from the loosest.
const (
	Apart     Link = iota // another paragraph, item or member
	NextLine              // the next line of a paragraph, or the next item of a list
	Continues             // the same line
)

// Sentence is a sentence, a table cell, a JSON member, or a record: a row or an
// object, which has no tokens of its own. Links lead to earlier sentences only.
type Sentence struct {
	From, To   int32 // its tokens
	Start, End int32 // its bytes
	Line       int32 // the same for the sentences of one line
	Under      int32 // the heading, label, item or record that it stands under
	Column     int32 // the head of its table column
	Before     int32 // the sentence before it on its own level
	Record     int32 // the record that it may name
	Link       Link  // to Before
}

// Outline holds the sentences of one text, in order. Its memory is reused.
type Outline struct {
	Sentences []Sentence

	text    string
	tokens  []lex.Token
	next    int // the first token that no sentence has passed
	line    int32
	doc     tape.Doc
	openers [2][]opener // reused by the text, and by a JSON string in it
	// notJSONBefore keeps broken JSON from being parsed again at each of its lines.
	notJSONBefore int
}

// Read outlines a text, given its tokens.
func (o *Outline) Read(text string, tokens []lex.Token) {
	o.Sentences, o.text, o.tokens = o.Sentences[:0], text, tokens
	o.next, o.line, o.notJSONBefore = 0, 0, 0
	o.prose(0, len(text), "\n", place{None, None, Apart})
	o.text, o.tokens = "", nil
}

// place is where the next sentence goes.
type place struct {
	under, before int32
	link          Link
}

// take passes the tokens that start before end, and returns those from start on.
func (o *Outline) take(start, end int) (from, to int) {
	tokens := o.tokens
	for from = o.next; from < len(tokens) && int(tokens[from].Start) < start; {
		from++
	}
	for to = from; to < len(tokens) && int(tokens[to].Start) < end; {
		to++
	}
	o.next = to
	return from, to
}

func (o *Outline) add(from, to, start, end int, at place) int32 {
	if from < to {
		end = max(end, int(o.tokens[to-1].End))
	}
	o.Sentences = append(o.Sentences, Sentence{
		From: int32(from), To: int32(to), Start: int32(start), End: int32(end), Line: o.line,
		Under: at.under, Before: at.before, Link: at.link, Column: None, Record: None,
	})
	return int32(len(o.Sentences) - 1)
}

// whole adds a run of the text as one sentence.
func (o *Outline) whole(start, end int, at place) int32 {
	from, to := o.take(start, end)
	return o.add(from, to, start, end, at)
}

// sentences adds those of one line, and returns the last.
func (o *Outline) sentences(start, end int, at place) int32 {
	from, to := o.take(start, end)
	for i := from + 1; i < to; i++ {
		if token := &o.tokens[i]; token.After(lex.Stop) && o.startsSentence(&o.tokens[i-1], token) {
			cut := o.cutBetween(&o.tokens[i-1], token)
			at.before, at.link = o.add(from, i, start, cut, at), Continues
			from, start = i, cut
		}
	}
	return o.add(from, to, start, end, at)
}

func (o *Outline) startsSentence(previous, token *lex.Token) bool {
	if token.Kind == lex.Word && o.text[token.Start]-'a' < 26 {
		return false
	}
	// The "g" of "e.g." and the "ext" of "(ext. 12)" are abbreviations.
	short := previous.Kind == lex.Word && (previous.Len() == 1 && previous.After(lex.Joint) || previous.After(lex.Open) && !token.After(lex.Close))
	return o.text[previous.End] != '.' || !short && !cue.Of(previous).Has(cue.Abbreviation)
}

// cutBetween leaves closing marks with the sentence before, and opening ones with the next.
func (o *Outline) cutBetween(previous, token *lex.Token) int {
	for at := int(token.Start) - 1; at >= int(previous.End); at-- {
		if o.text[at] == ' ' {
			return at
		}
	}
	return int(token.Start)
}
