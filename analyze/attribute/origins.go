package attribute

import (
	"cmp"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/claim"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/name"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
	"github.com/crosswire-tui/crosswire/trace"
)

// Origin is a value in an answer and its place in a result.
type Origin struct {
	Value  Span // in the answer
	Result *trace.Result
	Found  Span // in the payload
	// LetGo is why the value is no fault, if it stands under another call's subject.
	LetGo Reason
}

// Origins lists the values of an answer that can be traced, in text order and without overlap.
func (tr *Tracer) Origins(turn *trace.Turn) (origins []Origin) {
	if !turn.IsAnswer() {
		return nil
	}
	raw := tr.look(turn)
	if len(tr.view.Calls) == 0 {
		return nil
	}
	tr.findSubjects(raw)
	tr.streamResults(func(*view.Seen) bool { return true })
	tr.bind(tr.familiesToJudge())
	own := tr.ownHoldings()
	cases := tr.gatherCases(true)
	if len(cases) > 0 {
		tr.searchElsewhere(cases)
	}
	outcomes := map[*claim.Value]decided{}
	for _, d := range tr.decide(cases) {
		if d.IsBorrowed() && !outcomes[d.Value].guilty {
			outcomes[d.Value] = d
		}
	}
	for i := range tr.values {
		v := &tr.values[i]
		h, d := cmp.Or(own[v], tr.soleOrigin(v)), outcomes[v]
		if d.guilty {
			h = d.Rival
		}
		if h == nil {
			continue
		}
		origin := Origin{Value: tr.span(v.From, v.To), Result: tr.view.Calls[h.Call].Result, Found: Span{int(h.Start), int(h.End)}}
		if !d.guilty && own[v] == nil {
			origin.LetGo = d.why
		}
		origins = append(origins, origin)
	}
	return origins
}

// ownHoldings has the values that their own subject's result holds, if they are tied closely enough to mean it.
func (r *reading) ownHoldings() map[*claim.Value]*claim.Holding {
	own := map[*claim.Value]*claim.Holding{}
	for _, b := range r.bindings {
		for _, c := range b.Claims {
			about := &b.Subjects[c.Subject]
			if c.Own == nil || about.Several || b.Inferred {
				continue
			}
			isFirm := c.Tie != claim.Distant && about.Grade() >= name.Alias && !r.view.Calls[c.Own.Call].IsDocument()
			if isFirm || r.isDistinctive(c.Value, c.Own) {
				own[c.Value] = c.Own
			}
		}
	}
	return own
}

// soleOrigin is the one result that holds a distinctive value, preferring a fresh one and an exact match.
func (r *reading) soleOrigin(v *claim.Value) (best *claim.Holding) {
	rank := func(h *claim.Holding) int {
		if r.view.Calls[h.Call].Fresh {
			return -2*int(h.Match) + 1
		}
		return -2 * int(h.Match)
	}
	tied := false
	for i := range v.Holders {
		switch h := &v.Holders[i]; {
		case best == nil || rank(h) > rank(best):
			best, tied = h, false
		case rank(h) == rank(best) && h.Call != best.Call:
			tied = true
		}
	}
	if best == nil || tied || !r.isDistinctive(v, best) {
		return nil
	}
	return best
}

// isDistinctive reports whether a match says enough by itself. A word or a short number must be a field of a fresh record.
func (r *reading) isDistinctive(v *claim.Value, h *claim.Holding) bool {
	const longNumber, longPhrase = 3, 3
	token, holder := &r.text.Tokens[v.From], &r.view.Calls[h.Call]
	isRecord := !holder.IsDocument() && words.IsStructured(holder.Opening(256))
	switch {
	case h.IsState:
		return false
	case h.Kind == lex.Word:
		return h.Length >= longPhrase || isRecord && (holder.Fresh || token.Is(lex.Capital)) || holder.Fresh && holder.IsBrief() && !r.view.IsRemark()
	case h.Kind != lex.Number:
		return true
	case token.Digits >= longNumber:
		return h.Match == claim.Exact || !holder.IsDocument()
	}
	return holder.Fresh && token.Value > 1 && (holder.IsBrief() || isRecord && token.Len() > 1)
}
