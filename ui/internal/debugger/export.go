package debugger

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/outfile"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/export"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
)

func (d *Debugger) chooseExport() {
	if d.host.Exporting {
		d.host.Notice = "An export is still being written."
		return
	}
	exporter := &d.host.Exporter
	as := func(format export.Format, label string) screen.Choice {
		return screen.Choice{Label: label, Remark: exportName(d.Trace, format, 1), Current: format == exporter.Format, Take: func() { d.export(format) }}
	}
	d.host.Choose("Export this trace to a new file in the current directory", []screen.Choice{
		as(export.Markdown, "Markdown, for a ticket"),
		as(export.JSONL, "crosswire JSONL"),
		as(export.HTML, "A page, for a browser"),
		{Label: "Redact", Remark: "replace keys, tokens and e-mail addresses", Switch: &exporter.Redact},
		{Label: "No payloads", Remark: "keep only IDs, tools, status, order and latency", Switch: &exporter.NoPayloads},
	})
}

// export writes in the background once the input has ended. Until then traces may change, so it needs the lock.
func (d *Debugger) export(format export.Format) {
	host := d.host
	host.Exporter.Format, host.Exporting = format, true
	var outcome string
	write := func() { outcome = writeExport(&host.Exporter, d.judge) }
	finish := func() { host.Notice, host.Exporting = outcome, false }
	if host.Session.Progress().Done {
		host.Background(write, finish)
		return
	}
	host.Later(func() {
		write()
		finish()
	})
}

var unfitForName = regexp.MustCompile(`[^A-Za-z0-9_]+`)

// exportName is the nth name to try. It is safe in any shell, whatever the log is called.
func exportName(t *trace.Trace, format export.Format, nth int) string {
	const longest = 40
	stem := filepath.Base(t.Source)
	stem = unfitForName.ReplaceAllString(strings.TrimSuffix(stem, filepath.Ext(stem)), "-")
	stem = cmp.Or(strings.Trim(stem[:min(len(stem), longest)], "-"), "trace")
	if nth > 1 {
		stem += fmt.Sprintf("-%d", nth)
	}
	return stem + ".crosswire" + format.Extension()
}

// createExport takes the first name that is free.
func createExport(t *trace.Trace, format export.Format) (file *outfile.File, name string, err error) {
	for nth := 1; ; nth++ {
		name = exportName(t, format, nth)
		file, err = outfile.Create(name, false)
		if !errors.Is(err, fs.ErrExist) {
			return file, name, err
		}
	}
}

// writeExport gives what to tell the user.
func writeExport(exporter *export.Exporter, judge *analyze.Judge) (notice string) {
	const width = 100
	if err := exporter.Learn(judge.Trace()); err != nil {
		return "Cannot export: " + err.Error()
	}
	file, name, err := createExport(judge.Trace(), exporter.Format)
	if err != nil {
		return "Cannot export: " + err.Error()
	}
	defer file.Discard()
	exporter.Wires = func(w io.Writer, judge *analyze.Judge) error { return Print(w, judge, width, false) }
	out := bufio.NewWriter(file)
	_, _ = out.Write(exporter.Head()) // Flush reports a failure.
	caveat, err := exporter.Write(out, judge)
	err = cmp.Or(err, out.Flush())
	if err == nil {
		err = file.Commit()
	}
	if err != nil {
		return "Cannot export: " + err.Error()
	}
	notice = "Wrote ." + string(filepath.Separator) + name
	if caveat != "" {
		notice += ", but " + caveat
	}
	return notice
}
