// Package format turns a log's records into traces. Only this package knows any format's field names.
//
// A dialect is a way to write a message, and works in every container: a list, a
// request, a request and its response, a line of its own. A journal is a log whose
// records make sense only together, such as a coding agent's session file.
package format

import (
	"slices"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// dialects are tried in order. Where several are merely plausible, the first is taken.
var dialects = []*dialect{
	hermes,
	openAIChat,
	ollama,
	openAIResponses,
	anthropic,
	gemini,
	bedrock,
	langChain,
	vercelAI,
	pydanticAI,
	openCode,
	piMessages,
	genAI,
}

// journals are tried in order, and before any dialect.
var journals = []*journal{
	crosswire,
	claudeCode,
	codex,
	codexExec,
	copilotCLI,
	geminiCLI,
	geminiCLIStream,
	openCodeRun,
	pi,
	atif,
	vercelStream,
	mcp,
	otlp,
	langfuse,
	phoenix,
	har,
	eventLog,
}

// confidence is how sure a dialect is that some JSON is its own.
type confidence uint8

const (
	foreign   confidence = iota
	plausible            // several dialects write it this way
	likely               // only a message that is certain counts for more
	certain
)

type dialect struct {
	name, summary string
	promises      trace.Promises
	// isAPI marks what a provider is sent, where a batch that is answered in part is at fault at once.
	isAPI bool
	// mergesRoles makes consecutive assistant messages one response.
	mergesRoles bool
	// claims rates one element of a message list.
	claims func(m tape.Value) confidence
	decode func(m tape.Value, out *message)
	// request finds the history in a request body. Without it, the history is under "messages".
	request func(body tape.Value) request
	// response decodes a response body, and reports whether it is one.
	response func(body tape.Value, out *reply) bool
	// stream reads a response that comes in chunks.
	stream *chunking
}

// request is what a request body says.
type request struct {
	history tape.Value // a list of messages
	system  tape.Value // instructions given apart from the history
	// previous names the response whose history the server holds, and held is set whenever it holds any.
	previous string
	held     bool
	// page marks a listing of stored items, and hasMore one that the server cut short.
	page, hasMore bool
	// snapshot marks a history that is saved again as it grows, and id is its conversation's name.
	snapshot bool
	id       string
}

// reply is what a response body says.
type reply struct {
	id, model string
	time      trace.Time
	message   message
}

type journal struct {
	name, summary string
	claims        func(record tape.Value) bool
	// needsHeader marks the claimed records that are too plain to tell the format, unless one of its others came first.
	needsHeader func(record tape.Value) bool
	// holdsMessages marks a container of any dialect's messages.
	holdsMessages bool
	open          func(*reader) journalReader
}

// journalReader reads one log's records in order. It may not keep a Value without Keep.
type journalReader interface {
	read(record tape.Value)
}

// flusher is a journalReader that holds something back until it knows that no more of it will come.
type flusher interface {
	flush()
}

// Info describes a format.
type Info struct{ Name, Summary string }

// List describes every format that Options.From can name. Readers of one producer's shapes share a name, and one has the summary.
func List() []Info {
	var list []Info
	for _, d := range dialects {
		list = append(list, Info{d.name, d.summary})
	}
	list = append(list, Info{streamName, "Streamed responses of any of these APIs, as server-sent events or NDJSON"})
	for _, j := range journals {
		list = append(list, Info{j.name, j.summary})
	}
	return slices.DeleteFunc(list, func(info Info) bool { return info.Summary == "" })
}
