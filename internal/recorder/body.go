package recorder

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// bodyLimit is the size of the largest body that is recorded, both as it is sent and once it is decompressed.
const bodyLimit = 32 << 20

var errTooLarge = fmt.Errorf("is larger than %d MiB", bodyLimit>>20)

// readBody reads up to one byte past the limit. Knowing the size saves copying while a client waits.
func readBody(from io.Reader, expected int64) ([]byte, error) {
	body := bytes.NewBuffer(make([]byte, 0, min(max(expected, 0), bodyLimit)+bytes.MinRead))
	_, err := body.ReadFrom(io.LimitReader(from, bodyLimit+1))
	return body.Bytes(), err
}

// decode undoes a Content-Encoding. With an error it gives what came before that. The error reads on from "the body".
func decode(body []byte, encoding string) ([]byte, error) {
	if len(body) > bodyLimit {
		return nil, errTooLarge
	}
	if len(body) == 0 {
		return nil, nil
	}
	var from io.Reader
	var err error
	switch strings.ToLower(encoding) {
	case "", "identity":
		return body, nil
	case "gzip", "x-gzip":
		from, err = gzip.NewReader(bytes.NewReader(body))
	case "deflate":
		from, err = zlib.NewReader(bytes.NewReader(body))
	case "zstd":
		// With one worker it starts no goroutine, and needs no closing.
		from, err = zstd.NewReader(bytes.NewReader(body), zstd.WithDecoderConcurrency(1))
	default:
		return nil, fmt.Errorf("has the unknown encoding %q", encoding)
	}
	var decoded []byte
	if err == nil {
		decoded, err = readBody(from, 0)
	}
	if len(decoded) > bodyLimit {
		return nil, errTooLarge
	}
	if err != nil {
		return decoded, fmt.Errorf("is not valid %s: %w", encoding, err)
	}
	return decoded, nil
}

// embed is a body as a JSON value on one line, or empty for one that is empty or binary.
func embed(body string) string {
	if body == "" || !utf8.ValidString(body) || strings.Contains(body, "\x00") {
		return ""
	}
	value := tape.Parse(body)
	if !value.Exists() || value.Doc().Lenient {
		return tape.Quote(body)
	}
	// In valid JSON these are only spacing.
	return strings.ReplaceAll(strings.ReplaceAll(value.Raw(), "\n", ""), "\r", "")
}

// wholeCharacters drops the part of a character with which a body broke off, so that the rest is still text.
func wholeCharacters(body []byte) []byte {
	for start := len(body) - 1; start >= max(0, len(body)-utf8.UTFMax); start-- {
		if utf8.RuneStart(body[start]) && !utf8.FullRune(body[start:]) {
			return body[:start]
		}
	}
	return body
}
