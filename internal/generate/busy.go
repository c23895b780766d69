package generate

import "fmt"

// Busy appends an event log in which so many conversations take their turns in step, each with one call to a turn.
// Every fiftieth has the first of its results twice.
func Busy(out []byte, conversations, turns int) []byte {
	for turn := range turns {
		for n := range conversations {
			out = fmt.Appendf(out, `{"session_id":"s%d","role":"user","content":"Is part %d in stock?"}`+"\n", n, turn)
			out = fmt.Appendf(out, `{"session_id":"s%d","tool_call_id":"call_%[1]d_%d","tool":"stock","arguments":{"part":%[2]d}}`+"\n", n, turn)
			result := fmt.Sprintf(`{"session_id":"s%d","tool_call_id":"call_%[1]d_%d","content":"yes"}`+"\n", n, turn)
			out = append(out, result...)
			if turn == 0 && n%50 == 0 {
				out = fmt.Appendf(out, `{"session_id":"s%d","tool_call_id":"call_%[1]d_0","content":"no"}`+"\n", n)
			}
		}
	}
	return out
}
