package source_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// next is the records that have come in, parsed.
func next(log *source.Log) ([]source.Record, error) {
	scanned, err := log.Next(nil)
	var records []source.Record
	for _, record := range scanned {
		records = record.Parse(records, new(tape.Doc))
	}
	return records, err
}

func describe(r source.Record) string {
	kinds := []string{source.JSON: "json", source.Prose: "prose", source.Broken: "broken", source.Sketch: "sketch", source.ArrayStart: "start", source.ArrayEnd: "end"}
	text := r.Text
	switch r.Kind {
	case source.JSON:
		text = r.Prefix + tape.Canonical(r.Value.Raw())
	case source.Broken:
		text = r.Cause
	}
	return strings.TrimSpace(fmt.Sprintf("%d %s %.80s", r.Line, kinds[r.Kind], text))
}

// scan describes all of a log's records, and checks that each can be read again at its offset.
func scan(t *testing.T, log *source.Log) []string {
	t.Helper()
	defer log.Close()
	var got []string
	for {
		records, err := next(log)
		for _, record := range records {
			got = append(got, describe(record))
			if again, err := log.Read(record.Offset, len(record.Text)); again != record.Text {
				t.Errorf("line %d is read again as %.80q (%v)", record.Line, again, err)
			}
		}
		if errors.Is(err, io.EOF) {
			return got
		}
		if err != nil {
			return append(got, err.Error())
		}
	}
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	w.Close()
	return out.String()
}

func TestRecordsAreTheSameHoweverTheBytesArrive(t *testing.T) {
	const twoLines = `{"a":1}` + "\n" + `{"b":2}` + "\n"
	two := []string{`1 json {"a":1}`, `2 json {"b":2}`}
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"nothing":             {"", nil},
		"lines":               {twoLines, two},
		"no last line break":  {strings.TrimSpace(twoLines), two},
		"a mark and CRLF":     {"\ufeff" + strings.ReplaceAll(twoLines, "\n", "\r\n"), two},
		"gzip":                {gzipped(twoLines), two},
		"UTF-16":              {strings.Join(strings.Split(twoLines, ""), "\x00") + "\x00", two},
		"two on a line":       {`{"a":1}{"b":2}`, []string{`1 json {"a":1}`, `1 json {"b":2}`}},
		"indented":            {"\n{\n  \"a\": 1\n}\n" + `{"b":2}`, []string{`2 json {"a":1}`, `5 json {"b":2}`}},
		"a logger's prefix":   {`[main] INFO {"a":1}` + "\n", []string{`1 json [main] INFO {"a":1}`}},
		"a prefix on each":    {"web | {\nweb |   \"a\": 1\nweb | }\n", []string{`1 json web | {"a":1}`}},
		"prose":               {"It fails [often] {why?}\n" + `{"a":1}`, []string{"1 prose It fails [often] {why?}", `2 json {"a":1}`}},
		"Python":              {"{'a': None, 'b': True}\n", []string{`1 json {"a":null,"b":true}`}},
		"parts left out":      {"See:\n" + `{"role": ... or ?}`, []string{"1 prose See:", "2 sketch"}},
		"a container's parts": {"0 stdout P {\"a\"\n0 stdout F :1}\n0 stdout F {\"b\":2}\n", []string{`1 json 0 {"a":1}`, `3 json 0 {"b":2}`}},
		"a cut line":          {`{"a":` + "\n" + `{"b":2}` + "\n", []string{"1 broken the JSON is cut off at the end of the line", two[1]}},
		"a lost start":        {`x","a":1}` + "\n" + `{"b":2}`, []string{"1 broken the line starts in the middle of a JSON record", two[1]}},
		"a bad line":          {`{"a":1}` + "\n" + `{"b" 2}`, []string{two[0], "2 broken invalid JSON at column 6: expected ':', found '2'"}},
		"too deep":            {strings.Repeat("[", 2000), []string{"1 broken the JSON is nested more than 1000 levels deep"}},
		"cut gzip":            {gzipped(twoLines)[:6], []string{"log: the gzip data is cut off"}},
		"binary":              {"SQLite format 3\x00", []string{"log: this is binary data, not a log (a SQLite database: export the conversation as JSON first)"}},
	} {
		t.Run(name, func(t *testing.T) {
			if got := scan(t, source.FromString("log", c.text)); !slices.Equal(got, c.want) {
				t.Errorf("in memory: got %q, want %q", got, c.want)
			}
			trickle := iotest.OneByteReader(strings.NewReader(c.text))
			if got := scan(t, source.FromReader("log", trickle)); !slices.Equal(got, c.want) {
				t.Errorf("a byte at a time: got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAHugeArrayComesAnElementAtATime(t *testing.T) {
	opening := "[\n" + `{"a":1}` + strings.Repeat(" ", 5<<20) + ",\n" + `{"b":2}`
	for ending, last := range map[string]string{"\n]": "4 end ]", "\n": "4 broken the array is cut off"} {
		want := []string{"1 start", `2 json {"a":1}`, `3 json {"b":2}`, last}
		if got := scan(t, source.FromString("log", opening+ending)); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFailedReadComesAfterWhatWasRead(t *testing.T) {
	input := io.MultiReader(strings.NewReader(`{"a":1}`+"\n"), iotest.ErrReader(errors.New("the disk is gone")))
	want := []string{`1 json {"a":1}`, "log:2: the disk is gone"}
	if got := scan(t, source.FromReader("log", input)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSaveCopiesTheBytesAsTheyCame(t *testing.T) {
	packed := gzipped(`{"a":1}`)
	for _, log := range []*source.Log{source.FromString("log", packed), source.FromReader("log", strings.NewReader(packed))} {
		var saved strings.Builder
		log.Save(&saved)
		scan(t, log)
		if saved.String() != packed {
			t.Errorf("got %q, want %q", saved.String(), packed)
		}
	}
}

func TestFindJSON(t *testing.T) {
	for text, want := range map[string]string{
		`[worker 3] sent {"a":[1]} in 4 ms`: `{"a":[1]}`,
		`got {'a': False}`:                  `{"a":false}`,
		`cut {"a":`:                         "",
		"no [JSON] {here}":                  "",
	} {
		if got := tape.Canonical(source.FindJSON(text)); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
