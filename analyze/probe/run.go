package probe

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"
)

// Run is one evaluation.
type Run struct {
	Plan
	Endpoint *Endpoint
	// Transcripts gets each conversation, as a line that crosswire opens.
	Transcripts io.Writer
	// Progress is told how many requests are done, and of anything that went wrong with the latest.
	Progress func(done int, trouble string)
}

type transcript struct {
	ID       string    `json:"id"`
	Model    string    `json:"model"`
	Messages []message `json:"messages"`
	Probe    struct {
		Condition
		Seed    uint64 `json:"seed"`
		Grade   grade  `json:"grade,omitempty"`
		Failure string `json:"failure,omitempty"`
	} `json:"probe"`
}

func (t transcript) String() string {
	line, _ := json.Marshal(t) // It holds only strings and numbers.
	return string(line)
}

// Do makes the requests. With an error that stopped it, it still returns what it has.
func (r *Run) Do(ctx context.Context) (Results, error) {
	// One more than the conditions that an endpoint could refuse in a row.
	const mostFailures = 4
	results, failures := newResults(), 0
	for i, t := range r.trials() {
		saved := transcript{ID: fmt.Sprintf("probe-%d", i+1), Model: r.Endpoint.model, Messages: t.messages()}
		saved.Probe.Condition, saved.Probe.Seed = t.Condition, r.Seed
		answer, failed := r.Endpoint.ask(ctx, saved.Messages, func(pause time.Duration, cause string) {
			r.Progress(i, fmt.Sprintf("%s; trying again in %v", cause, pause.Round(10*time.Millisecond)))
		})
		if ctx.Err() != nil {
			return results, errors.New("interrupted")
		}
		if failed == nil {
			saved.Messages, failures = append(saved.Messages, message{Role: "assistant", Content: answer}), 0
			saved.Probe.Grade = t.grade(answer, saved.String())
		} else {
			saved.Probe.Failure = failed.cause
			failures++
		}
		results.add(t.Condition, saved.Probe.Grade)
		if _, err := fmt.Fprintln(r.Transcripts, saved); err != nil {
			return results, err
		}
		if failed != nil && (failed.fatal || failures == mostFailures) {
			return results, fmt.Errorf("stopped at request %d: %s", i+1, failed.cause)
		}
		r.Progress(i+1, saved.Probe.Failure)
	}
	return results, nil
}
