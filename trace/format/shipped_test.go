package format_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// shippedLine is a line of a program's log, and when its shipper took it.
type shippedLine struct {
	at   time.Time
	text string
}

// kilnLog has a batch that is answered in reverse, an answer that swaps its figures, and a result that really came twice.
func kilnLog(ownTimes bool) []shippedLine {
	var lines []shippedLine
	for i, members := range []string{
		`"role":"user","content":"How hot are the kilns in Delft and Sevres?"`,
		`"tool_call_id":"k1","tool":"heat","arguments":{"kiln":"Delft"}`,
		`"tool_call_id":"k2","tool":"heat","arguments":{"kiln":"Sevres"}`,
		`"tool_call_id":"k2","content":{"degrees":1385}`,
		`"tool_call_id":"k1","content":{"degrees":1042}`,
		`"tool_call_id":"k1","content":{"degrees":1042}`,
		`"role":"assistant","content":"Delft is at 1385 degrees. Sevres is at 1042 degrees."`,
	} {
		at := time.Date(2026, 5, 4, 8, 0, []int{0, 1, 1, 3, 4, 5, 6}[i], 0, time.UTC)
		if ownTimes {
			members = fmt.Sprintf(`"time":%q,%s`, at.Format(time.RFC3339), members)
		}
		lines = append(lines, shippedLine{at, `{"session_id":"s",` + members + "}"})
	}
	return lines
}

func jsonString(text string) string {
	out, _ := json.Marshal(text)
	return string(out)
}

// exportOf spells each line, which is given its number, between a head and a foot.
func exportOf(head, separator, foot string, spell func(int, shippedLine) string) func([]shippedLine) string {
	return func(lines []shippedLine) string {
		var entries []string
		for i, line := range lines {
			entries = append(entries, spell(i, line))
		}
		return head + strings.Join(entries, separator) + foot
	}
}

func (l shippedLine) clock() string { return l.at.Format(time.RFC3339) }

func lokiEntry(_ int, l shippedLine) string {
	return fmt.Sprintf(`["%d",%s]`, l.at.UnixNano(), jsonString(l.text))
}

func cloudWatchEvent(i int, l shippedLine) string {
	return fmt.Sprintf(`{"eventId":"%d","timestamp":%d,"message":%s}`, i, l.at.UnixMilli(), jsonString(l.text))
}

var exports = map[string]func([]shippedLine) string{
	"prefixed": exportOf("", "\n", "\n", func(_ int, l shippedLine) string { return l.clock() + " INFO " + l.text }),
	"loki":     exportOf(`{"status":"success","data":{"resultType":"streams","result":[{"stream":{"app":"a"},"values":[`, ",", "]}]}}", lokiEntry),
	"loki streams": func(lines []shippedLine) string {
		isResult := func(l shippedLine) bool { return strings.Contains(l.text, `"degrees"`) }
		stream := exportOf(`{"stream":{},"values":[`, ",", "]}", lokiEntry)
		results := slices.DeleteFunc(slices.Clone(lines), func(l shippedLine) bool { return !isResult(l) })
		return `{"data":{"streams":[` + stream(results) + "," + stream(slices.DeleteFunc(slices.Clone(lines), isResult)) + "]}}"
	},
	"cloudwatch":       exportOf("{\n\"events\": [\n", ",\n", "\n]\n}\n", cloudWatchEvent),
	"cloudwatch pages": exportOf(`{"events":[`, "]}\n"+`{"events":[`, "]}\n", cloudWatchEvent),
	"cloudwatch lines": exportOf("", "\n", "\n", cloudWatchEvent),
	"logs insights": exportOf(`{"status":"Complete","results":[`, ",", "]}", func(_ int, l shippedLine) string {
		return fmt.Sprintf(`[{"field":"@timestamp","value":%q},{"field":"@message","value":%s}]`, l.at.Format("2006-01-02 15:04:05.000"), jsonString(l.text))
	}),
	"datadog": exportOf(`{"data":[`, ",", `],"meta":{}}`, func(i int, l shippedLine) string {
		return fmt.Sprintf(`{"id":"%d","type":"log","attributes":{"status":"info","timestamp":%q,"attributes":%s}}`, i, l.clock(), l.text)
	}),
	"elasticsearch": exportOf(`{"took":3,"hits":{"hits":[`, ",", "]}}", func(i int, l shippedLine) string {
		return fmt.Sprintf(`{"_id":"%d","_source":{"@timestamp":%q,"message":%s}}`, i, l.clock(), jsonString(l.text))
	}),
	"cloud logging": exportOf("[", ",\n", "]", func(i int, l shippedLine) string {
		return fmt.Sprintf(`{"insertId":"%d","jsonPayload":%s,"timestamp":%q}`, i, l.text, l.clock())
	}),
	"splunk": exportOf("", "\n", "\n", func(_ int, l shippedLine) string {
		return fmt.Sprintf(`{"preview":false,"result":{"_raw":%s,"_time":%q}}`, jsonString(l.text), l.clock())
	}),
	"logfmt": exportOf("", "\n", "\n", func(_ int, l shippedLine) string { return fmt.Sprintf("ts=%s level=info msg=%q", l.clock(), l.text) }),
	"csv": exportOf("\ufeffDate,Host,Content\r\n", "", "", func(_ int, l shippedLine) string {
		var row strings.Builder
		_ = csv.NewWriter(&row).WriteAll([][]string{{l.clock(), "web-1", l.text}})
		return row.String()
	}),
}

