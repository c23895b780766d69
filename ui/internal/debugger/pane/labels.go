package pane

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/internal/label"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// Labels names the calls of one batch. It compares a call only with its
// neighbours, so that showing a part of a huge batch reads only that part.
type Labels struct {
	groups layout.Cache[int, labelGroup]
}

type labelGroup struct {
	from           int
	arguments, ids []string
}

// Of gives the arguments and the part of the ID that tell a call from its neighbours.
func (l *Labels) Of(t *trace.Trace, call *trace.Call, idWidth int) (arguments, id string) {
	const size, kept = 32, 16
	calls := call.Turn.Calls
	i := int(call.Issued - calls[0].Issued)
	group := l.groups.Get(i/size, kept, func() labelGroup {
		to := min(len(calls), (i/size+1)*size)
		from := max(0, to-size)
		ids := make([]string, to-from)
		for n, neighbour := range calls[from:to] {
			ids[n] = neighbour.ID
		}
		return labelGroup{from, t.Labels(calls[from:to]), label.IDs(ids, idWidth)}
	})
	return group.arguments[i-group.from], group.ids[i-group.from]
}

// CallName is a call's number, tool and arguments. The tool gives way, as the arguments tell siblings apart.
func (v View) CallName(call *trace.Call, arguments string, width int) styled.Line {
	const shortestTool = 8
	toolStyle, style := v.Theme.Strong, styled.Style{}
	if call.Turn.Rewound {
		toolStyle, style = v.Theme.Dim, v.Theme.Dim
	}
	line, told := v.Number(call), styled.Text(" "+arguments, style)
	if v.StartedSubagent(call) {
		line = line.Add("↳ ", v.Theme.Accent)
	}
	room := width - line.Width()
	tool := styled.Text(call.Tool, toolStyle).Cut(max(shortestTool, room*3/5))
	if whole := styled.Text(call.Tool, toolStyle); whole.Width()+told.Width() <= room {
		tool = whole
	}
	return styled.Join(line, tool, told).Cut(width)
}

// StartedSubagent reports whether a call did, in this log or in another. The call may be nil.
func (v View) StartedSubagent(call *trace.Call) bool {
	return v.Trace.Subagent(call) != nil || v.Trace.Referral(call) != trace.Referral{}
}

// Number is a call's place in issue order, padded so that those of a trace line up.
func (v View) Number(call *trace.Call) styled.Line {
	width := layout.Digits(len(v.Trace.Calls))
	if call == nil {
		return styled.Text(fmt.Sprintf("%*s ", width, "?"), v.Theme.Dim)
	}
	return styled.Text(fmt.Sprintf("%*d ", width, call.Issued), v.Theme.Call(call).Bold())
}

// DocumentLimit is the most bytes of one text that are laid out.
const DocumentLimit = 2 << 20

// TooLong is the row that ends a text which was cut.
func (v View) TooLong() styled.Line {
	return styled.Text("… too long to show whole: "+keys.Edit.Key()+" opens it in $EDITOR", v.Theme.Payload.Remark)
}
