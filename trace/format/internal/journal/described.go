package journal

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/mapfile"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// The options of a section, besides the traits of its calls.
const (
	wholeOption    = "whole"    // the value is a conversation of its own
	streamedOption = "streamed" // its text is a piece, which the next goes on with
)

// Described is the format that a map of version 2 describes. It has the name given, unless the map states one.
func Described(path, text, name string) (*engine.Journal, error) {
	file, err := mapfile.Parse(path, text, mapfile.Vocabulary{
		Promises: slices.Sorted(maps.Keys(promiseNames(new(trace.Promises)))),
		Options:  append(slices.Sorted(maps.Keys(traitNames)), wholeOption, streamedOption),
	})
	if err != nil {
		return nil, err
	}
	var promises trace.Promises
	for _, promise := range file.Promises {
		*promiseNames(&promises)[promise] = true
	}
	j := &engine.Journal{Name: cmp.Or(file.Name, name), Summary: file.Summary, HoldsMessages: true}
	j.Claims = func(record tape.Value) bool { return file.Detect.Holds(record) || file.Claims.Holds(record) }
	if file.Claims != nil {
		j.NeedsHeader = func(record tape.Value) bool { return !file.Detect.Holds(record) }
	}
	if file.Detect == nil {
		j.Claims = func(record tape.Value) bool { return describes(&file.Root, record) }
		j.NeedsHeader, j.SharesLog = nil, true
	}
	j.Open = func(h engine.Host) engine.JournalReader {
		return &describedReader{root: &file.Root, host: h, conversations: newByName(h, j.Name, promises)}
	}
	return j, nil
}

// describes reports whether a section finds a call, a result or a text in a value.
func describes(scope *mapfile.Scope, v tape.Value) bool {
	return slices.ContainsFunc(scope.Sections, func(s *mapfile.Section) bool {
		found := field.First(s.Get(v, mapfile.Tool), s.Get(v, mapfile.Result), s.Get(v, mapfile.Text), s.Get(v, mapfile.Message))
		return s.When.Holds(v) || s.When == nil && found.Exists()
	}) || slices.ContainsFunc(scope.Inner, func(inner *mapfile.Scope) bool { return inner.List.In(v).Len() > 0 })
}

type describedReader struct {
	root          *mapfile.Scope
	host          engine.Host
	conversations *byName
	last          string // the conversation of a record that names none
	message       message.Message
	stream        pieces
}

// setting is what a value takes from the sections that apply to it, or else from the values around it.
type setting struct {
	conversation, batch, model string
	role                       trace.Role
	time                       trace.Time
}

// pieces is streamed text that has not been added yet.
type pieces struct {
	conversation    *message.Conversation
	turn            trace.TurnEvent
	text, reasoning strings.Builder
}

func (r *describedReader) Read(record tape.Value) engine.Outcome {
	return r.read(r.root, record, setting{conversation: r.last, role: trace.Assistant, time: r.host.TimeOf(record)})
}

// read applies a scope's sections to a value, and then its inner scopes to the items of their lists.
func (r *describedReader) read(scope *mapfile.Scope, v tape.Value, in setting) engine.Outcome {
	var chosen []*mapfile.Section
	outcome, isWhole := engine.Unknown, false
	for _, s := range scope.Sections {
		if s.When == nil || s.When.Holds(v) {
			chosen = append(chosen, s)
			in.take(s, v)
			isWhole = isWhole || slices.Contains(s.Options, wholeOption)
		}
	}
	r.last = strings.Clone(in.conversation)
	for _, s := range chosen {
		switch found := r.apply(s, v, in); {
		case found, s.When != nil && !s.IsEmpty():
			outcome = engine.Handled
		case s.When != nil && outcome == engine.Unknown:
			outcome = engine.Bookkeeping
		}
	}
	for _, inner := range scope.Inner {
		for item := range itemsOf(inner.List.In(v)) {
			r.host.Account(item, r.read(inner, item, in))
			outcome = engine.Handled
		}
	}
	if isWhole {
		r.Flush()
		r.conversations.finish(in.conversation)
	}
	return outcome
}

// itemsOf takes a value that is no list for a list of one, so that a scope can also be one member of a record.
func itemsOf(list tape.Value) func(yield func(tape.Value) bool) {
	return func(yield func(tape.Value) bool) {
		if list.Exists() && list.Kind() != tape.Array {
			yield(list)
		}
		for _, item := range list.Items() {
			if !yield(item) {
				return
			}
		}
	}
}

func (in *setting) take(s *mapfile.Section, v tape.Value) {
	in.conversation = cmp.Or(s.Get(v, mapfile.Conversation).Text(), in.conversation)
	in.batch = cmp.Or(s.Get(v, mapfile.Batch).Text(), in.batch)
	in.model = cmp.Or(s.Get(v, mapfile.Model).Str(), in.model)
	in.time = cmp.Or(field.Time(s.Get(v, mapfile.Time)), in.time)
	if role, known := field.RoleNamed(s.Get(v, mapfile.Role).Str()); known {
		in.role = role
	}
}

