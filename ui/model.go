package ui

import (
	"io"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crosswire-tui/crosswire/ui/internal/debugger"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/overview"
	"github.com/crosswire-tui/crosswire/ui/internal/pages"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/terminal"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// model is the root: it routes messages to the top screen, and frames what that draws.
type model struct {
	screen.Host
	overview *overview.Overview
	opener   *overview.AutoOpener
	prompt   screen.Prompt
	chrome   chrome

	width, height int
	frame         string
	now           func() time.Time
	// input is unknown until the session may be used.
	input      terminal.Input
	continuing bool // a screen that is Unfinished has another message on its way
	quitting   bool
}

// changedMsg says that the session has something new, or has finished loading.
type changedMsg struct{ done bool }

// pageOf gives the page that a key opens, over any screen.
var pageOf = map[keys.Action]func(*screen.Host) screen.Screen{
	keys.Help:     func(h *screen.Host) screen.Screen { return pages.Help(h, debugger.PaneNames(), overview.SectionNames) },
	keys.Problems: pages.Problems,
	keys.Others:   pages.Others,
}

func newModel(s *session.Session, look *theme.Theme, out io.Writer, o Options) *model {
	m := &model{Host: screen.Host{Session: s, Theme: look, Terminal: out}, chrome: newChrome(look), now: time.Now}
	m.overview = overview.New(&m.Host, o.Recent)
	m.opener = overview.NewAutoOpener(m.overview)
	m.Push(m.overview)
	return m
}

func (m *model) View() string          { return m.frame }
func (m *model) Due() time.Time        { return m.Clock.Due }
func (m *model) Input() terminal.Input { return m.input }
func (m *model) isReady() bool         { return m.input != terminal.Unknown }

func (m *model) Update(msg tea.Msg) tea.Cmd {
	// The first frame is drawn without the session, whose lock a loader may hold.
	if _, changed := msg.(changedMsg); changed || m.isReady() {
		m.Session.Lock()
		defer m.Session.Unlock()
		m.sync()
	}
	synced := m.Top()
	m.route(msg)
	for m.Top() != synced {
		synced = m.Top()
		synced.Sync()
	}
	m.frame = m.render()
	if m.Unfinished && !m.continuing {
		m.continuing = true
		m.Later(func() { m.continuing = false })
	}
	if m.quitting && !m.Exporting {
		m.Run(tea.Quit)
	}
	return m.TakeCommands()
}

func (m *model) sync() {
	switch progress := m.Session.Progress(); {
	case !progress.Live:
		m.input = terminal.Saved
	case progress.Done:
		m.input = terminal.Ended
	default:
		m.input = terminal.Live
	}
	m.Clock = screen.Clock{Now: m.now(), Live: m.input == terminal.Live}
	m.Unfinished = false
	m.opener.Sync()
	m.Top().Sync()
}

func (m *model) awaitChange() {
	const refreshInterval = 40 * time.Millisecond // the least time between two frames that the user did not ask for
	changed := m.Session.Changed()
	m.Run(func() tea.Msg {
		time.Sleep(refreshInterval)
		_, loading := <-changed
		return changedMsg{done: !loading}
	})
}

func (m *model) route(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if m.width == 0 {
			m.Run(func() tea.Msg { return changedMsg{} })
		}
		m.width, m.height = msg.Width, msg.Height
	case changedMsg:
		if !msg.done {
			m.awaitChange()
		}
	case terminal.EndMsg:
		m.quitting = true
	case terminal.EditedMsg:
		if msg.Err != nil {
			m.Notice = "The editor failed: " + msg.Err.Error()
		}
	case tea.KeyMsg:
		m.onKey(msg)
	case tea.MouseMsg:
		m.onMouse(msg)
	case screen.Callback:
		msg()
	}
}

// noteUser is called at each key or click, after which the view is the user's.
func (m *model) noteUser() {
	m.Notice = ""
	m.opener.LeaveToUser()
}

func (m *model) onKey(pressed tea.KeyMsg) {
	if !m.isReady() {
		m.quitting = m.quitting || keys.ActionOf(pressed) == keys.Quit
		return
	}
	m.noteUser()
	switch {
	case pressed.Type == tea.KeyCtrlC:
		m.quitting = true
	case len(pressed.Runes) > 1 && !pressed.Paste:
		// Keys that are typed quickly arrive together, and "end" would be taken for the key of that name.
		for _, r := range pressed.Runes {
			m.onKey(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
		}
	case m.prompt.IsOpen() && m.prompt.Action == keys.GoTo:
		m.goTo(m.prompt.Edit(pressed))
	case m.prompt.IsOpen():
		m.find(m.prompt.Edit(pressed))
	case pressed.Paste:
		m.find(string(pressed.Runes))
	default:
		m.act(keys.ActionOf(pressed))
	}
}

func (m *model) find(text string) {
	text = strings.TrimSpace(text)
	if top, ok := m.Top().(screen.Searchable); ok && text != "" {
		top.Find(screen.ParseQuery(text))
	}
}

func (m *model) goTo(number string) {
	if top, ok := m.Top().(*debugger.Debugger); ok && number != "" {
		top.GoTo(strings.TrimSpace(number))
	}
}

func (m *model) act(a keys.Action) {
	searchable, canSearch := m.Top().(screen.Searchable)
	_, isTrace := m.Top().(*debugger.Debugger)
	query, _ := m.Searching()
	closesPage := a == keys.Quit || pageOf[a] != nil
	switch {
	case closesPage && pages.IsPage(m.Top()):
		m.Pop()
	case pageOf[a] != nil:
		m.Push(pageOf[a](&m.Host))
	case a == keys.Quit:
		m.quitting = true
	case a == keys.Reload:
		m.reload()
	case a == keys.Suspend:
		m.Run(terminal.Suspend())
	case a == keys.Search && canSearch:
		m.prompt = screen.NewPrompt(m.Theme, a, searchable.SearchAdvice())
	case a == keys.GoTo && isTrace:
		m.prompt = screen.NewPrompt(m.Theme, a, "the number of a call")
	case a == keys.Back && query != nil:
		m.EndSearch()
	case a == keys.NextHit && query != nil:
		m.SearchAgain(1)
	case a == keys.PreviousHit && query != nil:
		m.SearchAgain(-1)
	default:
		m.Top().Act(a)
	}
}

func (m *model) reload() {
	switch {
	case m.Exporting:
		m.Notice = "An export is still being written."
	case m.Session.CanReload():
		m.Session.Reload()
		m.sync()
		m.awaitChange()
	case m.Session.Progress().Live:
		m.Notice = "A live input is read as it comes, and cannot be read again."
	default:
		m.Notice = "The input is still being read."
	}
}

func (m *model) onMouse(mouse tea.MouseMsg) {
	const wheelRows = 3
	if mouse.Action != tea.MouseActionPress && m.isReady() && m.Top() == m.overview && !tea.MouseEvent(mouse).IsWheel() {
		m.overview.Drag(mouse.X, mouse.Action == tea.MouseActionRelease)
	}
	if mouse.Action != tea.MouseActionPress || !m.isReady() {
		return
	}
	m.noteUser()
	switch mouse.Button {
	case tea.MouseButtonWheelUp:
		m.Top().Scroll(-wheelRows)
	case tea.MouseButtonWheelDown:
		m.Top().Scroll(wheelRows)
	case tea.MouseButtonLeft:
		if y := mouse.Y - 1; y >= 0 && y < m.bodyHeight() {
			m.Top().Click(mouse.X, y)
		}
	}
}
