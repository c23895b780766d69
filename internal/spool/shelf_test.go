package spool

import (
	"bytes"
	"math/rand/v2"
	"path/filepath"
	"testing"
)

func onEachDisk(t *testing.T, test func(t *testing.T, works bool)) {
	for name, works := range map[string]bool{"working": true, "refusing": false} {
		t.Run(name, func(t *testing.T) {
			if !works {
				absent := filepath.Join(t.TempDir(), "absent")
				t.Setenv("TMPDIR", absent)
				t.Setenv("TMP", absent)
			}
			test(t, works)
		})
	}
}

func TestAShelfGivesBackWhatWasPutAndStaysSmall(t *testing.T) {
	onEachDisk(t, func(t *testing.T, works bool) {
		var shelf Shelf
		defer shelf.Close()
		random := rand.New(rand.NewPCG(1, 2))
		tickets, values := make([]Ticket, 100), make([][]byte, 100)
		for round := range 12_000 {
			i := random.IntN(1 + random.IntN(len(tickets)))
			if values[i] != nil {
				got, err := shelf.Take(&tickets[i])
				if err != nil || !bytes.Equal(got, values[i]) {
					t.Fatalf("round %d: got %d other bytes, and %v", round, len(got), err)
				}
			}
			values[i] = bytes.Repeat([]byte{byte(round), byte(i)}, 1+random.IntN(4000))
			shelf.Put(&tickets[i], values[i])
		}
		if works && (shelf.written > 2*leastWaste || len(shelf.pending) > writeSize) {
			t.Errorf("%d bytes are on disk, and %d in memory", shelf.written, len(shelf.pending))
		}
	})
}

func TestASetHasExactlyWhatWasAdded(t *testing.T) {
	onEachDisk(t, func(t *testing.T, works bool) {
		set := new(Set)
		defer set.Close()
		// These share a bucket and their bits of the filter, so that only the blocks tell them apart.
		alike := func(n uint64) uint64 { return n&31<<19 | n>>5<<34 }
		for n := uint64(0); n < 1000; n += 2 {
			set.Add(alike(n))
		}
		for n := range uint64(1000) {
			if set.Has(alike(n)) != (n%2 == 0) {
				t.Fatalf("wrong about %d", n)
			}
		}
		if works != (set.written > 0) {
			t.Errorf("%d bytes are on disk", set.written)
		}
	})
}
