package session

import (
	"context"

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

// stretches gathers traces that are not held into as few readings as it can. The zero value has none.
type stretches struct {
	list   []*stretch
	latest map[*run.Source]*stretch
}

// add needs the session's lock.
func (ss *stretches) add(s *Session, i int) {
	e := s.entries[i]
	if ss.latest == nil {
		ss.latest = map[*run.Source]*stretch{}
	}
	if last := ss.latest[e.from]; last == nil || !last.reaches(e) {
		ss.latest[e.from] = newStretch(e)
		ss.list = append(ss.list, ss.latest[e.from])
	}
	ss.latest[e.from].add(i, e, s.lookalikesBefore(i))
}

// read gives each trace that is sought as it ends, and keeps none. Those that it cannot find stay sought.
// It tries a second time from the log's start, since spans and subagents may depend on records before their own.
func (s *stretch) read(ctx context.Context, options format.Options, found func(i int, t *trace.Trace)) {
	if ctx.Err() != nil {
		return
	}
	if log := s.from.Log; log != nil {
		s.scan(ctx, log.Section(s.extent.Start, s.extent.Line, s.extent.End), options, found)
		if len(s.sought) > 0 && s.extent.Start > 0 {
			s.scan(ctx, log.Section(0, 1, s.extent.End), options, found)
		}
	} else if log, _ := s.from.Open(); log != nil {
		s.scan(ctx, log, options, found)
		log.Close()
	}
}

func (s *stretch) scan(ctx context.Context, log *source.Log, options format.Options, found func(int, *trace.Trace)) {
	seen := map[sighting]int{}
	format.Read(log, options, format.Hooks{
		Join:     true,
		PutAside: func(*trace.Trace, format.Extent) bool { return true },
		Pause:    func() bool { return ctx.Err() == nil && len(s.sought) > 0 },
		End: func(t *trace.Trace, extent format.Extent) {
			if t.Absorbed || extent.Start < s.extent.Start || ctx.Err() != nil {
				return
			}
			first := sighting{start: extent.Start, id: t.ID, line: t.Line}
			this := first
			this.nth = seen[first]
			seen[first]++
			if sought, is := s.sought[this]; is && len(t.Calls) >= sought.calls {
				delete(s.sought, this)
				found(sought.index, t)
			}
		},
	})
}
