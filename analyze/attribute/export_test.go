package attribute

import "github.com/crosswire-tui/crosswire/trace"

// NewThorough returns a Tracer that skips no work.
func NewThorough(t *trace.Trace) *Tracer { return &Tracer{trace: t, thorough: true} }
