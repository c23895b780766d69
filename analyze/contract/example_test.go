package contract_test

import (
	"fmt"
	"log"

	"github.com/crosswire-tui/crosswire/analyze/contract"
	"github.com/crosswire-tui/crosswire/trace/format"
)

func Example() {
	terms, err := contract.Parse("stock.yaml", "counts: {stock: {max: 2}}")
	if err != nil {
		log.Fatal(err)
	}
	traces, err := format.ReadFile("../../samples/healthy.jsonl")
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range terms.Check(traces[0]) {
		fmt.Println(finding.Explain().Message)
	}
	// Output: stock was called 3 times, and the contract says at most 2 times.
}
