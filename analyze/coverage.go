package analyze

// Coverage says how much of a trace could be judged, so that silence is not read as proof.
type Coverage struct {
	Answers int // what the assistant said after results
	Traced  int // the answers with a value that could be traced to a result
	Timed   int // the calls with a latency of their own
	// Excused counts the calls and results left unjudged because an unreadable record may hold their other half.
	Excused int
	// Unchecked counts the calls whose tool has a schema that cannot be compiled.
	Unchecked int
}

// Coverage walks the whole trace: keep what it returns.
func (j *Judge) Coverage() Coverage {
	t := j.pass.trace
	var c Coverage
	for _, turn := range t.Turns {
		if turn.IsAnswer() && !turn.Rewound {
			c.Answers++
			if j.pass.answers.wasTraced(turn) {
				c.Traced++
			}
		}
		for _, call := range turn.Calls {
			if _, timed := call.Latency(); timed && !call.Result.AtMost {
				c.Timed++
			}
			if tool, _ := j.pass.tools.of(t, call); tool != nil && !tool.CanJudge() {
				c.Unchecked++
			}
			if resultMayBeInGap(t, call) {
				c.Excused++
			}
		}
		for _, result := range turn.Results {
			if callMayBeInGap(t, turn, result) {
				c.Excused++
			}
		}
	}
	return c
}
