package attribute

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/claim"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/name"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/subject"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/swar"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
)

// These choose what is worth judging, so that work stops as soon as no fault is possible.

// hasRivals reports whether any call has failed or could be mistaken for another.
func (r *reading) hasRivals() bool {
	calls := r.view.Calls
	return len(r.view.Sizes) > 1 || slices.ContainsFunc(calls, func(s view.Seen) bool {
		return s.Failed() || len(calls) > 1 && r.mayBeMistaken(&s, name.Whole)
	})
}

// mayBeMistaken reports whether the only call of a tool, named so surely, could be given another tool's values.
func (r *reading) mayBeMistaken(s *view.Seen, named name.Grade) bool {
	if !s.Fresh || named == name.Faint {
		return false
	}
	latest := r.view.Calls[max(0, len(r.view.Calls)-view.Recent):]
	return len(s.Turn.Calls) > 1 || len(s.Passed) == 0 || named == name.Whole && slices.ContainsFunc(latest, func(other view.Seen) bool {
		return other.Family == view.Singles && other.Fresh && view.AreAskedAlike(s, &other)
	})
}

// isSmallTalk spots an answer with no figure that reports on no batch: a remark between two steps, or one long after the results.
func (r *reading) isSmallTalk(raw string) bool {
	calls := r.view.Calls
	last := len(calls) - 1
	switch {
	case words.HasDigit(raw):
		return false
	case r.view.IsRemark():
		return last < 1 || !calls[last-1].Fresh
	}
	return !calls[last].Fresh && !calls[last].IsBrief()
}

// familiesToJudge lists those that the answer names, and that of the calls which it directly follows.
func (r *reading) familiesToJudge() (families []view.Family) {
	const most = 16
	for i := range r.mentions {
		if m := &r.mentions[i]; len(families) < most && !slices.Contains(families, m.Family) && r.isWorthJudging(m) {
			families = append(families, m.Family)
		}
	}
	last := r.view.Calls[len(r.view.Calls)-1].Family
	_, implied := r.impliedSubject()
	if !slices.Contains(families, last) && (implied || len(r.finder.LatestSiblings()) > 1) {
		families = append(families, last)
	}
	return families
}

// isWorthJudging leaves out stray words of old commands, and calls of unrelated tools that were not made together.
func (r *reading) isWorthJudging(m *subject.Mention) bool {
	first, last := &r.view.Calls[m.Calls[0]], &r.view.Calls[m.Calls[len(m.Calls)-1]]
	if m.Grade < name.Alias && !last.Fresh && r.view.IsRemark() {
		return false
	}
	return m.Family != view.Singles || first.Failed() || r.mayBeMistaken(first, m.Grade)
}

// impliedSubject is the one call made since the last answer, if it failed or has a brief result and siblings.
func (r *reading) impliedSubject() (call int32, implied bool) {
	calls := r.view.Calls
	last := len(calls) - 1
	s := &calls[last]
	isAlone := s.Fresh && (last == 0 || !calls[last-1].Fresh) && !r.view.IsRemark()
	return int32(last), isAlone && s.Answered && s.IsBrief() && (s.Family != view.Singles || s.Failed())
}

func (r *reading) isNamed(call int32) bool {
	return slices.ContainsFunc(subject.Of(r.mentions, r.view.Calls[call].Family), func(m subject.Mention) bool {
		return m.Calls.Has(call)
	})
}

// comparesDocuments reports whether the answer names two fresh documents and has two
// long figures. Only a swap counts against a document, and that takes as much.
func (r *reading) comparesDocuments() bool {
	first := int32(claim.None)
	for i := range r.mentions {
		m := &r.mentions[i]
		if s := &r.view.Calls[m.Calls[0]]; m.Grade < name.Whole || len(m.Calls) > 1 || !s.Fresh || !s.HasDocument() || m.Calls[0] == first {
			continue
		}
		if first != claim.None {
			return r.hasTwoFigures()
		}
		first = m.Calls[0]
	}
	return false
}

func (r *reading) hasTwoFigures() bool {
	isLong := func(t lex.Token) bool { return t.Kind == lex.Code || t.Digits > 2 }
	at := slices.IndexFunc(r.text.Tokens, isLong)
	return at >= 0 && slices.ContainsFunc(r.text.Tokens[at+1:], isLong)
}

// quotesFreshResult is a quick test of whether an answer has a value to trace:
// it looks for a few of its figures, as written, in the latest results.
func (r *reading) quotesFreshResult(raw string) bool {
	const mostFigures, mostResults, longest = 6, 4, 16 << 10
	latest := r.view.Calls[max(0, len(r.view.Calls)-mostResults):]
	for range mostFigures {
		var figure string
		figure, raw = cutFigure(raw)
		if len(figure) > 1 && slices.ContainsFunc(latest, func(s view.Seen) bool {
			return s.Answered && s.Result.Payload.Size() <= longest && words.HasWhole(s.Text(), figure)
		}) {
			return true
		}
	}
	return false
}

// cutFigure finds the first token that has a digit.
func cutFigure(text string) (figure, rest string) {
	at := swar.IndexDigit(text)
	if at < 0 {
		return "", ""
	}
	for at > 0 && words.IsAlphanumeric(text[at-1]) {
		at--
	}
	var token lex.Token
	text = text[at:]
	scanner := lex.Scan(text)
	scanner.Next(&token)
	return token.In(text), text[token.End:]
}
