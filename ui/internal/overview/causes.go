package overview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// listCauses gives the causes of errors and warnings. Where there are none, the notes take their place, unless the user came to pick a recent log.
func (o *Overview) listCauses() []triage.Cause {
	if len(o.report.Causes) > 0 || o.recent {
		return o.breakTies(o.report.Causes)
	}
	var notes []triage.Cause
	for _, rule := range analyze.Rules() {
		if traces := o.counts.rules[rule.Name]; traces > 0 && rule.Severity == analyze.Note {
			notes = append(notes, triage.Cause{
				Key: triage.Key{Rule: rule.Name, Pattern: rule.Summary}, Severity: digest.Note, Traces: traces, Eligible: o.Session.Len(),
				Examples: []triage.Example{{Fix: rule.Fix}},
			})
		}
	}
	slices.SortStableFunc(notes, func(a, b triage.Cause) int { return b.Traces - a.Traces })
	return notes
}

// breakTies lets traces take turns among causes that weigh the same, so that one bad trace does not fill the list.
func (o *Overview) breakTies(causes []triage.Cause) []triage.Cause {
	examples, turn, shown := o.index.examples, map[triage.Key]int{}, map[int]int{}
	for _, c := range causes {
		turn[c.Key] = shown[examples[c.Key]]
		shown[examples[c.Key]]++
	}
	return slices.SortedStableFunc(slices.Values(causes), func(a, b triage.Cause) int {
		return cmp.Or(b.Traces-a.Traces, int(b.Severity)-int(a.Severity), turn[a.Key]-turn[b.Key], examples[a.Key]-examples[b.Key])
	})
}

// remarks say what the causes leave out, so that silence is not read as proof.
func (o *Overview) remarks(width int) []styled.Line {
	var remarks []string
	totals := o.report.Totals
	if o.report.Flagged == 0 && totals.Traces > 0 {
		remarks = append(remarks, fmt.Sprintf("Values traced in %d of %s. Latency known for %d of %s.",
			totals.Traced, plain.Count(totals.Answers, "answer"), totals.Timed, plain.Count(totals.Calls, "call")))
	}
	if left := o.uncounted; left > 0 && o.Clock.Live {
		remarks = append(remarks, plain.Count(left, "open trace")+" will be counted here on ending.")
	}
	if skipped := o.Session.Skipped(); len(skipped) > 0 {
		var names []string
		for _, file := range skipped[:min(len(skipped), 8)] {
			names = append(names, o.shortName(file.Source, 0))
		}
		lead := "1 file is not a log: "
		if len(skipped) > 1 {
			lead = fmt.Sprintf("%d files are not logs (%s lists them): ", len(skipped), keys.Problems.Key())
		}
		remarks = append(remarks, lead+strings.Join(names, ", "))
	}
	rows := make([]styled.Line, len(remarks))
	for i, remark := range remarks {
		rows[i] = styled.Text("   "+remark, o.Theme.Dim).Cut(width - 1)
	}
	return rows
}

func (o *Overview) drawCauses(width, height int, remarks []styled.Line) []styled.Line {
	look, list, each := o.Theme, &o.lists[causesSection], o.areas.causeRows
	from, to := list.Visible(max(1, (height-1-len(remarks))/each))
	title := o.title(causesSection)
	if o.counts.flagged == 0 && len(o.causes) > 0 {
		title = title.Add(" none, only notes", look.Dim)
	} else if o.counts.flagged == 0 {
		title = title.Add(" none", look.Dim)
	}
	remark := list.Position(list.Count)
	if remark == "" && !o.report.First.IsZero() {
		remark = o.report.First.UTC().Format(time.DateOnly+" ") + o.period(o.report.First, o.report.Last) + " UTC"
		if !o.isOneDay() {
			remark = o.period(o.report.First, o.report.Last)
		}
	}
	rows := []styled.Line{look.Divider(title, styled.Text(remark, look.Dim), width)}
	for i := from; i < to; i++ {
		for _, line := range o.causeLines(o.causes[i], width-2, each) {
			rows = append(rows, o.row(causesSection, i, line, width))
		}
	}
	return append(rows, remarks...)
}

