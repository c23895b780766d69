package terminal

import (
	"path/filepath"
	"slices"
	"testing"
)

func TestEditorArguments(t *testing.T) {
	path := "." + string(filepath.Separator) + "-log.json"
	for editor, want := range map[string][]string{
		"vim": {"+7", path}, "/opt/bin/code": {"--goto", path + ":7"}, "hx": {path + ":7"},
	} {
		if got := editorArguments(editor, "-log.json", 7); !slices.Equal(got, want) {
			t.Errorf("%s gets %q, want %q", editor, got, want)
		}
	}
}
