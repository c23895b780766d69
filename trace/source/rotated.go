package source

import (
	"bytes"
	"errors"
	"io"
	"os"
	"sync/atomic"
)

// OpenRotated reads files, oldest first, as one log, which has the name of the last. Size is theirs together.
func OpenRotated(paths []string, size int64) *Log {
	l := &Log{name: paths[len(paths)-1], size: size, pages: new(pageCache), files: new(files)}
	l.rotation = &rotation{log: l, paths: paths}
	l.again = &l.decoded
	return l
}

// rotation gives the text of each file in turn. One that cannot be read is a broken record, and the rest are still read.
type rotation struct {
	log   *Log
	paths []string                // that have not been opened
	file  atomic.Pointer[os.File] // the log may be closed while it is scanned
	text  io.Reader               // of that file
	given int64
	lines int // that the file has given
}

func (r *rotation) Read(buffer []byte) (n int, err error) {
	for n == 0 {
		if r.text == nil && len(r.paths) == 0 {
			return 0, io.EOF
		}
		if r.text == nil {
			r.openNext()
		}
		n, err = r.text.Read(buffer)
		r.given += int64(n)
		r.lines += bytes.Count(buffer[:n], []byte("\n"))
		if errors.Is(err, io.EOF) {
			r.closeFile()
			r.text = nil
		} else if err != nil {
			r.fail(err)
		}
	}
	return n, nil
}

func (r *rotation) openNext() {
	path := r.paths[0]
	r.paths, r.lines = r.paths[1:], -2 // A line break and a mark come first.
	r.log.files.add(r.given, path)
	text, err := r.open(path)
	if err != nil {
		r.fail(err)
		return
	}
	r.text = io.MultiReader(bytes.NewReader(appendMark([]byte("\n"), 1, "")), text)
}

func (r *rotation) open(path string) (text io.Reader, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r.file.Store(file)
	text, _, err = toText(&meter{input: file, total: &r.log.meter})
	if err != nil {
		return nil, err
	}
	text, _ = unwrapTable(text)
	head, text, err := peek(text, sniffed)
	if err != nil {
		return nil, err
	}
	if problem, refused := errors.AsType[Problem](checkIsText(path, string(head))); refused {
		return nil, errors.New(problem.Cause)
	}
	return text, nil
}

func (r *rotation) fail(err error) {
	r.closeFile()
	r.text = bytes.NewReader(appendMark([]byte("\n"), max(r.lines, 0)+1, describe(err)))
}

func (r *rotation) closeFile() {
	if file := r.file.Swap(nil); file != nil {
		file.Close()
	}
}
