package journal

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
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
	"github.com/crosswire-tui/crosswire/trace/internal/pack"
)

// crosswireVersion is the newest version of our own format that this reader knows. docs/jsonl.md describes it.
const crosswireVersion = 1

// Crosswire is our own format, which Export writes.
var Crosswire = &engine.Journal{
	Name:       "crosswire",
	Summary:    "crosswire JSONL, from crosswire export or a harness of your own",
	Claims:     func(line tape.Value) bool { return line.Get("crosswire").Kind() == tape.Number && line.Has("type") },
	StartsCopy: func(line tape.Value) bool { return line.Has("promises") },
	OneEvent:   true,
	Open: func(h engine.Host) engine.JournalReader {
		return &crosswireReader{host: h, open: map[string]*crosswireTrace{}, byID: map[string]*crosswireTrace{}}
	},
}

var crosswirePromises = trace.Promises{CompletionOrder: true, Overlap: true}

type crosswireReader struct {
	host       engine.Host
	open, byID map[string]*crosswireTrace
}

type crosswireTrace struct {
	*message.Conversation
	turns    map[string]int32 // each named turn's index
	exported bool             // its header lists the promises, so nothing is left to infer
}

func (c *crosswireTrace) Pack(coder *pack.Coder) {
	pack.Map(coder, &c.turns, coder.Text, func(index *int32) { pack.Int(coder, index) })
	if !coder.Reading || c.turns == nil {
		c.turns = map[string]int32{}
	}
}

func (r *crosswireReader) Read(line tape.Value) engine.Outcome {
	if version, _ := line.Get("crosswire").Float(); version > crosswireVersion {
		return engine.Malformed(fmt.Sprintf("version %v of crosswire JSONL needs a newer crosswire", version))
	}
	kind, key := line.Get("type").Str(), line.Get("trace").Text()
	c := r.open[key]
	if c == nil || kind == "trace" {
		c = r.begin(strings.Clone(key), line)
	}
	c.TakeUp()
	place, at := message.PlaceOf(line), r.host.TimeOf(line)
	if index, ok := line.Get("message_index").Float(); ok && index >= 0 && index < math.MaxInt32 {
		place.Message = int32(index)
	}
	if at != 0 && !c.exported {
		c.Trace().Promises.Times = true
	}
	var err error
	switch kind {
	case "trace":
		// An export that left things out says what the original's verdict was, which its own may not be.
		if note := line.Get("note").Str(); note != "" {
			r.host.Note(line.Line(), "this is a copy: "+plain.Excerpt(note, 200))
		}
	case "message":
		err = c.readMessage(line, place, at)
	case "call":
		err = c.readCall(line, place, at)
	case "result":
		err = c.readResult(line, place, at)
	case "tools":
		c.Declare(c.Span(line.Get("tools")), line.Get("exact").Bool())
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
		return engine.Malformed(err.Error())
	}
	return engine.Handled
}

func (r *crosswireReader) begin(key string, line tape.Value) *crosswireTrace {
	c := &crosswireTrace{Conversation: r.host.Start("crosswire", crosswirePromises, line), turns: map[string]int32{}}
	t := c.Trace()
	if line.Get("type").Str() == "trace" {
		c.Describe(line.Get("id").Text(), line.Get("model").Str())
		t.Format = cmp.Or(strings.Clone(line.Get("format").Str()), t.Format)
		t.Patience, _ = field.Duration(line.Get("timeout_ms"), time.Millisecond)
	}
	c.Describe(key, "")
	if accepted, _ := strconv.ParseInt(line.Get("accepted").Raw(), 10, 32); line.Has("provider") {
		t.Provider, t.Accepted = strings.Clone(line.Get("provider").Str()), int32(accepted)
	}
	t.Usage, _ = field.Usage(line.Get("usage"))
	if line.Has("promises") {
		t.Facts = nil // An export's provider is whose demands apply, and is no label.
		for name, value := range line.Get("labels").Members() {
			c.Label(name, value.Text())
		}
		t.Promises, c.exported = trace.Promises{}, true
		for _, name := range line.Get("promises").Items() {
			if promise := promiseNames(&t.Promises)[name.Str()]; promise != nil {
				*promise = true
			}
		}
	}
	if parent := r.byID[line.Get("parent").Text()]; parent != nil && line.Has("parent") {
		parent.TakeUp()
		parent.Trace().Adopt(callThatStarted(t.ID, parent.Trace()), t)
	}
	r.open[key], r.byID[t.ID] = c, c
	c.Owner, c.SharesName = c, line.Get("type").Str() == "trace"
	c.OnEnd = func() {
		if c.Cut && r.open[key] == c {
			r.host.Lose(message.Mark{Name: key})
		}
		if r.open[key] == c {
			delete(r.open, key)
		}
		if r.byID[t.ID] == c {
			delete(r.byID, t.ID)
		}
	}
	return c
}

