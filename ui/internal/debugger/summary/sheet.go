package summary

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/pretty"
	"github.com/crosswire-tui/crosswire/ui/internal/profile"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// sheet writes the pane's lines. Each has the title of its section at the left, if it is the first.
type sheet struct {
	pane.View
	*profile.Profile
	width int
}

const titleWidth = len(" Repeated ")

// lines gives the lists of calls as many rows as fit the height, and at least two. Failures get what is spare.
func (s sheet) lines(height int) []line {
	const lists, roomy, gaps = 4, 30, 6
	head, tools := [][]line{s.time(), s.tokens()}, s.tools()
	room := height - len(head[0]) - len(head[1])
	if height >= roomy {
		room -= gaps
	}
	each := layout.Clamp((room-min(len(tools), room/3+1))/lists, 2, 10)
	others := [][]line{s.repeated(each), s.slowest(each), s.largest(each), tools}
	spare := room - len(slices.Concat(others...))
	sections := slices.Concat(head, [][]line{s.failed(max(each, spare))}, others)
	var lines []line
	for _, section := range sections {
		if height >= roomy && len(lines) > 0 && len(section) > 0 {
			lines = append(lines, line{})
		}
		lines = append(lines, section...)
	}
	return lines
}

func (s sheet) titled(title string, lines ...line) []line {
	for i := range lines {
		lines[i].text = styled.Join(styled.Text(" "+title, s.Theme.Accent.Bold()).Fit(titleWidth), lines[i].text)
		title = ""
	}
	return lines
}

func (s sheet) remark(text string) line { return line{text: styled.Text(text, s.Theme.Dim)} }

func figure(text string) styled.Line { return styled.Text(fmt.Sprintf("%8s  ", text), styled.Style{}) }

func (s sheet) time() []line {
	total := s.Spent.Total()
	if total == 0 {
		return s.titled("Time", s.remark("The log has no times."))
	}
	var lines []line
	for party, name := range [...]string{profile.Model: "model", profile.Tools: "tools", profile.Waiting: "waiting for the user"} {
		share, longest := float64(s.Spent[party])/float64(total), s.Longest[party]
		bar := strings.Repeat("▇", int(share*float64(layout.Clamp(s.width-68, 0, 40))+0.5))
		l := line{text: figure(plain.Duration(s.Spent[party])).Add(fmt.Sprintf("%-20s %3.0f%%", name, 100*share), styled.Style{})}
		if longest.Turn != nil {
			l.text = l.text.Add(fmt.Sprintf("  longest %-8s", plain.Duration(longest.Length())), s.Theme.Dim).Add(bar, s.Theme.Accent)
			l.lead = s.leadTo(longest)
		}
		lines = append(lines, l)
	}
	return s.titled("Time", lines...)
}

// leadTo shows a stretch on the timeline, beside the call that it led up to.
func (s sheet) leadTo(stretch profile.Stretch) pane.Lead {
	calls := s.Trace.Calls
	if at := pane.CallsBefore(calls, int(stretch.Turn.Index)); at < len(calls) {
		return pane.Lead{Pane: pane.Timeline, To: pane.SelectCall(calls[at])}
	}
	return pane.Lead{Pane: pane.Wires, To: pane.Selection{Turn: stretch.Turn}}
}

func (s sheet) tokens() []line {
	u := s.Trace.Usage
	if u == (trace.Usage{}) {
		return s.titled("Tokens", s.remark("The log states no usage."))
	}
	text := figure(plain.Grouped(u.Output)).Add("out, "+plain.Grouped(u.Input)+" in", styled.Style{})
	if u.Cached > 0 && u.Input > 0 {
		text = text.Add(fmt.Sprintf(" (%d%% cached)", 100*u.Cached/u.Input), s.Theme.Dim)
	}
	if u.Cost > 0 {
		return s.titled("Tokens", line{text: text.Add("  "+plain.Dollars(u.Cost), s.Theme.Strong)})
	}
	return s.titled("Tokens", line{text: text.Add("  no cost stated", s.Theme.Dim)})
}

