package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

// settling is how long a live trace's findings wait to be printed: the next line often changes them.
const settling = 100 * time.Millisecond

// Live prints the findings of growing traces once each, and says so if a later record withdraws one.
type Live struct {
	w       *Writer
	keep    digest.Filter
	lock    sync.Locker // held around every call but Close
	changed []*analyze.Judge
	traces  map[*analyze.Judge]*liveTrace
	// said is what was printed of each file, so that one read again does not repeat it.
	said   map[string]map[saying]bool
	totals map[string]digest.Totals // of each file's ended traces
	timer  *time.Timer
}

type liveTrace struct {
	printed map[identity]digest.Finding
	changed bool
}

// identity is what stays the same when a turn is judged again.
type identity struct {
	rule     *analyze.Rule
	call     *trace.Call
	result   *trace.Result
	turn     *trace.Turn
	sentence int
}

type saying struct {
	line    int
	message string
}

// NewLive prints to a report in the text format.
func NewLive(w *Writer, keep digest.Filter, lock sync.Locker) *Live {
	return &Live{w: w, keep: keep, lock: lock, traces: map[*analyze.Judge]*liveTrace{}, said: map[string]map[saying]bool{}, totals: map[string]digest.Totals{}}
}

// Grown is told of a trace that has changed.
func (l *Live) Grown(judge *analyze.Judge) {
	state := l.traces[judge]
	if state == nil && len(judge.Findings()) == 0 || state != nil && state.changed {
		return
	}
	if state == nil {
		state = &liveTrace{printed: map[identity]digest.Finding{}}
		l.traces[judge] = state
	}
	if state.changed, l.changed = true, append(l.changed, judge); len(l.changed) == 1 {
		l.timer = time.AfterFunc(settling, l.printChanged)
	}
}

func (l *Live) printChanged() {
	l.lock.Lock()
	defer l.lock.Unlock()
	for _, judge := range l.changed {
		if state := l.traces[judge]; state != nil {
			l.print(judge, state)
		}
	}
	l.changed = nil
	_ = l.w.Flush() // The run meets the same error at its next pause.
}

// Ended prints what is left of a trace's findings, and counts them all.
func (l *Live) Ended(judge *analyze.Judge) {
	state := cmp.Or(l.traces[judge], &liveTrace{})
	l.print(judge, state)
	delete(l.traces, judge)
	totals := digest.TotalsOf(judge, l.keep)
	totals.Add(l.totals[judge.Trace().Source])
	l.totals[judge.Trace().Source] = totals
}

// Superseded forgets the traces of a file that will be read again.
func (l *Live) Superseded(name string) {
	maps.DeleteFunc(l.traces, func(judge *analyze.Judge, _ *liveTrace) bool { return judge.Trace().Source == name })
	delete(l.totals, name)
	for said := range l.said[name] {
		l.said[name][said] = true
	}
}

func (l *Live) print(judge *analyze.Judge, state *liveTrace) {
	news, standing := digest.Heading(judge.Trace()), map[identity]digest.Finding{}
	for _, f := range judge.Findings() {
		id := identity{f.Rule, f.Call, f.Result, f.Turn, -1}
		if f.Sentence != nil {
			id.sentence = f.Sentence.Start
		} else if f.Rule.Severity == analyze.Note && f.Result != nil {
			id.call, id.result = nil, nil // The order of a batch is one matter, however many results come.
		}
		if !l.keep.Allows(f.Rule) {
			continue
		}
		worded, printed := state.printed[id]
		if !printed {
			if worded = digest.FindingOf(f); l.isNews(news.Source, worded) {
				news.Findings = append(news.Findings, worded)
			}
		}
		standing[id] = digest.Finding{Rule: worded.Rule, Severity: worded.Severity, Line: worded.Line, Message: worded.Message}
	}
	var withdrawn []digest.Finding
	for id, f := range state.printed {
		if _, stands := standing[id]; !stands && f.Severity > digest.Note {
			withdrawn = append(withdrawn, f)
		}
	}
	slices.SortFunc(withdrawn, func(a, b digest.Finding) int { return cmp.Or(a.Line-b.Line, strings.Compare(a.Message, b.Message)) })
	for _, f := range withdrawn {
		fmt.Fprintf(l.w, "%s:%d: %s %s [%s]\n", plain.Line(news.Source), f.Line, l.w.style.paint(green, "withdrawn:"), f.Message, f.Rule)
	}
	l.w.write(appendText(nil, news, l.w.style))
	state.printed, state.changed = standing, false
}

// isNews reports whether a finding was not already printed of an earlier version of its file.
func (l *Live) isNews(name string, f digest.Finding) bool {
	const remembered = 10_000
	said := saying{f.Line, f.Message}
	if l.said[name] == nil {
		l.said[name] = map[saying]bool{}
	}
	earlier := l.said[name][said]
	if len(l.said[name]) < remembered {
		l.said[name][said] = false
	}
	return !earlier
}

// Close stops printing, and adds what it has counted to the report.
func (l *Live) Close() {
	l.lock.Lock()
	defer l.lock.Unlock()
	for _, totals := range l.totals {
		l.w.count(totals)
	}
	if l.changed = nil; l.timer != nil {
		l.timer.Stop()
	}
}
