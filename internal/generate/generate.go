// Package generate makes seeded, realistic logs for benchmarks and tests.
package generate

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Fault is something to plant in a run.
type Fault uint8

// The faults, each in a tool of its own.
const (
	Healthy        Fault = iota
	ReadByPosition       // get_weather completes in reverse, and the answer pairs by position
	DroppedResult        // get_order loses a result
	DoubledResult        // get_quote is answered twice
)

// Generator makes logs. The same seed gives the same bytes.
type Generator struct {
	random *rand.Rand
	now    time.Time
	runs   int
}

// New starts at two in the morning.
func New(seed uint64) *Generator {
	return &Generator{random: rand.New(rand.NewPCG(seed, 0)), now: time.Date(2026, 3, 14, 2, 0, 0, 0, time.UTC)}
}

type domain struct {
	tool, parameter, question string
	subjects, states          []string
	payload, sentence         string // of a subject, a state and a number
}

var domains = []domain{
	{
		"get_weather", "city", "What is the weather in %s today?",
		[]string{"Lisbon", "Oslo", "Cairo", "Quito", "Hanoi", "Perth", "Denver", "Nairobi"},
		[]string{"sunny", "drizzle", "hazy", "overcast", "stormy", "foggy"},
		`{"sky":"%[2]s","pressure_hpa":%[3]d,"station":{"kind":"automatic","calibrated":true},"units":"metric"}`, "- %s: %s, with a pressure of %d hPa",
	},
	{
		"get_order", "order_id", "Where are my orders %s?",
		[]string{"W4471", "W9038", "W2210", "W5763", "W8124", "W3395", "W6602", "W1857"},
		[]string{"delivered", "cancelled", "packed", "returned", "shipped", "delayed"},
		`{"order_id":"%s","status":"%s","total":%d,"currency":"EUR","items":[{"kind":"parcel","gift":false}]}`, "- Order %s is %s, and came to %d EUR",
	},
	{
		"get_quote", "ticker", "How are %s trading?",
		[]string{"ALDR", "BRCH", "CEDR", "ELMS", "FIRS", "HAZL", "LRCH", "MAPL"},
		[]string{"rising", "falling", "halted", "steady", "volatile", "closed"},
		`{"ticker":"%s","trend":"%s","price":%d,"exchange":"XTST","delayed_minutes":15}`, "- %s is %s at %d",
	},
}

// run is one question, one batch and one answer.
type run struct {
	id, tool, question, answer string
	start                      time.Time
	calls                      []call
	results                    []*call // in completion order
}

type call struct {
	id, arguments, payload string
	took                   time.Duration
}

func (g *Generator) id(prefix string) string {
	return prefix + strconv.FormatUint(g.random.Uint64()|1<<63, 36) + strconv.FormatUint(g.random.Uint64()>>20, 36)
}

func (g *Generator) run(fault Fault) run {
	d, count := domains[g.random.IntN(len(domains))], 2+g.random.IntN(4)
	if fault != Healthy {
		d = domains[fault-1]
	}
	g.runs++
	g.now = g.now.Add(time.Duration(g.random.IntN(3000)) * time.Millisecond)
	r := run{id: "run-" + strconv.Itoa(g.runs), tool: d.tool, start: g.now}
	subjects, states := make([]string, count), g.random.Perm(len(d.states))
	numbers := make([]int, count)
	for i, pick := range g.random.Perm(len(d.subjects))[:count] {
		subjects[i], numbers[i] = d.subjects[pick], 900+25*states[i]+g.random.IntN(25)
		c := call{id: g.id("call_"), arguments: fmt.Sprintf(`{%q:%q}`, d.parameter, subjects[i])}
		c.payload, c.took = fmt.Sprintf(d.payload, subjects[i], d.states[states[i]], numbers[i]), time.Duration(20+g.random.IntN(900))*time.Millisecond
		if fault == ReadByPosition {
			c.took = time.Duration(count-i) * 130 * time.Millisecond
		}
		r.calls = append(r.calls, c)
	}
	lines := []string{"Here is what I found:", ""}
	for i := range r.calls {
		from := i
		if fault == ReadByPosition {
			from = count - 1 - i
		}
		if fault != DroppedResult || i > 0 {
			r.results = append(r.results, &r.calls[i])
			lines = append(lines, fmt.Sprintf(d.sentence, subjects[i], d.states[states[from]], numbers[from]))
		}
	}
	if fault == DoubledResult {
		r.results = append(r.results, r.results[0])
	}
	slices.SortStableFunc(r.results, func(a, b *call) int { return int(a.took - b.took) })
	r.question = fmt.Sprintf(d.question, strings.Join(subjects, ", "))
	r.answer = strings.Join(append(lines, "", "Tell me if you would like anything else."), "\n")
	return r
}

