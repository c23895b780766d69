package echo

import (
	"slices"
	"strings"
	"unicode"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
)

const (
	// A document says in its opening what it is about. A record or a search's output is read further.
	opening, reach = 400, 64 << 10
	longestEcho    = 200
)

var (
	// identityWords end the keys under which a result says what it is about.
	identityWords = words.NewList("id name title symbol ticker code key query url path file filename directory location city subject sku number")
	// searchWords end the keys of what a search looks for.
	searchWords = words.NewList("pattern query q search regex regexp keyword keywords term terms needle")
	// kinWords make a key, a list or an object point at others of the result's own kind.
	kinWords = words.NewList(`parent child children next previous prev related similar recommended recommendation alternative other manager owner
		partner spouse friend follower following peer neighbor neighbour nearby nearest opposite opponent replica primary backup duplicate
		link linked dependency translation translated`)
	// relationWords do so only in the key of the value itself.
	relationWords = words.NewList("to from by of result")
)

// inPayload looks for what a sibling passes in place of one of the call's arguments.
func (s *search) inPayload(call *view.Call, siblings []*view.Call, own fact.Argument) (best Echo) {
	text := call.Opening(opening)
	value, keyed := soleValueOf(text, own)
	isLonger := call.Result.Payload.Size() > opening
	if isLonger && (!keyed || value != "") && (!call.IsDocument() || words.OpensWithKey(text) || isSearch(own.Key)) {
		text = call.Opening(reach)
		value, keyed = soleValueOf(text, own)
	}
	if keyed && value == "" {
		return best
	}
	if asker := s.asker(call, siblings, fact.Argument{Key: own.Key, Value: value}); asker != nil && fits(asker, call, text) {
		return Echo{Source: asker.Call, Value: value, Place: UnderKey, Kin: isAmongKin(text, words.IndexWhole(text, value))}
	}
	lacksOwn := !words.HasWhole(text, own.Value)
	anyCase := len(text) <= fact.Brief || lacksOwn && isSearch(own.Key)
	for _, sibling := range siblings {
		ours, theirs := difference(own, call, sibling)
		if theirs == "" || !lacksOwn && !strings.Contains(theirs, ours) {
			continue
		}
		at := indexInPlaceOf(text, ours, theirs, anyCase)
		if at < 0 {
			continue
		}
		found := describe(text, at, fact.Argument{Key: own.Key, Value: theirs})
		if best.Source == nil || found.Place < best.Place {
			best, best.Source = found, sibling.Call
		}
	}
	return best
}

func isSearch(key string) bool {
	return searchWords[key[strings.LastIndexByte(key, '_')+1:]] || strings.HasSuffix(key, "Query") || strings.HasSuffix(key, "Pattern")
}

// difference is one of a call's arguments and what a sibling passes in its place, or the one word in which two commands differ.
func difference(own fact.Argument, call, sibling *view.Call) (ours, theirs string) {
	const shortest = 3
	at := slices.IndexFunc(sibling.Passed, func(a fact.Argument) bool { return a.Key == own.Key && !call.Passed.Pass(a.Value) })
	// The way back passes the same two ends, so a result that gives one of them proves nothing.
	if at < 0 || sibling.Passed.Pass(own.Value) {
		return "", ""
	}
	ours, theirs = own.Value, sibling.Passed[at].Value
	if own.Key == "command" || own.Key == "cmd" {
		ourHead, ourLast := cutLastWord(ours)
		if theirHead, theirLast := cutLastWord(theirs); ourHead == theirHead {
			ours, theirs = ourLast, theirLast
		}
	}
	if min(len(ours), len(theirs)) < shortest {
		return "", ""
	}
	return ours, theirs
}

func cutLastWord(command string) (head, last string) {
	at := strings.LastIndexByte(command, ' ') + 1
	return command[:at], command[at:]
}

