package ui

import (
	"cmp"
	"io"
	"os"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crosswire-tui/crosswire/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// model is the root: it routes messages to the top screen, and frames what that draws.
type model struct {
	shell
	prompt        prompt
	width, height int
	mouse         bool
	// ready is set once a frame has been drawn without the session, whose lock a loader may hold.
	ready     bool
	touched   bool // the user has done something, so the view is theirs
	signalled bool
	home      *traceList
}

// changedMsg says that the session has something new, or has finished loading.
type changedMsg struct{ done bool }

// refreshInterval is the least time between two frames that the user did not ask for.
const refreshInterval = 40 * time.Millisecond

const wheelRows = 3

func newModel(s *session.Session, look *theme, terminal io.Writer) *model {
	m := &model{shell: shell{session: s, theme: look, terminal: terminal}}
	m.home = &traceList{shell: &m.shell}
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

func (m *model) awaitChange() tea.Msg {
	time.Sleep(refreshInterval)
	_, loading := <-m.session.Changed()
	return changedMsg{done: !loading}
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if m.width == 0 {
			m.run(func() tea.Msg { return changedMsg{} })
		}
		// A terminal that reports no size is taken to have the usual one.
		m.width, m.height = cmp.Or(msg.Width, 80), cmp.Or(msg.Height, 24)
	case changedMsg:
		if m.ready = true; !msg.done {
			m.run(m.awaitChange)
		}
	case signalMsg:
		// An interrupt typed in the editor is the editor's.
		if msg.signal != os.Interrupt || !m.editing {
			m.signalled = true
			m.run(tea.Quit)
		}
	case editedMsg:
		if m.editing = false; msg.err != nil {
			m.notice = "The editor failed: " + msg.err.Error()
		}
		m.run(m.captureMouse())
	case tea.ResumeMsg:
		m.run(m.captureMouse())
	case tea.KeyMsg:
		m.locked(func() { m.onKey(msg) })
	case tea.MouseMsg:
		m.locked(func() { m.onMouse(msg) })
	case searchMsg:
		m.locked(func() { m.resumeSearch(msg.search) })
	}
	commands := m.commands
	m.commands = nil
	return m, tea.Batch(commands...)
}

func (m *model) locked(do func()) {
	m.session.Lock()
	defer m.session.Unlock()
	if !m.touched {
		m.home.chooseOpening()
	}
	m.top().sync()
	do()
}

func (m *model) onKey(key tea.KeyMsg) {
	m.touched, m.notice = m.touched || m.session.Len() > 0, ""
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

func (m *model) act(a action) {
	_, searchable := m.top().(searcher)
	_, onPage := m.top().(*page)
	switch {
	case a == quit && !onPage:
		m.run(tea.Quit)
	case a == suspend:
		m.run(tea.Suspend)
	case onPage && (a == quit || a == showHelp || a == showProblems):
		m.pop()
	case a == showHelp:
		m.push(helpPage(&m.shell))
	case a == showProblems:
		m.push(problemsPage(&m.shell))
	case a == startSearch && searchable:
		m.prompt = prompt{open: true}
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
	if mouse.Action != tea.MouseActionPress {
		return
	}
	m.touched, m.notice = m.touched || m.session.Len() > 0, ""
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

func (m *model) View() string {
	rows := []styled.Line{m.theme.brand().Add("  loading…", m.theme.dim)}
	if m.ready {
		m.locked(func() {
			body := fill(m.top().draw(m.width, m.bodyHeight()), m.bodyHeight())
			rows = slices.Concat([]styled.Line{m.header()}, body, []styled.Line{m.footer().Fit(m.width).With(m.theme.bar)})
		})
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
