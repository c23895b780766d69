package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace/tap"
	"github.com/crosswire-tui/crosswire/ui"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
)

// These are the three ways to spend a recording. Those with a command give its state if it failed.

func (r recording) command(words []string) *exec.Cmd {
	command := exec.Command(words[0], words[1:]...)
	command.Env = os.Environ()
	for _, v := range r.Variables() {
		command.Env = append(command.Env, v.Name+"="+v.Value)
	}
	return command
}

func failureOf(command *exec.Cmd) *os.ProcessState {
	if state := command.ProcessState; state != nil && !state.Success() {
		return state
	}
	return nil
}

// await prints the variables for a service that is started elsewhere, and returns at a signal.
func (r recording) await() {
	ctx, stop := untilSignalled()
	defer stop()
	for _, v := range r.Variables() {
		fmt.Printf("export %s=%s\n", v.Name, shellWord(v.Value))
	}
	complain("recording until Ctrl-C; start your agent with these variables")
	r.tellHowToWatch()
	<-ctx.Done()
}

func shellWord(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

func (r recording) tellHowToWatch() {
	complain("to watch from another terminal: crosswire -f " + shellWord(r.file.Name()))
}

// passThrough gives the command this process's input and output.
func (r recording) passThrough(command *exec.Cmd, interactive bool) (*os.ProcessState, error) {
	if interactive {
		r.tellHowToWatch()
	}
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	process, err := tap.Start(command, tap.Foreground)
	if err != nil {
		return nil, err
	}
	defer process.Release()
	err = process.Wait()
	return failureOf(command), err
}

// watch shows the recording in the debugger while the command runs. Quitting ends the command, which is then no failure.
func (r recording) watch(command *exec.Cmd, job run.Job, screen ui.Options) (*os.ProcessState, error) {
	output, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer output.Close()
	command.Stdout, command.Stderr = input, input
	if !isTerminal(os.Stdin) {
		command.Stdin = os.Stdin
	}
	// Python would keep its output to itself until it ends.
	command.Env = append([]string{"PYTHONUNBUFFERED=1"}, command.Env...)
	process, err := tap.Start(command, tap.Family)
	if input.Close(); err != nil {
		return nil, err
	}
	defer process.Release()

	ended, quit := make(chan struct{}), make(chan struct{})
	job.Inputs, job.Follow, job.Until = inputs.Expand([]string{r.file.Name()}, nil), true, ended
	screen.Quit = quit
	s := session.Open(job)
	defer s.Close()
	s.Print("[" + command.Args[0] + " has started]") // Its arguments may hold a key.
	printed := make(chan struct{})
	go func() {
		defer close(printed)
		r.printOutput(s, output)
	}()
	go func() {
		defer close(ended)
		_ = process.Wait() // It is asked again below.
		// A process that has left the family may hold the pipe open.
		cutOff := time.AfterFunc(time.Second, func() { output.Close() })
		<-printed
		cutOff.Stop()
		s.Print("[" + command.Args[0] + " has ended: " + command.ProcessState.String() + "]")
		_ = r.Close() // It is asked again at the end.
		if r.IsEmpty() {
			close(quit)
		}
	}()

	err = ui.Run(s, screen)
	stopped := process.Stop()
	<-ended
	err = cmp.Or(err, process.Wait())
	if stopped {
		complain("the command was still running, and has been stopped")
		return nil, err
	}
	if failureOf(command) != nil || r.IsEmpty() {
		repeatLastOutput(s)
	}
	return failureOf(command), err
}

// printOutput gives the session each line as a terminal would have left it, without its colours.
func (r recording) printOutput(s *session.Session, output io.Reader) {
	lines := bufio.NewReaderSize(output, 64<<10)
	for isRest := false; ; {
		line, isCut, err := lines.ReadLine()
		if err != nil {
			return
		}
		if text := strings.TrimRight(string(line), "\r"); !isRest {
			s.Print(r.Hide(ansi.Strip(text[strings.LastIndexByte(text, '\r')+1:])))
		}
		isRest = isCut
	}
}

// repeatLastOutput keeps the reason for a failure from going with the screen.
func repeatLastOutput(s *session.Session) {
	const repeated = 20
	s.Lock()
	defer s.Unlock()
	lines, _ := s.Others()
	for _, line := range lines[max(0, len(lines)-repeated):] {
		printLine(os.Stderr, plain.Text(line.Text))
	}
}
