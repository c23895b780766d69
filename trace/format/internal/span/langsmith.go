package span

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// LangSmith has a run in each record, or lists or trees of them. A client posts a run when it starts, and patches it when it ends.
var LangSmith = &engine.Journal{
	Name:          "langsmith",
	Summary:       "LangSmith runs: exported, nested in child_runs, or as posts and patches",
	HoldsMessages: true,
	Claims: func(record tape.Value) bool {
		mark := record.First("run_type", "dotted_order", "operation", "runs", "post", "patch")
		return mark.Exists() && (isRun(record) || isRun(mark.At(0)) || isRun(record.Get("patch").At(0)))
	},
	Open: func(h engine.Host) engine.JournalReader {
		return &langSmithReader{collector: newCollector(h, "langsmith"), waiting: map[string]*run{}}
	},
}

func isRun(v tape.Value) bool {
	isPatch := v.Get("operation").Str() == "patch" && v.First("outputs", "end_time").Exists()
	isTyped := v.Has("run_type") && (v.Has("inputs") || v.Has("parent_run_id") || v.Has("child_runs"))
	return (isPatch || v.Has("dotted_order")) && v.Has("id") || isTyped
}

var runTypes = []string{"tool", "llm", "chat_model", "chain", "retriever", "embedding", "prompt", "parser"}

type langSmithReader struct {
	*collector
	waiting map[string]*run // for their other half, or to learn their trace
	count   int             // of the runs that have begun
}

func (r *langSmithReader) Read(record tape.Value) engine.Outcome {
	if isRun(record) {
		r.readRun(record, "", "")
		return engine.Handled
	}
	for _, name := range []string{"runs", "post", "patch"} {
		for _, v := range record.Get(name).Items() {
			r.readRun(v, "", "")
		}
	}
	return engine.Handled
}

// readRun reads a run with those that are nested in it, which need not name their trace or their parent.
func (r *langSmithReader) readRun(v tape.Value, traceID, parent string) {
	kept := v.Keep()
	r.count++
	id := cmp.Or(kept.First("id", "run_id").Str(), "run "+strconv.Itoa(r.count))
	known := r.waiting[id]
	if known == nil {
		known = &run{span: span{at: kept, id: id, traceID: traceID, parent: parent}}
		r.waiting[id] = known
	}
	known.addFields(kept)
	if v.Get("child_runs").Exists() && known.parent == "" {
		known.traceID = cmp.Or(known.traceID, id)
	}
	for _, child := range v.Get("child_runs").Items() {
		r.readRun(child, known.traceID, id)
	}
	r.excuseCopies(v, known)
	isPost := v.Get("operation").Str() == "post" && !known.output.Exists()
	if known.runType != "" && known.end != 0 && known.traceID != "" && !isPost {
		r.take(known)
	}
}

// excuseCopies keeps out of the census what only repeats the runs of models and tools.
func (r *langSmithReader) excuseCopies(v tape.Value, known *run) {
	r.host.Account(v.Get("events"), engine.Bookkeeping)
	if known.runType != "tool" && !isModelRun(known.runType) {
		r.host.Account(v.Get("inputs"), engine.Bookkeeping)
		r.host.Account(v.Get("outputs"), engine.Bookkeeping)
	}
}

func (r *run) addFields(v tape.Value) {
	r.name, r.runType = cmp.Or(r.name, v.Get("name").Str()), cmp.Or(r.runType, v.Get("run_type").Str())
	r.traceID, r.parent = cmp.Or(r.traceID, v.Get("trace_id").Str()), cmp.Or(r.parent, v.Get("parent_run_id").Str())
	r.start, r.end = cmp.Or(r.start, field.Time(v.Get("start_time"))), cmp.Or(field.Time(v.Get("end_time")), r.end)
	if field.IsSet(v.Get("inputs")) || !r.input.Exists() {
		r.input = v.Get("inputs")
	}
	if field.IsSet(v.Get("outputs")) {
		r.output = v.Get("outputs")
	}
	r.metadata = field.First(v.Get("extra").Get("metadata"), v.First("metadata", "custom_metadata"), r.metadata)
	r.callID = field.First(v.Get("extra").Get("tool_call_id"), r.callID)
	if failure := v.Get("error"); field.IsSet(failure) {
		r.failed, r.reason = true, failure
	}
	r.failed = r.failed || v.Get("status").Str() == "error"
	if usage, found := field.Usage(field.First(v.Get("token_usage"), v)); found {
		r.stated = usage
	}
}

func (r *langSmithReader) take(ended *run) {
	delete(r.waiting, ended.id)
	if !slices.Contains(runTypes, ended.runType) {
		r.host.Account(ended.at, engine.Malformed(fmt.Sprintf("a run of the unknown type %q may be a tool's or a model's", plain.Excerpt(ended.runType, 40))))
	}
	isFirst := r.byID[ended.traceID] == nil
	r.collectRun(ended)
	// An export may list the root first, and then it does not tell that the trace is over.
	if group := r.byID[ended.traceID]; isFirst && group != nil {
		group.rooted = false
	}
}

// FlushFinished waits while some run is still to be patched, since its trace may be one whose root has ended.
func (r *langSmithReader) FlushFinished() {
	open := map[string]bool{}
	for _, waiting := range r.waiting {
		open[waiting.traceID] = true
	}
	r.flushWhere(func(group *spanGroup) bool { return group.rooted && !open[group.name] })
}

// Flush also takes the runs that never ended, and those that name no trace.
func (r *langSmithReader) Flush() {
	left := slices.SortedFunc(maps.Values(r.waiting), func(a, b *run) int { return cmp.Compare(a.at.Origin().Offset, b.at.Origin().Offset) })
	for _, waiting := range left {
		waiting.traceID = r.traceOf(waiting)
	}
	for _, waiting := range left {
		if waiting.runType != "" {
			r.take(waiting)
		} else if !r.byID[waiting.traceID].has(waiting.id) {
			r.host.Account(waiting.at, engine.Malformed("this patch is of a run that the log does not post"))
		}
	}
	clear(r.waiting)
	r.collector.Flush()
}

// traceOf follows a run's parents to one that names its trace, or else to the root, which a trace is named after.
func (r *langSmithReader) traceOf(of *run) string {
	for range deepestSpan {
		if of.traceID != "" || r.waiting[of.parent] == nil {
			break
		}
		of = r.waiting[of.parent]
	}
	return cmp.Or(of.traceID, of.parent, of.id)
}

func (group *spanGroup) has(id string) bool {
	if group == nil {
		return false
	}
	_, known := group.parents[id]
	return known
}
