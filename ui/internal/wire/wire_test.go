package wire

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func drawAll(d *Diagram, room, selected int) [][]Cell {
	grid := make([][]Cell, len(d.Rows))
	for y := range grid {
		grid[y] = d.Draw(y, d.Width(room), selected)
	}
	return grid
}

func picture(grid [][]Cell) string {
	var out strings.Builder
	for _, row := range grid {
		out.WriteString("\n|")
		for _, cell := range row {
			out.WriteRune(cell.Rune(Pen{}))
		}
		out.WriteByte('|')
	}
	return out.String()
}

type heading struct {
	dx, dy          int
	leaves, arrives Sides
}

var headings = []heading{{1, 0, Right, Left}, {-1, 0, Left, Right}, {0, 1, Down, Up}, {0, -1, Up, Down}}

// follow goes along a wire as an eye does, by shapes alone, and gives the rows on which it comes out at the right.
func follow(grid [][]Cell, x, y int, h heading) (rows []int) {
	if y < 0 || y >= len(grid) || x < 0 {
		return []int{None}
	}
	if x == len(grid[y]) {
		return []int{y}
	}
	sides := grid[y][x].Sides
	switch {
	case sides == 0:
		return nil
	case sides&h.arrives == 0 && sides == (Left|Right|Up|Down)&^(h.arrives|h.leaves):
		return follow(grid, x+h.dx, y+h.dy, h) // it passes under another
	case sides&h.arrives == 0:
		return []int{None}
	}
	for _, next := range headings {
		if sides&^h.arrives&next.leaves != 0 {
			rows = append(rows, follow(grid, x+next.dx, y+next.dy, next)...)
		}
	}
	return rows
}

func randomBatch(random *rand.Rand) (calls int, owners []int) {
	calls = random.IntN(1 << random.IntN(7))
	for call := range calls {
		// Most calls have one result; some have none, or several.
		for range [...]int{1, 1, 1, 1, 1, 1, 0, 2, 3}[random.IntN(9)] {
			owners = append(owners, call)
		}
	}
	for range random.IntN(3) {
		owners = append(owners, None)
	}
	for range random.IntN(len(owners) + 1) {
		i, j := random.IntN(len(owners)), random.IntN(len(owners))
		owners[i], owners[j] = owners[j], owners[i]
	}
	return calls, owners
}

func TestFollowingAWireReachesItsOwnResults(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	bundled := 0
	for range 2000 {
		calls, owners := randomBatch(random)
		room := 9 + random.IntN(50)
		d := Route(calls, owners, MaxLanes(room))
		selected := random.IntN(calls+1) - 1
		grid := drawAll(d, room, selected)
		for call := range calls {
			if d.Bundled && call != selected {
				continue
			}
			var want []int
			for result, owner := range owners {
				if owner == call {
					want = append(want, d.ResultRow(result))
				}
			}
			got := follow(grid, 0, d.CallRow(call), headings[0])
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Fatalf("owners %v, selected %d: wire %d reaches rows %v, want %v%s", owners, selected, call, got, want, picture(grid))
			}
		}
		for result, owner := range owners {
			if row := grid[d.ResultRow(result)]; (owner == None) != (row[len(row)-1].Sides == 0) || len(row) > room {
				t.Fatalf("owners %v: result %d has the wrong end%s", owners, result, picture(grid))
			}
		}
		if d.Bundled {
			bundled++
		}
	}
	if bundled == 0 || bundled > 1000 {
		t.Errorf("%d batches were bundled: both kinds should be tried", bundled)
	}
}

func TestShapes(t *testing.T) {
	for _, c := range []struct {
		name   string
		calls  int
		owners []int
		want   string
	}{
		{"one call", 1, []int{0}, "|─────────|"},
		{"swap", 2, []int{1, 0}, "|─╮ ╭─────|\n| ╰─│─╮   |\n|───╯ ╰───|"},
		{"missing", 2, []int{1}, "|──       |\n|─────────|"},
		{"orphan", 1, []int{None, 0}, "|         |\n|─────────|"},
		{"duplicate", 1, []int{0, 0}, "|────┬────|\n|    ╰────|"},
	} {
		if got := picture(drawAll(Route(c.calls, c.owners, 5), 9, None)); got != "\n"+c.want {
			t.Errorf("%s:%s\nwant:\n%s", c.name, got, c.want)
		}
	}
}
