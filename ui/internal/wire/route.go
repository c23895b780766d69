// Package wire routes the lines that join a batch's calls to its results.
//
// The nth answered call shares a row with the nth result, so results in call
// order give straight lines. Any other wire runs up or down a lane. Where the
// wire that leaves a row would overlap the one that arrives there, it first steps
// aside into a spare row. A batch that needs more lanes than it may have is
// bundled: its bent wires end on two rails, and only the selected one is drawn in full.
package wire

import "slices"

// None stands for no call or no result.
const None = -1

// Row says what stands at the two ends of a row. A spare row has None at both.
type Row struct{ Call, Result int }

// Diagram is a routed batch.
type Diagram struct {
	Rows []Row
	// Bundled reports that there were too many crossings to draw.
	Bundled bool

	owners []int
	wires  []path  // by call
	lanes  [][]int // the calls whose wires use each lane, from the top
	steps  map[int]int
	ends   []int // the row of each result
}

// path is the way of one call's wire, in rows.
type path struct {
	from        int // the call's row
	depart      int // the row on which it runs to its lane: from, or a spare row beside it
	top, bottom int // its extent in the lane
	lane        int // None for a straight wire
	answered    bool
}

// Route lays out a batch. Owners gives each result's call, in completion order, or None for an orphan.
func Route(calls int, owners []int, maxLanes int) *Diagram {
	d := &Diagram{owners: owners, wires: make([]path, calls), ends: make([]int, len(owners))}
	for _, call := range owners {
		if call != None {
			d.wires[call].answered = true
		}
	}
	d.pairRows()
	d.measure()
	d.Bundled = !d.assignLanes(maxLanes)
	if d.Bundled {
		d.lanes = nil
	} else if len(d.lanes) > 0 {
		d.addSpareRows()
		d.measure()
	}
	return d
}

// pairRows gives an unanswered call, an orphan and a duplicate each a row of its own.
func (d *Diagram) pairRows() {
	d.Rows = make([]Row, 0, max(len(d.wires), len(d.owners)))
	seen := make([]bool, len(d.wires))
	for call, result := 0, 0; call < len(d.wires) || result < len(d.owners); {
		switch {
		case call < len(d.wires) && !d.wires[call].answered:
			d.Rows = append(d.Rows, Row{call, None})
			call++
		case d.owners[result] == None || seen[d.owners[result]]:
			d.Rows = append(d.Rows, Row{None, result})
			result++
		default:
			seen[d.owners[result]] = true
			d.Rows = append(d.Rows, Row{call, result})
			call, result = call+1, result+1
		}
	}
}

// measure finds the rows that each wire touches.
func (d *Diagram) measure() {
	for y, row := range d.Rows {
		if row.Call != None {
			w := &d.wires[row.Call]
			w.from, w.depart = y, y
		}
	}
	for y, call := range d.steps {
		d.wires[call].depart = y
	}
	for i := range d.wires {
		w := &d.wires[i]
		w.top, w.bottom = w.depart, w.depart
	}
	for y, row := range d.Rows {
		if row.Result != None {
			d.ends[row.Result] = y
		}
		if call := d.arriving(y); call != None {
			w := &d.wires[call]
			w.top, w.bottom = min(w.top, y), max(w.bottom, y)
		}
	}
}

// arriving is the call whose result stands on row y.
func (d *Diagram) arriving(y int) int {
	if result := d.Rows[y].Result; result != None {
		return d.owners[result]
	}
	return None
}

// assignLanes gives each bent wire the first free lane, and reports whether limit lanes were enough.
func (d *Diagram) assignLanes(limit int) bool {
	for i := range d.wires {
		d.wires[i].lane = None
	}
	for y, row := range d.Rows {
		for _, call := range [...]int{d.arriving(y), row.Call} {
			if call == None {
				continue
			}
			w := &d.wires[call]
			if w.top != y || w.bottom == y || w.lane != None {
				continue
			}
			w.lane = slices.IndexFunc(d.lanes, func(lane []int) bool { return d.wires[lane[len(lane)-1]].bottom < y })
			if w.lane == None {
				if len(d.lanes) >= limit {
					return false
				}
				w.lane, d.lanes = len(d.lanes), append(d.lanes, nil)
			}
			d.lanes[w.lane] = append(d.lanes[w.lane], call)
		}
	}
	return true
}

func (d *Diagram) addSpareRows() {
	rows, spare := make([]Row, 0, 2*len(d.Rows)), Row{None, None}
	d.steps = map[int]int{}
	for y, row := range d.Rows {
		in := d.arriving(y)
		switch {
		case row.Call == None || in == None || in == row.Call || d.wires[row.Call].lane < d.wires[in].lane:
			rows = append(rows, row)
		case d.wires[row.Call].bottom > y:
			d.steps[len(rows)+1] = row.Call
			rows = append(rows, row, spare)
		default:
			d.steps[len(rows)] = row.Call
			rows = append(rows, spare, row)
		}
	}
	d.Rows = rows
}

// CallRow is the row of a call.
func (d *Diagram) CallRow(call int) int { return d.wires[call].from }

// ResultRow is the row of a result.
func (d *Diagram) ResultRow(result int) int { return d.ends[result] }
