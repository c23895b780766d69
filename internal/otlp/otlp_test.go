package otlp

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"strings"
	"testing"

	tracepb "go.opentelemetry.io/proto/slim/otlp/trace/v1"
	"google.golang.org/protobuf/proto"
)

const line = `{"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"abababababababababababababababab","spanId":"0101010101010101",` +
	`"name":"execute_tool","startTimeUnixNano":"7","status":{"code":2}}]}]}]}` + "\n"

func request(t testing.TB) []byte {
	s := &tracepb.Span{
		TraceId: bytes.Repeat([]byte{0xab}, 16), SpanId: bytes.Repeat([]byte{1}, 8), Name: "execute_tool", StartTimeUnixNano: 7,
		Status: &tracepb.Status{Code: tracepb.Status_STATUS_CODE_ERROR},
	}
	encoded, err := proto.Marshal(&tracepb.TracesData{ResourceSpans: []*tracepb.ResourceSpans{{ScopeSpans: []*tracepb.ScopeSpans{{Spans: []*tracepb.Span{s}}}}}})
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func read(file []byte) (string, error) {
	text, err := io.ReadAll(Lines(bufio.NewReader(bytes.NewReader(file)), 1<<20))
	return string(text), err
}

func TestFilesAreReadAsLines(t *testing.T) {
	sent := request(t)
	framed := append(binary.BigEndian.AppendUint32(nil, uint32(len(sent))), sent...)
	for _, one := range [][]byte{sent, framed} {
		file := slices.Concat(one, one)
		if text, err := read(file); !MayOpen(file[0]) || !Opens(file) || text != line+line || err != nil {
			t.Errorf("%v: %s", err, text)
		}
		if text, err := read(file[:len(file)-3]); text != line || err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Errorf("a cut file gives %v: %s", err, text)
		}
	}
	for _, text := range []string{"\n{\n\n\n\"a\":1}", "\n\n\n\n", "\x00{\x00\"\x00a", "\n"} {
		if Opens([]byte(text)) {
			t.Errorf("%q is taken for protobuf", text)
		}
	}
}

func FuzzLines(f *testing.F) {
	f.Add(request(f))
	f.Fuzz(func(t *testing.T, file []byte) {
		Opens(file)
		if text, _ := read(file); text != "" && !strings.HasSuffix(text, "}\n") {
			t.Errorf("half a line: %q", text)
		}
	})
}
