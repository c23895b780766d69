package journal

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// MapGuess finds a Map for records of no known shape: by what pairs them, and then by the names of their fields.
type MapGuess struct{ texts []string }

// mostGuessed is how many records a guess is made from.
const mostGuessed = 200

// fieldHints are parts of the names that logs give to each field, the most telling first.
var fieldHints = [fieldCount][]string{
	idField:           {"callid", "correlation", "corr", "ticket", "reqid", "requestid", "ref", "id"},
	toolField:         {"tool", "function", "fn", "method", "action", "op", "cmd", "name"},
	argumentsField:    {"arg", "param", "input", "request", "in"},
	resultField:       {"result", "output", "response", "reply", "return", "ret", "out", "body", "payload", "data", "content"},
	statusField:       {"status", "outcome", "state", "success", "ok", "fail", "error", "code"},
	timeField:         {"timestamp", "time", "when", "ts", "date", "at", "t"},
	conversationField: {"conversation", "conv", "session", "thread", "run", "chat", "trace"},
}

// Consider keeps a record, unless it has seen enough. Most logs are understood after all, so the work waits for Advice.
func (g *MapGuess) Consider(v tape.Value) {
	if n := len(g.texts); n < mostGuessed && (n == 0 || g.texts[n-1] != v.Raw()) {
		g.texts = append(g.texts, v.Raw())
	}
}

// flatRecord is a record's values by their paths.
type flatRecord struct {
	tape.Value
	values map[string]tape.Value
}

func (r flatRecord) add(object tape.Value, path string, depth int) {
	for key, value := range object.Members() {
		if value.Exists() {
			r.values[path+gjson.Escape(key)] = value
		}
		if depth < 3 {
			r.add(value, path+gjson.Escape(key)+".", depth+1)
		}
	}
}

// appendRecords takes the items of a list, or of a document's lists, in place of the whole.
func appendRecords(records []flatRecord, v tape.Value, isDocument bool) []flatRecord {
	before := len(records)
	for _, item := range v.Items() {
		records = appendRecords(records, item, false)
	}
	for _, member := range v.Members() {
		if isDocument && member.At(1).Kind() == tape.Object {
			records = appendRecords(records, member, false)
		}
	}
	if len(records) > before || before >= mostGuessed || v.Kind() != tape.Object {
		return records
	}
	r := flatRecord{v, map[string]tape.Value{}}
	r.add(v, "", 0)
	return append(records, r)
}

// Advice gives a map as a flag, but only one that pairs the records' calls with their results.
func (g *MapGuess) Advice() string {
	var records []flatRecord
	for _, text := range g.texts {
		records = appendRecords(records, tape.Parse(text), len(g.texts) == 1)
	}
	for _, p := range pairings(records) {
		flag := p.guess(records)
		var m Map
		if err := m.Set(flag); err == nil && m.works(records) && flag == plain.Line(flag) {
			return "try --map '" + strings.ReplaceAll(flag, "'", `'\''`) + "'"
		}
	}
	return "describe its records in a file for --map, as the manual's page on maps shows"
}

// pairing is the records that would be calls and results, if two paths held their IDs.
type pairing struct {
	callID, resultID string
	calls, results   []flatRecord
}

// pairings lists the likeliest ways to pair records, by a value that two of them share. Last comes a call with its result in each.
func pairings(records []flatRecord) []pairing {
	type place struct {
		record int
		path   string
	}
	earlier, found := map[string][]place{}, map[[2]string]*pairing{}
	for i, r := range records {
		for _, path := range slices.Sorted(maps.Keys(r.values)) {
			if kind := r.values[path].Kind(); kind != tape.String && kind != tape.Number {
				continue
			}
			text := r.values[path].Text()
			for _, first := range earlier[text] {
				paths := [2]string{first.path, path}
				if first.record != i && (first.path == path || hintRank(idField, first.path) < noHint && hintRank(idField, path) < noHint) {
					found[paths] = cmp.Or(found[paths], &pairing{callID: first.path, resultID: path})
					found[paths].calls, found[paths].results = append(found[paths].calls, records[first.record]), append(found[paths].results, r)
				}
			}
			earlier[text] = append(earlier[text][max(0, len(earlier[text])-3):], place{i, path})
		}
	}
	var list []pairing
	for _, p := range found {
		list = append(list, *p)
	}
	slices.SortFunc(list, func(a, b pairing) int {
		return cmp.Or(hintRank(idField, a.callID)-hintRank(idField, b.callID), strings.Compare(a.callID+a.resultID, b.callID+b.resultID))
	})
	const tried = 32
	return append(list[:min(len(list), tried)], pairing{calls: records, results: records})
}

