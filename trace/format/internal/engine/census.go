package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// census compares the calls and results that a log's bytes seem to hold with those that its readers found.
type census struct {
	found keySet
	// By kind: the signs in the bytes, what the readers found, and the signs with an ID that they did not.
	signs, read, lost [resultSign + 1]int
	first             place // of the first sign
	hasNameless       bool  // a call was found that has no ID
	owed              []debt
	firstLost         place
	lostKeys          keySet
	// copies counts the calls that have the random ID of an earlier one, and openCopies those that nothing answered.
	copies, openCopies int
	restated           int // the copies that only state an open call again
	// speech is where the model first seems to say something, and hasSpeech reports that a reader found it to.
	speech     place
	hasSpeech  bool
	passedOver int // the records that no reader took, and that have a sign which nothing else accounts for
}

// place is a line of a log, which may be in any of its files.
type place struct {
	line   int
	offset int64
}

func placeOf(v tape.Value) place {
	origin := v.Origin()
	return place{origin.Line, origin.Offset}
}

// debt is a sign with an ID, which a reader is still to find.
type debt struct {
	key     callKey
	at      place
	kind    signKind
	plainID bool
	// patient marks one whose reader holds records back, perhaps to the end of the log.
	patient bool
	told    bool // its record has been reported as unreadable
}

// mostOwed bounds the debts that wait. Later ones go unchecked until there is room.
const mostOwed = 1 << 16

// expect counts a sign.
func (c *census) expect(s sign, patient, told bool) {
	c.signs[s.kind]++
	if c.first.line == 0 {
		c.first = placeOf(s.at)
	}
	if s.id == "" || len(c.owed) >= mostOwed {
		return
	}
	d := debt{keyOf(s.kind, s.id), placeOf(s.at), s.kind, s.plainID, patient, told}
	if s.kind == mentionSign {
		// It is paid by its call, which may come later.
		d.key, d.patient = keyOf(callSign, s.id), true
	}
	if !c.found.has(d.key) {
		c.owed = append(c.owed, d)
	}
}

// hasDebts reports that something which is due has not been found.
func (c *census) hasDebts() bool {
	return slices.ContainsFunc(c.owed, func(d debt) bool { return !d.patient && !c.found.has(d.key) })
}

// credit counts what a reader found. It returns the calls that are copies.
func (c *census) credit(calls []*trace.Call, results []*trace.Result) (copies []*trace.Call) {
	c.read[callSign] += len(calls)
	c.read[resultSign] += len(results)
	for _, call := range calls {
		key := keyOf(callSign, call.ID)
		if c.found.has(key) && field.IsUniqueID(call.ID) {
			copies = append(copies, call)
		}
		c.found.add(key)
		c.hasNameless = c.hasNameless || call.ID == ""
		if call.Outcome != trace.Pending {
			c.found.add(keyOf(resultSign, call.ID))
		}
	}
	for _, result := range results {
		c.found.add(keyOf(resultSign, result.ID))
	}
	c.copies += len(copies)
	return copies
}

// settle closes the debts that are paid or due, and returns those that were lost, one for each ID.
func (c *census) settle(atEnd bool) (lost []debt) {
	waiting := c.owed[:0]
	for _, d := range c.owed {
		switch {
		case c.found.has(d.key), d.plainID && c.hasNameless, c.lostKeys.has(d.key):
		case d.patient && !atEnd:
			waiting = append(waiting, d)
		default:
			if c.firstLost.line == 0 && d.kind != mentionSign {
				c.firstLost = d.at
			}
			c.lostKeys.add(d.key)
			c.lost[d.kind]++
			lost = append(lost, d)
		}
	}
	c.owed = waiting
	return lost
}

func (k signKind) String() string {
	return [...]string{callSign: "call", resultSign: "result"}[k]
}

// doubt is why a log was not understood, and the place that shows it. The zero value is no doubt.
type doubt struct {
	at    place
	cause string
}

// shortfall reports readers that found clearly less than the bytes hold: a third of the calls or of the results is lost.
func (c *census) shortfall() doubt {
	if c.isShort(c.lost[callSign], callSign) || c.isShort(c.lost[resultSign], resultSign) {
		return c.losses()
	}
	return doubt{}
}

func (c *census) isShort(lost int, kind signKind) bool { return lost > 0 && 2*lost >= c.read[kind] }

func (c *census) losses() doubt {
	var counts []string
	for _, kind := range []signKind{callSign, resultSign} {
		if c.lost[kind] > 0 {
			counts = append(counts, plain.Count(c.lost[kind], kind.String()))
		}
	}
	return doubt{c.firstLost, "it seems to hold " + strings.Join(counts, " and ") + " that no reader found"}
}

// neglect reports readers that left aside many records about calls that they did not find.
func (c *census) neglect() doubt {
	aside := c.lost[mentionSign] + c.passedOver
	if aside == 0 || 2*aside < c.read[callSign]-c.copies {
		return doubt{}
	}
	return doubt{c.first, "it tells of tool calls in records that no reader knows"}
}

// absence reports signs of a kind that no reader found any of. It needs no IDs, but only the whole log can show it.
func (c *census) absence() doubt {
	calls, results := c.read[callSign], c.read[resultSign]
	switch {
	case calls == 0 && c.signs[callSign] > 0, calls+results == 0 && c.signs[mentionSign] > 0:
		return doubt{c.first, "it seems to hold tool calls, and no reader found any"}
	case calls > 0 && results == 0 && c.signs[resultSign] > 0:
		return doubt{c.first, "it seems to hold results, and no reader found any"}
	case calls > 0 && c.speech.line > 0 && !c.hasSpeech:
		return doubt{c.speech, "it seems to hold answers, and no reader found any"}
	}
	return doubt{}
}

// surplus reports readers that took the repeated mentions of a few calls for many calls.
func (c *census) surplus(mistaken int) doubt {
	distinct := c.read[callSign] - c.copies
	if mistaken == 0 || 2*mistaken < distinct {
		return doubt{}
	}
	return doubt{c.first, fmt.Sprintf("it repeats %s in a way that reads as %d", plain.Count(distinct, "call"), c.read[callSign])}
}
