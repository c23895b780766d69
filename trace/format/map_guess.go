package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// guess is a Map to start from, made from the names in records of no known shape.
type guess struct {
	paths  [fieldCount]string
	ranks  [fieldCount]int
	looked int
}

// fieldHints are parts of the names that logs give to each field, the most telling first.
var fieldHints = [fieldCount][]string{
	idField:           {"callid", "correlation", "corr", "ticket", "reqid", "requestid", "ref", "id"},
	toolField:         {"tool", "function", "fn", "method", "action", "op", "cmd", "name"},
	argumentsField:    {"arg", "param", "input", "request", "in"},
	resultField:       {"result", "output", "response", "reply", "return", "ret", "out", "body", "payload"},
	statusField:       {"status", "outcome", "state", "success", "ok", "code"},
	timeField:         {"timestamp", "time", "when", "ts", "date", "at", "t"},
	conversationField: {"conversation", "conv", "session", "thread", "run", "chat", "trace"},
}

func (g *guess) consider(v tape.Value) {
	const enough = 200
	if g.looked++; g.looked > enough {
		return
	}
	for _, item := range v.Items() {
		g.consider(item)
	}
	g.considerMembers(v, "", 0)
}

func (g *guess) considerMembers(object tape.Value, path string, depth int) {
	for key, value := range object.Members() {
		inner := path + gjson.Escape(key)
		if value.At(0).Kind() == tape.Object && depth == 0 && value.Len() > 1 {
			g.consider(value)
		} else if !g.match(key, inner, value) && depth < 3 {
			g.considerMembers(value, inner+".", depth+1)
		}
	}
}

// match gives a member to the field whose hints fit it best, and reports whether that takes its whole value.
func (g *guess) match(key, path string, value tape.Value) (taken bool) {
	name := strings.NewReplacer("_", "", "-", "").Replace(strings.ToLower(key))
	for _, f := range []field{conversationField, statusField, argumentsField, resultField, idField, timeField, toolField} {
		rank := slices.IndexFunc(fieldHints[f], func(hint string) bool {
			return name == hint || len(hint) > 2 && strings.Contains(name, hint) || hint == "id" && strings.HasSuffix(name, hint)
		})
		isPayload := f == argumentsField || f == resultField
		if rank < 0 || !isPayload && value.Kind() >= tape.Array || isPayload && strings.HasSuffix(name, "id") {
			continue
		}
		if g.paths[f] == "" || rank < g.ranks[f] {
			g.paths[f], g.ranks[f] = strings.Clone(path), rank
		}
		return true
	}
	return false
}

func (g *guess) flag() string {
	var pairs []string
	for f, path := range g.paths {
		if path != "" || field(f) <= resultField {
			pairs = append(pairs, fieldNames[f]+"="+cmp.Or(plain.Excerpt(path, 80), "PATH"))
		}
	}
	return "--map '" + strings.ReplaceAll(strings.Join(pairs, ","), "'", `'\''`) + "'"
}
