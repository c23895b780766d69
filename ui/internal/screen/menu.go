package screen

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// Choice is a row of a menu.
type Choice struct {
	Label, Remark string
	// Current puts the cursor here when the menu opens.
	Current bool
	// Take is called once the menu has closed.
	Take func()
	// Switch makes the choice one that is turned on and off, which leaves the menu open.
	Switch *bool
}

// menu stands in for the screen under it until something is chosen.
type menu struct {
	host    *Host
	under   Screen
	title   string
	choices []Choice
	list    layout.List
}

// Choose opens a menu.
func (h *Host) Choose(title string, choices []Choice) {
	current := slices.IndexFunc(choices, func(c Choice) bool { return c.Current })
	h.Push(&menu{h, h.Top(), title, choices, layout.List{Cursor: max(0, current), Count: len(choices)}})
}

// CommonestFirst is the order in which menus offer what was counted.
func CommonestFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
}

func (m *menu) Sync() { m.under.Sync() }

func (m *menu) Heading(width int) styled.Line { return m.under.Heading(width) }

func (m *menu) Draw(width, height int) []styled.Line {
	const widest = 78
	look := m.host.Theme
	from, to := m.list.Visible(height - 1)
	rows := []styled.Line{look.Divider(theme.Render(look.Gloss.Strong, m.title), theme.Render(look.Gloss.Dim, m.list.Position(m.list.Count)), width)}
	for i := from; i < to; i++ {
		c := m.choices[i]
		label, remark := styled.Text(c.box()+c.Label, styled.Style{}), theme.Render(look.Gloss.Dim, " "+c.Remark)
		rows = append(rows, look.ListRow(styled.Spread(label, remark.Cut(width*2/3), min(width-2, widest)), width, i == m.list.Cursor))
	}
	return rows
}

func (c Choice) box() string {
	switch {
	case c.Switch == nil:
		return " "
	case *c.Switch:
		return " [x] "
	}
	return " [ ] "
}

func (m *menu) Act(a keys.Action) {
	switch a {
	case keys.Enter:
		m.take(m.choices[m.list.Cursor])
	case keys.Back, keys.Filter, keys.Sort, keys.Export:
		m.host.Pop()
	default:
		m.list.Move(a.Distance(m.list.Height))
	}
}

func (m *menu) take(c Choice) {
	if c.Switch != nil {
		*c.Switch = !*c.Switch
		return
	}
	m.host.Pop()
	c.Take()
}

func (m *menu) Click(_, y int) {
	again := m.list.Pick(y - 1)
	if again {
		m.Act(keys.Enter)
	}
}

func (m *menu) Scroll(rows int) { m.list.Move(rows) }

func (m *menu) Hints() []keys.Hint {
	if m.choices[m.list.Cursor].Switch != nil {
		return []keys.Hint{keys.Enter.To("switch"), keys.Back.To("cancel")}
	}
	return []keys.Hint{keys.Enter.To("choose"), keys.Back.To("cancel"), keys.Search.To("search")}
}

func (m *menu) SearchAdvice() string         { return ItemAdvice }
func (m *menu) Find(q *Query)                { m.host.Search(m, q, 0) }
func (m *menu) SearchRange() (count, at int) { return m.list.Count, m.list.Cursor }

func (m *menu) Visit(i int, q *Query) bool {
	if !q.IsIn(m.choices[i].Label) {
		return false
	}
	m.list.Cursor = i
	return true
}
