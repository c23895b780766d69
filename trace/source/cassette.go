package source

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// A cassette of vcrpy, Ruby's VCR or go-vcr holds what an HTTP archive does, so its interactions become the entries of one.

var (
	cassettePreamble = lazy.Regexp("^(---|```.*|#.*|%YAML.*|version: .*|recorded_with: .*|)\\s*$")
	markdownFence    = lazy.Regexp("(?m)^\ufeff?```.*")
	cassetteList     = lazy.Regexp(`^(http_)?interactions:`)
	yamlErrorLine    = lazy.Regexp(`line (\d+)`)
)

// unwrapCassette returns the interactions as JSON, if input is a cassette in YAML. Bodies keep their line numbers.
func unwrapCassette(input io.Reader) (_ io.Reader, unwrapped bool) {
	lines := bufio.NewReader(input)
	if first, _ := lines.Peek(1); len(first) == 0 || first[0] == '{' || first[0] == '[' {
		return lines, false
	}
	const longestPreamble = 20
	for count, seen := 1, 0; count <= longestPreamble; count++ {
		head := peekLines(lines, count)
		line := strings.TrimPrefix(head[seen:], "\ufeff")
		if cassetteList.MatchString(line) {
			return &cassette{input: lines}, true
		}
		if line == "" || !cassettePreamble.MatchString(line) {
			break
		}
		seen = len(head)
	}
	return lines, false
}

type cassette struct {
	input   io.Reader
	entries *bytes.Reader // nil until the YAML has been read
}

func (c *cassette) Read(buffer []byte) (int, error) {
	if c.entries == nil {
		text, err := io.ReadAll(io.LimitReader(c.input, maxRecord+1))
		if err != nil {
			return 0, err
		}
		c.entries = bytes.NewReader(cassetteEntries(text))
	}
	return c.entries.Read(buffer)
}

func cassetteEntries(text []byte) (out []byte) {
	if len(text) > maxRecord {
		return appendMark(nil, 1, tooBig)
	}
	var document yaml.Node
	if err := yaml.Unmarshal(markdownFence.ReplaceAll(text, nil), &document); err != nil {
		line := 1
		if found := yamlErrorLine.FindStringSubmatch(err.Error()); found != nil {
			line, _ = strconv.Atoi(found[1])
		}
		return appendMark(nil, line, fmt.Sprintf("the cassette is broken: %v", err))
	}
	for _, root := range document.Content {
		for _, interaction := range yamlMember(root, "interactions", "http_interactions").Content {
			out = appendInteraction(out, interaction)
			if len(out) > 2*maxRecord {
				return appendMark(out, interaction.Line, "the cassette is too large; the rest is not read")
			}
		}
	}
	return out
}

func appendInteraction(out []byte, interaction *yaml.Node) []byte {
	request := yamlMember(interaction, "request")
	sent, received := bodyOf(request), bodyOf(yamlMember(interaction, "response"))
	line := max(sent.line, interaction.Line)
	if request.Kind != yaml.MappingNode {
		return appendMark(out, line, "this interaction of the cassette has no request")
	}
	if sent.isBase64 {
		packed, _ := base64.StdEncoding.DecodeString(sent.text)
		sent.text, _ = Unpack(packed) // What is not text is an upload, and no request to a model.
	}
	out = appendMark(out, line, "")
	out = fmt.Appendf(out, `{"startedDateTime":null,"request":{"url":%s,"postData":{"text":%s}},"response":{"content":{`,
		tape.Quote(yamlMember(request, "uri", "url").Value), tape.Quote(sent.text))
	if received.isBase64 {
		out = append(out, `"encoding":"base64",`...)
	}
	out = append(out, strings.Repeat("\n", max(0, received.line-line))...)
	return fmt.Appendf(out, "\"text\":%s}}}\n", tape.Quote(received.text))
}

type recordedBody struct {
	text     string
	line     int
	isBase64 bool
}

func bodyOf(message *yaml.Node) recordedBody {
	// Some projects have their recorder write a body of JSON as YAML.
	if parsed := yamlMember(message, "parsed_body"); parsed.Kind != 0 {
		return recordedBody{text: string(appendYAML(nil, parsed, 0)), line: parsed.Line}
	}
	body := yamlMember(message, "body", "content")
	encoded := yamlMember(body, "base64_string")
	if body.Kind == yaml.MappingNode {
		body = yamlMember(body, "base64_string", "string")
	}
	switch {
	case body == encoded, strings.HasSuffix(body.Tag, "binary"):
		return recordedBody{strings.Join(strings.Fields(body.Value), ""), body.Line, true}
	case body.Tag == "!!null":
		return recordedBody{line: body.Line}
	}
	return recordedBody{text: body.Value, line: body.Line}
}

// yamlMember is the value of the first of the keys that a mapping has, or an empty node.
func yamlMember(mapping *yaml.Node, keys ...string) *yaml.Node {
	for _, key := range keys {
		for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
			if value := mapping.Content[i+1]; mapping.Content[i].Value == key && value.Alias != nil {
				return value.Alias
			} else if mapping.Content[i].Value == key {
				return value
			}
		}
	}
	return new(yaml.Node)
}

// appendYAML spells a node as JSON, with its members in their order. The limits stop aliases that multiply or loop.
func appendYAML(out []byte, node *yaml.Node, depth int) []byte {
	const largest = 32 << 20
	switch {
	case depth > tape.MaxDepth || len(out) > largest:
		return append(out, '?') // That is no JSON, so the body is reported.
	case node.Alias != nil:
		return appendYAML(out, node.Alias, depth+1)
	case node.Kind == yaml.ScalarNode && node.Tag == "!!null":
		return append(out, "null"...)
	case node.Kind == yaml.ScalarNode && node.Tag != "!!str" && tape.Parse(node.Value).Exists():
		return append(out, node.Value...)
	case node.Kind == yaml.ScalarNode:
		return tape.AppendQuoted(out, node.Value)
	}
	brackets := "[]"
	if node.Kind == yaml.MappingNode {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, child := range node.Content {
		isKey := node.Kind == yaml.MappingNode && i%2 == 0
		if i > 0 && (isKey || node.Kind != yaml.MappingNode) {
			out = append(out, ',')
		}
		if isKey {
			out = append(tape.AppendQuoted(out, child.Value), ':')
		} else {
			out = appendYAML(out, child, depth+1)
		}
	}
	return append(out, brackets[1])
}
