package attribute_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze/attribute"
)

func TestAnswersAfterOtherCalls(t *testing.T) {
	quote := func(symbol, result string) lookup { return lookup{"quote", `{"symbol":"` + symbol + `"}`, result} }
	page := func(path, line string) lookup {
		return lookup{"read", `{"path":"/docs/` + path + `"}`, strings.Repeat("Nothing of note was seen on this day.\n", 100) + line}
	}
	pages := []lookup{page("north.txt", "Visitors: 48113"), page("south.txt", "Visitors: 20957")}
	for _, c := range []struct {
		name   string
		script *script
		faults int
	}{
		{"documents swapped", ask("?").batch(pages...).answer("north.txt: 20,957 visitors\nsouth.txt: 48,113 visitors"), 2},
		{"one figure from another document", ask("?").batch(pages...).answer("north.txt: 20,957 visitors\nsouth.txt: 20,957 visitors"), 0},
		{"a retry", ask("Gold?").each(quote("XAU", "Error: busy"), quote("XAU", "2410.5")).answer("XAU is at 2,410.50."), 0},
		{"a retry in other words", ask("Gold?").each(quote("gold", "Unknown symbol."), quote("XAU", "2410.5")).answer("Gold is at 2,410.50."), 0},
		{"a figure for a lone failure", ask("Gold?").each(quote("XAU", "Error: busy")).answer("It trades at $2,410.50."), 1},
		{"an admitted failure", ask("Gold?").each(quote("XAU", "Error: busy")).answer("Sorry, no quote. It was near $2,400.00 last week."), 0},
		{"the system prompt's figure", new(script).say("system", "The fee is 31.20.").say("user", "Both?").
			batch(quote("XAU", `{"p":2410.5}`), quote("XAG", `{"p":31.2}`)).answer("XAU: 31.20"), 0},
		{"the last question's figure", ask("Gold?").each(quote("XAU", `{"p":2410.5}`)).answer("2,410.50").
			say("user", "Silver?").each(quote("XAG", `{"p":31.2}`)).answer("The price is 2,410.50."), 1},
	} {
		tr := c.script.trace(t)
		if faults := attribute.New(tr).Answer(lastTurn(tr)).Faults; len(faults) != c.faults {
			t.Errorf("%s: got %d faults, want %d", c.name, len(faults), c.faults)
		}
	}
}

// However a batch's values are dealt out, exactly the lines that have another's are faulted, with their true source.
func TestPermutedAnswers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	layouts := []string{"- %s: %d units\n", "| %s | %d |\n", "Depot %s holds %d. ", "## %s\nStock: %d\n\n", "{\"n\":%[2]d,\"depot\":\"%[1]s\"}\n"}
	for range 200 {
		size, layout := 2+random.IntN(12), layouts[random.IntN(len(layouts))]
		order, stock := random.Perm(size), random.Perm(9000)
		var lookups []lookup
		var want []string
		answer := "Stock by depot:\n\n| Depot | Stock |\n"
		for i, from := range order {
			depot := fmt.Sprint("DP", i, "X")
			lookups = append(lookups, lookup{"stock", `{"depot":"` + depot + `"}`, fmt.Sprintf(`{"stock":%d}`, 1000+stock[i])})
			answer += fmt.Sprintf(layout, depot, 1000+stock[from])
			if from != i {
				want = append(want, fmt.Sprint(i+1, "<", from+1, " ", 1000+stock[from]))
			}
		}
		tr := ask("Stock?").batch(lookups...).answer(answer).trace(t)
		var got []string
		for _, f := range attribute.New(tr).Answer(lastTurn(tr)).Faults {
			got = append(got, fmt.Sprint(f.Call.Issued, "<", f.Source.Issued, " ", answer[f.Values[0].Start:f.Values[0].End]))
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%s\ngot  %v\nwant %v", answer, got, want)
		}
	}
}

func TestOrigins(t *testing.T) {
	const answer = "Bergen is choppy, 11 °C. Tromsø has high tide at 9:10 am and 14 kn, for 3 days."
	tr := ask("?").batch(scenes[0].lookups...).answer(answer).trace(t)
	var got []string
	for _, o := range attribute.New(tr).Origins(lastTurn(tr)) {
		payload := tr.Text(o.Result.Payload)
		got = append(got, fmt.Sprint(answer[o.Value.Start:o.Value.End], "=", payload[o.Found.Start:o.Found.End], "@", o.Result.Call.Issued))
	}
	if want := []string{"choppy=choppy@1", "11=11.4@1", "9:10 am=09:10@2", "14=14@2"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzAnswer(f *testing.F) {
	for _, s := range scenes {
		for _, w := range s.wrong {
			f.Add(s.lookups[0].arguments, s.lookups[0].result, s.lookups[1].arguments, s.lookups[1].result, w.answer)
		}
	}
	f.Fuzz(func(t *testing.T, first, firstResult, second, secondResult, answer string) {
		tr := ask("?").batch(pair(first, firstResult, second, secondResult)...).
			batch(lookup{"put", second, firstResult}).answer("." + answer).trace(t)
		tracer, text := attribute.New(tr), tr.Text(lastTurn(tr).Text)
		for _, turn := range tr.Turns {
			tracer.Swaps(turn)
			tracer.Grafts(turn)
		}
		for _, fault := range tracer.Answer(lastTurn(tr)).Faults {
			for _, v := range fault.Values {
				if v.Start < fault.Sentence.Start || v.End > fault.Sentence.End || fault.Sentence.End > len(text) {
					t.Fatalf("value %v is outside sentence %v", v, fault.Sentence)
				}
			}
		}
		end := 0
		for _, o := range tracer.Origins(lastTurn(tr)) {
			if o.Value.Start < end || strings.TrimSpace(text[o.Value.Start:o.Value.End]) == "" || o.Found.End > len(tr.Text(o.Result.Payload)) {
				t.Fatalf("origin %v overlaps, is empty or leaves its payload", o)
			}
			end = o.Value.End
		}
	})
}
