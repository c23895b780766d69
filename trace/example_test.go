package trace_test

import (
	"fmt"
	"log"

	"github.com/crosswire-tui/crosswire/trace/format"
)

func Example() {
	traces, err := format.ReadFile("../samples/out-of-order.jsonl")
	if err != nil {
		log.Fatal(err)
	}
	t := traces[0]
	for _, call := range t.Calls {
		latency, _ := call.Latency()
		fmt.Println(call.Tool, t.Text(call.Arguments), call.Status(), latency, t.Text(call.Result.Payload))
	}
	// Output:
	// count_pages {"site": "docs"} ok 380ms 1408
	// count_pages {"site": "blog"} ok 40ms 62
}
