package trace_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/crosswire-tui/crosswire/trace"
)

// build runs a script of events, such as "call a; result a; user".
//
// A call or a result is followed by its ID, its tool and its arguments. "-" is none.
// Each step is a message of its own, unless it starts with "+", which joins the one before.
func build(promises trace.Promises, script string) *trace.Builder {
	b := trace.NewBuilder(nil)
	b.Trace().Promises = promises
	var place trace.Place
	for step := range strings.SplitSeq(script, ";") {
		step, joins := strings.CutPrefix(strings.TrimSpace(step), "+")
		if !joins {
			place.Message++
		}
		words := strings.Fields(step + " - - -")
		id, tool, arguments := strings.Trim(words[1], "-"), strings.Trim(words[2], "-"), strings.Trim(words[3], "-")
		switch words[0] {
		case "call":
			b.Call(trace.CallEvent{ID: id, Tool: tool, Arguments: b.Hold(arguments), Place: place})
		case "result":
			b.Result(trace.ResultEvent{ID: id, Tool: tool, Echo: b.Hold(arguments), Place: place})
		case "user":
			b.Turn(trace.TurnEvent{Role: trace.User, Place: place})
		case "system":
			b.Turn(trace.TurnEvent{Role: trace.System, Place: place})
		case "rewind":
			b.Rewind(0)
		default:
			panic("no such step: " + step)
		}
	}
	return b
}

