package ui

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// traceList is the first screen: a row for each trace of the session.
type traceList struct {
	*shell
	menu menu
	// counted is how many traces chooseOpening has looked at, and mains are those that are no subagent's.
	counted int
	mains   []int
}

// chooseOpening shows the only conversation of a session, and the list once there are more.
func (l *traceList) chooseOpening() {
	for ; l.counted < l.session.Len() && len(l.mains) < 2; l.counted++ {
		if !l.session.Summary(l.counted).Subagent {
			l.mains = append(l.mains, l.counted)
		}
	}
	switch {
	case len(l.mains) > 1:
		l.pop()
	case len(l.mains) == 1 && l.top() == l:
		l.open(l.mains[0])
	}
}

func (l *traceList) open(i int) {
	judge, err := l.session.Judge(i)
	if err != nil {
		l.notice = err.Error()
		return
	}
	l.push(newDebugger(l.shell, judge))
}

func (l *traceList) sync() { l.menu.count = l.session.Len() }

func (l *traceList) heading(int) styled.Line {
	return styled.Text(" "+plain.Count(l.session.Len(), "trace"), l.theme.strong)
}

func (l *traceList) draw(width, height int) []styled.Line {
	var rows []styled.Line
	switch {
	case l.menu.count > 0:
		rows = l.menu.rows(l.theme, width, height-1, func(i int) styled.Line { return l.row(l.session.Summary(i), width-1) })
	case l.session.Progress().Done:
		rows = append([]styled.Line{styled.Text(" No conversation was found.", l.theme.strong), nil}, problemRows(l.shell, width)...)
	default:
		rows = []styled.Line{styled.Text(" Waiting for the first conversation…", l.theme.dim)}
	}
	return append([]styled.Line{l.theme.divider(nil, styled.Text(l.menu.position(l.menu.count), l.theme.dim), width)}, rows...)
}

func (l *traceList) row(s session.Summary, width int) styled.Line {
	symbol, style := "✔", l.theme.good
	switch {
	case s.Errors > 0:
		symbol, style = l.theme.severity(analyze.Error)
	case s.Warnings > 0:
		symbol, style = l.theme.severity(analyze.Warning)
	case s.Notes > 0:
		symbol, style = l.theme.severity(analyze.Note)
	}
	name := filepath.Base(s.Source)
	if s.Line > 1 {
		name += ":" + strconv.Itoa(s.Line)
	}
	if s.Subagent {
		name = "↳ " + name
	}
	nameWidth := clamp(width*3/8, 0, 52)
	const ruleWidth = 25
	about := styled.Text(strings.Join(s.Rules, ", "), style)
	about = about.Fit(max(ruleWidth, about.Width()+2))
	return styled.Join(
		styled.Text(symbol+" ", style), styled.Text(name, styled.Style{}).Fit(nameWidth),
		styled.Spread(nil, styled.Text(plain.Count(s.Calls, "call")+"  ", l.theme.dim), 13), about.Add(s.Title, l.theme.dim),
	)
}

func (l *traceList) act(a action) {
	if l.menu.move(a); (a == enter || a == moveRight) && l.menu.count > 0 {
		l.open(l.menu.cursor)
	}
}

func (l *traceList) click(_, y int) {
	if l.menu.pick(y - 1) {
		l.act(enter)
	}
}

func (l *traceList) scroll(rows int) { l.menu.scroll(rows) }

func (l *traceList) hints() []hint {
	return []hint{{enter, "open"}, {startSearch, "search"}, {quit, "quit"}}
}

func (l *traceList) searchRange() (count, at int) { return l.menu.count, l.menu.cursor }

func (l *traceList) visit(i int, q *query) bool {
	s := l.session.Summary(i)
	if !slices.ContainsFunc(append([]string{s.Source, s.ID, s.Title, s.Model}, s.Rules...), q.isIn) {
		return false
	}
	l.menu.cursor = i
	return true
}
