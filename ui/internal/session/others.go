package session

import (
	"slices"
	"strings"
)

func (s *Session) keepOther(line Line) {
	const kept = 1000
	if len(s.others) == 2*mostOthers {
		s.others = slices.Clone(s.others[mostOthers:])
		s.dropped += mostOthers
	}
	line.Text = strings.Clone(line.Text[:min(len(line.Text), kept)])
	s.others = append(s.others, line)
}

// Print adds a line from the command that is being recorded to the other lines. It takes the lock itself.
func (s *Session) Print(text string) {
	s.Lock()
	defer s.Unlock()
	s.printed++
	s.keepOther(Line{Number: s.printed, Text: text})
	if s.progress.Done {
		return
	}
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// HasOutput reports whether the other lines are a command's.
func (s *Session) HasOutput() bool { return s.printed > 0 }
