package overview

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

func (o *Overview) orderName(by *order) string {
	if by == asRead && o.recent {
		return "newest log first"
	}
	return by.name
}

func (o *Overview) drawTraces(width, height int) []styled.Line {
	look, list := o.Theme, &o.lists[tracesSection]
	from, to := list.Visible(max(1, height-1))
	remark := styled.Text(cmp.Or(list.Position(list.Count), plain.Count(list.Count, "trace")), look.Dim)
	remark = styled.Join(o.searchRemark(), remark)
	_, isSearching := o.searchProgress()
	title := o.title(tracesSection)
	if len(o.index.criteria) > 0 {
		var labels []string
		for _, t := range o.index.criteria {
			labels = append(labels, t.label)
		}
		title = title.Add(" only "+strings.Join(labels, " + "), look.Warning)
	}
	if len(o.index.criteria) == 0 || o.index.order != findingsFirst {
		title = title.Add(" "+o.orderName(o.index.order), look.Dim)
	}
	rows := []styled.Line{look.Divider(title.Cut(width-remark.Width()-7), remark, width)}
	switch {
	case list.Count == 0 && o.index.isComplete() && !isSearching:
		return append(rows, styled.Text("   No trace matches. "+keys.Back.Key()+" widens the list.", look.Dim))
	case list.Count == 0:
		return append(rows, styled.Text("   Looking…", look.Dim))
	}
	for i := from; i < to; i++ {
		s := o.Session.Summary(o.index.rows.At(i).Item())
		// A column never narrows, so that scrolling does not shake the list.
		o.columns.name = max(o.columns.name, styled.Text(o.traceName(s), look.Dim).Width())
		o.columns.time = max(o.columns.time, len(o.spellTime(s.Time)))
		o.columns.calls = max(o.columns.calls, layout.Digits(s.Calls))
		o.columns.failed = max(o.columns.failed, len(spellFailed(s, width-1)))
		o.columns.rules = max(o.columns.rules, len(o.spellRules(s)))
	}
	for i := from; i < to; i++ {
		rows = append(rows, o.row(tracesSection, i, o.traceLine(o.index.rows.At(i).Item(), width-1), width))
	}
	return rows
}

// traceColumns are the widest cells that have been shown.
type traceColumns struct{ name, time, calls, failed, rules int }

func (o *Overview) traceName(s session.Summary) string {
	switch {
	case o.recent:
		return s.Format // agents name their files by ID
	case o.Session.IsOneLog():
		return cmp.Or(s.ID, fmt.Sprintf("line %d", s.Line))
	}
	return o.shortName(s.Source, s.Line)
}

// spellRules names the most severe rule that fired. Recent logs are told apart by their titles, which notes would crowd out.
func (o *Overview) spellRules(s session.Summary) string {
	switch {
	case len(s.Rules) == 0, o.recent && len(s.Causes) == 0:
		return ""
	case len(s.Rules) == 1:
		return " " + s.Rules[0]
	}
	return fmt.Sprintf(" %s +%d", s.Rules[0], len(s.Rules)-1)
}

// spellFailed has no room for the word in a narrow list.
func spellFailed(s session.Summary, width int) string {
	const roomy = 90
	switch {
	case s.Failed == 0:
		return ""
	case width < roomy:
		return fmt.Sprintf("!%d ", s.Failed)
	}
	return fmt.Sprintf("%d failed  ", s.Failed)
}

// traceLine has a tick only where there is neither a failed call nor a finding. A search's snippet takes the room of the counts.
func (o *Overview) traceLine(i, width int) styled.Line {
	look, s := o.Theme, o.Session.Summary(i)
	symbol, style := "✔", look.Good
	switch {
	case s.Errors > 0:
		symbol, style = look.Severity(analyze.Error)
	case s.Warnings > 0:
		symbol, style = look.Severity(analyze.Warning)
	case s.Notes > 0:
		symbol, style = look.Severity(analyze.Note)
	}
	mark := styled.Text(symbol+" ", style)
	if s.Failed > 0 && s.Errors+s.Warnings == 0 {
		mark = styled.Text("! ", look.Bad)
	}
	nameWidth := min(o.columns.name, width*3/8)
	line := styled.Join(mark, styled.Tail(o.traceName(s), styled.Style{}, nameWidth).Fit(nameWidth+1))
	// Recent logs have no names of their own, and are told apart by their times.
	if o.columns.time > 0 && (o.recent || !o.search.has(i)) {
		line = line.Add(fmt.Sprintf(" %-*s", o.columns.time, o.spellTime(s.Time)), look.Dim)
	}
	if snippet := o.snippetLine(i, width-2-line.Width()); snippet != nil {
		return styled.Join(line, styled.Blank(1), snippet).Cut(width - 1)
	}
	line = line.Add(fmt.Sprintf("  %*d %-5s  ", o.columns.calls, s.Calls, strings.Fields(plain.Count(s.Calls, "call"))[1]), look.Dim)
	line = line.Add(fmt.Sprintf("%*s", o.columns.failed, spellFailed(s, width)), look.Bad)
	// Rules stand at the right edge, so that they line up and a trace without any leaves their room to its title.
	rules := styled.Text(o.spellRules(s), style)
	room := width - 1 - line.Width()
	if rules.Width() > 0 {
		room = max(0, room-o.columns.rules)
	}
	return styled.Join(line, o.traceTitle(s, room), rules).Cut(width - 1)
}

// traceTitle fills some cells, and leaves them empty when too little of the title would fit.
func (o *Overview) traceTitle(s session.Summary, width int) styled.Line {
	const legible = 10
	var title styled.Line
	if s.Subagent {
		title = styled.Text("↳ ", o.Theme.Accent)
	}
	if width >= legible {
		title = title.Add(cmp.Or(s.Title, strings.Join(s.Tools[:min(len(s.Tools), 12)], ", ")), o.Theme.Dim)
	}
	return title.Fit(width)
}
