package probe

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

func TestTheFinerHeaderSaysHowLongToWait(t *testing.T) {
	for _, c := range []struct {
		milliseconds, seconds string
		want                  time.Duration
	}{
		{"250", "9", 250 * time.Millisecond},
		{"0", "9", 0},
		{"1.5", "", 1500 * time.Microsecond},
		{"soon", "9", 9 * time.Second},
		{"-4", "9", 9 * time.Second},
		{"", "9", 9 * time.Second},
		{"", "", -1},
	} {
		response := &http.Response{StatusCode: http.StatusTooManyRequests, Header: http.Header{}}
		response.Header.Set("retry-after-ms", c.milliseconds)
		response.Header.Set("Retry-After", c.seconds)
		if _, failed := answerOf(response, ""); failed.after != c.want {
			t.Errorf("%q ms and %q s: waits %v, want %v", c.milliseconds, c.seconds, failed.after, c.want)
		}
	}
}

func TestCallsAreSignedOnlyForAnEndpointThatDemandsIt(t *testing.T) {
	const demand = `[{"error":{"code":400,"message":"Function call is missing a thought_signature in functionCall parts."}}]`
	for name, c := range map[string]struct {
		refusesSigned, refusesUnsigned bool
		requests, signed               int
	}{
		"it knows no signature": {refusesSigned: true, requests: 6},
		"it demands one":        {refusesUnsigned: true, requests: 7, signed: 6},
		"it takes no stand-in":  {refusesSigned: true, refusesUnsigned: true, requests: 5, signed: 4},
	} {
		requests := 0
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			requests++
			body, _ := io.ReadAll(r.Body)
			call := tape.Parse(string(body)).Get("messages").At(1).Get("tool_calls").At(0)
			isSigned := call.Get("extra_content").Get("google").Get("thought_signature").Str() == "skip_thought_signature_validator"
			if isSigned && c.refusesSigned || !isSigned && c.refusesUnsigned {
				http.Error(w, demand, http.StatusBadRequest)
				return
			}
			_, _ = io.WriteString(w, `{"choices":[{"message":{"content":"None."}}]}`)
		}))
		endpoint, err := NewEndpoint(server.URL, "m", "", time.Minute)
		if err != nil {
			t.Fatal(err)
		}
		var saved strings.Builder
		run := Run{Plan: Plan{Calls: 2, Trials: 1}, Endpoint: endpoint, Transcripts: &saved, Progress: func(int, string) {}}
		_, err = run.Do(t.Context())
		server.Close()
		signed := strings.Count(saved.String(), "extra_content")
		if requests != c.requests || signed != c.signed || (err != nil) != (c.refusesSigned && c.refusesUnsigned) {
			t.Errorf("%s: %d requests and %d signed transcripts, want %d and %d; error %v", name, requests, signed, c.requests, c.signed, err)
		}
	}
}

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
