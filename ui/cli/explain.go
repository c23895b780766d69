package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/analyze/contract"
	"github.com/crosswire-tui/crosswire/internal/refusal"
	"github.com/crosswire-tui/crosswire/samples"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/report"
)

func explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "explain [RULE | ERROR | -]",
		Short:     "Say what a rule or a provider's error means, and the fix",
		Args:      cobra.ArbitraryArgs,
		ValidArgs: ruleNames(),
		RunE: func(_ *cobra.Command, names []string) error {
			if len(names) == 0 {
				return listRules()
			}
			at := slices.Index(ruleNames(), names[0])
			if at < 0 || len(names) > 1 {
				return explainError(strings.Join(names, " "))
			}
			lesson, err := lessonOf(report.Rules()[at])
			if err == nil {
				_, err = fmt.Print(lesson.Text(outputStyle()))
			}
			return err
		},
	}
}

// explainError takes a provider's error, the name of a file that holds one, or "-" for standard input.
func explainError(given string) error {
	text, err := errorText(given)
	if err != nil {
		return err
	}
	refused, found := refusal.FindPasted(text)
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("there is no error to explain: the input is empty")
	case !found && text == given && !strings.ContainsAny(text, " \n"):
		return unknownRule(given)
	case !found:
		return errors.New("this is no rule's name, and no error about tool calls that crosswire knows: run crosswire on the request's messages")
	}
	const answer = "%s\n\nThis means that %s.\n\nCause: %s\nFix:   %s\nNext:  %s\n"
	next := refused.Next()
	if refused.Rule != "" {
		next += "\n       crosswire explain " + refused.Rule + " shows an example."
	}
	_, err = fmt.Printf(answer, refused.Words, refused.Diagnosis(), refused.Cause, refused.Fix, next)
	return err
}

func errorText(given string) (string, error) {
	if given == "-" {
		read, err := io.ReadAll(os.Stdin)
		if err != nil {
			return "", err
		}
		return source.Decode(string(read))
	}
	if read, err := os.ReadFile(given); err == nil {
		return source.Decode(string(read))
	}
	return given, nil
}

func listRules() error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, rule := range report.Rules() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", rule.Name, rule.Severity, rule.Summary)
	}
	return table.Flush()
}

func lessonOf(rule *analyze.Rule) (report.Lesson, error) {
	name := rule.Name
	if slices.Contains(contract.Rules(), rule) {
		name = samples.Breaches
	}
	sample, _ := samples.Named(name)
	traces, err := format.ReadString(sample.File, sample.Text)
	if err != nil {
		return report.Lesson{}, err
	}
	judge := judgeSample(traces[0])
	judge.Update()
	return report.Lesson{Rule: rule, Sample: name, Example: judge}, nil
}

// judgeSample holds the one sample that has a contract to it.
func judgeSample(t *trace.Trace) *analyze.Judge {
	if terms, err := contract.Parse(samples.Breaches+".yaml", samples.Contract); err == nil && strings.HasPrefix(t.Source, samples.Breaches) {
		return terms.Judge(t)
	}
	return analyze.NewJudge(t)
}