func stamp(at time.Time) string { return at.Format("2006-01-02T15:04:05.000Z") }

const instructions = "You are a careful assistant. Use the tools for anything that you do not know, call them at the same time where you can, and answer briefly."

// Conversation appends one run as a line of OpenAI chat messages.
func (g *Generator) Conversation(out []byte, fault Fault) []byte {
	r := g.run(fault)
	out = fmt.Appendf(out, `{"id":%q,"model":"example-model","messages":[{"role":"system","content":%q},{"role":"user","content":%q},{"role":"assistant","content":null,"timestamp":%q,"tool_calls":[%s]}`,
		r.id, instructions, r.question, stamp(r.start), r.toolCalls())
	for _, c := range r.results {
		out = fmt.Appendf(out, `,{"role":"tool","tool_call_id":%q,"timestamp":%q,"content":%q}`, c.id, stamp(r.start.Add(c.took)), c.payload)
	}
	return fmt.Appendf(out, `,{"role":"assistant","content":%q}]}`+"\n", r.answer)
}

// toolCalls is the elements of an OpenAI message's list of calls.
func (r run) toolCalls() string {
	var calls []string
	for _, c := range r.calls {
		calls = append(calls, fmt.Sprintf(`{"id":%q,"type":"function","function":{"name":%q,"arguments":%q}}`, c.id, r.tool, c.arguments))
	}
	return strings.Join(calls, ",")
}

// events is the run as lines of a plain event log.
func (r run) events(session string) (lines []stamped) {
	add := func(after time.Duration, fields string) {
		at := r.start.Add(after)
		lines = append(lines, stamped{at, fmt.Sprintf(`{"ts":%q,"session_id":%q,%s}`, stamp(at), session, fields)})
	}
	add(0, fmt.Sprintf(`"role":"user","content":%q`, r.question))
	for _, c := range r.calls {
		add(0, fmt.Sprintf(`"tool_call_id":%q,"tool":%q,"arguments":%s`, c.id, r.tool, c.arguments))
	}
	for _, c := range r.results {
		add(c.took, fmt.Sprintf(`"tool_call_id":%q,"status":"ok","content":%s`, c.id, c.payload))
	}
	add(time.Second, fmt.Sprintf(`"role":"assistant","content":%q`, r.answer))
	return lines
}

// Events appends some runs as a plain event log, interleaved. With a session they are all one conversation.
func (g *Generator) Events(out []byte, runs int, session string) []byte {
	var waiting [][]stamped
	for range runs {
		r := g.run(Healthy)
		waiting = append(waiting, r.events(cmp.Or(session, r.id)))
	}
	for len(waiting) > 0 {
		next := 0
		if session == "" {
			next = g.random.IntN(len(waiting))
		}
		out = append(append(out, waiting[next][0].text...), '\n')
		if waiting[next] = waiting[next][1:]; len(waiting[next]) == 0 {
			waiting[next], waiting = waiting[0], waiting[1:]
		}
	}
	return out
}

// Batch appends four calls and their results as a plain event log, with no messages and no name.
func (g *Generator) Batch(out []byte) []byte {
	const size = 4
	first := g.runs * size
	g.runs++
	for i := range size {
		out = fmt.Appendf(out, `{"tool_call_id":"call_%d","tool":"get_order","arguments":{"order_id":"W%[1]d"}}`+"\n", first+i)
	}
	for _, i := range g.random.Perm(size) {
		out = fmt.Appendf(out, `{"tool_call_id":"call_%d","status":"ok","content":"%d EUR","duration_ms":%d}`+"\n", first+i, g.random.IntN(1000), g.random.IntN(900))
	}
	return out
}
