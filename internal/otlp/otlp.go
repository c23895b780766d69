// Package otlp turns OTLP traces from protobuf into OTLP's JSON, which is what the readers know.
package otlp

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"

	tracepb "go.opentelemetry.io/proto/slim/otlp/trace/v1"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

// JSON gives an ExportTraceServiceRequest on one line. TracesData has the same fields, and needs no service.
func JSON(protobuf []byte) ([]byte, error) {
	var data tracepb.TracesData
	if err := proto.Unmarshal(protobuf, &data); err != nil {
		return nil, fmt.Errorf("the OTLP protobuf cannot be read: %w", err)
	}
	for _, resource := range data.GetResourceSpans() {
		for _, scope := range resource.GetScopeSpans() {
			for _, s := range scope.GetSpans() {
				spellInHex(&s.TraceId, &s.SpanId, &s.ParentSpanId)
				for _, link := range s.GetLinks() {
					spellInHex(&link.TraceId, &link.SpanId)
				}
			}
		}
	}
	spaced, err := protojson.MarshalOptions{UseEnumNumbers: true}.Marshal(&data)
	if err != nil {
		return nil, err
	}
	var line bytes.Buffer
	err = json.Compact(&line, spaced) // protojson varies its spacing on purpose.
	return line.Bytes(), err
}

// spellInHex gives IDs the bytes whose base64, which protojson writes, is their hex, which OTLP asks for.
func spellInHex(ids ...*[]byte) {
	for _, id := range ids {
		if spelled, err := base64.StdEncoding.DecodeString(hex.EncodeToString(*id)); err == nil {
			*id = spelled
		}
	}
}
