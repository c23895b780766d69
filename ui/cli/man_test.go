package cli

import (
	"regexp"
	"strings"
	"testing"
)

func TestManPageHasEveryCommandAndFlag(t *testing.T) {
	root := newRoot()
	page := manPage(root)
	flags := regexp.MustCompile(`(?m)^ +((?:-\w, )?--[\w-]+)`)
	for _, command := range append(root.Commands(), root) {
		_, section, listed := strings.Cut(page, roff(command.UseLine())+"\n")
		if listed == command.Hidden {
			t.Errorf("%s: listed is %v, and so is hidden", command.Name(), listed)
		}
		section, _, _ = strings.Cut(section, "\n.SS ")
		for _, flag := range flags.FindAllStringSubmatch(command.LocalFlags().FlagUsages(), -1) {
			if !strings.Contains(section, ".TP\n.B "+roff(flag[1])) {
				t.Errorf("%s lacks %s", command.Name(), flag[1])
			}
		}
	}
}

func TestRoffKeepsTextAsText(t *testing.T) {
	for text, want := range map[string]string{
		"--from":       `\-\-from`,
		`a\b`:          `a\eb`,
		".one\n.two 3": "\\&.one\n\\&.two 3",
		`'a' "b"`:      `\(aqa\(aq \(dqb\(dq`,
	} {
		if got := roff(text); got != want {
			t.Errorf("roff(%q) = %q, want %q", text, got, want)
		}
	}
}
