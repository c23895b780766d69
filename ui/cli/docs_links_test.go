package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link    = regexp.MustCompile(`\]\(([^)#]*)#?([^)]*)\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.+)$`)
)

func TestDocsLinksLeadSomewhere(t *testing.T) {
	readme := readPage(t, filepath.Join(checkout, "README.md"))
	for _, path := range pages(t) {
		if name := filepath.Base(path); name != "README.md" && !strings.Contains(readme, "(docs/"+name+")") {
			t.Errorf("the README does not list %s", name)
		}
		for _, found := range link.FindAllStringSubmatch(fenced.ReplaceAllString(readPage(t, path), ""), -1) {
			target, anchor := filepath.Join(filepath.Dir(path), cmp.Or(found[1], filepath.Base(path))), found[2]
			if strings.Contains(found[1], "://") {
				continue
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if anchor != "" && !slices.Contains(anchors(readPage(t, target)), anchor) {
				t.Errorf("%s: %s has no heading #%s", path, target, anchor)
			}
		}
	}
}

// anchors are the names that GitHub gives to a page's headings.
func anchors(page string) []string {
	var names []string
	dropped := regexp.MustCompile(`[^\w -]`)
	for _, found := range heading.FindAllStringSubmatch(fenced.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return names
}
