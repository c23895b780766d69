// Crosswire is a terminal debugger for LLM tool calls.
package main

import (
	"os"

	"github.com/crosswire-tui/crosswire/ui/cli"
)

func main() { os.Exit(cli.Main()) }
