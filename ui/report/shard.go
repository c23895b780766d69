package report

import (
	"bytes"

	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// shard is jsonl with a line of its own for omissions that no trace is left to carry.
var shard = &Format{Name: "shard", listsCalls: true, carriesOmissions: true, trace: jsonl.trace}

// carrier puts a check's omissions on its lines, for triage to add up.
type carrier struct {
	digest.Omissions
	// last is the latest line, which waits for any omissions that follow it.
	last []byte
}

func (c *carrier) note(p source.Problem) {
	if !p.Minor {
		c.Unreadable++
	} else if p.NotALog {
		c.NotLogs = append(c.NotLogs, p.Source)
	}
}

// swap holds a line, and gives up the one that was held, with the omissions so far.
func (c *carrier) swap(next []byte) []byte {
	line := c.last
	c.last = bytes.Clone(next)
	if line == nil || c.IsEmpty() {
		return line
	}
	members := appendJSON(nil, c.Omissions)[1:]
	c.Omissions = digest.Omissions{}
	line = append(bytes.TrimSuffix(line, []byte("}\n")), ',')
	return append(append(line, members...), '\n')
}

// closingLine stands for no trace, which its empty source shows.
const closingLine = `{"source":"","calls":[],"findings":[]}` + "\n"

func (w *Writer) closeCarrier() {
	w.write(w.carrier.swap(nil))
	if w.format == shard && (!w.started || !w.carrier.IsEmpty()) {
		w.carrier.swap([]byte(closingLine))
		w.write(w.carrier.swap(nil))
	}
}
