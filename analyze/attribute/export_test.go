package attribute

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/reason"
	"github.com/crosswire-tui/crosswire/trace"
)

// Row is a row of any of the tables.
type Row struct {
	Reason
	Example string
	IsProof bool
	Rules   string // that it serves
}

func rowsOf[E any](t reason.Tables[E], rules string) (rows []Row) {
	for i, row := range slices.Concat(t.Acquittals, t.Proofs) {
		rows = append(rows, Row{row.Reason, row.Example, i >= len(t.Acquittals), rules})
	}
	return rows
}

// Rows lists every row, in order.
func Rows() []Row {
	return slices.Concat(rowsOf(allTables.values, "Values in an answer"), rowsOf(allTables.payloads, "Payloads"), rowsOf(allTables.arguments, "Arguments"),
		rowsOf(allTables.successes, "Claims of success"))
}

func without[E any](t reason.Tables[E], name string) reason.Tables[E] {
	isNamed := func(row reason.Row[E]) bool { return row.Name == name }
	return reason.Tables[E]{Acquittals: slices.DeleteFunc(slices.Clone(t.Acquittals), isNamed), Proofs: slices.DeleteFunc(slices.Clone(t.Proofs), isNamed)}
}

// NewWithout returns a Tracer that lacks one row, if it has that name, and that gathers every case.
func NewWithout(t *trace.Trace, name string) *Tracer {
	tr := &Tracer{tables: &tables{without(allTables.values, name), without(allTables.payloads, name), without(allTables.arguments, name), without(allTables.successes, name), true}}
	tr.cache.Reset(t)
	return tr
}
