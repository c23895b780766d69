package source

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// A row of CSV becomes a JSON object, which is then searched for records like any other.

var (
	columnName = lazy.Regexp(`^[\pL@_#][\pL\d@_.:/()\[\] -]{0,63}$|^$`)
	logColumn  = lazy.Regexp(`(?i)^[@_]?(time|timestamp|ts|date|message|line|raw|log|content|(tool_)?call_id)$`)
)

// unwrapTable returns the rows as lines of JSON, if input is CSV under a header. Rows keep their line numbers.
func unwrapTable(input io.Reader) (_ io.Reader, unwrapped bool) {
	lines := bufio.NewReaderSize(input, 16<<10)
	first, _ := lines.Peek(1)
	if len(first) == 0 || first[0] == '{' || first[0] == '[' {
		return lines, false
	}
	header := strings.TrimPrefix(peekLines(lines, 1), "\ufeff")
	for _, separator := range ",\t;" {
		rows := csv.NewReader(strings.NewReader(header))
		rows.Comma = separator
		names, err := rows.Read()
		if err != nil || slices.ContainsFunc(names, func(name string) bool { return !columnName.MatchString(name) }) {
			continue
		}
		known := slices.ContainsFunc(names, logColumn.MatchString)
		if known && len(names) > 1 || (known || len(names) > 1) && strings.Contains(peekLines(lines, 2), `{""`) {
			_, _ = lines.ReadString('\n') // It has been peeked at.
			rows = csv.NewReader(lines)
			rows.Comma, rows.FieldsPerRecord, rows.ReuseRecord = separator, len(names), true
			return &table{rows: rows, names: names}, true
		}
	}
	return lines, false
}

// peekLines is the first lines of the input, as far as the buffer holds them.
func peekLines(input *bufio.Reader, count int) string {
	for size := 1; ; size++ {
		head, err := input.Peek(max(size, input.Buffered()))
		lines := bytes.SplitAfterN(head, []byte("\n"), count+1)
		if len(lines) > count || err != nil {
			return string(bytes.Join(lines[:min(count, len(lines))], nil))
		}
		size = len(head)
	}
}

type table struct {
	rows  *csv.Reader
	names []string
	out   bytes.Buffer
}

func (t *table) Read(buffer []byte) (int, error) {
	if t.out.Len() > 0 {
		return t.out.Read(buffer)
	}
	row, err := t.rows.Read()
	// The reader counts its lines from below the header.
	if broken, is := errors.AsType[*csv.ParseError](err); is {
		t.out.Write(appendMark(nil, broken.StartLine+1, fmt.Sprintf("the CSV row is broken: %v", broken.Err)))
		return t.out.Read(buffer)
	} else if err != nil {
		return 0, err
	}
	line, _ := t.rows.FieldPos(0)
	t.out.Write(append(appendObject(appendMark(t.out.AvailableBuffer(), line+1, ""), t.names, row), '\n'))
	return t.out.Read(buffer)
}

// appendObject spells fields as a JSON object of strings. An empty field is left out.
func appendObject(out []byte, names, values []string) []byte {
	out = append(out, '{')
	for i, value := range values {
		if value != "" {
			out = append(tape.AppendQuoted(out, names[i]), ':')
			out = append(tape.AppendQuoted(out, value), ',')
		}
	}
	return append(bytes.TrimSuffix(out, []byte(",")), '}')
}
