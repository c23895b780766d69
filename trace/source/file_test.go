package source_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crosswire-tui/crosswire/trace/source"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string, flag int) {
	t.Helper()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flag, 0o600)
	must(t, err)
	_, err = file.WriteString(text)
	must(t, errors.Join(err, file.Close()))
}

func newFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "log")
	write(t, path, text, os.O_EXCL)
	return path
}

// large is too big to be kept in memory, so its texts are read from the file again.
var large = strings.Repeat(`{"pad":"`+strings.Repeat("x", 500)+`"}`+"\n"+`{"a":1}`+"\n", 2500)

func TestAFileIsReadAsItsTextIs(t *testing.T) {
	for _, text := range []string{"", `{"a":1}`, large} {
		path, want := newFile(t, text), scan(t, source.FromString("log", text))
		// The size that was seen may be out of date.
		for _, size := range []int{len(text), 3, len(text) + 3} {
			log, err := source.OpenSized(path, int64(size))
			must(t, err)
			if got := scan(t, log); !slices.Equal(got, want) {
				t.Errorf("%d bytes, opened as %d: got %d records, want %d", len(text), size, len(got), len(want))
			}
		}
	}
}

func TestAMissingFileIsAProblemThatNamesIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "absent")
	_, err := source.Open(path)
	problem, _ := errors.AsType[source.Problem](err)
	if problem.Source != path || strings.Count(problem.Error(), path) != 1 {
		t.Errorf("got %v", err)
	}
}

func TestASectionKeepsItsLinesAndOffsets(t *testing.T) {
	log := source.FromString("log", `{"a":1}`+"\n"+`{"b":2}`+"\n"+`{"c":3}`+"\n")
	if got, want := scan(t, log.Section(8, 2, 16)), []string{`2 json {"b":2}`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFileMayGrowButNotChangeWhileItIsOpen(t *testing.T) {
	path := newFile(t, large)
	log, err := source.Open(path)
	must(t, err)
	defer log.Close()
	write(t, path, "more\n", os.O_APPEND)
	must(t, log.Verify())
	write(t, path, "new\n"+large, os.O_TRUNC)
	if log.Verify() == nil {
		t.Error("a line was put in, and Verify says nothing")
	}
	if text, err := log.Read(0, 3); err == nil {
		t.Errorf("Read gave %q from the changed file", text)
	}
}

// await describes a followed log's next record, or else its error.
func await(log *source.Log) string {
	stuck := time.AfterFunc(30*time.Second, log.Stop)
	defer stuck.Stop()
	records, err := next(log)
	if err != nil {
		return err.Error()
	}
	return describe(records[0])
}

func TestFollowing(t *testing.T) {
	const first, second = `{"role":"user"}` + "\n", `{"b":2}` + "\n"
	for name, c := range map[string]struct {
		change func(t *testing.T, path string)
		want   string
	}{
		"grown":     {func(t *testing.T, path string) { write(t, path, second, os.O_APPEND) }, `2 json {"b":2}`},
		"truncated": {func(t *testing.T, path string) { write(t, path, second, os.O_TRUNC) }, `1 json {"b":2}`},
		"rotated": {func(t *testing.T, path string) {
			must(t, os.Rename(path, path+".1"))
			write(t, path, second, os.O_EXCL)
		}, `1 json {"b":2}`},
	} {
		t.Run(name, func(t *testing.T) {
			path := newFile(t, first)
			log, err := source.Follow(path)
			must(t, err)
			defer log.Close()
			await(log)
			c.change(t, path)
			if got := await(log); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			log.Stop()
			if got := await(log); got != io.EOF.Error() {
				t.Errorf("after Stop: got %q", got)
			}
		})
	}
}

func TestAFollowedDocumentThatIsSavedAgainIsRewritten(t *testing.T) {
	path := newFile(t, `[{"role":"user"}]`+"\n")
	log, err := source.Follow(path)
	must(t, err)
	defer log.Close()
	await(log)
	write(t, path, `[{"role":"user"},{"role":"assistant"}]`+"\n", os.O_TRUNC)
	if got := await(log); got != source.ErrRewritten.Error() {
		t.Errorf("got %q", got)
	}
}
