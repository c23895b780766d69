package digest

import (
	"slices"
	"strings"
)

// Filter chooses rules by name and severity. The zero Filter allows all.
type Filter struct {
	Only, Ignored []string
	Least         Severity
}

// Allows reports whether a rule's findings are wanted.
func (f Filter) Allows(rule string, severity Severity) bool {
	return severity >= f.Least && f.AllowsName(rule)
}

// AllowsName is Allows for a rule known only by its name. A pattern may end in "*".
func (f Filter) AllowsName(name string) bool {
	matches := func(pattern string) bool {
		prefix, wild := strings.CutSuffix(pattern, "*")
		return name == pattern || wild && strings.HasPrefix(name, prefix)
	}
	return (len(f.Only) == 0 || slices.ContainsFunc(f.Only, matches)) && !slices.ContainsFunc(f.Ignored, matches)
}
