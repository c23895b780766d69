package recorder

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// file stands in for the recording, and holds each write to being one whole line.
type file struct {
	t     testing.TB
	mutex sync.Mutex
	lines []string
}

func (f *file) Write(text []byte) (int, error) {
	if !json.Valid(text) || bytes.IndexByte(text, '\n') != len(text)-1 {
		f.t.Errorf("not one line of JSON: %.200s", text)
	}
	time.Sleep(5 * time.Millisecond) // A client that was not made to wait gets ahead.
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.lines = append(f.lines, string(text))
	return len(text), nil
}

// written is the lines after the first.
func (f *file) written() []string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.lines[1:]
}

// has requires one line, with these fields as JSON. An empty one must be absent.
func (f *file) has(fields map[string]string) {
	f.t.Helper()
	lines := f.written()
	if len(lines) != 1 {
		f.t.Fatalf("got %d lines: %.500q", len(lines), lines)
	}
	for name, want := range fields {
		if got := tape.Parse(lines[0]).Get(name).Raw(); got != want {
			f.t.Errorf("%s is %.300s, want %s", name, got, want)
		}
	}
}

// pointedAt sets every usual variable, so that no test can reach a default upstream.
func pointedAt(base string) (e Environment) {
	for _, v := range defaults {
		e = append(e, v.Name+"="+base)
	}
	return e
}

func startOn(t testing.TB, out io.Writer, e Environment, complain func(error)) *Recorder {
	upstreams, err := Upstreams(e, nil)
	if err != nil {
		t.Fatal(err)
	}
	r, err := Start(out, upstreams, e, complain)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	return r
}

func standIn(t testing.TB, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

type rig struct {
	*Recorder
	*file
	url string
}

func rigAt(t *testing.T, e Environment) rig {
	f := &file{t: t}
	r := startOn(t, f, e, func(err error) { t.Error(err) })
	return rig{r, f, r.URLs()[0].Value}
}

func newRig(t *testing.T, handler http.HandlerFunc) rig {
	return rigAt(t, pointedAt(standIn(t, handler).URL+"/v1"))
}

var client = &http.Client{
	Transport:     &http.Transport{DisableCompression: true, MaxIdleConnsPerHost: 256},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	Timeout:       time.Minute,
}

// open posts a body, with headers given as "Name: value".
func open(ctx context.Context, url, body string, headers ...string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Add(name, value)
	}
	return client.Do(request)
}

func post(t testing.TB, url, body string, headers ...string) (*http.Response, string) {
	t.Helper()
	response, err := open(t.Context(), url, body, headers...)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response, string(answer)
}

func echo(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	w.Header()["Content-Encoding"] = r.Header["Content-Encoding"]
	_, _ = w.Write(body)
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	w.Close()
	return out.String()
}

func TestARequestAndItsAnswerPassUnchanged(t *testing.T) {
	r := newRig(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		got := fmt.Sprint(r.RequestURI, r.Header["Authorization"], r.Header["X-Forwarded-For"], r.Header["Accept-Encoding"], string(body))
		if want := "/v1/a%2Fb/chat?alt=sse;x[Bearer k] [client] [identity]{ \"a\":\n1.0 }"; got != want {
			t.Errorf("the upstream got %q", got)
		}
		w.Header()["Content-Type"] = nil
		w.Header().Set("Retry-After", "7")
		w.WriteHeader(http.StatusTooManyRequests)
		fmt.Fprint(w, `{ "error": "<slow>" }`)
	})
	response, body := post(t, r.url+"/a%2Fb/chat?alt=sse;x", "{ \"a\":\n1.0 }", "Authorization: Bearer k", "X-Forwarded-For: client", "Accept-Encoding: br")
	if h := response.Header; response.StatusCode != 429 || h.Get("Retry-After") != "7" || h["Content-Type"] != nil || body != `{ "error": "<slow>" }` {
		t.Errorf("the client got %d %v %s", response.StatusCode, h, body)
	}
	r.has(map[string]string{
		"crosswire_recording": "1", "kind": `"exchange"`, "method": `"POST"`, "path": `"/v1/a/b/chat"`, "status": "429",
		"request": `{ "a":1.0 }`, "response": `{ "error": "<slow>" }`, "incomplete": "",
	})
	line := tape.Parse(r.written()[0])
	began, _ := time.Parse(time.RFC3339Nano, line.Get("time").Str())
	ended, _ := time.Parse(time.RFC3339Nano, line.Get("ended").Str())
	if began.IsZero() || ended.Before(began) || tape.Parse(r.lines[0]).Get("kind").Str() != "start" {
		t.Errorf("got %s", r.lines)
	}
}

