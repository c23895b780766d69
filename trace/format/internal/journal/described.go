package journal

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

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
	streamedOption = "streamed" // its text is a piece, which the next goes on with; so are arguments without a call
	updateOption   = "update"   // it is news of the call with its ID, and begins that only if it is unknown
	previewOption  = "preview"  // what it holds has only begun and will come again, so only the calls count
)

// Described is the format that a map of version 2 describes. It has the name given, unless the map states one.
// Only a built-in map is given none.
func Described(path, text, name string) (*engine.Journal, error) {
	file, err := mapfile.Parse(path, text, mapfile.Vocabulary{
		Promises: slices.Sorted(maps.Keys(promiseNames(new(trace.Promises)))),
		Options:  append(slices.Sorted(maps.Keys(traitNames)), wholeOption, streamedOption, updateOption, previewOption),
	})
	if err != nil {
		return nil, err
	}
	var promises trace.Promises
	for _, promise := range file.Promises {
		*promiseNames(&promises)[promise] = true
	}
	hasPieces := file.Root.HasSection(func(s *mapfile.Section) bool { return s.HasOption(streamedOption) })
	amends := file.Root.HasSection(func(s *mapfile.Section) bool {
		return s.Has(mapfile.Arguments) && (!s.Has(mapfile.Tool) || s.HasOption(updateOption))
	})
	j := &engine.Journal{Name: cmp.Or(file.Name, name), Summary: file.Summary, HoldsMessages: true, HasPieces: hasPieces}
	j.Claims = func(record tape.Value) bool { return file.Detect.Holds(record) || file.Claims.Holds(record) }
	if file.Claims != nil {
		j.NeedsHeader = func(record tape.Value) bool { return !file.Detect.Holds(record) }
	}
	if file.Detect == nil {
		j.Claims = func(record tape.Value) bool { return describes(&file.Root, record) }
		j.NeedsHeader, j.SharesLog = nil, true
	}
	j.Open = func(h engine.Host) engine.JournalReader {
		return &describedReader{root: &file.Root, promises: promises, amends: amends, isUsers: name != "", host: h, conversations: newByName(h, j.Name, promises)}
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
	promises      trace.Promises
	amends        bool // a section gives arguments to a call that another began
	isUsers       bool // the map is not built in, so a path may be mistyped
	resultPaths   resultPaths
	host          engine.Host
	conversations *byName
	last          string // the conversation of a record that names none
	values        int    // how many have been read
	message       message.Message
	stream        pieces
}

// setting is what a value takes from the sections that apply to it, or else from the values around it.
type setting struct {
	conversation, batch, model string
	role                       trace.Role
	time                       trace.Time
	number                     int  // of the value
	inheritsTime               bool // from a value around this one
	isPreview                  bool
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
			isWhole = isWhole || s.HasOption(wholeOption)
		}
	}
	if isWhole {
		in.time = 0 // When a conversation was saved says nothing of its calls.
	}
	for _, s := range chosen {
		in.take(s, v)
	}
	r.values++
	in.number = r.values
	if r.last != in.conversation {
		r.last = strings.Clone(in.conversation)
	}
	for _, s := range chosen {
		if flaw := flawIn(s, v, r.promises); flaw != "" && !in.isPreview {
			r.conversations.named(in.conversation, v) // Only an open conversation learns that it lacks a record.
			return engine.Malformed(flaw)
		}
		r.label(s, v, in)
		switch found := r.apply(s, v, in); {
		case found && s.HasOption(updateOption) && outcome != engine.Handled:
			outcome = engine.Bookkeeping // News of a call may look like a result, and be none.
		case found, s.When != nil && !s.IsEmpty():
			outcome = engine.Handled
		case s.When != nil && outcome == engine.Unknown:
			outcome = engine.Bookkeeping
		}
	}
	if outcome == engine.Unknown && resemblesCall(scope, v) {
		return engine.Malformed("this has the fields of a call or a result, but is of an unknown type")
	}
	in.inheritsTime = true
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
	in.isPreview = in.isPreview || s.HasOption(previewOption)
	if at := field.Time(s.Get(v, mapfile.Time)); at != 0 {
		in.time, in.inheritsTime = at, false
	}
	if role, known := field.RoleNamed(s.Get(v, mapfile.Role).Str()); known {
		in.role = role
	}
}

// label takes what the map names, whatever the name: its author chose it.
func (r *describedReader) label(s *mapfile.Section, v tape.Value, in setting) {
	for _, label := range s.Labels {
		if value := label.Paths.In(v); value.Exists() && value.Kind() < tape.Array {
			r.conversations.named(in.conversation, v).Label(label.Name, value.Text())
		}
	}
}

