package message

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// SayContent adds content that is a string or a list of typed parts.
func (m *Message) SayContent(content tape.Value) {
	if content.Kind() != tape.Array {
		m.SayText(content)
		return
	}
	for _, block := range content.Items() {
		m.SayBlock(block)
	}
}

// SayBlock adds one typed part of a message's content.
func (m *Message) SayBlock(block tape.Value) {
	switch kind := block.Get("type").Str(); {
	case block.Kind() == tape.String:
		m.SayText(block)
	case kind == "thinking" || kind == "reasoning" || kind == "redacted_thinking":
		m.Reasons = true
		m.Say(ReasoningPart, block.First("thinking", "reasoning", "text"))
	case block.Has("text") || block.Has("refusal"):
		m.SayText(block.First("text", "refusal"))
	case kind != "" && m.Role != trace.Assistant:
		m.Attach(kind)
	}
}

// SayText adds text, and sets apart the reasoning that many models write inline.
func (m *Message) SayText(text tape.Value) {
	if m.Role != trace.Assistant || !strings.Contains(text.Raw(), "/think") {
		m.Say(TextPart, text)
		return
	}
	m.sayWithReasoning(text.Text())
}

func (m *Message) sayWithReasoning(text string) {
	reasoning, answer := SplitReasoning(text)
	m.SayLiteral(ReasoningPart, reasoning)
	m.SayLiteral(TextPart, answer)
}

// SplitReasoning parts an answer from the reasoning that stands before it in tags.
func SplitReasoning(text string) (reasoning, answer string) {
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
