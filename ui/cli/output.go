package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/internal/outfile"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
)

func addForce(command *cobra.Command, force *bool) {
	command.Flags().BoolVar(force, "force", false, "overwrite the file to be written, if it exists")
}

// destination is standard output or a file.
type destination interface {
	io.Writer
	Fd() uintptr
}

// create begins a file. It never replaces one of those that the command reads.
func create(path string, force bool, read []inputs.Input) (*outfile.File, error) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		stdin, _ := os.Stdin.Stat()
		target := inputs.Expand([]string{path}, nil)[0]
		if os.SameFile(info, stdin) || slices.ContainsFunc(read, target.IsSameFile) {
			return nil, fmt.Errorf("%s is an input, and inputs are never changed", path)
		}
	}
	file, err := outfile.Create(path, force)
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

// write opens the output for do. A file appears only if do succeeds.
func (f *outputFlags) write(read []inputs.Input, do func(destination) error) error {
	if f.path == "" || f.path == "-" {
		return do(os.Stdout)
	}
	file, err := create(f.path, f.force, read)
	if err != nil {
		return err
	}
	defer file.Discard()
	defer discardOnSignal(file)()
	err = do(file)
	switch {
	case err == nil:
		return file.Commit()
	case errors.Is(err, incomplete) && !file.IsDirect():
		return fmt.Errorf("%s was not written; without -o, what could be read goes to standard output", f.path)
	}
	return err
}

// discardOnSignal keeps Ctrl-C from leaving the temporary file behind.
func discardOnSignal(file *outfile.File) (release func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, endingSignals...)
	go func() {
		if _, signalled := <-signals; signalled {
			file.Discard()
			complain("interrupted before the output was complete")
			os.Exit(int(incomplete))
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}
