package source

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func recordsOf(log *Log) (all []Record) {
	for err := error(nil); err == nil; {
		all, err = log.Next(all)
	}
	return all
}

func TestSortingIsTheSameHoweverLittleMemoryItHas(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	times, want := map[int]int64{}, []int{}
	for line := 1; line <= 300; line++ {
		times[line], want = random.Int64N(40), append(want, line)
		fmt.Fprintf(&text, "{\"line\":%d}\n", line)
	}
	slices.Reverse(want)
	slices.SortStableFunc(want, func(a, b int) int { return int(times[a] - times[b]) })
	for _, size := range []int{1, 200, runSize} {
		log := FromReader("log", strings.NewReader(text.String()))
		sorter := log.Sorter()
		sorter.runSize = size
		for _, r := range recordsOf(log) {
			sorter.Add(&r, times[r.Line])
		}
		sorted, err := sorter.Finish()
		if err != nil {
			t.Fatal(err)
		}
		var got []int
		for _, r := range recordsOf(sorted) {
			got = append(got, r.Line)
			if again, _ := sorted.Read(r.Offset, len(r.Text)); again != fmt.Sprintf(`{"line":%d}`, r.Line) {
				t.Fatalf("line %d reads %q", r.Line, again)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("runs of %d bytes: got %v", size, got)
		}
		sorter.Close()
		log.Close()
	}
}
