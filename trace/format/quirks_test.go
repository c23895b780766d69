package format_test

import (
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace/format"
)

func quirks(t testing.TB) []txtar.File {
	var files []txtar.File
	for _, name := range []string{"testdata/quirks.txtar", "testdata/producers.txtar"} {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, archive.Files...)
	}
	return files
}

func TestQuirksAndBadInput(t *testing.T) {
	for _, file := range quirks(t) {
		t.Run(file.Name, func(t *testing.T) {
			log, want, _ := strings.Cut(string(file.Data), "=>\n")
			traces, problems := readAll(t, strings.NewReader(log), format.Options{})
			if got := strings.TrimSpace(strings.Join(append(problems, outline(traces)), "\n")); got != strings.TrimSpace(want) {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
		})
	}
}

func TestMapErrors(t *testing.T) {
	for text, want := range map[string]string{
		"# mine\nid = a\ntoll: b": `my.map:3: "toll" is not a field`,
		"id":                      "my.map:1: the field id has no path",
		"{\n\"name\": \"a\"}":     `my.map:2: "name" is not a field`,
	} {
		if err := new(format.Map).Load("my.map", text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	if err := new(format.Map).Set("id=a,toll=b"); err == nil || !strings.Contains(err.Error(), `"toll"`) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, shape := range shapes(f) {
		f.Add(render(shape.template, scenarios[len(scenarios)-1].scene))
	}
	for _, file := range quirks(f) {
		f.Add(string(file.Data))
	}
	for _, p := range pastes(f) {
		f.Add(p.text)
	}
	for _, save := range savings {
		f.Add(save(`{"tool_call_id":"1","tool":"a","arguments":{"b":[1]}}` + "\n"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		traces, err := format.ReadString("log", text)
		if len(traces) == 0 && err == nil {
			t.Error("no trace, and no word of why")
		}
		for _, read := range traces {
			for _, finding := range analyze.Check(read) {
				if e := finding.Explain(); e.Message == "" || strings.ContainsAny(e.Message+e.Cause, "\x1b\n\u009b\u202e") {
					t.Errorf("unsafe or empty message: %q", e.Message)
				}
			}
			for _, result := range read.Results {
				read.Text(result.Payload)
				read.Text(result.Place.Record)
			}
			if read.Err() != nil {
				t.Error(read.Err())
			}
		}
	})
}

func FuzzMap(f *testing.F) {
	const log = `{"run":7,"op":{"ref":"a","fn":"stock","in":{"part":"nuts"}},"all":[1,{"b":2}]}` + "\n" + `{"run":7,"op":{"ref":"a","out":385},"ms":3}`
	f.Add("id=op.ref,tool=op.fn,arguments=op.in,result=op.out,duration_ms=ms")
	f.Add("# mine\nid: op.ref\ntool = op.fn\nresult = all.#(b>1)|@pretty\nconversation = run")
	f.Add(`{"id":"op.ref","tool":"op.fn","text":"[run,op.out]"}`)
	f.Fuzz(func(t *testing.T, fields string) {
		m := new(format.Map)
		if m.Load("my.map", fields) != nil && m.Set(fields) != nil {
			return
		}
		traces, problems := readAll(t, strings.NewReader(log), format.Options{Map: m})
		if len(traces)+len(problems) == 0 {
			t.Error("no trace, and no word of why")
		}
		outline(traces)
	})
}
