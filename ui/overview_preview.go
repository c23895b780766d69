package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// preview is the trace that is shown beside the overview, and the label of the criterion that it is shown for.
type preview struct {
	trace    int
	label    string
	debugger *debugger
}

// inspect says more of the selection, where the screen is wide.
func (o *overview) inspect(width, height int) []styled.Line {
	switch o.focus {
	case causesSection:
		cause := o.causes[o.menus[causesSection].cursor]
		rows := append(o.explainCause(width, height/2), nil)
		if i, found := o.index.witnesses[cause.Key]; found && len(rows) < height {
			rows = append(rows, o.drawPreview(i, []criterion{causeCriterion(cause)}, width, height-len(rows), false)...)
		}
		return rows
	case toolsSection:
		return o.explainTool(width)
	}
	if i, ok := o.selectedTrace(); ok {
		return o.drawPreview(i, o.index.criteria, width, height, true)
	}
	return []styled.Line{o.theme.divider(nil, nil, width)}
}

func (o *overview) peek(i int, criteria []criterion) *debugger {
	label := ""
	for _, t := range criteria {
		label += t.label
	}
	if p := o.preview; p.debugger == nil || p.trace != i || p.label != label {
		o.preview = preview{trace: i, label: label}
		if judge := o.session.Peek(i); judge != nil {
			o.preview.debugger = newDebugger(o.shell, judge)
			o.preview.debugger.showFindingOf(criteria...)
		}
	}
	return o.preview.debugger
}

func (o *overview) drawPreview(i int, criteria []criterion, width, height int, explained bool) []styled.Line {
	look, s := o.theme, o.session.Summary(i)
	name := styled.Tail(o.shortName(s.Source, s.Line), look.strong, width-6)
	rows := []styled.Line{look.divider(name, styled.Text(cmp.Or(s.Model, s.Format), look.dim), width)}
	d := o.peek(i, criteria)
	if d == nil {
		return slices.Concat(rows, paragraph(nil, styled.Text(s.Title, styled.Style{}), width), []styled.Line{nil, styled.Text(" Open it to see its wires.", look.dim)})
	}
	d.sync()
	var explanation []styled.Line
	if f := d.selection.finding; f != nil && explained {
		explanation = d.explain(f, width, height*2/5)
	}
	room := max(1, height-1-len(explanation))
	return slices.Concat(rows, fill(d.wires.draw(width, room), room), explanation)
}

func (o *overview) explainTool(width int) []styled.Line {
	look, tool := o.theme, o.report.Tools[o.menus[toolsSection].cursor]
	rows := []styled.Line{look.divider(styled.Text(tool.Name, look.strong), nil, width)}
	for _, sentence := range []string{
		fmt.Sprintf("%s in %s.", plain.Count(tool.Calls, "call"), plain.Count(o.census.tools[tool.Name], "trace")),
		fmt.Sprintf("Latency is known for %d of them.", tool.Timed),
		fmt.Sprintf("Of its batches with several results, %d of %d came out of call order.", tool.OutOfOrder, tool.Batches),
	} {
		rows = append(rows, paragraph(nil, styled.Text(sentence, styled.Style{}), width)...)
	}
	rows = append(rows, nil)
	for _, c := range o.report.Causes {
		if symbol, style := look.severity(analyze.Severity(c.Severity)); c.Tool == tool.Name {
			rows = append(rows, paragraph(styled.Text(symbol+" "+strconv.Itoa(c.Traces)+" ", style), styled.Text(c.Headline(), styled.Style{}), width)...)
		}
	}
	return rows
}
