package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/describe"
)

// settling is how long a live trace's findings wait to be printed: the next line often changes them.
const settling = 100 * time.Millisecond

// Live prints the findings of growing traces once each, and says so if a later record withdraws one.
type Live struct {
	w       *Writer
	keep    digest.Filter
	lock    sync.Locker // held around every call but Close
	changed []*trace.Trace
	traces  map[*trace.Trace]*liveTrace
	// said is what was printed of each file, so that one read again does not repeat it.
	said   map[string]map[saying]currency
	totals map[string]digest.Totals // of each file's ended traces
	timer  *time.Timer
	// unlearnt are the traces that have grown since the Cleaner saw them.
	unlearnt map[*trace.Trace]bool
}

type liveTrace struct {
	printed map[int32][]printed // by the turn's index
	// Only the turns from closed on, and those revised since, can have news.
	closed, revisions int
	changed           *analyze.Judge // nil unless there may be news
}

// printed is a finding that has been told, and what to say if it is withdrawn.
type printed struct {
	identity
	saying
}

// identity is what stays the same when a turn is judged again.
type identity struct {
	rule     *analyze.Rule
	call     int32 // its number
	result   resultIdentity
	sentence int
}

// resultIdentity tells results apart, whose numbers change when they are sorted by time.
type resultIdentity struct {
	place   trace.Place
	payload trace.Span
	id      string
}

func identityOf(f *analyze.Finding) identity {
	id := identity{rule: f.Rule, sentence: -1}
	if f.Call != nil {
		id.call = f.Call.Issued
	}
	if f.Result != nil {
		id.result = resultIdentity{f.Result.Place, f.Result.Payload, f.Result.ID}
	}
	switch {
	case f.Sentence != nil:
		id.sentence = f.Sentence.Start
	case f.Rule.Severity == analyze.Note && f.Result != nil:
		return identity{rule: f.Rule} // The order of a batch is one matter, however many results come.
	}
	return id
}

type saying struct {
	line    int
	message string
}

// currency is whether a printed finding still stands in the latest version of its file.
type currency struct {
	rule *analyze.Rule
	// outdated marks one that has been found only in an earlier version.
	outdated bool
}

// NewLive prints to a report in the text format.
func NewLive(w *Writer, keep digest.Filter, lock sync.Locker) *Live {
	return &Live{
		w: w, keep: keep, lock: lock, unlearnt: map[*trace.Trace]bool{},
		traces: map[*trace.Trace]*liveTrace{}, said: map[string]map[saying]currency{}, totals: map[string]digest.Totals{},
	}
}

// Grown is told of a trace that has changed.
func (l *Live) Grown(judge *analyze.Judge) {
	if l.w.Cleaner != nil {
		l.unlearnt[judge.Trace()] = true
	}
	state := l.traces[judge.Trace()]
	if state == nil && len(judge.Findings()) == 0 || state != nil && state.changed != nil {
		return
	}
	if state == nil {
		state = &liveTrace{printed: map[int32][]printed{}}
		l.traces[judge.Trace()] = state
	}
	state.changed, l.changed = judge, append(l.changed, judge.Trace())
	if len(l.changed) == 1 {
		l.timer = time.AfterFunc(settling, l.printChanged)
	}
}

func (l *Live) printChanged() {
	l.lock.Lock()
	defer l.lock.Unlock()
	for _, t := range l.changed {
		l.printNews(l.traces[t])
	}
	l.changed = nil
	_ = l.w.Flush() // The run meets the same error at its next pause.
}

// PutAside is told of a trace that is about to lose its turns and its judge, until it grows or ends.
func (l *Live) PutAside(judge *analyze.Judge) {
	l.printNews(l.traces[judge.Trace()])
	l.learn(judge.Trace())
}

// learn shows a trace to the Cleaner while its texts can be read.
func (l *Live) learn(t *trace.Trace) {
	if l.w.Cleaner != nil {
		l.w.Cleaner.Learn(t)
		delete(l.unlearnt, t)
	}
}

// worded puts into words those of some findings that have not been told. Cleaning reads the whole trace, so they go together.
func (l *Live) worded(judge *analyze.Judge, turns []*trace.Turn, told map[int32][]printed) map[*analyze.Finding]digest.Finding {
	var listed []*analyze.Finding
	if len(judge.Trace().Turns) == 0 {
		listed = slices.Clone(judge.Findings())
	}
	for _, turn := range turns {
		known := map[identity]bool{}
		for _, p := range told[turn.Index] {
			known[p.identity] = true
		}
		for _, f := range judge.At(turn) {
			if !known[identityOf(f)] {
				listed = append(listed, f)
			}
		}
	}
	listed = slices.DeleteFunc(listed, func(f *analyze.Finding) bool { return !describe.Allows(l.keep, f.Rule) })
	var d digest.Trace
	for _, f := range listed {
		d.Findings = append(d.Findings, describe.Finding(judge.Trace(), f))
	}
	if l.w.Cleaner != nil && len(listed) > 0 {
		for t := range l.unlearnt {
			l.learn(t)
		}
		l.w.Cleaner.Clean(&d, judge, listed)
	}
	words := make(map[*analyze.Finding]digest.Finding, len(listed))
	for i, f := range listed {
		words[f] = d.Findings[i]
	}
	return words
}

