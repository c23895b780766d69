package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// manCommand serves the release build. It writes one page for all commands, which cobra/doc cannot.
func manCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "man",
		Short:  "Print the man page",
		Hidden: true,
		Args:   takes(cobra.NoArgs),
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := fmt.Print(manPage(command.Root()))
			return err
		},
	}
}

const manFoot = `.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.TP
.BR VISUAL ", " EDITOR
The editor that the key e opens.
.TP
.B COLUMNS
The width of the wires when output is not a terminal.
.SH SEE ALSO
The key ? lists the debugger's keys.
The manual is in docs/, in the archive or under /usr/share/doc/crosswire.
`

func manPage(root *cobra.Command) string {
	var page strings.Builder
	fmt.Fprintf(&page, ".TH CROSSWIRE 1 \"\" \"crosswire %s\"\n.nh\n.ad l\n", roff(root.Version))
	fmt.Fprintf(&page, ".SH NAME\ncrosswire \\- %s\n", roff(root.Short))
	fmt.Fprintf(&page, ".SH SYNOPSIS\n%s\n.br\ncrosswire COMMAND [flags]\n", roff(root.UseLine()))
	fmt.Fprintf(&page, ".SH DESCRIPTION\n%s.SH COMMANDS\n", manSection(root))
	for _, command := range root.Commands() {
		if command.IsAvailableCommand() {
			fmt.Fprintf(&page, ".SS %s\n%s", roff(command.UseLine()), manSection(command))
		}
	}
	return page.String() + manFoot
}

// manSection is a command's description, examples and flags.
func manSection(command *cobra.Command) string {
	description := strings.TrimSpace(command.Long)
	if description == "" {
		description = command.Short + "."
	}
	section := strings.ReplaceAll(roff(description), "\n\n", "\n.PP\n") + "\n"
	if command.HasExample() {
		section += ".PP\n.nf\n" + roff(command.Example) + "\n.fi\n"
	}
	// pflag writes a flag to a line, with its meaning after a gap.
	for line := range strings.Lines(command.LocalFlags().FlagUsages()) {
		flag, meaning, _ := strings.Cut(strings.TrimSpace(line), "   ")
		section += fmt.Sprintf(".TP\n.B %s\n%s\n", roff(flag), roff(strings.TrimSpace(meaning)))
	}
	return section
}

var roffEscapes = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "\n.", "\n\\&.")

// roff keeps text from being read as requests or escapes.
func roff(text string) string { return roffEscapes.Replace("\n" + text)[1:] }
