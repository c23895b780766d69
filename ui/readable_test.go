package ui

import (
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

const editSession = `[
{"role":"user","content":"<command-name>/tidy</command-name><command-args>the port</command-args>\n<system-reminder>Be brief.</system-reminder>"},
{"role":"assistant","tool_calls":[{"id":"c1","type":"function","function":{"name":"change","arguments":"{\"path\":\"a.go\",\"oldText\":\"port := 80\",\"newText\":\"port := 8443\"}"}}]},
{"role":"tool","tool_call_id":"c1","content":"{\"checksum\":\"ab12cd34\",\"bytes\":58213}"},
{"role":"assistant","content":"## Done\n\n| File | Bytes |\n|---|---|\n| **a.go** | 58213 |\n\n~~~sh\ngo test\n~~~\nSee [the notes](http://notes.test/\u001b]8;;x)."}]`

func TestMarkdownIsRenderedInEveryPane(t *testing.T) {
	u := opensText(t, editSession).resizes(100, 48).presses("1", "G")
	for _, pane := range []string{"1", "4", "3"} {
		u.presses(pane).sees("File │ Bytes", "│ go test", `See the notes (http://notes.test/\x1b]8;;x).`).doesNotSee("## Done")
		if strings.Contains(u.screen, "\x1b]") {
			t.Errorf("pane %s passes on a log's escape", pane)
		}
	}
	u.sees("a.go │ [58213]¹")
	*u.model.Theme = *theme.Plain(true)
	u.resizes(99, 48).sees("-----+--", "a.go | [58213]^1", "| go test")
}

func TestAMatchIsMarkedInATable(t *testing.T) {
	opensText(t, editSession).presses("1", "G", "up").searches("File").presses("4").sees("│ Bytes").seesMarked("File")
}

func TestAnEditIsADiff(t *testing.T) {
	opensText(t, editSession).presses("1").searches("c1").sees("- port := 80", "+ port := 8443").
		presses("4").sees("- port := 80", "+ port := 8443").presses("r").sees(`"tool_calls"`).doesNotSee("+ port")
}

func TestASlashCommandReadsAsTypedAndKeepsItsMarkup(t *testing.T) {
	u := opensText(t, editSession).presses("1").searches("be brief").presses("4").sees("/tidy the port", "<system-reminder>")
	u.seesMarked("Be brief")
}

func TestAWrongRowOfATableKeepsItsMarks(t *testing.T) {
	const log = `[{"role":"user","content":"Weather in Oslo and Lima?"},
{"role":"assistant","tool_calls":[{"id":"a","function":{"name":"weather","arguments":"{\"city\":\"Oslo\"}"}},{"id":"b","function":{"name":"weather","arguments":"{\"city\":\"Lima\"}"}}]},
{"role":"tool","tool_call_id":"b","content":"{\"temperature\":27.4,\"sky\":\"sunny\"}"},
{"role":"tool","tool_call_id":"a","content":"{\"temperature\":3.8,\"sky\":\"snow\"}"},
{"role":"assistant","content":"| City | Temperature | Sky |\n|-|-|-|\n| Oslo | **27.4** | sunny |\n| Lima | **3.8** | snow |"}]`
	u := opensText(t, log)
	for _, pane := range []string{"1", "3"} {
		u.presses(pane).isOn("Oslo │ [27.4]²     │ [sunny]²").sees("✖", "Lima │ [3.8]¹      │ [snow]¹")
	}
}
