// Command workday prints a made-up coding session, for the manual's picture.
package main

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/internal/generate"
)

func main() { fmt.Print(generate.Workday()) }
