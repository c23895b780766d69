package export

import (
	"fmt"
	"maps"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

// identity is what a finding has in common with the same finding in a copy of its trace.
type identity struct {
	rule                     *analyze.Rule
	call, sourceCall, result int32
	answerLine               int32
}

func identityOf(f *analyze.Finding) identity {
	id := identity{rule: f.Rule}
	if f.Call != nil {
		id.call = f.Call.Issued
	}
	if f.SourceCall != nil {
		id.sourceCall = f.SourceCall.Issued
	}
	if f.Result != nil {
		id.result = f.Result.Completed
	}
	if f.Sentence != nil {
		id.answerLine = f.Place.Line
	}
	return id
}

// twins are the findings of a copy that have not been matched with one of the original's.
type twins map[identity][]*analyze.Finding

func twinsAmong(findings []*analyze.Finding) twins {
	t := twins{}
	for _, f := range findings {
		t[identityOf(f)] = append(t[identityOf(f)], f)
	}
	return t
}

// take is the twin of an original finding, or nil.
func (t twins) take(f *analyze.Finding) *analyze.Finding {
	id := identityOf(f)
	left := t[id]
	if len(left) == 0 {
		return nil
	}
	t[id] = left[1:]
	return left[0]
}

func isOfContract(f *analyze.Finding) bool { return !slices.Contains(analyze.Rules(), f.Rule) }

func withoutContract(findings []*analyze.Finding) []*analyze.Finding {
	return slices.DeleteFunc(slices.Clone(findings), isOfContract)
}

// difference says which errors and warnings a copy has lost or gained. It is empty if there are none.
func difference(original, copied []*analyze.Finding) string {
	left := twinsAmong(copied)
	lost := slices.DeleteFunc(slices.Clone(original), func(f *analyze.Finding) bool { return left.take(f) != nil })
	gained := slices.Concat(slices.Collect(maps.Values(left))...)
	var changes []string
	if faults := spellFaults(lost); faults != "" {
		changes = append(changes, "without the original's "+faults)
	}
	if faults := spellFaults(gained); faults != "" {
		changes = append(changes, "with "+faults+" that the original lacks")
	}
	if changes == nil {
		return ""
	}
	return "it opens " + plain.List(changes)
}

func spellFaults(findings []*analyze.Finding) string {
	counts := map[string]int{}
	for _, f := range findings {
		if f.Rule.Severity > analyze.Note {
			counts[f.Rule.Name+" "+f.Rule.Severity.String()]++
		}
	}
	var list []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		list = append(list, plain.Count(counts[kind], kind))
	}
	return plain.List(list)
}

// carryFindings gives a cleaned copy exactly the findings of the original, in words that hold nothing left out.
func (e *Exporter) carryFindings(original *analyze.Judge, copied *trace.Trace) *analyze.Judge {
	own := twinsAmong(analyze.Check(copied))
	var carried []*analyze.Finding
	for _, f := range original.Findings() {
		carried = append(carried, e.carry(f, own.take(f), copied))
	}
	judge := analyze.NewJudge(copied)
	judge.Only(nil)
	judge.AtEnd(func(*trace.Trace) []*analyze.Finding { return carried })
	// A live trace must end for as long as it takes the judge to ask for them.
	copied.Ended = true
	judge.Update()
	copied.Ended = original.Trace().Ended
	return judge
}

// carry is a finding as a cleaned copy has it. Its twin there may be nil.
func (e *Exporter) carry(f, twin *analyze.Finding, copied *trace.Trace) *analyze.Finding {
	if twin != nil {
		return atLinesOf(f, *twin)
	}
	return moved(f, copied).Explained(e.cleanWords(f))
}

// atLinesOf is a finding's twin with the lines of the original, which a copy does not keep for a resent call.
func atLinesOf(f *analyze.Finding, twin analyze.Finding) *analyze.Finding {
	words, evidence := twin.Explain(), f.Explain().Evidence
	twin.Place.Line = f.Place.Line
	if len(words.Evidence) == len(evidence) {
		for i := range evidence {
			words.Evidence[i].Place.Line = evidence[i].Place.Line
		}
	}
	return twin.Explained(words)
}

// moved is a finding about the same calls and turn of a copy.
func moved(f *analyze.Finding, copied *trace.Trace) analyze.Finding {
	m := analyze.Finding{Rule: f.Rule, Pattern: f.Pattern, Place: trace.Place{Line: f.Place.Line, Message: f.Place.Message}}
	if f.Turn != nil && int(f.Turn.Index) < len(copied.Turns) {
		m.Turn = copied.Turns[f.Turn.Index]
	}
	// The wires show a finding beside its call if that is in its turn, and otherwise in a row of its own.
	if f.Call != nil && f.Call.Turn == f.Turn && f.Sentence == nil {
		m.Call = copied.Calls[f.Call.Issued-1]
		m.Turn = m.Call.Turn
	}
	return m
}

// cleanWords explains a finding that the copy does not show by itself.
func (e *Exporter) cleanWords(f *analyze.Finding) analyze.Explanation {
	words := f.Explain()
	if isOfContract(f) && !e.NoPayloads {
		// The copy cannot be held to the contract, which may name the very values that were replaced.
		words.Message = e.redactor.Apply(words.Message)
		words.Evidence = slices.Clone(words.Evidence)
		for i := range words.Evidence {
			words.Evidence[i].Text = e.redactor.Apply(words.Evidence[i].Text)
		}
		return words
	}
	bare := analyze.Explanation{Message: f.Rule.Summary + " The details are left out."}
	if f.Call != nil {
		bare.Message = fmt.Sprintf("Call %d: %s", f.Call.Issued, bare.Message)
	}
	if isOfContract(f) {
		bare.Cause = words.Cause // It only gives the contract's line.
	}
	return bare
}
