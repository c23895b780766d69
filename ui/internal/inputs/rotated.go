package inputs

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/trace/source"
)

const date = `\d{4}-?\d\d-?\d\d(?:[-_T.]?\d+)*`

// The names that rotation gives to app.log, less any compression.
var (
	suffixed = lazy.Regexp(`^(.+?)(?:\.(\d{1,4})|[-._](` + date + `))()$`)      // app.log.1, app.log-20260314
	infixed  = lazy.Regexp(`^(.+?)(?:\.(\d{1,4})|[-._](` + date + `))(\.log)$`) // app.1.log, app-2026-03-14.log
)

var (
	compressions  = []string{".gz", ".zst", ".bz2", ".xz", ".lz4"}
	logExtensions = []string{".log", ".jsonl", ".ndjson", ".out"}
)

// generation is a file's place among those of its log.
type generation struct {
	index  int    // in the list of inputs
	log    string // the path of the file that is being written
	number int    // is higher for an older file
	date   string
	// isSure reports a name that only rotation gives. Runs are numbered and dated too, so any other needs the log itself beside it.
	isSure bool
}

func (g generation) isCurrent() bool { return g.number < 0 && g.date == "" }

func generationOf(path string) generation {
	if extension := filepath.Ext(path); slices.Contains(compressions, extension) {
		path = strings.TrimSuffix(path, extension)
	}
	pattern := suffixed
	if strings.HasSuffix(path, ".log") {
		pattern = infixed
	} else if strings.TrimRight(path, "0123456789") == path {
		return generation{log: path, number: -1}
	}
	directory, name := filepath.Split(path)
	match := pattern.FindStringSubmatch(name)
	if match == nil {
		return generation{log: path, number: -1}
	}
	number, _ := strconv.Atoi(match[2]) // A dated file has none.
	isSure := pattern == suffixed && slices.Contains(logExtensions, filepath.Ext(match[1]))
	return generation{log: directory + match[1] + match[4], number: number, date: match[3], isSure: isSure}
}

func olderFirst(a, b generation) int {
	switch {
	case a.isCurrent() == b.isCurrent():
		return cmp.Or(b.number-a.number, strings.Compare(a.date, b.date))
	case a.isCurrent():
		return 1
	}
	return -1
}

// JoinRotated makes one input of the files that rotation made of one log. It stands where the first of them did.
func JoinRotated(list []Input) []Input {
	logs := map[string][]generation{}
	var current []generation
	for i, in := range list {
		g := generationOf(in.Name)
		g.index = i
		switch {
		case !in.IsFile:
		case g.isCurrent():
			current = append(current, g)
		default:
			logs[filepath.Clean(g.log)] = append(logs[filepath.Clean(g.log)], g)
		}
	}
	if len(logs) == 0 {
		return list
	}
	for _, g := range current {
		if name := filepath.Clean(g.log); logs[name] != nil {
			g.isSure = true
			logs[name] = append(logs[name], g)
		}
	}
	list = slices.Clone(list)
	for _, files := range logs {
		if len(files) < 2 || !slices.ContainsFunc(files, func(g generation) bool { return g.isSure }) {
			continue
		}
		slices.SortStableFunc(files, olderFirst)
		parts, first := make([]Input, len(files)), len(list)
		for i, g := range files {
			parts[i], first = list[g.index], min(first, g.index)
			list[g.index] = Input{}
		}
		list[first] = joined(parts)
	}
	return slices.DeleteFunc(list, func(in Input) bool { return in.open == nil })
}

// joined is a rotated log. It goes by its newest file.
func joined(parts []Input) Input {
	in := parts[len(parts)-1]
	in.parts, in.Size = parts, 0
	var paths []string
	for _, part := range parts {
		paths = append(paths, part.Name)
		in.Size += part.Size
	}
	in.open = func() (*source.Log, error) { return source.OpenRotated(paths, in.Size), nil }
	return in
}
