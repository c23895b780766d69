package ui

import (
	"cmp"
	"io"
	"os"
	"slices"
	"strings"
	"syscall"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crosswire-tui/crosswire/ui/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// model is the root: it routes messages to the top screen, and frames what that draws.
type model struct {
	shell
	prompt        prompt
	width, height int
	mouse         bool
	ready         bool // the session may be used
	signalled     bool
	hasProducer   bool // the input is or was live
	home          *overview
	usher         usher
	frame         string
	now           func() time.Time
	continuing    bool // a continueMsg is on its way
}

// changedMsg says that the session has something new, or has finished loading.
type changedMsg struct{ done bool }

// continueMsg lets a screen go on with work that it has left unfinished, after any keys that are waiting.
type continueMsg struct{}

// refreshInterval is the least time between two frames that the user did not ask for.
const refreshInterval = 40 * time.Millisecond

const wheelRows = 3

func newModel(s *session.Session, look *theme, terminal io.Writer, o Options) *model {
	m := &model{shell: shell{session: s, theme: look, terminal: terminal}, mouse: !o.NoMouse, now: time.Now}
	m.home = newOverview(&m.shell, o.Recent)
	m.usher = usher{overview: m.home, settled: o.Recent || !s.IsOneLog()}
	m.push(m.home)
	return m
}

func (m *model) Init() tea.Cmd { return m.captureMouse() }

// captureMouse is needed again whenever another program has had the terminal.
func (m *model) captureMouse() tea.Cmd {
	if !m.mouse {
		return nil
	}
	return tea.EnableMouseCellMotion
}

func (m *model) awaitChange() {
	changed := m.session.Changed()
	m.run(func() tea.Msg {
		time.Sleep(refreshInterval)
		_, loading := <-changed
		return changedMsg{done: !loading}
	})
}

func (m *model) reload() {
	switch {
	case m.session.CanReload():
		m.session.Reload()
		m.sync()
		m.awaitChange()
	case m.session.Progress().Live:
		m.notice = "A live input is read as it comes, and cannot be read again."
	default:
		m.notice = "The input is still being read."
	}
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	// The first frame is drawn without the session, whose lock a loader may hold.
	if _, changed := msg.(changedMsg); m.ready || changed {
		m.ready = true
		m.session.Lock()
		defer m.session.Unlock()
		m.sync()
	}
	before := m.top()
	if m.route(msg); m.top() != before {
		m.top().sync()
	}
	m.frame = m.render()
	if m.unfinished && !m.continuing {
		m.continuing = true
		m.run(func() tea.Msg { return continueMsg{} })
	}
	commands := m.commands
	m.commands = nil
	return m, tea.Batch(commands...)
}

func (m *model) sync() {
	progress := m.session.Progress()
	m.hasProducer = progress.Live
	m.clock, m.unfinished = clock{now: m.now(), live: progress.Live && !progress.Done}, false
	m.usher.sync()
	m.top().sync()
}

func (m *model) route(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if m.width == 0 {
			m.run(func() tea.Msg { return changedMsg{} })
		}
		// A terminal that reports no size is taken to have the usual one.
		m.width, m.height = cmp.Or(msg.Width, 80), cmp.Or(msg.Height, 24)
	case changedMsg:
		if !msg.done {
			m.awaitChange()
		}
	case signalMsg:
		// A signal typed in the editor is the editor's.
		if msg.signal != os.Interrupt && msg.signal != syscall.SIGQUIT || !m.editing.Load() {
			m.signalled = true
			m.run(tea.Quit)
		}
	case editedMsg:
		if m.editing.Store(false); msg.err != nil {
			m.notice = "The editor failed: " + msg.err.Error()
		}
		m.run(m.captureMouse())
	case suspendMsg:
		m.run(suspendProcess())
	case tea.ResumeMsg:
		m.run(m.captureMouse())
	case tea.KeyMsg:
		m.onKey(msg)
	case tea.MouseMsg:
		m.onMouse(msg)
	case continueMsg:
		m.continuing = false
	case searchMsg:
		m.resumeSearch(msg.search)
	case exportMsg:
		m.notice = msg.write()
	}
}