func (o *Overview) causeLines(c triage.Cause, width, rows int) []styled.Line {
	look := o.Theme
	symbol, style := look.Severity(analyze.Severity(c.Severity))
	count := styled.Text(fmt.Sprintf("%s %*d ", symbol, layout.Digits(o.causes[0].Traces), c.Traces), style.Bold())
	if c.Severity == digest.Note {
		return []styled.Line{styled.Join(count, styled.Text(c.Rule, styled.Style{}).Fit(len("reused-call-id "))).Add(c.Pattern, look.Dim).Cut(width)}
	}
	first := styled.Join(count).Add(c.Headline(), look.Strong)
	facts := styled.Text(spellShare(c), styled.Style{})
	if !c.First.IsZero() && rows == 1 {
		facts = styled.Join(styled.Text("first "+o.spellTime(c.First)+" · ", look.Dim), facts)
	} else if !c.First.IsZero() {
		facts = facts.Add(" · "+o.period(c.First, c.Last), styled.Style{})
	}
	if rows == 1 {
		if c.Traces == 1 {
			facts = styled.Text(c.Rules(), look.Dim)
		}
		return []styled.Line{styled.Spread(first, styled.Join(styled.Blank(1), facts.Cut(width*2/5)), width)}
	}
	second := styled.Join(styled.Blank(count.Width()), facts).Add(" · "+c.Rules(), look.Dim)
	return []styled.Line{first, styled.Spread(second, o.sparkline(c, style, width), width)}
}

// sparkline has half as many parts in a narrow pane.
func (o *Overview) sparkline(c triage.Cause, style styled.Style, width int) styled.Line {
	const roomy = 88
	if parts := c.Timeline; width < roomy {
		c.Timeline = make([]int, (len(parts)+1)/2)
		for i, traces := range parts {
			c.Timeline[i/2] += traces
		}
	}
	line := styled.Blank(1)
	for i, bar := range []rune(c.Sparkline()) {
		if c.Timeline[i] == 0 {
			line = line.Add(string(bar), o.Theme.Dim)
		} else {
			line = line.Add(string(bar), style)
		}
	}
	return line
}

func spellShare(c triage.Cause) string {
	share := strings.TrimSuffix(fmt.Sprintf("%.1f", c.Share()), ".0")
	if share == "0" {
		share = "<0.1"
	}
	return fmt.Sprintf("%s%% of %d", share, c.Eligible)
}

func (o *Overview) isOneDay() bool { return o.report.Last.Sub(o.report.First) < 24*time.Hour }

// spellTime is as precise as the span of the session calls for.
func (o *Overview) spellTime(at time.Time) string {
	switch span := o.report.Last.Sub(o.report.First); {
	case at.IsZero():
		return ""
	case o.isOneDay() && !o.recent:
		return at.UTC().Format("15:04")
	case span < 90*24*time.Hour:
		return at.UTC().Format("Jan 02 15:04")
	}
	return at.UTC().Format(time.DateOnly)
}

func (o *Overview) period(first, last time.Time) string {
	from, to := o.spellTime(first), o.spellTime(last)
	switch {
	case from == to:
		return from
	case len(from) > len("15:04"):
		return from + " to " + to
	}
	return from + "–" + to
}

// explainCause gives the selected cause's examples and remedy. Examples are the first thing to give way.
func (o *Overview) explainCause(width, height int) []styled.Line {
	look, c := o.Theme, o.causes[o.lists[causesSection].Cursor]
	symbol, style := look.Severity(analyze.Severity(c.Severity))
	first := c.Examples[0]
	advice := slices.Concat(look.Advice(first.Cause, first.Fix, width))
	rows := []styled.Line{look.Divider(styled.Text(symbol+" "+c.Rules(), style.Bold()), styled.Text(plain.Count(c.Traces, "trace"), look.Dim), width)}
	if c.Severity == digest.Note {
		return slices.Concat(rows, layout.Paragraph(nil, styled.Text(c.Pattern, look.Strong), width), advice)
	}
	room := max(1, height-1-len(advice))
	for i, e := range c.Examples {
		text := styled.Tail(o.shortName(e.Source, e.Line), look.Dim, width/2).Add(" "+e.Message, styled.Style{})
		example := layout.Paragraph(nil, text, width)
		crowdsOutOthers := i > 0 && room < 3*len(example)
		if len(example) > room || crowdsOutOthers {
			example = []styled.Line{styled.Join(styled.Blank(1), text).Cut(width - 1)}
		}
		if room > 0 {
			rows, room = append(rows, example...), room-len(example)
		}
	}
	return append(rows, advice...)
}
