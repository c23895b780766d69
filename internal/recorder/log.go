package recorder

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

const formatVersion = 1

type kind string

const (
	startKind      kind = "start"
	exchangeKind   kind = "exchange"
	spansKind      kind = "spans"
	unrecordedKind kind = "unrecorded"
)

// line is one line of the recording. It is not given to encoding/json, which would scan each body again while a client waits.
type line struct {
	kind   kind
	time   time.Time
	fields []field
}

// field is left out if its JSON is empty.
type field struct{ name, json string }

func stamp(t time.Time) string { return t.UTC().Format(`"2006-01-02T15:04:05.000000000Z"`) }

func quoted(text string) string {
	if text == "" {
		return ""
	}
	return tape.Quote(text)
}

func unrecorded(at time.Time, path, cause string) line {
	return line{unrecordedKind, at, []field{{"path", tape.Quote(path)}, {"cause", tape.Quote(cause)}}}
}

func (l line) encode() []byte {
	size := 256
	for _, f := range l.fields {
		size += len(f.json)
	}
	out := fmt.Appendf(make([]byte, 0, size), `{"crosswire_recording":%d,"kind":%q,"time":%s`, formatVersion, l.kind, stamp(l.time))
	for _, f := range l.fields {
		if f.json != "" {
			out = append(out, `,"`+f.name+`":`...)
			out = append(out, f.json...)
		}
	}
	return append(out, "}\n"...)
}

// log writes whole lines. It stops at the first failure, since that may have left half of one.
type log struct {
	out      io.Writer
	complain func(error)
	lines    atomic.Int64

	mutex   sync.Mutex
	failure error
	closed  bool
}

func (l *log) write(entry line) {
	text := entry.encode()
	l.lines.Add(1)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.failure != nil || l.closed {
		return
	}
	if _, err := l.out.Write(text); err != nil {
		l.failure = err
		l.complain(fmt.Errorf("recording has stopped, and requests go on: %w", err))
	}
}

func (l *log) close() error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.closed = true
	return l.failure
}