// indexInPlaceOf finds theirs in a text that does not hold ours, in any case, or returns -1.
func indexInPlaceOf(text, ours, theirs string, anyCase bool) int {
	at := words.IndexWhole(text, theirs)
	if at < 0 && anyCase {
		at = words.IndexWholeInAnyCase(text, theirs)
	}
	if at < 0 {
		return -1
	}
	text, ours, theirs = strings.ToLower(text), strings.ToLower(ours), strings.ToLower(theirs)
	switch {
	case strings.Contains(ours, theirs) && strings.Contains(text, ours):
		return -1
	case words.HasWhole(strings.ReplaceAll(text, theirs, " "), ours):
		return -1
	}
	return at
}

// describe says how a sibling's argument stands at an offset.
func describe(text string, at int, theirs fact.Argument) Echo {
	key, asked := words.OfKey(words.KeyBefore(text, at)), words.OfKey(theirs.Key)
	e := Echo{Value: theirs.Value, Place: InPassing, lead: leadOf(text, at, key), WholeReply: isWholeReply(text, at, theirs.Value, key)}
	e.Kin = isAmongKin(text, at) || slices.ContainsFunc(key, func(word string) bool {
		return (kinWords[word] || relationWords[word]) && !slices.Contains(asked, word)
	})
	namesSubject := identityWords.HasLast(key) || len(key) > 0 && slices.Contains(asked, key[len(key)-1])
	isInField := len(key) > 0 && key[len(key)-1] != "text" && words.IsStructured(text) && strings.Count(text[:at], ":") > 1
	after := text[at+len(theirs.Value):]
	isInPath := at > 0 && strings.IndexByte("/_-.", text[at-1]) >= 0 || len(after) > 1 && strings.IndexByte("/_-.", after[0]) >= 0 && words.IsAlphanumeric(after[1])
	switch {
	case isSearch(theirs.Key):
		if !isInPath {
			e.Place = AsHit
		}
	case namesSubject && !isInList(text[:at]), at < opening && !isInField && opens(text[:at]):
		e.Place = AsSubject
	}
	return e
}

// isInList reports an entry of a list within a record, which is about something that the record has.
func isInList(before string) bool {
	return len(before) > opening && strings.Count(before, "[") > strings.Count(before, "]")
}

// opens reports whether what follows is still in a text's first few lines.
func opens(before string) bool { return words.IsStructured(before) || strings.Count(before, "\n") < 3 }

// isAmongKin reports whether an offset lies in a part such as "followers".
func isAmongKin(text string, at int) bool {
	depth := 0
	for at--; at >= 0; at-- {
		switch text[at] {
		case '}', ']':
			depth++
		case '{', '[':
			if depth == 0 && kinWords.HasAny(words.OfKey(words.KeyBefore(text, at))) {
				return true
			}
			depth = max(0, depth-1)
		}
	}
	return false
}

// isWholeReply recognises an item of a bare list, and in plain text a word that ends the result or follows a label such as "Synonyms:".
func isWholeReply(text string, at int, value string, label []string) bool {
	switch {
	case len(strings.TrimSpace(text)) <= len(value)+2:
		return true
	case words.IsStructured(text):
		before := strings.TrimRight(text[:at], " \n\\\"'")
		return !strings.Contains(text, ":") && (strings.HasSuffix(before, "[") || strings.HasSuffix(before, ","))
	case words.HasDigit(text) || strings.ContainsAny(value, "/.") || identityWords.HasLast(label):
		return false
	}
	after := text[at+len(value):]
	return words.Flatten(after) == "" || len(label) > 0 && strings.HasPrefix(after, ",")
}

// leadOf is the key, or the last two words, before an offset.
func leadOf(text string, at int, key []string) string {
	const near = 64
	if len(key) > 0 {
		return key[len(key)-1]
	}
	before := strings.FieldsFunc(words.Flatten(text[max(0, at-near):at]), func(r rune) bool { return r == ' ' || unicode.IsDigit(r) })
	return strings.Join(before[max(0, len(before)-2):], " ")
}
