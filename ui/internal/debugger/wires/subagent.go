package wires

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// subagent is another trace, unfolded below the batch of the call that started it: a title, and a row for each of its calls.
type subagent struct {
	pane.View // of its own trace
	state     *pane.State
	starter   *trace.Call
	rows      layout.Cache[[2]int, *Batch] // by row and width
}

func newSubagent(parent pane.View, starter *trace.Call, judge *analyze.Judge) *subagent {
	judge.Update()
	state := parent.StateOf(judge)
	return &subagent{View: state.View(), state: state, starter: starter}
}

// catchUp takes in what a live subagent has done.
func (s *subagent) catchUp() {
	if _, changed := s.state.CatchUp(); changed {
		s.rows = nil
	}
}

func (s *subagent) height() int { return 1 + len(s.Trace.Calls) }

// draw gives a row. Row n holds call n.
func (s *subagent) draw(y, width int, selected bool) styled.Line {
	const indent, kept = 4, 256
	look, room := s.Theme, max(0, width-theme.MarginWidth)
	if y == 0 {
		title := styled.Text(fmt.Sprintf("%ssubagent of call %d", arrow(false), s.starter.Issued), look.Accent)
		counts := tallyOf(s.View, fold{0, len(s.Trace.Turns)}).spell(s.View)
		return styled.Join(look.Margin(selected, nil), look.Highlight(styled.Spread(title, counts, room), room, selected))
	}
	call := s.Trace.Calls[y-1]
	row := s.rows.Get([2]int{y, width}, kept, func() *Batch {
		var results []*trace.Result
		if call.Result != nil {
			results = append(results, call.Result)
		}
		alone := &Batch{View: s.View, turn: call.Turn, calls: []*trace.Call{call}, terse: true}
		return alone.route(results, max(0, width-indent))
	})
	return look.ListRow(styled.Join(styled.Text("  │", look.Rule), row.Draw(0)), width, selected)
}
