package literal

import "strings"

// Opens reports whether text starts as an object, or a list of objects, does. Prose is full of other brackets.
// It is not known if the text ends first.
func Opens(text string) (opens, known bool) {
	const longestOpening = 2 << 10
	r := reader{text: text[:min(len(text), longestOpening)]}
	opens = r.opens()
	return opens, opens || r.at < len(text)
}

func (r *reader) opens() bool {
	const mostLists = 3
	for lists := 0; lists < mostLists && r.peek() == '['; lists++ {
		r.at++
		if r.take("Object]") || r.take("Object: null") {
			return true
		}
		r.peek()
		if r.takeEllipsis(']') {
			r.peek()
			r.take(",")
		}
	}
	if r.peek() == '<' {
		return r.take("<ref *")
	}
	if !r.take("{") {
		class := r.word()
		r.skipColours()
		if class == "" || !isClass(class) {
			return false
		}
		if r.take("(") {
			r.peek()
			return r.fieldName() != "" || takesContentFirst(class) && r.startsString()
		}
		if r.peek() != '{' {
			return false
		}
		r.at++
	}
	r.peek()
	if r.takeEllipsis('}') {
		return r.peek() == ','
	}
	_, hasKey := r.key()
	return hasKey && (r.peek() == ':' || r.take("=>"))
}

// isClass spots the name of a class of objects. Python prints a SimpleNamespace in lower case.
func isClass(name string) bool { return isCapital(name[0]) || name == "namespace" }

// ClassBefore is where the class starts that ends the text before a bracket, or else the length of that text.
func ClassBefore(before string) (start int, class string) {
	text := strings.TrimSuffix(before, " ")
	for strings.HasSuffix(text, "m") {
		code := strings.LastIndexByte(text, '\x1b')
		if code < 0 || code+colourAt(text[code:]) != len(text) {
			break
		}
		text = text[:code]
	}
	start = len(text)
	for start > 0 && isWordByte(text[start-1]) && text[start-1] != '.' {
		start--
	}
	if start >= 2 && text[start-2:start] == "\x1b[" || start > 0 && text[start-1] == ';' {
		start += strings.IndexByte(text[start:], 'm') + 1
	}
	if start == len(text) || !isClass(text[start:]) {
		return len(before), ""
	}
	return start, text[start:]
}

// ReadFields converts a line of name=value pairs with spaces between them, as str() of a Pydantic model gives.
// That names no class, so its ClassKey is empty.
func ReadFields(text string) (Value, error) {
	r := reader{text: text}
	r.write(`{"` + ClassKey + `":""`)
	for more := true; more; more = r.take(" ") && strings.TrimSpace(r.text[r.at:min(len(text), r.at+1)]) != "" {
		name := r.fieldName()
		r.write(",")
		if name == "" || !r.valueOf(name) {
			return r.finish(false)
		}
	}
	r.write("}")
	return r.finish(true)
}

// ReadMembers converts members that were cut out of their object, as far as they go.
func ReadMembers(text string) (Value, error) {
	r := reader{text: text}
	r.write("{")
	for {
		if !r.member() {
			return r.finish(false)
		}
		// What follows is only looked at, since it may be prose.
		ahead := reader{text: text, at: r.at}
		ahead.peek()
		hasComma := ahead.take(",")
		ahead.peek()
		_, hasKey := ahead.key()
		if !hasComma || !hasKey || ahead.peek() != ':' {
			r.write("}")
			return r.finish(true)
		}
		r.peek()
		r.take(",")
		r.write(",")
		r.peek()
	}
}
