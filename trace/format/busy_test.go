package format_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// noRoom puts every conversation aside after every record that changes one.
var noRoom = engine.Limits{Idle: -1, MostOpen: 1 << 30, MostHeld: 1 << 30, MostHeldBack: 1 << 30}

type busyRead struct {
	traces   []*trace.Trace
	problems []string
	putAside int
}

func readWithin(limits engine.Limits, text string, options format.Options) (got busyRead) {
	format.ReadWithin(limits, source.FromString("log", text), options, format.Hooks{
		Begin:    func(t *trace.Trace) { got.traces = append(got.traces, t) },
		Problem:  func(p source.Problem) { got.problems = append(got.problems, p.Error()) },
		PutAside: func(*trace.Trace, format.Extent) bool { got.putAside++; return true },
	})
	return got
}

// busyShape writes the messages of conversation n as records.
type busyShape func(n int, messages []busyMessage) []string

type busyMessage struct {
	role, text string
	ids        []string // of its calls, or of the call that it answers
}

func (m busyMessage) chat() string {
	switch {
	case m.role == "tool":
		return fmt.Sprintf(`{"role":"tool","tool_call_id":%q,"content":%q}`, m.ids[0], m.text)
	case m.ids == nil:
		return fmt.Sprintf(`{"role":%q,"content":%q}`, m.role, m.text)
	}
	var calls []string
	for i, id := range m.ids {
		calls = append(calls, fmt.Sprintf(`{"id":%q,"type":"function","function":{"name":"weather","arguments":"{\"city\":\"%s\"}"}}`, id, cities[i]))
	}
	return `{"role":"assistant","tool_calls":[` + strings.Join(calls, ",") + `]}`
}

// busyConversation has a few turns, some with a fault. All open with the same prompt.
func busyConversation(random *rand.Rand) (messages []busyMessage) {
	for range 1 + random.IntN(3) {
		scene := scenarios[random.IntN(len(scenarios))].scene
		suffix := fmt.Sprintf("%x", random.Uint64())
		batch := busyMessage{role: "assistant"}
		for _, call := range scene.Calls {
			batch.ids = append(batch.ids, call.ID+suffix)
		}
		messages = append(messages, busyMessage{role: "user", text: scene.Question}, batch)
		for _, result := range scene.Results {
			messages = append(messages, busyMessage{"tool", result.Text, []string{result.ID + suffix}})
		}
		messages = append(messages, busyMessage{role: "assistant", text: scene.Answer})
	}
	return messages
}

func asEvents(n int, messages []busyMessage) (records []string) {
	for _, m := range messages {
		switch {
		case m.role == "tool":
			records = append(records, fmt.Sprintf(`{"session_id":"s%d","tool_call_id":%q,"content":%q}`, n, m.ids[0], m.text))
		case m.ids == nil:
			records = append(records, fmt.Sprintf(`{"session_id":"s%d",%s`, n, m.chat()[1:]))
		default:
			for i, id := range m.ids {
				records = append(records, fmt.Sprintf(`{"session_id":"s%d","tool_call_id":%q,"tool":"weather","arguments":{"city":%q}}`, n, id, cities[i]))
			}
		}
	}
	return records
}

func asMessages(n int, messages []busyMessage) (records []string) {
	for _, m := range messages {
		records = append(records, fmt.Sprintf(`{"session_id":"s%d","message":%s}`, n, m.chat()))
	}
	return records
}

// asRequests fills in a template with the conversation's number, a history and the response to it.
func asRequests(template string) busyShape {
	return func(n int, messages []busyMessage) (records []string) {
		var history []string
		for _, m := range messages {
			if m.role == "assistant" {
				filled := strings.NewReplacer("NAME", fmt.Sprint("s", n), "HISTORY", strings.Join(history, ","), "REPLY", m.chat()).Replace(template)
				records = append(records, strings.Split(filled, "\n")...)
			}
			history = append(history, m.chat())
		}
		return records
	}
}