// wiring is each call's status, and then for each result its call's number and all that is unusual about it.
func wiring(t *trace.Trace) string {
	pairings := []string{trace.Inferred: "/inferred", trace.Guessed: "/guessed", trace.Orphan: "orphan", trace.Earlier: "earlier"}
	placements := []string{trace.BeforeCall: "/before-call", trace.AfterMessage: "/after-message", trace.AfterText: "/after-text", trace.Apart: "/apart"}
	var words []string
	for _, call := range t.Calls {
		words = append(words, call.Status().String())
	}
	words = append(words, "|")
	for _, result := range t.Results {
		word := pairings[result.Pairing] + placements[result.Placement]
		if result.Call != nil {
			word = fmt.Sprint(result.Call.Issued) + word
		}
		if result.IsDuplicate() {
			word += "/duplicate"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestPairing(t *testing.T) {
	var (
		none       trace.Promises
		adjacent   = trace.Promises{Adjacent: true}
		oneMessage = trace.Promises{Adjacent: true, OneMessage: true}
		callOrder  = trace.Promises{CallOrder: true}
		overlap    = trace.Promises{Overlap: true}
		midway     = trace.Promises{JoinedMidway: true}
	)
	for _, c := range []struct {
		name         string
		promises     trace.Promises
		script, want string
	}{
		{"by ID, in any order", none, "call a; call b; result b; result a", "ok ok | 2 1"},
		{"open at the end", none, "call a", "pending |"},
		{"passed by the user", none, "call a; user", "missing |"},
		{"passed by another batch", none, "call a; call b; result a; call c", "ok missing pending | 1"},
		{"batches that may overlap", overlap, "call a; call b; result a; call c", "ok pending pending | 1"},
		{"a notice passes nothing", none, "call a; system", "pending |"},
		{"a notice where results must follow", adjacent, "call a; system", "missing |"},
		{"an abandoned branch", none, "call a; rewind; user", "cancelled |"},
		{"an unknown ID", none, "call a; result z", "pending | orphan"},
		{"twice", none, "call a; result a; result a", "ok | 1 1/duplicate"},
		{"an ID used again later", none, "call a; result a; call a; result a", "ok ok | 1 2"},
		{"an ID that open calls share", none, "call a; call a; result a; result a", "ok ok | 1/inferred 2/inferred"},
		{"a log that starts late", midway, "result z; call a; result y", "pending | earlier orphan"},
		{"written before its call", none, "result a; call a", "ok | 1"},
		{"before its call, where order is strict", adjacent, "result a; call a", "ok | 1/before-call"},
		{"before its call and in place too", adjacent, "result a; call a; result a", "ok | orphan 1"},
		{"after another message", adjacent, "call a; user; result a", "ok | 1/after-message"},
		{"after text in its own message", adjacent, "call a; user; +result a", "ok | 1/after-text"},
		{"in one message", oneMessage, "call a; call b; result a; +result b", "ok ok | 1 2"},
		{"split over messages", oneMessage, "call a; call b; result a; result b", "ok ok | 1 2/apart"},
		{"no ID, one call", none, "call -; result -", "ok | 1/inferred"},
		{"no IDs, order promised", callOrder, "call -; call -; result -; result -", "ok ok | 1/inferred 2/inferred"},
		{"no IDs, no promise", none, "call -; call -; result -; result -", "ok ok | 1/guessed 2/guessed"},
		{"no IDs, by tool", none, "call - x; call - y; result - y; result - x", "ok ok | 2/inferred 1/inferred"},
		{"no IDs, by arguments", none, `call - x {"n":1}; call - x {"n":2}; result - x {"n":2.0}`, "pending ok | 2/inferred"},
		{"no ID, no open call", none, "call -; user; result -", "missing | orphan"},
	} {
		b := build(c.promises, c.script)
		b.End()
		if got := wiring(b.Trace()); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

// The index of IDs changes its form as it grows, so this goes well past each change.
func TestFindGivesTheLatestCallWithAnID(t *testing.T) {
	type key struct {
		id      string
		numeric bool
	}
	random := rand.New(rand.NewPCG(1, 2))
	anyKey := func() key { return key{fmt.Sprint(random.IntN(400)), random.IntN(2) == 0} }
	b, latest := trace.NewBuilder(nil), map[key]*trace.Call{}
	for range 2000 {
		k := anyKey()
		e := trace.CallEvent{ID: k.id}
		if k.numeric {
			e.Traits = trace.NumericID
		}
		call := b.Call(e)
		if b.Trace().Namesake(call) != latest[k] {
			t.Fatalf("call %d has the wrong namesake", call.Issued)
		}
		latest[k] = call
		if wanted := anyKey(); b.Find(wanted.id, wanted.numeric) != latest[wanted] {
			t.Fatalf("after %d calls, %v finds the wrong one", call.Issued, wanted)
		}
	}
}

func TestResultsAreRankedByTheirTimesWhereThoseArePromised(t *testing.T) {
	for promises, want := range map[trace.Promises]string{
		{Times: true, CompletionOrder: true}: "ok ok | 2 1",
		{Times: true}:                        "ok ok | 1 2",
	} {
		b := build(promises, "call a; call b")
		b.Result(trace.ResultEvent{ID: "a", Time: 20})
		b.Result(trace.ResultEvent{ID: "b", Time: 10})
		b.End()
		if got := wiring(b.Trace()); got != want || b.Trace().Results[0].Completed != 1 {
			t.Errorf("%+v: got %q, want %q", promises, got, want)
		}
	}
}

func TestLatencyIsKnownOnlyWhereTheLogTellsIt(t *testing.T) {
	const unknown = -1
	for name, c := range map[string]struct {
		issued trace.Time
		result trace.ResultEvent
		want   time.Duration
	}{
		"two times":         {100, trace.ResultEvent{Time: 130}, 30},
		"a stated duration": {100, trace.ResultEvent{Time: 130, Duration: 7, HasDuration: true}, 7},
		"a duration of 0":   {0, trace.ResultEvent{HasDuration: true}, 0},
		"one time":          {0, trace.ResultEvent{Time: 130}, unknown},
		"time runs back":    {100, trace.ResultEvent{Time: 90}, unknown},
	} {
		b := trace.NewBuilder(nil)
		c.result.Call = b.Call(trace.CallEvent{Time: c.issued})
		b.Result(c.result)
		got, known := c.result.Call.Latency()
		if !known {
			got = unknown
		}
		if got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestALiveCallIsTimedByArrivalUnlessItsResultCameAtOnce(t *testing.T) {
	for waited, want := range map[time.Duration]time.Duration{time.Second: time.Second, time.Millisecond: 0} {
		b, now := trace.NewBuilder(nil), trace.Time(1)
		b.Observe(func() trace.Time { return now })
		call := b.Call(trace.CallEvent{ID: "a"})
		now += trace.Time(waited)
		b.Result(trace.ResultEvent{ID: "a"})
		if got, known := call.Latency(); got != want || known != (want > 0) || !call.Has(trace.Observed) {
			t.Errorf("after %v: got %v (known: %v)", waited, got, known)
		}
	}
}

func TestAnExpiredCallStillTakesItsResult(t *testing.T) {
	b := build(trace.Promises{}, "call a")
	call := b.Find("a", false)
	b.Expire(call, time.Minute)
	if call.Status() != trace.Timeout || !call.Has(trace.Expired) || b.Trace().Patience != time.Minute {
		t.Errorf("it is %v after %v", call.Status(), b.Trace().Patience)
	}
	b.Result(trace.ResultEvent{ID: "a"})
	if call.Status() != trace.OK {
		t.Errorf("with its result it is %v", call.Status())
	}
}

func TestALateResultRevisesItsTurn(t *testing.T) {
	b := build(trace.Promises{}, "call a; user")
	built, told := b.Trace(), 0
	version, revisions := built.Version(), len(built.Revisions())
	b.OnChange(func() { told++ })
	b.Result(trace.ResultEvent{ID: "a"})
	if added := built.Revisions()[revisions:]; len(added) != 1 || added[0] != built.Turns[0] {
		t.Errorf("got the revisions %v, want the first turn", added)
	}
	if told != 1 || built.Version() <= version {
		t.Errorf("told %d times, and the version went from %d to %d", told, version, built.Version())
	}
}

func TestEventsWithOneKeyAreOneResponse(t *testing.T) {
	b := trace.NewBuilder(nil)
	first := b.Turn(trace.TurnEvent{Role: trace.Assistant, Text: b.Hold("one"), Key: "r"})
	b.Result(trace.ResultEvent{Call: b.Call(trace.CallEvent{Key: "r"})})
	late := b.Call(trace.CallEvent{Key: "r"})
	b.Turn(trace.TurnEvent{Role: trace.Assistant, Text: b.Hold("two"), Key: "r"})
	other := b.Turn(trace.TurnEvent{Role: trace.Assistant, Key: "s"})
	if text := b.Trace().Text(first.Text); late.Turn != first || other == first || text != "one\ntwo" {
		t.Errorf("got %d turns, and the text %q", len(b.Trace().Turns), text)
	}
}

func TestLinkCompletesATraceMadeByHand(t *testing.T) {
	made := &trace.Trace{
		Turns: []*trace.Turn{
			{Calls: []*trace.Call{{ID: "a"}, {ID: "b"}, {ID: "c"}}},
			{Role: trace.User},
		},
		Results: []*trace.Result{{ID: "b", Status: trace.Error}, {ID: "a"}, {ID: "a"}, {ID: "z"}},
	}
	for range 2 {
		made.Link()
		if got, want := wiring(made), "ok error missing | 2 1 1/duplicate orphan"; got != want || !made.Ended {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
