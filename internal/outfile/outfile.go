// Package outfile writes a file that appears whole or not at all, and that only its owner can read, as a log may hold secrets.
package outfile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// File is an output that has no name until Commit. A device or a pipe is written directly.
type File struct {
	path    string
	file    *os.File
	direct  bool
	replace bool
	failure error // of the first write that failed
}

// Create begins the file. Unless replace is set, it fails with fs.ErrExist if the path is taken.
func Create(path string, replace bool) (*File, error) {
	if info, err := os.Stat(path); err == nil && isStream(info) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		return &File{path: path, file: file, direct: true}, err
	}
	_, err := os.Lstat(path)
	taken := err == nil
	if taken && !replace {
		return nil, &fs.PathError{Op: "create", Path: path, Err: fs.ErrExist}
	}
	// A link stays a link, and what it points to is replaced.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	f := &File{path: path, replace: taken}
	f.file, err = os.CreateTemp(filepath.Dir(path), ".crosswire-*")
	return f, f.named("create", err)
}

// isStream includes /dev/stdout when the shell has pointed that at a file, which is the shell's to manage.
func isStream(info fs.FileInfo) bool {
	stdout, _ := os.Stdout.Stat()
	return !info.Mode().IsRegular() || os.SameFile(info, stdout)
}

// named words an error by the name that the user gave, and not by the temporary one.
func (f *File) named(op string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: op, Path: f.path, Err: cmp.Or(errors.Unwrap(err), err)}
}

func (f *File) Write(text []byte) (int, error) {
	n, err := f.file.Write(text)
	err = f.named("write", err)
	f.failure = cmp.Or(f.failure, err)
	return n, err
}

// Fd lets a caller ask whether the file is a terminal.
func (f *File) Fd() uintptr { return f.file.Fd() }

// IsDirect reports a device or a pipe, which gets each write at once.
func (f *File) IsDirect() bool { return f.direct }

// Replaces reports whether Commit would take the place of an earlier file.
func (f *File) Replaces() bool { return f.replace }

// Commit gives the file its name, unless a write has failed.
func (f *File) Commit() error {
	defer f.Discard()
	if f.direct || f.failure != nil {
		return cmp.Or(f.failure, f.file.Close())
	}
	if err := cmp.Or(f.file.Sync(), f.file.Close()); err != nil {
		return f.named("write", err)
	}
	if _, err := os.Lstat(f.path); err == nil && !f.replace {
		return f.named("create", fs.ErrExist)
	}
	return f.named("create", os.Rename(f.file.Name(), f.path))
}

// Discard drops what was written. It does nothing after Commit, and may be called from any goroutine.
func (f *File) Discard() {
	f.file.Close()
	if !f.direct {
		_ = os.Remove(f.file.Name()) // It is gone already after a Commit.
	}
}
