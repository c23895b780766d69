package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/ui"
	"github.com/crosswire-tui/crosswire/ui/report"
)

// choice is a flag that takes one of a few values, each known by how it prints.
type choice[T comparable] struct {
	value   *T
	options []T
}

// addChoice adds a flag whose default is what value holds.
func addChoice[T comparable](command *cobra.Command, value *T, name, usage string, options ...T) {
	c := choice[T]{value, options}
	command.Flags().Var(c, name, usage+": "+strings.Join(c.names(), ", "))
	complete(command, name, c.names())
}

func (c choice[T]) names() []string {
	names := make([]string, len(c.options))
	for i, option := range c.options {
		names[i] = fmt.Sprint(option)
	}
	return names
}

func (c choice[T]) String() string { return fmt.Sprint(*c.value) }
func (c choice[T]) Type() string   { return "NAME" }

func (c choice[T]) Set(name string) error {
	for _, option := range c.options {
		if fmt.Sprint(option) == name {
			*c.value = option
			return nil
		}
	}
	return fmt.Errorf("use one of %s", strings.Join(c.names(), ", "))
}

func complete(command *cobra.Command, flag string, words []string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

func addScreenFlags(command *cobra.Command, o *ui.Options) {
	o.Theme = "auto"
	addChoice(command, &o.Theme, "theme", "the terminal's background", "auto", "light", "dark")
	command.Flags().BoolVar(&o.ASCII, "ascii", false, "draw with ASCII characters only")
	command.Flags().BoolVar(&o.NoMouse, "no-mouse", false, "leave the mouse to the terminal, for selecting text")
}

func isTerminal(file destination) bool { return term.IsTerminal(file.Fd()) }

func outputStyle() report.Style {
	return report.Style{Colour: isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// takes is a test of how many arguments a command has, which fails with its usage.
func takes(count cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, arguments []string) error {
		if count(command, arguments) != nil {
			return fmt.Errorf("usage: %s", command.UseLine())
		}
		return nil
	}
}
