package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/analyze/repair"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/provider"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
)

type repairFlags struct {
	jobFlags
	repair.Options
	output outputFlags
}

func repairCommand() *cobra.Command {
	var f repairFlags
	command := &cobra.Command{
		Use:   "repair FILE",
		Short: "Write a history that the provider accepts",
		Long: `Write a copy of a history with an error result for each unanswered call, orphans
and duplicates removed, misplaced results moved and mangled IDs restored. All
else stays byte for byte, and every change is listed on standard error. Where
it cannot be sure that a change does no harm, it makes none and says why.

It reads OpenAI chat and Responses, Anthropic, Claude Code and Codex. The exit
code is 1 if a fault is left, 2 if input could not be read, else 0.`,
		Example: `  crosswire repair session.jsonl -o repaired.jsonl
  crosswire repair --order --anchor request.json > retry.json`,
		Args: takes(cobra.MaximumNArgs(1)),
		RunE: func(_ *cobra.Command, paths []string) error { return f.run(paths) },
	}
	f.addFrom(command)
	f.output.addTo(command)
	command.Flags().BoolVar(&f.Order, "order", false, "put each batch's results in call order")
	command.Flags().BoolVar(&f.Anchor, "anchor", false, "echo each call's arguments in its result")
	command.Flags().BoolVar(&f.Open, "close", false, "also answer the calls that the log ends on, or says were interrupted")
	command.Flags().StringVar(&f.IDsFor, "ids-for", "", "rewrite the IDs that `PROVIDER` refuses: "+strings.Join(provider.Names(), ", "))
	return command
}

func (f *repairFlags) run(paths []string) error {
	job, err := f.job(paths)
	if err != nil {
		return err
	}
	if f.Read = job.Options; job.Directories != nil {
		return errors.New("repair takes one file, not a directory")
	}
	name := job.Inputs[0].Name
	original, err := readAll(name)
	if err != nil {
		return err
	}
	text, err := source.Decode(original)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	outcome, err := repair.Log(name, text, f.Options)
	if err != nil {
		return err
	}
	if len(outcome.Changes) == 0 {
		outcome.Text = original
	} else if text != original {
		complain(plain.Line(name) + ": the copy is plain UTF-8, unlike the original")
	}
	if err := f.output.write(f.read(job), func(out destination) error { return writeLog(out, outcome.Text) }); err != nil {
		return err
	}
	return tellOutcome(name, outcome)
}

func readAll(name string) (string, error) {
	if name == inputs.StdinName {
		text, err := io.ReadAll(os.Stdin)
		return string(text), err
	}
	text, err := os.ReadFile(name)
	return string(text), err
}

// writeLog writes a log as it is, except to a terminal, which must not obey it.
func writeLog(out destination, text string) error {
	if isTerminal(out) {
		text = plain.Text(text)
	}
	_, err := io.WriteString(out, text)
	return err
}

func tellOutcome(name string, outcome repair.Outcome) error {
	list := func(remarks []repair.Remark, where, before string) {
		for _, r := range remarks {
			printLine(os.Stderr, fmt.Sprintf("%s:%d: %s%s", plain.Line(where), r.Line, before, r.Text))
		}
	}
	var told problems
	for _, p := range outcome.Problems {
		told.tell(p)
	}
	list(outcome.Changes, name, "")
	if len(outcome.Changes) > 0 {
		name = "<copy>"
	}
	list(outcome.Open, name, "left alone: ")
	list(outcome.Unrepaired, name, "not repaired: ")
	fmt.Fprintf(os.Stderr, "%s made, %s.\n", plain.Count(len(outcome.Changes), "change"), whatIsLeft(outcome))
	if len(outcome.Unrepaired) > 0 {
		return found
	}
	return told.verdict(1)
}

// whatIsLeft says "0 left" only of a history that was read whole and has nothing open.
func whatIsLeft(outcome repair.Outcome) string {
	var left []string
	if n := len(outcome.Unrepaired); n > 0 {
		left = append(left, fmt.Sprintf("%d left unrepaired", n))
	}
	if n := len(outcome.Open); n > 0 {
		left = append(left, plain.Count(n, "call")+" left open")
	}
	if len(outcome.Problems) > 0 {
		left = append(left, "part of the input not read")
	}
	return cmp.Or(strings.Join(left, ", "), "0 left unrepaired")
}
