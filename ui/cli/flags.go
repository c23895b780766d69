package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/internal/inputs"
	"github.com/crosswire-tui/crosswire/trace/format"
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

// readFlags say how to read logs.
type readFlags struct {
	from string
	maps []string
}

func (f *readFlags) addTo(command *cobra.Command) {
	command.Flags().StringVar(&f.from, "from", "", "read logs as this `FORMAT`, instead of detecting it")
	command.Flags().StringArrayVar(&f.maps, "map", nil, "read a format of your own: `FIELDS` is id=PATH,tool=PATH,... or a file of such lines")
	var names []string
	for _, info := range format.List() {
		names = append(names, info.Name)
	}
	complete(command, "from", names)
}

func (f *readFlags) options() (format.Options, error) {
	options := format.Options{From: f.from}
	if f.maps != nil {
		options.Map = new(format.Map)
	}
	for _, fields := range f.maps {
		if err := addFields(options.Map, fields); err != nil {
			return options, fmt.Errorf("--map: %w", err)
		}
	}
	return options, options.Validate()
}

func addFields(m *format.Map, fields string) error {
	file, marked := strings.CutPrefix(fields, "@")
	if strings.HasPrefix(fields, "{") {
		return m.Load("the object", fields)
	} else if !marked && strings.Contains(fields, "=") {
		return m.Set(fields)
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return m.Load(file, string(text))
}

func addScreenFlags(command *cobra.Command, o *ui.Options) {
	o.Theme = "auto"
	addChoice(command, &o.Theme, "theme", "the terminal's background", "auto", "light", "dark")
	command.Flags().BoolVar(&o.ASCII, "ascii", false, "draw with ASCII characters only")
	command.Flags().BoolVar(&o.NoMouse, "no-mouse", false, "leave the mouse to the terminal, for selecting text")
}

func isTerminal(file *os.File) bool { return term.IsTerminal(file.Fd()) }

func outputStyle() report.Style {
	return report.Style{Colour: isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// expand lists the inputs that paths name, and refuses to wait for a log to be typed.
func expand(paths []string) ([]inputs.Input, error) {
	if len(paths) == 0 && isTerminal(os.Stdin) {
		return nil, errors.New("name a log, or pipe one in (crosswire demo opens samples)")
	}
	return inputs.Expand(paths, os.Stdin), nil
}
