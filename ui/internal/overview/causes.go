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

// listCauses gives the causes, and how many of them lead the list. Tools fail all day in a coding session, so only
// the few most widespread failures rank among the findings, and none where the user came to pick a recent log.
func (o *Overview) listCauses() (causes []triage.Cause, leading int) {
	const mostFailures = 3
	failures, ranked := o.report.Failures, 0
	for !o.recent && ranked < min(len(failures), mostFailures) && (failures[ranked].Traces > 1 || o.isNarrowed()) {
		ranked++
	}
	causes = o.breakTies(slices.Concat(o.report.Causes, failures[:ranked], o.report.Slowdowns))
	if len(o.report.Causes) == 0 && !o.recent {
		causes = append(causes, o.listNotes()...)
	}
	return append(causes, failures[ranked:]...), len(causes)
}

// letters name the first causes in the chart and among the labels.
const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

func (o *Overview) letterOf(key triage.Key) string {
	if at := slices.IndexFunc(o.causes[:min(o.leading, len(letters))], func(c triage.Cause) bool { return isSame(c, key) }); at >= 0 {
		return letters[at : at+1]
	}
	return " "
}

// markOf marks a failing tool as the list of traces marks its calls.
func (o *Overview) markOf(c triage.Cause) (symbol string, style styled.Style) {
	if c.Rule == triage.FailingTool {
		return "!", o.Theme.Bad
	}
	return o.Theme.Severity(analyze.Severity(c.Severity))
}

