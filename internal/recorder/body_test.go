package recorder

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
)

// Whatever a body holds, it leaves its line one line of JSON.
func FuzzBody(f *testing.F) {
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, _ = zipper.Write([]byte(`{"a": "é"}`)) // A buffer takes it all.
	zipper.Close()
	f.Add(zipped.Bytes(), "gzip")
	f.Add([]byte("event: message_stop\r\ndata: {}\r\n\r\n"), "")
	f.Add([]byte("{\n\"a\":\"\xc3"), "identity")
	f.Add([]byte("\x28\xb5\x2f\xfd\x00\x58\x11\x00\x00{}"), "zstd")
	f.Add([]byte("\x78\x9c"), "deflate")
	f.Fuzz(func(t *testing.T, sent []byte, encoding string) {
		stream := exchange{received: sent, header: http.Header{"Content-Type": {"text/event-stream"}}}
		stream.hasLastEvent()
		body, _ := decode(sent, encoding) // What came before a failure is stored too.
		written := line{kind: exchangeKind, fields: []field{{"response", embed(string(wholeCharacters(body)))}}}.encode()
		if !json.Valid(written) || strings.Count(string(written), "\n") != 1 {
			t.Errorf("got %q", written)
		}
	})
}
