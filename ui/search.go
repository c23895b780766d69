package ui

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/pretty"
)

// searcher is a screen that can be searched, one item at a time.
type searcher interface {
	searchRange() (count, at int)
	// visit selects an item if it matches, and reports whether it does.
	visit(i int, q *query) bool
}

// query is what was typed after the slash.
type query struct {
	text   string
	folded string
	// message is the index in a text such as "messages.78", or else NoMessage.
	message int32
	// ids are the words that may be call IDs, so that a provider's whole error can be pasted.
	ids []string
	// exact is set while only IDs and message indexes count: they win over any mention in a text.
	exact bool
}

var (
	messagePath = regexp.MustCompile(`\b(?:messages|input|contents)\.?[.\[](\d{1,9})`)
	idLike      = regexp.MustCompile(`[\w-]+(?:[.:|][\w-]+)*`)
)

func parseQuery(text string) *query {
	const shortestID, mostIDs = 6, 16
	q := &query{text: text, folded: strings.ToLower(text), message: trace.NoMessage, ids: []string{text}, exact: true}
	if path := messagePath.FindStringSubmatch(text); path != nil {
		index, _ := strconv.Atoi(path[1]) // at most nine digits
		q.message = int32(index)
	}
	for _, word := range idLike.FindAllString(text, -1) {
		if len(word) >= shortestID && len(q.ids) < mostIDs && strings.ContainsAny(word, "_0123456789") {
			q.ids = append(q.ids, word)
		}
	}
	return q
}

func (q *query) isIn(text string) bool { return strings.Contains(strings.ToLower(text), q.folded) }

// locate is where text holds some words, whatever their case.
func locate(text, words string) pretty.Range {
	pattern, err := regexp.Compile("(?i)" + regexp.QuoteMeta(words))
	if err != nil || words == "" {
		return pretty.Range{}
	}
	if at := pattern.FindStringIndex(text); at != nil {
		return pretty.Range{Start: at[0], End: at[1]}
	}
	return pretty.Range{}
}

// search goes round a screen's items in slices of time, so that keys work while it reads a large log.
type search struct {
	query                    *query
	at, direction, remaining int
}

// searchMsg continues a search.
type searchMsg struct{ search *search }

// beginSearch starts at the item that lies offset from the selection, and goes on in that direction.
func (s *shell) beginSearch(q *query, offset int) {
	if screen, ok := s.top().(searcher); ok {
		count, at := screen.searchRange()
		s.search = &search{query: q, at: at + offset, direction: cmp.Or(offset, 1), remaining: count}
		s.resumeSearch(s.search)
	}
}

func (s *shell) resumeSearch(job *search) {
	const slice = 15 * time.Millisecond
	if job != s.search {
		return
	}
	screen, began := s.top().(searcher), time.Now()
	count, _ := screen.searchRange()
	for ; job.remaining > 0; job.remaining-- {
		if job.remaining%16 == 0 && time.Since(began) > slice {
			s.run(func() tea.Msg { return searchMsg{job} })
			return
		}
		job.at = (job.at + count) % count
		if screen.visit(job.at, job.query) {
			job.remaining = 0
			return
		}
		job.at += job.direction
	}
	if job.query.exact {
		job.query.exact = false
		s.beginSearch(job.query, 0)
		return
	}
	s.search, s.notice = nil, "Nothing matches "+job.query.text
}
