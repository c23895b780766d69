package analyze

import (
	"github.com/crosswire-tui/crosswire/analyze/attribute"
	"github.com/crosswire-tui/crosswire/trace"
)

// Origin is a value in an answer and the place in a result that it came from.
type Origin struct {
	Value  Quote // in t.Text(turn.Text)
	Result *trace.Result
	Found  Quote // in t.Text(Result.Payload)
	// LetGo says why the value is no finding, if it stands under another call's subject.
	LetGo Reason
}

// Origins lists, in text order and without overlap, every value of an answer that can be traced, in healthy answers too.
func (j *Judge) Origins(turn *trace.Turn) []Origin {
	t := j.pass.trace
	tracer := attribute.New(t)
	defer tracer.Release()
	traced := tracer.Origins(turn)
	origins := make([]Origin, len(traced))
	byResult := map[*trace.Result][]int{}
	answer := t.Text(turn.Text)
	for i, origin := range traced {
		origins[i] = Origin{Value: quote(answer, origin.Value), Result: origin.Result, LetGo: Reason(origin.LetGo)}
		byResult[origin.Result] = append(byResult[origin.Result], i)
	}
	for result, indexes := range byResult {
		payload := t.Text(result.Payload)
		for _, i := range indexes {
			origins[i].Found = quote(payload, traced[i].Found)
		}
	}
	return origins
}
