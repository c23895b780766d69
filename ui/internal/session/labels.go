package session

import (
	"math"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/triage"
)

// labelCodes spell a trace's labels in two bytes each. A label takes no new values once it has as many as a tally
// counts, so one with a value for each run soon costs nothing.
type labelCodes map[string]*labelCode

type labelCode struct {
	name   byte
	values map[string]byte
}

func (cs labelCodes) encode(labels map[string]string) string {
	var codes []byte
	for name, value := range labels {
		label := cs[name]
		if label == nil && len(cs) > math.MaxUint8 {
			continue
		}
		if label == nil {
			label = &labelCode{byte(len(cs)), map[string]byte{}}
			cs[strings.Clone(name)] = label
		}
		code, known := label.values[value]
		if !known && len(label.values) == triage.MostValues {
			continue
		}
		if !known {
			code = byte(len(label.values))
			label.values[strings.Clone(value)] = code
		}
		codes = append(codes, label.name, code)
	}
	return string(codes)
}

// KeepsLabel reports whether HasLabel knows every trace that has a value.
func (s *Session) KeepsLabel(name, value string) bool {
	if s.labels[name] == nil {
		return false
	}
	_, known := s.labels[name].values[value]
	return known
}

// HasLabel reports whether a trace had a value of a label at its last Summary.
func (s *Session) HasLabel(i int, name, value string) bool {
	if !s.KeepsLabel(name, value) {
		return false
	}
	e, label := s.entries[i], s.labels[name]
	for codes := e.label[e.titleEnd:e.codesEnd]; codes != ""; codes = codes[2:] {
		if codes[0] == label.name {
			return codes[1] == label.values[value]
		}
	}
	return false
}
