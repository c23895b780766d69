package recorder

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/otlp"
)

// collectorRoute cannot be the name of a variable.
const collectorRoute = "otlp-http"

// collect takes OTLP over HTTP. It accepts even spans that it cannot record, so that an exporter does not fail or try again.
func (r *Recorder) collect(w http.ResponseWriter, request *http.Request, path string) {
	isJSON := strings.HasPrefix(request.Header.Get("Content-Type"), "application/json")
	switch {
	case path != "/v1/traces" && path != "/v1/metrics" && path != "/v1/logs":
		http.NotFound(w, request)
		return
	case request.Method != http.MethodPost:
		http.Error(w, "OTLP is sent by POST", http.StatusMethodNotAllowed)
		return
	case path == "/v1/traces":
		came := time.Now()
		if spans, err := r.readSpans(request, isJSON); err != nil {
			r.log.write(unrecorded(came, path, r.Hide("the body of spans "+err.Error())))
		} else if spans != "{}" {
			r.log.write(line{spansKind, came, []field{{"otlp", spans}}})
		}
	}
	_, _ = io.Copy(io.Discard, request.Body) // An exporter that has gone needs no answer.
	if isJSON {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, "{}")
	} else {
		w.Header().Set("Content-Type", "application/x-protobuf") // The empty message has no bytes.
	}
}

func (r *Recorder) readSpans(request *http.Request, isJSON bool) (string, error) {
	body, err := readBody(request.Body, request.ContentLength)
	if err != nil {
		return "", errors.New("broke off")
	}
	if body, err = decode(body, request.Header.Get("Content-Encoding")); err != nil {
		return "", err
	}
	if !isJSON {
		if body, err = otlp.JSON(body); err != nil {
			return "", errors.New("is not OTLP's protobuf")
		}
	}
	spans := embed(r.keys.hide(string(body), headerKeys(request.Header)))
	if !strings.HasPrefix(spans, "{") {
		return "", errors.New("is not a JSON object")
	}
	return spans, nil
}
