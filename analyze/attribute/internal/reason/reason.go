// Package reason decides a case by two ordered tables of named reasons.
package reason

// Reason is why a case was decided as it was.
type Reason struct {
	Name     string
	Sentence string
}

// Row is a reason, and when it applies to some evidence E.
type Row[E any] struct {
	Reason
	// Example is a conversation that this row decides, and that comes out the other way without it. Each line
	// is "user: TEXT", "TOOL ARGUMENTS => RESULT", "then" between two batches, or else a line of the answer.
	Example string
	// Applies only reads the evidence.
	Applies func(*E) bool
}

// New makes a row.
func New[E any](name, sentence, example string, applies func(*E) bool) Row[E] {
	return Row[E]{Reason{name, sentence}, example, applies}
}

// Tables decide one kind of case.
type Tables[E any] struct {
	Acquittals, Proofs []Row[E]
}

// Unproved is the reason when no row applies.
var Unproved = Reason{"unproved", "The match could be chance."}

// Decide takes the first acquittal that applies, or else the first proof.
func (t *Tables[E]) Decide(e *E) (why Reason, guilty bool) {
	if why, found := first(t.Acquittals, e); found {
		return why, false
	}
	if why, found := first(t.Proofs, e); found {
		return why, true
	}
	return Unproved, false
}

// Acquits reports whether any acquittal applies.
func (t *Tables[E]) Acquits(e *E) bool {
	_, found := first(t.Acquittals, e)
	return found
}

func first[E any](rows []Row[E], e *E) (Reason, bool) {
	for i := range rows {
		if rows[i].Applies(e) {
			return rows[i].Reason, true
		}
	}
	return Reason{}, false
}
