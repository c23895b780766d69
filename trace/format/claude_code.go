package format

import (
	"cmp"
	"hash/maphash"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var claudeCode = &journal{
	name:    "claude-code",
	summary: "Claude Code session files, subagent files and stream-json",
	claims: func(line tape.Value) bool {
		switch line.Get("type").Str() {
		case "user", "assistant":
			return line.Get("message").Has("content") && (line.Has("parentUuid") || line.Has("sessionId") || line.Has("session_id") || line.Has("uuid"))
		case "file-history-snapshot", "permission-mode", "queue-operation", "last-prompt", "stream_event", "rate_limit_event":
			return true
		case "summary":
			return line.Has("leafUuid")
		case "system", "result":
			return line.Has("subtype") && line.Has("session_id") || line.Has("parentUuid")
		}
		return line.Has("parentUuid")
	},
	open: func(r *reader) journalReader { return &claudeReader{reader: r, agents: map[claudeKey]*claudeAgent{}} },
}

var claudePromises = trace.Promises{IDs: true, JSONArguments: true, CompletionOrder: true, Times: true, ApprovalInTimes: true}

type claudeReader struct {
	*reader
	agents  map[claudeKey]*claudeAgent
	latest  *claudeAgent // the main agent of the last line
	message message
}

// claudeKey names the main agent of a session, or one of its subagents.
type claudeKey struct{ session, agent string }

type claudeAgent struct {
	*conversation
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

var uuidSeed = maphash.MakeSeed()

func uuidHash(uuid tape.Value) uint64 { return maphash.String(uuidSeed, uuid.Raw()) }

func (a *claudeAgent) holds(uuid tape.Value) bool {
	_, held := a.lines[uuidHash(uuid)]
	return held
}

func (r *claudeReader) read(line tape.Value) {
	kind, uuid := line.Get("type").Str(), line.Get("uuid")
	speaks := kind == "user" || kind == "assistant" || line.Get("message").Has("role")
	compacts := kind == "system" && line.Get("subtype").Str() == "compact_boundary"
	if !speaks && !compacts && !line.Has("parentUuid") {
		return
	}
	agent := r.agentOf(line)
	if uuid.Exists() {
		// Resuming a session can write its history into the file again.
		if agent.holds(uuid) {
			return
		}
		agent.lines[uuidHash(uuid)] = claudeLine{}
	}
	if speaks {
		r.readMessage(agent, line)
	} else if compacts {
		agent.started, agent.midway = true, false
		agent.say(trace.System, agent.Hold(compacted), line)
	}
}

func (r *claudeReader) readMessage(agent *claudeAgent, line tape.Value) {
	m, inner := &r.message, line.Get("message")
	m.reset(line)
	decodeAnthropic(inner, m)
	if m.unknown {
		m.setRole(line.Get("type").Str())
		decodeAnthropicContent(inner.Get("content"), m)
	}
	m.time = timeOf(line.Get("timestamp"))
	model, hasResult := inner.Get("model").Str(), false
	for i := range m.parts {
		if p := &m.parts[i]; p.kind == resultPart {
			hasResult = true
			p.unseen = p.unseen || !agent.started || agent.midway && agent.inFirstBatch()
			if p.status == trace.Error && isClaudeCancellation(p.body.text()) {
				p.status = trace.Cancelled
			}
			p.subagent = claudeSubagent(line)
		}
	}
	switch {
	case line.Get("type").Str() == "assistant" || m.role == trace.Assistant:
		if m.role = trace.Assistant; model == "<synthetic>" {
			// No model wrote it, so it is no answer, but the conversation did go on.
			agent.MoveOn()
			m.role, model = trace.System, ""
		}
	case line.First("isMeta", "isSynthetic").Bool(), line.Get("isCompactSummary").Bool():
		m.role = trace.System
	case !hasResult:
		agent.midway = false
		agent.notePrompt(line.Get("parentUuid"))
	}
	agent.started = agent.started || !hasResult
	agent.describe("", model)
	agent.add(m, trace.NoMessage, inner.Get("id").Str())
}

// compacted stands where an agent replaced its history with a summary.
const compacted = "Conversation compacted"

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
	if earlier := a.lines[uuidHash(parent)].prompt; earlier > 0 {
		a.Rewind(int(earlier - 1))
	}
	a.lines[uuidHash(parent)] = claudeLine{prompt: int32(len(a.Trace().Turns) + 1)}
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
			main.Trace().Adopt(cmp.Or(main.Find(startedBy, false), main.taskFor(line)), agent.Trace())
		}
	}
	return agent
}

func (r *claudeReader) begin(key claudeKey, line tape.Value) *claudeAgent {
	key = claudeKey{strings.Clone(key.session), strings.Clone(key.agent)}
	agent := &claudeAgent{conversation: r.start("claude-code", claudePromises, line), lines: map[uint64]claudeLine{}}
	agent.midway = line.Get("parentUuid").Exists()
	agent.describe(cmp.Or(key.agent, key.session), "")
	r.agents[key] = agent
	agent.release = func() {
		if delete(r.agents, key); r.latest == agent {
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
	main.sidechains = append(main.sidechains, agent)
	main.Trace().Adopt(main.taskFor(line), agent.Trace())
	return agent
}

// taskFor is the open call whose prompt a subagent's first line repeats, or nil.
func (a *claudeAgent) taskFor(first tape.Value) *trace.Call {
	t := a.Trace()
	prompt := blocksBody(first.Get("message").Get("content")).text()
	for _, call := range a.lastBatch() {
		if t.Subagent(call) == nil && prompt != "" && tape.Parse(t.Text(call.Arguments)).Get("prompt").Str() == prompt {
			return call
		}
	}
	return nil
}
