package screen

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/trace"
)

// Searchable is a screen that takes a search.
type Searchable interface {
	// SearchAdvice says what can be searched for.
	SearchAdvice() string
	Find(*Query)
}

// Items is what Host.Search goes through.
type Items interface {
	SearchRange() (count, at int)
	// Visit selects an item if it matches, and reports whether it does.
	Visit(i int, q *Query) bool
}

// ItemAdvice is the advice of a screen that searches its Items.
const ItemAdvice = "text, a call ID, messages.78, or a provider's whole error"

// Query is what was typed after the slash.
type Query struct {
	Text   string
	folded string
	// Message is the index in a text such as "messages.78", or else NoMessage.
	Message int32
	// IDs are the words that may be call IDs, so that a provider's whole error can be pasted.
	IDs []string
	// Exact is set while only IDs and message indexes count: they win over any mention in a text.
	Exact bool
}

var (
	messagePath = regexp.MustCompile(`\b(?:messages|input|contents)\.?[.\[](\d{1,9})`)
	idLike      = regexp.MustCompile(`[\w-]+(?:[.:|][\w-]+)*`)
)

// ParseQuery picks the IDs and the message index out of a text.
func ParseQuery(text string) *Query {
	const shortestID, mostIDs = 6, 16
	q := &Query{Text: text, folded: strings.ToLower(text), Message: trace.NoMessage, IDs: []string{text}, Exact: true}
	if path := messagePath.FindStringSubmatch(text); path != nil {
		index, _ := strconv.Atoi(path[1]) // at most nine digits
		q.Message = int32(index)
	}
	for _, word := range idLike.FindAllString(text, -1) {
		if len(word) >= shortestID && len(q.IDs) < mostIDs && strings.ContainsAny(word, "_0123456789") {
			q.IDs = append(q.IDs, word)
		}
	}
	return q
}

// IsIn reports whether a text holds the query, whatever its case.
func (q *Query) IsIn(text string) bool { return strings.Contains(strings.ToLower(text), q.folded) }

// search goes round a screen's items in slices of time, so that keys work while it reads a large log.
type search struct {
	items                    Items
	query                    *Query
	at, direction, remaining int
}

// Search starts at the item that lies offset from the selection, and goes on in that direction. It ends when the screen changes.
func (h *Host) Search(items Items, q *Query, offset int) {
	count, at := items.SearchRange()
	h.search = &search{items: items, query: q, at: at + offset, direction: cmp.Or(offset, 1), remaining: count}
	h.resumeSearch(h.search)
}

// SearchFromStart goes to the first match, wherever the selection is.
func (h *Host) SearchFromStart(items Items, q *Query) {
	count, _ := items.SearchRange()
	h.search = &search{items: items, query: q, direction: 1, remaining: count}
	h.resumeSearch(h.search)
}

// Searching is the query of the current search, or nil, and whether it is still looking for a match.
func (h *Host) Searching() (q *Query, looking bool) {
	if h.search == nil {
		return nil, false
	}
	return h.search.query, h.search.remaining > 0
}

// SearchAgain goes to the current search's next match in a direction.
func (h *Host) SearchAgain(direction int) { h.Search(h.search.items, h.search.query, direction) }

// EndSearch forgets the current search.
func (h *Host) EndSearch() { h.search = nil }

func (h *Host) resumeSearch(job *search) {
	const slice = 8 * time.Millisecond
	if job != h.search {
		return
	}
	began := time.Now()
	count, _ := job.items.SearchRange()
	for ; job.remaining > 0; job.remaining-- {
		if job.remaining%16 == 0 && time.Since(began) > slice {
			h.Later(func() { h.resumeSearch(job) })
			return
		}
		job.at = (job.at + count) % count
		if job.items.Visit(job.at, job.query) {
			job.remaining = 0
			return
		}
		job.at += job.direction
	}
	if job.query.Exact {
		job.query.Exact = false
		h.Search(job.items, job.query, 0)
		return
	}
	h.EndSearch()
	h.Notice = "Nothing matches " + job.query.Text
}
