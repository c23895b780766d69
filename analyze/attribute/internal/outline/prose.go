package outline

import "strings"

// Ranks order the lines that others can stand under: a line ends all those of its rank or more.
// Markdown headings have ranks 1 to 6, and indentation adds to the rest.
const (
	titleRank = 10 // a line all in bold
	textRank  = 20
	itemRank  = 21
	perIndent = 4
)

// opener is a line that later ones may stand under.
type opener struct {
	sentence int32
	rank     int
	label    bool // it is no full sentence, so the plain lines that follow are its own
}

// page is the state of one run of lines.
type page struct {
	outer   place
	open    []opener
	blank   bool    // the line before was empty
	columns []int32 // the head of the current table
}

// prose reads Markdown or plain text. Inside a JSON string, newline is the escape.
func (o *Outline) prose(start, end int, newline string, at place) (last int32) {
	open := &o.openers[len(newline)-1]
	p := page{outer: at, open: (*open)[:0]}
	for start < end {
		line, _, _ := strings.Cut(o.text[start:end], newline)
		indent := 0
		for indent < len(line) && (line[indent] == ' ' || line[indent] == '\t' || line[indent] == '>') {
			indent++
		}
		o.line++
		if next, ok := o.embedded(&p, start+indent, end, newline == "\n"); ok {
			start = next
			continue
		}
		o.readLine(&p, start+indent, trimBlanks(line[indent:]), indent)
		start += len(line) + len(newline)
	}
	if *open = p.open; len(p.open) == 0 {
		return at.before
	}
	return p.open[0].sentence
}

func trimBlanks(line string) string {
	for n := len(line); n > 0 && (line[n-1] == ' ' || line[n-1] == '\t' || line[n-1] == '\r'); n-- {
		line = line[:n-1]
	}
	return line
}

// embedded reads JSON, or passes over reasoning, if either starts here.
func (o *Outline) embedded(p *page, start, end int, mayBeJSON bool) (next int, ok bool) {
	rest := o.text[start:end]
	if strings.HasPrefix(rest, "<think") {
		_, after, _ := strings.Cut(rest, "</think")
		_, after, _ = strings.Cut(after, ">")
		return end - len(after), true
	}
	if !mayBeJSON || rest == "" || rest[0] != '{' && rest[0] != '[' || start < o.notJSONBefore {
		return 0, false
	}
	length, err := o.doc.ParsePrefix(rest)
	if err != nil {
		o.notJSONBefore = start + err.Offset
		return 0, false
	}
	o.value(o.doc.Root(), start, start, p.place(itemRank))
	return start + length, true
}

func (o *Outline) readLine(p *page, start int, body string, indent int) {
	if isRule(body) || strings.HasPrefix(body, "```") {
		p.blank = true
		if !strings.ContainsAny(body, "|+┼") {
			p.columns = nil
		}
		if strings.HasPrefix(body, "---") && p.columns == nil {
			p.place(titleRank)
			p.outer.before = None
		}
		return
	}
	if body[0] == '|' || strings.Contains(body, "|") && strings.Contains(body, " | ") && (p.columns != nil || o.ruleFollows(start+len(body))) {
		o.row(p, start, body)
		return
	}
	rank, marker := rankOf(body, indent)
	isLabel := len(body) < 80 && !strings.HasSuffix(body, ".") && !strings.HasSuffix(body, "。") && !strings.Contains(body, ": ") ||
		strings.HasSuffix(strings.TrimRight(body, "*"), ":")
	if n := len(p.open); rank == textRank && !isLabel && !p.blank && n > 0 && p.underLabel() {
		rank = itemRank
	}
	last := o.sentences(start+marker, start+len(body), p.place(rank))
	p.open = append(p.open, opener{last, rank, isLabel})
	p.blank, p.columns = false, nil
}

