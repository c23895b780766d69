package session

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/describe"
	"github.com/crosswire-tui/crosswire/ui/internal/profile"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
	"github.com/crosswire-tui/crosswire/ui/internal/said"
)

// Summary is what a list of traces shows of one. It is cheap to get.
type Summary struct {
	*Profile
	Source, ID string
	// Title is the start of the first thing that the user said, safe to print.
	Title                                string
	Time                                 time.Time // zero when the log does not tell
	Line, Calls, Errors, Warnings, Notes int
	// Failed counts the calls whose tool gave an error or ran out of time.
	Failed int
	// Growing reports that the trace has not ended.
	Growing bool
	// InScope reports that the scope of the session's view takes it.
	InScope bool
	// Lasted runs from Time to its last call, in whole seconds rounded up.
	Lasted time.Duration
}

// described is a summary with what an entry keeps only in part.
type described struct {
	Summary
	labels map[string]string
}

// Profile is the part of a summary that many traces share: equal profiles are one pointer.
type Profile struct {
	Format, Model string
	// Rules names the rules that fired, the most severe first.
	Rules  []string
	Tools  []string
	Causes []triage.Key
	// Failures are the causes of its failed calls. A growing trace has those of the last Tally.
	// One without a pattern stands for rare failures of its tool, which HasFailure tells apart.
	Failures []triage.Key
	Subagent bool

	traces int // how many have it
	failed int // their failed calls
}

// entry is a summary, small enough to have a million of, and the way back to its trace.
type entry struct {
	from                           *run.Source
	judge                          *analyze.Judge // nil when the trace must be read again
	profile                        *Profile
	olderFile                      *string // of a rotated log, if the trace starts in one
	label                          string  // the ID, the title, the labels' codes, and the hashes of the calls' IDs and of rare failures
	time, start, end               int64
	idLength, titleEnd, codesEnd   int32
	line, startLine                int32
	calls, errors, warnings, notes int32
	failed, seconds                int32
	inScope                        bool
	aside                          bool // the trace is open, and waits on disk
}

// growth is what is known of a trace that has not ended.
type growth struct {
	entry     *entry
	version   int // of the trace, when the entry was brought up to date
	calls     callTally
	failures  []triage.Key
	opened    bool
	previewed bool // so a screen may still point into it
}

// Summary describes a trace without opening it.
func (s *Session) Summary(i int) Summary {
	e := s.entries[i]
	g := s.growing[e.judge]
	if g != nil && g.version != e.judge.Trace().Version() {
		g.version = e.judge.Trace().Version()
		s.take(e, summarise(e.judge, &g.calls, g.failures), "")
	}
	summary := Summary{
		Profile: e.profile, Source: e.from.Name, ID: e.id(), Title: e.label[e.idLength:e.titleEnd], Growing: g != nil || e.aside,
		Line: int(e.line), Calls: int(e.calls), Errors: int(e.errors), Warnings: int(e.warnings), Notes: int(e.notes), Failed: int(e.failed),
		InScope: e.inScope, Lasted: time.Duration(e.seconds) * time.Second,
	}
	if e.olderFile != nil {
		summary.Source = *e.olderFile
	}
	if e.time != 0 {
		summary.Time = time.Unix(0, e.time).UTC()
	}
	return summary
}

// Profiles yields each profile with how many traces have it. A growing trace counts as it stood at its last Summary.
func (s *Session) Profiles() iter.Seq2[*Profile, int] {
	return func(yield func(*Profile, int) bool) {
		for _, p := range s.profiles.byKey {
			if p.traces > 0 && !yield(p, p.traces) {
				return
			}
		}
	}
}

// Failed counts the failed calls of all traces, as Profiles counts those.
func (s *Session) Failed() (calls int) {
	for p := range s.Profiles() {
		calls += p.failed
	}
	return calls
}

func (e *entry) id() string {
	if e.judge != nil {
		return e.judge.Trace().ID
	}
	return e.label[:e.idLength]
}

func (e *entry) leaveProfile() {
	if e.profile != nil {
		e.profile.traces--
		e.profile.failed -= int(e.failed)
	}
}

// take brings an entry up to date.
func (s *Session) take(e *entry, d described, hashes string) {
	e.leaveProfile()
	codes := s.labels.encode(d.labels)
	listed, unnamed := s.profiles.failures.shorten(d.Failures)
	d.Failures = listed
	e.profile, e.label = s.profiles.of(d.Profile), d.ID+d.Title+codes+hashes+string(unnamed)
	e.profile.traces++
	e.profile.failed += d.Failed
	e.failed, e.inScope = int32(d.Failed), s.view.Scope.Takes(d.Time, d.labels)
	e.seconds = int32(min(math.Ceil(d.Lasted.Seconds()), math.MaxInt32))
	e.idLength, e.titleEnd = int32(len(d.ID)), int32(len(d.ID)+len(d.Title))
	e.codesEnd = e.titleEnd + int32(len(codes))
	e.line, e.calls, e.errors, e.warnings, e.notes = int32(d.Line), int32(d.Calls), int32(d.Errors), int32(d.Warnings), int32(d.Notes)
	if d.Source != e.from.Name {
		e.olderFile = new(d.Source)
	}
	if !d.Time.IsZero() {
		e.time = d.Time.UnixNano()
	}
}

