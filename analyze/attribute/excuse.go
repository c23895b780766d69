package attribute

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// consultEverything streams whatever else a value could have come from. Few answers get this far.
func (r *reading) consultEverything(suspects []suspect) {
	for _, s := range suspects {
		for _, call := range r.binder.referents[s.referent].calls {
			r.readResult(call)
		}
	}
	r.readResults(func(*seen) bool { return true })
	for i := range r.calls {
		if arguments := r.calls[i].call.Arguments; arguments.Size() <= longestArguments || r.calls[i].fresh {
			facts, _ := factsOf(r.trace.Text(arguments))
			r.stream(int32(i), facts, true)
		}
	}
	var said strings.Builder
	wordy := slices.ContainsFunc(suspects, func(s suspect) bool { return r.isWordy(s.value) })
	for text := range r.said(r.turn) {
		r.markTold(text)
		if wordy {
			said.WriteString(flatten(text) + "\n")
		}
	}
	r.flat = map[int32]string{none: said.String()}
}

func (r *reading) markTold(text string) {
	var token lex.Token
	for s := lex.Scan(text); s.Next(&token); {
		if id := r.lookUp(token.Key); id != none {
			r.all[id].told = true
		}
	}
}

func (r *reading) isWordy(v *value) bool { return v.to-v.from > 1 || r.tokens[v.from].Kind == lex.Word }

// flatText is a call's arguments and result, flattened. For none it is what the user and the system said.
func (r *reading) flatText(call int32) string {
	const mostKept = 8
	text, ok := r.flat[call]
	if !ok {
		if len(r.flat) > mostKept {
			r.flat = map[int32]string{none: r.flat[none]}
		}
		s := &r.calls[call]
		if text = r.trace.Head(s.call.Arguments, longestArguments); s.result != nil {
			text += "\n" + r.text(s.source)
		}
		text = flatten(strings.ReplaceAll(text, `\n`, " "))
		r.flat[call] = text
	}
	return text
}

// isExcused reports whether anything but a mix-up could have given the answer its value.
func (r *reading) isExcused(s *suspect) bool {
	if r.all[s.term].told || s.other != none && r.all[s.other].told {
		return true
	}
	ref := &r.binder.referents[s.referent]
	for h := range r.holders(s.value) {
		switch {
		case s.source == none:
			if !h.asked || ref.calls.has(h.seen) {
				return true
			}
		case ref.calls.has(h.seen):
			if h.asked || h.negative == r.tokens[s.from].Is(lex.Negative) || !s.rival.negative {
				return true
			}
		case r.vouches(h, s):
			return true
		}
	}
	return r.isWordy(s.value) && r.isWordedElsewhere(s) || r.isCutShort(s)
}

// vouches reports whether a holder other than the subject makes the value the subject's to use.
func (r *reading) vouches(h *holding, s *suspect) bool {
	holder, ref := &r.calls[h.seen], &r.binder.referents[s.referent]
	if s.tie == implied && holder.family == s.family && !h.asked {
		return false
	}
	if s.tie == implied || r.knows(h.seen, ref.best) {
		return true
	}
	if holder.family == s.family || h.asked {
		return false
	}
	// A call that follows up on the source, or on the value itself, only repeats it.
	return !slices.ContainsFunc(holder.arguments, func(a argument) bool {
		return a.value == r.spelling(s.from, s.to) || r.calls[s.source].passes(a.value) && !r.calls[s.subject].passes(a.value)
	})
}

// knows reports whether a call's arguments or result hold the name that a subject goes by.
func (r *reading) knows(call int32, m *mention) bool {
	name := flatten(r.spelling(m.from, m.to))
	if token := &r.tokens[m.from]; m.to-m.from == 1 && (token.Kind == lex.Number && token.Digits < 3 || token.Len() == 1) {
		return r.calls[call].passes(name)
	}
	return indexWhole(r.flatText(call), name) >= 0
}

// isWordedElsewhere looks for words inside longer text, where they are no fact, and for their stems.
func (r *reading) isWordedElsewhere(s *suspect) bool {
	const shortestStem = 4
	words := flatten(r.spelling(s.from, s.to))
	if indexWhole(r.flatText(none), words) >= 0 {
		return true
	}
	if !hasDigit(words) && len(words) > shortestStem && words[len(words)-1] < 0x80 {
		words = words[:max(shortestStem, len(words)-3)]
	}
	return slices.ContainsFunc(r.binder.referents[s.referent].calls, func(call int32) bool {
		text := r.flatText(call)
		if hasDigit(words) {
			return indexWhole(text, words) >= 0
		}
		return strings.HasPrefix(text, words) || strings.Contains(text, " "+words) || words[0] >= 0x80 && strings.Contains(text, words)
	})
}

// isCutShort reports whether a number is the subject's own with its last digits dropped.
func (r *reading) isCutShort(s *suspect) bool {
	token, subject := &r.tokens[s.from], &r.calls[s.subject]
	if token.Kind != lex.Number || subject.failed() || s.rival == nil {
		return false
	}
	return slices.ContainsFunc(r.indexed(subject.source).facts, func(f fact) bool {
		return f.kind == lex.Number && f.field == s.rival.field && f.value > token.Value && f.value < token.Value+unitOf(token)
	})
}
