package analyze_test

import (
	"fmt"
	"log"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace/format"
)

func ExampleCheck() {
	traces, err := format.ReadFile("../samples/swapped-result.json")
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range analyze.Check(traces[0]) {
		fmt.Println(finding.Rule.Severity, finding.Rule.Name, finding.CallID())
	}
	// Output:
	// error swapped-result call_h1Vs
	// error swapped-result call_w6Ge
}

func ExampleFinding_Explain() {
	traces, err := format.ReadString("history", `[{"role": "tool", "tool_call_id": "call_1", "content": "42"}]`)
	if err != nil {
		log.Fatal(err)
	}
	explanation := analyze.Check(traces[0])[0].Explain()
	fmt.Println(explanation.Message)
	// Output: A result names the ID "call_1", which no call has.
}
