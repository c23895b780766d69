package journal

import (
	"cmp"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/dialect"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
	"github.com/crosswire-tui/crosswire/trace/internal/pack"
)

// ClaudeCode has an Anthropic message on each line, and its lines form a tree.
var ClaudeCode = &engine.Journal{
	Name:    "claude-code",
	Summary: "Claude Code session files, subagent files and stream-json",
	Claims: func(line tape.Value) bool {
		switch line.Get("type").Str() {
		case "user", "assistant":
			isInSession := line.Has("parentUuid") || line.Has("sessionId") || line.Has("session_id") || line.Has("uuid")
			return isInSession && line.Get("message").Has("content")
		case "file-history-snapshot", "permission-mode", "queue-operation", "last-prompt", "stream_event", "rate_limit_event":
			return true
		case "summary":
			return line.Has("leafUuid")
		case "system", "result":
			return line.Has("subtype") && line.Has("session_id") || line.Has("parentUuid")
		}
		return line.Has("parentUuid") && (line.Has("sessionId") || line.Has("isSidechain") || line.Has("message"))
	},
	// Other agents have borrowed the envelope, and a note of the system holds nothing else.
	NeedsHeader: func(line tape.Value) bool {
		isOwn := line.Has("session_id") || line.Has("isSidechain") || line.Get("subtype").Str() == "compact_boundary"
		return line.Get("type").Str() == "system" && !isOwn
	},
	Open: func(h engine.Host) engine.JournalReader {
		return &claudeReader{host: h, agents: map[claudeKey]*claudeAgent{}}
	},
}

var claudePromises = trace.Promises{IDs: true, JSONArguments: true, CompletionOrder: true, Times: true, ApprovalInTimes: true}

type claudeReader struct {
	version string // from a stream's header, which starts no conversation
	host    engine.Host
	agents  map[claudeKey]*claudeAgent
	latest  *claudeAgent // the main agent of the last line
	message message.Message
}

// claudeKey names the main agent of a session, or one of its subagents.
type claudeKey struct{ session, agent string }

type claudeAgent struct {
	*message.Conversation
	// lines maps the hash of each line's UUID to what the tree needs to know of it.
	lines      map[uint64]claudeLine
	sidechains []*claudeAgent // subagents that version 1.0 wrote into the main file
	started    bool           // a prompt, a response or a compaction has been read
	midway     bool           // its first line follows one that the file lacks, and no prompt has come since
}

type claudeLine struct {
	// prompt is 1 + the index of the turn of a prompt whose parent is this line, or 0.
	prompt int32
}

func (a *claudeAgent) holds(uuid tape.Value) bool {
	a.TakeUp()
	_, held := a.lines[idHash(uuid)]
	return held
}

func (a *claudeAgent) Pack(c *pack.Coder) {
	pack.Map(c, &a.lines, func(hash *uint64) { pack.Int(c, hash) }, func(line *claudeLine) { pack.Int(c, &line.prompt) })
	if !c.Reading || a.lines == nil {
		a.lines = map[uint64]claudeLine{}
	}
}

func (r *claudeReader) Read(line tape.Value) engine.Outcome {
	kind, uuid := line.Get("type").Str(), line.Get("uuid")
	speaks := kind == "user" || kind == "assistant" || line.Get("message").Has("role")
	compacts := kind == "system" && line.Get("subtype").Str() == "compact_boundary"
	if !speaks && !compacts && !line.Has("parentUuid") {
		if kind == "system" && line.Has("claude_code_version") {
			r.version = strings.Clone(line.Get("claude_code_version").Str())
		}
		return claudeSilence(kind)
	}
	agent := r.agentOf(line)
	agent.TakeUp()
	if uuid.Exists() {
		// Resuming a session can write its history into the file again.
		if agent.holds(uuid) {
			return engine.Bookkeeping
		}
		agent.lines[idHash(uuid)] = claudeLine{}
	}
	switch {
	case speaks:
		r.readMessage(agent, line)
	case compacts:
		agent.started, agent.midway = true, false
		// The result of the last call before a compaction is often not written, though the tool ran.
		for _, call := range agent.OpenCalls() {
			call.Traits |= trace.Compacted
			agent.Defer(call, true)
		}
		agent.Say(trace.System, agent.Hold(message.Compacted), line)
	default:
		return claudeSilence(kind)
	}
	return engine.Handled
}

// claudeSilence is the outcome of a line in which nobody speaks. Some known ones repeat calls, or hold a subagent's.
func claudeSilence(kind string) engine.Outcome {
	switch kind {
	case "system", "result", "summary", "progress", "attachment", "stream_event", "rate_limit_event",
		"file-history-snapshot", "permission-mode", "queue-operation", "last-prompt":
		return engine.Bookkeeping
	}
	return engine.Unknown
}