func TestBodies(t *testing.T) {
	encoder, _ := zstd.NewWriter(nil)
	huge := strings.Repeat("a", bodyLimit+1000)
	both := func(json string) map[string]string {
		return map[string]string{"kind": `"exchange"`, "request": json, "response": json}
	}
	skipped := func(cause string) map[string]string {
		return map[string]string{"kind": `"unrecorded"`, "path": `"/v1/x"`, "cause": tape.Quote("the request's body " + cause)}
	}
	for name, c := range map[string]struct {
		body, encoding string
		want           map[string]string
	}{
		"text":        {"a\n\"b\"", "", both(`"a\n\"b\""`)},
		"lines":       {" [1,\r\n2]\n", "", both("[1,2]")},
		"almost JSON": {"[NaN]", "", both(`"[NaN]"`)},
		"empty":       {"", "", both("")},
		"binary":      {"\xff\xd8", "", both("")},
		"gzip":        {gzipped(`[1, 2]`), "gzip", both("[1, 2]")},
		"zstd":        {string(encoder.EncodeAll([]byte(`[1, 2]`), nil)), "zstd", both("[1, 2]")},
		"unknown":     {"abc", "br", skipped(`has the unknown encoding "br"`)},
		"corrupt":     {"not gzip at all", "gzip", skipped("is not valid gzip: gzip: invalid header")},
		"huge":        {huge, "", skipped("is larger than 32 MiB")},
		"huge, gzip":  {gzipped(huge), "gzip", skipped("is larger than 32 MiB")},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, echo)
			if _, body := post(t, r.url+"/x", c.body, "Content-Encoding: "+c.encoding); body != c.body {
				t.Errorf("sent %d bytes, and got %d others back", len(c.body), len(body))
			}
			r.has(c.want)
		})
	}
}

func TestAHugeResponsePassesUnrecorded(t *testing.T) {
	huge := strings.Repeat("a", bodyLimit+100_000)
	r := newRig(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, huge) })
	if _, body := post(t, r.url, "{}"); body != huge {
		t.Errorf("got %d bytes", len(body))
	}
	r.has(map[string]string{"cause": `"the response's body is larger than 32 MiB"`})
}

// stalled sends some events, and then keeps the stream open until its request is cancelled.
func stalled(t *testing.T, events string) (_ rig, _ *http.Response, cancelled <-chan struct{}) {
	done := make(chan struct{})
	r := newRig(t, func(w http.ResponseWriter, r *http.Request) {
		defer close(done)
		_, _ = io.Copy(io.Discard, r.Body)
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, events)
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	response, err := open(t.Context(), r.url, "{}")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { response.Body.Close() })
	if _, err := io.ReadFull(response.Body, make([]byte, len(events))); err != nil {
		t.Fatal(err)
	}
	return r, response, done
}

func TestACancelledRequestCancelsUpstream(t *testing.T) {
	r, response, cancelled := stalled(t, "data: é\n\ndata: \xc3")
	response.Body.Close()
	<-cancelled
	r.Close()
	r.has(map[string]string{"status": "200", "response": `"data: é\n\ndata: "`, "incomplete": `"the client cancelled the request"`})
}

func TestClosingRecordsWhatIsOpen(t *testing.T) {
	r, _, cancelled := stalled(t, "data: 1\n\n")
	r.Close()
	r.has(map[string]string{"response": `"data: 1\n\n"`, "incomplete": `"the recording was stopped"`})
	<-cancelled
}

func TestAStreamIsRecordedBeforeItsLastEventIsSeen(t *testing.T) {
	for _, events := range []string{"data: 1\n\ndata: [DONE]\n\n", "data:[DONE]\r\n\r\n", "event: message_stop\ndata: {}\n\n", "event: response.completed\ndata: {}\n\n"} {
		r, _, _ := stalled(t, events)
		r.has(map[string]string{"response": tape.Quote(events), "incomplete": ""})
	}
}

func TestAResponseThatBreaksOffDoesSoForTheClient(t *testing.T) {
	r := newRig(t, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "data: 1\n\n")
		w.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	})
	response, err := open(t.Context(), r.url, "")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if _, err := io.ReadAll(response.Body); err == nil {
		t.Error("the client saw a clean end")
	}
	r.has(map[string]string{"response": `"data: 1\n\n"`, "incomplete": `"the connection broke off: unexpected EOF"`})
}

func TestAnUpstreamThatDoesNotAnswer(t *testing.T) {
	server := standIn(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	r := rigAt(t, pointedAt(server.URL+"?key=hush-1234"))
	response, body := post(t, r.url+"/x", "[1]")
	if response.StatusCode != http.StatusBadGateway || !strings.Contains(body, "the upstream did not answer") || strings.Contains(body+r.written()[0], "hush") {
		t.Errorf("got %d %s, and wrote %s", response.StatusCode, body, r.written())
	}
	r.has(map[string]string{"status": "502", "request": "[1]", "response": ""})
}

func TestARedirectIsNotFollowed(t *testing.T) {
	elsewhere := standIn(t, func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") })
	r := newRig(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, elsewhere.URL, http.StatusTemporaryRedirect)
	})
	if response, _ := post(t, r.url, "{}"); response.Header.Get("Location") != elsewhere.URL {
		t.Errorf("got %v", response)
	}
	if lines := r.written(); len(lines) != 2 || !strings.Contains(lines[0], `"status":307`) || !strings.Contains(lines[1], "redirected") {
		t.Errorf("got %s", lines)
	}
}

