package cli

import (
	"time"

	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/spf13/cobra"
)

// addScope adds the flags that narrow the traces by time and label.
func addScope(command *cobra.Command, scope *triage.Scope) {
	timeFlag := func(at *time.Time) func(string) error {
		return func(text string) (err error) {
			*at, err = triage.ParseTime(text, time.Now())
			return err
		}
	}
	flags := command.Flags()
	flags.Func("since", "only traces that began at this `TIME` or later: \"2026-03-14 09:30\" in UTC, or 2h for two hours ago", timeFlag(&scope.Since))
	flags.Func("until", "only traces that began before this `TIME`", timeFlag(&scope.Until))
	flags.Func("where", "only traces with this `LABEL=VALUE`, or without it after !=; may be repeated", func(text string) error {
		condition, err := triage.ParseCondition(text)
		scope.Where = append(scope.Where, condition)
		return err
	})
}
