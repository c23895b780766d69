package format_test

import (
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
)

func TestASuggestedMapWorks(t *testing.T) {
	for name, log := range map[string]string{
		"names that say nothing": `{"k":"a1","verb":"depth","with":{"lake":"Tarn"}}
{"k":"a2","verb":"depth","with":{"lake":"Mere"}}
{"k":"a2","gave":"9 m"}
{"k":"a1","gave":"4 m"}`,
		"each record has an ID of its own": `{"id":1,"job":{"fn":"depth","params":{"lake":"Tarn"}},"run":"r"}
{"id":2,"job":{"fn":"depth","params":{"lake":"Mere"}},"run":"r"}
{"id":3,"cause_id":2,"reply":"9 m","run":"r"}
{"id":4,"cause_id":1,"reply":"4 m","run":"r"}`,
		"a list in a document": `{"title":"x","steps":[{"ticket":7,"cmd":"depth","params":{"lake":"Tarn"}},{"ticket":7,"ret":"4 m"},
{"ticket":8,"cmd":"depth","params":{"lake":"Mere"}},{"ticket":8,"ret":"9 m"}]}`,
		"both in one record": `{"fn":"depth","in":{"lake":"Tarn"},"out":"4 m"}
{"fn":"depth","in":{"lake":"Mere"},"out":"9 m"}`,
	} {
		_, flag, suggested := strings.Cut(adviceFor(log), "--map '")
		m := new(format.Map)
		if err := m.Set(strings.TrimSuffix(flag, "'")); !suggested || err != nil {
			t.Errorf("%s: the advice is %q (%v)", name, adviceFor(log), err)
			continue
		}
		got := readOne(t, log, format.Options{Map: m})
		spell := func(c *trace.Call) string { return c.Tool + got.Text(c.Arguments) + got.Text(c.Result.Payload) }
		if len(got.Calls) != 2 || len(got.Results) != 2 || spell(got.Calls[0]) != `depth{"lake":"Tarn"}4 m` {
			t.Errorf("%s: %s reads it wrongly", name, flag)
		}
	}
	if advice := adviceFor(`{"name":"left-pad","id":3}`); strings.Contains(advice, "--map '") {
		t.Errorf("no map can work, but the advice is %q", advice)
	}
}

func adviceFor(log string) (advice string) {
	format.Read(source.FromString("log", log), format.Options{}, format.Hooks{Problem: func(p source.Problem) { advice += p.Advice }})
	return advice
}
