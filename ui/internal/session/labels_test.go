package session

import (
	"strconv"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze/triage"
)

func TestALabelWithAValueForEachRunStopsGrowing(t *testing.T) {
	codes, last := labelCodes{}, ""
	for n := range 10 * triage.MostValues {
		last = codes.encode(map[string]string{"request": strconv.Itoa(n), "host": "a"})
	}
	if kept := len(codes["request"].values); kept != triage.MostValues || len(last) != 2 {
		t.Errorf("%d values are kept, and the last run takes %d bytes", kept, len(last))
	}
}
