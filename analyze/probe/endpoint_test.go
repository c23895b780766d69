package probe

import "testing"

func TestAStandInForAKeyLeavesAnswersWhole(t *testing.T) {
	for key, want := range map[string]string{
		"1":        "Lima: 412, Bearer [key]",
		"k-secret": "Lima: 412, Bearer [key]",
	} {
		if got := (&Endpoint{key: key}).scrub("Lima: 412, Bearer " + key); got != want {
			t.Errorf("with the key %q: got %q, want %q", key, got, want)
		}
	}
}
