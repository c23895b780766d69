package source

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"github.com/crosswire-tui/crosswire/internal/otlp"
)

// decode returns the log as UTF-8, and arranges that it can be read again.
func (l *Log) decode() (io.Reader, error) {
	if l.rotation != nil {
		l.scanner.marked = true
		return io.TeeReader(l.rotation, &l.decoded), nil
	}
	l.meter.input = l.input
	input, changed, err := toText(&l.meter)
	if err != nil {
		return nil, err
	}
	// Most logs are JSON, and a buffer for each of thousands would cost more than reading them.
	if !strings.HasPrefix(l.text, "{") && !strings.HasPrefix(l.text, "[") || changed {
		input, l.scanner.marked = unwrapTable(input)
		if !l.scanner.marked {
			input, l.scanner.marked = unwrapCassette(input)
		}
	}
	if changed || l.scanner.marked {
		l.again, l.text, l.pages, l.restarts = &l.decoded, "", new(pageCache), nil
		input = io.TeeReader(input, &l.decoded)
	}
	return input, nil
}

// toText undoes compression, protobuf or an encoding, and a container runtime's wrapping.
func toText(packed *meter) (_ io.Reader, changed bool, err error) {
	input, compressed, err := decompress(packed)
	if err != nil {
		return nil, false, err
	}
	if compressed {
		input = &expansion{input: input, packed: packed}
	}
	input, converted, err := fromProtobuf(input)
	if err != nil || converted {
		return input, converted, err
	}
	input, transcoded, err := toUTF8(input)
	if err != nil {
		return nil, false, err
	}
	input, unwrapped, err := unwrapContainer(input)
	return input, compressed || transcoded || unwrapped, err
}

// fromProtobuf reads saved OTLP as its JSON.
func fromProtobuf(input io.Reader) (_ io.Reader, converted bool, err error) {
	head, input, err := peek(input, 4)
	if err != nil || len(head) < 4 || !otlp.MayOpen(head[0]) {
		return input, false, err
	}
	buffered := bufio.NewReader(input)
	// What has come with the fifth byte is enough to tell, so a live input is not waited for.
	_, _ = buffered.Peek(len(head) + 1) // A later read meets the same error.
	head, _ = buffered.Peek(buffered.Buffered())
	if !otlp.Opens(head) {
		return buffered, false, nil
	}
	return otlp.Lines(buffered, maxRecord), true, nil
}

// peek returns the first bytes of input, and a reader that still has them. Past
// the fourth byte it stops where a record may end, so that a live input is not waited for.
func peek(input io.Reader, count int) ([]byte, io.Reader, error) {
	head, n := make([]byte, count), 0
	for n < count && (n < 4 || !bytes.ContainsAny(head[:n], "\n}")) {
		more, err := input.Read(head[n:])
		if n += more; errors.Is(err, io.EOF) {
			return head[:n], bytes.NewReader(head[:n]), nil
		} else if err != nil {
			return nil, input, err
		}
	}
	return head[:n], io.MultiReader(bytes.NewReader(head[:n]), input), nil
}

// Decode is the text of a log in memory, without its compression, encoding or container runtime's wrapping.
func Decode(raw string) (string, error) {
	input, changed, err := toText(&meter{input: strings.NewReader(raw)})
	if err != nil || !changed {
		return raw, err
	}
	text, err := io.ReadAll(input)
	return frozen(text), err
}

// Unpack is the text of a body that may be compressed.
func Unpack(body []byte) (string, error) {
	input, _, err := decompress(bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(input, maxRecord+1))
	switch {
	case err != nil:
		return "", err
	case len(text) > maxRecord:
		return "", errors.New(tooBig)
	case !utf8.Valid(text):
		return "", errors.New("it is binary, or compressed with neither gzip nor zstd")
	}
	return frozen(text), nil
}

func decompress(input io.Reader) (_ io.Reader, compressed bool, err error) {
	head, input, err := peek(input, 4)
	switch {
	case err != nil:
		return nil, false, err
	case bytes.HasPrefix(head, []byte{0x1f, 0x8b}):
		unpacked, err := gzip.NewReader(input)
		if err != nil {
			return nil, true, damaged("gzip", err)
		}
		return unpacking{"gzip", unpacked}, true, nil
	case len(head) == 4 && string(head[:3]) == "BZh" && head[3]-'1' < 9:
		return unpacking{"bzip2", bzip2.NewReader(input)}, true, nil
	case bytes.Equal(head, []byte{0x28, 0xb5, 0x2f, 0xfd}), len(head) == 4 && head[0]&0xf0 == 0x50 && string(head[1:]) == "\x2a\x4d\x18":
		// With one decoder it starts no goroutine, so it needs no Close.
		unpacked, err := zstd.NewReader(input, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxRecord))
		return unpacking{"zstd", unpacked}, true, err
	}
	return input, false, nil
}

// Logs shrink some tens of times when compressed. What grows far more than that would only fill the disk.
const (
	expansionGrace = 1 << 30
	maxExpansion   = 250
)

type expansion struct {
	input    io.Reader
	packed   *meter
	unpacked int64
}

func (e *expansion) Read(buffer []byte) (int, error) {
	if e.unpacked > expansionGrace+maxExpansion*e.packed.count.Load() {
		return 0, fmt.Errorf("the data unpacks to over %d GB and %d times its size; if it is a real log, unpack it first", expansionGrace>>30, maxExpansion)
	}
	n, err := e.input.Read(buffer)
	e.unpacked += int64(n)
	return n, err
}

// unpacking names the compression in its errors.
type unpacking struct {
	name  string
	input io.Reader
}

func (u unpacking) Read(buffer []byte) (int, error) {
	n, err := u.input.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(u.name, err)
	}
	return n, err
}

func damaged(compression string, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the %s data is cut off", compression)
	}
	return fmt.Errorf("the %s data is damaged: %w", compression, err)
}

// toUTF8 decodes UTF-16, which it knows by its byte order mark or by the zero half of an ASCII character.
func toUTF8(input io.Reader) (_ io.Reader, transcoded bool, err error) {
	head, input, err := peek(input, 4)
	if err != nil || len(head) < 4 {
		return input, false, err
	}
	order := unicode.LittleEndian
	switch {
	case head[0] == 0xff && head[1] == 0xfe, head[0] != 0 && head[1] == 0 && head[2] != 0 && head[3] == 0:
	case head[0] == 0xfe && head[1] == 0xff, head[0] == 0 && head[1] != 0 && head[2] == 0 && head[3] != 0:
		order = unicode.BigEndian
	default:
		return input, false, nil
	}
	return unicode.UTF16(order, unicode.UseBOM).NewDecoder().Reader(input), true, nil
}
