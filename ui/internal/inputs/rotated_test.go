package inputs

import (
	"strings"
	"testing"
)

func TestRotatedFilesAreJoined(t *testing.T) {
	for names, want := range map[string]string{
		"app.log app.log.1 app.log.10.gz app.log.2.gz b.log":        "app.log.10.gz+app.log.2.gz+app.log.1+app.log b.log",
		"app.log app.log-20260302 app.log-20260301.zst":             "app.log-20260301.zst+app.log-20260302+app.log",
		"a.jsonl.2026-03-01_23 a.jsonl.2026-03-02_00":               "a.jsonl.2026-03-01_23+a.jsonl.2026-03-02_00",
		"app-2026-03-01T10-00-00.000.log.gz app.log":                "app-2026-03-01T10-00-00.000.log.gz+app.log",
		"app.1.log ./app.log app.2.log":                             "app.2.log+app.1.log+./app.log",
		"a/app.log b/app.log.1":                                     "a/app.log b/app.log.1",
		"run.1 run.2 run.1.log run.2.log run-20260301.log":          "run.1 run.2 run.1.log run.2.log run-20260301.log",
		"run.jsonl run.1.jsonl run-2026-03-01.jsonl a.log a.log.gz": "run.jsonl run.1.jsonl run-2026-03-01.jsonl a.log a.log.gz",
	} {
		var list []Input
		for name := range strings.FieldsSeq(names) {
			in := file(name, nil)
			in.IsFile = true
			list = append(list, in)
		}
		var got []string
		for _, in := range JoinRotated(list) {
			var older string
			for _, part := range in.parts[:max(0, len(in.parts)-1)] {
				older += part.Name + "+"
			}
			got = append(got, older+in.Name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v", names, got)
		}
	}
}
