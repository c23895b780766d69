// Package attribute works out which call a sentence speaks of, and which result
// its values came from. docs/attribution.md explains the method.
//
// An answer passes through stages, each a package below this one:
//
//	view (the calls) → subject (their mentions) → claim (values bound to subjects) → evidence → verdict
//
// What it reports for a turn depends only on what the trace held by then, so
// live and saved logs give the same reports.
package attribute

import (
	"sync"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/echo"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/evidence"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/mixed"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/reason"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/success"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/verdict"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
	"github.com/crosswire-tui/crosswire/trace"
)

// Tracer follows the values of one trace. It is not safe for concurrent use.
type Tracer struct {
	cache  view.Cache
	tables *tables
	tools  success.Tools
	reading
}

// tables are all the reasons. A test switches some off.
type tables struct {
	values    reason.Tables[evidence.Case]
	payloads  reason.Tables[echo.Case]
	arguments reason.Tables[mixed.Case]
	successes reason.Tables[success.Case]
	// thorough also gathers the cases that no row could convict, so that a test can show that none is.
	thorough bool
}

var allTables = &tables{values: verdict.Tables, payloads: echo.Tables, arguments: mixed.Tables, successes: success.Tables}

// Idle tracers wait here, each with the cache of its last trace. A log may keep thousands
// of traces open, and only as many hold any payload as are judged at the same time.
var tracers = sync.Pool{New: func() any { return &Tracer{tables: allTables} }}

// New returns a Tracer for a trace, which may still be growing.
func New(t *trace.Trace) *Tracer {
	tr := tracers.Get().(*Tracer)
	if tr.cache.Trace != t {
		tr.cache.Reset(t)
	}
	return tr
}

// Release lets New reuse the Tracer, which the caller must not touch again.
func (tr *Tracer) Release() {
	if tr.cache.Trace.Ended {
		tr.cache.Reset(nil)
	}
	tracers.Put(tr)
}

// Span is a run of bytes in a text.
type Span struct{ Start, End int }

// Reason is the row of the tables that decided a case: its Name, and a Sentence that explains it.
type Reason = reason.Reason
