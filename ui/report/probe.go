package report

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/crosswire-tui/crosswire/analyze/probe"
)

// WriteProbe writes a probe's table, and its verdict on the last line.
func WriteProbe(out io.Writer, results probe.Results, s Style) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Results\tAnchors\tRight\tWrong\tUndecidable\tFailed")
	for _, row := range results {
		share := func(count int) string {
			if row.Answers() == 0 {
				return "-"
			}
			low, high := probe.Interval(count, row.Answers())
			return fmt.Sprintf("%d/%d (%.0f-%.0f%%)", count, row.Answers(), 100*low, 100*high)
		}
		anchors := map[bool]string{false: "no", true: "yes"}[row.Anchored]
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%d\n", row.Order, anchors, share(row.Right), share(row.Wrong), share(row.Undecidable), row.Failed)
	}
	_, verdict := results.Verdict()
	fmt.Fprintf(table, "\n%s\n%s\n", s.paint(faint, "In brackets: 95% Wilson intervals."), s.paint(bold, verdict))
	return table.Flush()
}
