package repair

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/provider"
	"github.com/crosswire-tui/crosswire/trace"
)

// rewriteIDs gives a new ID to each call, and its results, whose ID the provider refuses.
func rewriteIDs(v *version, to *provider.Provider) (text string, changes, refused []Remark) {
	editor := v.editor()
	for _, t := range v.traces {
		taken := map[string]bool{}
		for _, call := range t.Calls {
			taken[call.ID] = true
		}
		for _, result := range t.Results {
			taken[result.ID] = true
		}
		obstacle := editor.Obstacle(t)
		for _, call := range t.Calls {
			if call.ID == "" || call.Has(trace.ProviderRun) || !isRefusedBy(to, t, call) {
				continue
			}
			id, err := portableID(call.ID, taken), obstacle
			if err == nil {
				err = editor.Rename(t, call, id)
			}
			if err != nil {
				refused = append(refused, remark(call.Place, fmt.Sprintf("%s refuses the ID of %s (%v)", to.Title, name(call), err)))
				continue
			}
			taken[id] = true
			changes = append(changes, remark(call.Place, fmt.Sprintf("changed the ID of %s to %q, in the call and its result", name(call), plain.Line(id))))
		}
	}
	return editor.Text(), changes, refused
}

func isRefusedBy(to *provider.Provider, t *trace.Trace, call *trace.Call) bool {
	return to.IDFault(call.ID) != "" || to.UniqueIDs && t.Namesake(call) != nil
}

// portableID is nine letters and digits, which every provider takes. It depends on the old ID, so a longer history keeps its prompt cache.
func portableID(old string, taken map[string]bool) string {
	const length = 9
	id := old
	for taken[id] {
		sum := sha256.Sum256([]byte(id))
		id = "c" + strings.ToLower(base32.StdEncoding.EncodeToString(sum[:]))[:length-1]
	}
	return id
}
