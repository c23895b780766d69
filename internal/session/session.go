// Package session loads logs in the background and keeps their traces for the screen.
package session

import (
	"slices"
	"sync"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/inputs"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// Session is every trace of some inputs. Hold its lock around every use of it,
// and of its traces and judges: they change while the inputs load.
type Session struct {
	sync.Mutex
	options  format.Options
	changed  chan struct{}
	entries  []*entry
	problems []source.Problem
	paths    map[string]bool // the sources that are files
	logs     []*source.Log
	progress Progress
	closed   bool
}

// Progress is how far loading has come.
type Progress struct {
	Read, Total int64 // bytes; Total is zero when it is unknown
	Done        bool
}

type entry struct {
	judge *analyze.Judge
}

// Open begins to load the inputs.
func Open(list []inputs.Input, options format.Options) *Session {
	s := &Session{options: options, changed: make(chan struct{}, 1), paths: map[string]bool{}}
	go s.load(list)
	return s
}

// FromText is a session of one log in memory, fully loaded.
func FromText(name, text string) *Session {
	s := Open([]inputs.Input{inputs.Text(name, text)}, format.Options{})
	s.Wait()
	return s
}

// Wait returns when loading has ended. It takes the signals of Changed.
func (s *Session) Wait() {
	for open := true; open; {
		_, open = <-s.changed
	}
}

// Changed signals that there is something new to show, and is closed when loading has ended. It needs no lock.
func (s *Session) Changed() <-chan struct{} { return s.changed }

func (s *Session) signal() {
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// Close stops the loading and releases the inputs. It takes the lock itself.
func (s *Session) Close() {
	s.Lock()
	defer s.Unlock()
	s.closed = true
	for _, log := range s.logs {
		log.Close()
	}
}

// Len counts the traces so far. They are in the order in which they start.
func (s *Session) Len() int { return len(s.entries) }

// Judge is a trace with its findings, which the session keeps up to date.
func (s *Session) Judge(i int) (*analyze.Judge, error) { return s.entries[i].judge, nil }

// Summary describes a trace without opening it.
func (s *Session) Summary(i int) Summary { return summarise(s.entries[i].judge) }

// Path is the file that holds a trace, or empty when there is none to open in an editor.
func (s *Session) Path(t *trace.Trace) string {
	if s.paths[t.Source] {
		return t.Source
	}
	return ""
}

// Problems lists what was wrong with the inputs.
func (s *Session) Problems() []source.Problem { return slices.Clip(s.problems) }

// Progress is how far loading has come.
func (s *Session) Progress() Progress { return s.progress }
