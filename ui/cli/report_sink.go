package cli

import (
	"sync"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/export"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
	"github.com/crosswire-tui/crosswire/ui/report"
)

// reportSink writes each trace's part of a report, and tells of problems on standard error.
type reportSink struct {
	sync.Mutex
	out     *report.Writer
	render  func(*analyze.Judge) []byte
	told    problems
	secrets *export.Secrets
}

func (s *reportSink) Summarise(ended run.Ended) run.Summary[*analyze.Judge] {
	return run.Summary[*analyze.Judge]{Text: s.render(ended.Judge)}
}

func (s *reportSink) Take(summary run.Summary[*analyze.Judge]) {
	if len(summary.Text) > 0 {
		_, _ = s.out.Write(summary.Text) // Pause finds out that the output has failed.
	}
}

func (s *reportSink) Problem(p source.Problem) {
	p = s.secrets.CleanProblem(p)
	s.told.tell(p)
	s.out.Problem(p)
}

func (s *reportSink) Pause(int64) bool { return s.out.Flush() == nil }

// liveSink is a reportSink that prints the findings of live inputs as they come.
type liveSink struct {
	*reportSink
	live *report.Live
	// follows is set when any file may be superseded, so that all must be counted by file.
	follows bool
}

func (s liveSink) Summarise(ended run.Ended) run.Summary[*analyze.Judge] {
	if ended.Watched || s.follows {
		return run.Summary[*analyze.Judge]{Value: ended.Judge}
	}
	return s.reportSink.Summarise(ended)
}

func (s liveSink) Take(summary run.Summary[*analyze.Judge]) {
	if summary.Value != nil {
		s.live.Ended(summary.Value)
	}
	s.reportSink.Take(summary)
}

func (s liveSink) PutAside(judge *analyze.Judge, _ format.Extent) bool {
	s.live.PutAside(judge)
	return true
}

func (s liveSink) Watches(input inputs.Input) bool           { return input.Live }
func (s liveSink) Grown(_ *run.Source, judge *analyze.Judge) { s.live.Grown(judge) }
func (s liveSink) Superseded(name string)                    { s.live.Superseded(name) }
func (s liveSink) Absorbed(judge *analyze.Judge)             { s.live.Absorbed(judge) }
func (s liveSink) Settle()                                   {}
func (s liveSink) Opened(*run.Source)                        {}
func (s liveSink) Other(*run.Source, int, string)            {}
