package contract_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze/contract"
	"github.com/crosswire-tui/crosswire/samples"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
)

// run reads batches, with a bar between them, of calls such as `price {"sku":1}`. One that ends in ! fails, and in ? has no result.
func run(t testing.TB, batches string) *trace.Trace {
	var log strings.Builder
	for b, batch := range strings.Split(batches, "|") {
		results := ""
		for i, call := range strings.Split(batch, ";") {
			tool, arguments, _ := strings.Cut(strings.Trim(call, " !?"), " ")
			fmt.Fprintf(&log, `{"tool_call_id":"%d-%d","tool":%q,"arguments":%s}`+"\n", b, i, tool, cmp.Or(arguments, "{}"))
			if status := map[bool]string{true: "error", false: "ok"}[strings.Contains(call, "!")]; !strings.Contains(call, "?") {
				results += fmt.Sprintf(`{"tool_call_id":"%d-%d","status":%q,"duration_ms":40}`+"\n", b, i, status)
			}
		}
		log.WriteString(results)
	}
	traces, err := format.ReadString("run", log.String())
	if err != nil {
		t.Fatal(err)
	}
	return traces[0]
}

func breaches(t *testing.T, terms string, of *trace.Trace) string {
	t.Helper()
	c, err := contract.Parse("c.yaml", terms)
	if err != nil {
		t.Fatal(err, "\n", terms)
	}
	var rules []string
	for _, f := range c.Check(of) {
		rules = append(rules, strings.TrimPrefix(f.Rule.Name, "contract-"))
	}
	return strings.Join(rules, " ")
}

func TestContracts(t *testing.T) {
	const order = "order: [{first: login, then: refund}]"
	for _, c := range []struct{ terms, run, want string }{
		{"calls: [a, b]", "b; a", ""},
		{"calls: [a, b]", "b", "missing-call"},
		{"calls: [a]", "a; a", "unexpected-call"},
		{"{calls: [a], other_calls: allow}", "a; b", ""},
		{"{calls: [a], other_calls: allow}", "a; a", "unexpected-call"},
		{"calls: []", "a", "unexpected-call"},
		{"calls: [{tool: a, arguments: {n: 1.0, day: 2026-01-02, s: '1', z: ~}}]", `a {"s":"1","day":"2026-01-02","n":1,"z":null}`, ""},
		{"calls: [{tool: a, arguments: {n: 1}}]", `a {"n":"1"}`, "arguments"},
		{"calls: [{tool: a, arguments: {n: 1}}]", `a {"n":1,"m":2}`, "arguments"},
		{"calls: [{tool: a, arguments: {o: {n: 1}}, match: subset}]", `a {"o":{"n":1,"k":3},"m":2}`, ""},
		{"calls: [{tool: a, arguments: {l: [{n: 1}]}, ignore: [id, l.*.at]}]", `a {"id":7,"l":[{"n":1,"at":2}]}`, ""},
		{"calls: [a, {tool: a, arguments: {n: 1}}]", `a {"n":1}; a {"n":2}`, ""},
		{"calls: [{tool: a, count: {min: 0, max: 2}}, {tool: a, arguments: {n: 1}}]", `a {"n":1}`, ""},
		{order, "login | refund | refund", ""},
		{order, "other", ""},
		{order, "refund | login | refund", "order"},
		{order, "login; refund", "order"},
		{order, "login ! | refund", "order"},
		{order, "login ! | login | refund", ""},
		{order, "login ?; refund ?", ""},
		{order, "refund ?; login ?", "order"},
		{"counts: {a: 2, b: never, c: {max: 1}, d: {min: 1}}", "a; a; d; d", ""},
		{"counts: {a: 2, b: never, c: {max: 1}, d: {min: 1}}", "a; b; c; c", "count count count count"},
		{"same_batch: [[a, b]]", "c | a; b", ""},
		{"same_batch: [[a]]", "a | a", "batch"},
		{"status: {'*': ok}", "a; b !; c ?", "status status"},
		{"counts: {'*_file': 2, 'a*b*c': 1, 'x*x': never}", "read_file; _file; files; a_b_c; a_c; x", ""},
		{"counts: {'mcp_*': never}", "read; mcp_send", "count"},
		{"calls: [{tool: 'get_*', arguments: {n: 1}}]", `get_a {"n":2}`, "arguments"},
		{"counts: {check_prize: never}", "check_price", "unchecked"},
		{"order: [{first: login, then: refnud}]", "refund", "unchecked"},
		{"{same_batch: [[getOrder]], status: {getOrder: ok}, latency: {get_polcy: 1s}}", "get_order; get_policy", "unchecked unchecked"},
		{"counts: {set_order: never, rm: never}", "get_orders; rg", ""},
		{"calls: [get_order, {tool: get_orders, count: never}]", "get_order", ""},
		{"status: {a: ok}", "a ?", "unchecked"},
		{"latency: {a: 40ms, b: 39ms, c: 1s}", "a; b; c ?", "latency unchecked"},
	} {
		if got := breaches(t, c.terms, run(t, c.run)); got != c.want {
			t.Errorf("%s on %s: got %q, want %q", c.terms, c.run, got, c.want)
		}
	}
}

