package contract

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// version is the newest version of the file that Parse knows.
const version = "1"

// ReadFile reads a contract.
func ReadFile(path string) (*Contract, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, string(text))
}

// Parse reads a contract. Whatever it does not know is an error with its line: a typo must not pass every run.
func Parse(file, text string) (*Contract, error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var document, second yaml.Node
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: the contract is empty", file)
	} else if err != nil {
		return nil, syntaxError(file, err)
	}
	p := parser{Contract: &Contract{file: file}}
	if err := decoder.Decode(&second); err == nil {
		p.fail(&second, "a file holds one contract")
	} else if !errors.Is(err, io.EOF) {
		return nil, syntaxError(file, err)
	}
	if p.contract(document.Content[0]); p.err != nil {
		return nil, p.err
	}
	return p.Contract, nil
}

func syntaxError(file string, err error) error {
	cause := strings.TrimPrefix(err.Error(), "yaml: ")
	if numbered, found := strings.CutPrefix(cause, "line "); found {
		return fmt.Errorf("%s:%s", file, numbered)
	}
	return fmt.Errorf("%s:1: %s", file, cause)
}

// parser keeps the first error, and goes on harmlessly after it.
type parser struct {
	*Contract
	err   error
	nodes int
}

func (p *parser) fail(at *yaml.Node, cause string) {
	if p.err == nil {
		p.err = fmt.Errorf("%s:%d: %s", p.file, at.Line, plain.Line(cause))
	}
}

func (p *parser) resolve(n *yaml.Node) *yaml.Node {
	// Aliases can make a small file stand for an endless one.
	const mostNodes = 1 << 20
	if p.nodes++; p.nodes > mostNodes {
		p.fail(n, "the contract is too large")
	}
	if p.err != nil {
		return &yaml.Node{Kind: yaml.ScalarNode, Line: n.Line}
	}
	return cmp.Or(n.Alias, n)
}

// pairs yields the members of a mapping.
func (p *parser) pairs(n *yaml.Node, what string) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		if n = p.resolve(n); n.Kind != yaml.MappingNode {
			p.fail(n, what+" must be a mapping of names to values")
			return
		}
		seen := map[string]bool{}
		for i := 0; i < len(n.Content) && yield(n.Content[i], p.resolve(n.Content[i+1])); i += 2 {
			if key := n.Content[i]; seen[key.Value] {
				p.fail(key, fmt.Sprintf("%q is given twice", key.Value))
			}
			seen[n.Content[i].Value] = true
		}
	}
}

// fields is the members of a mapping that may have only some keys.
func (p *parser) fields(n *yaml.Node, what string, keys ...string) map[string]*yaml.Node {
	fields := map[string]*yaml.Node{}
	for key, value := range p.pairs(n, what) {
		if fields[key.Value] = value; !slices.Contains(keys, key.Value) {
			p.fail(key, fmt.Sprintf("%s has no field %q: its fields are %s", what, key.Value, strings.Join(keys, ", ")))
		}
	}
	return fields
}

func (p *parser) items(n *yaml.Node, what string) []*yaml.Node {
	if n == nil {
		return nil
	}
	if n = p.resolve(n); n.Kind != yaml.SequenceNode {
		p.fail(n, what+" must be a list")
		return nil
	}
	return n.Content
}

// word reads one of a few words. The first is the default.
func (p *parser) word(n *yaml.Node, what string, words ...string) string {
	if n == nil {
		return words[0]
	}
	if !slices.Contains(words, n.Value) {
		p.fail(n, fmt.Sprintf("%s must be %s, not %q", what, strings.Join(words, " or "), n.Value))
	}
	return n.Value
}

func (p *parser) contract(root *yaml.Node) {
	f := p.fields(root, "a contract", "version", "calls", "other_calls", "order", "counts", "same_batch", "status", "latency")
	p.word(f["version"], "the version that this crosswire reads", version)
	p.otherCalls = p.word(f["other_calls"], "other_calls", "forbid", "allow") == "allow"
	if f["calls"] != nil {
		p.callsLine = f["calls"].Line
	}
	for _, entry := range p.items(f["calls"], "calls") {
		p.call(entry)
	}
	for _, entry := range p.items(f["order"], "order") {
		ends := p.fields(entry, "an entry of order", "first", "then")
		if ends["first"] == nil || ends["then"] == nil {
			p.fail(entry, "an entry of order needs first and then")
			return
		}
		p.order = append(p.order, edge{p.selector(ends["first"]), p.selector(ends["then"])})
	}
	for _, entry := range p.items(f["same_batch"], "same_batch") {
		together := batch{line: entry.Line}
		for _, member := range p.items(entry, "an entry of same_batch") {
			together.members = append(together.members, p.selector(member))
		}
		p.batches = append(p.batches, together)
	}
	p.byTool(f["counts"], "counts", func(s selector, n *yaml.Node) { p.counts = append(p.counts, p.count(s, n)) })
	p.byTool(f["status"], "status", p.status)
	p.byTool(f["latency"], "latency", p.latency)
	if p.callsLine+len(p.order)+len(p.batches)+len(p.counts)+len(p.statuses)+len(p.budgets) == 0 {
		p.fail(root, "the contract asks for nothing")
	}
}

