package ui

import "github.com/crosswire-tui/crosswire/ui/internal/styled"

// chooser is a menu that stands in for the screen under it until something is chosen.
type chooser struct {
	*shell
	under   screen
	title   string
	choices []choice
	menu    menu
}

type choice struct {
	label, remark string
	take          func()
	// option makes the choice a switch, which leaves the menu open.
	option *bool
}

func newChooser(s *shell, title string) *chooser {
	return &chooser{shell: s, under: s.top(), title: title}
}

func (c *chooser) offer(next choice, current bool) {
	if current {
		c.menu.cursor = len(c.choices)
	}
	c.choices = append(c.choices, next)
	c.menu.count++
}

func (c *chooser) sync() { c.under.sync() }

func (c *chooser) heading(width int) styled.Line { return c.under.heading(width) }

func (c *chooser) draw(width, height int) []styled.Line {
	look := c.theme
	rows := c.menu.rows(look, width, height-1, func(i int) styled.Line {
		box, choice := " ", c.choices[i]
		if choice.option != nil {
			if box = " [ ] "; *choice.option {
				box = " [x] "
			}
		}
		return styled.Spread(styled.Text(box+choice.label, styled.Style{}), styled.Text(" "+choice.remark, look.dim).Cut(width*2/3), min(width-2, 78))
	})
	title := look.divider(styled.Text(c.title, look.strong), styled.Text(c.menu.position(c.menu.count), look.dim), width)
	return append([]styled.Line{title}, rows...)
}

func (c *chooser) act(a action) {
	c.menu.move(a)
	switch chosen := c.choices[c.menu.cursor]; {
	case a == enter && chosen.option != nil:
		*chosen.option = !*chosen.option
	case a == enter:
		c.pop()
		chosen.take()
	case a == back || a == chooseFilter || a == chooseOrder || a == exportTrace:
		c.pop()
	}
}

func (c *chooser) click(_, y int) {
	if c.menu.pick(y - 1) {
		c.act(enter)
	}
}

func (c *chooser) scroll(rows int) { c.menu.scroll(rows) }

func (c *chooser) hints() []hint {
	if c.choices[c.menu.cursor].option != nil {
		return []hint{{enter, "switch"}, {back, "cancel"}}
	}
	return []hint{{enter, "choose"}, {back, "cancel"}, {startSearch, "search"}}
}

func (c *chooser) searchRange() (count, at int) { return c.menu.count, c.menu.cursor }

func (c *chooser) visit(i int, q *query) bool {
	if !q.isIn(c.choices[i].label) {
		return false
	}
	c.menu.cursor = i
	return true
}
