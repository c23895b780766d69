package analyze

import "github.com/crosswire-tui/crosswire/trace"

// Origin is a value in an answer and the place in a result that it came from.
type Origin struct {
	Value  Quote // in t.Text(turn.Text)
	Result *trace.Result
	Found  Quote // in t.Text(Result.Payload)
}

// Origins lists, in text order and without overlap, every value of an answer that can be traced, in healthy answers too.
func (j *Judge) Origins(_ *trace.Turn) []Origin {
	return nil
}
