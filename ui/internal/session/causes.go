package session

import (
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

func (ts *tallies) add(judge *analyze.Judge) {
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
	ts.named[name].Add(d, describe.Calls(judge.Trace()))
}

func (ts *tallies) forget(name string) {
	ts.mutex.Lock()
	defer ts.mutex.Unlock()
	delete(ts.named, name)
}

// Triage groups the findings so far by cause. It walks the traces of a live input that have not ended: call it a few times a second at most.
func (s *Session) Triage() triage.Report {
	// Past this many calls and turns, a trace is counted only when it ends. Those with findings go first.
	const walked = 50_000
	var all triage.Tally
	s.tallies.mutex.Lock()
	for _, tally := range s.tallies.named {
		all.Merge(tally)
	}
	s.tallies.mutex.Unlock()
	room := walked
	for _, flagged := range []bool{true, false} {
		for judge := range s.growing {
			t := judge.Trace()
			if size := len(t.Calls) + len(t.Turns); size <= room && flagged == (judge.Count(analyze.Note) < len(judge.Findings())) {
				all.Add(describe.WithoutCalls(judge, causesOnly), describe.Calls(t))
				room -= size
			}
		}
	}
	return all.Report()
}