func latencies(traces []*trace.Trace) (all []time.Duration) {
	for _, t := range traces {
		for _, call := range t.Calls {
			latency, _ := call.Latency()
			all = append(all, latency)
		}
	}
	return all
}

func TestShippingChangesNoVerdict(t *testing.T) {
	bare := exportOf("", "\n", "\n", func(_ int, l shippedLine) string { return l.text })
	want, _ := readAll(t, strings.NewReader(bare(kilnLog(true))), format.Options{})
	if got := outline(want); !strings.Contains(got, "misattributed-value") || !strings.Contains(got, "duplicate-result") {
		t.Fatalf("the log as it was written gives %s", got)
	}
	check := func(t *testing.T, export func([]shippedLine) string, lines []shippedLine, newestFirst, twice bool) {
		if twice {
			lines = slices.Insert(lines, 4, lines[1:4]...)
		}
		if newestFirst {
			slices.Reverse(lines)
		}
		if twice && newestFirst {
			slices.SortStableFunc(lines, func(a, b shippedLine) int { return b.at.Compare(a.at) })
		}
		got, problems := readAll(t, strings.NewReader(export(lines)), format.Options{})
		if outline(got) != outline(want) || !slices.Equal(latencies(got), latencies(want)) {
			t.Errorf("got %s %v, want %s %v", outline(got), latencies(got), outline(want), latencies(want))
		}
		said := strings.Join(problems, "\n")
		if newestFirst && !strings.Contains(said, " first, so") || twice != strings.Contains(said, "3 records delivered twice") {
			t.Errorf("it said %q", said)
		}
	}
	for _, way := range []struct{ newestFirst, twice bool }{{}, {true, false}, {false, true}, {true, true}} {
		t.Run(fmt.Sprintf("bare %+v", way), func(t *testing.T) { check(t, bare, kilnLog(true), way.newestFirst, way.twice) })
		array := exportOf("[", ",", "]", func(_ int, l shippedLine) string { return l.text })
		t.Run(fmt.Sprintf("array %+v", way), func(t *testing.T) { check(t, array, kilnLog(true), way.newestFirst, way.twice) })
		for name, export := range exports {
			for _, ownTimes := range []bool{true, false} {
				t.Run(fmt.Sprintf("%s %+v own times %v", name, way, ownTimes), func(t *testing.T) {
					check(t, export, kilnLog(ownTimes), way.newestFirst, way.twice)
				})
			}
		}
	}
}

func TestALogThatShowsItsDirectionTooLateIsRefused(t *testing.T) {
	lines := kilnLog(true)
	slices.Reverse(lines)
	in, out := io.Pipe()
	log := source.FromReader("log", in)
	defer log.Close()
	go fmt.Fprintln(out, lines[0].text)
	var problems []source.Problem
	format.Read(log, format.Options{}, format.Hooks{
		Problem: func(p source.Problem) { problems = append(problems, p) },
		Pause: func() bool {
			for _, line := range lines[min(1, len(lines)):] {
				fmt.Fprintln(out, line.text)
			}
			lines = nil
			return out.Close() == nil
		},
	})
	if !slices.ContainsFunc(problems, func(p source.Problem) bool { return !p.Minor && strings.Contains(p.Cause, "newest first") }) {
		t.Errorf("got %v", problems)
	}
}

func TestASectionOfASortedLogIsReadAgain(t *testing.T) {
	lines := kilnLog(false)
	slices.Reverse(lines)
	for name, export := range exports {
		log := source.FromString("log", export(lines))
		var first, again []*trace.Trace
		var extent format.Extent
		format.Read(log, format.Options{}, format.Hooks{End: func(t *trace.Trace, e format.Extent) { first, extent = append(first, t), e }})
		format.Read(log.Section(extent.Start, extent.Line, extent.End), format.Options{}, format.Hooks{Begin: func(t *trace.Trace) { again = append(again, t) }})
		if len(first) != 1 || outline(again) != outline(first) || again[0].Line != first[0].Line || again[0].Calls[1].Place != first[0].Calls[1].Place {
			t.Errorf("%s: got %s, want %s", name, outline(again), outline(first))
		}
		log.Close()
	}
}
