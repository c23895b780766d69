package tap

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

type side string

const (
	client side = "client"
	server side = "server"
)

// recorder writes the log on a goroutine of its own, so that a slow or failing disk never holds up the connection.
type recorder struct {
	session  string // tells apart the taps that share a file
	complain func(error)
	wake     chan struct{}
	done     chan struct{}
	warn     func(line string) // nil once it has been called

	mutex   sync.Mutex
	waiting []heard
	size    int
	stopped bool
}

type heard struct {
	at   time.Time
	from side
	line string
}

func newRecorder(path string, complain func(error), warn func(string)) *recorder {
	r := &recorder{
		session: fmt.Sprintf("tap-%d", os.Getpid()), complain: complain, warn: warn, wake: make(chan struct{}, 1), done: make(chan struct{}),
	}
	go func() {
		defer close(r.done)
		if err := r.writeTo(path); err != nil {
			r.take(true)
			complain(fmt.Errorf("recording has stopped, and the connection goes on: %w", err))
		}
	}()
	return r
}

func (r *recorder) add(from side, line string) {
	const mostWaiting = 256 << 20
	r.mutex.Lock()
	defer r.mutex.Unlock()
	switch {
	case r.stopped || strings.TrimSpace(line) == "":
		return
	case r.size > mostWaiting:
		r.stopped = true
		r.complain(errors.New("recording has stopped, and the connection goes on: the log is written too slowly"))
	default:
		r.waiting, r.size = append(r.waiting, heard{time.Now(), from, line}), r.size+len(line)
	}
	r.nudge()
}

func (r *recorder) nudge() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// take empties the queue, and reports whether more may come.
func (r *recorder) take(stop bool) (lines []heard, more bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	lines, r.waiting, r.size, r.stopped = r.waiting, nil, 0, r.stopped || stop
	return lines, !r.stopped
}

// writeTo appends, since a client starts its server again and again with the same command.
func (r *recorder) writeTo(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	for more := true; more; {
		<-r.wake
		var lines []heard
		var text []byte
		lines, more = r.take(false)
		for _, h := range lines {
			text = r.appendRecords(text, h)
		}
		if _, err := file.Write(text); err != nil {
			return err
		}
	}
	return file.Close()
}

func (r *recorder) appendRecords(out []byte, h heard) []byte {
	record := func(key, json string) {
		out = fmt.Appendf(out, `{"time":%q,"session_id":%q,"from":%q,%q:%s}`+"\n", h.at.UTC().Format(time.RFC3339Nano), r.session, h.from, key, json)
	}
	v := tape.Parse(h.line)
	if h.from == server && r.warn != nil && !v.Has("jsonrpc") && !v.At(0).Has("jsonrpc") {
		r.warn(strings.TrimSpace(h.line))
		r.warn = nil
	}
	switch {
	case v.Kind() == tape.Object:
		record("message", v.Raw())
	case v.At(0).Exists():
		for _, message := range v.Items() {
			record("message", message.Raw())
		}
	default:
		record("text", tape.Quote(strings.TrimRight(h.line, "\r\n")))
	}
	return out
}

// close writes what is left, unless that takes too long.
func (r *recorder) close() {
	r.mutex.Lock()
	r.stopped = true
	r.mutex.Unlock()
	r.nudge()
	select {
	case <-r.done:
	case <-time.After(3 * time.Second):
		r.complain(errors.New("the end of the log could not be written in time"))
	}
}