func TestAnotherProtocolPassesUnrecorded(t *testing.T) {
	r := newRig(t, func(w http.ResponseWriter, _ *http.Request) {
		connection, _, _ := http.NewResponseController(w).Hijack()
		defer connection.Close()
		fmt.Fprint(connection, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\nframes")
	})
	if _, body := post(t, r.url, "", "Connection: Upgrade", "Upgrade: websocket"); body != "frames" {
		t.Errorf("got %q", body)
	}
	r.Close()
	r.has(map[string]string{"kind": `"unrecorded"`, "path": `"/v1"`})
}

func TestARequestWithoutTheRunsPathIsRefused(t *testing.T) {
	r := newRig(t, func(http.ResponseWriter, *http.Request) { t.Error("it was forwarded") })
	paths := []string{"/", "/v1/traces", "/OPENAI_BASE_URL/x", "/" + r.token[1:] + "/OPENAI_BASE_URL/x", "/" + r.token + "/other/x", "/" + r.token + "/OPENAI_BASE_URL/%2e%2e/x"}
	for _, path := range paths {
		if response, _ := post(t, "http://"+r.address+path, "{}"); response.StatusCode != http.StatusForbidden {
			t.Errorf("%s: got %d", path, response.StatusCode)
		}
	}
	if !r.IsEmpty() || r.Refused() != len(paths) || newRig(t, echo).token == r.token {
		t.Errorf("refused %d, and wrote %s", r.Refused(), r.written())
	}
}

type fullDisk struct{}

var errFull = errors.New("full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestAFailureToRecordBreaksNoRequest(t *testing.T) {
	complaints := 0
	r := startOn(t, fullDisk{}, pointedAt(standIn(t, echo).URL), func(error) { complaints++ })
	if _, body := post(t, r.URLs()[0].Value, "hello"); body != "hello" || !errors.Is(r.Close(), errFull) || complaints != 1 {
		t.Errorf("got %q and %d complaints", body, complaints)
	}
}

func TestSpans(t *testing.T) {
	// One resource, with one scope, with one span, whose name is "a".
	const protobuf = "\x0a\x07\x12\x05\x12\x03\x2a\x01a"
	const spans = `{"resourceSpans":[{"scopeSpans":[{"spans":[{"name":"a"}]}]}]}`
	const asJSON, asProtobuf = "application/json", "application/x-protobuf"
	for _, c := range []struct{ path, media, encoding, body, want string }{
		{"traces", asJSON, "", spans + "\n", `"otlp":` + spans},
		{"traces", asProtobuf, "", protobuf, `"name":"a"`},
		{"traces", asProtobuf, "gzip", gzipped(protobuf), `"name":"a"`},
		{"traces", asProtobuf, "", "\xff", `"cause":"the body of spans is not OTLP's protobuf"`},
		{"traces", asJSON, "", "{", `"cause":"the body of spans is not a JSON object"`},
		{"traces", asJSON, "", "{}", ""},
		{"metrics", asProtobuf, "", protobuf, ""},
		{"logs", asJSON, "", spans, ""},
	} {
		r := newRig(t, echo)
		response, _ := post(t, r.URLs()[len(defaults)].Value+"/v1/"+c.path, c.body, "Content-Type: "+c.media, "Content-Encoding: "+c.encoding)
		got := strings.Join(r.written(), "")
		if response.StatusCode != http.StatusOK || response.Header.Get("Content-Type") != c.media || !strings.Contains(got, c.want) || r.IsEmpty() != (c.want == "") {
			t.Errorf("%+v: got %d, and wrote %s", c, response.StatusCode, got)
		}
	}
}

// together answers no stream's second half until all have their first.
func together(streams int) http.HandlerFunc {
	var open sync.WaitGroup
	open.Add(streams)
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_, _ = w.Write(body)
		w.(http.Flusher).Flush()
		open.Done()
		open.Wait()
		_, _ = w.Write(body)
	}
}

func TestTwoHundredStreamsKeepApart(t *testing.T) {
	const streams = 200
	r := newRig(t, together(streams))
	var clients sync.WaitGroup
	for i := range streams {
		clients.Go(func() { post(t, r.url, fmt.Sprintf("<%d>", i)) })
	}
	clients.Wait()
	seen := map[string]bool{}
	for _, text := range r.written() {
		line := tape.Parse(text)
		if request := line.Get("request").Str(); line.Get("response").Str() == request+request {
			seen[request] = true
		}
	}
	if len(seen) != streams {
		t.Errorf("%d were recorded rightly", len(seen))
	}
}
