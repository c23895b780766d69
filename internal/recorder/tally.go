package recorder

import (
	"fmt"
	"net/http"
	"strings"
)

// Tally counts the requests that were passed on.
type Tally struct {
	Requests int
	// Failed is how many got an error's status, from the upstream or for want of one.
	Failed int
	// LastFailure is the method, path and status of the last of those.
	LastFailure string
}

// Tally is the count so far.
func (r *Recorder) Tally() Tally {
	r.counting.Lock()
	defer r.counting.Unlock()
	return r.tally
}

func (r *Recorder) count(e *exchange) {
	r.counting.Lock()
	defer r.counting.Unlock()
	r.tally.Requests++
	if e.status >= http.StatusBadRequest {
		r.tally.Failed++
		r.tally.LastFailure = strings.TrimSpace(fmt.Sprintf("%s %s: %d %s", e.request.Method, e.path(), e.status, http.StatusText(e.status)))
	}
}
