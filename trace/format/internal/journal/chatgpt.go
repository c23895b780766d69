package journal

import (
	"cmp"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// ChatGPT is a conversation of a data export: a tree of messages, of which one branch is shown.
var ChatGPT = &engine.Journal{
	Name:    "chatgpt",
	Summary: "ChatGPT's data export: conversations.json, or one conversation of it",
	Claims: func(record tape.Value) bool {
		return record.Get("mapping").Kind() == tape.Object && record.First("current_node", "create_time").Exists()
	},
	Open: func(h engine.Host) engine.JournalReader { return &chatGPTReader{host: h} },
}

type chatGPTReader struct {
	host           engine.Host
	toldOfBranches bool
}

func (r *chatGPTReader) Read(record tape.Value) engine.Outcome {
	branch, others := shownBranch(record)
	if branch == nil && len(others) > 0 {
		return engine.Malformed("the current node of this ChatGPT conversation is not in its mapping")
	}
	if len(others) > 0 && !startsAtRoot(branch, record.Get("mapping")) {
		return engine.Malformed("the current node of this ChatGPT conversation does not lead back to its start")
	}
	c := chatGPTConversation{Conversation: r.host.Start("chatgpt", trace.Promises{OmitsResults: true}, record)}
	c.Describe(record.First("conversation_id", "id", "title").Text(), "")
	for _, node := range branch {
		r.host.Account(node, c.add(node.Get("message")))
	}
	c.deliver()
	r.host.Finish(c.Conversation)
	for _, node := range others {
		r.host.Account(node, engine.Bookkeeping)
		if isChatGPTCall(node.Get("message")) && !r.toldOfBranches {
			r.toldOfBranches = true
			r.host.Note(record.Line(), "passed over the calls of branches that were edited or regenerated")
		}
	}
	return engine.Handled
}

// shownBranch is the nodes from the root to the current one, which is the last unless the record names it.
func shownBranch(record tape.Value) (branch []tape.Value, others map[string]tape.Value) {
	others = map[string]tape.Value{}
	last := ""
	for id, node := range record.Get("mapping").Members() {
		others[id] = node
		if node.Get("children").Len() == 0 {
			last = id
		}
	}
	for id := cmp.Or(record.Get("current_node").Str(), last); others[id].Exists(); {
		node := others[id]
		delete(others, id)
		branch, id = append(branch, node), node.Get("parent").Str()
	}
	slices.Reverse(branch)
	return branch, others
}

// startsAtRoot reports that a branch's first node has no parent that is lost, and is no other node's child.
func startsAtRoot(branch []tape.Value, mapping tape.Value) bool {
	if parent := branch[0].Get("parent").Str(); parent != "" {
		return mapping.Has(parent)
	}
	for _, node := range mapping.Members() {
		for _, child := range node.Get("children").Items() {
			if mapping.Get(child.Str()) == branch[0] {
				return false
			}
		}
	}
	return true
}

func isChatGPTCall(m tape.Value) bool {
	recipient := m.Get("recipient").Str()
	return m.Get("author").Get("role").Str() == "assistant" && recipient != "all" && recipient != ""
}

type chatGPTConversation struct {
	*message.Conversation
	result trace.ResultEvent // is held back, since a tool may answer in several messages
}

func (c *chatGPTConversation) add(m tape.Value) engine.Outcome {
	if !m.Exists() {
		return engine.Bookkeeping
	}
	role, known := field.RoleNamed(m.Get("author").Get("role").Str())
	if !known {
		return engine.Malformed("a message has an author of an unknown role")
	}
	c.Describe("", m.Get("metadata").Get("model_slug").Str())
	content := m.Get("content")
	turn := trace.TurnEvent{Role: role, Text: c.textOf(content), Time: field.Time(m.Get("create_time")), Place: message.PlaceOf(m)}
	for _, thought := range content.Get("thoughts").Items() {
		turn.Reasoning = c.Join(turn.Reasoning, c.Span(thought.Get("content")))
	}
	if role == trace.Tool {
		if call := c.callOf(m); call != nil {
			c.addToResult(call, m, turn.Text)
			return engine.Handled
		}
		turn.Role = trace.System // ChatGPT also adds uploads and notices as a tool's messages.
	}
	if isChatGPTCall(m) {
		c.deliver()
		c.Call(trace.CallEvent{
			ID: m.Get("id").Str(), Tool: m.Get("recipient").Str(), Arguments: turn.Text,
			Time: turn.Time, Place: turn.Place, Traits: trace.FreeText | trace.Deferred,
		})
		return engine.Handled
	}
	if !turn.Text.IsEmpty() || !turn.Reasoning.IsEmpty() {
		c.deliver()
		c.Turn(turn)
	}
	return engine.Bookkeeping
}

func (c *chatGPTConversation) textOf(content tape.Value) (text trace.Span) {
	add := func(part tape.Value) {
		if part.Raw() != `""` {
			text = c.Join(text, c.Span(part))
		}
	}
	add(content.First("text", "result"))
	for _, part := range content.Get("parts").Items() {
		add(field.First(part.First("text", "asset_pointer"), part))
	}
	return text
}

// callOf is the call that a tool's message answers: the first open one of that tool, or else the latest.
func (c *chatGPTConversation) callOf(m tape.Value) *trace.Call {
	batch := c.LastBatch()
	if batch == nil || batch[0].Turn.Passed {
		return nil
	}
	tool := m.Get("author").Get("name").Str()
	for _, call := range batch {
		if call.Tool == tool && call.Result == nil && call != c.result.Call {
			return call
		}
	}
	if call := cmp.Or(c.result.Call, batch[len(batch)-1]); call.Result == nil {
		return call
	}
	return nil
}

// addToResult takes a latency only from a run of code: the times of messages are often when all of them were saved.
func (c *chatGPTConversation) addToResult(call *trace.Call, m tape.Value, text trace.Span) {
	if c.result.Call != call {
		c.deliver()
		c.result = trace.ResultEvent{Call: call, Place: message.PlaceOf(m)}
	}
	e, run := &c.result, m.Get("metadata").Get("aggregate_result")
	e.Payload = c.Join(e.Payload, text)
	if m.Get("content").Get("content_type").Str() == "system_error" || run.Get("in_kernel_exception").Exists() {
		e.Status = trace.Error
	}
	if start, end := field.Time(run.Get("start_time")), field.Time(run.Get("end_time")); start != 0 && end >= start {
		e.Duration, e.HasDuration = field.TimeBetween(start, end), true
	}
}

func (c *chatGPTConversation) deliver() {
	if c.result.Call != nil {
		c.Result(c.result)
		c.result = trace.ResultEvent{}
	}
}
