package format

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// sayContent adds content that is a string or a list of typed parts.
func sayContent(out *message, content tape.Value) {
	if content.Kind() != tape.Array {
		sayText(out, content)
		return
	}
	for _, block := range content.Items() {
		sayBlock(out, block)
	}
}

func sayBlock(out *message, block tape.Value) {
	switch kind := block.Get("type").Str(); {
	case block.Kind() == tape.String:
		sayText(out, block)
	case kind == "thinking" || kind == "reasoning":
		out.say(reasoningPart, block.First("thinking", "reasoning", "text"))
	case block.Has("text") || block.Has("refusal"):
		sayText(out, block.First("text", "refusal"))
	case kind != "" && out.role != trace.Assistant:
		out.attach(kind)
	}
}

// sayText adds text, and sets apart the reasoning that many models write inline.
func sayText(out *message, text tape.Value) {
	if out.role != trace.Assistant || !strings.Contains(text.Raw(), "/think") {
		out.say(textPart, text)
		return
	}
	sayWithReasoning(out, text.Text())
}

func sayWithReasoning(out *message, text string) {
	reasoning, answer := splitReasoning(text)
	out.sayLiteral(reasoningPart, reasoning)
	out.sayLiteral(textPart, answer)
}

func splitReasoning(text string) (reasoning, answer string) {
	for _, tag := range []string{"think>", "thinking>"} {
		reasoning, answer, closed := strings.Cut(text, "</"+tag)
		before, inside, opened := strings.Cut(reasoning, "<"+tag)
		// A tag in the middle of an answer is being talked about. Some templates leave out the opening one.
		switch {
		case closed && opened && strings.TrimSpace(before) == "":
			return strings.TrimSpace(inside), strings.TrimSpace(answer)
		case closed && !opened && tag == "think>" && !strings.HasSuffix(reasoning, "`"):
			return strings.TrimSpace(reasoning), strings.TrimSpace(answer)
		}
	}
	return "", text
}
