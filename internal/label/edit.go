package label

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
)

// edit is a change to some files, counted in lines.
type edit struct {
	files          []string
	added, removed int
}

// editIn knows an edit by its shape: a patch, or a file's name beside old and new texts or lines of content.
func editIn(fields []field) (e edit, found bool) {
	var before, after []string
	for _, f := range fields {
		switch name := strings.ToLower(f.name()); {
		case f.isFigure:
		case isPatch(f.value):
			return patchEdit(f.value)
		case (strings.Contains(name, "path") || strings.HasPrefix(name, "file")) && !strings.Contains(f.value, "\n"):
			e.files = append(e.files, f.value)
		case namesText(name, "old"):
			before = append(before, linesOf(f.value)...)
		case namesText(name, "new"), (name == "content" || name == "file_text") && strings.Contains(f.value, "\n"):
			after = append(after, linesOf(f.value)...)
		}
	}
	// Of more changes than were listed, a count would be too low.
	if len(fields) < maxFields {
		kept := commonLines(before, after)
		e.added, e.removed = len(after)-kept, len(before)-kept
	}
	return e, len(e.files) == 1 && len(before)+len(after) > 0
}

// namesText reports whether a name is that of the old or the new text, and not of something like a new owner.
func namesText(name, age string) bool {
	kind, found := strings.CutPrefix(strings.ReplaceAll(name, "_", ""), age)
	return found && slices.Contains([]string{"", "string", "str", "text", "content", "code"}, kind)
}

func linesOf(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

func isPatch(text string) bool {
	return strings.HasPrefix(text, "*** Begin Patch") || strings.HasPrefix(text, "diff --git ") ||
		strings.HasPrefix(text, "--- ") && strings.Contains(text, "\n+++ ")
}

func patchEdit(patch string) (e edit, found bool) {
	lines := linesOf(patch)
	for at := 0; at < len(lines); at++ {
		line := lines[at]
		_, file, namesFile := strings.Cut(line, " File: ")
		switch {
		case namesFile && strings.HasPrefix(line, "*** "):
			e.files = append(e.files, file)
		case strings.HasPrefix(line, "--- ") && at+1 < len(lines) && strings.HasPrefix(lines[at+1], "+++ "):
			at++
			if lines[at] != "+++ /dev/null" {
				line = lines[at]
			}
			file, _, _ = strings.Cut(line[len("+++ "):], "\t")
			e.files = append(e.files, file)
		case strings.HasPrefix(line, "+"):
			e.added++
		case strings.HasPrefix(line, "-"):
			e.removed++
		}
	}
	return e, len(e.files) > 0
}

// commonLines is the length of the longest sequence of lines that both texts hold.
func commonLines(before, after []string) int {
	// A line that is repeated more often than this is matched at its first places only, which bounds the time.
	const repeats = 128
	places := map[string][]int{}
	for at, line := range before {
		if len(places[line]) < repeats {
			places[line] = append(places[line], at)
		}
	}
	var ends []int // the earliest place in before at which a common sequence of each length can end
	for _, line := range after {
		for _, place := range slices.Backward(places[line]) {
			if length, _ := slices.BinarySearch(ends, place); length == len(ends) {
				ends = append(ends, place)
			} else {
				ends[length] = place
			}
		}
	}
	return len(ends)
}

func (e edit) String() string {
	name := path.Base(strings.ReplaceAll(e.files[0], `\`, "/"))
	if len(e.files) > 1 {
		name += fmt.Sprintf(" and %d more", len(e.files)-1)
	}
	if e.added > 0 {
		name += fmt.Sprintf(" +%d", e.added)
	}
	if e.removed > 0 {
		name += fmt.Sprintf(" −%d", e.removed)
	}
	return plain.Excerpt(name, maxLabel)
}
