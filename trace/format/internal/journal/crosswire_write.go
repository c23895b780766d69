package journal

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// Export writes traces as crosswire JSONL. Its fields are those of format.Export.
type Export struct {
	Text       func(string) string
	NoPayloads bool
}

// Write writes one trace.
func (options Export) Write(out io.Writer, t *trace.Trace) error {
	w := crosswireWriter{Export: options, out: bufio.NewWriter(out), trace: t, gaps: t.Gaps}
	w.header()
	var lastPassed, rewoundFrom *trace.Turn
	for _, turn := range t.Turns {
		if turn.Passed {
			lastPassed = turn
		}
	}
	for i, turn := range t.Turns {
		w.turn(turn)
		results, next := len(t.Results), (*trace.Turn)(nil)
		if i+1 < len(t.Turns) {
			next = t.Turns[i+1]
			results = int(next.ResultsBefore)
		}
		for _, result := range t.Results[turn.ResultsBefore:results] {
			w.result(result)
		}
		if turn == lastPassed && slices.ContainsFunc(t.Calls, func(c *trace.Call) bool { return c.Result == nil }) {
			w.begin("moved-on", trace.Place{Message: trace.NoMessage}, 0).end()
		}
		if turn.Rewound && rewoundFrom == nil && turn.Role != trace.Tool {
			rewoundFrom = turn
		}
		if rewoundFrom != nil && (next == nil || !next.Rewound) {
			w.begin("rewind", trace.Place{Message: trace.NoMessage}, 0).number("turn", int(rewoundFrom.Index)+1).end()
			rewoundFrom = nil
		}
	}
	return cmp.Or(w.out.Flush(), t.Err())
}

type crosswireWriter struct {
	declared  int // how many of the trace's declarations have been looked at
	lastTools string
	Export
	out   *bufio.Writer
	trace *trace.Trace
	gaps  []trace.Place
	line  []byte
}

// isBefore goes by message within a line, which may hold a whole conversation.
func isBefore(a, b trace.Place) bool {
	return a.Line < b.Line || a.Line == b.Line && a.Message < b.Message
}

func (w *crosswireWriter) begin(kind string, place trace.Place, at trace.Time) *crosswireWriter {
	for len(w.gaps) > 0 && isBefore(w.gaps[0], place) {
		w.gaps = w.gaps[1:]
		w.begin("gap", trace.Place{Message: trace.NoMessage}, 0).end()
	}
	w.line = fmt.Appendf(w.line[:0], `{"crosswire":%d,"type":%q`, crosswireVersion, kind)
	if place.Message != trace.NoMessage {
		w.number("message_index", int(place.Message))
	}
	const year1973 = 1e17
	switch {
	case w.NoPayloads || at == 0:
	case at < year1973:
		w.milliseconds("time_ms", time.Duration(at).Truncate(time.Microsecond))
	default:
		w.keyword("time", time.Unix(0, int64(at)).UTC().Format(time.RFC3339Nano))
	}
	return w
}

// end leaves errors to Flush.
func (w *crosswireWriter) end() {
	_, _ = w.out.Write(plain.AppendJSON(w.out.AvailableBuffer(), append(w.line, "}\n"...)))
}

func (w *crosswireWriter) raw(name, json string) *crosswireWriter {
	w.line = fmt.Appendf(w.line, `,%q:%s`, name, json)
	return w
}

func (w *crosswireWriter) number(name string, n int) *crosswireWriter {
	return w.raw(name, strconv.Itoa(n))
}

func (w *crosswireWriter) milliseconds(name string, d time.Duration) {
	w.raw(name, strconv.FormatFloat(float64(d)/float64(time.Millisecond), 'f', -1, 64))
}

func (w *crosswireWriter) quoted(text string) string {
	if w.Text != nil {
		text = w.Text(text)
	}
	return tape.Quote(text)
}

func (w *crosswireWriter) word(name, text string) *crosswireWriter {
	if text != "" {
		w.raw(name, w.quoted(text))
	}
	return w
}

// keyword writes one of the format's own words, which Text must not change.
func (w *crosswireWriter) keyword(name, word string) *crosswireWriter {
	if word != "" {
		w.raw(name, strconv.Quote(word))
	}
	return w
}

func (w *crosswireWriter) words(name string, list []string) {
	slices.Sort(list)
	for i, word := range list {
		list[i] = strconv.Quote(word)
	}
	w.raw(name, "["+strings.Join(list, ",")+"]")
}

func (w *crosswireWriter) id(id string, numeric bool) *crosswireWriter {
	if numeric {
		return w.raw("id", id)
	}
	return w.word("id", id)
}

// text writes an object as it is where that keeps every byte, and anything else as a string.
func (w *crosswireWriter) text(name string, span trace.Span) *crosswireWriter {
	return w.textOf(w.trace, name, span)
}

func (w *crosswireWriter) textOf(t *trace.Trace, name string, span trace.Span) *crosswireWriter {
	if w.NoPayloads || span.IsEmpty() {
		return w
	}
	quoted := w.quoted(t.Text(span))
	text := tape.Parse(quoted).Str()
	const nesting = tape.MaxDepth - 2
	if isStrictObject(text) && isSafeLine(text) && strings.Count(text, "{")+strings.Count(text, "[") < nesting {
		return w.raw(name, text)
	}
	return w.raw(name, quoted)
}

