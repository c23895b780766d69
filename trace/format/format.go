// Package format turns a log's records into traces. Only the packages below it know any format's field names.
//
// A dialect is a way to write a message, and works in every container: a list, a
// request, a request and its response, a line of its own. A journal is a log whose
// records make sense only together, such as a coding agent's session file.
package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/crosswire-tui/crosswire/trace/format/internal/dialect"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/journal"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
	"github.com/crosswire-tui/crosswire/trace/format/internal/span"
)

// dialects are tried in order. Where several are merely plausible, the first is taken.
var dialects = []*message.Dialect{
	dialect.Hermes,
	dialect.OpenAIChat,
	dialect.Ollama,
	dialect.OpenAIAgents,
	dialect.GeminiInteractions,
	dialect.OpenAIResponses,
	dialect.Anthropic,
	dialect.Gemini,
	dialect.Bedrock,
	dialect.LangChain,
	dialect.VercelAI,
	dialect.PydanticAI,
	dialect.OpenCode,
	dialect.Pi,
	dialect.GenAI,
}

// builtInJournals reads the maps at first use. They come first, as some producers borrow another's envelope.
var builtInJournals = sync.OnceValue(func() []*engine.Journal { return append(embeddedMaps(), journals...) })

// journals are tried in order, and before any dialect.
var journals = []*engine.Journal{
	journal.Crosswire,
	journal.Recording,
	journal.ClaudeCode,
	journal.Codex,
	journal.CodexExec,
	journal.CopilotCLI,
	journal.VSCode,
	journal.ChatGPT,
	journal.GeminiCLI,
	journal.GeminiCLIStream,
	journal.OpenCodeRun,
	journal.Pi,
	journal.ATIF,
	journal.VercelStream,
	journal.MCP,
	span.OTLP,
	span.NodeConsole,
	span.Langfuse,
	span.Phoenix,
	span.Jaeger,
	span.LangSmith,
	span.LangChainEvents,
	span.OpenAIAgents,
	span.Flat,
	journal.HAR,
	journal.Events,
}

// Info describes a format.
type Info struct{ Name, Summary string }

// List describes every format that Options.From can name. Readers of one producer's shapes share a name, and one has the summary.
func List() []Info {
	var list []Info
	for _, d := range dialects {
		list = append(list, Info{d.Name, d.Summary})
	}
	list = append(list, Info{streamName, "Streamed responses of any of these APIs, as server-sent events or NDJSON"})
	for _, j := range builtInJournals() {
		list = append(list, Info{j.Name, j.Summary})
	}
	return slices.DeleteFunc(list, func(info Info) bool { return info.Summary == "" })
}

// streamName is the format that Options.From takes for a stream in any dialect.
const streamName = "sse"

// config chooses the formats that a log may be in.
func (o Options) config() (engine.Config, error) {
	journals := o.Maps.among(builtInJournals())
	c := engine.Config{AllJournals: journals, Forced: o.From, Timeout: o.Timeout, AsWritten: o.AsWritten, Limits: engine.DefaultLimits}
	switch {
	case o.Map != nil && o.From != "":
		return c, errors.New("a map and a format cannot both be given")
	case o.Map != nil:
		c.Journals = []*engine.Journal{o.Map.journal()}
		if o.Map.described != nil {
			c.Dialects, c.JournalsOnly = dialects, true
		}
		c.NoMatch, c.Trusted = "the map matches no record", true
		return c, nil
	case o.From == "":
		c.Dialects, c.Journals = dialects, journals
		c.NoMatch, c.Adviser = "no known log format", new(journal.MapGuess)
		return c, nil
	}
	c.NoMatch = "not in the format " + o.From
	c.Dialects = slices.DeleteFunc(slices.Clone(dialects), func(d *message.Dialect) bool { return d.Name != o.From })
	c.Journals = slices.DeleteFunc(slices.Clone(journals), func(j *engine.Journal) bool { return j.Name != o.From })
	switch {
	case o.From == journal.Recording.Name:
		c.Dialects, c.Journals, c.JournalsOnly = dialects, append(c.Journals, span.OTLP), true
	case o.From == streamName:
		c.Dialects = dialects
	case slices.ContainsFunc(c.Journals, func(j *engine.Journal) bool { return j.HoldsMessages && j.Summary != "" }):
		c.Dialects, c.JournalsOnly = dialects, true
	case slices.ContainsFunc(c.Journals, func(j *engine.Journal) bool { return j.HoldsMessages }):
		c.HeldDialects = dialects
		c.Journals = append(c.Journals, journal.HAR, journal.Recording)
	case len(c.Dialects) > 0 || o.From == journal.MCP.Name:
		c.Journals = append(c.Journals, journal.HAR, journal.Recording)
	case len(c.Journals) == 0:
		var names []string
		for _, info := range List() {
			names = append(names, info.Name)
		}
		return c, fmt.Errorf("unknown format %q: the formats are %s", o.From, strings.Join(names, ", "))
	}
	return c, nil
}
