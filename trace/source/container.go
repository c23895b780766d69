package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// A container runtime wraps each line of a program's output, and cuts long ones at 16 KB.

// fragment is a line of a runtime's log.
type fragment struct {
	time, text string
	partial    bool
}

// dockerFragment reads {"log":"text\n","stream":"stdout","time":"..."}.
func dockerFragment(line string) (fragment, bool) {
	record := tape.Parse(line)
	text, whole := strings.CutSuffix(record.Get("log").Str(), "\n")
	// Log shippers use the same key, for lines that they have already joined.
	return fragment{record.Get("time").Str(), text, !whole && len(text) >= 8<<10 && !tape.Parse(text).Exists()}, record.Has("log")
}

// criFragment reads "TIME stdout F text", where P in place of F marks a part.
func criFragment(line string) (fragment, bool) {
	fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 4)
	if len(fields) < 4 || fields[1] != "stdout" && fields[1] != "stderr" || fields[2] != "F" && fields[2] != "P" {
		return fragment{}, false
	}
	return fragment{fields[0], fields[3], fields[2] == "P"}, true
}

// unwrapContainer returns the program's own output, if input is a runtime's log. Lines keep their numbers.
func unwrapContainer(input io.Reader) (_ io.Reader, unwrapped bool, err error) {
	head, input, err := peek(input, 48)
	read := criFragment
	if bytes.HasPrefix(head, []byte(`{"log":"`)) {
		read = dockerFragment
	} else if _, isCRI := criFragment(string(head)); !isCRI || err != nil {
		return input, false, err
	}
	return &containerLog{lines: bufio.NewReaderSize(input, blockSize), read: read}, true, nil
}

type containerLog struct {
	lines *bufio.Reader
	read  func(line string) (fragment, bool)
	out   bytes.Buffer
	parts int // of the line being written
	err   error
}

func (c *containerLog) Read(buffer []byte) (int, error) {
	for c.err == nil && (c.out.Len() == 0 || c.out.Len() < len(buffer) && c.hasLine()) {
		// A runtime's lines are far shorter than the buffer. Any other line passes as it is.
		line, err := c.lines.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			c.out.Write(line)
		} else if c.err = err; len(line) > 0 {
			c.unwrap(string(line))
		}
	}
	if c.out.Len() == 0 {
		return 0, c.err
	}
	return c.out.Read(buffer)
}

func (c *containerLog) hasLine() bool {
	waiting, _ := c.lines.Peek(c.lines.Buffered())
	return bytes.IndexByte(waiting, '\n') >= 0
}

func (c *containerLog) unwrap(line string) {
	f, wrapped := c.read(line)
	if !wrapped {
		f = fragment{text: strings.TrimSuffix(line, "\n")}
	}
	if c.parts == 0 && f.time != "" && strings.HasPrefix(f.text, `{"`) && (f.partial || strings.HasSuffix(f.text, "}")) {
		c.out.WriteString(f.time + " ")
	}
	c.out.WriteString(f.text)
	if c.parts++; !f.partial {
		c.out.WriteString(strings.Repeat("\n", c.parts))
		c.parts = 0
	}
}