// asSpans makes each response a trace of its own.
func asSpans(n int, messages []busyMessage) (records []string) {
	var history []string
	for i, m := range messages {
		if m.role == "assistant" {
			records = append(records, fmt.Sprintf(`{"traceId":"t%d-%d","spanId":"%d","name":"chat","startTimeUnixNano":"17800000%02d000000000",`+
				`"attributes":{"session.id":"s%[1]d","gen_ai.input.messages":%[5]q,"gen_ai.output.messages":%[6]q}}`,
				n, i, i, i, "["+strings.Join(history, ",")+"]", "["+m.chat()+"]"))
		}
		history = append(history, m.chat())
	}
	return records
}

const (
	busyRequest  = `"request":{"model":"m","messages":[HISTORY]}`
	busyResponse = `"object":"chat.completion","choices":[{"message":REPLY}]`
)

var busyShapes = map[string]busyShape{
	"events":            asEvents,
	"messages":          asMessages,
	"requests":          asRequests(`{"session_id":"NAME",` + busyRequest + `,"response":{` + busyResponse + `}}`),
	"nameless requests": asRequests(`{` + busyRequest + `,"response":{` + busyResponse + `}}`),
	"responses apart":   asRequests(`{"session_id":"NAME",` + busyRequest + "}\n" + `{"session_id":"NAME",` + busyResponse + `}`),
	"spans":             asSpans,
}

// busyLog makes conversations, and takes each next record from any of the first so many that have one left.
func busyLog(random *rand.Rand, shape busyShape, count, atOnce int) (log string, each []string) {
	var left [][]string
	for n := range count {
		left = append(left, shape(n, busyConversation(random)))
		each = append(each, strings.Join(left[n], "\n"))
	}
	var lines []string
	for len(left) > 0 {
		at := random.IntN(min(atOnce, len(left)))
		lines, left[at] = append(lines, left[at][0]), left[at][1:]
		if len(left[at]) == 0 {
			left = slices.Delete(left, at, at+1)
		}
	}
	return strings.Join(lines, "\n"), each
}

// verdicts leaves out what interleaving must change: the order of the traces, and their lines.
func verdicts(traces []*trace.Trace) (all []string) {
	for _, t := range traces {
		all = append(all, t.ID+" "+outline([]*trace.Trace{t})+" "+rulesOf(t))
	}
	slices.Sort(all)
	return all
}

func verdictsAlone(logs []string) []string {
	var traces []*trace.Trace
	for _, log := range logs {
		traces = append(traces, readWithin(engine.DefaultLimits, log, format.Options{}).traces...)
	}
	return verdicts(traces)
}

func TestInterleavingNeverChangesAVerdict(t *testing.T) {
	someRoom := noRoom
	someRoom.Budget, someRoom.MostBudget, someRoom.Idle = 8<<10, 32<<10, 5
	for name, shape := range busyShapes {
		// The last is more than the threads that one history finds.
		for seed, count := range []int{2, 5, 20, 20, 100} {
			log, each := busyLog(rand.New(rand.NewPCG(uint64(seed), 7)), shape, count, count)
			want := verdictsAlone(each)
			for _, limits := range []engine.Limits{noRoom, someRoom, engine.DefaultLimits} {
				got := readWithin(limits, log, format.Options{})
				if len(want) != count || got.problems != nil || !slices.Equal(verdicts(got.traces), want) {
					t.Fatalf("%s, seed %d, budget %d: %d conversations are %d traces alone and %d together, with the problems %q", name, seed, limits.Budget, count, len(want), len(got.traces), got.problems)
				}
				if limits == noRoom && name != "spans" && got.putAside < count {
					t.Errorf("%s: only %d of %d were put aside", name, got.putAside, count)
				}
			}
		}
	}
}

