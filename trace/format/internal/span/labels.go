package span

import (
	"maps"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// noteFacts looks at two spans of a trace: the first, for where it ran, and the root, which speaks for the whole and so comes first.
func (group *spanGroup) noteFacts(s *span) {
	isRoot := s.parent == "" && !group.rooted
	if !isRoot && len(group.parents) > 0 {
		return
	}
	var facts []trace.Fact
	note := func(name, value string) {
		facts = append(facts, trace.Fact{Name: strings.Clone(name), Value: strings.Clone(value)})
	}
	for _, pair := range s.resource.Items() {
		value := pair.Get("value")
		field.Label(pair.Get("key").Str(), field.First(otlpScalar(value), value), note)
	}
	field.Labels(s.resource, note)
	field.Metadata(s.at.Get("resource"), note)
	if isRoot {
		field.Labels(s.at, note)
		field.Metadata(field.First(s.metadata, s.attributes["metadata"]), note)
		for _, name := range slices.Sorted(maps.Keys(s.attributes)) {
			if !isInList(name) && name != "tool_call_id" {
				field.Label(name, s.attributes[name], note)
			}
		}
	}
	group.facts = append(facts, group.facts...)
}

// isInList spots a name such as "documents.0.id".
func isInList(name string) bool {
	for part := range strings.SplitSeq(name, ".") {
		if strings.Trim(part, "0123456789") == "" {
			return true
		}
	}
	return false
}

// label gives an agent the facts of its trace, in place of those of whichever span came first.
func (group *spanGroup) label(b *trace.Builder, spans []*span) {
	b.Trace().Facts = nil
	if at := slices.IndexFunc(spans, func(s *span) bool { return s.kind == modelSpan }); at >= 0 {
		s := spans[at]
		b.Label(field.Provider, field.First(s.attributes.first(field.ProviderNames()...), s.metadata.Get("ls_provider")).Str())
	}
	for _, fact := range group.facts {
		b.Label(fact.Name, fact.Value)
	}
}
