//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/generate"
)

// workload is a log, and what people would write to look at its calls.
type workload struct {
	name string
	queries
	// files is how many files the log has, each of one piece. Zero is one large file.
	files int
	// pieces is how many that file has. Zero is as many as fill it.
	pieces int
	piece  func(g *generate.Generator, out []byte) []byte
}

func conversation(g *generate.Generator, out []byte) []byte {
	return g.Conversation(out, generate.Healthy)
}
func interleaved(g *generate.Generator, out []byte) []byte { return g.Events(out, 50, "") }

func busyEvents(g *generate.Generator, out []byte) []byte   { return g.ServiceEvents(out, 10_000) }
func busyRequests(g *generate.Generator, out []byte) []byte { return g.ServiceRequests(out, 2_000) }

func session(steps int) func(*generate.Generator, []byte) []byte {
	return func(g *generate.Generator, out []byte) []byte { return g.Session(out, steps) }
}

// workloads are the usual logs and any more, as far as -only allows.
func (b *bench) workloads(more ...workload) []workload {
	list := []workload{
		{name: "coding sessions", queries: ofSessions, piece: session(200)},
		{name: "fan-out conversations", queries: ofChats, piece: conversation},
		{name: "interleaved events", queries: ofEvents, piece: interleaved},
		{name: "busy events", queries: ofEvents, piece: busyEvents},
		{name: "busy requests", queries: ofRequests, piece: busyRequests},
		{name: "10,000 session files", queries: ofSessions, files: 10_000, piece: session(3)},
		{name: "10,000 fan-out files", queries: ofChats, files: 10_000, piece: conversation},
	}
	if b.corpus != "" {
		text, err := os.ReadFile(b.corpus)
		must(err)
		list = append(list, workload{name: "recorded corpus", queries: ofChats, piece: func(_ *generate.Generator, out []byte) []byte { return append(out, text...) }})
	}
	return slices.DeleteFunc(append(list, more...), func(w workload) bool { return !strings.Contains(w.name, b.only) })
}

// made is a workload on disk.
type made struct {
	path  string // of a directory
	files []string
	size  int64
}

// prepare makes the log, unless an earlier run has.
func (b *bench) prepare(w workload) (m made) {
	m.path = filepath.Join(b.directory, strings.NewReplacer(" ", "-", ",", "").Replace(w.name))
	if w.files > 0 {
		w.pieces = 1
	} else if w.pieces == 0 {
		m.path += fmt.Sprint("-", b.size/1e6)
	}
	must(os.MkdirAll(m.path, 0o700))
	g := generate.New(1)
	for i := range max(w.files, 1) {
		file := filepath.Join(m.path, fmt.Sprintf("%05d.jsonl", i))
		if _, err := os.Stat(file); err != nil {
			b.write(w, g, file)
		}
		info, err := os.Stat(file)
		must(err)
		m.files, m.size = append(m.files, file), m.size+info.Size()
	}
	return m
}

// write gives the file its name only when it is whole.
func (b *bench) write(w workload, g *generate.Generator, path string) {
	file, err := os.Create(filepath.Join(b.directory, "unfinished"))
	must(err)
	var piece []byte
	for count, written := 0, int64(0); count < w.pieces || w.pieces == 0 && written < b.size; count++ {
		piece = w.piece(g, piece[:0])
		_, err := file.Write(piece)
		must(err)
		written += int64(len(piece))
	}
	must(file.Close())
	must(os.Rename(file.Name(), path))
}
