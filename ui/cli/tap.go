package cli

import (
	"fmt"
	"os"
	"os/exec"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace/tap"
)

func tapCommand() *cobra.Command {
	t := tap.Tap{In: os.Stdin, Out: os.Stdout, Complain: func(err error) { complain(err.Error()) }}
	t.Warn = func(line string) {
		complain(fmt.Sprintf("the server wrote %q to standard output, which is for messages only: log to standard error", plain.Excerpt(line, 60)))
	}
	command := &cobra.Command{
		Use:   "tap --save FILE [--alias] -- SERVER [ARG...]",
		Short: "Record an MCP stdio connection, with real times",
		Long: `Run an MCP stdio server and record both directions, for crosswire -f FILE to
watch. Bytes, signals and the exit status pass through unchanged, and a failure
to record never breaks the connection. Put it before the server's command in
your client's configuration.`,
		Example: "  crosswire tap --save mcp.jsonl -- python server.py",
		Args:    takes(cobra.MinimumNArgs(1)),
		RunE: func(_ *cobra.Command, words []string) error {
			t.Server = exec.Command(words[0], words[1:]...)
			t.Server.Stderr = os.Stderr
			if err := t.Run(); err != nil {
				return err
			}
			return exitCode(tap.ExitLike(t.Server.ProcessState))
		},
	}
	command.Flags().SetInterspersed(false)
	command.Flags().StringVar(&t.Save, "save", "", "add the log to this `FILE`")
	command.Flags().BoolVar(&t.Alias, "alias", false, "give each tool a request_alias, and return it and the arguments with each result")
	cobra.CheckErr(command.MarkFlagRequired("save"))
	return command
}