// isRule reports whether a line is empty or only draws one.
func isRule(body string) bool {
	for _, r := range body {
		switch r {
		case '-', '=', '_', '*', '|', ':', '+', ' ', '`', '─', '┼':
		default:
			return false
		}
	}
	return true
}

func (p *page) underLabel() bool {
	for _, open := range p.open {
		if open.rank == textRank && open.label {
			return true
		}
	}
	return false
}

// place closes the lines that one of this rank ends, and says where it goes.
func (p *page) place(rank int) place {
	at, followsText := p.outer, false
	for len(p.open) > 0 {
		top := p.open[len(p.open)-1]
		if top.rank < rank {
			if at.under = top.sentence; at.before < top.sentence {
				at.before = None
			}
			break
		}
		p.open = p.open[:len(p.open)-1]
		if followsText {
			continue
		}
		// A field whose value is the list below it has a line all in bold, and still follows the field before.
		followsText = top.rank == textRank && rank == titleRank
		if at.before, at.link = top.sentence, NextLine; p.blank || top.rank != rank && !followsText {
			at.link = Apart
		}
	}
	return at
}

// rankOf also gives the length of the line's marker, so that list numbers are not read as values.
func rankOf(body string, indent int) (rank, marker int) {
	if level := len(body) - len(strings.TrimLeft(body, "#")); level > 0 && strings.HasPrefix(body[level:], " ") {
		return min(level, 6), level + 1 + numbering(body[level+1:])
	}
	for _, bullet := range [...]string{"- ", "* ", "+ ", "• ", "– ", "· ", "◦ ", "・"} {
		if strings.HasPrefix(body, bullet) {
			return itemRank + 1 + indent*perIndent, len(bullet) + numbering(body[len(bullet):])
		}
	}
	if marker = numbering(body); marker > 0 && body[0] != '*' {
		return itemRank + indent*perIndent, marker
	}
	if inner, bold := strings.CutPrefix(body, "**"); bold && indent == 0 {
		_, rest, _ := strings.Cut(inner, "**")
		if rest = strings.TrimLeft(rest, " :"); rest == "" || rest[0] == '(' && rest[len(rest)-1] != '.' {
			return titleRank, marker
		}
	}
	return textRank + indent*perIndent, marker
}

// numbering is the length of a leading "1. ", "2) " or "**3. ".
func numbering(body string) int {
	start := 0
	for start < len(body) && (body[start] == '*' || body[start] == '(') {
		start++
	}
	rest := body[start:]
	for rest != "" && rest[0]-'0' <= 9 {
		rest = rest[1:]
	}
	if digits := len(body) - start - len(rest); digits == 0 || digits > 5 {
		return 0
	}
	for _, end := range [...]string{". ", ") ", ".** ", "、"} {
		if strings.HasPrefix(rest, end) {
			return len(body) - len(rest) + len(end)
		}
	}
	return 0
}

// ruleFollows reports whether the next line is the rule under a table's head.
func (o *Outline) ruleFollows(lineEnd int) bool {
	next := strings.TrimLeft(o.text[lineEnd:min(len(o.text), lineEnd+16)], " \r\n|:")
	return strings.HasPrefix(next, "--")
}

// row adds a table's row as a record, and its cells under it.
func (o *Outline) row(p *page, start int, body string) {
	at := p.place(itemRank + 2)
	at.before = None
	record, isHead := o.whole(start, start, at), p.columns == nil
	inner := strings.TrimPrefix(body, "|")
	start += len(body) - len(inner)
	column := 0
	for text := range strings.SplitSeq(strings.TrimSuffix(inner, "|"), "|") {
		cell := o.whole(start, start+len(text), place{record, None, Apart})
		switch {
		case isHead:
			p.columns = append(p.columns, cell)
		case column < len(p.columns):
			o.Sentences[cell].Column = p.columns[column]
			fallthrough
		default:
			o.Sentences[cell].Record = record
		}
		start += len(text) + 1
		column++
	}
	p.blank = false
}
