package probe

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// Endpoint is an OpenAI-compatible chat endpoint.
type Endpoint struct {
	address *url.URL
	model   string
	key     string
	client  http.Client
	// needsSignature reports that it has refused calls without a thought signature.
	needsSignature bool
}

// NewEndpoint checks a base URL such as http://localhost:8000/v1. The key may be empty.
func NewEndpoint(baseURL, model, key string, timeout time.Duration) (*Endpoint, error) {
	address, err := url.Parse(baseURL)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, errors.New("the base URL must start with http:// or https:// and name a host")
	}
	if !strings.HasSuffix(address.Path, "/chat/completions") {
		address = address.JoinPath("chat/completions")
	}
	// A redirect would take the key to a host that the user did not name.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Endpoint{address: address, model: model, key: strings.TrimSpace(key), client: http.Client{Timeout: timeout, CheckRedirect: stay}}, nil
}

// Host is where requests go.
func (e *Endpoint) Host() string { return e.address.Host }

// failure is a request that got no answer.
type failure struct {
	cause string
	// retry reports that it may work later, and after how long if the server said.
	retry bool
	after time.Duration
	// fatal reports that no other request can work either.
	fatal bool
}

// ask tries a request a few times. It signs the messages if the endpoint demands that.
func (e *Endpoint) ask(ctx context.Context, messages []message, waiting func(time.Duration, string)) (string, *failure) {
	const attempts, longestWait = 3, 5 * time.Minute
	if e.needsSignature {
		sign(messages)
	}
	for attempt := 1; ; attempt++ {
		answer, failed := e.post(ctx, messages)
		if failed == nil {
			return e.scrub(answer), nil
		}
		// Other endpoints refuse a field that they do not know, and a gateway may call Gemini by any name.
		if !e.needsSignature && signatureDemand.MatchString(failed.cause) {
			e.needsSignature = true
			return e.ask(ctx, messages, waiting)
		}
		failed.cause = plain.Excerpt(e.scrub(failed.cause), 300)
		if failed.after > longestWait {
			failed.cause, failed.fatal = fmt.Sprintf("%s; the server asks to wait %v", failed.cause, failed.after), true
		}
		if !failed.retry || failed.fatal || attempt == attempts {
			return "", failed
		}
		pause := failed.after
		if pause < 0 {
			pause = time.Duration(attempt*attempt) * 250 * time.Millisecond
		}
		waiting(pause, failed.cause)
		select {
		case <-ctx.Done():
			return "", failed
		case <-time.After(pause):
		}
	}
}

var signatureDemand = regexp.MustCompile(`(?i)thought[_ ]?signature`)

// sign gives each batch's first call the stand-in that Gemini documents for calls that it did not make.
func sign(messages []message) {
	for _, m := range messages {
		if len(m.Calls) > 0 {
			m.Calls[0].Extra = json.RawMessage(`{"google":{"thought_signature":"skip_thought_signature_validator"}}`)
		}
	}
}

// scrub takes the key out of what a server says: some quote it in their errors.
func (e *Endpoint) scrub(text string) string {
	// Local servers are given stand-ins such as "1" or "x". Replacing those everywhere would spoil the answers.
	const shortestSecret = 6
	switch {
	case e.key == "":
		return text
	case len(e.key) < shortestSecret:
		return strings.ReplaceAll(text, "Bearer "+e.key, "Bearer [key]")
	}
	return strings.ReplaceAll(text, e.key, "[key]")
}

func (e *Endpoint) post(ctx context.Context, messages []message) (string, *failure) {
	body, _ := json.Marshal(struct { // It holds only strings.
		Model    string          `json:"model"`
		Messages []message       `json:"messages"`
		Tools    json.RawMessage `json:"tools"`
	}{e.model, messages, json.RawMessage(tools)})
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.address.String(), bytes.NewReader(body))
	if err != nil {
		return "", &failure{cause: err.Error(), fatal: true}
	}
	if request.Header.Set("Content-Type", "application/json"); e.key != "" {
		request.Header.Set("Authorization", "Bearer "+e.key)
	}
	response, err := e.client.Do(request)
	if err != nil {
		return "", e.lost(err)
	}
	defer response.Body.Close()
	const longest = 4 << 20
	text, err := io.ReadAll(io.LimitReader(response.Body, longest))
	if err != nil {
		return "", e.lost(err)
	}
	return answerOf(response, string(text))
}

// lost is the failure of a request whose answer never came whole.
func (e *Endpoint) lost(err error) *failure {
	if errors.Is(err, context.DeadlineExceeded) {
		return &failure{cause: fmt.Sprintf("no answer came within %v; --timeout allows more", e.client.Timeout)}
	}
	// The wrapper quotes the URL, which may hold credentials.
	return &failure{cause: cmp.Or(errors.Unwrap(err), err).Error(), retry: !os.IsTimeout(err), after: -1}
}

func answerOf(response *http.Response, body string) (string, *failure) {
	parsed, code := tape.Parse(body), response.StatusCode
	said := parsed.Get("choices").At(0).Get("message")
	switch {
	case code != http.StatusOK:
		return "", &failure{
			cause: response.Status + ": " + cmp.Or(parsed.Get("error").Get("message").Str(), parsed.At(0).Get("error").Get("message").Str(), body),
			retry: code == http.StatusTooManyRequests || code == http.StatusRequestTimeout || code >= 500, after: waitAskedBy(response.Header),
			fatal: code == http.StatusUnauthorized || code == http.StatusForbidden || code == http.StatusNotFound || code/100 == 3,
		}
	case !said.Exists():
		return "", &failure{cause: "the response is not a chat completion: " + body}
	}
	answer := said.Get("content").Str()
	for _, part := range said.Get("content").Items() {
		answer += part.Get("text").Str()
	}
	return answer, nil
}

// waitAskedBy prefers the finer header, as OpenAI's SDKs do.
func waitAskedBy(header http.Header) time.Duration {
	if wait, err := time.ParseDuration(header.Get("Retry-After-Ms") + "ms"); err == nil && wait >= 0 {
		return wait
	}
	return retryAfter(header.Get("Retry-After"))
}

// retryAfter reads seconds or a date, and is negative for anything else.
func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, 1e9) * float64(time.Second))
	}
	if at, err := http.ParseTime(header); err == nil {
		return max(0, time.Until(at))
	}
	return -1
}
