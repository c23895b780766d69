package format

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// crosswireVersion is the newest version of our own format that this reader knows. docs/jsonl.md describes it.
const crosswireVersion = 1

var crosswire = &journal{
	name:    "crosswire",
	summary: "crosswire JSONL, from crosswire export or a harness of your own",
	claims:  func(line tape.Value) bool { return line.Get("crosswire").Kind() == tape.Number && line.Has("type") },
	open: func(r *reader) journalReader {
		return &crosswireReader{reader: r, open: map[string]*crosswireTrace{}, byID: map[string]*crosswireTrace{}}
	},
}

var crosswirePromises = trace.Promises{CompletionOrder: true, Overlap: true}

// The names that the format gives to the model's values. They are stored in users' files: add, but never change.
var (
	pairingNames   = []string{trace.ByID: "id", trace.Inferred: "inferred", trace.Guessed: "guessed", trace.Orphan: "orphan", trace.Earlier: "earlier"}
	placementNames = []string{trace.InPlace: "", trace.BeforeCall: "before-call", trace.AfterMessage: "after-message", trace.AfterText: "after-text", trace.Apart: "apart", trace.BeforeText: "before-text"}
	traitNames     = map[string]trace.Traits{
		"provider-run": trace.ProviderRun, "free-text": trace.FreeText, "unfinished": trace.Unfinished, "shared-id": trace.SharedID,
		"merged": trace.Merged, "id-optional": trace.IDOptional, "deferred": trace.Deferred, "observed": trace.Observed,
		"expired": trace.Expired, "unrecorded": trace.Unrecorded,
	}
)

func promiseNames(p *trace.Promises) map[string]*bool {
	return map[string]*bool{
		"ids": &p.IDs, "json-arguments": &p.JSONArguments, "adjacent": &p.Adjacent, "one-message": &p.OneMessage,
		"call-order": &p.CallOrder, "completion-order": &p.CompletionOrder, "times": &p.Times,
		"approval-in-times": &p.ApprovalInTimes, "overlap": &p.Overlap, "joined-midway": &p.JoinedMidway,
	}
}

type crosswireReader struct {
	*reader
	open, byID map[string]*crosswireTrace
}

type crosswireTrace struct {
	*conversation
	turns    map[string]int32 // each named turn's index
	exported bool             // its header lists the promises, so nothing is left to infer
}

func (r *crosswireReader) read(line tape.Value) {
	if version, _ := line.Get("crosswire").Float(); version > crosswireVersion {
		r.fail(line.Line(), fmt.Sprintf("version %v of crosswire JSONL needs a newer crosswire", version))
		return
	}
	kind, key := line.Get("type").Str(), line.Get("trace").Text()
	c := r.open[key]
	if c == nil || kind == "trace" {
		c = r.begin(strings.Clone(key), line)
	}
	place, at := placeOf(line, trace.NoMessage), r.timeOf(line)
	if index, ok := line.Get("message_index").Float(); ok && index >= 0 && index < math.MaxInt32 {
		place.Message = int32(index)
	}
	if t := c.Trace(); at != 0 && !c.exported {
		t.Promises.Times = true
	}
	var err error
	switch kind {
	case "trace":
		// An export that left things out says what the original's verdict was, which its own may not be.
		if note := line.Get("note").Str(); note != "" {
			r.sink.Problem(source.Problem{Source: r.name, Line: line.Line(), Cause: "this is a copy: " + plain.Excerpt(note, 200), Minor: true})
		}
	case "message":
		err = c.readMessage(line, place, at)
	case "call":
		err = c.readCall(line, place, at)
	case "result":
		err = c.readResult(line, place, at)
	case "moved-on":
		c.MoveOn()
	case "gap":
		c.Gap(place)
	case "rewind":
		if index, known := c.turns[line.Get("turn").Text()]; known {
			c.Rewind(int(index))
		}
	default:
		err = fmt.Errorf("%q is not a type of crosswire JSONL", plain.Excerpt(kind, 30))
	}
	if err != nil {
		r.fail(int(place.Line), err.Error())
	}
}

