package format_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"github.com/crosswire-tui/crosswire/trace/format"
)

func eachLine(change func(n int, line string) string) func(string) string {
	return func(text string) string {
		var out strings.Builder
		for n, line := range strings.Split(strings.TrimSpace(text), "\n") {
			out.WriteString(change(n, line))
		}
		return out.String()
	}
}

func indented(_ int, line string) string {
	var out bytes.Buffer
	if err := json.Indent(&out, []byte(line), "", "  "); err != nil {
		panic(err)
	}
	return out.String() + "\n"
}

func encoded(order unicode.Endianness, mark unicode.BOMPolicy) func(string) string {
	return func(text string) string {
		text, _ = unicode.UTF16(order, mark).NewEncoder().String(text)
		return text
	}
}

func composePrefix(n int, line string) string {
	return fmt.Sprintf("agent-1  | 12:00:%d %s\n", n, line)
}

// savings are ways in which people save a log that has a record on each line.
var savings = map[string]func(string) string{
	"gzip": gzipped,
	"zstd": func(text string) string {
		encoder, _ := zstd.NewWriter(nil)
		return string(encoder.EncodeAll([]byte(text), nil))
	},
	"byte order mark": func(text string) string { return "\ufeff" + text },
	"UTF-16LE":        encoded(unicode.LittleEndian, unicode.UseBOM),
	"bare UTF-16BE":   encoded(unicode.BigEndian, unicode.IgnoreBOM),
	"CRLF":            func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	"indented":        eachLine(indented),
	"concatenated":    func(text string) string { return strings.ReplaceAll(text, "\n", "") },
	"one array":       func(text string) string { return "[" + strings.ReplaceAll(strings.TrimSpace(text), "\n", ",\n") + "]" },
	"wrapped array": func(text string) string {
		return `{"export":{"rows":[` + strings.ReplaceAll(strings.TrimSpace(text), "\n", ",") + "]}}"
	},
	"code fence":          func(text string) string { return "It fails [sometimes] {why?}:\n```json\n" + text + "```\nThanks.\n" },
	"prefixed":            eachLine(composePrefix),
	"indented + prefixed": func(text string) string { return eachLine(composePrefix)(eachLine(indented)(text)) },
	"in a log field": eachLine(func(_ int, line string) string {
		return `{"level":"debug","msg":` + strconv.Quote("sending "+line) + "}\n"
	}),
	"docker": eachLine(func(_ int, line string) string {
		return `{"log":` + strconv.Quote(line+"\n") + `,"stream":"stdout"}` + "\n"
	}),
	"CRI, in parts": eachLine(func(_ int, line string) string {
		return "0 stdout P " + line[:20] + "\n0 stdout F " + line[20:] + "\n"
	}),
}

func TestLogsAsPeopleSaveThem(t *testing.T) {
	random, swapped := rand.New(rand.NewPCG(7, 8)), scenarios[len(scenarios)-1]
	for _, shape := range shapes(t) {
		switch shape.name {
		case "openai-chat/lines", "openai-chat/pairs", "claude-code/session", "codex/rollout", "events/envelopes":
		default:
			continue
		}
		for name, save := range savings {
			t.Run(shape.name+"/"+name, func(t *testing.T) {
				text := save(render(shape.template, swapped.scene))
				got := readOne(t, text, format.Options{})
				checkWiring(t, got, swapped.scene, shape.has("timed"))
				if saved, live := rulesOf(got), liveRules(t, &chopped{text, random}, format.Options{}); saved != swapped.rules || live != saved {
					t.Errorf("got %q saved and %q live", saved, live)
				}
			})
		}
	}
}
