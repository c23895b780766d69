package debugger

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/profile"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// Heading names the trace, and counts its failed calls and its findings.
func (d *Debugger) Heading(width int) styled.Line { return heading(d.View, width) }

func heading(v pane.View, width int) styled.Line {
	const shortestName = 12
	t, look := v.Trace, v.Theme
	name := filepath.Base(t.Source)
	if t.Parent != nil {
		name = "↳ subagent in " + name
	}
	line, facts := styled.Text(" "+name, look.Strong), verdict(v)
	var extras styled.Line
	for _, extra := range []string{t.Model, t.Format} {
		part := styled.Text(" · "+extra, look.Dim)
		if extra != "" && line.Width()+part.Width()+extras.Width()+facts.Width() < width {
			extras = styled.Join(part, extras)
		}
	}
	return styled.Join(line.Cut(max(shortestName, width-facts.Width()-1)), extras, facts)
}

// verdict has a tick only where there is neither a failed call nor a finding.
func verdict(v pane.View) styled.Line {
	look, failed, found := v.Theme, len(v.Failures()), len(v.Judge.Findings())
	if len(v.Trace.Calls) == 0 && found == 0 {
		return styled.Text(" · no tool calls", look.Dim)
	}
	line := styled.Text(" · "+plain.Count(len(v.Trace.Calls), "call"), look.Dim)
	if failed > 0 {
		line = line.Add(fmt.Sprintf("  ! %d failed", failed), look.Bad)
	}
	switch {
	case found == 0 && failed == 0:
		line = line.Add("  ✔ no errors", look.Good)
	case found == 0:
		line = line.Add("  no findings", look.Dim)
	case failed == 0 && !v.HasErrorsOrWarnings():
		line = line.Add("  no errors", look.Dim)
	}
	return styled.Join(line, look.Severities(v.Judge.Count(analyze.Error), v.Judge.Count(analyze.Warning), v.Judge.Count(analyze.Note)))
}

// glance is the summary in one row, or nil if the log has neither times nor usage.
func (d *Debugger) glance(width int) styled.Line {
	var spent, used styled.Line
	if p := d.Profile(); p != nil && p.Spent.Total() > 0 {
		var parts []string
		for party, took := range p.Spent {
			if took > 0 {
				parts = append(parts, profile.Party(party).String()+" "+plain.Rough(took))
			}
		}
		spent = styled.Text(" "+plain.Rough(p.Spent.Total()), d.Theme.Strong).Add(": "+strings.Join(parts, " · "), d.Theme.Dim)
	}
	u := d.Trace.Usage
	if u.Cost > 0 {
		used = styled.Text(" "+plain.Dollars(u.Cost)+" ", d.Theme.Strong)
	}
	for _, form := range []string{" %s tokens in, %s out ", " %s in, %s out "} {
		tokens := styled.Text(fmt.Sprintf(form, plain.Magnitude(u.Input), plain.Magnitude(u.Output)), d.Theme.Dim)
		if u.Input+u.Output > 0 && spent.Width()+tokens.Width()+used.Width() <= width {
			return styled.Spread(spent, styled.Join(tokens, used), width)
		}
	}
	if spent == nil && used == nil {
		return nil
	}
	return styled.Spread(spent, used, width)
}

// topRow is the tabs, unless there is something to say of the file.
func (d *Debugger) topRow(width int) styled.Line {
	if d.fileChanged {
		notice := "The file has changed since it was read."
		if !d.host.Session.Progress().Live {
			notice += " " + keys.Reload.Key() + " reads it again."
		}
		return d.Theme.Divider(styled.Text(notice, d.Theme.Warning), nil, width)
	}
	if err := d.Trace.Err(); err != nil {
		return d.Theme.Divider(styled.Text("Text is missing: "+err.Error(), d.Theme.Bad), nil, width)
	}
	return d.tabRow(width)
}

// tabRow leaves the other tabs only their digits where its remark needs the room.
func (d *Debugger) tabRow(width int) styled.Line {
	const frame = 6
	var remark styled.Line
	if d.IsFollowing() && d.host.Clock.Live {
		remark = styled.Text("following", d.Theme.Good)
	}
	if d.Filter().IsOn() {
		remark = styled.Text("only "+d.Filter().String(), d.Theme.Warning)
	}
	line := d.tabTitles(true)
	if remark != nil && line.Width()+remark.Width()+frame > width {
		line = d.tabTitles(false)
	}
	return d.Theme.Divider(line, remark.Cut(width-line.Width()-frame), width)
}

func (d *Debugger) tabTitles(named bool) (line styled.Line) {
	for i, t := range tabs {
		digit := keys.ShowPane(i).Key()
		switch {
		case i == d.current: // The brackets mark it where there is no colour.
			line = line.AddTagged("["+digit+" "+t.name+"]", d.Theme.Accent.Bold(), i+1)
		case named:
			line = line.AddTagged(" "+digit+" "+t.name+" ", d.Theme.Dim, i+1)
		default:
			line = line.AddTagged(" "+digit+" ", d.Theme.Dim, i+1)
		}
	}
	return line
}
