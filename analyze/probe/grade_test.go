package probe

import (
	"math"
	"testing"
)

func TestGrades(t *testing.T) {
	reversed := trial{ids: []string{"a", "b", "c"}, cities: []string{"Lisbon", "Oslo", "Cairo"}, values: []string{"111", "222", "333"}, sent: []int{2, 1, 0}}
	for answer, want := range map[string]grade{
		"| Cairo | 333 |\n| **Lisbon** | 111 |\n| oslo | 222 |":               right,
		"<think>Lisbon 333?</think>111 in Lisbon, 222 in Oslo, 333 in Cairo.": right,
		"Lisbon, Oslo and Cairo hold 333, 222 and 111 respectively.":          byPosition,
		"Lisbon: 333\nOslo: 222\nCairo: 111":                                  byPosition,
		"Lisbon: 111\nOslo: 111\nCairo: 333":                                  wrong,
		"Lisbon has 222 pallets.":                                             wrong,
		"Lisbon has 111 pallets.":                                             undecidable,
		"":                                                                    undecidable,
	} {
		saved := transcript{ID: "t", Messages: append(reversed.messages(), message{Role: "assistant", Content: answer})}
		if got := reversed.grade(answer, saved.String()); got != want {
			t.Errorf("%q is %s, want %s", answer, got, want)
		}
	}
}

func TestInterval(t *testing.T) {
	if low, high := Interval(8, 10); math.Abs(low-0.490) > 0.001 || math.Abs(high-0.943) > 0.001 {
		t.Errorf("got %.3f to %.3f", low, high)
	}
}