// Ended prints what is left of a trace's findings, and counts them all.
func (l *Live) Ended(judge *analyze.Judge) {
	t, state := judge.Trace(), cmp.Or(l.traces[judge.Trace()], &liveTrace{})
	l.learn(t)
	words := l.worded(judge, t.Turns, state.printed)
	if len(t.Turns) == 0 {
		l.print(t, judge.Findings(), nil, words) // A contract can fail a trace that has no turn.
	}
	for _, turn := range t.Turns {
		l.print(t, judge.At(turn), state.printed[turn.Index], words)
	}
	delete(l.traces, t)
	totals := describe.Totals(judge, l.keep)
	totals.Add(l.totals[t.Source])
	l.totals[t.Source] = totals
}

// Absorbed forgets a trace that has become part of others.
func (l *Live) Absorbed(judge *analyze.Judge) {
	delete(l.traces, judge.Trace())
	delete(l.unlearnt, judge.Trace())
}

// Superseded forgets the traces of a file that will be read again.
func (l *Live) Superseded(name string) {
	maps.DeleteFunc(l.traces, func(t *trace.Trace, _ *liveTrace) bool { return t.Source == name })
	maps.DeleteFunc(l.unlearnt, func(t *trace.Trace, _ bool) bool { return t.Source == name })
	delete(l.totals, name)
	for said, was := range l.said[name] {
		l.said[name][said] = currency{was.rule, true}
	}
}

func (l *Live) printNews(state *liveTrace) {
	if state == nil || state.changed == nil {
		return
	}
	judge := state.changed
	t := judge.Trace()
	turns := slices.Concat(judge.Revisions()[state.revisions:], t.Turns[state.closed:])
	slices.SortFunc(turns, func(a, b *trace.Turn) int { return cmp.Compare(a.Index, b.Index) })
	turns = slices.Compact(turns)
	words := l.worded(judge, turns, state.printed)
	for _, turn := range turns {
		if standing := l.print(t, judge.At(turn), state.printed[turn.Index], words); standing != nil {
			state.printed[turn.Index] = standing
		} else {
			delete(state.printed, turn.Index)
		}
	}
	state.closed, state.revisions, state.changed = max(0, len(t.Turns)-1), len(judge.Revisions()), nil
}

// print tells how a turn's findings differ from those told before, and returns those that now stand.
func (l *Live) print(t *trace.Trace, findings []*analyze.Finding, before []printed, words map[*analyze.Finding]digest.Finding) (standing []printed) {
	unconfirmed := make(map[identity]saying, len(before))
	for _, p := range before {
		unconfirmed[p.identity] = p.saying
	}
	var news []digest.Finding
	for _, f := range findings {
		if !describe.Allows(l.keep, f.Rule) {
			continue
		}
		id := identityOf(f)
		said, told := unconfirmed[id]
		if !told {
			worded := words[f]
			if said = (saying{worded.Line, worded.Message}); l.isNews(t.Source, said, f.Rule) {
				news = append(news, worded)
			}
		}
		if f.Rule.Severity == analyze.Note {
			said = saying{} // Notes go without a word.
		}
		standing = append(standing, printed{id, said})
	}
	for _, p := range standing {
		delete(unconfirmed, p.identity)
	}
	for _, p := range before {
		if _, gone := unconfirmed[p.identity]; gone && p.message != "" {
			l.withdraw(t.Source, p.saying, p.rule)
		}
	}
	l.w.write(appendText(nil, &digest.Trace{Source: t.Source, Findings: news}, l.w.style))
	return standing
}

func (l *Live) withdraw(name string, said saying, rule *analyze.Rule) {
	delete(l.said[name], said)
	fmt.Fprintf(l.w, "%s:%d: %s %s [%s]\n", plain.Line(name), said.line, l.w.style.paint(green, "withdrawn:"), said.message, rule.Name)
}

// withdrawOutdated accounts for the printed errors and warnings that the summary will leave out.
func (l *Live) withdrawOutdated() {
	byLine := func(a, b saying) int { return cmp.Or(a.line-b.line, cmp.Compare(a.message, b.message)) }
	for _, name := range slices.Sorted(maps.Keys(l.said)) {
		for _, said := range slices.SortedFunc(maps.Keys(l.said[name]), byLine) {
			if was := l.said[name][said]; was.outdated && was.rule.Severity > analyze.Note {
				l.withdraw(name, saying{said.line, said.message + " The file was rewritten since."}, was.rule)
			}
		}
	}
}

// isNews reports whether a finding was not already printed of an earlier version of its file.
func (l *Live) isNews(name string, said saying, rule *analyze.Rule) bool {
	const remembered = 10_000
	if l.said[name] == nil {
		l.said[name] = map[saying]currency{}
	}
	was, known := l.said[name][said]
	if known || len(l.said[name]) < remembered {
		l.said[name][said] = currency{rule: rule}
	}
	return !was.outdated
}

// Close stops printing, and adds what it has counted to the report.
func (l *Live) Close() {
	l.lock.Lock()
	defer l.lock.Unlock()
	l.withdrawOutdated()
	for _, totals := range l.totals {
		l.w.count(totals)
	}
	if l.changed = nil; l.timer != nil {
		l.timer.Stop()
	}
}