func (o *Overview) listNotes() []triage.Cause {
	var notes []triage.Cause
	for _, rule := range analyze.Rules() {
		if traces := o.listedCounts.rules[rule.Name]; traces > 0 && rule.Severity == analyze.Note {
			notes = append(notes, triage.Cause{
				Key: triage.Key{Rule: rule.Name, Pattern: rule.Summary}, Severity: digest.Note, Traces: traces, Eligible: o.index.rows.Len(),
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
	if left := o.uncounted; left > 0 && o.Clock.Live && !o.isCounting() {
		remarks = append(remarks, plain.Count(left, "open trace")+" will be counted here on ending.")
	}
	if folded := o.report.Folded.OfFailures(); folded != "" {
		remarks = append(remarks, folded)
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
	switch rest := len(o.causes) - o.leading; {
	case o.report.Totals.Traces == 0 && o.isCounting():
	case len(o.causes) == 0:
		title = title.Add(" none", look.Dim)
	case o.causes[0].Severity == digest.Note && rest == 0:
		title = title.Add(" none, only notes", look.Dim)
	case o.leading == 0:
		title = title.Add(" no findings; "+plain.Count(rest, "kind")+" of failed call", look.Dim)
	case rest > 0:
		title = title.Add(" and "+plain.Count(rest, "more kind")+" of failed call", look.Dim)
	case o.isNarrowed() && !o.isCounting():
		title = title.Add(" in "+plain.Count(o.report.Totals.Traces, "trace"), look.Warning)
	}
	remark := ""
	if height > 1+len(remarks) {
		remark = list.Position(list.Count)
	}
	if remark == "" && !o.report.First.IsZero() {
		remark = o.report.First.UTC().Format(time.DateOnly+" ") + o.period(o.report.First, o.report.Last) + " UTC"
		if !o.isOneDay() {
			remark = o.period(o.report.First, o.report.Last)
		}
	}
	right := o.countRemark()
	if right == nil {
		right = styled.Text(remark, look.Dim)
	}
	rows := []styled.Line{look.Divider(title, right, width)}
	if height <= 1+len(remarks) {
		return append(rows, remarks...)
	}
	for i := from; i < to; i++ {
		for _, line := range o.causeLines(o.causes[i], width-2, each) {
			rows = append(rows, o.row(causesSection, i, line, width))
		}
	}
	return append(rows, remarks...)
}

func (o *Overview) causeLines(c triage.Cause, width, rows int) []styled.Line {
	look := o.Theme
	symbol, style := o.markOf(c)
	count := styled.Text(fmt.Sprintf("%s %*d ", symbol, layout.Digits(max(o.causes[0].Traces, o.causes[min(o.leading, len(o.causes)-1)].Traces)), c.Traces), style.Bold())
	if o.hasChart() || o.by != "" {
		count = styled.Join(styled.Text(o.letterOf(c.Key)+" ", look.Dim), count)
	}
	if c.Severity == digest.Note {
		return layout.Fill([]styled.Line{styled.Join(count, styled.Text(c.Rule, styled.Style{}).Fit(len("reused-call-id "))).Add(c.Pattern, look.Dim).Cut(width)}, rows)
	}
	first := styled.Join(count).Add(c.Headline(), look.Strong)
	if rows == 1 {
		return []styled.Line{styled.Spread(first, styled.Join(styled.Blank(1), o.briefFacts(c).Cut(width*3/5)), width)}
	}
	var facts []styled.Line
	if !c.First.IsZero() {
		facts = append(facts, styled.Text("since "+o.spellTime(c.First), styled.Style{}))
	}
	if s := c.Shared; s != nil {
		facts = append(facts, styled.Text(s.Name(), look.Accent).Add(fmt.Sprintf(": %d of %d, others %d of %d", s.Affected, s.Traces, s.OthersAffected, s.Others), styled.Style{}))
	}
	facts = append(facts, styled.Text(spellShare(c), styled.Style{}), styled.Text(c.Rules(), look.Dim))
	second := styled.Join(styled.Blank(count.Width()), facts[0])
	for i, fact := range facts[1:] {
		if isLabel := i == 0 && c.Shared != nil; isLabel || second.Width()+3+fact.Width() <= width {
			second = styled.Join(second, styled.Text(" · ", look.Dim), fact)
		}
	}
	return []styled.Line{first.Cut(width), second.Cut(width)}
}

// briefFacts share a row with the headline.
func (o *Overview) briefFacts(c triage.Cause) (facts styled.Line) {
	if c.Traces == 1 {
		return styled.Text(c.Rules(), o.Theme.Dim)
	}
	if !c.First.IsZero() {
		facts = styled.Text("since "+o.spellTime(c.First)+" · ", o.Theme.Dim)
	}
	if c.Shared != nil {
		return facts.Add(c.Shared.Name(), o.Theme.Accent)
	}
	return facts.Add(spellShare(c), styled.Style{})
}

func (o *Overview) spellExtent(c triage.Cause) string {
	if c.Last.IsZero() || c.Traces == 1 {
		return plain.Count(c.Traces, "trace")
	}
	return plain.Count(c.Traces, "trace") + ", last " + o.spellTime(c.Last)
}

func spellShare(c triage.Cause) string {
	share := strings.TrimSuffix(fmt.Sprintf("%.1f", c.Share()), ".0")
	if share == "0" {
		share = "<0.1"
	}
	return fmt.Sprintf("%s%% of %d", share, c.Eligible)
}

func (o *Overview) isOneDay() bool { return o.last.Sub(o.first) < 24*time.Hour }

// spellTime is as precise as the span of the session calls for.
func (o *Overview) spellTime(at time.Time) string {
	switch span := o.last.Sub(o.first); {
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
	symbol, style := o.markOf(c)
	first := c.Examples[0]
	advice := slices.Concat(look.Advice(first.Cause, first.Fix, width))
	rows := []styled.Line{look.Divider(styled.Text(symbol+" "+c.Rules(), style.Bold()), styled.Text(o.spellExtent(c), look.Dim), width)}
	if c.Severity == digest.Note {
		return slices.Concat(rows, layout.Paragraph(nil, styled.Text(c.Pattern, look.Strong), width), advice)
	}
	if c.Shared != nil && height > 2+len(advice)+len(c.Examples) {
		rows = append(rows, layout.Paragraph(nil, styled.Text(c.Shared.String()+".", look.Accent), width)...)
	}
	room := max(1, height-len(rows)-len(advice))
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
