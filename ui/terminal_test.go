//go:build unix

package ui

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/term"
	"github.com/creack/pty"
)

// console is the real program in a pseudo-terminal.
type console struct {
	t       *testing.T
	command *exec.Cmd
	keys    *os.File
	usual   *term.State
	mutex   sync.Mutex
	unread  string
}

func startInTerminal(t *testing.T, command *exec.Cmd, environment ...string) *console {
	t.Helper()
	keys, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	if err := pty.Setsize(keys, &pty.Winsize{Cols: 80, Rows: 24}); err != nil {
		t.Fatal(err)
	}
	// Under a screen TERM the program does not ask for the background colour, which nothing here would answer.
	command.Env = append([]string{"TERM=screen-256color", "PATH=" + os.Getenv("PATH"), "TMPDIR=" + t.TempDir()}, environment...)
	command.Stdout, command.Stderr = tty, tty
	if command.Stdin == nil {
		command.Stdin = tty
	}
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1}
	before, err := term.GetState(tty.Fd())
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if after, err := term.GetState(keys.Fd()); err == nil && *after != *before {
			t.Error("the terminal's modes were not restored")
		}
		_ = command.Process.Kill() // it has ended already unless the test failed
		tty.Close()
		keys.Close()
	})
	screen := &console{t: t, command: command, keys: keys, usual: before}
	go func() { _, _ = io.Copy(screen, keys) }() // ends when the terminal is closed
	return screen
}

func startOnPipe(t *testing.T, command *exec.Cmd) (_ *console, input *os.File) {
	t.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		reader.Close()
		writer.Close()
	})
	command.Stdin = reader
	return startInTerminal(t, command), writer
}

func (s *console) Write(output []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.unread += string(output)
	return len(output), nil
}

// expect waits for some output, and gives what came before it.
func (s *console) expect(text string) string {
	s.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		s.mutex.Lock()
		before, after, found := strings.Cut(s.unread, text)
		if found {
			s.unread = after
		}
		s.mutex.Unlock()
		if found {
			return before
		} else if time.Now().After(deadline) {
			s.t.Fatalf("the program never wrote %q; it wrote %q", text, before)
		}
	}
}

func (s *console) press(keys string) {
	s.t.Helper()
	if _, err := s.keys.WriteString(keys); err != nil {
		s.t.Fatal(err)
	}
}

const (
	mouseOn     = "\x1b[?1002h"
	mouseOff    = "\x1b[?1002l"
	cursorShown = "\x1b[?25h"
	screenLeft  = "\x1b[?1049l"
)

func (s *console) expectCleanExit() {
	s.t.Helper()
	if before := s.expect(screenLeft); !strings.Contains(before, mouseOff) || !strings.Contains(before, cursorShown) {
		s.t.Errorf("the mouse or the cursor was not restored: %q", before)
	}
	if err := s.command.Wait(); err != nil {
		s.t.Error(err)
	}
}

