package field

import (
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

func TestOnlyPlainErrorsFailAResult(t *testing.T) {
	for want, payloads := range map[trace.Status][]string{
		trace.Error: {
			"Error: no such bin", "Error 404: no such policy", "Error fetching the quote: refused", "KeyError: 'bin'", "<error>closed</error>",
			"404 Not Found", "HTTP 503 Service Unavailable", "Failed to fetch: timeout", "Request timed out", "{'error': 'closed'}",
			`{"error":"closed"}`, `{"ok":false,"error":"closed","a":1,"b":2,"c":3}`, `{"exit_code":2}`, `{"success":false}`,
		},
		trace.OK: {
			"", "{", "Error rate: 3%", "Error handling is enabled", "404 units", "Failed jobs: 2", "Requests: 12", "{'error': None, 'left': 3}",
			`{"error":0.02}`, `{"error":null}`, `{"status":"error"}`, `{"success":false,"build":7,"seconds":9,"by":"ci","log":"x"}`, "Failed to " + strings.Repeat("load the page. ", 30),
		},
	} {
		for _, payload := range payloads {
			if got := PayloadStatus(tape.Parse(tape.Quote(payload))); got != want {
				t.Errorf("%q is %v, want %v", payload, got, want)
			}
		}
	}
}
