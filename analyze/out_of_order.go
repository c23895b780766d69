package analyze

import (
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/trace"
)

var outOfOrder = &Rule{
	Name:     "out-of-order",
	Severity: Note,
	Summary:  "A batch's results are not in call order. That is allowed, but misleads anything that pairs by position.",
	Fix:      "Nothing, if everything downstream pairs by ID. Otherwise send results in call order.",
	check:    checkOrder,
}

func checkOrder(p *pass, turn *trace.Turn) {
	var previous *trace.Result
	for _, result := range turn.Results {
		if result.Call == nil || result.IsDuplicate() {
			continue
		}
		if previous != nil && result.Call.Issued < previous.Call.Issued {
			p.report(Finding{Place: previous.Place, Call: previous.Call, Result: previous}, func() Explanation {
				return Explanation{
					Message: "The results came in the order " + completionOrder(turn) + ".",
					Cause:   "The calls ran at the same time, and their results were collected as they finished.",
				}
			})
			return
		}
		previous = result
	}
}

func completionOrder(turn *trace.Turn) string {
	const shown = 12
	order := make([]string, 0, shown+1)
	for _, result := range turn.Results {
		if result.Call == nil || result.IsDuplicate() {
			continue
		}
		if len(order) == shown {
			order = append(order, "…")
			break
		}
		order = append(order, strconv.Itoa(int(result.Call.Issued)))
	}
	return strings.Join(order, ", ")
}
