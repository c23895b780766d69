// Package inputs turns the paths on a command line into logs to read.
package inputs

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/crosswire-tui/crosswire/trace/source"
)

// Input is a log that has not been opened yet.
type Input struct {
	Name   string
	Size   int64 // zero when it is unknown
	IsFile bool  // a regular file, which can be opened again
	// Found marks a file that was met in a directory: nobody said that it is a log.
	Found bool
	// Live marks an input that may have to be waited for.
	Live bool
	// Awaited marks a file that its directory does not hold yet. Following waits for it.
	Awaited  bool
	Modified time.Time
	absent   bool
	parts    []Input // of a rotated log, oldest first
	saved    io.Writer
	info     fs.FileInfo
	open     func() (*source.Log, error)
}

// Open opens the input, or says why it cannot.
func (in Input) Open() (*source.Log, source.Problem) {
	log, err := in.open()
	if err == nil && in.saved != nil {
		log.Save(in.saved)
	}
	problem := source.Problem{Source: in.Name}
	if err != nil && !errors.As(err, &problem) {
		problem.Cause = err.Error()
	}
	return log, problem
}

// IsSameFile reports whether two inputs are one file, or the other is a rotated log that has this one.
func (in Input) IsSameFile(other Input) bool {
	return os.SameFile(in.identity(), other.identity()) || slices.ContainsFunc(other.parts, in.IsSameFile)
}

// identity is the file as it was listed or, if that is forgotten, the one that has its name now.
func (in Input) identity() fs.FileInfo {
	if in.info != nil || !in.IsFile {
		return in.info
	}
	info, _ := os.Stat(in.Name) // A file that has gone is the same as no other.
	return info
}

// ForgetIdentities halves the memory of a list. Only following needs to know a file after it is renamed.
func ForgetIdentities(list []Input) {
	for i := range list {
		list[i].info = nil
	}
}

// HasChanged reports whether a file is no longer as it was when it was listed.
func (in Input) HasChanged() bool {
	if !in.IsFile {
		return false
	}
	if in.parts != nil {
		return slices.ContainsFunc(in.parts, Input.HasChanged)
	}
	now, err := os.Stat(in.Name)
	return err == nil && (now.Size() != in.Size || !now.ModTime().Equal(in.Modified))
}

// Relisted is a file as it now stands.
func (in Input) Relisted() Input {
	if !in.IsFile {
		return in
	}
	if in.parts != nil {
		parts := slices.Clone(in.parts)
		for i, part := range parts {
			parts[i] = part.Relisted()
		}
		return joined(parts)
	}
	info, _ := os.Stat(in.Name) // Opening it will say what is wrong.
	now := file(in.Name, info)
	now.Found = in.Found
	return now
}

// Followed is a file that is read on as it grows.
func (in Input) Followed() Input {
	if in.IsFile || in.Awaited {
		in.Live, in.open = true, func() (*source.Log, error) { return source.Follow(in.Name) }
	}
	return in
}

// Saved is the input with every byte copied to w as it is received.
func (in Input) Saved(w io.Writer) Input {
	in.saved = w
	return in
}

// Weigh makes it a minor matter that a file met in a directory is not a log.
func (in Input) Weigh(p source.Problem) source.Problem {
	if in.Found && p.NotALog {
		p.Minor, p.Advice = true, ""
	}
	return p
}

// Text is a log in memory.
func Text(name, text string) Input {
	return Input{Name: name, Size: int64(len(text)), open: func() (*source.Log, error) { return source.FromString(name, text), nil }}
}

// Stream is a log that can be read only once.
func Stream(name string, r io.Reader) Input {
	return Input{Name: name, Live: true, open: func() (*source.Log, error) { return source.FromReader(name, r), nil }}
}

// StdinName is what standard input is called in reports.
const StdinName = "<stdin>"

// Expand lists the inputs that paths name. A directory stands for the files
// below it, and "-" or no path at all for standard input.
func Expand(paths []string, stdin io.Reader) []Input {
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	var list []Input
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case path == "-":
			list = append(list, Stream(StdinName, stdin))
		case err == nil && info.IsDir():
			before := len(list)
			if list = appendDirectory(list, path); len(list) == before {
				list = append(list, failed(path, errors.New("the directory holds no files")))
			}
		default:
			in := file(path, info)
			in.absent = errors.Is(err, fs.ErrNotExist)
			in.Awaited = in.absent && isDirectory(filepath.Dir(path))
			list = append(list, in)
		}
	}
	return list
}

// Below lists the files below a directory, as Expand does, and nothing for any other path.
func Below(path string) []Input {
	if !isDirectory(path) {
		return nil
	}
	return appendDirectory(nil, path)
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// IsAbsent reports a path that named nothing when it was listed.
func (in Input) IsAbsent() bool { return in.absent }

// file is the input at path. Without info, opening it will say what is wrong.
func file(path string, info fs.FileInfo) Input {
	in := Input{Name: path, open: func() (*source.Log, error) { return source.Open(path) }}
	if info != nil && info.Mode().IsRegular() {
		size := info.Size()
		in.IsFile, in.Size, in.Modified, in.info = true, size, info.ModTime(), info
		in.open = func() (*source.Log, error) { return source.OpenSized(path, size) }
	} else {
		in.Live = info != nil
	}
	return in
}

func failed(path string, err error) Input {
	var pathError *fs.PathError
	if errors.As(err, &pathError) {
		err = pathError.Err
	}
	return Input{Name: path, open: func() (*source.Log, error) { return nil, err }}
}

// appendDirectory follows links to files but not to directories, so it cannot loop.
func appendDirectory(list []Input, directory string) []Input {
	entries, err := os.ReadDir(directory)
	if err != nil {
		return append(list, failed(directory, err))
	}
	// Asking for the sizes of thousands of files takes as long as reading them.
	const share = 512
	found := make([]Input, len(entries))
	var asking sync.WaitGroup
	for start := 0; start < len(entries); start += share {
		asking.Go(func() {
			for i := start; i < min(start+share, len(entries)); i++ {
				if !entries[i].IsDir() {
					found[i] = foundAt(filepath.Join(directory, entries[i].Name()))
				}
			}
		})
	}
	asking.Wait()
	list = slices.Grow(list, len(entries))
	for i, entry := range entries {
		if !entry.IsDir() {
			list = append(list, found[i])
		} else if entry.Name() != ".git" {
			list = appendDirectory(list, filepath.Join(directory, entry.Name()))
		}
	}
	return list
}

// An agent's own code is full of message literals, which would read as broken logs.
var sourceCode = strings.Fields(".py .js .mjs .cjs .jsx .ts .tsx .go .rs .java .kt .swift .rb .php .cs .c .cc .cpp .h .sh")

func foundAt(path string) Input {
	info, err := os.Stat(path)
	in := file(path, info)
	if err != nil || !in.IsFile {
		// Opening a named pipe would wait for a writer that may never come.
		in = failed(path, source.Problem{Source: path, Cause: "not a regular file", NotALog: true, Minor: true})
	} else if slices.Contains(sourceCode, filepath.Ext(path)) {
		in = failed(path, source.Problem{Source: path, Cause: "source code, by its name", NotALog: true, Minor: true})
	}
	in.Found = true
	return in
}
