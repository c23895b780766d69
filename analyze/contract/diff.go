package contract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// Run is what Diff needs of a trace, cut loose from its log.
type Run struct {
	format string
	steps  []*step
}

type step struct {
	actual
	key     string // the tool and its arguments
	batch   int
	status  trace.Status
	payload string
	partner *step
}

// RunOf reads a trace's calls and results.
func RunOf(t *trace.Trace) Run {
	run, batch := Run{format: t.Format}, 0
	for i, call := range callsOf(t) {
		if i == 0 || call.Turn != run.steps[i-1].Turn {
			batch++
		}
		s := &step{actual: *call, key: call.Tool + "\x00" + string(call.arguments.AppendCanonical(nil)), batch: batch, status: call.Status()}
		if call.Result != nil {
			s.payload = tape.Canonical(t.Text(call.Result.Payload))
		}
		run.steps = append(run.steps, s)
	}
	return run
}

// ChangeKind is how a call differs between two runs.
type ChangeKind string

// The kinds of change.
const (
	Dropped       ChangeKind = "dropped"
	Added         ChangeKind = "added"
	Changed       ChangeKind = "changed"
	ResultChanged ChangeKind = "result changed"
	Moved         ChangeKind = "moved" // to another batch
)

// Change is one difference. Its text is safe to print.
type Change struct {
	Kind ChangeKind
	// Before and After are the call's lines, or zero in the run that lacks it.
	Before, After int
	Text          string
}

// Diff compares two runs, ignoring IDs and the order within a batch. It also reports whether that order differs.
func Diff(before, after Run) (changes []Change, reordered bool) {
	for _, s := range slices.Concat(before.steps, after.steps) {
		s.partner = nil
	}
	// Equal calls are paired with the most alike first, so that three rolls of a die in another order are no change.
	for _, key := range []func(*step) string{
		func(s *step) string { return fmt.Sprint(s.key, s.batch, s.status, "\x00", s.payload) },
		func(s *step) string { return s.key + "\x00" + s.payload },
		func(s *step) string { return s.key },
	} {
		pairBy(key, before.steps, after.steps)
	}
	spare := slices.DeleteFunc(slices.Clone(after.steps), func(s *step) bool { return s.partner != nil })
	for _, old := range before.steps {
		if old.partner == nil {
			changes = append(changes, changeOf(old, &spare))
		} else if text := resultChange(old, old.partner, before.format == after.format); text != "" {
			changes = append(changes, Change{ResultChanged, old.line(), old.partner.line(), fmt.Sprintf("%s: %s", old.partner, text)})
		}
	}
	for _, s := range spare {
		changes = append(changes, Change{Added, 0, s.line(), s.String()})
	}
	// An added or dropped batch shifts all later ones, so moves count only when nothing else changed.
	if !slices.ContainsFunc(changes, func(c Change) bool { return c.Kind != ResultChanged }) {
		for _, old := range before.steps {
			if now := old.partner; old.batch != now.batch {
				changes = append(changes, Change{Moved, old.line(), now.line(), fmt.Sprintf("%s: in batch %d, was in batch %d", now, now.batch, old.batch)})
			}
		}
	}
	return changes, slices.ContainsFunc(before.steps, func(s *step) bool { return s.partner != nil && s.rank() != s.partner.rank() })
}

func (s *step) line() int { return int(s.Place.Line) }

func (s *step) rank() [2]int32 {
	if s.Result == nil {
		return [2]int32{s.Issued}
	}
	return [2]int32{s.Issued, s.Result.Completed}
}

func pairBy(key func(*step) string, before, after []*step) {
	waiting := map[string][]*step{}
	for _, s := range after {
		if s.partner == nil {
			waiting[key(s)] = append(waiting[key(s)], s)
		}
	}
	for _, s := range before {
		if list := waiting[key(s)]; s.partner == nil && len(list) > 0 {
			s.partner, list[0].partner, waiting[key(s)] = list[0], s, list[1:]
		}
	}
}

// changeOf takes the spare call that is nearest to one without a partner.
func changeOf(old *step, spare *[]*step) Change {
	calls := make([]*actual, len(*spare))
	for i, s := range *spare {
		calls[i] = &s.actual
	}
	at, differences := (&selector{tool: old.Tool, arguments: old.arguments}).nearest(calls)
	if at < 0 {
		return Change{Dropped, old.line(), 0, old.String()}
	}
	now := (*spare)[at]
	*spare = slices.Delete(*spare, at, at+1)
	return Change{Changed, old.line(), now.line(), fmt.Sprintf("%s: %s", now, spell(differences, "was"))}
}

// resultChange does not compare the status of equal payloads across formats: some have no error flag.
func resultChange(old, now *step, sameFormat bool) string {
	answered := old.Result != nil && now.Result != nil
	switch {
	case old.status != now.status && (sameFormat || old.payload != now.payload || (old.Result == nil) != (now.Result == nil)):
		return fmt.Sprintf("the status is %s, was %s", now.status, old.status)
	case !answered || old.payload == now.payload:
		return ""
	}
	if was, is := tape.Parse(old.payload), tape.Parse(now.payload); was.Kind() >= tape.Array && was.Kind() == is.Kind() {
		return spell((&selector{arguments: was}).differences(is), "was")
	}
	const context, length = 20, 60
	from := 0
	for from < min(len(old.payload), len(now.payload)) && old.payload[from] == now.payload[from] {
		from++
	}
	excerpt := func(payload string) string {
		if from <= 2*context {
			return plain.Excerpt(payload, length)
		}
		return "…" + plain.Excerpt(strings.ToValidUTF8(payload[from-context:], ""), length)
	}
	return fmt.Sprintf(`the payload is "%s", was "%s"`, excerpt(now.payload), excerpt(old.payload))
}
