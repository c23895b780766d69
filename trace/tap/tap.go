// Package tap stands between an MCP client and a stdio server, and records what they say.
// It also runs the command of crosswire record. It serves the command line, and is not part of the supported Go API.
package tap

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"sync/atomic"
	"time"
)

// Tap is one connection.
type Tap struct {
	Server *exec.Cmd
	// In and Out are the client's side.
	In  io.Reader
	Out io.Writer
	// Save is the file that the log is added to.
	Save  string
	Alias bool
	// Complain is told of a failure to record, which never breaks the connection.
	Complain func(error)
	// Warn, if it is set, is told of the first line that the server writes and that is no message.
	Warn func(line string)
}

// Run starts the server and relays until it has exited, which Server.ProcessState then tells of.
func (t *Tap) Run() error {
	toServer, err := t.Server.StdinPipe()
	if err != nil {
		return err
	}
	fromServer, serverOut, err := os.Pipe()
	if err != nil {
		return err
	}
	t.Server.Stdout = serverOut
	process, err := Start(t.Server, Alone)
	if serverOut.Close(); err != nil {
		return err
	}
	defer process.Release()
	log := newRecorder(t.Save, t.Complain, t.Warn)
	defer log.close()
	requests, replies := relay{from: client, log: log}, relay{from: server, log: log}
	if t.Alias {
		a := newAliaser()
		requests.rewrite, replies.rewrite = a.request, a.reply
	}
	output := &draining{file: fromServer}
	relayed := make(chan struct{})
	go func() {
		requests.copy(toServer, t.In)
		toServer.Close()
	}()
	go func() {
		replies.copy(t.Out, output)
		fromServer.Close()
		close(relayed)
	}()
	err = process.Wait()
	output.drain()
	<-relayed
	return err
}

// draining reads the server's output. Once the server has exited it waits only briefly: a child of its may hold the pipe open.
type draining struct {
	file   *os.File
	exited atomic.Bool
}

func (d *draining) drain() {
	d.exited.Store(true)
	_ = d.file.SetReadDeadline(time.Now().Add(500 * time.Millisecond)) // Where pipes have no deadlines, it waits for the child.
}

func (d *draining) Read(buffer []byte) (int, error) {
	if d.exited.Load() {
		d.drain()
	}
	return d.file.Read(buffer)
}

// relay is one direction of the connection. The log shows the client's view of it.
type relay struct {
	from    side
	log     *recorder
	rewrite func(line string) string // nil to pass every byte as it comes
}

func (r relay) copy(to io.Writer, from io.Reader) {
	buffer := make([]byte, 64<<10)
	var partial []byte
	for {
		n, err := from.Read(buffer)
		var rewritten []byte
		for piece := range bytes.Lines(buffer[:n]) {
			if partial = append(partial, piece...); piece[len(piece)-1] == '\n' {
				rewritten, partial = r.pass(rewritten, string(partial)), partial[:0]
			}
		}
		if err != nil && len(partial) > 0 {
			rewritten = r.pass(rewritten, string(partial))
		}
		// A line is recorded before it is passed on, so that no reply stands before its request.
		if r.rewrite == nil {
			rewritten = buffer[:n]
		}
		if _, failure := to.Write(rewritten); err != nil || failure != nil {
			return
		}
	}
}

func (r relay) pass(out []byte, line string) []byte {
	if r.from == client {
		r.log.add(client, line)
	}
	if r.rewrite != nil {
		line = r.rewrite(line)
		out = append(out, line...)
	}
	if r.from == server {
		r.log.add(server, line)
	}
	return out
}
