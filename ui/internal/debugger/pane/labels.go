package pane

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/internal/label"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// labelGroup names a run of calls. A call is compared only with its
// neighbours, so that showing a part of a huge trace reads only that part.
type labelGroup struct {
	from                         int
	arguments, shortIDs, longIDs []string
}

// Label is what tells a call from its neighbours: some arguments, and four or eight characters of its ID.
type Label struct{ Arguments, ShortID, LongID string }

// Label names a call.
func (v View) Label(call *trace.Call) Label {
	const size, overlap, kept = 32, 4, 16
	i := int(call.Issued - 1)
	group := v.state.labels.Get(i/size, kept, func() labelGroup {
		from := max(0, i/size*size-overlap)
		calls := v.Trace.Calls[from:min(len(v.Trace.Calls), (i/size+1)*size+overlap)]
		ids := make([]string, len(calls))
		for n, neighbour := range calls {
			ids[n] = neighbour.ID
		}
		return labelGroup{from, v.Trace.Labels(calls), label.IDs(ids, 4), label.IDs(ids, 8)}
	})
	i -= group.from
	return Label{group.arguments[i], group.shortIDs[i], group.longIDs[i]}
}

// IsLong reports a trace of more calls than a small screen holds, whose rows must be thrifty.
func (v View) IsLong() bool { return len(v.Trace.Calls) > 24 }

// CallName is a call's number, tool and arguments. The tool gives way, as the arguments tell siblings apart.
func (v View) CallName(call *trace.Call, arguments string, width int) styled.Line {
	const shortestTool = 8
	toolStyle, style := v.Theme.Strong, styled.Style{}
	if call.Turn.Rewound {
		toolStyle, style = v.Theme.Dim, v.Theme.Dim
	}
	line := v.Number(call)
	if v.StartedSubagent(call) {
		line = line.Add("↳ ", v.Theme.Accent)
	}
	room := width - line.Width()
	share := room * 3 / 5
	if v.IsLong() {
		share = room / 5
	}
	tool := styled.Text(call.Tool, toolStyle)
	if tool.Width()+1+styled.Text(arguments, style).Width() > room && arguments != "" {
		tool = tool.Cut(max(shortestTool, share))
	}
	return styled.Join(line, tool).Add(" "+label.Squeeze(arguments, room-tool.Width()-1), style).Cut(width)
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