func TestTheProgramInATerminal(t *testing.T) {
	program, log := filepath.Join(t.TempDir(), "crosswire"), filepath.Join("testdata", "logs", "faults.jsonl")
	if output, err := exec.Command("go", "build", "-o", program, "..").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Run("keys, resize and quit", func(t *testing.T) {
		s := startInTerminal(t, exec.Command(program, log))
		s.expect("orphan-result")
		s.press("2")
		s.expect("Slowest")
		if err := pty.Setsize(s.keys, &pty.Winsize{Cols: 160, Rows: 48}); err != nil {
			t.Fatal(err)
		}
		s.expect(" crosswire")
		s.press("q")
		s.expectCleanExit()
	})
	t.Run("keys while input is a pipe", func(t *testing.T) {
		s, writer := startOnPipe(t, exec.Command(program))
		s.expect("Waiting")
		fmt.Fprint(writer, fixture(t, "faults.jsonl"))
		s.expect("draw_map")
		s.press("?")
		s.expect("Keys and symbols")
		s.press("\x03")
		s.expectCleanExit()
		s.expect("closed before the end of its input")
	})
	t.Run("a producer takes the terminal's mode and writes over the screen", func(t *testing.T) {
		s, writer := startOnPipe(t, exec.Command(program))
		fmt.Fprint(writer, fixture(t, "faults.jsonl"))
		s.expect("draw_map")
		s.expect("1 Wires") // Nothing has changed, so this is a repaint.
		writer.Close()
		s.expect("input ended")
		if err := term.Restore(s.keys.Fd(), s.usual); err != nil {
			t.Fatal(err)
		}
		s.press("q")
		s.expectCleanExit()
	})
	t.Run("a producer that outlives the screen leaves its mode behind", func(t *testing.T) {
		const producer = `echo '` + pingCall + `'; trap '' PIPE; while echo 2>/dev/null; do sleep 0.05; done; stty raw -echo </dev/tty`
		s := startInTerminal(t, exec.Command("sh", "-mc", `sh -c "$1" | "$0"`, program, producer))
		s.expect("pending")
		s.press("q")
		s.expectCleanExit()
	})
	t.Run("nothing to show", func(t *testing.T) {
		absent := filepath.Join(t.TempDir(), "absent.jsonl")
		s := startInTerminal(t, exec.Command("sh", "-c", `"$0" "$1"; echo "code $?"; echo prose | "$0"; echo "code $?"`, program, absent))
		if before := s.expect("code 2"); !strings.Contains(before, "no such file") || strings.Contains(before, mouseOn) {
			t.Errorf("a path that names nothing gave %q", before)
		}
		s.expect("No conversation was found")
		s.press("q")
		s.expectCleanExit()
		s.expect("found no JSON")
		s.expect("code 2")
	})
	t.Run("a file that is not there yet", func(t *testing.T) {
		later := filepath.Join(t.TempDir(), "later.jsonl")
		s := startInTerminal(t, exec.Command(program, "-f", later))
		s.expect("Waiting for " + later[:4])
		writeFile(t, later, fixture(t, "faults.jsonl"))
		s.expect("draw_map")
		s.press("q")
		s.expectCleanExit()
	})
	for _, ending := range []syscall.Signal{syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(ending.String(), func(t *testing.T) {
			s := startInTerminal(t, exec.Command(program, log))
			s.expect("orphan-result")
			if err := s.command.Process.Signal(ending); err != nil {
				t.Fatal(err)
			}
			s.expectCleanExit()
		})
	}
	t.Run("suspend", func(t *testing.T) {
		s := startInTerminal(t, exec.Command("sh", "-mc", `"$0" "$1"; echo in the shell; fg`, program, log))
		s.expect("orphan-result")
		s.press("\x1a")
		s.expect(screenLeft)
		s.expect("in the shell")
		s.expect(mouseOn)
		s.press("q")
		s.expectCleanExit()
	})
	t.Run("stopped from outside", func(t *testing.T) {
		s := startInTerminal(t, exec.Command("sh", "-mc", `sh -c 'echo "pid $$."; exec "$0" "$1"' "$0" "$1"; echo in the shell; fg`, program, log))
		s.expect("pid ")
		pid, err := strconv.Atoi(s.expect("."))
		if err != nil {
			t.Fatal(err)
		}
		s.expect("orphan-result")
		if err := syscall.Kill(pid, syscall.SIGTSTP); err != nil {
			t.Fatal(err)
		}
		s.expect(screenLeft)
		s.expect("in the shell")
		s.expect("orphan-result")
		s.press("q")
		s.expectCleanExit()
	})
	t.Run("a clock runs on a pipe until its input ends", func(t *testing.T) {
		s, writer := startOnPipe(t, exec.Command(program))
		fmt.Fprintln(writer, pingCall)
		for range 12 { // only the clock makes these rows be painted again
			s.expect("pending")
		}
		fmt.Fprintln(writer, pingResult)
		s.expect("observed")
		writer.Close()
		s.expect("input ended")
		s.press("q")
		s.expectCleanExit()
	})
	t.Run("recent logs", func(t *testing.T) {
		home := t.TempDir()
		writeFile(t, filepath.Join(home, ".claude", "projects", "p", "s1.jsonl"), fixture(t, "parent.jsonl"))
		s := startInTerminal(t, exec.Command(program), "HOME="+home)
		s.expect("newest log first")
		s.press("q")
		s.expectCleanExit()
	})
	t.Run("editor", func(t *testing.T) {
		s := startInTerminal(t, exec.Command(program, log), "EDITOR=echo editing")
		s.expect("orphan-result")
		s.press("e")
		s.expect("editing +6 ./" + log)
		s.expect(mouseOn)
		s.press("q")
		s.expectCleanExit()
	})
	t.Run("NO_COLOR and no mouse", func(t *testing.T) {
		s := startInTerminal(t, exec.Command(program, "--no-mouse", log), "NO_COLOR=1")
		if frame := s.expect("Cause"); regexp.MustCompile(`;[349]\d[;m]`).MatchString(frame) || strings.Contains(frame, mouseOn) {
			t.Errorf("the frame has colour or takes the mouse: %q", frame)
		}
		s.press("q")
		s.expectCleanExit()
	})
}
