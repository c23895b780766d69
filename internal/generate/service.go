package generate

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"
)

// A service has all its conversations open at once. Each has some turns, with a user's pause before each.
const serviceTurns = 6

// stamped is a line of a service's log.
type stamped struct {
	at   time.Time
	text string
}

// ServiceEvents appends so many conversations as a plain event log. One in fifty ends with an answer that pairs by position.
func (g *Generator) ServiceEvents(out []byte, conversations int) []byte {
	return g.service(out, conversations, func(session string, turns []run) (lines []stamped) {
		for _, r := range turns {
			lines = append(lines, r.events(session)...)
		}
		return lines
	})
}

// ServiceRequests appends the same conversations as requests with their responses. Each request sends the history again.
func (g *Generator) ServiceRequests(out []byte, conversations int) []byte {
	return g.service(out, conversations, func(session string, turns []run) (lines []stamped) {
		var history []string
		exchange := func(at time.Time, reply string) {
			const shape = `{"ts":%q,"session_id":%q,"request":{"model":"example-model","messages":[%s]},"response":{"object":"chat.completion","choices":[{"message":%s}]}}`
			lines = append(lines, stamped{at, fmt.Sprintf(shape, stamp(at), session, strings.Join(history, ","), reply)})
			history = append(history, reply)
		}
		for _, r := range turns {
			history = append(history, fmt.Sprintf(`{"role":"user","content":%q}`, r.question))
			exchange(r.start, fmt.Sprintf(`{"role":"assistant","content":null,"tool_calls":[%s]}`, r.toolCalls()))
			for _, c := range r.results {
				history = append(history, fmt.Sprintf(`{"role":"tool","tool_call_id":%q,"content":%q}`, c.id, c.payload))
			}
			exchange(r.start.Add(time.Second), fmt.Sprintf(`{"role":"assistant","content":%q}`, r.answer))
		}
		return lines
	})
}

func (g *Generator) service(out []byte, conversations int, write func(session string, turns []run) []stamped) []byte {
	const pause = time.Minute
	var lines []stamped
	opened := g.now
	for n := range conversations {
		turns := make([]run, serviceTurns)
		for i := range turns {
			fault := Healthy
			if n%50 == 0 && i == serviceTurns-1 {
				fault = ReadByPosition
			}
			turns[i] = g.run(fault)
			turns[i].start = opened.Add(time.Duration(i)*pause + time.Duration(g.random.IntN(55_000))*time.Millisecond)
		}
		lines = append(lines, write(turns[0].id, turns)...)
	}
	g.now = opened.Add(serviceTurns * pause)
	slices.SortStableFunc(lines, func(a, b stamped) int { return a.at.Compare(b.at) })
	log := bytes.NewBuffer(out)
	for _, line := range lines {
		log.WriteString(line.text + "\n")
	}
	return log.Bytes()
}
