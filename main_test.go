package main

import (
	"testing"

	"github.com/crosswire-tui/crosswire/internal/lazy"
)

// This package imports all that ships, so every pattern has been declared.
func TestEveryLazyPatternCompiles(t *testing.T) {
	if lazy.CompileAll() == 0 {
		t.Error("no pattern is declared")
	}
}
