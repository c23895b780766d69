package attribute_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze/attribute"
	"github.com/crosswire-tui/crosswire/trace"
)

// swapsIn lists each swap as "call<source".
func swapsIn(t *trace.Trace) (found []string) {
	tracer := attribute.New(t)
	for _, turn := range t.Turns {
		for _, swap := range tracer.Swaps(turn) {
			found = append(found, fmt.Sprintf("%d<%d", swap.Call.Issued, swap.Source.Issued))
		}
	}
	return found
}

// pair is two calls of one tool, each with its arguments and its result.
func pair(first, firstResult, second, secondResult string) []lookup {
	return []lookup{{"get", first, firstResult}, {"get", second, secondResult}}
}

func TestExchangedPayloadsAreFound(t *testing.T) {
	for name, lookups := range map[string][]lookup{
		"same key":        pair(`{"isbn":"111"}`, `{"pages":9,"isbn":"222"}`, `{"isbn":"222"}`, `{"pages":4,"isbn":"111"}`),
		"numbers":         pair(`{"id":1}`, `{"id":2,"next":1}`, `{"id":2}`, `{"id":1.0,"next":2}`),
		"another key":     pair(`{"q":"Ghent"}`, `{"location":"Lille"}`, `{"q":"Lille"}`, `{"location":"Ghent"}`),
		"plain text":      pair(`{"q":"ghent"}`, `Forecast for Lille: rain`, `{"q":"lille"}`, `Forecast for Ghent: fog`),
		"a repr":          pair(`{"user":"ines"}`, `User(user='olu', age=3)`, `{"user":"olu"}`, `User(user='ines', age=4)`),
		"JSON in JSON":    pair(`{"p":{"sym":"AB"}}`, `[{"text":"{\"sym\": \"CD\"}"}]`, `{"p":{"sym":"CD"}}`, `[{"text":"{\"sym\": \"AB\"}"}]`),
		"YAML":            pair(`{"pod":"cart-7f9"}`, "kind: Pod\npod: auth-2c1\n", `{"pod":"auth-2c1"}`, "kind: Pod\npod: cart-7f9\n"),
		"XML":             pair(`{"sku":"HX-220"}`, `<item sku="KM-815"/>`, `{"sku":"KM-815"}`, `<item sku="HX-220"/>`),
		"Chinese":         pair(`{"城市":"青岛"}`, `大连今天多云`, `{"城市":"大连"}`, `青岛今天有雨`),
		"escaped Chinese": pair(`{"q":"青岛"}`, `{"q":"\u5927\u8fde"}`, `{"q":"大连"}`, `{"q":"\u9752\u5c9b"}`),
		"errors":          pair(`{"path":"/srv/a.yml"}`, `No such file: /srv/b.yml`, `{"path":"/srv/b.yml"}`, `No such file: /srv/a.yml`),
		"a table":         pair(`{"sym":"KTRA"}`, "sym,price\nVLMX,12", `{"sym":"VLMX"}`, "sym,price\nKTRA,40"),
		"opposite routes": pair(`{"from":"a","to":"b"}`, `{"from":"b","to":"a"}`, `{"from":"b","to":"a"}`, `{"from":"a","to":"b"}`),
	} {
		if got := swapsIn(ask("?").batch(lookups...).trace(t)); !slices.Equal(got, []string{"1<2", "2<1"}) {
			t.Errorf("%s, in one batch: got %v", name, got)
		}
		if got := swapsIn(ask("?").each(lookups...).trace(t)); !slices.Equal(got, []string{"2<1"}) {
			t.Errorf("%s, in two turns: got %v", name, got)
		}
	}
}

