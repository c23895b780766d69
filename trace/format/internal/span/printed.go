package span

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/literal"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// revived reads the LangChain messages, one or a list, that json.dumps with default=str has made text of.
func revived(v tape.Value) tape.Value {
	if !isPrinted(v.At(0)) {
		return revivedMessage(v)
	}
	var list []string
	for _, item := range v.Items() {
		list = append(list, revivedMessage(item).Raw())
	}
	return v.Derive("[" + strings.Join(list, ",") + "]")
}

func isPrinted(v tape.Value) bool { return strings.HasPrefix(v.Raw(), `"content=`) }

// revivedMessage tells the class from the fields, since str leaves it out. A system message passes for the user's.
func revivedMessage(v tape.Value) tape.Value {
	if !isPrinted(v) {
		return v
	}
	read, err := literal.ReadFields(v.Str())
	if err != nil {
		return v
	}
	fields, kind := tape.Parse(read.JSON), "human"
	switch {
	case fields.Has("tool_call_id"):
		kind = "tool"
	case fields.Has("tool_calls"), fields.Has("usage_metadata"), strings.HasPrefix(fields.Get("id").Str(), "run-"):
		kind = "ai"
	}
	return v.Derive(tape.With(read.JSON, "type", tape.Quote(kind)))
}