// apply adds what a section finds in a value, and reports whether that is anything.
func (r *describedReader) apply(s *mapfile.Section, v tape.Value, in setting) bool {
	text, reasoning, whole := s.Get(v, mapfile.Text), s.Get(v, mapfile.Reasoning), s.Get(v, mapfile.Message)
	usage, hasUsage := field.Usage(s.Get(v, mapfile.Usage))
	e := eventIn(s, v, in)
	amends := e.id != "" && !s.Has(mapfile.Tool, mapfile.Result, mapfile.Status) && s.Failed == nil
	tells := e.isCall || e.isResult || amends || whole.Exists()
	if !tells && !hasUsage && !text.Exists() && !reasoning.Exists() && !s.Get(v, mapfile.Model).Exists() {
		return false
	}
	c := r.conversations.named(in.conversation, v)
	c.Describe("", in.model)
	if hasUsage {
		c.Use(responseOf(v, in), usage)
	}
	r.say(c, s, v, in)
	if tells {
		r.Flush()
	}
	switch {
	case whole.Exists():
		return r.addMessage(c, whole, responseOf(v, in), in)
	case amends:
		amend(c, &e)
	case tells:
		e.addTo(c, in.time)
	}
	return true
}

// responseOf names the response that a value is part of, so that its sections add to one.
func responseOf(v tape.Value, in setting) string {
	if in.batch != "" {
		return in.batch
	}
	offset, _ := v.Bounds()
	return "@" + strconv.FormatInt(offset, 10)
}

func (r *describedReader) say(c *message.Conversation, s *mapfile.Section, v tape.Value, in setting) {
	text, reasoning := s.Get(v, mapfile.Text), s.Get(v, mapfile.Reasoning)
	if !text.Exists() && !reasoning.Exists() {
		return
	}
	isPiece := slices.Contains(s.Options, streamedOption)
	if !isPiece || r.stream.conversation != c || r.stream.turn.Role != in.role {
		r.Flush()
	}
	if isPiece {
		if r.stream.conversation == nil {
			r.stream.conversation = c
			r.stream.turn = trace.TurnEvent{Role: in.role, Time: in.time, Place: message.PlaceOf(v)}
		}
		r.stream.text.WriteString(text.Str())
		r.stream.reasoning.WriteString(reasoning.Str())
		return
	}
	m := &r.message
	m.Reset(v)
	m.Role, m.Time = in.role, in.time
	m.Say(message.ReasoningPart, reasoning)
	m.SayContent(text)
	c.Add(m, responseOf(v, in))
}

// Flush adds the streamed text that has come.
func (r *describedReader) Flush() {
	if c, turn := r.stream.conversation, r.stream.turn; c != nil && !c.Trace().Ended {
		c.TakeUp()
		turn.Text, turn.Reasoning = c.Hold(r.stream.text.String()), c.Hold(r.stream.reasoning.String())
		c.Turn(turn)
	}
	r.stream = pieces{}
}

// FlushFinished shows a live log's answer when it has gone quiet.
func (r *describedReader) FlushFinished() { r.Flush() }

// addMessage adds a message in any dialect.
func (r *describedReader) addMessage(c *message.Conversation, value tape.Value, key string, in setting) bool {
	d, _ := r.host.Detector().DialectOf(value)
	if d == nil {
		r.host.Account(value, engine.Malformed("the map's message is in no known shape"))
		return true
	}
	m := &r.message
	m.Reset(value)
	d.Decode(value, m)
	m.Time = cmp.Or(m.Time, in.time)
	c.Add(m, key)
	return true
}

func eventIn(s *mapfile.Section, v tape.Value, in setting) event {
	e := event{
		record: v, id: s.Get(v, mapfile.ID).Text(), tool: s.Get(v, mapfile.Tool).Text(), batch: in.batch,
		arguments: s.Get(v, mapfile.Arguments), payload: s.Get(v, mapfile.Result), start: s.Get(v, mapfile.Start), end: s.Get(v, mapfile.End),
	}
	for _, option := range s.Options {
		e.traits |= traitNames[option]
	}
	status, named := field.StatusNamed(s.Get(v, mapfile.Status).Str())
	switch {
	case status == trace.OK && s.Failed.Holds(v):
		status = trace.Error
	case !s.Has(mapfile.Status) && s.Failed == nil:
		status = field.PayloadStatus(e.payload)
	}
	e.status, e.inProgress = status, status == trace.Pending
	e.duration, e.timed = field.Duration(s.Get(v, mapfile.Duration), time.Millisecond)
	e.isCall = e.tool != ""
	// A section that its condition has chosen for results has one, though the payload is missing.
	isForResults := s.When != nil && !s.Has(mapfile.Tool) && (s.Has(mapfile.Result) || s.Failed != nil)
	e.isResult = e.payload.Exists() || named && !e.inProgress || isForResults
	return e
}

// amend gives a known call the arguments or the times that a later record tells.
func amend(c *message.Conversation, e *event) {
	call := c.Find(e.id, false)
	if call == nil {
		return
	}
	if e.arguments.Exists() {
		c.Amend(call, c.Span(e.arguments))
	}
	if start := field.Time(e.start); start != 0 {
		c.Clock(call, start, field.Time(e.end))
	}
}