func TestPastTheLimitALogIsExactOrRefused(t *testing.T) {
	limits := noRoom
	limits.MostOpen, limits.MostHeldBack = 30, 600<<10
	for name, shape := range busyShapes {
		for atOnce, isRefused := range map[int]bool{2: false, 120: true} {
			log, each := busyLog(rand.New(rand.NewPCG(1, 7)), shape, 120, atOnce)
			got := readWithin(limits, log, format.Options{})
			switch {
			case !isRefused && (got.problems != nil || !slices.Equal(verdicts(got.traces), verdictsAlone(each))):
				t.Errorf("%s, %d at once: got %d traces and the problems %q", name, atOnce, len(got.traces), got.problems)
			case isRefused && (len(got.problems) != 2 || !strings.Contains(got.problems[0], "too many conversations at once")):
				t.Errorf("%s, %d at once: got the problems %q", name, atOnce, got.problems)
			}
		}
	}
}

func TestOpenConversationsStayWithinTheLimit(t *testing.T) {
	limits := noRoom
	limits.MostOpen = 10
	log, _ := busyLog(rand.New(rand.NewPCG(1, 7)), asEvents, 100, 2)
	open, most := 0, 0
	format.ReadWithin(limits, source.FromString("log", log), format.Options{}, format.Hooks{
		Begin: func(*trace.Trace) { open++; most = max(most, open) },
		End:   func(*trace.Trace, format.Extent) { open-- },
	})
	if open != 0 || most > limits.MostOpen+1 {
		t.Errorf("%d were open at once, and %d at the end", most, open)
	}
}

func TestASinkThatWatchesKeepsItsTracesWhole(t *testing.T) {
	log, _ := busyLog(rand.New(rand.NewPCG(1, 7)), asEvents, 10, 10)
	first := map[*trace.Trace]*trace.Turn{}
	format.ReadWithin(noRoom, source.FromString("log", log), format.Options{}, format.Hooks{
		Begin: func(begun *trace.Trace) { first[begun] = begun.Turns[0] },
		Grow: func(grown *trace.Trace) {
			if grown.Turns[0] != first[grown] {
				t.Errorf("%s has new turns", grown.ID)
			}
		},
	})
}

func TestPuttingAsideChangesNothingInAnyFormat(t *testing.T) {
	compare := func(name, log string, options format.Options) {
		got, want := readWithin(noRoom, log, options), readWithin(engine.DefaultLimits, log, options)
		// A refused log may have shown a trace before it was put aside, which is then not judged.
		if len(want.traces) == 0 && !slices.ContainsFunc(got.traces, func(read *trace.Trace) bool { return !read.Misread }) && len(got.problems) > 0 {
			return
		}
		if shown(got.traces) != shown(want.traces) || !slices.Equal(got.problems, want.problems) {
			t.Errorf("%s: got\n%s%q\nwant\n%s%q", name, shown(got.traces), got.problems, shown(want.traces), want.problems)
			return
		}
		for _, each := range slices.Concat(got.traces, want.traces) {
			for _, turn := range each.Turns {
				turn.Results = append([]*trace.Result{}, turn.Results...) // Empty and nil are alike.
			}
		}
		for i, a := range got.traces {
			if b := want.traces[i]; !equalMembers(a.Turns, b.Turns) || !equalMembers(a.Calls, b.Calls) || !equalMembers(a.Results, b.Results) {
				t.Errorf("%s: trace %d differs", name, i+1)
			}
		}
	}
	for _, shape := range shapes(t) {
		for _, scenario := range scenarios {
			if !shape.has(scenario.name) {
				compare(shape.name+"/"+scenario.name, render(shape.template, scenario.scene), shape.options())
			}
		}
	}
	for _, file := range quirks(t) {
		log, _, _ := strings.Cut(string(file.Data), "=>\n")
		compare(file.Name, log, format.Options{})
	}
}

func equalMembers[T any](a, b []T) bool { return len(a)+len(b) == 0 || reflect.DeepEqual(a, b) }
