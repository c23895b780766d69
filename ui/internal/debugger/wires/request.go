package wires

import (
	"fmt"
	"sort"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/profile"
	"github.com/crosswire-tui/crosswire/ui/internal/said"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// request is what the row of a user's request says of the turns under it.
type request struct {
	tally
	closed bool
	// setApart puts a blank row above it, to part a folded request from the open one before it.
	setApart bool
}

// addRequest adds the row that heads a fold. When that is open the text follows, and a rule takes its place.
func (b *block) addRequest() {
	look := b.Theme
	counts := b.request.spell(b.View).Cut(b.width * 3 / 5)
	room := max(1, b.textWidth()+1-max(1, counts.Width()))
	middle := styled.Text(strings.Repeat("─", room), look.Rule)
	if b.isClosed() {
		middle = b.requestExcerpt(room)
	}
	name := styled.Text(arrow(b.isClosed())+clockOf(b.turn), look.Accent)
	b.rows = append(b.rows, proseRow{label: name, text: styled.Join(middle.Fit(room), counts), stop: true, heads: true})
}

func (b *block) requestExcerpt(width int) styled.Line {
	text, kind := readable(b.Trace, b.turn)
	text = plain.Excerpt(text, width)
	switch {
	case b.turn.Rewound:
		return styled.Text("rewound: "+text, b.Theme.Dim)
	case kind == said.Aside:
		return styled.Text(text, b.Theme.Dim)
	}
	return styled.Text(text, styled.Style{})
}

// readableReach is how much of a message is read for the user's words, which may come after a long context.
const readableReach = 16 << 10

func readable(t *trace.Trace, turn *trace.Turn) (string, said.Kind) {
	return said.Readable(t.Head(turn.Text, readableReach))
}

// tally counts what some turns hold.
type tally struct {
	calls, failed, findings int
	worst                   *analyze.Finding
	took                    time.Duration
}

func tallyOf(v pane.View, f fold) tally {
	within := func(calls []*trace.Call) int { return pane.CallsBefore(calls, f.to) - pane.CallsBefore(calls, f.from) }
	t := tally{calls: within(v.Trace.Calls), failed: within(v.Failures()), took: durationOf(v.Trace.Turns[f.from:f.to])}
	all := v.Judge.Findings()
	before := func(turn int) int {
		return sort.Search(len(all), func(i int) bool { return all[i].Turn != nil && int(all[i].Turn.Index) >= turn })
	}
	for _, finding := range all[before(f.from):before(f.to)] {
		t.findings, t.worst = t.findings+1, pane.Worse(t.worst, finding)
	}
	return t
}

// durationOf is the time that the model and the tools had. Of very many turns it is that from the first to the last.
func durationOf(turns []*trace.Turn) time.Duration {
	const quickToWalk = 512
	if len(turns) <= quickToWalk {
		spent := profile.SpentIn(turns)
		return spent[profile.Model] + spent[profile.Tools]
	}
	first, last := turns[0], turns[len(turns)-1]
	if first.Time == 0 || last.Time < first.Time {
		return 0
	}
	return time.Duration(last.Time-first.Time) + profile.SpentIn(turns[len(turns)-1:]).Total()
}

// spell gives the counts. The calls and the duration keep their columns from row to row.
func (t tally) spell(v pane.View) (line styled.Line) {
	look := v.Theme
	if t.findings > 0 {
		_, style := look.Severity(t.worst.Rule.Severity)
		line = line.Add("  "+plain.Count(t.findings, "finding"), style)
	}
	if t.failed > 0 {
		line = line.Add(fmt.Sprintf("  %d failed", t.failed), look.Bad)
	}
	calls, took := "", ""
	if t.calls > 0 {
		calls = plain.Count(t.calls, "call")
	}
	if t.took > 0 {
		took = plain.Rough(t.took)
	}
	if took == "" && calls == "" {
		return line
	}
	return line.Add(fmt.Sprintf("  %8s %7s ", calls, took), look.Dim)
}

func arrow(closed bool) string {
	if closed {
		return "▸ "
	}
	return "▾ "
}

// clockOf is when a request was made, in UTC, or else who made it.
func clockOf(turn *trace.Turn) string {
	// An earlier time counts from the start of a run.
	const firstYear = 2000
	if at := time.Unix(0, int64(turn.Time)).UTC(); at.Year() >= firstYear {
		return at.Format("15:04")
	}
	return turn.Role.String()
}
