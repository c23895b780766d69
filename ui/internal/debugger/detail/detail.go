// Package detail shows the selection's texts: in full in its pane, and in brief in the inspector.
package detail

import (
	"slices"

	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// detailPane sets the arguments beside the result.
type detailPane struct {
	pane.Base
	window layout.Window
	texts  texts
	// shown and shownRaw are what the scroll position belongs to.
	shown    pane.Selection
	shownRaw bool
}

// New makes the pane.
func New(v pane.View) pane.Pane { return &detailPane{Base: pane.Base{View: v}, texts: texts{View: v}} }

func (p *detailPane) Draw(width, height int) []styled.Line {
	if p.Selection().Turn == nil {
		return nil
	}
	rows := []styled.Line{styled.Join(styled.Blank(1), p.texts.title())}
	if height > 12 {
		rows = append(append(rows, p.texts.remarks(width)...), nil)
	}
	height -= len(rows)
	columns := p.texts.columns(partsOf(p.Selection(), p.IsRaw()), width, allRows)
	longest := slices.MaxFunc(columns, func(a, b column) int { return len(a.rows) - len(b.rows) }).rows
	if p.Selection() != p.shown || p.IsRaw() != p.shownRaw {
		p.shown, p.shownRaw = p.Selection(), p.IsRaw()
		p.window.Top = markTop(columns, height-1)
	}
	p.window.Limit(len(longest), height-1)
	rows[0] = styled.Spread(rows[0], styled.Text(" "+p.window.Position(len(longest))+" ", p.Theme.Dim), width)
	return append(rows, p.texts.drawColumns(columns, p.window.Top, height)...)
}

func (p *detailPane) Act(a keys.Action) pane.Selection {
	step, on := a.Sideways(), p.Selection()
	if step == 0 || len(p.ShownCalls()) == 0 {
		return p.Scroll(a.Distance(p.window.Height))
	}
	nearestIsEarlier := p.ShownCalls()[p.Cursor()].Turn.Index < on.Turn.Index
	nearestLiesThatWay := nearestIsEarlier == (step < 0)
	if on.Wired() == nil && nearestLiesThatWay {
		step = 0
	}
	return p.ShownCall(p.Cursor() + step)
}

func (p *detailPane) Scroll(rows int) pane.Selection {
	p.window.Top += rows
	return p.Selection()
}

func (p *detailPane) InspectorHeight(_, _ int) int { return 0 }

func (p *detailPane) Hints() []keys.Hint {
	raw := keys.Raw.To("raw")
	if p.IsRaw() {
		raw.Text = "pretty"
	}
	if p.StartedSubagent(p.Selection().Call) {
		return []keys.Hint{keys.Enter.To("subagent"), raw, keys.Edit.To("editor"), keys.CopyText.To("copy")}
	}
	return []keys.Hint{keys.Right.To("next call"), raw, keys.Edit.To("editor"), keys.CopyText.To("copy")}
}
