package recorder

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// exchange is a request and as much of its response as has come. It stands in for the response's body.
type exchange struct {
	recorder *Recorder
	began    time.Time
	request  *http.Request
	target   *url.URL
	keys     []string // those that this request and its response carry
	// requestJSON is worked out while the upstream thinks.
	requestJSON func() (string, error)

	status   int
	header   http.Header
	length   int64 // as it was announced, or -1
	upstream io.ReadCloser
	received []byte
	written  bool
}

func (r *Recorder) begin(request *http.Request, target *url.URL) *exchange {
	e := &exchange{recorder: r, began: time.Now(), request: request, target: target}
	e.keys = append(headerKeys(request.Header), urlKeys(target)...)
	r.keys.learn(e.keys)
	return e
}

// take is given the request's body, and returns the context in which to send it.
func (e *exchange) take(requestBody []byte) context.Context {
	keys, encoding := e.keys, e.request.Header.Get("Content-Encoding")
	e.requestJSON = sync.OnceValues(func() (string, error) {
		body, err := decode(requestBody, encoding)
		return embed(e.recorder.keys.hide(string(body), keys)), err
	})
	return httptrace.WithClientTrace(e.request.Context(), &httptrace.ClientTrace{WroteRequest: func(httptrace.WroteRequestInfo) {
		go func() { _, _ = e.requestJSON() }() // finish asks again.
	}})
}

// watch is given the response before the client sees any of it.
func (e *exchange) watch(response *http.Response) error {
	e.status, e.header, e.length = response.StatusCode, response.Header, response.ContentLength
	e.keys = append(headerKeys(response.Header), e.keys...)
	if e.status == http.StatusSwitchingProtocols {
		e.written = true
		e.skip("the connection became a WebSocket or another protocol, which is not recorded")
		return nil
	}
	if e.length == 0 || e.request.Method == http.MethodHead {
		e.finish("")
	}
	e.upstream, response.Body = response.Body, e
	return nil
}

// Read records the exchange before it hands over the bytes by which the client knows that the response has ended.
func (e *exchange) Read(buffer []byte) (int, error) {
	n, err := e.upstream.Read(buffer)
	if e.written {
		return n, err
	}
	e.received = append(e.received, buffer[:n]...)
	switch {
	case errors.Is(err, io.EOF), int64(len(e.received)) == e.length, len(e.received) > bodyLimit, e.hasLastEvent():
		e.finish("")
	case err != nil:
		e.breakOff(err)
	}
	return n, err
}

func (e *exchange) Close() error { return e.upstream.Close() }

// lastEvents end a stream. A client may go on, or hang up, as soon as it has one.
var lastEvents = map[string]bool{
	"data:[DONE]": true, "event:message_stop": true,
	"event:response.completed": true, "event:response.failed": true, "event:response.incomplete": true,
}

func (e *exchange) hasLastEvent() bool {
	if !strings.HasPrefix(e.header.Get("Content-Type"), "text/event-stream") {
		return false
	}
	for _, gap := range []string{"\n\n", "\r\n\r\n"} {
		events, isWhole := bytes.CutSuffix(e.received, []byte(gap))
		if !isWhole {
			continue
		}
		for text := range bytes.Lines(events[bytes.LastIndex(events, []byte(gap))+1:]) {
			name, value, _ := bytes.Cut(text, []byte(":"))
			if lastEvents[string(name)+":"+string(bytes.TrimSpace(value))] {
				return true
			}
		}
	}
	return false
}

// fail records a request that got no response, and says why.
func (e *exchange) fail(err error) string {
	if e.request.Context().Err() == nil {
		e.status = http.StatusBadGateway
	}
	cause := e.cause("the upstream did not answer", err)
	e.finish(cause)
	return cause
}

func (e *exchange) breakOff(err error) {
	if !e.written {
		e.finish(e.cause("the connection broke off", err))
	}
}

func (e *exchange) cause(what string, err error) string {
	switch ended := context.Cause(e.request.Context()); {
	case errors.Is(ended, errStopped):
		return ended.Error()
	case ended != nil:
		return "the client cancelled the request"
	}
	return what + ": " + e.recorder.keys.hideInError(err.Error(), e.keys)
}

func (e *exchange) path() string { return e.recorder.keys.hide(e.target.Path, e.keys) }

func (e *exchange) skip(cause string) {
	e.recorder.log.write(unrecorded(e.began, e.path(), e.recorder.keys.hide(cause, e.keys)))
}

// finish writes the exchange, once. Incomplete says why the response is not whole.
func (e *exchange) finish(incomplete string) {
	if e.written {
		return
	}
	e.written = true
	ended := time.Now()
	response, responseErr := e.responseJSON(incomplete != "")
	e.received = nil
	request, requestErr := e.requestJSON()
	switch {
	case requestErr != nil:
		e.skip("the request's body " + requestErr.Error())
	case responseErr != nil:
		e.skip("the response's body " + responseErr.Error())
	default:
		e.recorder.log.write(line{exchangeKind, e.began, []field{
			{"ended", stamp(ended)}, {"method", tape.Quote(e.request.Method)}, {"path", tape.Quote(e.path())}, {"status", strconv.Itoa(e.status)},
			{"request", request}, {"response", response}, {"incomplete", quoted(incomplete)},
		}})
	}
	if e.status/100 == 3 && e.header.Get("Location") != "" {
		e.skip("the upstream redirected the client, and what that then sent did not pass the recorder")
	}
}

func (e *exchange) responseJSON(brokeOff bool) (string, error) {
	body, err := decode(e.received, e.header.Get("Content-Encoding"))
	if err != nil && (!brokeOff || !errors.Is(err, io.ErrUnexpectedEOF)) {
		return "", err
	}
	if brokeOff {
		body = wholeCharacters(body)
	}
	if e.status >= http.StatusMultipleChoices {
		return embed(e.recorder.keys.hideInError(string(body), e.keys)), nil
	}
	return embed(e.recorder.keys.hide(string(body), e.keys)), nil
}
