package journal

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// VSCode is a chat of VS Code: one object, or a snapshot of it followed by lines that patch it.
var VSCode = &engine.Journal{
	Name:    "vscode-copilot",
	Summary: "Copilot Chat in VS Code: an export, or a session's file",
	Claims: func(record tape.Value) bool {
		return isVSCodeChat(record) || record.Has("kind") && (isVSCodeChat(record.Get("v")) || record.Get("k").Kind() == tape.Array)
	},
	NeedsHeader: func(record tape.Value) bool { return record.Has("k") && record.Get("k").At(0).Str() != "requests" },
	Open: func(h engine.Host) engine.JournalReader {
		return &vsCodeReader{current: newCurrent(h, "vscode-copilot", trace.Promises{IDs: true})}
	},
}

func isVSCodeChat(v tape.Value) bool {
	requests := v.Get("requests")
	return requests.Kind() == tape.Array && (v.First("responderUsername", "creationDate").Exists() || requests.At(0).Has("variableData"))
}

// The kinds of patch.
const (
	vsCodeSet    = "1"
	vsCodePush   = "2" // after cutting the list at i, if that is given
	vsCodeDelete = "3"
)

type vsCodeReader struct {
	current
	chat     tape.Value // names the chat, and has its place
	requests []*vsCodeRequest
	added    int // how many of the requests are in the trace. The others may still be patched.
}

// vsCodeRequest is a prompt with all that the agent did about it.
type vsCodeRequest struct {
	fields map[string]tape.Value
	shown  []tape.Value // the parts of the response, as they were on the screen
}

// Read answers for all of a record, since a chat tells of each call again under other IDs, and a patch may be undone.
func (r *vsCodeReader) Read(record tape.Value) engine.Outcome {
	if flaw := flawInVSCode(record); flaw != "" {
		return engine.Malformed(flaw)
	}
	if record.Has("k") {
		return r.patch(record)
	}
	r.Flush()
	chat := record
	if !isVSCodeChat(record) {
		chat = record.Get("v")
	}
	r.chat = record.Derive(tape.Quote(chat.Get("sessionId").Str()))
	r.Conversation, r.requests, r.added = nil, nil, 0
	r.push(0, chat.Get("requests"))
	if chat == record {
		r.Flush()
	}
	return engine.Bookkeeping
}

func (r *vsCodeReader) patch(line tape.Value) engine.Outcome {
	kind, path, value := line.Get("kind").Raw(), line.Get("k"), line.Get("v")
	if path.At(0).Str() != "requests" {
		return engine.Bookkeeping
	}
	// kept is how many of a list's items the patch leaves.
	kept := func(length int) int {
		from, cuts := line.Get("i").Float()
		switch {
		case kind != vsCodePush:
			return 0
		case cuts && from >= 0 && from < float64(length):
			return int(from)
		}
		return length
	}
	index, isIndex := path.At(1).Float()
	name := path.At(2).Str()
	switch {
	case kind != vsCodeSet && kind != vsCodePush && kind != vsCodeDelete:
		return engine.Malformed("this patch is of an unknown kind")
	case !r.chat.Exists():
		return engine.Malformed("this patches a chat of VS Code, but the snapshot that begins its file is not there")
	case path.Len() == 1:
		r.push(kept(len(r.requests)), value)
	case !isIndex || index < 0 || index >= float64(len(r.requests)):
		return engine.Malformed("this patch is of a request that the log does not hold")
	case path.Len() == 2:
		r.requests[int(index)] = newVSCodeRequest(value)
	case path.Len() == 3 && name == "response":
		q := r.requests[int(index)]
		q.show(kept(len(q.shown)), value)
	case path.Len() == 3:
		r.requests[int(index)].set(name, value)
	case name == "result":
		return engine.Malformed("this patch changes part of a result, which VS Code is only known to write whole")
	}
	return engine.Bookkeeping
}

func (r *vsCodeReader) push(kept int, requests tape.Value) {
	r.requests, r.added = r.requests[:kept], min(r.added, kept)
	for _, request := range requests.Items() {
		r.requests = append(r.requests, newVSCodeRequest(request))
	}
}

func newVSCodeRequest(request tape.Value) *vsCodeRequest {
	q := &vsCodeRequest{fields: map[string]tape.Value{}}
	for name, value := range request.Members() {
		q.set(name, value)
	}
	q.show(0, request.Get("response"))
	return q
}

func (q *vsCodeRequest) set(name string, value tape.Value) {
	switch name {
	case "message", "result", "timestamp", "modelId", "modelState", "isCanceled":
		q.fields[strings.Clone(name)] = value.Keep()
	}
}

func (q *vsCodeRequest) show(kept int, parts tape.Value) {
	q.shown = q.shown[:kept]
	for _, part := range parts.Items() {
		q.shown = append(q.shown, part.Keep())
	}
}

// wasStopped reports that the user or an error ended the request.
func (q *vsCodeRequest) wasStopped() bool {
	const cancelled, failed = "2", "3"
	state := q.fields["modelState"].Get("value").Raw()
	return state == cancelled || state == failed || q.fields["isCanceled"].Bool() || q.fields["result"].Has("errorDetails")
}

// Flush adds every request, and ends the chat.
func (r *vsCodeReader) Flush() {
	for r.added < len(r.requests) {
		r.addNext()
	}
	if r.isOpen() {
		r.host.Finish(r.Conversation)
	}
}

// FlushFinished adds the requests that have their result.
func (r *vsCodeReader) FlushFinished() {
	for r.added < len(r.requests) && (r.added < len(r.requests)-1 || r.requests[r.added].fields["result"].Exists()) {
		r.addNext()
	}
}

func (r *vsCodeReader) addNext() {
	if !r.isOpen() {
		r.begin(r.chat.Str(), r.chat)
	}
	r.TakeUp()
	q := r.requests[r.added]
	r.added++
	addVSCodeRequest(r.Conversation, q)
}

func addVSCodeRequest(c *message.Conversation, q *vsCodeRequest) {
	prompt, metadata := q.fields["message"], q.fields["result"].Get("metadata")
	rounds, results := metadata.Get("toolCallRounds"), metadata.Get("toolCallResults")
	// Calls that were made at the limit of rounds run when the user goes on.
	addVSCodeResults(c, c.LastBatch(), results)
	c.Describe("", q.fields["modelId"].Str())
	c.Turn(trace.TurnEvent{
		Role: trace.User, Text: c.Span(field.First(prompt.Get("text"), prompt)), Time: field.Time(q.fields["timestamp"]), Place: message.PlaceOf(prompt),
	})
	usage, _ := field.Usage(field.First(q.fields["result"].Get("usage"), metadata))
	c.Use("", usage)
	if rounds.Len() == 0 {
		addVSCodeScreen(c, q.shown)
	}
	for i, round := range rounds.Items() {
		// A round's tools run as the next round's prompt is made.
		isDue := i < rounds.Len()-1 && results.Exists()
		addVSCodeRound(c, round, results, isDue)
	}
	if q.wasStopped() {
		c.CancelOpenCalls()
	}
}
