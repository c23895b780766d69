package cli

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/internal/generate"
)

func TestABusyPipeHasEachFindingPrintedOnce(t *testing.T) {
	check := exec.Command("crosswire", "check")
	check.Stdin = bytes.NewReader(generate.Busy(nil, 9000, 2))
	out, _ := check.CombinedOutput()
	text := string(out)
	found := strings.Count(text, "[duplicate-result]")
	if found != 180 || strings.Contains(text, "withdrawn") || !strings.Contains(text, "180 errors in 18000 calls of 9000 traces") {
		t.Errorf("printed %d findings, and at the end:\n%s", found, text[max(0, len(text)-500):])
	}
}
