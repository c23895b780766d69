package journal

import (
	"fmt"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/mapfile"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// A producer may change its fields, and a map cannot follow. To read on would lose calls, or blame the agent for the change.

// flawIn says what a value lacks of the call or the result that a section has chosen it for, if anything.
func flawIn(s *mapfile.Section, v tape.Value, promises trace.Promises) string {
	if s.When == nil || !s.Has(mapfile.Tool, mapfile.Result) {
		return ""
	}
	hasID, hasTool, hasResult := s.Get(v, mapfile.ID).Exists(), s.Get(v, mapfile.Tool).Exists(), s.Get(v, mapfile.Result).Exists()
	if !hasID && !hasTool && !hasResult && !s.Get(v, mapfile.Arguments).Exists() {
		return "" // The section may be about texts too.
	}
	status := s.Get(v, mapfile.Status).Str()
	_, named := field.StatusNamed(status)
	mayLackID := !promises.IDs || traitsOf(s)&trace.IDOptional != 0
	switch {
	case !mayLackID && !hasID:
		return "this call or result has no ID where its format keeps one"
	case s.Has(mapfile.Tool) && !s.HasOption(updateOption) && !hasTool && (!hasResult || s.Get(v, mapfile.Arguments).Exists()):
		return fmt.Sprintf("the section at line %d of the map takes this for a call, but its path for tool finds nothing", s.Line)
	case status != "" && !named && !s.Cancelled.Holds(v) && !s.Failed.Holds(v):
		return fmt.Sprintf("this call or result has the unknown status %q", plain.Excerpt(status, 40))
	}
	return ""
}

// resemblesCall reports a value with an ID or a tool, and arguments or a payload, where some section would look for them.
func resemblesCall(scope *mapfile.Scope, v tape.Value) bool {
	return slices.ContainsFunc(scope.Sections, func(s *mapfile.Section) bool {
		isNamed := field.First(s.Get(v, mapfile.ID), s.Get(v, mapfile.Tool)).Exists()
		return isNamed && field.First(s.Get(v, mapfile.Arguments), s.Get(v, mapfile.Result)).Exists()
	})
}

// resultPaths is how each section's path for result has fared. One result may be empty, so only a whole log shows a mistyped path.
type resultPaths []*resultPath

type resultPath struct {
	section     *mapfile.Section
	found       bool
	misses      int  // the values that may have held a result
	lostAResult bool // one of them was more than a call
	firstLine   int
}

func (ps *resultPaths) count(s *mapfile.Section, e *event) {
	mayLackPayload := e.inProgress || e.status != trace.OK
	isNamed := e.id != "" || e.isCall
	if !s.Has(mapfile.Result) || !e.payload.Exists() && (mayLackPayload || !isNamed && !e.isResult) {
		return
	}
	at := slices.IndexFunc(*ps, func(p *resultPath) bool { return p.section == s })
	if at < 0 {
		at = len(*ps)
		*ps = append(*ps, &resultPath{section: s, firstLine: e.record.Line()})
	}
	p := (*ps)[at]
	if e.payload.Exists() {
		p.found = true
		return
	}
	p.misses++
	p.lostAResult = p.lostAResult || e.isResult || !e.isCall && s.Has(mapfile.Tool)
}

// Doubts names the paths for result that never found one. A log of one call may have ended before its result, so that is only a note.
func (r *describedReader) Doubts() (problems []source.Problem) {
	for _, p := range r.resultPaths {
		if !p.found {
			const cause = "the section at line %d of the map has a path for result that finds nothing, here or anywhere in this log"
			problems = append(problems, source.Problem{Line: p.firstLine, Cause: fmt.Sprintf(cause, p.section.Line), Minor: p.misses == 1 && !p.lostAResult})
		}
	}
	return problems
}
