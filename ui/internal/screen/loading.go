package screen

import (
	"context"
	"path/filepath"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// loading stands in for a trace while its log is read again.
type loading struct {
	host   *Host
	fetch  *session.Fetch
	show   func(*analyze.Judge, error)
	cancel context.CancelFunc
	isRead bool
}

// Open gives a trace to show once it is read. Until then the screen says so, and the user may turn back.
func (h *Host) Open(fetch *session.Fetch, show func(*analyze.Judge, error)) {
	if fetch.IsHeld() {
		show(fetch.Result())
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	l := &loading{host: h, fetch: fetch, show: show, cancel: cancel}
	h.Background(func() { fetch.Read(ctx) }, func() {
		cancel()
		_, _ = fetch.Result() // The session takes over what was opened, even if the user has turned back.
		l.isRead = true
		l.Sync()
	})
	if l.isRead {
		show(fetch.Result())
	} else {
		h.Push(l)
	}
}

// Sync gives way to the trace, but not from under a page that the user has opened meanwhile.
func (l *loading) Sync() {
	if l.isRead && l.host.Top() == l {
		l.host.Pop()
		l.show(l.fetch.Result())
	}
}

func (l *loading) Heading(int) styled.Line {
	return theme.Render(l.host.Theme.Gloss.Strong, " "+filepath.Base(l.fetch.Source))
}

func (l *loading) Draw(width, _ int) []styled.Line {
	look := l.host.Theme
	return []styled.Line{look.Divider(nil, nil, width), theme.Render(look.Gloss.Dim, " Loading the trace…")}
}

func (l *loading) Act(a keys.Action) {
	if a == keys.Back {
		l.cancel()
		l.host.Pop()
	}
}

func (l *loading) Click(int, int) {}

func (l *loading) Scroll(int) {}

func (l *loading) Hints() []keys.Hint {
	return []keys.Hint{keys.Back.To("cancel"), keys.Quit.To("quit")}
}

// IsLoading reports whether the top screen is that of Open.
func (h *Host) IsLoading() bool {
	_, is := h.Top().(*loading)
	return is
}
