package probe

import (
	"fmt"
	"math"
	"slices"
)

// Row counts the answers in one condition.
type Row struct {
	Condition
	Right, Wrong, Undecidable int
	// ByPosition counts the wrong answers that are exactly what pairing by position gives.
	ByPosition int
	Failed     int // requests without an answer
}

// Answers counts the requests that were answered.
func (r Row) Answers() int { return r.Right + r.Wrong + r.Undecidable }

// Results has a row for each condition.
type Results []Row

func newResults() Results {
	results := make(Results, len(conditions))
	for i, condition := range conditions {
		results[i].Condition = condition
	}
	return results
}

func (rs Results) add(condition Condition, g grade) {
	switch row := &rs[slices.Index(conditions, condition)]; g {
	case right:
		row.Right++
	case byPosition:
		row.ByPosition++
		row.Wrong++
	case wrong:
		row.Wrong++
	case undecidable:
		row.Undecidable++
	default:
		row.Failed++
	}
}

// Interval is the 95% Wilson interval of a share, which holds for few trials and for shares near 0 or 1.
func Interval(count, of int) (low, high float64) {
	const z = 1.96
	n, p := float64(of), float64(count)/float64(of)
	middle, spread := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max(0, (middle-spread)/(1+z*z/n)), min(1, (middle+spread)/(1+z*z/n))
}

// Pairing is what an endpoint pairs results by.
type Pairing uint8

// The pairings.
const (
	Unknown Pairing = iota
	ByID
	ByPosition
	Unreliable
)

// Verdict rests on the answers to reordered results without anchors, where pairing by ID and by position differ.
func (rs Results) Verdict() (Pairing, string) {
	var telling, anchored Row
	for _, row := range rs {
		sum := &telling
		if row.Anchored {
			sum = &anchored
		}
		if row.Order != InOrder {
			sum.Right, sum.Wrong, sum.Undecidable = sum.Right+row.Right, sum.Wrong+row.Wrong, sum.Undecidable+row.Undecidable
			sum.ByPosition, sum.Failed = sum.ByPosition+row.ByPosition, sum.Failed+row.Failed
		}
	}
	decided, anchors := telling.Right+telling.Wrong, fmt.Sprintf("with anchors %d of %d were right", anchored.Right, anchored.Answers())
	switch {
	case telling.Answers() == 0:
		return Unknown, "Cannot tell: no request with reordered results was answered."
	case decided < 2 || 2*decided < telling.Answers()+telling.Failed:
		return Unknown, fmt.Sprintf("Cannot tell: only %d of %d answers to reordered results could be judged.", decided, telling.Answers()+telling.Failed)
	case 100*telling.Right >= 95*decided:
		return ByID, fmt.Sprintf("This endpoint pairs by ID: %d of %d answers to reordered results were right.", telling.Right, decided)
	case 100*telling.ByPosition >= 80*decided:
		return ByPosition, fmt.Sprintf("This endpoint pairs by position: %d of %d answers followed the order of the results; %s.", telling.ByPosition, decided, anchors)
	}
	return Unreliable, fmt.Sprintf("This endpoint is unreliable: %d of %d answers to reordered results were wrong, %d of them in the results' order; %s.",
		telling.Wrong, decided, telling.ByPosition, anchors)
}
