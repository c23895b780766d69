package session

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/triage"
)

// failureNames decides which failures a profile names. Errors may all differ, and each would then make a profile.
// A trace keeps a hash of one that is not named, and its profile has only the tool. The zero value is ready.
type failureNames struct {
	named  map[triage.Key]bool
	recent map[triage.Key]int // how often those that are not named have come lately
}

// admit names the first thousand failures at once. Each further thousand must have come once more.
func (n *failureNames) admit(key triage.Key) bool {
	const step = 1000
	if n.named[key] {
		return true
	}
	if n.named == nil {
		*n = failureNames{map[triage.Key]bool{}, map[triage.Key]int{}}
	}
	if len(n.recent) == 2*step {
		clear(n.recent)
	}
	n.recent[key]++
	if n.recent[key] <= len(n.named)/step {
		return false
	}
	delete(n.recent, key)
	n.named[key] = true
	return true
}

// shorten gives a trace's failures as its profile lists them, and the hashes of those that it does not name.
func (n *failureNames) shorten(failures []triage.Key) (listed []triage.Key, hashes []byte) {
	for _, key := range failures {
		if !n.admit(key) {
			hashes = appendHash(hashes, spellFailure(key))
			key.Pattern = ""
		}
		if key.Pattern != "" || !slices.Contains(listed, key) {
			listed = append(listed, key)
		}
	}
	return listed, hashes
}

func spellFailure(key triage.Key) string { return key.Tool + "\x00" + key.Pattern }

// HasFailure reports whether a trace had a failure at its last Summary. It is as sure as HasID.
func (s *Session) HasFailure(i int, key triage.Key) bool {
	e := s.entries[i]
	isUnnamed := slices.Contains(e.profile.Failures, triage.Key{Rule: key.Rule, Tool: key.Tool})
	return slices.Contains(e.profile.Failures, key) || isUnnamed && e.hasHash(spellFailure(key))
}