// touch notes that the user has done something, so that the view is theirs.
func (m *model) touch() {
	m.notice = ""
	m.usher.withdraw()
}

func (m *model) onKey(key tea.KeyMsg) {
	if !m.ready {
		if actionOf(key.String()) == quit {
			m.run(tea.Quit)
		}
		return
	}
	m.touch()
	switch {
	case key.Type == tea.KeyCtrlC:
		m.run(tea.Quit)
	case m.prompt.open:
		if query, done := m.prompt.edit(key); done {
			m.find(query)
		}
	case key.Paste:
		m.find(string(key.Runes))
	case key.Type == tea.KeyRunes && len(key.Runes) > 1:
		// Keys that are typed quickly arrive together.
		for _, r := range key.Runes {
			m.onKey(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
		}
	default:
		m.act(actionOf(key.String()))
	}
}

func (m *model) find(text string) {
	switch text = strings.TrimSpace(text); {
	case text == "":
	case m.top() == m.home:
		m.home.find(parseQuery(text))
	default:
		m.beginSearch(parseQuery(text), 0)
	}
}

func (m *model) act(a action) {
	_, searchable := m.top().(searcher)
	_, onPage := m.top().(aside)
	switch {
	case a == quit && !onPage:
		m.run(tea.Quit)
	case a == reload:
		m.reload()
	case a == suspend:
		m.run(suspendProcess())
	case onPage && (a == quit || a == showHelp || a == showProblems || a == showOthers):
		m.pop()
	case a == showHelp:
		m.push(helpPage(&m.shell))
	case a == showProblems:
		m.push(problemsPage(&m.shell))
	case a == showOthers:
		m.push(&othersPage{shell: &m.shell, following: m.clock.live})
	case a == startSearch && m.top() == m.home:
		m.prompt = prompt{open: true, advice: "a file, question, model, rule or tool; a call ID or a provider's whole error"}
	case a == startSearch && searchable:
		m.prompt = prompt{open: true, advice: "text, a call ID, messages.78, or a provider's whole error"}
	case a == back && m.search != nil:
		m.search = nil
	case a == nextHit && m.search != nil:
		m.beginSearch(m.search.query, 1)
	case a == previousHit && m.search != nil:
		m.beginSearch(m.search.query, -1)
	default:
		m.top().act(a)
	}
}

func (m *model) onMouse(mouse tea.MouseMsg) {
	if mouse.Action != tea.MouseActionPress || !m.ready {
		return
	}
	m.touch()
	switch mouse.Button {
	case tea.MouseButtonWheelUp:
		m.top().scroll(-wheelRows)
	case tea.MouseButtonWheelDown:
		m.top().scroll(wheelRows)
	case tea.MouseButtonLeft:
		if y := mouse.Y - 1; y >= 0 && y < m.bodyHeight() {
			m.top().click(mouse.X, y)
		}
	}
}

func (m *model) bodyHeight() int { return max(1, m.height-2) }

func (m *model) View() string { return m.frame }

func (m *model) render() string {
	rows := []styled.Line{m.theme.brand().Add("  loading…", m.theme.dim)}
	if m.ready {
		body := fill(m.top().draw(m.width, m.bodyHeight()), m.bodyHeight())
		rows = slices.Concat([]styled.Line{m.header()}, body, []styled.Line{m.footer().Fit(m.width).With(m.theme.bar)})
	}
	var frame []byte
	for y, row := range fill(rows, m.height) {
		if y > 0 {
			frame = append(frame, '\n')
		}
		frame = row.Cut(m.width).AppendANSI(frame)
	}
	return m.theme.spell(string(frame))
}
