package recorder

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// newTransport sets no limit on how long a model may think. A transport follows no redirect.
func newTransport() *http.Transport {
	const mostIdle = 256
	return &http.Transport{
		Proxy: proxyUnlessLocal(http.ProxyFromEnvironment), ForceAttemptHTTP2: true, DisableCompression: true,
		MaxIdleConnsPerHost: mostIdle, IdleConnTimeout: 90 * time.Second,
	}
}

type proxyChooser = func(*http.Request) (*url.URL, error)

func proxyUnlessLocal(choose proxyChooser) proxyChooser {
	return func(request *http.Request) (*url.URL, error) {
		host := strings.ToLower(strings.TrimSuffix(request.URL.Hostname(), "."))
		if ip := net.ParseIP(host); ip.IsLoopback() || ip.IsUnspecified() || strings.HasSuffix("."+host, ".localhost") {
			return nil, nil
		}
		return choose(request)
	}
}

// forward reads a request before it passes it on, so that it is recorded whole however early the upstream fails.
func (r *Recorder) forward(w http.ResponseWriter, request *http.Request, target *url.URL) {
	e := r.begin(request, target)
	defer r.count(e)
	defer e.breakOff(io.ErrUnexpectedEOF) // The proxy panics when the client has gone.
	body, err := readBody(request.Body, request.ContentLength)
	ctx := e.take(body)
	if err != nil {
		e.breakOff(err)
		panic(http.ErrAbortHandler)
	}
	proxy := httputil.ReverseProxy{
		Transport: r.transport, ErrorLog: silent, FlushInterval: -1, ModifyResponse: e.watch,
		Rewrite: func(p *httputil.ProxyRequest) { rewrite(p, target, body) },
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			message := e.fail(err)
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(http.StatusBadGateway)
			fmt.Fprintf(w, `{"error":{"message":%s}}`, tape.Quote("crosswire record: "+message))
		},
	}
	w.Header()["Content-Type"] = nil // Otherwise net/http would guess one where the upstream gave none.
	proxy.ServeHTTP(w, request.WithContext(ctx))
}

// rewrite addresses a request whose body has been read as far as the limit.
func rewrite(p *httputil.ProxyRequest, target *url.URL, body []byte) {
	out := p.Out
	out.URL, out.Host = target, ""
	out.Header.Set("Accept-Encoding", "identity")
	for _, name := range []string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto"} {
		if values := p.In.Header[name]; values != nil {
			out.Header[name] = values
		}
	}
	if user := target.User; user != nil && out.Header.Get("Authorization") == "" {
		password, _ := user.Password()
		out.SetBasicAuth(user.Username(), password)
	}
	switch {
	case len(body) > bodyLimit:
		out.Body = io.NopCloser(io.MultiReader(bytes.NewReader(body), out.Body))
	case out.Body != nil:
		// With GetBody, a request that met a connection that had just closed is sent on another.
		out.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
		out.Body, _ = out.GetBody()
	}
}
