// Package probe asks a model about results that come out of order, and judges its answers.
// It is the only package that opens a network connection. It serves the command line, and is not part of the supported Go API.
package probe

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Order is how a trial's results are sent.
type Order string

// The orders.
const (
	InOrder  Order = "in order"
	Reversed Order = "reversed"
	Shuffled Order = "shuffled"
)

// Condition is one way to send results.
type Condition struct {
	Order Order `json:"order"`
	// Anchored results repeat their call's arguments.
	Anchored bool `json:"anchored"`
}

var conditions = []Condition{{InOrder, false}, {Reversed, false}, {Shuffled, false}, {InOrder, true}, {Reversed, true}, {Shuffled, true}}

// The values are stock counts because a model can neither know nor guess them.
var cities = []string{
	"Lisbon", "Oslo", "Cairo", "Quito", "Hanoi", "Perth", "Denver", "Nairobi", "Osaka", "Lima",
	"Dublin", "Accra", "Tartu", "Mumbai", "Calgary", "Seville", "Tunis", "Krakow", "Busan", "Geneva",
}

// MostCalls is the largest batch that a plan can have.
const MostCalls = 20

// Plan says which trials to make: Trials of each size from 2 to Calls, in each condition.
type Plan struct {
	Calls, Trials int
	Seed          uint64
}

// Requests is how many requests the plan takes, without retries.
func (p Plan) Requests() int { return (p.Calls - 1) * p.Trials * len(conditions) }

type trial struct {
	Condition
	ids, cities, values []string // by call
	sent                []int    // the calls, in the order of their results
}

// trials gives every condition the same questions, and takes the conditions in turn, so that a run that is cut short is still balanced.
func (p Plan) trials() []trial {
	random := rand.New(rand.NewPCG(p.Seed, 0))
	var list []trial
	for range p.Trials {
		for calls := 2; calls <= p.Calls; calls++ {
			t, shuffled := newTrial(random, calls), shuffle(random, calls)
			for _, t.Condition = range conditions {
				if t.sent = shuffled; t.Order != Shuffled {
					t.sent = slices.Sorted(slices.Values(shuffled))
				}
				if t.Order == Reversed {
					slices.Reverse(t.sent)
				}
				list = append(list, t)
			}
		}
	}
	return list
}

func newTrial(random *rand.Rand, calls int) trial {
	// Nine letters and digits is the one shape of ID that every known endpoint accepts.
	const alphabet, idLength = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789", 9
	var t trial
	values := random.Perm(900)
	for i, city := range random.Perm(len(cities))[:calls] {
		id := make([]byte, idLength)
		for n := range id {
			id[n] = alphabet[random.IntN(len(alphabet))]
		}
		t.ids, t.cities, t.values = append(t.ids, string(id)), append(t.cities, cities[city]), append(t.values, strconv.Itoa(100+values[i]))
	}
	return t
}

// shuffle is never the call order, and is the reverse only for two calls.
func shuffle(random *rand.Rand, calls int) []int {
	for {
		order := random.Perm(calls)
		if !slices.IsSorted(order) && (calls == 2 || !slices.IsSortedFunc(order, func(a, b int) int { return b - a })) {
			return order
		}
	}
}

type message struct {
	Role    string     `json:"role"`
	Content string     `json:"content"`
	Calls   []toolCall `json:"tool_calls,omitempty"`
	CallID  string     `json:"tool_call_id,omitempty"`
}

type toolCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
	Extra json.RawMessage `json:"extra_content,omitempty"`
}

const (
	toolName = "get_stock"
	tools    = `[{"type":"function","function":{"name":"` + toolName + `","description":"Count the pallets in a city's warehouse.",` +
		`"parameters":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]}}}]`
)

func (t trial) messages() []message {
	question := fmt.Sprintf("How many pallets are in our warehouses in %s? Answer with one line for each city, as CITY: NUMBER.", strings.Join(t.cities, ", "))
	list := []message{{Role: "user", Content: question}, {Role: "assistant"}}
	for i, city := range t.cities {
		call := toolCall{ID: t.ids[i], Type: "function"}
		call.Function.Name, call.Function.Arguments = toolName, fmt.Sprintf(`{"city":%q}`, city)
		list[1].Calls = append(list[1].Calls, call)
	}
	for _, i := range t.sent {
		payload := fmt.Sprintf(`{"pallets":%s}`, t.values[i])
		if t.Anchored {
			payload = fmt.Sprintf(`{"city":%q,"pallets":%s}`, t.cities[i], t.values[i])
		}
		list = append(list, message{Role: "tool", CallID: t.ids[i], Content: payload})
	}
	return list
}
