package field

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// Provider is the label of whoever served the model, whatever the log calls it.
const Provider = "provider"

// Labels finds what a record says of its run: the fields that usually tell, and all that is in its metadata.
func Labels(record tape.Value, note func(name, value string)) {
	for key, v := range record.Members() {
		switch key {
		case "provider", "model_provider", "app_version", "cli_version", "copilotVersion", "originator", "release",
			"service", "service_name", "tenant", "tenant_id", "host", "hostname", "env", "environment", "region", "deployment":
			noteLabels(key, v, 1, note)
		case "version":
			if v.Kind() == tape.String { // A number is the version of the log's format.
				Label(key, v, note)
			}
		case "kubernetes":
			noteLabels(key, v, 2, note)
		case "metadata", "labels", "tags", "resource", "resource_attributes":
			if v.Kind() != tape.Array && !isOneStep(record) {
				Metadata(v, note)
			}
		}
	}
}

// isOneStep reports a message, a call or a result, whose metadata is its own and not the run's.
func isOneStep(record tape.Value) bool {
	return record.First("role", "parts", "tool_call_id", "tool_calls", "arguments").Exists() || record.Has("content") && !record.Has("messages")
}

// Metadata takes all that is in an object, which may be written as a string.
func Metadata(v tape.Value, note func(name, value string)) { noteLabels("", v.Unfold(), 2, note) }

// noteLabels names what is within an object by its path, down to some depth.
func noteLabels(name string, v tape.Value, depth int, note func(name, value string)) {
	if v.Kind() != tape.Object {
		Label(name, v, note)
		return
	}
	if depth == 0 {
		return
	}
	for key, member := range v.Members() {
		if name != "" {
			key = name + "." + key
		}
		noteLabels(key, member, depth-1, note)
	}
}

var (
	// carriers are what exporters put before a name of the user's.
	carriers = []string{
		"attributes.", "resourceAttributes.", "langfuse.trace.", "langsmith.", "ai.telemetry.", "traceloop.association.properties.", "metadata.",
	}
	// ofOneCall start the names of what describes a single span.
	ofOneCall = []string{
		"gen_ai.", "llm.", "ai.", "tool.", "openinference.", "traceloop.", "langfuse.observation.", "gcp.vertex.", "logfire.", "otel.", "span.",
		"scope.", "code.", "exception.", "error", "internal.", "langgraph_", "checkpoint_", "ls_", "net.", "network.", "http.response.", "http.status",
	}
	// unfit are in the names of credentials, which gateways put in their metadata, and of what was said or counted.
	unfit = []string{
		"key", "token", "secret", "passw", "credential", "auth", "cookie", "headers", "signature", "dsn", "command",
		"input", "output", "prompt", "message", "content", "query", "question", "answer", "result", "title", "description", "usage",
	}
	providerNames = []string{"model_provider", "ls_provider", "gen_ai.provider.name", "gen_ai.system", "llm.provider", "llm.system", "ai.model.provider"}
)

// ProviderNames lists what logs call the provider, the most telling first.
func ProviderNames() []string { return providerNames }

// Label takes one named value, unless it is a credential, prose, or about a single call.
func Label(name string, v tape.Value, note func(name, value string)) {
	if !v.Exists() || v.Kind() >= tape.Array {
		return
	}
	for _, carrier := range carriers {
		name = strings.TrimPrefix(name, carrier)
	}
	if slices.Contains(providerNames, name) {
		name = Provider
	}
	lower := strings.ToLower(name)
	if slices.ContainsFunc(ofOneCall, func(start string) bool { return strings.HasPrefix(name, start) }) ||
		slices.ContainsFunc(unfit, func(word string) bool { return strings.Contains(lower, word) }) {
		return
	}
	// Prose has many words, and JSON or a URL may hold anything.
	const mostSpaces = 2
	if text := v.Text(); strings.Count(text, " ") <= mostSpaces && !strings.ContainsAny(text, "\n{[?") && !strings.Contains(text, "://") {
		note(name, text)
	}
}
