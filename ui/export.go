package ui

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

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/outfile"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/export"
)

// exportMsg asks for a trace to be written. It is a message so that a frame can say so first.
type exportMsg struct {
	exporter *export.Exporter
	judge    *analyze.Judge
}

func exportMenu(d *debugger) *chooser {
	exporter, menu := &d.shell.exporter, newChooser(d.shell, "Export this trace to a new file in the current directory")
	offer := func(label string, format export.Format) {
		menu.offer(choice{label: label, remark: exportName(d.trace, format, 1), take: func() {
			exporter.Format, d.shell.notice = format, "Writing…"
			d.shell.run(func() tea.Msg { return exportMsg{exporter, d.judge} })
		}}, format == exporter.Format)
	}
	offer("Markdown, for a ticket", export.Markdown)
	offer("crosswire JSONL", export.JSONL)
	menu.offer(choice{label: "Redact", remark: "replace keys, tokens and e-mail addresses", option: &exporter.Redact}, false)
	menu.offer(choice{label: "No payloads", remark: "keep only IDs, tools, status, order and latency", option: &exporter.NoPayloads}, false)
	return menu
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

// create takes the first name that is free.
func (m exportMsg) create() (file *outfile.File, name string, err error) {
	for nth := 1; ; nth++ {
		name = exportName(m.judge.Trace(), m.exporter.Format, nth)
		file, err = outfile.Create(name, false)
		if !errors.Is(err, fs.ErrExist) {
			return file, name, err
		}
	}
}

// write gives what to tell the user.
func (m exportMsg) write() (notice string) {
	const width = 100
	if err := m.exporter.Learn(m.judge.Trace()); err != nil {
		return "Cannot export: " + err.Error()
	}
	file, name, err := m.create()
	if err != nil {
		return "Cannot export: " + err.Error()
	}
	defer file.Discard()
	m.exporter.Wires = func(w io.Writer, judge *analyze.Judge) error { return Print(w, judge, width, Options{}) }
	out := bufio.NewWriter(file)
	caveat, err := m.exporter.Write(out, m.judge)
	if err = cmp.Or(err, out.Flush()); err == nil {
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
