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
	var facts []fact
	for i := range r.calls {
		if arguments := r.calls[i].call.Arguments; arguments.Size() <= longestArguments || r.calls[i].fresh {
			facts, _ = appendFacts(facts[:0], r.trace.Text(arguments))
			r.stream(int32(i), facts, true)
		}
	}
	for text := range r.said(r.turn) {
		r.markTold(text)
	}
}

// wasTold reports whether the user or the system said some flattened words.
func (r *reading) wasTold(words string) bool {
	if r.told == "" {
		var told strings.Builder
		for text := range r.said(r.turn) {
			told.WriteString(flatten(text) + "\n")
		}
		r.told = told.String()
	}
	return indexWhole(r.told, words) >= 0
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

// flatText is a call's arguments and result, flattened.
func (r *reading) flatText(call int32) string {
	const mostKept = 8
	text, ok := r.flat[call]
	if !ok {
		if r.flat == nil || len(r.flat) > mostKept {
			r.flat = map[int32]string{}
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
		case s.tie == implied && h.asked:
			return true
		case s.tie != implied && r.knowsSubject(h.seen, ref):
			if !r.listsBoth(h.seen, s) {
				return true
			}
			s.vouched = true
		case r.isIndependent(h, s), ref.best.directed && !h.asked && r.isReturn(h.seen, s.subject):
			s.vouched = true
		}
	}
	return r.isWordy(s.value) && r.isWordedElsewhere(s) || r.isCutShort(s)
}

// isIndependent reports whether a result of another tool holds the value for reasons of its own.
// A call that follows up on the source, or on the value itself, only repeats it.
func (r *reading) isIndependent(h *holding, s *suspect) bool {
	holder := &r.calls[h.seen]
	return holder.family != s.family && !h.asked && !slices.ContainsFunc(holder.arguments, func(a argument) bool {
		return a.value == r.spelling(s.from, s.to) || r.calls[s.source].passes(a.value) && !r.calls[s.subject].passes(a.value)
	})
}

// listsBoth recognises an overview by another tool, which names the subject and the source alike.
func (r *reading) listsBoth(call int32, s *suspect) bool {
	holder := &r.calls[call]
	return holder.family != s.family && holder.result != nil && slices.ContainsFunc(r.calls[s.source].arguments, func(a argument) bool {
		return !r.calls[s.subject].passes(a.value) && !holder.passes(a.value) && indexWhole(r.text(holder.source), a.value) >= 0
	})
}

// isReturn reports whether a call runs between the same two ends as the subject, which the answer may name for both.
func (r *reading) isReturn(call, subject int32) bool {
	shared := 0
	for _, a := range r.calls[subject].arguments {
		if r.calls[call].passes(a.value) && !slices.Contains(r.calls[call].arguments, a) {
			shared++
		}
	}
	return shared > 1
}

// knowsSubject reports whether a call holds all the names that a subject goes by, and so may be about it too.
func (r *reading) knowsSubject(call int32, ref *referent) bool {
	return r.knows(call, ref.best) && !slices.ContainsFunc(ref.others[:], func(m *mention) bool { return m != nil && !r.knows(call, m) })
}

// knows reports whether a call's arguments or result hold a name.
func (r *reading) knows(call int32, m *mention) bool {
	spelling := flatten(r.spelling(m.from, m.to))
	if token := &r.tokens[m.from]; m.to-m.from == 1 && (token.Kind == lex.Number && token.Digits < 3 || token.Len() == 1) {
		return r.calls[call].passes(spelling)
	}
	if r.tokens[m.from].Kind == lex.Date {
		for h := range r.holders(&value{from: m.from, term: r.spots[m.from].term, other: none}) {
			if h.seen == call {
				return true
			}
		}
		return false
	}
	return indexWhole(r.flatText(call), spelling) >= 0
}

// isWordedElsewhere looks for words inside longer text, where they are no fact, and for their stems.
func (r *reading) isWordedElsewhere(s *suspect) bool {
	const shortestStem = 4
	words := flatten(r.spelling(s.from, s.to))
	if r.wasTold(words) {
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
