package journal

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// MapGuess is a Map to start from, made from the names in records of no known shape.
type MapGuess struct {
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

// Consider takes the names of a record, unless it has seen enough.
func (g *MapGuess) Consider(v tape.Value) {
	const enough = 200
	g.looked++
	if g.looked > enough {
		return
	}
	for _, item := range v.Items() {
		g.Consider(item)
	}
	g.considerMembers(v, "", 0)
}

func (g *MapGuess) considerMembers(object tape.Value, path string, depth int) {
	for key, value := range object.Members() {
		inner := path + gjson.Escape(key)
		if isListOfRecords := value.At(0).Kind() == tape.Object && value.Len() > 1; isListOfRecords && depth == 0 {
			g.Consider(value)
			continue
		}
		taken := g.match(key, inner, value)
		if !taken && depth < 3 {
			g.considerMembers(value, inner+".", depth+1)
		}
	}
}

// match gives a member to the field whose hints fit it best, and reports whether that takes its whole value.
func (g *MapGuess) match(key, path string, value tape.Value) (taken bool) {
	name := strings.NewReplacer("_", "", "-", "").Replace(strings.ToLower(key))
	for _, f := range []mapField{conversationField, statusField, argumentsField, resultField, idField, timeField, toolField} {
		rank := slices.IndexFunc(fieldHints[f], func(hint string) bool { return fitsHint(name, hint) })
		suits := value.Kind() < tape.Array
		if f == argumentsField || f == resultField {
			suits = !strings.HasSuffix(name, "id")
		}
		if rank < 0 || !suits {
			continue
		}
		if g.paths[f] == "" || rank < g.ranks[f] {
			g.paths[f], g.ranks[f] = strings.Clone(path), rank
		}
		return true
	}
	return false
}

// fitsHint takes a short hint only as a whole name, since its letters may stand in any.
func fitsHint(name, hint string) bool {
	switch {
	case hint == "id":
		return strings.HasSuffix(name, hint)
	case len(hint) <= 2:
		return name == hint
	}
	return strings.Contains(name, hint)
}

// Advice gives the map as a flag.
func (g *MapGuess) Advice() string {
	var pairs []string
	for f, path := range g.paths {
		if path != "" || mapField(f) <= resultField {
			pairs = append(pairs, fieldNames[f]+"="+cmp.Or(plain.Excerpt(path, 80), "PATH"))
		}
	}
	return "if each record is a call or a result, name its fields, as in --map '" + strings.ReplaceAll(strings.Join(pairs, ","), "'", `'\''`) + "'"
}