// apply adds what a section finds in a value, and reports whether that is anything.
func (r *describedReader) apply(s *mapfile.Section, v tape.Value, in setting) bool {
	text, reasoning, whole := s.Get(v, mapfile.Text), s.Get(v, mapfile.Reasoning), s.Get(v, mapfile.Message)
	usage, hasUsage := totalUsage(s.Get(v, mapfile.Usage))
	e := eventIn(s, v, in)
	if !s.Has(mapfile.Arguments) && !r.amends {
		e.traits |= trace.Unrecorded
	}
	if r.isUsers {
		r.resultPaths.count(s, &e)
	}
	outcome, settles := outcomeNamed(s.Get(v, mapfile.Outcome).Str())
	isNews := e.id != "" && (s.HasOption(updateOption) || !s.Has(mapfile.Tool, mapfile.Result, mapfile.Status) && s.Failed == nil)
	isPiece := s.HasOption(streamedOption) && !e.isCall && e.arguments.Exists()
	tells := e.isCall || e.isResult || isNews || isPiece || settles || whole.Exists()
	if !tells && !hasUsage && !text.Exists() && !reasoning.Exists() && !s.Get(v, mapfile.Model).Exists() {
		return false
	}
	c := r.conversations.named(in.conversation, v)
	c.Describe("", in.model)
	if hasUsage {
		c.Use(in.response(), usage)
	}
	r.say(c, s, v, in)
	if tells {
		r.Flush()
	}
	switch {
	case whole.Exists():
		r.addMessage(c, whole, in)
	case isPiece:
		continueArguments(c, e.arguments)
	case isNews && c.Find(e.id, false) != nil:
		update(c, &e, in)
	case e.isCall, e.isResult && (!isNews || s.Has(mapfile.Result)):
		addEvent(c, &e, in)
	}
	if settles {
		settle(c, e.id, outcome)
	}
	return true
}

// totalUsage reads an object of counts, or adds up a list of them.
func totalUsage(counts tape.Value) (total trace.Usage, found bool) {
	for item := range itemsOf(counts) {
		usage, _ := field.Usage(item)
		total.Add(usage)
	}
	return total, total != trace.Usage{}
}

// response names the response that a value is part of, so that its sections add to one.
func (in *setting) response() string {
	if in.batch != "" {
		return in.batch
	}
	return "@" + strconv.Itoa(in.number)
}

func (r *describedReader) say(c *message.Conversation, s *mapfile.Section, v tape.Value, in setting) {
	text, reasoning := s.Get(v, mapfile.Text), s.Get(v, mapfile.Reasoning)
	if in.isPreview || !text.Exists() && !reasoning.Exists() {
		return
	}
	isPiece := s.HasOption(streamedOption) && in.role == trace.Assistant
	if !isPiece || r.stream.conversation != c || r.stream.turn.Key != in.batch {
		r.Flush()
	}
	if isPiece {
		if r.stream.conversation == nil {
			r.stream.conversation = c
			r.stream.turn = trace.TurnEvent{Role: in.role, Time: in.time, Place: message.PlaceOf(v), Key: strings.Clone(in.batch)}
		}
		r.stream.text.WriteString(text.Str())
		r.stream.reasoning.WriteString(reasoning.Str())
		return
	}
	m := &r.message
	m.Reset(v)
	m.Role, m.Time = in.role, in.time
	if reasoning.Kind() != tape.Array {
		m.Say(message.ReasoningPart, reasoning)
	}
	for _, thought := range reasoning.Items() {
		m.Say(message.ReasoningPart, thought)
	}
	m.SayContent(text)
	c.Add(m, in.response())
}

// Flush adds the streamed text that has come.
func (r *describedReader) Flush() {
	if c, turn := r.stream.conversation, r.stream.turn; c != nil && !c.Trace().Ended && r.stream.text.Len()+r.stream.reasoning.Len() > 0 {
		c.TakeUp()
		turn.Text, turn.Reasoning = c.Hold(r.stream.text.String()), c.Hold(r.stream.reasoning.String())
		c.Turn(turn)
	}
	r.stream = pieces{}
}

// FlushFinished shows a live log's answer when it has gone quiet.
func (r *describedReader) FlushFinished() { r.Flush() }

// addMessage adds a message in any dialect.
func (r *describedReader) addMessage(c *message.Conversation, value tape.Value, in setting) {
	d, _ := r.host.Detector().DialectOf(value)
	if d == nil {
		r.host.Account(value, engine.Malformed("the map's message is in no known shape"))
		return
	}
	m := &r.message
	m.Reset(value)
	d.Decode(value, m)
	m.Time = cmp.Or(m.Time, in.time)
	c.Add(m, in.response())
}
