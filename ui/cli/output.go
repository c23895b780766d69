package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/internal/inputs"
)

func addForce(command *cobra.Command, force *bool) {
	command.Flags().BoolVar(force, "force", false, "overwrite the file to be written, if it exists")
}

// create makes a file that only its owner can read, as a log may hold secrets. It never replaces an input.
func create(path string, force bool, read []inputs.Input) (*os.File, error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return os.OpenFile(path, os.O_WRONLY, 0)
	}
	stdin, _ := os.Stdin.Stat()
	if err == nil && (os.SameFile(info, stdin) || slices.ContainsFunc(read, inputs.Expand([]string{path}, nil)[0].IsSameFile)) {
		return nil, fmt.Errorf("%s is an input, and inputs are never changed", path)
	}
	mode := os.O_EXCL
	if force {
		mode = os.O_TRUNC
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s exists: choose another name, or add --force", path)
	}
	return file, err
}

// outputFlags send a command's result to standard output or to a file.
type outputFlags struct {
	path  string
	force bool
}

func (f *outputFlags) addTo(command *cobra.Command) {
	command.Flags().StringVarP(&f.path, "output", "o", "", "write to a new `FILE` instead of standard output")
	addForce(command, &f.force)
}

// write opens the output for do.
func (f *outputFlags) write(read []inputs.Input, do func(*os.File) error) error {
	if f.path == "" || f.path == "-" {
		return do(os.Stdout)
	}
	file, err := create(f.path, f.force, read)
	if err != nil {
		return err
	}
	failure := do(file)
	info, _ := file.Stat()
	err = cmp.Or(file.Close(), failure)
	// An empty file would only stand in the way of the next try.
	if failure != nil && !f.force && info != nil && info.Mode().IsRegular() && info.Size() == 0 {
		_ = os.Remove(f.path) // The failure matters more.
	}
	return err
}
