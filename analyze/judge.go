package analyze

import (
	"cmp"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// Check returns the findings of a trace, in the order of its turns.
func Check(t *trace.Trace) []*Finding {
	judge := NewJudge(t)
	judge.Update()
	return judge.Findings()
}

// Judge keeps the findings of a trace that may still be growing.
type Judge struct {
	pass      pass
	rules     []*Rule
	findings  []*Finding // ordered by turn
	counts    [Error + 1]int
	closed    int // turns before this one are judged again only when revised
	revisions int // how many of the trace's have been judged
	revised   []*trace.Turn
	version   int
	ended     bool
	atEnd     func(*trace.Trace) []*Finding
}

// pass is what the rules share while they look at one trace.
type pass struct {
	trace    *trace.Trace
	rule     *Rule
	found    []*Finding
	likeness likeness
	answers  answers
	// undecided is the turns whose findings depend on what comes next.
	undecided []*trace.Turn
	tools     declaredTools
	doc       tape.Doc // for a rule to parse into
}

// report adds a finding of the current rule. Its words are made only when asked for.
func (p *pass) report(f Finding, explain func() Explanation) {
	f.Rule, f.explain, f.trace = p.rule, explain, p.trace
	p.found = append(p.found, &f)
}

// revisit has a turn judged again at the next update, as its findings depend on turns that are still to come.
func (p *pass) revisit(turn *trace.Turn) {
	if !p.trace.Ended {
		p.undecided = append(p.undecided, turn)
	}
}

// NewJudge begins to watch a trace. Nothing is judged before Update.
// A trace that was put together by hand is completed first, by [trace.Trace.Link].
func NewJudge(t *trace.Trace) *Judge {
	t.Link()
	return &Judge{pass: pass{trace: t}, rules: rules}
}

// Only limits the judge to some of Rules, and saves the time of the others. Call it before Update.
// Other rules, such as a contract's, may be among them: those are checked by AtEnd, whatever is chosen.
func (j *Judge) Only(chosen []*Rule) {
	j.rules = chosen
}

// AtEnd adds a check of the whole trace, which runs when the trace has ended.
// A finding without a turn is about all of it, and is listed with the last.
func (j *Judge) AtEnd(check func(*trace.Trace) []*Finding) { j.atEnd = check }

// Trace is the trace being judged.
func (j *Judge) Trace() *trace.Trace { return j.pass.trace }

// Update judges the turns that have closed or been revised since the last update.
func (j *Judge) Update() {
	t := j.pass.trace
	if t.Misread {
		j.findings, j.counts = nil, [Error + 1]int{}
		return
	}
	if j.version == t.Version() || j.ended {
		return
	}
	j.version, j.ended = t.Version(), t.Ended
	j.pass.answers.resume(t)
	defer j.pass.answers.rest()
	revised := slices.Concat(t.Revisions()[j.revisions:], j.pass.undecided)
	j.revisions, j.pass.undecided = len(t.Revisions()), nil
	slices.SortFunc(revised, func(a, b *trace.Turn) int { return cmp.Compare(a.Index, b.Index) })
	for _, turn := range slices.Compact(revised) {
		if int(turn.Index) < j.closed {
			j.replace(turn, j.judge(turn))
			j.revised = append(j.revised, turn)
		}
	}
	for _, turn := range t.Turns[j.closed:] {
		if last := int(turn.Index) == len(t.Turns)-1; !last {
			j.closed++
		} else if !t.Ended && !isComplete(turn) {
			j.replace(turn, nil)
			break
		}
		j.replace(turn, j.judge(turn))
	}
	if t.Ended && j.atEnd != nil {
		j.add(j.atEnd(t))
	}
}

func (j *Judge) add(found []*Finding) {
	turns := j.pass.trace.Turns
	for _, f := range found {
		j.counts[f.Rule.Severity]++
		j.lendDiagnosis(f)
		if f.Turn == nil && len(turns) > 0 {
			f.Turn = turns[len(turns)-1]
		}
	}
	j.findings = append(j.findings, found...)
	if len(turns) > 0 {
		slices.SortStableFunc(j.findings, func(a, b *Finding) int { return cmp.Compare(a.Turn.Index, b.Turn.Index) })
	}
}

// lendDiagnosis gives a finding the cause and the fix of the missing result that it follows from, if that was reported.
func (j *Judge) lendDiagnosis(f *Finding) {
	if f.FollowsFrom == nil {
		return
	}
	batch := j.At(f.FollowsFrom.Turn)
	at := slices.IndexFunc(batch, func(first *Finding) bool { return first.Rule == missingResult && first.Call == f.FollowsFrom })
	if at < 0 {
		f.FollowsFrom = nil
		return
	}
	own, first := f.Explain(), batch[at]
	f.explain = func() Explanation {
		diagnosis := first.Explain()
		return Explanation{own.Message, own.Evidence, "The result is missing. " + diagnosis.Cause + " " + own.Cause, diagnosis.Fix}
	}
}

// isComplete reports whether the last turn of a live trace can be judged: no
// call waits for its result, and no result for its call.
func isComplete(turn *trace.Turn) bool {
	return turn.Passed || turn.Rested ||
		!slices.ContainsFunc(turn.Calls, func(c *trace.Call) bool { return c.Status() == trace.Pending }) &&
			!slices.ContainsFunc(turn.Results, func(r *trace.Result) bool { return r.Call == nil })
}

func (j *Judge) judge(turn *trace.Turn) []*Finding {
	p := &j.pass
	p.found = p.found[:0]
	if turn.Rewound || turn.Role == trace.User || turn.Role == trace.System {
		return nil
	}
	for _, p.rule = range j.rules {
		if p.rule.check != nil && (!p.trace.Abridged || !p.rule.needsWholeTexts) {
			p.rule.check(p, turn)
		}
	}
	for _, f := range p.found {
		f.Turn = turn
	}
	return p.found
}

func (j *Judge) replace(turn *trace.Turn, found []*Finding) {
	from, to := j.bounds(turn)
	for _, f := range j.findings[from:to] {
		j.counts[f.Rule.Severity]--
	}
	for _, f := range found {
		j.counts[f.Rule.Severity]++
	}
	j.findings = slices.Replace(j.findings, from, to, found...)
}

func (j *Judge) bounds(turn *trace.Turn) (from, to int) {
	if n := len(j.findings); n == 0 || j.findings[n-1].Turn.Index < turn.Index {
		return n, n
	}
	byTurn := func(f *Finding, index int32) int { return cmp.Compare(f.Turn.Index, index) }
	from, _ = slices.BinarySearchFunc(j.findings, turn.Index, byTurn)
	to, _ = slices.BinarySearchFunc(j.findings, turn.Index+1, byTurn)
	return from, to
}

// Revisions lists the turns that were judged again after they had closed. The list only grows, so a watcher resumes where it stopped.
func (j *Judge) Revisions() []*trace.Turn { return j.revised }

// Findings lists what has been found so far, in the order of the turns. It is valid until the next Update.
func (j *Judge) Findings() []*Finding { return j.findings }

// At lists the findings of one turn. It is valid until the next Update.
func (j *Judge) At(turn *trace.Turn) []*Finding {
	from, to := j.bounds(turn)
	return j.findings[from:to:to]
}

// Count is the number of findings of one severity.
func (j *Judge) Count(severity Severity) int { return j.counts[severity] }
