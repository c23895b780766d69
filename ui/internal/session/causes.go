package session

import (
	"maps"
	"slices"
	"sync"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/ui/internal/describe"
)

// tallies count the ended traces. They have a lock of their own, since traces end on any goroutine.
type tallies struct {
	mutex sync.Mutex
	// byFile keeps each file's apart, for those that may be superseded.
	byFile bool
	named  map[string]*triage.Tally
}

var causesOnly = digest.Filter{Least: digest.Warning}

// add returns the keys of the trace's failures.
func (ts *tallies) add(judge *analyze.Judge) []triage.Key {
	d, name := describe.WithoutCalls(judge, causesOnly), ""
	if ts.byFile {
		name = d.Source
	}
	ts.mutex.Lock()
	defer ts.mutex.Unlock()
	if ts.named == nil {
		ts.named = map[string]*triage.Tally{}
	}
	if ts.named[name] == nil {
		ts.named[name] = new(triage.Tally)
	}
	return onlyFailures(ts.named[name].Add(d, describe.Calls(judge.Trace())))
}

func onlyFailures(keys []triage.Key) []triage.Key {
	return slices.DeleteFunc(keys, triage.Key.IsFinding)
}

func (ts *tallies) forget(name string) {
	ts.mutex.Lock()
	defer ts.mutex.Unlock()
	delete(ts.named, name)
}

// Tally is a copy of the count of all traces, which needs no lock.
// It walks those of a live input that have not ended: call it a few times a second at most.
func (s *Session) Tally() *triage.Tally {
	return s.tallies.with(slices.Collect(maps.Values(s.growing)))
}

// with also brings the failures of the growing traces up to date, which is too slow for each Summary.
func (ts *tallies) with(growing []*growth) *triage.Tally {
	// Past this many calls and turns, a trace is counted only when it ends. Those with findings go first.
	const walked = 50_000
	all := new(triage.Tally)
	ts.mutex.Lock()
	for _, tally := range ts.named {
		all.Merge(tally)
	}
	ts.mutex.Unlock()
	room := walked
	for _, flagged := range []bool{true, false} {
		for _, g := range growing {
			judge := g.entry.judge
			t := judge.Trace()
			if size := len(t.Calls) + len(t.Turns); size <= room && flagged == (judge.Count(analyze.Note) < len(judge.Findings())) {
				g.setFailures(onlyFailures(all.Add(describe.WithoutCalls(judge, causesOnly), describe.Calls(t))))
				room -= size
			}
		}
	}
	return all
}

func (g *growth) setFailures(failures []triage.Key) {
	if !slices.Equal(g.failures, failures) {
		g.failures, g.version = failures, -1
	}
}