func summarise(judge *analyze.Judge, calls *callTally, failures []triage.Key) described {
	t := judge.Trace()
	p := &Profile{Format: t.Format, Model: t.Model, Tools: calls.tools(t), Failures: failures, Subagent: t.Parent != nil}
	var fired []*analyze.Rule
	for _, f := range judge.Findings() {
		if !slices.Contains(fired, f.Rule) {
			fired = append(fired, f.Rule)
		}
		if f.Rule.Severity == analyze.Note {
			continue
		}
		if key := (triage.Key{Rule: f.Rule.Name, Tool: describe.ToolOf(f), Pattern: string(f.Pattern)}); !slices.Contains(p.Causes, key) {
			p.Causes = append(p.Causes, key)
		}
	}
	slices.SortStableFunc(fired, func(a, b *analyze.Rule) int { return int(b.Severity) - int(a.Severity) })
	for _, rule := range fired {
		p.Rules = append(p.Rules, rule.Name)
	}
	s := Summary{
		Profile: p, Source: t.Source, ID: t.ID, Title: title(t), Time: describe.Start(t), Line: t.Line, Calls: len(t.Calls),
		Errors: judge.Count(analyze.Error), Warnings: judge.Count(analyze.Warning), Notes: judge.Count(analyze.Note), Failed: calls.failures(t),
	}
	if last := len(t.Calls) - 1; last >= 0 && !s.Time.IsZero() {
		s.Lasted = max(0, time.Unix(0, int64(t.Calls[last].Time)).Sub(s.Time))
	}
	return described{s, describe.Labels(t)}
}

// title is the user's first request or, failing that, their first command, or what an agent said in their name.
func title(t *trace.Trace) string {
	const length, searched, withMarkup = 76, 20, 64 << 10
	best, bestKind := "", said.Aside
	for _, turn := range t.Turns[:min(len(t.Turns), searched)] {
		if turn.Role != trace.User {
			continue
		}
		text, kind := said.Readable(t.Head(turn.Text, 4*length))
		if kind != said.Request { // the user's words may follow the markup
			text, kind = said.Readable(t.Head(turn.Text, withMarkup))
		}
		text = plain.Excerpt(text, length)
		if strings.HasPrefix(text, "<") { // likelier an unknown agent's than the user's
			kind = said.Aside
		}
		if text != "" && (best == "" || kind > bestKind) {
			best, bestKind = text, kind
		}
		if bestKind == said.Request {
			break
		}
	}
	return strings.Clone(best)
}

// callTally is what is known of a trace's first calls, so that one that grows is not walked whole each time.
type callTally struct {
	names           []string // of the tools, sorted
	calls           int
	settled, failed int // the calls that are not looked at again, and the failures among them
}

// failures looks again at the latest calls, whose status may change. A trace that ends is counted afresh.
func (s *callTally) failures(t *trace.Trace) int {
	const latest = 4096
	recent := 0
	for i := s.settled; i < len(t.Calls); i++ {
		switch {
		case !profile.HasFailed(t.Calls[i]):
		case i < len(t.Calls)-latest:
			s.failed++
		default:
			recent++
		}
	}
	s.settled = max(s.settled, len(t.Calls)-latest)
	return s.failed + recent
}

func (s *callTally) tools(t *trace.Trace) []string {
	for _, call := range t.Calls[s.calls:] {
		if at, found := slices.BinarySearch(s.names, call.Tool); !found {
			s.names = slices.Insert(slices.Clip(s.names), at, call.Tool)
		}
	}
	s.calls = len(t.Calls)
	return s.names
}

type profiles struct {
	byKey    map[string]*Profile
	key      []byte
	failures failureNames
}

func (ps *profiles) of(p *Profile) *Profile {
	ps.key = strconv.AppendBool(ps.key[:0], p.Subagent)
	add := func(words ...string) {
		for _, word := range words {
			ps.key = append(append(ps.key, word...), 0)
		}
		ps.key = append(ps.key, 1)
	}
	add(p.Format, p.Model)
	add(p.Rules...)
	add(p.Tools...)
	for _, cause := range slices.Concat(p.Causes, p.Failures) {
		add(cause.Rule, cause.Tool, cause.Pattern)
	}
	if ps.byKey == nil {
		ps.byKey = map[string]*Profile{}
	}
	if shared := ps.byKey[string(ps.key)]; shared != nil {
		return shared
	}
	ps.byKey[string(ps.key)] = p
	return p
}
