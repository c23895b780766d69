//go:build unix

package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/generate"
)

// workload is a log, and the jq program that lists its call IDs.
type workload struct {
	name, callIDs string
	// files is how many files the log has, each of one piece. Zero is one file of as many pieces as fill it.
	files int
	piece func(g *generate.Generator, out []byte) []byte
}

const (
	chatIDs    = ".messages[].tool_calls[]?.id"
	sessionIDs = `.message.content[]? | select(.type == "tool_use") | .id`
)

func workloads(corpus string) []workload {
	conversation := func(g *generate.Generator, out []byte) []byte { return g.Conversation(out, generate.Healthy) }
	list := []workload{
		{"fan-out conversations", chatIDs, 0, conversation},
		{"coding sessions", sessionIDs, 0, func(g *generate.Generator, out []byte) []byte { return g.Session(out, 200) }},
		{"interleaved events", "select(.tool) | .tool_call_id", 0, func(g *generate.Generator, out []byte) []byte { return g.Events(out, 50, "") }},
		{"10,000 fan-out files", chatIDs, 10_000, conversation},
		{"10,000 session files", sessionIDs, 10_000, func(g *generate.Generator, out []byte) []byte { return g.Session(out, 3) }},
	}
	if corpus == "" {
		return list
	}
	text, err := os.ReadFile(corpus)
	if err != nil {
		log.Fatal(err)
	}
	return append(list, workload{"recorded corpus", chatIDs, 0, func(_ *generate.Generator, out []byte) []byte { return append(out, text...) }})
}

// prepare makes the log, unless an earlier run has.
func (w workload) prepare(directory string, fill int64) (path string, files []string, size int64, err error) {
	path = filepath.Join(directory, fmt.Sprintf("%s-%d", strings.NewReplacer(" ", "-", ",", "").Replace(w.name), fill/1e6))
	if err := os.MkdirAll(path, 0o700); err != nil {
		return "", nil, 0, err
	}
	if w.files > 0 {
		fill = 1
	}
	g := generate.New(1)
	for i := range max(w.files, 1) {
		file := filepath.Join(path, fmt.Sprintf("%05d.jsonl", i))
		info, err := os.Stat(file)
		if err != nil || info.Size() < fill {
			if info, err = w.write(g, file, fill); err != nil {
				return "", nil, 0, err
			}
		}
		files, size = append(files, file), size+info.Size()
	}
	return path, files, size, nil
}

func (w workload) write(g *generate.Generator, path string, fill int64) (os.FileInfo, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var pieces []byte
	for written := int64(0); written < fill; written += int64(len(pieces)) {
		for pieces = pieces[:0]; int64(len(pieces)) < min(fill, 1<<20); {
			pieces = w.piece(g, pieces)
		}
		if _, err := file.Write(pieces); err != nil {
			return nil, err
		}
	}
	return file.Stat()
}
