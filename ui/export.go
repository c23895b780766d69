package ui

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/export"
	"github.com/crosswire-tui/crosswire/trace"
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

// create takes the first name that is free. Only its owner can read the file, as a log may hold secrets.
func (m exportMsg) create() (*os.File, error) {
	for nth := 1; ; nth++ {
		file, err := os.OpenFile(exportName(m.judge.Trace(), m.exporter.Format, nth), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
	}
}

// write gives what to tell the user.
func (m exportMsg) write() (notice string) {
	const width = 100
	file, err := m.create()
	if err != nil {
		return "Cannot export: " + err.Error()
	}
	m.exporter.Wires = func(w io.Writer, judge *analyze.Judge) error { return Print(w, judge, width, Options{}) }
	out := bufio.NewWriter(file)
	changed, err := m.exporter.Write(out, m.judge)
	if err = cmp.Or(err, out.Flush(), file.Close()); err != nil {
		return "Cannot export: " + errors.Join(err, os.Remove(file.Name())).Error()
	}
	notice = "Wrote ." + string(filepath.Separator) + file.Name()
	if changed {
		notice += ", in which redaction changed the findings"
	}
	return notice
}
