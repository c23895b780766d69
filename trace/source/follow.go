package source

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// ErrRewritten ends a followed log whose file was written again from its start: what it held is superseded.
var ErrRewritten = errors.New("the file was rewritten")

// Follow opens a file and reads on as it grows, until Stop. After truncation or rotation the log goes on with the new content.
func Follow(path string) (*Log, error) {
	file, info, err := openFile(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		log := FromReader(path, file)
		log.file = file
		return log, nil
	}
	f := &follower{path: path, file: file, stopped: make(chan struct{})}
	log := FromReader(path, f)
	log.feed.follower, log.restarts, log.size = f, &f.restarts, info.Size()
	return log, nil
}

// follower polls, which also works on network and container mounts, where change events do not.
type follower struct {
	path       string
	file       *os.File
	offset     int64
	head, tail []byte // the first and last bytes read from the file
	lines      int
	given      int64 // how many bytes the log has had, of all its files
	restarts   restarts
	rotated    bool // the file that was last read lives on under another name
	caughtUp   bool // what it reads now was written after it began
	pause      time.Duration
	stopped    chan struct{}
	stopping   sync.Once
}

const (
	remembered    = 4096
	shortestPause = 5 * time.Millisecond
)

func (f *follower) stop() { f.stopping.Do(func() { close(f.stopped) }) }

func (f *follower) Read(buffer []byte) (n int, err error) {
	for last := false; ; last = f.wait() {
		if n, err = f.poll(buffer); n > 0 {
			f.pause, f.given = shortestPause, f.given+int64(n)
			return n, nil
		}
		if f.caughtUp = true; err == nil && last {
			err = io.EOF
		}
		if err != nil {
			f.file.Close()
			return 0, err
		}
	}
}

// wait pauses for a tenth of the time since the last news, within bounds. It reports a Stop.
func (f *follower) wait() (stopped bool) {
	const longestPause = 500 * time.Millisecond
	f.pause = min(max(f.pause+f.pause/10, shortestPause), longestPause)
	select {
	case <-f.stopped:
		return true
	case <-time.After(f.pause):
		return false
	}
}

func (f *follower) poll(buffer []byte) (int, error) {
	if !f.isContinuedBy(f.file) {
		return f.restart(buffer)
	}
	n, err := f.file.ReadAt(buffer, f.offset)
	if n > 0 {
		f.remember(buffer[:n])
		f.rotated = false
		return n, nil
	}
	if !errors.Is(err, io.EOF) {
		return 0, err
	}
	// Between rotation's two steps there is no file at the path.
	named, _ := os.Stat(f.path)
	if open, _ := f.file.Stat(); named == nil || named.Size() == 0 || os.SameFile(named, open) {
		return 0, nil
	}
	successor, err := os.Open(f.path)
	if err != nil {
		return 0, err
	}
	f.rotated = isStillIn(filepath.Dir(f.path), f.file)
	f.file.Close()
	f.file = successor
	return f.poll(buffer)
}

// isStillIn tells a file that was moved aside from one that another was renamed over.
func isStillIn(directory string, file *os.File) bool {
	open, _ := file.Stat()
	entries, _ := os.ReadDir(directory) // What cannot be listed is judged by its content.
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		info, _ := entry.Info()
		return os.SameFile(info, open)
	})
}

// isContinuedBy reports whether a file still starts with what has been read.
func (f *follower) isContinuedBy(file *os.File) bool {
	return bytes.Equal(readAt(file, 0, len(f.head)), f.head) && bytes.Equal(readAt(file, f.offset-int64(len(f.tail)), len(f.tail)), f.tail)
}

func readAt(file *os.File, offset int64, length int) []byte {
	buffer := make([]byte, length)
	n, _ := file.ReadAt(buffer, offset) // Too few bytes are answer enough.
	return buffer[:n]
}

func (f *follower) remember(read []byte) {
	f.offset += int64(len(read))
	f.lines += bytes.Count(read, []byte("\n"))
	f.head = append(f.head, read[:min(len(read), remembered-len(f.head))]...)
	f.tail = append(f.tail, read[max(0, len(read)-remembered):]...)
	f.tail = append(f.tail[:0], f.tail[max(0, len(f.tail)-remembered):]...)
}

// restart reads a file that has other content, once there is enough of it to tell a new version from what comes next.
func (f *follower) restart(buffer []byte) (int, error) {
	start := readAt(f.file, 0, remembered)
	if !f.rotated && !f.canTell(start) {
		return 0, nil
	}
	if !f.rotated && (f.wasDocument() || repeatsConversation(f.head, start)) {
		return 0, ErrRewritten
	}
	torn := !bytes.HasSuffix(f.tail, []byte("\n"))
	f.offset, f.lines, f.head, f.tail = 0, 0, nil, nil
	if torn {
		f.restarts.add(f.given + 1)
		return copy(buffer, "\n"), nil
	}
	f.restarts.add(f.given)
	return f.poll(buffer)
}

// canTell reports whether the start of new content holds a whole record, and goes beyond a banner that the old content had too.
func (f *follower) canTell(start []byte) bool {
	if len(start) == remembered {
		return true
	}
	hasRecord := bytes.Contains(start, []byte("\n")) || bytes.HasSuffix(start, []byte("}")) || bytes.HasSuffix(start, []byte("]"))
	onlyBanner := bytes.HasPrefix(f.head, start) && !repeatsConversation(f.head, start)
	return hasRecord && !onlyBanner
}

// wasDocument reports whether the old content was one JSON value, which can only be saved whole.
func (f *follower) wasDocument() bool {
	line, _, _ := bytes.Cut(f.head, []byte("\n"))
	opening := bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
	switch {
	case bytes.HasSuffix(opening, []byte("{")), bytes.HasSuffix(opening, []byte("[")):
		return true
	case f.lines == 0 && bytes.HasSuffix(f.tail, []byte("}")):
		return true
	}
	return f.lines <= 1 && (bytes.HasPrefix(opening, []byte("[{")) || bytes.Contains(opening, []byte(`"messages"`)))
}

// repeatsConversation reports whether two files open with the same lines, and those are more than a banner.
func repeatsConversation(old, now []byte) bool {
	same := 0
	for same < min(len(old), len(now)) && old[same] == now[same] {
		same++
	}
	if same < remembered {
		same = bytes.LastIndexByte(old[:same], '\n') + 1
	}
	return hasLogKey(string(old[:same]))
}

// restarts are the offsets of a log at which its file began anew, and so counts its lines from 1 again.
type restarts struct{ offsets atomic.Pointer[[]int64] }

func (r *restarts) list() []int64 {
	if r == nil || r.offsets.Load() == nil {
		return nil
	}
	return *r.offsets.Load()
}

func (r *restarts) add(offset int64) { r.offsets.Store(new(append(r.list(), offset))) }

func (r *restarts) has(offset int64) bool {
	_, found := slices.BinarySearch(r.list(), offset)
	return found
}
