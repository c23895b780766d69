package otlp

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// A saved file is either requests as they were sent, or the Collector's frames: each request after its length in four bytes.
const (
	firstField  = 1<<3 | byte(protowire.BytesType)
	secondField = 2<<3 | byte(protowire.BytesType)
	frameHead   = 4
)

// MayOpen reports a byte that such a file can begin with.
func MayOpen(first byte) bool { return first == firstField || first == 0 }

// Opens recognises the start of such a file. Its first tag is also a line feed, but no text has the second.
func Opens(head []byte) bool {
	if len(head) > frameHead && head[0] == 0 {
		head = head[frameHead:]
	}
	if len(head) == 0 || head[0] != firstField {
		return false
	}
	_, size := protowire.ConsumeVarint(head[1:])
	inner := head[1+max(0, size):]
	return size > 0 && len(inner) > 0 && (inner[0] == firstField || inner[0] == secondField) && bytes.IndexByte(inner, secondField) >= 0
}

// Lines reads a file that Opens as JSON, with a line for each frame or resource. None may have more bytes than a limit.
func Lines(file *bufio.Reader, limit int) io.Reader { return &lines{file: file, limit: uint64(limit)} }

type lines struct {
	file  *bufio.Reader
	limit uint64
	rest  []byte
}

func (l *lines) Read(buffer []byte) (int, error) {
	if len(l.rest) == 0 {
		request, err := l.next()
		if err != nil {
			return 0, err
		}
		line, err := JSON(request)
		if err != nil {
			return 0, err
		}
		l.rest = slices.Concat(line, []byte("\n"))
	}
	n := copy(buffer, l.rest)
	l.rest = l.rest[n:]
	return n, nil
}

var errCut = errors.New("the OTLP protobuf is cut off")

func (l *lines) next() ([]byte, error) {
	first, err := l.file.Peek(1)
	if err != nil {
		return nil, err
	}
	var request bytes.Buffer
	var size uint64
	if first[0] == firstField {
		_, _ = l.file.Discard(1) // It has been peeked at.
		size, err = binary.ReadUvarint(l.file)
		request.Write(protowire.AppendVarint([]byte{firstField}, size))
	} else {
		var framed uint32
		err = binary.Read(l.file, binary.BigEndian, &framed)
		size = uint64(framed)
	}
	if err == nil && size > l.limit {
		return nil, fmt.Errorf("the OTLP protobuf is damaged, or has a message of %d bytes, which is too large", size)
	}
	if err == nil {
		_, err = io.CopyN(&request, l.file, int64(size))
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errCut
	}
	return request.Bytes(), err
}