func TestResultsThatOnlyMentionSiblingsAreLeftAlone(t *testing.T) {
	for name, lookups := range map[string][]lookup{
		"echoes":      pair(`{"id":"a1"}`, `{"id":"a1","see":"b2"}`, `{"id":"b2"}`, `{"id":"b2","see":"a1"}`),
		"spouses":     pair(`{"name":"Ines"}`, `{"spouse":"Olu"}`, `{"name":"Olu"}`, `{"spouse":"Ines"}`),
		"translation": pair(`{"text":"chat"}`, `cat`, `{"text":"cat"}`, `chat`),
		"conversion":  pair(`{"n":1,"unit":"mi"}`, `{"value":1.6,"unit":"km"}`, `{"n":8,"unit":"km"}`, `{"value":5,"unit":"mi"}`),
		"redirect":    pair(`{"city":"Bombay"}`, `{"city":"Mumbai"}`, `{"city":"Mumbai"}`, `{"city":"Mumbai"}`),
		"links":       pair(`{"path":"a.md"}`, `To build it, read b.md first.`, `{"path":"b.md"}`, `Go back to a.md when done.`),
		"opponents":   pair(`{"team":"Ajax"}`, `Next match: against Feyenoord`, `{"team":"Feyenoord"}`, `Next match: against Ajax`),
		"synonyms":    pair(`{"word":"big"}`, `Synonyms: large, huge`, `{"word":"large"}`, `Synonyms: big, huge`),
		"neighbours":  pair(`{"country":"Spain"}`, `["Portugal","France"]`, `{"country":"Portugal"}`, `["Spain"]`),
		"followers":   pair(`{"user":"ines"}`, `{"followers":[{"user":"olu"}]}`, `{"user":"olu"}`, `{"followers":[{"user":"ines"}]}`),
		"imports":     pair(`{"module":"orders"}`, `import billing`, `{"module":"billing"}`, `import orders`),
		"similar":     pair(`{"id":"m41"}`, `{"similar":[{"id":"m77"},{"id":"m90"}]}`, `{"id":"m77"}`, `{"similar":[{"id":"m41"},{"id":"m12"}]}`),
		"partner":     pair(`{"id":"u41"}`, `{"partner":{"id":"u77"}}`, `{"id":"u77"}`, `{"partner":{"id":"u41"}}`),
		"longer ID":   pair(`{"q":"T-100"}`, `Ticket T-1000 is similar`, `{"q":"T-1000"}`, `Ticket T-10001 is similar`),
	} {
		if got := swapsIn(ask("?").batch(lookups...).trace(t)); got != nil {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestLongResultsForTheWayBackAreLeftAlone(t *testing.T) {
	for name, leg := range map[string]string{"YAML": "- from: %s\n  to: %s\n  seats: 9\n", "XML": "<leg><from>%s</from><to>%s</to></leg>"} {
		via := func(from, to string) string {
			return strings.Repeat(fmt.Sprintf(leg, from, "Linz"), 80) + fmt.Sprintf(leg, "Linz", to)
		}
		lookups := pair(`{"from":"Bern","to":"Graz"}`, via("Bern", "Graz"), `{"from":"Graz","to":"Bern"}`, via("Graz", "Bern"))
		if got := swapsIn(ask("?").batch(lookups...).trace(t)); got != nil {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestOneValueOfALongRecordIsFaulted(t *testing.T) {
	for name, shape := range map[string]string{
		"YAML":               "state: open\nbalance: %s\nnotes:\n" + strings.Repeat("  - text: none\n", 200),
		"JSON after a label": "Result:\n" + `{"balance":%s,"notes":"` + strings.Repeat("none ", 600) + `"}`,
	} {
		s := scene{lookups: pair(`{"id":"AC-71"}`, fmt.Sprintf(shape, "812.45"), `{"id":"AC-94"}`, fmt.Sprintf(shape, "377.19"))}
		if calls := faultedCalls(t, &s, "AC-71 holds 377.19."); !slices.Equal(calls[0], []int32{1}) {
			t.Errorf("%s: faulted calls %v", name, calls)
		}
	}
}

func TestRotationInALargeBatch(t *testing.T) {
	const size = 300
	var lookups []lookup
	for i := range size {
		lookups = append(lookups, lookup{"get", fmt.Sprintf(`{"id":"k%d"}`, i), fmt.Sprintf(`{"id":"k%d"}`, (i+101)%size)})
	}
	tr := ask("?").batch(lookups...).trace(t)
	swaps := attribute.New(tr).Swaps(lastTurn(tr))
	if len(swaps) != size {
		t.Fatalf("found %d swaps, want %d", len(swaps), size)
	}
	for i, swap := range swaps {
		if swap.Source != tr.Calls[(i+101)%size] || swap.Mixup != attribute.Rotated {
			t.Fatalf("call %d: got source %d and mix-up %d", i+1, swap.Source.Issued, swap.Mixup)
		}
	}
}

func TestGrafts(t *testing.T) {
	loans := []lookup{
		{"loans", `{"member":"M-17"}`, `{"copies":[{"copy_id":"CP4471"}],"branch":"East Wing 2","postcode":"40213"}`},
		{"loans", `{"member":"M-52"}`, `{"copies":[{"copy_id":"CP9902"}],"branch":"Dock Road 8","postcode":"77105"}`},
	}
	for _, c := range []struct {
		name, question, arguments, want string
	}{
		{"a sibling's copy", "Renew.", `{"member":"M-17","copy_ids":["CP9902"]}`, "CP9902"},
		{"its own copy", "Renew.", `{"member":"M-17","copy_ids":["CP4471"]}`, ""},
		{"both members", "Pass it on.", `{"member":"M-17","from":"M-52","copy_id":"CP9902"}`, ""},
		{"the user gave it", "Lend CP9902 to the first.", `{"member":"M-17","copy_id":"CP9902"}`, ""},
		{"a replacement", "Swap.", `{"member":"M-17","new_copy_id":"CP9902"}`, ""},
		{"no identifier", "Move.", `{"member":"M-17","branch":"Dock Road 8","postcode":"77105"}`, ""},
		{"unknown to all", "Renew.", `{"member":"M-17","copy_id":"CP0001"}`, ""},
	} {
		tr := ask(c.question).batch(loans...).batch(lookup{"renew", c.arguments, "done"}).trace(t)
		got := ""
		for _, graft := range attribute.New(tr).Grafts(lastTurn(tr)) {
			if got = graft.Value; graft.Subject != tr.Calls[0] || graft.Source != tr.Calls[1] {
				t.Errorf("%s: blamed calls %d and %d", c.name, graft.Subject.Issued, graft.Source.Issued)
			}
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestASharedSettingNamesNoSubject(t *testing.T) {
	tr := ask("Run both.").each(
		lookup{"start", `{"command":"make","wait":9000}`, "finished"},
		lookup{"start", `{"command":"serve","wait":100}`, "running as job 4471"},
		lookup{"poll", `{"job_id":4471,"wait":9000}`, "ok"},
	).trace(t)
	if grafts := attribute.New(tr).Grafts(lastTurn(tr)); grafts != nil {
		t.Errorf("got %v", grafts)
	}
}

func TestGraftsBetweenSearches(t *testing.T) {
	search := func(from, to, result string) lookup {
		return lookup{"trains", `{"from":"` + from + `","to":"` + to + `"}`, result}
	}
	searches := []lookup{search("Bern", "Graz", `[]`), search("Bern", "Linz", `[{"train":"RJ161"}]`), search("Linz", "Graz", `[{"train":"IC503"}]`)}
	for trains, want := range map[string]int{`"RJ161"`: 1, `"RJ161","IC503"`: 0} {
		tr := ask("?").batch(searches...).batch(lookup{"book", `{"from":"Bern","to":"Graz","trains":[` + trains + `]}`, "ok"}).trace(t)
		if grafts := attribute.New(tr).Grafts(lastTurn(tr)); len(grafts) != want {
			t.Errorf("booking %s: got %d grafts, want %d", trains, len(grafts), want)
		}
	}
}
