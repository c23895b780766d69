package attribute_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze/attribute"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
)

var update = flag.Bool("update", false, "rewrite the tables of reasons in docs/attribution.md")

// enact builds the conversation that a row's example describes. One in JSON is a log.
func enact(t *testing.T, example string) *trace.Trace {
	if strings.HasPrefix(example, "{") {
		traces, err := format.ReadString("example", example)
		if err != nil {
			t.Fatal(err)
		}
		return traces[0]
	}
	question, said := "Please look into it.", ""
	batches := [][]lookup{nil}
	for line := range strings.Lines(example) {
		call, result, isCall := strings.Cut(strings.TrimSpace(line), " => ")
		tool, arguments, _ := strings.Cut(call, " ")
		switch last := len(batches) - 1; {
		case isCall:
			batches[last] = append(batches[last], lookup{tool, arguments, result})
		case call == "then":
			batches = append(batches, nil)
		case tool == "user:":
			question = arguments
		default:
			said += line
		}
	}
	s := ask(question)
	for _, batch := range batches {
		s.batch(batch...)
	}
	return s.answer(said).trace(t)
}

// reasons lists those of all that is found in a trace.
func reasons(tracer *attribute.Tracer, tr *trace.Trace) (names []string) {
	for _, turn := range tr.Turns {
		for _, fault := range tracer.Answer(turn).Faults {
			names = append(names, fault.Reason.Name)
		}
		for _, swap := range tracer.Swaps(turn) {
			names = append(names, swap.Reason.Name)
		}
		for _, claim := range tracer.FalseSuccesses(turn) {
			names = append(names, claim.Reason.Name)
		}
		for _, graft := range tracer.Grafts(turn) {
			names = append(names, graft.Reason.Name)
		}
	}
	return slices.Compact(names)
}

func TestEachRowDecidesItsExample(t *testing.T) {
	for _, row := range attribute.Rows() {
		tr := enact(t, row.Example)
		with, without := reasons(attribute.New(tr), tr), reasons(attribute.NewWithout(tr, row.Name), tr)
		if row.IsProof && (!slices.Equal(with, []string{row.Name}) || without != nil) || !row.IsProof && (with != nil || without == nil) {
			t.Errorf("%s: its example is faulted for %v with the row, and for %v without", row.Name, with, without)
		}
	}
}

func TestGatheringEveryCaseChangesNoVerdict(t *testing.T) {
	for _, s := range scenes {
		answers := slices.Clone(s.right)
		for _, w := range s.wrong {
			answers = append(answers, w.answer)
		}
		for _, answer := range answers {
			tr := ask(s.question).batch(s.lookups...).answer(answer).trace(t)
			if quick, thorough := reasons(attribute.New(tr), tr), reasons(attribute.NewWithout(tr, ""), tr); !slices.Equal(quick, thorough) {
				t.Errorf("%q: %v, but %v with every case", answer, quick, thorough)
			}
		}
	}
}

func TestTheManualListsTheReasons(t *testing.T) {
	const path, start, end = "../../docs/attribution.md", "<!-- reasons: go test ./analyze/attribute -update writes these -->\n", "\n<!-- end of reasons -->"
	tables, rules := "", ""
	for _, row := range attribute.Rows() {
		if row.Rules != rules {
			rules = row.Rules
			tables += "\n### " + rules + "\n\n| Reason | Verdict | When |\n|---|---|---|\n"
		}
		tables += fmt.Sprintf("| `%s` | %s | %s |\n", row.Name, map[bool]string{true: "finding", false: "let go"}[row.IsProof], row.Sentence)
	}
	page, err := os.ReadFile(path)
	before, rest, _ := strings.Cut(string(page), start)
	listed, after, _ := strings.Cut(rest, end)
	if err == nil && *update {
		listed, err = tables, os.WriteFile(path, []byte(before+start+tables+end+after), 0o600)
	}
	if err != nil || listed != tables {
		t.Errorf("the page is out of date: run with -update (%v)", err)
	}
}
