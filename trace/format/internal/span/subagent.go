package span

import (
	"slices"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// adoptSubagents moves an agent under the tool that ran it, where an instrumentation has put the two side by side.
// It is known by its model, which runs within the tool's time and is prompted with one of the tool's arguments.
func (t *spanTree) adoptSubagents() {
	if t.group.agents < 2 {
		return
	}
	byArgument := map[string][]*span{}
	for _, s := range t.group.spans {
		if s.kind != toolSpan {
			continue
		}
		call, _ := toolRunOf(s)
		for _, argument := range call.Body.Value.Members() {
			if argument.Kind() == tape.String {
				byArgument[argument.Str()] = append(byArgument[argument.Str()], s)
			}
		}
	}
	for _, s := range t.group.spans {
		prompt := slices.IndexFunc(s.messages.input, isPrompt)
		if prompt < 0 || s.parent == "" || t.ancestor(s, func(above *span) bool { return above.kind == toolSpan }) != nil {
			continue
		}
		for _, tool := range byArgument[s.messages.input[prompt].Parts[0].Body.Text()] {
			if s.liesWithin(tool) && !t.isUnder(tool, s.parent) {
				t.group.parents[s.parent] = tool.id
			}
		}
	}
}

func (t *spanTree) isUnder(s *span, ancestor string) bool {
	id := s.parent
	for i := 0; i < deepestSpan && id != "" && id != ancestor; i++ {
		id = t.group.parents[id]
	}
	return id == ancestor
}
