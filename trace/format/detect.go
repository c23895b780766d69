package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// detector recognises records. It has no state, so records can be looked at on any goroutine.
type detector struct {
	dialects []*dialect
	journals []*journal
	// journalsOnly keeps the dialects for what the journals hold.
	journalsOnly bool
}

func (o Options) detector() (*detector, error) {
	switch {
	case o.Map != nil && o.From != "":
		return nil, errors.New("a map and a format cannot both be given")
	case o.Map != nil:
		return &detector{journals: []*journal{o.Map.journal()}}, nil
	case o.From == "":
		return &detector{dialects: dialects, journals: journals}, nil
	case o.From == streamName:
		return &detector{dialects: dialects}, nil
	}
	d := &detector{
		dialects: slices.DeleteFunc(slices.Clone(dialects), func(d *dialect) bool { return d.name != o.From }),
		journals: slices.DeleteFunc(slices.Clone(journals), func(j *journal) bool { return j.name != o.From }),
	}
	switch {
	case slices.ContainsFunc(d.journals, func(j *journal) bool { return j.holdsMessages }):
		d.dialects, d.journalsOnly = dialects, true
	case len(d.dialects) > 0 || o.From == mcp.name:
		d.journals = append(d.journals, har)
	case len(d.journals) == 0:
		var names []string
		for _, info := range List() {
			names = append(names, info.Name)
		}
		return nil, fmt.Errorf("unknown format %q: the formats are %s", o.From, strings.Join(names, ", "))
	}
	return d, nil
}

func (d *detector) journalOf(record tape.Value) *journal {
	if record.Kind() != tape.Object {
		return nil
	}
	for _, j := range d.journals {
		if j.claims(record) && (j.needsHeader == nil || !j.needsHeader(record)) {
			return j
		}
	}
	return nil
}

// dialectOf finds the dialect of one message.
func (d *detector) dialectOf(m tape.Value) (best *dialect, sure confidence) {
	if m.Kind() != tape.Object {
		return nil, foreign
	}
	most := certain
	if isPlainPrompt(m) {
		most = plausible
	}
	for _, dialect := range d.dialects {
		if rating := dialect.claims(m); rating > sure {
			if best, sure = dialect, rating; sure >= most {
				break
			}
		}
	}
	return best, sure
}

// isPlainPrompt spots the message that most lists open with, and that every dialect writes alike.
func isPlainPrompt(m tape.Value) bool {
	role := m.Get("role").Raw()
	return (role == `"user"` || role == `"system"`) && m.Get("content").Kind() == tape.String && m.Len() == 2
}

// dialectOfList finds the dialect of a message list, by the first message that tells.
func (d *detector) dialectOfList(list tape.Value) (*dialect, confidence) {
	var rating listRating
	for _, m := range list.Items() {
		if rating.add(d, m) {
			break
		}
	}
	return rating.dialect, rating.sure
}

// listRating is what a list's elements so far say of its dialect.
type listRating struct {
	dialect *dialect
	sure    confidence
	seen    int
}

// add reports whether the rating is final. A list that mixes messages with a journal's records is that journal's.
func (l *listRating) add(d *detector, m tape.Value) (final bool) {
	// A list that opens with more foreign elements than this is not one of messages.
	const patience = 8
	l.seen++
	dialect, sure := d.dialectOf(m)
	if sure == foreign && d.journalOf(m) != nil {
		l.dialect, l.sure = nil, foreign
		return true
	}
	if sure > l.sure {
		l.dialect, l.sure = dialect, sure
	}
	return l.sure == certain || l.sure == foreign && l.seen > patience
}
