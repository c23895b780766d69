package edit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

// An edit rests on what the reader made of a log. This file looks for signs that it was not the whole truth.

// Why nothing in a trace can be changed.
var (
	errFolded      = errors.New("this is a log of several requests: save the last one alone, and repair that")
	errPage        = errors.New("this is a listing of items that the server holds, and not a history to send")
	errOnlyResults = errors.New("it holds nothing but results, so their calls must be elsewhere")
	errNewestFirst = errors.New("the log seems to run newest first: put it in order, and repair that")
	errNumbered    = errors.New("this rollout numbers its lines and Codex indexes their offsets, so any change could break resuming it")
)

// Obstacle says why nothing in a trace can be changed, or is nil.
func (e *Editor) Obstacle(t *trace.Trace) error {
	s := spellings[t.Format]
	switch {
	case s == nil:
		return fmt.Errorf("repair writes %s, and this is %s", strings.Join(Formats(), ", "), plain.Line(t.Format))
	case t.Folded:
		return errFolded
	case t.Promises.JoinedMidway && !s.session:
		return errPage
	case len(t.Turns) == 1 && t.Turns[0].Role == trace.Tool:
		return errOnlyResults
	case timesRunBackwards(t) || !s.session && readsBackwards(t):
		return errNewestFirst
	case s == &codex && slices.ContainsFunc(t.Turns, e.isNumbered):
		return errNumbered
	case slices.ContainsFunc(t.Results, func(result *trace.Result) bool { return e.isForeign(t, s, result) }):
		return errForeign
	}
	return nil
}

func (e *Editor) isNumbered(turn *trace.Turn) bool {
	r, err := e.recordAt(&codex, turn.Place)
	return err == nil && r.value.Get("ordinal").Exists()
}

func timesRunBackwards(t *trace.Trace) bool {
	var last trace.Time
	forwards, backwards := 0, 0
	for _, turn := range t.Turns {
		switch {
		case turn.Time == 0:
			continue
		case turn.Time < last:
			backwards++
		case turn.Time > last && last != 0:
			forwards++
		}
		last = turn.Time
	}
	return backwards > forwards
}

// readsBackwards reports results before their calls, in a history that makes more sense from its end.
func readsBackwards(t *trace.Trace) bool {
	early, late := false, false
	for _, result := range t.Results {
		if result.Call != nil {
			isEarly := offsetOf(result.Place) < offsetOf(result.Call.Place)
			early, late = early || isEarly, late || !isEarly
		}
	}
	if !early {
		return false
	}
	afterBatches := t.Turns[t.Calls[len(t.Calls)-1].Turn.Index+1:]
	return !isPrompt(t.Turns[0]) || !late && len(afterBatches) > 0 && isPrompt(afterBatches[0])
}

func isPrompt(turn *trace.Turn) bool { return turn.Role == trace.User || turn.Role == trace.System }

func offsetOf(place trace.Place) int {
	offset, _ := place.Record.Bounds()
	return int(offset)
}

// isForeign reports a result that is written in another dialect, or may name its call in a field of its own.
func (e *Editor) isForeign(t *trace.Trace, s *spelling, result *trace.Result) bool {
	_, err := e.recordAt(s, result.Place)
	if err != nil || result.Call != nil && result.Call.Has(trace.ProviderRun) {
		return false
	}
	_, own, err := e.locate(t, s, result)
	if err != nil || !s.isResult(own) {
		return true
	}
	if own.Get(s.idKey).Text() != "" {
		return false
	}
	for key, value := range own.Members() {
		if isIDKey(key) && value.Text() != "" {
			return true
		}
	}
	return false
}

func isIDKey(key string) bool { return len(key) >= 2 && strings.EqualFold(key[len(key)-2:], "id") }

// checkUnmentioned fails if an ID also stands where no call or result was read.
// That may be the other half of a call, in a shape that the reader does not know.
func (e *Editor) checkUnmentioned(id string) error {
	if e.unread == nil && e.traces != nil {
		e.findUnreadIDs()
	}
	// A counter would match the number of any message.
	const shortest = 5
	if line, found := e.unread[id]; found && len(id) >= shortest {
		return fmt.Errorf("line %d has this ID too, in something that was not understood", line)
	}
	return nil
}

// findUnreadIDs searches an agent's file only in the lines that could not be read: its bookkeeping names calls too.
func (e *Editor) findUnreadIDs() {
	e.unread = map[string]int{}
	ends, gaps := map[int]int{len(e.text): len(e.text)}, map[int]bool{}
	cover := func(place trace.Place) {
		_, length := place.Record.Bounds()
		ends[offsetOf(place)] = offsetOf(place) + length
	}
	inSession := false
	for _, t := range e.traces {
		inSession = inSession || spellings[t.Format] != nil && spellings[t.Format].session
		for _, call := range t.Calls {
			cover(call.Place)
		}
		for _, result := range t.Results {
			cover(result.Place)
		}
		for _, gap := range t.Gaps {
			gaps[int(gap.Line)] = true
		}
	}
	at, number := 0, 1
	for _, start := range slices.Sorted(maps.Keys(ends)) {
		from := max(at, start)
		for line := range strings.Lines(e.text[at:from]) {
			if !inSession || gaps[number] {
				e.noteIDs(line, number)
			}
			number += strings.Count(line, "\n")
		}
		at = max(from, ends[start])
		number += strings.Count(e.text[from:at], "\n")
	}
}

// noteIDs goes by quotes and parses nothing, since the text may be any piece of JSON, or broken.
func (e *Editor) noteIDs(text string, line int) {
	var key, between string
	for piece := range strings.SplitSeq(text, `"`) {
		if isIDKey(key) && strings.TrimSpace(between) == ":" {
			e.unread[piece] = line
		}
		key, between = between, piece
	}
}