func (r *claudeReader) readMessage(agent *claudeAgent, line tape.Value) {
	m, inner := &r.message, line.Get("message")
	m.Reset(line)
	dialect.DecodeAnthropic(inner, m)
	if m.Unknown {
		m.SetRole(line.Get("type").Str())
		dialect.DecodeAnthropicContent(inner.Get("content"), m)
	}
	m.Time = field.Time(line.Get("timestamp"))
	model, hasResult := inner.Get("model").Str(), false
	for i := range m.Parts {
		if p := &m.Parts[i]; p.Kind == message.ResultPart {
			hasResult = true
			p.Unseen = p.Unseen || agent.mayLackCalls()
			if p.Status == trace.Error && isClaudeCancellation(p.Body.Text()) {
				p.Status = trace.Cancelled
			}
			p.Subagent = claudeSubagent(line)
		}
	}
	switch {
	case line.Get("type").Str() == "assistant" || m.Role == trace.Assistant:
		m.Role = trace.Assistant
		if model == "<synthetic>" {
			// No model wrote it, so it is no answer, but the conversation did go on.
			agent.MoveOn()
			agent.NoteRefusal(inner.Get("content").At(0).Get("text"))
			m.Role, model = trace.System, ""
		}
	case line.First("isMeta", "isSynthetic").Bool(), line.Get("isCompactSummary").Bool():
		m.Role = trace.System
	case !hasResult:
		agent.midway = false
		agent.notePrompt(line.Get("parentUuid"))
	}
	agent.started = agent.started || !hasResult
	agent.Describe("", model)
	agent.Add(m, inner.Get("id").Str())
}

// mayLackCalls reports that a result which comes now may answer a call from before the file's start.
func (a *claudeAgent) mayLackCalls() bool { return !a.started || a.midway && a.InFirstBatch() }

func claudeSubagent(line tape.Value) trace.Referral {
	id := line.Get("toolUseResult").Get("agentId").Str()
	if id == "" {
		return trace.Referral{}
	}
	return trace.Referral{ID: id, File: line.Get("sessionId").Str() + "/subagents/agent-" + id + ".jsonl"}
}

// notePrompt rewinds the branch of an earlier prompt with the same parent.
// Results and progress lines fork the tree too, so only prompts count.
func (a *claudeAgent) notePrompt(parent tape.Value) {
	if parent.Kind() == tape.Absent {
		return
	}
	if earlier := a.lines[idHash(parent)].prompt; earlier > 0 {
		a.Rewind(int(earlier - 1))
	}
	a.lines[idHash(parent)] = claudeLine{prompt: int32(len(a.Trace().Turns) + 1)}
}

func isClaudeCancellation(payload string) bool {
	head := payload[:min(len(payload), 120)]
	for _, phrase := range []string{"The user doesn't want to", "Sibling tool call errored", "Cancelled: parallel tool call", "[Request interrupted by user"} {
		if strings.Contains(head, phrase) {
			return true
		}
	}
	return false
}

func (r *claudeReader) agentOf(line tape.Value) *claudeAgent {
	key := claudeKey{session: line.First("sessionId", "session_id").Str()}
	parent, startedBy := line.Get("parentUuid"), line.Get("parent_tool_use_id").Str()
	main := r.agents[key]
	// A resumed session goes on from the same tree under a new session ID.
	if main == nil && r.latest != nil && parent.Exists() && r.latest.holds(parent) {
		main = r.latest
	}
	if startedBy == "" && !line.Get("isSidechain").Bool() {
		if main == nil {
			main = r.begin(key, line)
		}
		r.latest = main
		return main
	}
	key.agent = cmp.Or(startedBy, line.Get("agentId").Str())
	if key.agent == "" && main != nil {
		return r.sidechainOf(main, line)
	}
	agent := r.agents[key]
	if agent == nil {
		agent = r.begin(key, line)
		if main != nil {
			main.TakeUp()
			main.Trace().Adopt(cmp.Or(main.Find(startedBy, false), main.taskFor(line)), agent.Trace())
		}
	}
	return agent
}

func (r *claudeReader) begin(key claudeKey, line tape.Value) *claudeAgent {
	key = claudeKey{strings.Clone(key.session), strings.Clone(key.agent)}
	agent := &claudeAgent{Conversation: r.host.Start("claude-code", claudePromises, line), lines: map[uint64]claudeLine{}}
	agent.midway = line.Get("parentUuid").Exists()
	agent.Label("version", r.version)
	agent.Describe(cmp.Or(key.agent, key.session), "")
	r.agents[key], agent.Owner = agent, agent
	agent.OnEnd = func() {
		delete(r.agents, key)
		if r.latest == agent {
			r.latest = nil
		}
	}
	return agent
}

// sidechainOf finds an unnamed subagent by its chain of parents.
func (r *claudeReader) sidechainOf(main *claudeAgent, line tape.Value) *claudeAgent {
	if parent := line.Get("parentUuid"); parent.Exists() {
		for i := len(main.sidechains) - 1; i >= 0; i-- {
			if agent := main.sidechains[i]; !agent.Trace().Ended && agent.holds(parent) {
				return agent
			}
		}
	}
	agent := r.begin(claudeKey{main.Trace().ID, line.Get("uuid").Str()}, line)
	main.TakeUp()
	main.sidechains = append(main.sidechains, agent)
	main.Trace().Adopt(main.taskFor(line), agent.Trace())
	return agent
}

// taskFor is the open call whose prompt a subagent's first line repeats, or nil.
func (a *claudeAgent) taskFor(first tape.Value) *trace.Call {
	t := a.Trace()
	prompt := message.BlocksBody(first.Get("message").Get("content")).Text()
	for _, call := range a.LastBatch() {
		if t.Subagent(call) == nil && prompt != "" && tape.Parse(t.Text(call.Arguments)).Get("prompt").Str() == prompt {
			return call
		}
	}
	return nil
}
