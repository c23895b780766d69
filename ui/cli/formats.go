package cli

import (
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/trace/format"
)

func formatsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "formats",
		Short: "List the log formats, as --from names them",
		Args:  takes(cobra.NoArgs),
		RunE: func(*cobra.Command, []string) error {
			saved, err := savedMaps()
			if err != nil {
				return err
			}
			table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
			for _, info := range append(format.List(), saved.List()...) {
				fmt.Fprintf(table, "%s\t%s\n", info.Name, info.Summary)
			}
			fmt.Fprintln(table, "\nEach is detected without a flag. For a format of your own, see --map,\nor save a map in "+mapsDirectory()+".")
			return table.Flush()
		},
	}
}