const noHint = 100

// hintRank is how well the last key of a path fits a field: lower is better.
func hintRank(f mapField, path string) int {
	name := strings.NewReplacer("_", "", "-", "").Replace(strings.ToLower(path[strings.LastIndexByte(path, '.')+1:]))
	at := slices.IndexFunc(fieldHints[f], func(hint string) bool {
		// A short hint counts only as a whole name, since its letters may stand in any.
		return name == hint || len(hint) > 2 && strings.Contains(name, hint) || hint == "id" && strings.HasSuffix(name, hint)
	})
	if at < 0 {
		return noHint
	}
	return at
}

// guess names the other fields. One without a telling name is taken only if it sets calls apart from results.
func (p pairing) guess(records []flatRecord) string {
	var pairs []string
	// A result may have an ID of its own too, so the path that names its call comes first.
	taken := slices.Compact([]string{p.resultID, p.callID})
	for _, id := range taken {
		if id != "" {
			pairs = append(pairs, "id="+id)
		}
	}
	choose := func(f mapField, among, others []flatRecord, suits func(tape.Value) bool) {
		paths := slices.DeleteFunc(commonPaths(among, suits), func(path string) bool {
			overlaps := func(other string) bool {
				return strings.HasPrefix(other+".", path+".") || strings.HasPrefix(path, other+".")
			}
			isShared := others == nil || slices.ContainsFunc(others, func(r flatRecord) bool { return r.values[path].Exists() })
			return slices.ContainsFunc(taken, overlaps) || isShared && hintRank(f, path) == noHint
		})
		if len(paths) > 0 {
			best := slices.MinFunc(paths, func(a, b string) int { return hintRank(f, a) - hintRank(f, b) })
			pairs, taken = append(pairs, fieldNames[f]+"="+best), append(taken, best)
		}
	}
	isScalar := func(v tape.Value) bool { return v.Kind() < tape.Array }
	choose(toolField, p.calls, p.results, func(v tape.Value) bool { return v.Str() != "" && !strings.Contains(v.Str(), " ") })
	choose(argumentsField, p.calls, p.results, func(v tape.Value) bool { return v.Unfold().Kind() >= tape.Array })
	choose(resultField, p.results, p.calls, tape.Value.Exists)
	choose(statusField, p.results, nil, isScalar)
	choose(timeField, records, nil, func(v tape.Value) bool { return field.Time(v) != 0 })
	choose(conversationField, records, nil, isScalar)
	return strings.Join(pairs, ",")
}

// commonPaths lists those that have a suitable value in at least half of the records, the outer before the inner.
func commonPaths(records []flatRecord, suits func(tape.Value) bool) []string {
	counts := map[string]int{}
	for _, r := range records {
		for path, value := range r.values {
			if suits(value) {
				counts[path]++
			}
		}
	}
	maps.DeleteFunc(counts, func(_ string, count int) bool { return 2*count < len(records) })
	return slices.Sorted(maps.Keys(counts))
}

// works reports that the map finds calls with payloads for results, and that nearly all of those pair.
func (m *Map) works(records []flatRecord) bool {
	open, paired, wrong := map[string]bool{}, 0, 0
	for _, r := range records {
		e := m.eventOf(r.Value)
		key := m.get(r.Value, conversationField).Text() + " " + e.id
		if e.isCall && open[key] && !e.isResult {
			wrong++
		}
		open[key] = open[key] || e.isCall
		switch {
		case !e.isResult:
			continue
		case !open[key]:
			wrong++
		case e.payload.Exists():
			paired++
		}
		delete(open, key)
	}
	return paired > 0 && 4*wrong <= paired
}