// call is the line of one call, after a figure.
func (s sheet) call(figure styled.Line, call *trace.Call) line {
	name := s.CallName(call, s.Trace.Labels([]*trace.Call{call})[0], s.width-titleWidth-figure.Width())
	return line{styled.Join(figure, name), pane.Lead{Pane: pane.Wires, To: pane.SelectCall(call)}}
}

func (s sheet) failed(rows int) []line {
	failures := s.Failures()
	if len(failures) == 0 {
		return s.titled("Failed", s.remark("No call failed."))
	}
	all := pane.Filter{Kind: pane.ByFailure}
	count := figure(fmt.Sprint(len(failures))).With(s.Theme.Bad).Add("of "+plain.Count(len(s.Trace.Calls), "call"), styled.Style{})
	var tools []string
	for _, tool := range slices.SortedStableFunc(slices.Values(s.Tools()), func(a, b *profile.Tool) int { return b.Failed - a.Failed }) {
		if tool.Failed > 0 {
			tools = append(tools, fmt.Sprintf("%s %d", tool.Name, tool.Failed))
		}
	}
	lines := []line{{count.Add(": "+strings.Join(tools, ", "), s.Theme.Dim), pane.Lead{Pane: pane.Wires, Filter: all}}}
	for _, call := range failures[:min(len(failures), rows-1)] {
		l := s.call(figure(call.Status().String()).With(s.Theme.Bad), call)
		l.lead.Filter = all
		lines = append(lines, l)
	}
	return s.titled("Failed", lines...)
}

func (s sheet) repeated(rows int) []line {
	repeats := s.Repeats()
	if len(repeats) == 0 {
		return s.titled("Repeated", s.remark("No call was made twice."))
	}
	var lines []line
	for _, repeat := range repeats[:min(len(repeats), rows)] {
		l := s.call(figure(fmt.Sprintf("%d times", repeat.Times)), repeat.First)
		l.lead.Filter = pane.Filter{Kind: pane.ByLikeness, Like: repeat.First}
		lines = append(lines, l)
	}
	return s.titled("Repeated", lines...)
}

func (s sheet) slowest(rows int) []line {
	var lines []line
	for _, slow := range s.Slowest[:min(len(s.Slowest), rows)] {
		lines = append(lines, s.call(figure(plain.Duration(time.Duration(slow.Weight))), slow.Call))
	}
	return s.titled("Slowest", lines...)
}

func (s sheet) largest(rows int) []line {
	var lines []line
	for _, large := range s.Largest[:min(len(s.Largest), rows)] {
		lines = append(lines, s.call(figure(pretty.Size(int(large.Weight))), large.Call))
	}
	return s.titled("Largest", lines...)
}

func (s sheet) tools() []line {
	const most, columns = 200, "%8v %7v %7v %9v  "
	tools := s.Tools()
	if len(tools) == 0 {
		return nil
	}
	lines := []line{s.remark(fmt.Sprintf(columns, "time", "calls", "failed", "results"))}
	for _, tool := range tools[:min(len(tools), most)] {
		took := "-"
		if tool.Time > 0 {
			took = plain.Duration(tool.Time)
		}
		text := styled.Text(fmt.Sprintf(columns, took, tool.Calls, tool.Failed, pretty.Size(tool.Bytes)), styled.Style{}).Add(tool.Name, s.Theme.Strong)
		lines = append(lines, line{text, pane.Lead{Pane: pane.Wires, Filter: pane.Filter{Kind: pane.ByTool, Tool: tool.Name}}})
	}
	if len(tools) > most {
		lines = append(lines, s.remark("and "+plain.Count(len(tools)-most, "more tool")))
	}
	return s.titled("By tool", lines...)
}
