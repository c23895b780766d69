package edit

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// links keeps a Claude Code session's tree whole: a line's children pass to its
// parent when it goes, and what followed a batch follows the lines added to it.
type links struct {
	batches map[string]*trace.Turn // by the UUID of each of their lines, as JSON
	chains  map[*trace.Turn]*chain
}

// chain is the lines that are put after a batch.
type chain struct {
	after  *record
	gather bool
	parent string // of its first line
}

// uuidOf makes the same UUID for the same line, so that a repair can be repeated.
func uuidOf(text string) string {
	b := sha256.Sum256([]byte(text))
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:16])
}

func (l *links) join(turn *trace.Turn, r *record) {
	if l.batches == nil {
		l.batches, l.chains = map[string]*trace.Turn{}, map[*trace.Turn]*chain{}
	}
	l.batches[r.value.Get("uuid").Raw()] = turn
}

func (l *links) extend(b Batch, after *record) {
	if after.value.Has("parentUuid") {
		l.chains[b.Turn] = &chain{after: after, gather: b.Gather}
	}
}

func (c *chain) tail() string {
	return tape.Parse(c.after.followers[len(c.after.followers)-1]).Get("uuid").Raw()
}

func (e *Editor) relink() {
	gone := map[string]string{}
	for _, r := range e.records {
		if r.value.Has("parentUuid") && r.result() == "" {
			gone[r.value.Get("uuid").Raw()] = r.value.Get("parentUuid").Raw()
		}
	}
	if len(gone)+len(e.links.chains) == 0 {
		return
	}
	start := 0
	for line := range strings.Lines(e.text) {
		if at := strings.IndexByte(line, '{'); at >= 0 {
			e.relinkLine(start+at, gone)
		}
		start += len(line)
	}
	for _, c := range e.links.chains {
		parent := cmp.Or(c.parent, c.after.value.Get("uuid").Raw())
		for i, line := range c.after.followers {
			c.after.followers[i], parent = tape.With(line, "parentUuid", parent), tape.Parse(line).Get("uuid").Raw()
		}
	}
}

func (e *Editor) relinkLine(start int, gone map[string]string) {
	_, touched := e.records[start]
	r := e.parse(&claudeCode, start)
	if r == nil || r.result() == "" {
		return
	}
	for _, key := range []string{"parentUuid", "logicalParentUuid", "leafUuid"} {
		old := r.value.Get(key).Raw()
		if parent := e.links.parentFor(r, old, gone); parent != old {
			r.edited, touched = tape.With(r.result(), key, parent), true
		}
	}
	if !touched {
		delete(e.records, start)
	}
}

func (l *links) parentFor(r *record, parent string, gone map[string]string) string {
	for range len(gone) { // The bound is for parents that form a loop.
		if gone[parent] == "" {
			break
		}
		parent = gone[parent]
	}
	turn := l.batches[parent]
	c := l.chains[turn]
	if c == nil || r.start <= c.after.start || l.batches[r.value.Get("uuid").Raw()] == turn || r.value.Get("type").Str() == "progress" {
		return parent
	}
	// Results fork the tree, so the chain must hang from the very line that the conversation went on from.
	if !c.gather {
		if c.parent = cmp.Or(c.parent, parent); c.parent != parent {
			return parent
		}
	}
	return c.tail()
}
