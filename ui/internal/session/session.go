// Package session loads logs in the background and keeps their traces for the screen.
package session

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
)

// Session is every trace of some inputs. Hold its lock around every use of it,
// and of its traces and judges: they change while the inputs load.
type Session struct {
	sync.Mutex
	job     run.Job
	view    View
	changed chan struct{}
	ctx     context.Context // ends when the inputs are closed
	stop    context.CancelFunc

	entries  []*entry
	growing  map[*analyze.Judge]*growth
	absorbed map[*entry]bool         // to be taken out of entries before the lock is released
	unseen   int                     // how many entries have begun since the lock was taken
	aside    map[*trace.Trace]*entry // the open traces that wait on disk
	profiles profiles
	labels   labelCodes
	held     int      // the weight of the ended traces that are kept
	reopened []*entry // the latest that were read again
	logs     []*source.Log
	tallies  tallies

	problems  []source.Problem
	skipped   []source.Problem
	others    []Line
	dropped   int // other lines
	printed   int // the lines of a command's output
	progress  Progress
	version   int
	epoch     int
	reloaded  int            // the epoch that began with the last Reload
	rewritten map[string]int // the epoch that began when a file was last taken away
}

// Progress is how far loading has come.
type Progress struct {
	Read, Total int64 // bytes; Total is zero when it is unknown
	Done        bool
	// Live reports an input that may have to be waited for: a pipe, or a file that is followed.
	Live bool
}

// Line is a line of a log that is part of no trace.
type Line struct {
	Source string
	Number int
	Text   string // its start, as it was written
}

// View is what the user asked to see first. Every trace is loaded all the same.
type View struct {
	Scope triage.Scope
	// By is the label to group the traces by, or empty.
	By string
}

// View is what the session was opened on. It needs no lock.
func (s *Session) View() View { return s.view }

// Open begins to load a job's inputs.
func Open(job run.Job) *Session { return OpenOn(job, View{}) }

// OpenOn is Open with a view.
func OpenOn(job run.Job, view View) *Session {
	s := &Session{job: job, view: view, labels: labelCodes{}, growing: map[*analyze.Judge]*growth{}, aside: map[*trace.Trace]*entry{}, rewritten: map[string]int{}}
	s.tallies.byFile = job.Follow
	s.begin()
	return s
}

func (s *Session) begin() {
	s.progress = Progress{Live: s.job.Follow}
	for _, input := range s.job.Inputs {
		s.progress.Total += input.Size
		s.progress.Live = s.progress.Live || input.Live
	}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.changed = make(chan struct{}, 1)
	go s.load(s.ctx, s.changed)
}

// FromText is a session of one log in memory, fully loaded.
func FromText(name, text string) *Session {
	s := Open(run.Job{Inputs: []inputs.Input{inputs.Text(name, text)}})
	s.Wait()
	return s
}

// Wait returns when loading has ended. It takes the signals of Changed.
func (s *Session) Wait() {
	for open := true; open; {
		_, open = <-s.changed
	}
}

// Changed signals that there is something new to show, and is closed when loading has ended. Reload makes a new one.
func (s *Session) Changed() <-chan struct{} { return s.changed }

// Close stops the loading and releases the inputs. It takes the lock itself.
func (s *Session) Close() {
	s.stop()
	s.Lock()
	defer s.Unlock()
	for _, log := range s.logs {
		log.Close()
	}
}

// giveWay unlocks for work in the background. A frame that has waited for the lock is queued on this core, so it yields that too.
func (s *Session) giveWay() {
	s.Unlock()
	runtime.Gosched()
}

// Len counts the traces so far. They are in the order in which they start.
func (s *Session) Len() int { return len(s.entries) }

// Version grows whenever anything may have changed.
func (s *Session) Version() int { return s.version }

// Epoch grows when traces are taken away, as when a followed file is rewritten. Their numbers and judges are then out of date.
func (s *Session) Epoch() int { return s.epoch }

// WasRewritten reports whether a file's traces have been taken away since an epoch.
func (s *Session) WasRewritten(name string, since int) bool {
	return max(s.rewritten[name], s.reloaded) > since
}

// IsOneLog reports whether the input is a single file or stream. It needs no lock.
func (s *Session) IsOneLog() bool {
	return len(s.job.Inputs) == 1 && !s.job.Inputs[0].Found && len(s.job.Directories) == 0
}

// Directory is the deepest one that holds every input, with a separator at its end, or empty. It needs no lock.
func (s *Session) Directory() string {
	shared := ""
	for i, input := range s.job.Inputs {
		if i == 0 {
			shared, _ = filepath.Split(input.Name)
		}
		for !strings.HasPrefix(input.Name, shared) {
			shared, _ = filepath.Split(shared[:len(shared)-1])
		}
	}
	return shared
}

// Awaited lists the followed files that did not exist at the start. It needs no lock.
func (s *Session) Awaited() []string { return s.job.Awaited() }

// Path is the file that holds a trace, or empty when there is none to open in an editor.
func (s *Session) Path(t *trace.Trace) string {
	if info, err := os.Stat(t.Source); err == nil && info.Mode().IsRegular() && !slices.ContainsFunc(s.job.Inputs, func(in inputs.Input) bool {
		return in.Name == t.Source && !in.IsFile && !in.Awaited
	}) {
		return t.Source
	}
	return ""
}

// Problems lists what was wrong with the inputs.
func (s *Session) Problems() []source.Problem { return slices.Clip(s.problems) }

// Skipped lists the files that were met in a directory and are not logs.
func (s *Session) Skipped() []source.Problem { return slices.Clip(s.skipped) }

// Others lists the latest lines that are part of no trace, and counts those before them.
func (s *Session) Others() (lines []Line, dropped int) { return slices.Clip(s.others), s.dropped }

// Progress is how far loading has come.
func (s *Session) Progress() Progress { return s.progress }
