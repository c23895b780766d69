// Package edit changes the results in a history, each in its format's own fields, and leaves every
// other byte as it is. It serves package repair, and is not part of the supported Go API.
package edit

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// Batch is what must answer a turn's calls, in order.
type Batch struct {
	Turn    *trace.Turn
	Replies []Reply
	// Gather puts the replies directly after the calls. Otherwise each stays where it is, and new ones follow the last.
	Gather bool
}

// Reply is a result under its call's ID.
type Reply struct {
	Call *trace.Call
	// Result is nil for an error result that is to be made, which says Failure.
	Result  *trace.Result
	Failure string
	Anchor  bool // add the call's tool and arguments to the payload
}

// spelling is how a format writes results.
type spelling struct {
	idKey, payloadKey, textType string
	// holder is the object of a record that is a result, or whose content lists results.
	holder func(record tape.Value) tape.Value
	// inBlocks marks results that are blocks of a user message.
	inBlocks bool
	// makesCalls and isResult tell a holder, or one of its blocks, that is written as the provider takes it.
	makesCalls, isResult func(tape.Value) bool
	// failure is an error result, given the JSON of its call, or empty if such a call can have none.
	failure func(call tape.Value, id, text string) string
	// wrap makes a record of results, given the record that it will follow.
	wrap func(results []string, after tape.Value) string
	// linked marks records that name their parent.
	linked bool
	// session marks an agent's own file, in which lines of bookkeeping name calls too.
	session bool
}

var spellings = map[string]*spelling{
	"openai-chat": &openAIChat, "openai-responses": &openAIResponses, "anthropic": &anthropic, "claude-code": &claudeCode, "codex": &codex,
}

// Formats lists the formats that can be edited.
func Formats() []string { return slices.Sorted(maps.Keys(spellings)) }

// Editor collects the changes to one log. They take effect together.
type Editor struct {
	text    string
	records map[int]*record // by offset
	links   links

	blocks map[*trace.Result]tape.Value
	traces []*trace.Trace
	unread map[string]int // the line of each ID that stands outside the calls and results; filled on demand
}

// New begins to edit the text that some traces were read from.
func New(text string) *Editor {
	return &Editor{text: text, records: map[int]*record{}, blocks: map[*trace.Result]tape.Value{}}
}

// NewWithTraces is New, given all the traces of the text. Its editor also refuses to add or
// remove a result whose ID stands in a part of the text that is in none of them.
func NewWithTraces(text string, traces []*trace.Trace) *Editor {
	e := New(text)
	e.traces = traces
	return e
}

// Why a change cannot be made.
var (
	errNotJSON  = errors.New("its message is not plain JSON in the file")
	errResponse = errors.New("its call stands in a response, not in a history")
	errNoResult = errors.New("a call of this kind has no error result")
	errForeign  = errors.New("its calls or results are not written as the provider takes them, so they may be misread")
	errNoID     = errors.New("it has no ID, so its call may be one that was not recognised")
	errSaid     = errors.New("it is part of what the assistant said")
)

// Remove takes a result out.
func (e *Editor) Remove(t *trace.Trace, result *trace.Result) error {
	s := spellings[t.Format]
	r, own, err := e.locate(t, s, result)
	switch {
	case err != nil:
		return err
	case r.holder.Get("role").Str() == "assistant":
		return errSaid
	case result.Call == nil && result.ID == "":
		return errNoID
	case result.Call == nil:
		err = e.checkUnmentioned(result.ID)
	}
	if err == nil {
		r.replace(own, "")
	}
	return err
}

// Answer gives a batch its replies. After an error nothing has changed.
func (e *Editor) Answer(t *trace.Trace, b Batch) error {
	s := spellings[t.Format]
	last, err := e.recordOfCall(s, b.Turn.Calls[len(b.Turn.Calls)-1])
	if err != nil {
		return err
	}
	replies, err := e.spell(t, s, b)
	if err != nil {
		return err
	}
	for _, call := range b.Turn.Calls {
		if r, err := e.recordAt(s, call.Place); err == nil && s.linked {
			e.links.join(b.Turn, r)
		}
	}
	if !b.Gather {
		last = e.keepInPlace(s, b.Turn, replies, last)
	}
	e.insertAfter(s, b, last, replies)
	return nil
}

// CheckFailure says why a call cannot be given an error result, or is nil.
func (e *Editor) CheckFailure(t *trace.Trace, call *trace.Call) error {
	s := spellings[t.Format]
	_, err := e.recordOfCall(s, call)
	if err == nil && s.failure(e.CallJSON(t, call), `""`, `""`) == "" {
		return errNoResult
	}
	return err
}

// recordOfCall is the message that makes a call, if that is one of a history.
func (e *Editor) recordOfCall(s *spelling, call *trace.Call) (*record, error) {
	r, err := e.recordAt(s, call.Place)
	if err != nil {
		return nil, err
	}
	isMember := strings.HasSuffix(strings.TrimRight(e.text[:r.start], " \t\r\n"), ":") && !e.startsLine(r)
	switch {
	case isMember || !r.holder.Has("role") && !s.makesCalls(r.holder):
		return nil, errResponse
	case !s.makesCalls(r.holder):
		return nil, errForeign
	}
	return r, nil
}

