package plain

import (
	"fmt"
	"strconv"
	"time"
)

// Grouped spells a count with commas, as in 83,156.
func Grouped(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("%s,%03d", Grouped(n/1000), n%1000)
}

// Magnitude spells a count roughly, as in 83k or 1.9M.
func Magnitude(n int64) string {
	switch {
	case n < 1e4:
		return Grouped(n)
	case n < 1e6:
		return fmt.Sprintf("%dk", n/1e3)
	}
	return fmt.Sprintf("%.1fM", float64(n)/1e6)
}

// Dollars spells a cost, with four decimals below ten cents.
func Dollars(cost float64) string {
	if cost < 0.1 {
		return fmt.Sprintf("$%.4f", cost)
	}
	return fmt.Sprintf("$%.2f", cost)
}

// Rough is Duration without the seconds of ten minutes or more.
func Rough(d time.Duration) string {
	if d >= 10*time.Minute && d < time.Hour {
		return fmt.Sprintf("%d min", int(d.Minutes()))
	}
	return Duration(d)
}