func isStrictObject(text string) bool {
	v := tape.Parse(text)
	return v.Kind() == tape.Object && v.Raw() == text && !v.Doc().Lenient
}

// isSafeLine reports that text is one line, on which neither a terminal nor a CI runner acts.
func isSafeLine(text string) bool {
	return !strings.ContainsAny(text, "\n\r\t") && plain.Text(text) == text && !strings.Contains(text, "##[")
}

func (w *crosswireWriter) header() {
	t := w.trace
	w.begin("trace", trace.Place{Message: trace.NoMessage}, 0).word("id", t.ID).word("format", t.Format)
	w.word("model", t.Model).labels()
	if t.Provider != "" {
		w.keyword("provider", t.Provider).number("accepted", int(t.Accepted))
	}
	if t.Parent != nil {
		w.raw("parent", w.quoted(t.Parent.ID))
	}
	if t.Patience > 0 {
		w.milliseconds("timeout_ms", t.Patience)
	}
	var promised []string
	for name, promise := range promiseNames(&t.Promises) {
		if *promise {
			promised = append(promised, name)
		}
	}
	if u := t.Usage; u != (trace.Usage{}) {
		w.raw("usage", fmt.Sprintf(`{"input_tokens":%d,"output_tokens":%d,"cached_input_tokens":%d,"cost_usd":%g}`, u.Input, u.Output, u.Cached, u.Cost))
	}
	w.words("promises", promised)
	w.end()
}

func (w *crosswireWriter) labels() {
	var members []string
	for _, fact := range w.trace.Facts {
		if !w.NoPayloads || fact.Name == field.Provider || fact.Name == "model" {
			members = append(members, w.quoted(fact.Name)+":"+w.quoted(fact.Value))
		}
	}
	if members != nil {
		w.raw("labels", "{"+strings.Join(members, ",")+"}")
	}
}

// isOnlyCalls reports that a turn's calls tell all there is to it.
func (w *crosswireWriter) isOnlyCalls(turn *trace.Turn) bool {
	if len(turn.Calls) == 0 || !turn.Text.IsEmpty() || !turn.Reasoning.IsEmpty() {
		return false
	}
	return turn.Time == turn.Calls[0].Time || w.trace.Promises.Overlap
}

func (w *crosswireWriter) turn(turn *trace.Turn) {
	if turn.Role != trace.Tool && !w.isOnlyCalls(turn) {
		w.begin("message", turn.Place, turn.Time).number("turn", int(turn.Index)+1).keyword("role", turn.Role.String())
		w.text("reasoning", turn.Reasoning).text("text", turn.Text).end()
	}
	for _, call := range turn.Calls {
		w.call(call)
	}
}

// declarations writes the lists of tools that came just before a call, unless they only repeat the last.
func (w *crosswireWriter) declarations(call *trace.Call) {
	t := w.trace
	for _, d := range t.Declarations(call)[w.declared:] {
		w.declared++
		all := t.Declarations(call)
		isReplaced := w.declared < len(all) && all[w.declared].Exact
		list := t.Text(d.List) + strconv.FormatBool(d.Exact)
		if !w.NoPayloads && !isReplaced && list != w.lastTools {
			w.lastTools = list
			w.begin("tools", trace.Place{Message: trace.NoMessage}, 0).raw("exact", strconv.FormatBool(d.Exact)).text("tools", d.List).end()
		}
	}
}

func (w *crosswireWriter) call(call *trace.Call) {
	t := w.trace
	w.declarations(call)
	w.begin("call", call.Place, call.Time).number("turn", int(call.Turn.Index)+1).id(call.ID, call.Has(trace.NumericID))
	w.raw("tool", w.quoted(call.Tool)).text("arguments", call.Arguments)
	if call.Outcome != trace.Pending {
		w.keyword("status", call.Outcome.String())
	}
	var traits []string
	for name, trait := range traitNames {
		if call.Has(trait) || trait == trace.Unrecorded && w.NoPayloads {
			traits = append(traits, name)
		}
	}
	if traits != nil {
		w.words("traits", traits)
	}
	if child := t.Subagent(call); child != nil {
		w.word("subagent", child.ID)
	} else {
		w.word("subagent", t.Referral(call).ID)
	}
	if _, dropped := t.DroppedReasoning(call); dropped {
		w.raw("reasoning_dropped", "true")
	}
	if resent, rewritten := t.Rewrite(call); rewritten {
		w.raw("resent", `{"tool":`+w.quoted(resent.Tool)).text("arguments", resent.Arguments)
		w.line = append(w.line, '}')
	}
	w.end()
}

func (w *crosswireWriter) result(result *trace.Result) {
	w.begin("result", result.Place, result.Time).id(result.ID, result.NumericID).keyword("status", result.Status.String())
	if result.Call != nil {
		w.number("call", int(result.Call.Issued))
	}
	if result.Pairing != trace.ByID {
		w.keyword("pairing", pairingNames[result.Pairing])
	}
	if latency, known := result.Latency(); known {
		w.milliseconds("duration_ms", latency)
	}
	if result.AtMost {
		w.raw("at_most", "true")
	}
	if run, _ := w.trace.Run(result.Call); run.Status != trace.Pending && !run.Inferred && !result.IsDuplicate() {
		w.keyword("returned_status", run.Status.String()).textOf(run.Trace, "returned", run.Payload)
	}
	w.keyword("placement", placementNames[result.Placement]).text("echo", w.trace.Echo(result)).text("content", result.Payload).end()
}
