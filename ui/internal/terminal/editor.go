package terminal

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
)

type editMsg struct{ command *exec.Cmd }

// EditedMsg says that the editor has ended.
type EditedMsg struct{ Err error }

// Edit lends the terminal to the user's editor, at a line of a file. It is nil if they have named none.
func Edit(path string, line int) tea.Cmd {
	editor := strings.Fields(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")))
	if len(editor) == 0 {
		return nil
	}
	command := exec.Command(editor[0], append(editor[1:], editorArguments(editor[0], path, line)...)...)
	return func() tea.Msg { return editMsg{command} }
}

func editorArguments(editor, path string, line int) []string {
	if !filepath.IsAbs(path) {
		// A name that starts with - or + must not be taken for an option.
		path = "." + string(filepath.Separator) + path
	}
	place := fmt.Sprintf("%s:%d", path, line)
	switch strings.TrimSuffix(filepath.Base(editor), ".exe") {
	case "code", "code-insiders", "codium", "cursor":
		return []string{"--goto", place}
	case "subl", "zed", "hx":
		return []string{place}
	}
	return []string{fmt.Sprintf("+%d", line), path}
}