// CallJSON is the item or block that makes a call, or else its message. It is absent if that is not plain JSON.
func (e *Editor) CallJSON(t *trace.Trace, call *trace.Call) tape.Value {
	r, err := e.recordAt(spellings[t.Format], call.Place)
	if err != nil {
		return tape.Value{}
	}
	return r.callWithID(call.ID)
}

// spelled is a reply as JSON, and where it stands now if it is not new.
type spelled struct {
	json   string
	record *record
	own    tape.Value
	placed bool
}

func (e *Editor) spell(t *trace.Trace, s *spelling, b Batch) ([]*spelled, error) {
	var replies []*spelled
	for _, reply := range b.Replies {
		next, err := e.spellReply(t, s, reply)
		if err != nil {
			return nil, err
		}
		if reply.Anchor {
			payload := tape.Parse(next.json).Get(s.payloadKey)
			next.json = tape.With(next.json, s.payloadKey, anchored(payload, s.textType, reply.Call.Tool, t.Text(reply.Call.Arguments)))
		}
		replies = append(replies, next)
	}
	return replies, nil
}

func (e *Editor) spellReply(t *trace.Trace, s *spelling, reply Reply) (*spelled, error) {
	id := tape.Quote(reply.Call.ID)
	if reply.Result == nil {
		json := s.failure(e.CallJSON(t, reply.Call), id, tape.Quote(reply.Failure))
		if json == "" {
			return nil, errNoResult
		}
		return &spelled{json: json}, e.checkUnmentioned(reply.Call.ID)
	}
	r, own, err := e.locate(t, s, reply.Result)
	if err != nil {
		return nil, err
	}
	json := own.Raw()
	if reply.Result.ID != reply.Call.ID {
		json = tape.With(json, s.idKey, id)
	}
	return &spelled{json: json, record: r, own: own}, nil
}

// keepInPlace changes the results that exist where they stand, and returns the last record of the batch.
func (e *Editor) keepInPlace(s *spelling, turn *trace.Turn, replies []*spelled, last *record) *record {
	var lastReply *spelled
	for _, reply := range replies {
		if reply.record == nil {
			continue
		}
		reply.record.replace(reply.own, reply.json)
		if reply.placed = true; reply.record.start >= last.start {
			last, lastReply = reply.record, reply
		}
		if s.linked {
			e.links.join(turn, reply.record)
		}
	}
	if !s.inBlocks || s.linked || lastReply == nil {
		return last
	}
	blocks := []string{lastReply.json}
	for _, reply := range replies {
		if !reply.placed {
			blocks, reply.placed = append(blocks, reply.json), true
		}
	}
	last.replace(lastReply.own, strings.Join(blocks, last.blockSeparator()))
	return last
}

func (e *Editor) insertAfter(s *spelling, b Batch, last *record, replies []*spelled) {
	var blocks []string
	for _, reply := range replies {
		if reply.placed {
			continue
		}
		moved := s.wrap([]string{reply.json}, last.value)
		if reply.record != nil {
			if reply.record.holdsOnly(reply.own) {
				moved = reply.record.with(reply.own, reply.json)
			}
			reply.record.replace(reply.own, "")
		}
		if s.inBlocks && !s.linked {
			blocks = append(blocks, reply.json)
		} else {
			last.followers = append(last.followers, moved)
		}
	}
	if next := e.recordAfter(s, last); blocks != nil && next != nil && next.takesResults() {
		next.front = append(next.front, blocks...)
	} else if blocks != nil {
		last.followers = append(last.followers, s.wrap(blocks, last.value))
	}
	if s.linked && len(last.followers) > 0 {
		e.links.extend(b, last)
	}
}

// locate finds a result's own JSON. Among blocks with one ID, it is the one in the same position.
func (e *Editor) locate(t *trace.Trace, s *spelling, result *trace.Result) (*record, tape.Value, error) {
	r, err := e.recordAt(s, result.Place)
	if err != nil {
		return nil, tape.Value{}, err
	}
	if !r.content().Exists() {
		return r, r.holder, nil
	}
	if !e.blocks[result].Exists() {
		e.matchBlocks(t, s, r, result)
	}
	if !e.blocks[result].Exists() {
		return nil, tape.Value{}, errNotJSON
	}
	return r, e.blocks[result], nil
}

func (e *Editor) matchBlocks(t *trace.Trace, s *spelling, r *record, one *trace.Result) {
	byID := map[string][]tape.Value{}
	for _, block := range r.content().Items() {
		if id := block.Get(s.idKey).Text(); strings.HasSuffix(block.Get("type").Str(), "tool_result") {
			byID[id] = append(byID[id], block)
		}
	}
	first := int(one.Completed) - 1
	for first > 0 && t.Results[first-1].Place.Record == one.Place.Record {
		first--
	}
	for _, result := range t.Results[first:] {
		if result.Place.Record != one.Place.Record {
			break
		}
		if blocks := byID[result.ID]; len(blocks) > 0 {
			e.blocks[result], byID[result.ID] = blocks[0], blocks[1:]
		}
	}
}