func TestATypoIsAnErrorWithItsLine(t *testing.T) {
	for terms, want := range map[string]string{
		"":                                    "c.yaml: the contract is empty",
		"version: 1":                          "c.yaml:1: the contract asks for nothing",
		"version: 2\ncalls: []":               "c.yaml:1: the version",
		"calls: []\ncount: {}":                `c.yaml:2: a contract has no field "count"`,
		"calls: []\ncalls: [a]":               `c.yaml:2: "calls" is given twice`,
		"calls:\n- arguments: {}":             "c.yaml:2: a call needs a tool",
		"calls:\n- {tool: a, match: partial}": `c.yaml:2: match must be exact or subset, not "partial"`,
		"calls: a":                            "c.yaml:1: calls must be a list",
		"order:\n- first: a":                  "c.yaml:2: an entry of order needs first and then",
		"counts:\n  a: once":                  "c.yaml:2: a count is",
		"counts:\n  a: {min: 2, max: 1}":      "c.yaml:2: min is more than max",
		"latency:\n  a: 500":                  "c.yaml:2: a latency is",
		"status:\n  a: fine":                  "c.yaml:2: a status must be",
		"calls: []\n---\ncalls: []":           "c.yaml:2: a file holds one contract",
		"calls:\n\t- a":                       "c.yaml:2: ",
	} {
		if _, err := contract.Parse("c.yaml", terms); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", terms, err, want)
		}
	}
}

func TestADraftPassesItsOwnRuns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	calls := []string{`a`, `a {"n":1}`, `a {"n":2,"s":"no: #"}`, `null {"a.b":[1,{}]}`, `b/c {"true":"\u2028é"} !`, `d "text"`, `d {"n":1e3} ?`}
	for range 200 {
		var draft contract.Draft
		var runs []*trace.Trace
		for range 1 + random.IntN(3) {
			text := calls[random.IntN(len(calls))]
			for range random.IntN(5) {
				text += []string{";", "|"}[random.IntN(2)] + calls[random.IntN(len(calls))]
			}
			runs = append(runs, run(t, text))
			draft.Add(runs[len(runs)-1])
		}
		for _, good := range runs {
			if got := breaches(t, draft.String(), good); got != "" {
				t.Fatalf("got %s from\n%s", got, &draft)
			}
		}
	}
}

func TestDiff(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"a; b | c", "a; b | c", ""},
		{"a; b | c", "b; a | c", "reordered"},
		{"a | b", "b | a", "moved moved reordered"},
		{"a; a !", "a !; a", "reordered"},
		{"a; b", "a; c", "dropped added"},
		{"a", "a !", "result changed"},
		{`a {"n":1,"m":1}`, `a {"n":2,"m":2}; a {"n":1,"m":3}`, "changed added"},
	} {
		changes, reordered := contract.Diff(contract.RunOf(run(t, c.before)), contract.RunOf(run(t, c.after)))
		var got []string
		for _, change := range changes {
			got = append(got, string(change.Kind))
		}
		if reordered {
			got = append(got, "reordered")
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s and %s: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(samples.Contract)
	f.Add("calls: &a [{tool: a, arguments: *a, count: {min: 1}}]")
	subject := run(f, `authenticate | get_order {"order_id":[1]}; a`)
	f.Fuzz(func(t *testing.T, terms string) {
		c, err := contract.Parse("c.yaml", terms)
		if err != nil && !strings.HasPrefix(err.Error(), "c.yaml:") {
			t.Errorf("the error does not name the file: %v", err)
		}
		if err == nil {
			c.Judge(subject).Update()
		}
	})
}
