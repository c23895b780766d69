package contract

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// Draft gathers good runs, and writes a contract that all of them keep. The zero Draft has no runs.
type Draft struct {
	runs  int
	tools map[string]*draftTool
	// held and fed count the runs in which one tool's calls all follow another's, and take a value from its result.
	held, fed map[[2]string]int
}

type draftTool struct {
	calls   map[int][]tape.Value // the arguments, by run
	notOK   bool
	slowest time.Duration
}

// Add takes a run. A subagent is none.
func (d *Draft) Add(t *trace.Trace) {
	if t.Parent != nil {
		return
	}
	if d.tools == nil {
		d.tools, d.held, d.fed = map[string]*draftTool{}, map[[2]string]int{}, map[[2]string]int{}
	}
	a, firsts := audit{trace: t}, map[string]*actual{}
	byTool := map[string][]*actual{}
	for _, call := range callsOf(t) {
		tool := d.tools[call.Tool]
		if tool == nil {
			tool = &draftTool{calls: map[int][]tape.Value{}}
			d.tools[strings.Clone(call.Tool)] = tool
		}
		latency, _ := call.Latency()
		tool.calls[d.runs] = append(tool.calls[d.runs], call.arguments.Keep())
		tool.notOK, tool.slowest = tool.notOK || call.Status() != trace.OK, max(tool.slowest, latency)
		firsts[call.Tool], byTool[call.Tool] = cmp.Or(firsts[call.Tool], call), append(byTool[call.Tool], call)
	}
	for first, calls := range byTool {
		for then, earliest := range firsts {
			if at := slices.IndexFunc(calls, func(call *actual) bool { return a.precedes(call, earliest) }); at >= 0 && first != then {
				pair := [2]string{strings.Clone(first), strings.Clone(then)}
				if d.held[pair]++; calls[at].Result != nil && feeds(t.Text(calls[at].Result.Payload), calls[at].arguments.Raw(), earliest.arguments) {
					d.fed[pair]++
				}
			}
		}
	}
	d.runs++
}

// feeds reports whether an argument holds a value that a result gave, and was not given.
func feeds(payload, given string, argument tape.Value) bool {
	for _, member := range argument.Members() {
		if feeds(payload, given, member) {
			return true
		}
	}
	for _, item := range argument.Items() {
		if feeds(payload, given, item) {
			return true
		}
	}
	const shortest = 4
	value := argument.Text()
	isScalar := argument.Kind() == tape.String || argument.Kind() == tape.Number
	return isScalar && len(value) >= shortest && strings.Contains(payload, value) && !strings.Contains(given, value)
}

// String is the contract as YAML.
func (d *Draft) String() string {
	var calls, statuses, budgets strings.Builder
	for _, name := range slices.Sorted(maps.Keys(d.tools)) {
		tool := d.tools[name]
		d.writeCalls(&calls, name, tool)
		if !tool.notOK {
			fmt.Fprintf(&statuses, "  %s: ok\n", scalar(name))
		}
		if tool.slowest > 0 {
			fmt.Fprintf(&budgets, "#   %s: %v\n", scalar(name), (2*tool.slowest + time.Millisecond).Round(time.Millisecond))
		}
	}
	text := fmt.Sprintf("# Drafted from %s. Loosen what may vary.\nversion: %s\n\ncalls:%s", plain.Count(d.runs, "run"), version, cmp.Or(calls.String(), " []")) + "\n"
	text += d.order()
	if statuses.Len() > 0 {
		text += "\nstatus:\n" + statuses.String()
	}
	if budgets.Len() > 0 {
		text += "\n# Twice the slowest call of each tool:\n# latency:\n" + budgets.String()
	}
	return text
}

// scalar spells a name so that YAML reads it back.
func scalar(name string) string {
	if name != "" && name[0] >= 'A' && strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789_") == "" {
		return name
	}
	return flow(tape.Parse(tape.Quote(name)))
}

// flow is JSON as YAML, which refuses some characters that JSON allows.
func flow(v tape.Value) string {
	return strings.NewReplacer("\ufeff", `\ufeff`, "\ufffe", `\ufffe`, "\uffff", `\uffff`).Replace(string(v.AppendCanonical(nil)))
}

// varying lists the arguments whose values are not the same in every run that calls the tool.
func (t *draftTool) varying() []string {
	values := map[string]map[int][]string{}
	for run, calls := range t.calls {
		for _, arguments := range calls {
			for key, value := range arguments.Members() {
				if values[key] == nil {
					values[key] = map[int][]string{}
				}
				values[key][run] = append(values[key][run], flow(value))
			}
		}
	}
	var keys []string
	for key, byRun := range values {
		sets := map[string]bool{}
		for run := range t.calls {
			slices.Sort(byRun[run])
			sets[strings.Join(slices.Compact(byRun[run]), "\x00")] = true
		}
		if len(sets) > 1 {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

func (d *Draft) writeCalls(out *strings.Builder, name string, tool *draftTool) {
	ignored, counts := tool.varying(), map[string][]int{}
	for run, calls := range tool.calls {
		for _, arguments := range calls {
			key := without(arguments, ignored)
			if counts[key] == nil {
				counts[key] = make([]int, d.runs)
			}
			counts[key][run]++
		}
	}
	for i, key := range ignored {
		ignored[i] = scalar(key)
	}
	for _, arguments := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(out, "\n  - tool: %s\n    arguments: %s", scalar(name), arguments)
		if ignored != nil {
			fmt.Fprintf(out, "\n    ignore: [%s]", strings.Join(ignored, ", "))
		}
		if least, most := slices.Min(counts[arguments]), slices.Max(counts[arguments]); least < most {
			fmt.Fprintf(out, "\n    count: {min: %d, max: %d}", least, most)
		} else if least > 1 {
			fmt.Fprintf(out, "\n    count: %d", least)
		}
	}
}

func without(arguments tape.Value, keys []string) string {
	if arguments.Kind() != tape.Object {
		return flow(arguments)
	}
	var members []string
	for key, value := range arguments.Members() {
		if !slices.Contains(keys, key) {
			members = append(members, scalar(key)+": "+flow(value))
		}
	}
	slices.Sort(members)
	return "{" + strings.Join(slices.Compact(members), ", ") + "}"
}

// order asserts only the edges along which a value flows. The rest may be chance, and are left as comments.
func (d *Draft) order() string {
	always := func(first, then string) bool { return d.held[[2]string{first, then}] == len(d.tools[then].calls) }
	names := slices.Sorted(maps.Keys(d.tools))
	var asserted, suggested string
	for _, first := range names {
		for _, then := range names {
			entry := fmt.Sprintf("  - {first: %s, then: %s}\n", scalar(first), scalar(then))
			switch {
			case !always(first, then):
			case d.fed[[2]string{first, then}] == len(d.tools[then].calls):
				asserted += entry
			case !slices.ContainsFunc(names, func(between string) bool { return always(first, between) && always(between, then) }):
				suggested += "#" + entry
			}
		}
	}
	heading := "\norder:\n"
	if asserted == "" {
		heading = "\n# order:\n"
	}
	if suggested != "" {
		suggested = "#  These held too, perhaps by chance:\n" + suggested
	} else if asserted == "" {
		return ""
	}
	return heading + asserted + suggested
}
