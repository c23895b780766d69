package attribute

import (
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/trace"
)

// Origin is a value in an answer and its place in a result.
type Origin struct {
	Value  Span // in the answer
	Result *trace.Result
	Found  Span // in the payload
}

// Origins lists the values of an answer that can be traced, in text order and without overlap.
func (tr *Tracer) Origins(turn *trace.Turn) []Origin {
	if !turn.IsAnswer() {
		return nil
	}
	r := tr.begin(turn)
	defer r.end()
	r.tokenize()
	r.findMentions()
	r.readResults(func(*seen) bool { return true })
	r.bind(r.familiesToJudge(nil))
	claimed := map[*value]*claim{}
	for i := range r.claims {
		if c := &r.claims[i]; claimed[c.value] == nil || c.own != nil && (claimed[c.value].own == nil || c.tie < claimed[c.value].tie) {
			claimed[c.value] = c
		}
	}
	var origins []Origin
	for i := range r.values {
		v := &r.values[i]
		if h := r.originOf(v, claimed[v]); h != nil {
			origins = append(origins, Origin{r.span(v), r.calls[h.seen].result, Span{int(h.start), int(h.end)}})
		}
	}
	return origins
}

// originOf prefers the subject's own result. Failing that, the value must be
// distinctive enough, and held by one result or by only one of the latest.
func (r *reading) originOf(v *value, c *claim) *holding {
	token := &r.tokens[v.from]
	if c != nil && c.own != nil && !r.binder.referents[c.referent].several && (!r.isWordy(v) || !r.hasDocument(&r.calls[c.own.seen])) {
		return c.own
	}
	var best *holding
	rank := func(h *holding) (rank int) {
		if h.exact {
			rank += 2
		}
		if r.calls[h.seen].fresh {
			rank++
		}
		return rank
	}
	tied := false
	for h := range r.holders(v) {
		switch {
		case best == nil || rank(h) > rank(best):
			best, tied = h, false
		case rank(h) == rank(best) && h.seen != best.seen:
			tied = true
		}
	}
	if best == nil || tied {
		return nil
	}
	common := best.kind == lex.Word || token.Kind == lex.Number && token.Digits < 3
	if s := &r.calls[best.seen]; common && (r.hasDocument(s) || token.Len() == 1 && !r.isBrief(best.seen)) {
		return nil
	}
	return best
}
