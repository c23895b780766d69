package format_test

import (
	"testing"

	"github.com/crosswire-tui/crosswire/internal/generate"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// BenchmarkRead reads logs of 8 MB into traces, and judges none.
func BenchmarkRead(b *testing.B) {
	g := generate.New(1)
	for _, workload := range []struct {
		name string
		add  func(log []byte) []byte
	}{
		{"sessions", func(log []byte) []byte { return g.Session(log, 200) }},
		{"conversations", func(log []byte) []byte { return g.Conversation(log, generate.Healthy) }},
		{"events", func(log []byte) []byte { return g.Events(log, 50, "") }},
	} {
		var log []byte
		for len(log) < 8e6 {
			log = workload.add(log)
		}
		text := string(log)
		b.Run(workload.name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				format.Read(source.FromString("log", text), format.Options{}, format.Hooks{})
			}
		})
	}
}