// callThatStarted is the parent's call that refers to a subagent, or nil.
func callThatStarted(subagent string, parent *trace.Trace) *trace.Call {
	for _, call := range parent.Calls {
		if subagent != "" && parent.Referral(call).ID == subagent {
			return call
		}
	}
	return nil
}

func (c *crosswireTrace) name(turn *trace.Turn, line tape.Value) {
	if key := line.Get("turn").Text(); key != "" {
		c.turns[strings.Clone(key)] = turn.Index
	}
}

func (c *crosswireTrace) readMessage(line tape.Value, place trace.Place, at trace.Time) error {
	role, known := field.RoleNamed(line.Get("role").Str())
	if !known || role == trace.Tool {
		return errors.New("a message needs a role: user, assistant or system")
	}
	e := trace.TurnEvent{Role: role, Text: c.Span(line.Get("text")), Reasoning: c.Span(line.Get("reasoning")), Time: at, Place: place}
	if role == trace.Assistant {
		e.Key = line.Get("turn").Text()
	}
	c.name(c.Turn(e), line)
	return nil
}

func statusOfLine(line tape.Value, absent trace.Status) (trace.Status, error) {
	status, known := field.StatusNamed(line.Get("status").Str())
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
		ID: id.Text(), Tool: line.Get("tool").Str(), Arguments: c.Span(line.Get("arguments")),
		Time: at, Place: place, Outcome: outcome, Key: line.Get("turn").Text(),
	}
	if id.Kind() == tape.Number {
		e.Traits = trace.NumericID
	}
	for _, name := range line.Get("traits").Items() {
		e.Traits |= traitNames[name.Str()]
	}
	call := c.Call(e)
	c.name(call.Turn, line)
	if c.exported {
		call.Traits = e.Traits
	}
	if subagent := line.Get("subagent").Text(); subagent != "" {
		c.Refer(call, trace.Referral{ID: subagent})
	}
	if line.Get("reasoning_dropped").Bool() {
		c.DropReasoning(call, place)
	}
	if resent := line.Get("resent"); resent.Exists() {
		c.Rewrite(call, trace.Rewrite{Tool: resent.Get("tool").Str(), Arguments: c.Span(resent.Get("arguments")), Place: place})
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
		ID: id.Text(), NumericID: id.Kind() == tape.Number, Echo: c.Span(line.Get("echo")), Payload: c.Span(line.Get("content")),
		Status: status, Time: at, Place: place, Unseen: pairing == int(trace.Earlier), Stray: pairing >= int(trace.Orphan),
	}
	e.Duration, e.HasDuration = field.Duration(line.Get("duration_ms"), time.Millisecond)
	calls := c.Trace().Calls
	if issued, _ := strconv.Atoi(line.Get("call").Raw()); issued > len(calls) {
		e.Stray = true // It was written before its call, which will claim it by ID.
	} else if issued > 0 {
		e.Call = calls[issued-1]
	}
	result := c.Result(e)
	result.AtMost = line.Get("at_most").Bool()
	if line.Has("returned_status") && result.Call != nil {
		status, _ := field.StatusNamed(line.Get("returned_status").Str())
		c.Ran(result.Call, trace.Run{Place: place, Payload: c.Span(line.Get("returned")), Status: status})
	}
	if e.Call != nil && pairing >= 0 && !e.Stray {
		result.Pairing = trace.Pairing(pairing)
	}
	if result.Call != nil {
		result.Placement = trace.Placement(max(0, slices.Index(placementNames, line.Get("placement").Str())))
	}
	return nil
}
