package source

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/spool"
)

// runSize is how much text is sorted in memory at once.
const runSize = 8 << 20

// Sorter makes a copy of a log that runs newest first, with its records in the order of their times.
// It writes sorted runs to a temporary file and merges them, so it never holds the log.
type Sorter struct {
	log     *Log
	runSize int
	texts   []byte
	batch   []sortKey
	runs    []*run
	spill   spool.File
	spilled int64
	err     error
}

// sortKey places a record. All but its Start stands before its text in a run.
type sortKey struct {
	Time, Offset int64 // in the log
	Start, Size  int64 // in the texts of its batch
}

// compare reverses records of the same time, as the log did.
func (k sortKey) compare(other sortKey) int {
	return cmp.Or(cmp.Compare(k.Time, other.Time), cmp.Compare(other.Offset, k.Offset))
}

// Sorter begins a sorted copy. It must be closed.
func (l *Log) Sorter() *Sorter { return &Sorter{log: l, runSize: runSize} }

// CanBeSorted reports a whole log that will end.
func (l *Log) CanBeSorted() bool { return !l.IsSection() && (l.feed == nil || l.feed.follower == nil) }

// Add takes the log's next record.
func (s *Sorter) Add(r *Record, time int64) {
	if r.Kind == ArrayStart || r.Kind == ArrayEnd || r.Kind == Sketch {
		return
	}
	start := len(s.texts)
	s.texts = appendMark(s.texts, r.Line, r.Cause)
	if r.Kind != Broken {
		s.texts = append(append(append(s.texts, r.Prefix...), r.Text...), '\n')
	}
	s.batch = append(s.batch, sortKey{time, r.Offset, int64(start), int64(len(s.texts) - start)})
	if len(s.texts) >= s.runSize {
		s.endRun()
	}
}

// endRun writes the batch, in order, to the temporary file.
func (s *Sorter) endRun() {
	slices.SortFunc(s.batch, sortKey.compare)
	w, size := bufio.NewWriterSize(&s.spill, 64<<10), int64(0)
	for _, key := range s.batch {
		header := w.AvailableBuffer()
		for _, number := range []int64{key.Time, key.Offset, key.Size} {
			header = binary.AppendVarint(header, number)
		}
		_, _ = w.Write(header) // Flush reports a failure.
		_, _ = w.Write(s.texts[key.Start:][:key.Size])
		size += int64(len(header)) + key.Size
	}
	s.err = cmp.Or(s.err, w.Flush())
	s.runs = append(s.runs, &run{input: bufio.NewReaderSize(io.NewSectionReader(&s.spill, s.spilled, size), 16<<10)})
	s.spilled += size
	s.texts, s.batch = s.texts[:0], s.batch[:0]
}

// Finish gives the copy. From then on the log's sections are the copy's, and closing the log closes it too.
func (s *Sorter) Finish() (*Log, error) {
	sorted := &Log{name: s.log.name, pages: new(pageCache), files: new(files)}
	var memory bytes.Buffer
	out := bufio.NewWriterSize(&sorted.decoded, 64<<10)
	if s.log.IsInMemory() {
		out.Reset(&memory) // Nobody closes such a log.
	}
	err := cmp.Or(s.merge(out, sorted), out.Flush())
	if err != nil {
		sorted.Close()
		return nil, Problem{Source: s.log.name, Cause: "the log could not be put in order: " + err.Error()}
	}
	sorted.again = &sorted.decoded
	if s.log.IsInMemory() {
		sorted.again, sorted.text = bytes.NewReader(memory.Bytes()), frozen(memory.Bytes())
	}
	sorted.scanner.marked = true
	s.log.sorted.Store(sorted)
	return sorted.Section(0, 1, sorted.size), nil
}

func (s *Sorter) merge(out *bufio.Writer, sorted *Log) error {
	write := func(key sortKey, text []byte) {
		sorted.files.add(sorted.size, s.log.NameAt(key.Offset))
		sorted.size += key.Size
		_, _ = out.Write(text) // Flush reports a failure.
	}
	if s.runs == nil {
		slices.SortFunc(s.batch, sortKey.compare)
		for _, key := range s.batch {
			write(key, s.texts[key.Start:][:key.Size])
		}
		return nil
	}
	s.endRun()
	var waiting []*run // by their next records, the earliest last
	enqueue := func(r *run) {
		err := r.readKey()
		if err == nil {
			at, _ := slices.BinarySearchFunc(waiting, r, func(a, b *run) int { return b.next.compare(a.next) })
			waiting = slices.Insert(waiting, at, r)
		} else if !errors.Is(err, io.EOF) {
			s.err = cmp.Or(s.err, err)
		}
	}
	for _, r := range s.runs {
		enqueue(r)
	}
	for len(waiting) > 0 && s.err == nil {
		r := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		text := slices.Grow(s.texts[:0], int(r.next.Size))[:r.next.Size]
		_, s.err = io.ReadFull(r.input, text)
		write(r.next, text)
		enqueue(r)
	}
	return s.err
}

// Close removes the runs.
func (s *Sorter) Close() { s.spill.Close() }

// run is a sorted part of the log.
type run struct {
	input *bufio.Reader
	next  sortKey
}

func (r *run) readKey() (err error) {
	for _, number := range []*int64{&r.next.Time, &r.next.Offset, &r.next.Size} {
		*number, err = binary.ReadVarint(r.input)
		if err != nil {
			return err
		}
	}
	return nil
}
