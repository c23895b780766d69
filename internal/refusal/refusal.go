// Package refusal recognises the errors with which providers refuse a history of tool calls.
package refusal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

// Refusal is a provider's error, and what it means.
type Refusal struct {
	*Kind
	Words string   // the provider's own, on one line
	IDs   []string // of the calls that it names
	Index string   // of the message that it names, as in "messages.78"
}

// Kind is the errors that have one cause.
type Kind struct {
	Rule, Cause, Fix string
	// fault says what is wrong with a request that breaks none of the rules. Rule is then empty.
	fault string
	// phrases avoid quotation marks where they can, as each logger escapes those in its own way.
	phrases []string
}

var (
	word  = lazy.Regexp(`[A-Za-z0-9][\w.:-]*[A-Za-z0-9]`)
	index = lazy.Regexp(`\b(messages|input|contents)\.?\[?(\d+)`)
	// A message opens and closes with a quotation mark of the JSON or repr around it, or with its line.
	opening = lazy.Regexp(`message\\*["']?\s*[:=]\s*\\*["']|\n`)
	closing = lazy.Regexp(`\\*["']\s*(, *\\*["']?\w+\\*["']?\s*[:=]|,?\s*[\n}])|\n`)
	// quotedCalls is the rest of a message that ends with a list of calls, whose quotation marks do not close it.
	quotedCalls = lazy.Regexp(`^[^"'\n]*\[\{'name'.*?'\}\]`)
)

// Find reads the first such error in a text.
func Find(text string) (Refusal, bool) {
	for _, kind := range Kinds {
		for _, phrase := range kind.phrases {
			if at := strings.Index(text, phrase); at >= 0 {
				return read(kind, text, at, at+len(phrase)), true
			}
		}
	}
	return Refusal{}, false
}

var straightQuotes = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`)

// FindPasted is Find for a text that holds little else, and that a terminal or a chat may have wrapped and restyled.
func FindPasted(text string) (Refusal, bool) {
	text = straightQuotes.Replace(text)
	asWritten, found := Find(text)
	unwrapped, foundUnwrapped := Find(strings.Join(strings.Fields(text), " "))
	// The next line may be a traceback, so it continues the message only if it has what is surely an ID.
	lostIDs := asWritten.IDs == nil && unwrapped.IDs != nil && strings.Contains(unwrapped.IDs[0], "_")
	if !found || lostIDs {
		return unwrapped, foundUnwrapped
	}
	return asWritten, true
}

// MayBeIn is a quick test for text that is marked as an error, as any in a log is.
func MayBeIn(text string) bool {
	return strings.Contains(text, "rror") || strings.Contains(text, "xception") || strings.Contains(text, "400 ")
}

func read(kind *Kind, text string, from, to int) Refusal {
	const reach = 600
	before, after := text[max(0, from-reach):from], text[to:min(len(text), to+reach)]
	around := before + text[from:to] + after
	if marks := opening.FindAllStringIndex(before, -1); marks != nil {
		before = before[marks[len(marks)-1][1]:]
	}
	quoted := len(quotedCalls.FindString(after))
	if mark := closing.FindStringIndex(after[quoted:]); mark != nil {
		after = after[:quoted+mark[0]]
	}
	words := strings.NewReplacer(`\"`, `"`, `\'`, "'").Replace(before + text[from:to] + after)
	r := Refusal{Kind: kind, Words: strings.Clone(plain.Line(strings.TrimSpace(strings.ToValidUTF8(words, ""))))}
	if found := index.FindStringSubmatch(around); found != nil {
		r.Index = found[1] + "." + found[2]
	}
	for _, id := range word.FindAllString(r.Words, -1) {
		if isID(id) && !slices.Contains(r.IDs, id) {
			r.IDs = append(r.IDs, id)
		}
	}
	return r
}

var idShape = lazy.Regexp(`^(call|toolu|srvtoolu|tooluse|fc|chatcmpl-tool)[_-]|^functions\.\w+:\d|^[A-Za-z0-9]{9}$|^[0-9a-f-]{36}$`)

func isID(id string) bool {
	isWord := !strings.ContainsAny(id, "0123456789") && strings.ToLower(id[1:]) == id[1:]
	return idShape.MatchString(id) && !isWord
}

// Diagnosis names the rule, the calls and the message.
func (r Refusal) Diagnosis() string {
	text := "a provider refused a request that " + cmp.Or(r.fault, "breaks the rule "+r.Rule)
	if r.IDs != nil {
		text += ", for " + strings.Join(r.IDs, ", ")
	}
	if r.Index != "" {
		text += ", at " + r.Index
	}
	return text
}

// Next is how to see the fault itself, which the error does not hold.
func (r Refusal) Next() string {
	if strings.Contains(r.Words, "API Error: 400 ") { // Claude Code's words, whose user has no request to save.
		return "Run crosswire alone, and choose that session among the recent logs."
	}
	next := "Save the messages of that request as JSON, and run crosswire on the file"
	if r.IDs != nil {
		return fmt.Sprintf("%s: / finds %s there.", next, r.IDs[0])
	}
	return next + "."
}
