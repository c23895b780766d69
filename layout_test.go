package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestPackagesKeepToTheirLayers(t *testing.T) {
	const module = "github.com/crosswire-tui/crosswire/"
	for _, layer := range []struct{ packages, mayNotUse string }{
		{"./trace/...", module + "analyze " + module + "ui charmbracelet termenv net/http"},
		{"./analyze/...", module + "ui charmbracelet termenv"},
		{"./analyze ./analyze/contract ./analyze/repair ./analyze/triage ./ui/internal/run ./ui/internal/session", "net/http"},
		{"./internal/...", module + "trace " + module + "analyze " + module + "ui"},
	} {
		words := append([]string{"list", "-deps"}, strings.Fields(layer.packages)...)
		dependencies, err := exec.Command("go", words...).Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, forbidden := range strings.Fields(layer.mayNotUse) {
			if strings.Contains(string(dependencies), forbidden) {
				t.Errorf("%s depends on %s", layer.packages, forbidden)
			}
		}
	}
}
