package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui"
	"github.com/crosswire-tui/crosswire/ui/internal/export"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
)

type exportFlags struct {
	jobFlags
	export.Exporter
	output outputFlags
	only   string
}

func exportCommand() *cobra.Command {
	var f exportFlags
	command := &cobra.Command{
		Use:   "export [PATH...]",
		Short: "Write traces as Markdown for a ticket, as a page, or as crosswire JSONL",
		Long: `Write traces as Markdown for a ticket, as an HTML page, or as crosswire JSONL.
Without --format, an output named *.html or *.jsonl chooses that format.`,
		Example: `  crosswire export --redact run.jsonl -o ticket.md
  crosswire export --format jsonl --no-payloads run.jsonl > timing.jsonl`,
		RunE: func(command *cobra.Command, paths []string) error {
			for _, implied := range []export.Format{export.JSONL, export.HTML} {
				if !command.Flags().Changed("format") && filepath.Ext(f.output.path) == implied.Extension() {
					f.Format = implied
				}
			}
			job, err := f.job(paths)
			if err != nil {
				return err
			}
			return f.output.write(f.read(job), func(out destination) error { return f.run(job, out) })
		},
	}
	f.addReading(command)
	f.addContract(command)
	f.output.addTo(command)
	addChoice(command, &f.Format, "format", "what to write", export.Markdown, export.JSONL, export.HTML)
	command.Flags().BoolVar(&f.Redact, "redact", false, "replace passwords, keys, tokens and e-mail addresses with stand-ins")
	command.Flags().BoolVar(&f.NoPayloads, "no-payloads", false, "keep only IDs, tools, status, order, latency, usage, model and provider")
	command.Flags().StringVar(&f.only, "trace", "", "write only the trace with this `ID`, or that starts on this line")
	return command
}

func (f *exportFlags) run(job run.Job, out io.Writer) error {
	const width = 100
	f.Wires = func(w io.Writer, judge *analyze.Judge) error { return ui.Print(w, judge, width, ui.Options{}) }
	var told problems
	written := 0
	write := func(t *trace.Trace) error {
		if f.only != "" && f.only != t.ID && f.only != strconv.Itoa(t.Line) {
			return nil
		}
		written++
		caveat, err := f.Write(out, job.Judge(t))
		if caveat != "" && err == nil {
			complain(fmt.Sprintf("%s:%d: exported, but %s", t.Source, t.Line, caveat))
		}
		return err
	}
	_, err := out.Write(f.Head())
	if err != nil {
		return err
	}
	if f.Redact {
		// A secret that one trace gives away may stand bare in an earlier one.
		err = job.EachTwice(told.tell, f.Learn, write)
	} else {
		err = job.Each(told.tell, write)
	}
	if err == nil && written == 0 && f.only != "" {
		err = fmt.Errorf("no trace has the ID or line %q", f.only)
	}
	if err != nil {
		return err
	}
	return told.verdict(written)
}
