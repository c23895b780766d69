// Package cli is crosswire's command line. It only connects the stages.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/internal/heap"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

// exitCode ends a command that has already said why.
type exitCode int

const (
	found      exitCode = 1 // there are findings, or differences
	incomplete exitCode = 2 // the command could not do its whole job
)

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// Main runs the command in os.Args and returns its exit code.
func Main() int {
	heap.Pace()
	return int(exitCodeOf(newRoot().Execute()))
}

// exitCodeOf tells of an error that has not been told of yet.
func exitCodeOf(err error) exitCode {
	var code exitCode
	if err != nil && !errors.As(err, &code) {
		complain(err.Error())
		code = incomplete
	}
	return code
}

func newRoot() *cobra.Command {
	root := openCommand()
	root.Version, root.SilenceErrors, root.SilenceUsage = versionName(), true, true
	root.SetVersionTemplate("crosswire {{.Version}}\n")
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, command.CommandPath())
	})
	root.AddCommand(checkCommand(), demoCommand(), triageCommand(), exportCommand(), repairCommand(), expectCommand(), diffCommand(), recordCommand(), tapCommand(), probeCommand(), explainCommand(), formatsCommand(), manCommand())
	return root
}

// version is set by the release build.
var version string

func versionName() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "" {
		return strings.Trim(info.Main.Version, "()")
	}
	return version
}

func complain(message string) {
	printLine(os.Stderr, "crosswire: "+strings.ReplaceAll(plain.Text(message), "\n", `\n`))
}

// printLine prints a line that quotes a log, or a file's name.
func printLine(out io.Writer, line string) {
	fmt.Fprintf(out, "%s\n", plain.Inert([]byte(line)))
}
