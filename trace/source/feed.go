package source

import (
	"io"
	"sync"
	"time"

	"github.com/crosswire-tui/crosswire/internal/spool"
)

// feed takes a stream as fast as it comes, so that its producer never waits for the
// judge or the screen, and gives it back with the time at which each part arrived.
type feed struct {
	input    io.Reader
	follower *follower // the input, if it is a file that is followed
	received spool.File
	started  sync.Once

	mutex    sync.Mutex
	grown    *sync.Cond
	arrivals []arrival // of what has not been read yet
	err      error

	offset  int64
	arrived time.Time // when the part last read did; zero if it had been waiting
}

type arrival struct {
	end int64
	at  time.Time
}

func newFeed(input io.Reader) *feed {
	f := &feed{input: input}
	f.grown = sync.NewCond(&f.mutex)
	return f
}

func (f *feed) pump() {
	// A read this long found a backlog, so its time tells nothing.
	const backlog = 16 << 10
	buffer := make([]byte, 64<<10)
	for end := int64(0); ; {
		n, err := f.input.Read(buffer)
		var at time.Time
		if n < backlog && (f.follower == nil || f.follower.caughtUp) {
			at = time.Now()
		}
		if n > 0 {
			if _, failure := f.received.Write(buffer[:n]); failure != nil {
				n, err = 0, failure
			}
		}
		if end += int64(n); !f.note(arrival{end, at}, err) {
			return
		}
	}
}

func (f *feed) note(a arrival, err error) (more bool) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.err != nil {
		return false
	}
	if n := len(f.arrivals); n > 0 && a.at.Sub(f.arrivals[n-1].at).Abs() < 2*time.Millisecond {
		f.arrivals[n-1].end = a.end
	} else {
		f.arrivals = append(f.arrivals, a)
	}
	f.err = err
	f.grown.Signal()
	return err == nil
}

func (f *feed) Read(buffer []byte) (int, error) {
	f.started.Do(func() { go f.pump() })
	next, err := f.await()
	if err != nil {
		return 0, err
	}
	n, err := f.received.ReadAt(buffer[:min(int64(len(buffer)), next.end-f.offset)], f.offset)
	f.offset, f.arrived = f.offset+int64(n), next.at
	return n, err
}

func (f *feed) await() (arrival, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for {
		for len(f.arrivals) > 0 && f.arrivals[0].end <= f.offset {
			f.arrivals = f.arrivals[1:]
		}
		if len(f.arrivals) > 0 {
			return f.arrivals[0], nil
		} else if f.err != nil {
			return arrival{}, f.err
		}
		f.grown.Wait()
	}
}

func (f *feed) stop() {
	if f.follower != nil {
		f.follower.stop()
		return
	}
	// A read from a pipe cannot be interrupted, so it is left behind.
	f.note(arrival{}, io.EOF)
}
