// Package recorder stands between an agent and its model providers, on loopback, and writes down what they exchange.
// It also takes the agent's OpenTelemetry spans.
package recorder

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"io"
	stdlog "log"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// silent stands in for the log of net/http, which would write over the screen, and may quote a URL.
var silent = stdlog.New(io.Discard, "", 0)

var errStopped = errors.New("the recording was stopped")

// Recorder is a listener and its recording.
type Recorder struct {
	upstreams   []Upstream
	environment Environment
	address     string
	token       string // begins the path of every request that is served
	keys        *keyring
	log         *log
	server      *http.Server
	transport   *http.Transport
	cancel      context.CancelCauseFunc
	serving     sync.RWMutex // each request holds it for reading
	refused     atomic.Int64
	counting    sync.Mutex
	tally       Tally
}

// Start listens, and writes the recording to out. A failure to write is told to complain, and breaks no request.
func Start(out io.Writer, upstreams []Upstream, environment Environment, complain func(error)) (*Recorder, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	r := &Recorder{
		upstreams: upstreams, environment: environment, address: listener.Addr().String(), token: rand.Text(),
		log: &log{out: out, complain: complain}, transport: newTransport(), cancel: cancel,
	}
	r.keys = newKeyring(r.token, upstreams, environment)
	r.server = &http.Server{
		Handler: http.HandlerFunc(r.serve), ErrorLog: silent, ReadHeaderTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	r.log.write(line{kind: startKind, time: time.Now()})
	go func() { _ = r.server.Serve(listener) }() // It ends with Close.
	return r, nil
}

func (r *Recorder) serve(w http.ResponseWriter, request *http.Request) {
	r.serving.RLock()
	defer r.serving.RUnlock()
	token, rest := cutSegment(request.URL.EscapedPath())
	name, rest := cutSegment(rest)
	upstream := slices.IndexFunc(r.upstreams, func(u Upstream) bool { return u.route() == name })
	climbs := slices.Contains(strings.Split(request.URL.Path, "/"), "..")
	switch {
	case subtle.ConstantTimeCompare([]byte(token), []byte(r.token)) != 1 || climbs || upstream < 0 && name != collectorRoute:
		r.refused.Add(1)
		http.Error(w, "crosswire record: this is not one of the URLs of this run", http.StatusForbidden)
	case upstream < 0:
		r.collect(w, request, rest)
	default:
		r.forward(w, request, r.upstreams[upstream].target(rest, request.URL.RawQuery))
	}
}

// cutSegment splits "/a/b/c" into "a" and "/b/c".
func cutSegment(path string) (first, rest string) {
	path = strings.TrimPrefix(path, "/")
	first, _, _ = strings.Cut(path, "/")
	return first, path[len(first):]
}

// Close cuts off the requests that are still open, and records them. It reports a write that failed.
func (r *Recorder) Close() error {
	// What a command sent just before it ended may still be on its way in.
	grace, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond)
	defer cancel()
	_ = r.server.Shutdown(grace) // What outlasts it is cut off next.
	r.cancel(errStopped)
	r.server.Close()
	r.serving.Lock()
	defer r.serving.Unlock()
	r.transport.CloseIdleConnections()
	return r.log.close()
}

// IsEmpty reports that no request and no span has come.
func (r *Recorder) IsEmpty() bool { return r.log.lines.Load() <= 1 }

// Refused counts the requests that lacked this run's path.
func (r *Recorder) Refused() int { return int(r.refused.Load()) }

// Hide replaces the keys that the recorder knows of in a text.
func (r *Recorder) Hide(text string) string { return r.keys.hide(text, nil) }
