//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// extreme is a conversation that is large in one way.
type extreme struct {
	name                      string
	calls, answerBytes, image int
}

// scale times each extreme and a tenth of it, which shows whether cost is linear.
func (b *bench) scale() {
	printHead("Input", "check", "A tenth of it", "jq")
	for _, e := range []extreme{
		{name: "One batch of 10,000 calls", calls: 10_000},
		{name: "An answer of 1 MB", calls: 2, answerBytes: 1e6},
		{name: "A line of 100 MB", calls: 2, image: 100e6},
	} {
		whole, tenth := filepath.Join(b.directory, "whole.json"), filepath.Join(b.directory, "tenth.json")
		e.save(whole)
		extreme{e.name, max(2, e.calls/10), e.answerBytes / 10, e.image / 10}.save(tenth)
		fmt.Printf("| %s |", e.name)
		for _, c := range b.race([]string{b.binary, "check", whole}, []string{b.binary, "check", tenth}, []string{"jq", ofChats.jq, whole}) {
			fmt.Printf(" %.0f ms, %d MB |", 1000*c.seconds, c.megabytes)
		}
		fmt.Println()
	}
}

func (e extreme) save(path string) {
	file, err := os.Create(path)
	must(err)
	out := bufio.NewWriter(file)
	e.write(out)
	must(out.Flush())
	must(file.Close())
}

// write has the results come in reverse, and the answer give the first call the second one's value.
func (e extreme) write(out io.Writer) {
	fmt.Fprint(out, `{"messages":[{"role":"user","content":"Count the stock."},{"role":"assistant","tool_calls":[`)
	for i, comma := 0, ""; i < e.calls; i, comma = i+1, "," {
		fmt.Fprintf(out, `%s{"id":"call_%d","function":{"name":"stock","arguments":"{\"bin\":\"B%[2]d\"}"}}`, comma, i)
	}
	fmt.Fprint(out, "]}")
	for i := e.calls - 1; i >= 0; i-- {
		fmt.Fprintf(out, `,{"role":"tool","tool_call_id":"call_%d","content":"%d units `, i, 100_000+7*i)
		for written := 0; i == 0 && written < e.image; written += 16 {
			fmt.Fprint(out, "iVBORw0KGgoAAAAN")
		}
		fmt.Fprint(out, `"}`)
	}
	fmt.Fprint(out, `,{"role":"assistant","content":"B0 has 100007 units.`)
	for i, written := 1, 0; i < e.calls || written < e.answerBytes; i++ {
		n, _ := fmt.Fprintf(out, `\nB%d has %d units.`, i%e.calls, 100_000+7*(i%e.calls))
		written += n
	}
	fmt.Fprintln(out, `"}]}`)
}
