package analyze_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace/format"
)

// liftReport is a log in which three ski lifts are looked up. Each result is "call:payload", in order of arrival.
func liftReport(answer string, results ...string) string {
	var calls []string
	for i, lift := range []string{"Alpe", "Brava", "Corno"} {
		calls = append(calls, fmt.Sprintf(`{"id":"c%d","function":{"name":"lift","arguments":"{\"lift\":\"%s\"}"}}`, i+1, lift))
	}
	log := `[{"role":"user","content":"Queues?"},{"role":"assistant","tool_calls":[` + strings.Join(calls, ",") + `]}`
	for _, result := range results {
		call, payload, _ := strings.Cut(result, ":")
		log += fmt.Sprintf(`,{"role":"tool","tool_call_id":"c%s","content":%q}`, call, payload)
	}
	return log + fmt.Sprintf(`,{"role":"assistant","content":%q}]`, answer)
}

func judgeLog(t *testing.T, log string) *analyze.Judge {
	t.Helper()
	traces, err := format.ReadString("log.json", log)
	if err != nil {
		t.Fatal(err)
	}
	judge := analyze.NewJudge(traces[0])
	judge.Update()
	return judge
}

func TestAttributionNamesThePattern(t *testing.T) {
	inOrder := []string{"1:140 waiting", "2:265 waiting", "3:980 waiting"}
	for _, c := range []struct {
		log, message string
		want         []string
	}{
		{liftReport("Alpe 140, Brava 265, Corno 980.", inOrder...), "", nil},
		{
			liftReport("Alpe: 265\nBrava: 140", inOrder...),
			`This sentence is about call 1 (lift Alpe), but "265" comes from call 2 (lift Brava).`,
			[]string{"misattributed-value c1 swap", "misattributed-value c2 swap"},
		},
		{
			liftReport("Alpe: 265\nBrava: 980\nCorno: 140", inOrder...), "",
			[]string{"misattributed-value c1 rotation", "misattributed-value c2 rotation", "misattributed-value c3 rotation"},
		},
		{
			liftReport("Alpe: 980\nBrava: 265\nCorno: 140", inOrder[2], inOrder[1], inOrder[0]), "",
			[]string{"misattributed-value c1 paired by position", "misattributed-value c3 paired by position"},
		},
		{liftReport("Alpe: 265\nBrava: 265", inOrder...), "", []string{"misattributed-value c1 taken from a sibling"}},
		{
			liftReport("Corno has 415 waiting.", inOrder[0], inOrder[1], "3:Error: offline"),
			`This sentence is about call 3 (lift Corno), which failed, and "415" is in no result.`,
			[]string{"unsupported-value c3 after a failed call"},
		},
		{liftReport("Corno has 415 waiting.", inOrder[:2]...), "", []string{"missing-result c3", "unsupported-value c3 without a result"}},
		{
			liftReport("Done.", "1:Lift Brava is shut", "2:Lift Alpe is open", "3:Lift Corno is open"),
			`The result of call 1 (lift Alpe) answers call 2 (lift Brava): it says "Brava".`,
			[]string{"swapped-result c1 swap", "swapped-result c2 swap"},
		},
	} {
		var got, messages []string
		for _, f := range judgeLog(t, c.log).Findings() {
			if f.Rule.Name == "missing-result" {
				got = append(got, f.Rule.Name+" "+f.CallID())
			} else if f.Rule.Severity > analyze.Note {
				got = append(got, fmt.Sprint(f.Rule.Name, " ", f.CallID(), " ", f.Pattern))
				messages = append(messages, f.Explain().Message)
			}
		}
		if !slices.Equal(got, c.want) || c.message != "" && messages[0] != c.message {
			t.Errorf("%s\ngot  %q %q\nwant %q %q", c.log, got, messages, c.want, c.message)
		}
	}
}

func TestAnEchoedRequestExposesASwap(t *testing.T) {
	const log = `{"request_alias":"a","tool":"sum","arguments":{"n":1}}
{"request_alias":"b","tool":"sum","arguments":{"n":2}}
{"request_alias":"a","request":{"n":2},"result":"3"}
{"request_alias":"b","request":{"n":2},"result":"3"}
`
	findings := judgeLog(t, log).Findings()
	if len(findings) != 1 || findings[0].Rule.Name != "swapped-result" || findings[0].CallID() != "a" || findings[0].SourceCall.ID != "b" {
		t.Fatalf("got %d findings, want one swapped-result of a from b", len(findings))
	}
}

func TestTracedValuesAreCountedAndQuoted(t *testing.T) {
	for answer, want := range map[string][]string{"Brava has 1.2k waiting.": {"1.2k 1180 c2"}, "All lifts run.": nil} {
		judge := judgeLog(t, liftReport(answer, "1:140", "2:1180", "3:980"))
		turns := judge.Trace().Turns
		var got []string
		for _, o := range judge.Origins(turns[len(turns)-1]) {
			got = append(got, o.Value.Text+" "+o.Found.Text+" "+o.Result.ID)
		}
		if traced := judge.Coverage().Traced; !slices.Equal(got, want) || traced != len(want) {
			t.Errorf("%q: got %q in %d traced answers, want %q", answer, got, traced, want)
		}
	}
}
