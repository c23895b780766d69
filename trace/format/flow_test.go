package format_test

import (
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// pacedSink notes the most traces that came between two pauses.
type pacedSink struct {
	format.Sink
	since, most int
}

func (s *pacedSink) Resume()                           {}
func (s *pacedSink) Whole(*trace.Trace, format.Extent) { s.since++ }

func (s *pacedSink) Pause() bool {
	s.most, s.since = max(s.most, s.since), 0
	return true
}

func TestALongLogOfConversationsIsNotHeldBack(t *testing.T) {
	const conversations = 1200
	line := `{"id":"c","messages":[{"role":"user","content":"` + strings.Repeat("word ", 2000) + `"},{"role":"assistant","content":"Yes."}]}` + "\n"
	var sink pacedSink
	format.ReadInto(source.FromString("log", strings.Repeat(line, conversations)), format.Options{}, &sink)
	if sink.most == 0 || sink.most > conversations/2 {
		t.Errorf("%d of %d traces came at once", sink.most, conversations)
	}
}
