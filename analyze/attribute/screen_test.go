package attribute_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze/attribute"
	"github.com/crosswire-tui/crosswire/trace"
)

// tally counts what was found, so that the comparison is known not to be of nothing.
type tally struct{ faults, swaps, grafts int }

func (n *tally) compare(t *testing.T, tr *trace.Trace) {
	t.Helper()
	quick, thorough := attribute.New(tr), attribute.NewThorough(tr)
	defer quick.Release()
	for _, turn := range tr.Turns {
		verdict, swaps, grafts := thorough.Answer(turn), thorough.Swaps(turn), thorough.Grafts(turn)
		if !reflect.DeepEqual(quick.Answer(turn), verdict) || !reflect.DeepEqual(quick.Swaps(turn), swaps) || !reflect.DeepEqual(quick.Grafts(turn), grafts) {
			t.Fatalf("a screen changes turn %d: %q", turn.Index, tr.Text(turn.Text))
		}
		n.faults, n.swaps, n.grafts = n.faults+len(verdict.Faults), n.swaps+len(swaps), n.grafts+len(grafts)
	}
}

func TestScreensChangeNoWording(t *testing.T) {
	var n tally
	for _, s := range scenes {
		answers := append([]string(nil), s.right...)
		for _, w := range s.wrong {
			answers = append(answers, w.answer)
		}
		for _, answer := range answers {
			n.compare(t, ask(s.question).batch(s.lookups...).answer(answer).trace(t))
			n.compare(t, ask(s.question).each(s.lookups...).answer(answer).trace(t))
		}
	}
	if n.faults == 0 {
		t.Error("nothing was found")
	}
}

// In each of these, the only fault is on a line that names the call which does hold the value.
func TestScreenSeesPastALinesName(t *testing.T) {
	lookups := pair(`{"site":"Ghent"}`, `{"level":1840}`, `{"site":"Lille"}`, `{"level":2975}`)
	for name, answer := range map[string]string{
		"another sentence": "## Ghent\nIts level is 2975. That is all, and Lille is next.",
		"another member":   "{\"Ghent\": {\n\"level\": 2975}, \"Lille\": {\n}}",
	} {
		var n tally
		if n.compare(t, ask("?").batch(lookups...).answer(answer).trace(t)); n.faults == 0 {
			t.Errorf("%s: nothing was found", name)
		}
	}
}

func TestScreensChangeNoRandomConversation(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var n tally
	for range 4000 {
		n.compare(t, randomConversation(random).trace(t))
	}
	if min(n.faults, n.swaps, n.grafts) < 50 {
		t.Errorf("too little was found: %+v", n)
	}
}

// randomConversation looks some things up, reports on them and acts on one, with a mistake here and there.
func randomConversation(random *rand.Rand) *script {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	names := [][]string{{"Ghent", "St. Gallen", "Århus"}, {"48211", "50937", "61402"}, {"BX-71", "bx-72", "BX-73"}, {"青岛", "大连", "厦门"}}[random.IntN(4)]
	states, codes := []string{"idle", "fully booked", "closed"}, []string{"ZK4410", "QP7725", "LM9036"}
	figures := []string{pick("1840", "-12.5", "7"), pick("2975", "12.5", "7"), "0.31"}
	count := 2 + random.IntN(2)
	slip := func(i int) int { return (i + random.IntN(8)/7) % count }
	shift := random.IntN(10) / 9
	shape := pick(`{"site":"%s","state":"%s","level":%s,"ref":"%s"}`, "Report for %s: %s, level %s, ref %s", `{"name":"Yard %[4]s","state":"%[2]s","level":%[3]s}`)
	layout := pick("- %s: %s, %s\n", "%s is %s at %s. ", "## %s\n%s\n%s\n", "| %s | %s | %s |\n", "%s) %s %s\n", `["%s","%s",%s]`+"\n",
		"%[3]s and %[2]s for %[1]s\n", `%s: %s\n%s `, "%s is %s. It has %s.\n", "%s, %s, %s, ")
	var lookups []lookup
	var answer strings.Builder
	for i := range count {
		from := (i + shift) % count
		l := lookup{pick("site", "site", "site", "yard"), `{"site":"` + names[i] + `"}`, fmt.Sprintf(shape, names[from], states[from], figures[from], codes[from])}
		if random.IntN(12) == 0 {
			l.result = "Error: no reply"
		}
		lookups = append(lookups, l)
		if i == 0 || random.IntN(4) > 0 {
			fmt.Fprintf(&answer, layout, names[i], states[slip(i)], figures[slip(i)])
		}
	}
	s := ask("How are they?")
	if random.IntN(2) == 0 {
		s.batch(lookups...)
	} else {
		s.each(lookups...)
	}
	return s.answer(answer.String() + pick("", "", "Also "+figures[1])).batch(lookup{"reserve", `{"site":"` + names[0] + `","ref":"` + codes[slip(0)] + `"}`, "done"})
}
