package session

import (
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
)

// stretch is a part of a log that is read once for all the traces in it that are not held.
type stretch struct {
	from   run.Source
	extent format.Extent
	sought map[sighting]soughtTrace
}

// sighting tells a trace that is read again from the others of its log.
type sighting struct {
	start     int64
	id        string
	line, nth int
}

type soughtTrace struct{ index, calls int }

func newStretch(e *entry) *stretch {
	return &stretch{from: *e.from, extent: format.Extent{Start: e.start, End: e.end, Line: int(e.startLine)}, sought: map[sighting]soughtTrace{}}
}

// reaches reports that reading on to a trace is no slower than starting afresh there.
func (s *stretch) reaches(e *entry) bool {
	const nearby = 1 << 20
	return s.from.Log == nil || e.start < s.extent.End+nearby
}

func (s *stretch) add(i int, e *entry, nth int) {
	if e.start < s.extent.Start {
		s.extent.Start, s.extent.Line = e.start, int(e.startLine)
	}
	s.extent.End = max(s.extent.End, e.end)
	s.sought[sighting{e.start, e.id(), int(e.line), nth}] = soughtTrace{i, int(e.calls)}
}

// searchLog tries a second time from the log's start, since spans and subagents may depend on records before their own.
func (r *round) searchLog(s *stretch) {
	if r.ctx.Err() != nil {
		return
	}
	if log := s.from.Log; log != nil {
		r.scan(log.Section(s.extent.Start, s.extent.Line, s.extent.End), s)
		if len(s.sought) > 0 && s.extent.Start > 0 {
			r.scan(log.Section(0, 1, s.extent.End), s)
		}
	} else if log, _ := s.from.Open(); log != nil { // The traces of a file that is gone are counted below.
		r.scan(log, s)
		log.Close()
	}
	for _, lost := range s.sought {
		r.conclude(verdict{trace: lost.index, state: unreadable})
	}
}

// scan searches each trace that is sought as it ends, and keeps none.
func (r *round) scan(log *source.Log, s *stretch) {
	seen := map[sighting]int{}
	format.Read(log, r.options, format.Hooks{
		Join:     true,
		PutAside: func(*trace.Trace, format.Extent) bool { return true },
		Pause:    func() bool { return r.ctx.Err() == nil && len(s.sought) > 0 },
		End: func(t *trace.Trace, extent format.Extent) {
			if t.Absorbed || extent.Start < s.extent.Start || r.ctx.Err() != nil {
				return
			}
			first := sighting{start: extent.Start, id: t.ID, line: t.Line}
			this := first
			this.nth = seen[first]
			seen[first]++
			if sought, is := s.sought[this]; is && len(t.Calls) >= sought.calls {
				delete(s.sought, this)
				r.conclude(r.searchEnded(sought.index, t))
			}
		},
	})
}
