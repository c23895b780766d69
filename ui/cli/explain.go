package cli

import (
	"fmt"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/samples"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/ui/report"
)

func explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "explain [RULE]",
		Short:     "Say what a rule means, with an example and the fix",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: ruleNames(),
		RunE: func(_ *cobra.Command, names []string) error {
			if len(names) == 0 {
				return listRules()
			}
			at := slices.Index(ruleNames(), names[0])
			if at < 0 {
				return unknownRule(names[0])
			}
			lesson, err := lessonOf(report.Rules()[at])
			if err == nil {
				_, err = fmt.Print(lesson.Text(outputStyle()))
			}
			return err
		},
	}
}

func listRules() error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, rule := range report.Rules() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", rule.Name, rule.Severity, rule.Summary)
	}
	return table.Flush()
}

func lessonOf(rule *analyze.Rule) (report.Lesson, error) {
	sample, _ := samples.Named(rule.Name)
	traces, err := format.ReadString(sample.File, sample.Text)
	if err != nil {
		return report.Lesson{}, err
	}
	judge := analyze.NewJudge(traces[0])
	judge.Update()
	return report.Lesson{Rule: rule, Sample: rule.Name, Example: judge}, nil
}
