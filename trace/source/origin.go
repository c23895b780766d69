package source

import (
	"sort"
	"strconv"
	"strings"
	"sync"
)

// The text that is scanned may be made from the user's files: converted, joined or sorted.
// It then says where its records came from: marks in it give their lines, and a list beside it their files.

// mark opens a line that holds the number of the next line, and perhaps why that one could not be read.
const mark = "\x1fline "

func appendMark(out []byte, line int, cause string) []byte {
	out = strconv.AppendInt(append(out, mark...), int64(line), 10)
	if cause != "" {
		out = append(append(out, ' '), strings.ReplaceAll(cause, "\n", " ")...)
	}
	return append(out, '\n')
}

func (s *scanner) takeMark(line string) {
	number, cause, isBroken := strings.Cut(line[len(mark):], " ")
	next, _ := strconv.Atoi(number)
	if isBroken {
		s.line = next
		s.broken(0, cause)
	}
	s.finishLine(len(line))
	s.line, s.skipping = next, nothing
}

// files are the offsets of a log at which its text begins to come from another file.
type files struct {
	mutex  sync.RWMutex
	starts []int64
	names  []string
}

func (f *files) add(start int64, name string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if len(f.names) == 0 || f.names[len(f.names)-1] != name {
		f.starts, f.names = append(f.starts, start), append(f.names, name)
	}
}

// NameAt is the file that the text at an offset came from. It is safe to call while the scan goes on.
func (l *Log) NameAt(offset int64) string {
	f := l.files
	if f == nil {
		return l.name
	}
	f.mutex.RLock()
	defer f.mutex.RUnlock()
	after := sort.Search(len(f.starts), func(i int) bool { return f.starts[i] > offset })
	if after == 0 {
		return l.name
	}
	return f.names[after-1]
}

// IsRearranged reports that the log's records do not come in the order of one file's lines.
func (l *Log) IsRearranged() bool { return l.files != nil }

// IsTable reports a file that was converted before it was scanned: CSV, or a cassette.
func (l *Log) IsTable() bool { return l.scanner.marked && l.files == nil }
