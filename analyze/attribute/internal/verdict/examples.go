// Package verdict holds the reasons that decide whether a value in an answer is wrong.
package verdict

import "strings"

// The calls that the rows' examples share.
const (
	weather = `weather {"city":"Oslo"} => {"temp":14,"sky":"drizzle"}
weather {"city":"Rome"} => {"temp":31,"sky":"sunny"}
`
	prices = `quote {"plan":"Basic"} => {"price":120.5,"seats":25}
quote {"plan":"Team"} => {"price":241,"seats":75}
`
	failed = `weather {"city":"Oslo"} => Error: timeout
weather {"city":"Rome"} => {"temp":31.5}
`
)

var runningText = strings.Repeat("and so it went on for a good while, ", 10)
