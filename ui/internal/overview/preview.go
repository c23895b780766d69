package overview

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// preview is the trace that is shown beside the overview, and the label of the criteria that it is shown for.
type preview struct {
	trace    int
	label    string
	debugger *debugger.Debugger
	// tried reports that the trace has been read again, or is being read.
	tried bool
}

// inspect says more of the selection, where the screen is wide.
func (o *Overview) inspect(width, height int) []styled.Line {
	switch o.focus {
	case causesSection:
		cause := o.causes[o.lists[causesSection].Cursor]
		rows := append(o.explainCause(width, height/2), nil)
		if i, found := o.index.examples[cause.Key]; found && len(rows) < height {
			rows = append(rows, o.drawPreview(i, []criterion{causeCriterion(o.Session, cause)}, width, height-len(rows), false)...)
		}
		return rows
	case toolsSection:
		return o.explainTool(width, height)
	case groupsSection:
		return o.explainGroup(width)
	}
	if i, ok := o.selectedTrace(); ok {
		return o.drawPreview(i, o.index.criteria, width, height, true)
	}
	return []styled.Line{o.Theme.Divider(nil, nil, width)}
}

// peek is nil while a trace is being read again, and if that has failed. One is read at a time.
func (o *Overview) peek(i int, criteria []criterion) *debugger.Debugger {
	label := ""
	for _, t := range criteria {
		label += t.label
	}
	p := &o.preview
	if p.trace != i || p.label != label {
		*p = preview{trace: i, label: label}
	}
	if p.debugger != nil {
		return p.debugger
	}
	if !p.tried && !o.peeking {
		p.tried = true
		o.readForPreview(o.Session.Peek(i))
	}
	if fetch := o.Session.Peek(i); fetch.IsHeld() {
		judge, _ := fetch.Result() // Nothing had to be read, so nothing has failed.
		p.debugger = debugger.New(o.Host, judge)
		showFindingOf(p.debugger, criteria)
	}
	return p.debugger
}

func (o *Overview) readForPreview(fetch *session.Fetch) {
	if fetch.IsHeld() {
		return
	}
	o.peeking = true
	o.Background(func() { fetch.Read(context.Background()) }, func() {
		_, _ = fetch.Result() // The session now holds the trace. Opening it tells of a failure.
		o.peeking = false
	})
}

func (o *Overview) drawPreview(i int, criteria []criterion, width, height int, explained bool) []styled.Line {
	look, s := o.Theme, o.Session.Summary(i)
	name := styled.Tail(o.shortName(s.Source, s.Line), look.Strong, width-6)
	rows := []styled.Line{look.Divider(name, styled.Text(cmp.Or(s.Model, s.Format), look.Dim), width)}
	d := o.peek(i, criteria)
	if d == nil {
		remark := " Open it to see its wires."
		if o.peeking {
			remark = " Loading its wires…"
		}
		return slices.Concat(rows, layout.Paragraph(nil, styled.Text(s.Title, styled.Style{}), width), []styled.Line{nil, styled.Text(remark, look.Dim)})
	}
	d.Sync()
	return append(rows, d.Preview(width, height-1, explained)...)
}

func (o *Overview) explainTool(width, height int) []styled.Line {
	look, tool := o.Theme, o.report.Tools[o.lists[toolsSection].Cursor]
	rows := []styled.Line{look.Divider(styled.Text(tool.Name, look.Strong), nil, width)}
	for _, sentence := range []string{
		fmt.Sprintf("%s in %s.", plain.Count(tool.Calls, "call"), plain.Count(o.listedCounts.tools[tool.Name], "trace")),
		fmt.Sprintf("Latency is known for %d of them.", tool.Timed),
		fmt.Sprintf("Of its batches with several results, %d of %d came out of call order.", tool.OutOfOrder, tool.Batches),
	} {
		rows = append(rows, layout.Paragraph(nil, styled.Text(sentence, styled.Style{}), width)...)
	}
	rows = append(rows, nil)
	for _, c := range o.causes {
		if c.Tool == tool.Name && len(rows) < height {
			symbol, style := o.markOf(c)
			rows = append(rows, layout.Paragraph(styled.Text(symbol+" "+strconv.Itoa(c.Traces)+" ", style), styled.Text(c.Headline(), styled.Style{}), width)...)
		}
	}
	return rows
}