func (p *parser) byTool(n *yaml.Node, what string, add func(selector, *yaml.Node)) {
	if n == nil {
		return
	}
	for tool, value := range p.pairs(n, what) {
		add(p.selector(tool), value)
	}
}

func (p *parser) call(n *yaml.Node) {
	s, f := p.selectorWith(n, "count", "status", "latency")
	p.calls = append(p.calls, p.count(s, cmp.Or(f["count"], &yaml.Node{Kind: yaml.ScalarNode, Value: "1"})))
	if f["status"] != nil {
		p.status(s, f["status"])
	}
	if f["latency"] != nil {
		p.latency(s, f["latency"])
	}
}

func (p *parser) selector(n *yaml.Node) selector {
	s, _ := p.selectorWith(n)
	return s
}

// selectorWith reads a tool's name, or a mapping that may also have some further keys.
func (p *parser) selectorWith(n *yaml.Node, keys ...string) (selector, map[string]*yaml.Node) {
	f := map[string]*yaml.Node{"tool": p.resolve(n)}
	if f["tool"].Kind != yaml.ScalarNode {
		f = p.fields(n, "a call", append([]string{"tool", "arguments", "match", "ignore"}, keys...)...)
	}
	s := selector{line: n.Line, subset: p.word(f["match"], "match", "exact", "subset") == "subset"}
	if tool := f["tool"]; tool == nil || tool.Value == "" && tool.Style == 0 {
		p.fail(n, "a call needs a tool")
	} else {
		s.tool = tool.Value
	}
	if f["arguments"] != nil {
		s.arguments = tape.Parse(string(p.appendJSON(nil, f["arguments"], 0)))
	} else if loose := cmp.Or(f["match"], f["ignore"]); loose != nil {
		p.fail(loose, "match and ignore need arguments")
	}
	for _, path := range p.items(f["ignore"], "ignore") {
		s.ignored = append(s.ignored, p.resolve(path).Value)
	}
	return s, f
}

func (p *parser) count(s selector, n *yaml.Node) *expectation {
	number := func(n *yaml.Node, absent int) int {
		if n == nil {
			return absent
		}
		value, err := strconv.Atoi(n.Value)
		if err != nil || value < 0 {
			p.fail(n, fmt.Sprintf("a count is a whole number, never, or min and max, not %q", n.Value))
		}
		return min(value, unbounded)
	}
	e := &expectation{selector: s}
	if n.Kind == yaml.MappingNode {
		f := p.fields(n, "a count", "min", "max")
		if e.least, e.most = number(f["min"], 0), number(f["max"], unbounded); e.least > e.most {
			p.fail(n, "min is more than max")
		}
	} else if n.Value != "never" {
		e.least = number(n, 0)
		e.most = e.least
	}
	return e
}

func (p *parser) status(s selector, n *yaml.Node) {
	statuses := []trace.Status{trace.OK, trace.Error, trace.Timeout, trace.Cancelled, trace.Pending}
	names := make([]string, len(statuses))
	for i, status := range statuses {
		names[i] = status.String()
	}
	if at := slices.Index(names, p.word(n, "a status", names...)); at >= 0 {
		p.statuses = append(p.statuses, statusRule{s, statuses[at]})
	}
}

func (p *parser) latency(s selector, n *yaml.Node) {
	most, err := time.ParseDuration(strings.ReplaceAll(n.Value, " ", ""))
	if err != nil || most <= 0 {
		p.fail(n, fmt.Sprintf("a latency is a duration such as 500ms or 2s, not %q", n.Value))
	}
	p.budgets = append(p.budgets, budget{s, most})
}

// appendJSON keeps a number's digits as they are written, and a date as text.
func (p *parser) appendJSON(out []byte, n *yaml.Node, depth int) []byte {
	if depth == tape.MaxDepth {
		p.fail(n, "the arguments are nested too deeply")
	}
	switch n = p.resolve(n); {
	case n.Kind == yaml.MappingNode:
		out = append(out, '{')
		for key, value := range p.pairs(n, "arguments") {
			if key.ShortTag() == "!!merge" {
				p.fail(key, "merge keys are not supported")
			}
			out = append(p.appendJSON(append(tape.AppendQuoted(out, key.Value), ':'), value, depth+1), ',')
		}
		return append(bytes.TrimSuffix(out, []byte(",")), '}')
	case n.Kind == yaml.SequenceNode:
		out = append(out, '[')
		for _, item := range n.Content {
			out = append(p.appendJSON(out, item, depth+1), ',')
		}
		return append(bytes.TrimSuffix(out, []byte(",")), ']')
	case n.ShortTag() == "!!null":
		return append(out, "null"...)
	case n.ShortTag() == "!!bool":
		return append(out, strings.ToLower(n.Value)...)
	case n.Style == 0 && tape.Parse(n.Value).Kind() == tape.Number:
		return append(out, n.Value...)
	}
	return tape.AppendQuoted(out, n.Value)
}
