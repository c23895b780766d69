package evidence

import (
	"math"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/claim"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
)

// Company is how a case relates to the others of its answer.
type Company struct {
	// Mirrored reports that the source is in turn given another's value for the same field.
	Mirrored bool
	// Accompanied reports that another value of the same source moved to the same place.
	Accompanied bool
}

// loan is a call, and a field for which it was given a sibling's value.
type loan struct {
	call  int32
	field fact.Field
}

// anyField stands for all the fields of brief results, whose wording may differ too much to line them up.
const anyField = math.MaxUint32 - 1

// Relate fills in the Company of each case.
func Relate(cases []Case) {
	const reach = 24
	loans := map[loan]*Case{}
	for i := range cases {
		c := &cases[i]
		if !c.IsBorrowed() {
			continue
		}
		for _, key := range [...]loan{{c.Call, c.Rival.Field}, {c.Call, anyField}} {
			if loans[key] == nil || loans[key].Rarity < c.Rarity {
				loans[key] = c
			}
		}
	}
	for i := range cases {
		c, others := &cases[i], cases[max(0, i-reach):min(len(cases), i+reach)]
		c.Company = Company{}
		c.Mirrored = c.IsBorrowed() && isMirrored(c, loans)
		for n := range others {
			c.Accompanied = c.Accompanied || accompanies(&others[n], c)
		}
	}
}

func isMirrored(c *Case, loans map[loan]*Case) bool {
	back := loans[loan{c.Source, c.Rival.Field}]
	if c.Brief {
		return back != nil || !c.SameField && loans[loan{c.Source, anyField}] != nil
	}
	// Larger results match by chance more often, so the chain must go on, and hold more than common values.
	return back != nil && back.Rarity >= min(c.Rarity, Uncommon) && loans[loan{back.Source, c.Rival.Field}] != nil
}

func accompanies(other, c *Case) bool {
	isBeside := other.About() == c.About() && (other.Sentence == c.Sentence || max(c.Tie, other.Tie) <= claim.Framed)
	return isBeside && other.Source == c.Source && other.Key != c.Key && (other.Rarity > Common || c.Brief)
}