func (r *crosswireReader) begin(key string, line tape.Value) *crosswireTrace {
	c := &crosswireTrace{conversation: r.start("crosswire", crosswirePromises, line), turns: map[string]int32{}}
	t := c.Trace()
	if line.Get("type").Str() == "trace" {
		c.describe(line.Get("id").Text(), line.Get("model").Str())
		t.Format = cmp.Or(strings.Clone(line.Get("format").Str()), t.Format)
		t.Patience, _ = durationOf(line.Get("timeout_ms"), time.Millisecond)
	}
	if c.describe(key, ""); line.Has("promises") {
		t.Promises, c.exported = trace.Promises{}, true
		for _, name := range line.Get("promises").Items() {
			if promise := promiseNames(&t.Promises)[name.Str()]; promise != nil {
				*promise = true
			}
		}
	}
	if parent := r.byID[line.Get("parent").Text()]; parent != nil && line.Has("parent") {
		calls := parent.Trace().Calls
		var starter *trace.Call
		if at := slices.IndexFunc(calls, func(call *trace.Call) bool { return t.ID != "" && parent.Trace().Referral(call).ID == t.ID }); at >= 0 {
			starter = calls[at]
		}
		parent.Trace().Adopt(starter, t)
	}
	r.open[key], r.byID[t.ID] = c, c
	c.release = func() {
		if r.open[key] == c {
			delete(r.open, key)
		}
		if r.byID[t.ID] == c {
			delete(r.byID, t.ID)
		}
	}
	return c
}

func (c *crosswireTrace) name(turn *trace.Turn, line tape.Value) {
	if key := line.Get("turn").Text(); key != "" {
		c.turns[strings.Clone(key)] = turn.Index
	}
}

func (c *crosswireTrace) readMessage(line tape.Value, place trace.Place, at trace.Time) error {
	role, known := roleNamed(line.Get("role").Str())
	if !known || role == trace.Tool {
		return errors.New("a message needs a role: user, assistant or system")
	}
	e := trace.TurnEvent{Role: role, Text: c.span(line.Get("text")), Reasoning: c.span(line.Get("reasoning")), Time: at, Place: place}
	if role == trace.Assistant {
		e.Key = line.Get("turn").Text()
	}
	c.name(c.Turn(e), line)
	return nil
}

func statusOfLine(line tape.Value, absent trace.Status) (trace.Status, error) {
	status, known := statusNamed(line.Get("status").Str())
	if !line.Get("status").Exists() {
		return absent, nil
	} else if !known {
		return status, errors.New("the status must be ok, error, timeout or cancelled")
	}
	return status, nil
}

func (c *crosswireTrace) readCall(line tape.Value, place trace.Place, at trace.Time) error {
	outcome, err := statusOfLine(line, trace.Pending)
	if line.Get("status").Str() == trace.Missing.String() {
		outcome, err = trace.Missing, nil
	}
	if err != nil {
		return err
	} else if !line.Has("tool") {
		return errors.New("a call needs a tool")
	}
	id := line.Get("id")
	e := trace.CallEvent{
		ID: id.Text(), Tool: line.Get("tool").Str(), Arguments: c.span(line.Get("arguments")),
		Time: at, Place: place, Outcome: outcome, Key: line.Get("turn").Text(),
	}
	if id.Kind() == tape.Number {
		e.Traits = trace.NumericID
	}
	for _, name := range line.Get("traits").Items() {
		e.Traits |= traitNames[name.Str()]
	}
	call := c.Call(e)
	if c.name(call.Turn, line); c.exported {
		call.Traits = e.Traits
	}
	if subagent := line.Get("subagent").Text(); subagent != "" {
		c.Refer(call, trace.Referral{ID: subagent})
	}
	if resent := line.Get("resent"); resent.Exists() {
		c.Rewrite(call, trace.Rewrite{Tool: resent.Get("tool").Str(), Arguments: c.span(resent.Get("arguments")), Place: place})
	}
	return nil
}

func (c *crosswireTrace) readResult(line tape.Value, place trace.Place, at trace.Time) error {
	status, err := statusOfLine(line, trace.OK)
	if err != nil || status == trace.Pending {
		return err
	}
	id, pairing := line.Get("id"), slices.Index(pairingNames, line.Get("pairing").Str())
	e := trace.ResultEvent{
		ID: id.Text(), NumericID: id.Kind() == tape.Number, Echo: c.span(line.Get("echo")), Payload: c.span(line.Get("content")),
		Status: status, Time: at, Place: place, Unseen: pairing == int(trace.Earlier), Stray: pairing >= int(trace.Orphan),
	}
	e.Duration, e.HasDuration = durationOf(line.Get("duration_ms"), time.Millisecond)
	calls := c.Trace().Calls
	if issued, _ := strconv.Atoi(line.Get("call").Raw()); issued > len(calls) {
		e.Stray = true // It was written before its call, which will claim it by ID.
	} else if issued > 0 {
		e.Call = calls[issued-1]
	}
	result := c.Result(e)
	if e.Call != nil && pairing >= 0 && !e.Stray {
		result.Pairing = trace.Pairing(pairing)
	}
	if result.Call != nil {
		result.Placement = trace.Placement(max(0, slices.Index(placementNames, line.Get("placement").Str())))
	}
	return nil
}
