package cli

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/format"
)

type countIn struct {
	Kind string `json:"kind"`
}

type countOut struct {
	Total int `json:"total"`
}

// serveMCP refuses unknown arguments, as the SDK does. A slow count reports progress, and waits for the tool release.
func serveMCP() {
	server, released := mcp.NewServer(&mcp.Implementation{Name: "counter"}, nil), make(chan struct{})
	mcp.AddTool(server, &mcp.Tool{Name: "count"}, func(ctx context.Context, request *mcp.CallToolRequest, in countIn) (*mcp.CallToolResult, countOut, error) {
		if in.Kind == "slow" {
			_ = request.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: "p"}) // The client would wait for ever.
			<-released
		}
		return nil, countOut{100 * len(in.Kind)}, nil
	})
	server.AddTool(&mcp.Tool{Name: "release", InputSchema: json.RawMessage(`{"type":"object"}`)}, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		close(released)
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "released"}}}, nil
	})
	if server.Run(context.Background(), &mcp.StdioTransport{}) != nil {
		os.Exit(1)
	}
}

func asJSON[T any](t *testing.T, value T) tape.Value {
	text, err := json.Marshal(value)
	if err != nil {
		t.Error(err)
	}
	return tape.Parse(string(text))
}

// converse makes a slow call, then a quick one that finishes first, and returns the tool count and their results.
func converse(t *testing.T, log string, aliased bool) (tool tape.Value, results []tape.Value) {
	words, working := []string{"tap", "--save", log, "--alias=" + strconv.FormatBool(aliased), "--", "mcp-server"}, make(chan struct{})
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(context.Context, *mcp.ProgressNotificationClientRequest) { close(working) },
	})
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: exec.Command("crosswire", words...)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	tools, err := session.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	results = make([]tape.Value, 3)
	use := func(i int, name string, arguments map[string]string) {
		if aliased && name == "count" {
			arguments["request_alias"] = arguments["kind"] + "-count"
		}
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: arguments})
		if results[i] = asJSON(t, result); err != nil || result.IsError {
			t.Error(err, results[i].Raw())
		}
	}
	var slow sync.WaitGroup
	slow.Go(func() { use(0, "count", map[string]string{"kind": "slow"}) })
	<-working
	use(1, "count", map[string]string{"kind": "quick"})
	use(2, "release", map[string]string{})
	slow.Wait()
	return asJSON(t, tools.Tools[0]), results
}

func TestTapRecordsAConnection(t *testing.T) {
	log := filepath.Join(t.TempDir(), "mcp.jsonl")
	tool, results := converse(t, log, false)
	if strings.Contains(tool.Raw(), "request") || results[0].Get("structuredContent").Raw() != `{"total":400}` {
		t.Errorf("something was changed: %s %s", tool.Raw(), results[0].Raw())
	}
	traces, err := format.ReadFile(log)
	if err != nil || len(traces) != 1 || len(traces[0].Calls) != 3 {
		t.Fatal(err, traces)
	}
	slow, _ := traces[0].Calls[0].Latency()
	quick, timed := traces[0].Calls[1].Latency()
	if findings := analyze.Check(traces[0]); !timed || slow <= quick || len(findings) != 1 || findings[0].Rule.Name != "out-of-order" {
		t.Errorf("got %v and %v, and %d findings", slow, quick, len(findings))
	}
}

func TestTapReturnsAliases(t *testing.T) {
	log := filepath.Join(t.TempDir(), "mcp.jsonl")
	tool, results := converse(t, log, true)
	conforms(t, tool.Get("inputSchema"), `{"kind":"a","request_alias":"b"}`)
	conforms(t, tool.Get("inputSchema"), `{"kind":"a"}`)
	conforms(t, tool.Get("outputSchema"), results[0].Get("structuredContent").Raw())
	for i, want := range []string{
		`{"request":{"kind":"slow"},"request_alias":"slow-count","total":400}`,
		`{"request":{"kind":"quick"},"request_alias":"quick-count","total":500}`,
	} {
		structured := results[i].Get("structuredContent")
		if echo := results[i].Get("content").At(0).Get("text").Str(); structured.Raw() != want || tape.Canonical(echo) != structured.Without("total") {
			t.Errorf("got %s, want %s", results[i].Raw(), want)
		}
	}
	if unnamed := results[2].Get("structuredContent"); unnamed.Get("request_alias").Str() == "" || unnamed.Get("result").Str() != "released" {
		t.Errorf("a call without an alias gave %s", results[2].Raw())
	}
	if out, err := exec.Command("crosswire", "check", log).CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}

func conforms(t *testing.T, schemaJSON tape.Value, instance string) {
	t.Helper()
	var schema jsonschema.Schema
	var value map[string]any
	err := errors.Join(json.Unmarshal([]byte(schemaJSON.Raw()), &schema), json.Unmarshal([]byte(instance), &value))
	resolved, unresolved := schema.Resolve(nil)
	if err = errors.Join(err, unresolved); err != nil || resolved.Validate(value) != nil {
		t.Errorf("%s does not conform to %s (%v)", instance, schemaJSON.Raw(), err)
	}
}
