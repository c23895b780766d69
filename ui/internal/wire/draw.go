package wire

import "sort"

// Sides is the set of a cell's edges that a wire touches.
type Sides uint8

// The sides.
const (
	Left Sides = 1 << iota
	Right
	Up
	Down
)

// Cell is one character of a diagram. Where wires cross, it holds the one on top.
type Cell struct {
	Call  int // whose wire it is; None for an empty cell or a rail
	Sides Sides
}

const (
	minWidth   = 9
	stepColumn = 1 // where a wire steps aside
	firstLane  = 3
	stubLength = 2 // of a wire that ends in the air
	railInset  = 1
)

// MaxLanes is the most lanes that fit in width cells.
func MaxLanes(width int) int { return max(minWidth, width) - firstLane - 1 }

// IsStraight reports that every wire stays on its row, so that the diagram can be drawn at any width from [StraightWidth].
func (d *Diagram) IsStraight() bool { return len(d.lanes) == 0 && !d.Bundled }

// StraightWidth is the least that a straight wire takes.
const StraightWidth = stubLength

// Width is the cells that the diagram takes of the given room: lanes stand apart if they can.
func (d *Diagram) Width(room int) int {
	if apart := firstLane + 2*len(d.lanes); apart <= max(minWidth, room) {
		return max(minWidth, apart)
	}
	return max(minWidth, firstLane+len(d.lanes)+1)
}

// Draw gives the cells of row y, with the selected call's wire on top. Width comes
// from [Diagram.Width]. The cost depends on the width alone, not on the batch.
func (d *Diagram) Draw(y, width, selected int) []Cell {
	p := painter{d, make([]Cell, width), y, selected}
	for x := range p.cells {
		p.cells[x].Call = None
	}
	if d.Bundled {
		p.rails()
	}
	stepping, isSpare := d.steps[y]
	if !isSpare {
		stepping = None
	}
	// Horizontal runs go first, so that lanes pass over them.
	for _, call := range [...]int{d.Rows[y].Call, stepping, d.arriving(y)} {
		p.wire(call)
	}
	for _, lane := range d.lanes {
		if i := sort.Search(len(lane), func(i int) bool { return d.wires[lane[i]].bottom >= y }); i < len(lane) {
			p.lane(lane[i])
		}
	}
	p.wire(selected)
	return p.cells
}

type painter struct {
	*Diagram
	cells       []Cell
	y, selected int
}

func (p painter) rails() {
	var sides Sides
	if p.y > 0 {
		sides |= Up
	}
	if p.y < len(p.Rows)-1 {
		sides |= Down
	}
	p.cells[railInset].Sides, p.cells[len(p.cells)-1-railInset].Sides = sides, sides
}

// wire paints the part of a call's wire that lies on this row.
func (p painter) wire(call int) {
	if call == None {
		return
	}
	w, width := p.wires[call], len(p.cells)
	switch {
	case !w.answered:
		if p.y == w.from {
			p.run(call, 0, stubLength)
		}
	case w.top == w.bottom:
		if p.y == w.from {
			p.run(call, 0, width)
		}
	case p.Bundled && call != p.selected:
		p.joinRails(call)
	default:
		p.step(call)
		p.lane(call)
		if p.arriving(p.y) == call {
			p.run(call, p.column(w)+1, width)
		}
	}
}

func (p painter) joinRails(call int) {
	width := len(p.cells)
	if p.y == p.wires[call].from {
		p.run(call, 0, railInset)
		p.cells[railInset].Sides |= Left
	}
	if p.arriving(p.y) == call {
		p.run(call, width-railInset, width)
		p.cells[width-1-railInset].Sides |= Right
	}
}

// step paints the way from the call to its lane.
func (p painter) step(call int) {
	w := p.wires[call]
	leave, enter := Down, Up
	if w.depart < w.from {
		leave, enter = Up, Down
	}
	switch {
	case p.y == w.from && w.depart == w.from:
		p.run(call, 0, p.column(w))
	case p.y == w.from:
		p.run(call, 0, stepColumn)
		p.cells[stepColumn] = Cell{call, Left | leave}
	case p.y == w.depart:
		p.cells[stepColumn] = Cell{call, enter | Right}
		p.run(call, stepColumn+1, p.column(w))
	}
}

// lane paints the wire's cell in its lane.
func (p painter) lane(call int) {
	w := p.wires[call]
	if p.y < w.top || p.y > w.bottom {
		return
	}
	x := p.column(w)
	var sides Sides
	if p.y > w.top {
		sides |= Up
	}
	if p.y < w.bottom {
		sides |= Down
	}
	if p.y == w.depart {
		sides |= Left
	}
	if p.arriving(p.y) == call {
		sides |= Right
	}
	p.cells[x] = Cell{call, sides}
}

func (p painter) column(w path) int {
	width := len(p.cells)
	switch {
	case p.Bundled || len(p.lanes) == 1:
		return width / 2
	case firstLane+2*len(p.lanes) <= width:
		return firstLane + 2*w.lane
	}
	return firstLane + w.lane
}

func (p painter) run(call, from, to int) {
	for x := from; x < to; x++ {
		p.cells[x] = Cell{call, Left | Right}
	}
}

// Pen is the kind of line that a wire is drawn with.
type Pen struct{ Heavy, Dashed bool }

// Each table is indexed by Sides.
var (
	light = []rune(" ───│╯╰┴│╮╭┬│┤├┼")
	heavy = []rune(" ━━━┃┛┗┻┃┓┏┳┃┫┣╋")
	rail  = []rune("    ║╜╙╨║╖╓╥║╢╟╫")
	dash  = map[rune]rune{'─': '╌', '│': '╎', '━': '╍', '┃': '╏'}
)

// Rune is the character that draws the cell.
func (c Cell) Rune(pen Pen) rune {
	if c.Call == None {
		return rail[c.Sides]
	}
	r := light[c.Sides]
	if pen.Heavy {
		r = heavy[c.Sides]
	}
	if dashed, straight := dash[r]; pen.Dashed && straight {
		return dashed
	}
	return r
}
