package span

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/dialect"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// LangChainEvents is what streamEvents and astream_events yield: the start, the pieces and the end of each run, without times.
var LangChainEvents = &engine.Journal{
	Name:          dialect.LangChain.Name,
	HoldsMessages: true,
	Claims: func(record tape.Value) bool {
		return strings.HasPrefix(record.Get("event").Str(), "on_") && record.Has("run_id") && record.Has("data") && record.Has("name")
	},
	Open: func(h engine.Host) engine.JournalReader {
		return &eventsReader{
			collector: newCollector(h, dialect.LangChain.Name),
			open:      map[string]*openRun{}, roots: map[string]*openRun{},
		}
	},
}

type eventsReader struct {
	*collector
	open  map[string]*openRun
	roots map[string]*openRun // by thread
	tools []*openRun          // that are open
	clock trace.Time          // counts events, with room between them
}

type openRun struct {
	run
	namespace string          // of the graph's task that it runs in
	subgraph  string          // the namespace of the graph that a tool has started
	streamed  strings.Builder // a model's text, for a log that leaves out its end
}

func (r *eventsReader) Read(record tape.Value) engine.Outcome {
	event := strings.TrimPrefix(record.Get("event").Str(), "on_")
	cut := max(0, strings.LastIndexByte(event, '_'))
	runType, stage := event[:cut], event[cut:]
	known := r.open[record.Get("run_id").Str()]
	isRead := runType == "tool" || isModelRun(runType)
	r.clock += 2
	if known == nil && (isRead || runType == "chain" && stage == "_start" && r.isRoot(record)) {
		known = r.begin(record.Keep(), runType)
	}
	data := record.Get("data")
	switch {
	case known == nil:
	case stage == "_stream" && isModelRun(runType):
		known.addChunk(revived(data.Get("chunk")))
		return engine.Bookkeeping
	case stage == "_end", stage == "_error":
		r.end(known, record)
	}
	if !isRead {
		return engine.Bookkeeping // Chains repeat the history, or a part of it.
	}
	return engine.Handled
}

func threadOf(event tape.Value) string { return event.Get("metadata").Get("thread_id").Text() }

// isRoot spots the start of the outermost run. Only Python's second version names a run's parents.
func (r *eventsReader) isRoot(event tape.Value) bool {
	if event.Get("parent_ids").Len() > 0 || event.Get("metadata").Has("langgraph_node") {
		return false
	}
	root := r.roots[threadOf(event)]
	return root == nil || root.name == event.Get("name").Str()
}

func (r *eventsReader) begin(event tape.Value, runType string) *openRun {
	o := &openRun{namespace: event.Get("metadata").First("langgraph_checkpoint_ns", "checkpoint_ns").Str()}
	o.span = span{at: event, id: event.Get("run_id").Str(), name: event.Get("name").Str(), opened: r.clock - 1}
	o.runType, o.input, o.metadata = strings.Clone(runType), event.Get("data").Get("input"), event.Get("metadata")
	r.open[o.id] = o
	if strings.HasSuffix(event.Get("event").Str(), "_start") {
		o.start = r.host.TimeOf(event)
	}
	if runType == "chain" {
		o.traceID, r.roots[threadOf(event)] = o.id, o
		return o
	}
	o.traceID = event.Get("parent_ids").At(0).Str()
	if root := r.roots[threadOf(event)]; root != nil {
		o.traceID = cmp.Or(o.traceID, root.id)
	}
	o.traceID = cmp.Or(o.traceID, threadOf(event))
	o.parent = cmp.Or(r.toolAround(o), "a chain")
	if runType == "tool" {
		r.tools = append(r.tools, o)
	}
	return o
}

// toolAround is the ID of the tool that a run is part of, as a subagent's are.
func (r *eventsReader) toolAround(o *openRun) string {
	parents := o.at.Get("parent_ids")
	if parents.Len() == 0 {
		return r.toolByNamespace(o)
	}
	nearest := ""
	for _, parent := range parents.Items() {
		if above := r.open[parent.Str()]; above != nil && above.runType == "tool" {
			nearest = above.id
		}
	}
	return nearest
}

// toolByNamespace uses that a graph's namespace extends that of the task which started it. Of several tools in that task,
// it prefers one whose arguments the run was given, and then one that has started no graph.
func (r *eventsReader) toolByNamespace(o *openRun) string {
	graph := o.namespace[:max(0, strings.LastIndexByte(o.namespace, '|'))]
	var best *openRun
	bestRank := 0
	for _, tool := range r.tools {
		isInside := strings.HasPrefix(o.namespace, tool.namespace+"|") || o.namespace == tool.namespace && o.runType != "tool"
		if !isInside || tool.traceID != o.traceID {
			continue
		}
		if graph != "" && tool.subgraph == graph {
			return tool.id
		}
		rank := 1 + 4*len(tool.namespace)
		if holdsValues(o.input.Raw(), unwrapped(tool.input, "input").Unfold()) {
			rank += 2
		}
		if tool.subgraph == "" {
			rank++
		}
		if rank > bestRank {
			best, bestRank = tool, rank
		}
	}
	if best == nil {
		return ""
	}
	if o.namespace != best.namespace {
		best.subgraph = graph
	}
	return best.id
}

func (o *openRun) addChunk(chunk tape.Value) {
	content := field.First(chunk.Get("kwargs"), chunk).Get("content")
	o.streamed.WriteString(content.Str())
	for _, block := range content.Items() {
		o.streamed.WriteString(block.Get("text").Str())
	}
}

func (r *eventsReader) end(o *openRun, event tape.Value) {
	data := event.Get("data").Keep()
	o.closed, o.output, o.callID = r.clock, data.Get("output"), data.Get("tool_call_id")
	o.failed, o.reason = strings.HasSuffix(event.Get("event").Str(), "_error"), data.Get("error")
	if !field.IsSet(o.input) {
		o.input = field.First(data.Get("input"), o.input)
	}
	if o.start != 0 {
		o.end = r.host.TimeOf(event)
	}
	if o.runType == "chain" {
		r.takeOpen(func(left *openRun) bool { return left.traceID == o.id && left != o })
	}
	r.take(o)
}

func (r *eventsReader) take(o *openRun) {
	delete(r.open, o.id)
	r.tools = slices.DeleteFunc(r.tools, func(tool *openRun) bool { return tool == o })
	if r.roots[threadOf(o.at)] == o {
		delete(r.roots, threadOf(o.at))
	}
	if !o.output.Exists() && o.streamed.Len() > 0 {
		o.output = o.at.Derive(tape.Quote(o.streamed.String()))
	}
	r.collectRun(&o.run)
}

// takeOpen takes runs that have not ended. Some versions tell nothing of the end of a tool that failed.
func (r *eventsReader) takeOpen(isOver func(*openRun) bool) {
	over := slices.DeleteFunc(slices.Collect(maps.Values(r.open)), func(o *openRun) bool { return !isOver(o) })
	slices.SortFunc(over, func(a, b *openRun) int { return cmp.Compare(a.opened, b.opened) })
	for _, o := range over {
		r.take(o)
	}
}

// Flush takes every run.
func (r *eventsReader) Flush() {
	r.takeOpen(func(*openRun) bool { return true })
	r.collector.Flush()
}
