package generate

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// workday writes the session of a coding agent, as Pi logs it.
type workday struct {
	log    strings.Builder
	random *rand.Rand
	now    time.Time
	calls  int
}

// Workday is one long and healthy coding session of 400 calls: twenty requests, each with five rounds of search, read, edit and test.
// The first test run of every fourth request fails, call 200 takes 95 s, and each of the 420 responses writes 200 tokens and costs five cents.
func Workday() string {
	w := &workday{random: rand.New(rand.NewPCG(4, 2)), now: time.Date(2026, 3, 14, 9, 2, 0, 0, time.UTC)}
	w.log.WriteString(`{"type":"session","id":"workday","timestamp":"2026-03-14T09:02:00Z","cwd":"/src/ferry"}` + "\n")
	areas := []string{"fares", "timetable", "tickets", "refunds", "harbours"}
	wishes := []string{"Why is the list of %s empty after a refresh?", "Add paging to %s", "Log slow queries in %s", "Remove the old cache from %s"}
	for request := range 20 {
		area := areas[request%len(areas)]
		w.pass(60, 400)
		w.message(`"role":"user","content":[{"type":"text","text":"` + fmt.Sprintf(wishes[request%len(wishes)], area) + `"}]`)
		for round, part := range []string{"store", "query", "handler", "view", "config"} {
			file, limit := fmt.Sprintf("/src/ferry/%s/%s.go", area, part), 10*request+round
			w.call("grep", fmt.Sprintf(`{"pattern":"%sLimit%d"}`, part, request), file+":12", false)
			w.call("read", fmt.Sprintf(`{"path":%q,"offset":%d}`, file, 1+request), "package "+area+"\n"+strings.Repeat("// A line of the file.\n", 20+w.random.IntN(200)), false)
			w.call("edit", fmt.Sprintf(`{"path":%q,"oldText":"limit := %d","newText":"limit := %d\noffset := 0"}`, file, limit, limit+1), "Updated.", false)
			outcome, fails := "ok  ferry/"+area, round == 0 && request%4 == 1
			if fails {
				outcome = "FAIL TestPaging: the second page is empty\nCommand exited with code 1"
			}
			w.call("bash", `{"command":"go test ./`+area+`"}`, outcome, fails)
		}
		w.respond(`{"type":"text","text":"That is in place now."}`)
	}
	return w.log.String()
}

// pass lets some seconds go by.
func (w *workday) pass(least, most float64) {
	w.now = w.now.Add(time.Duration((least + (most-least)*w.random.Float64()) * float64(time.Second)))
}

func (w *workday) message(fields string) {
	fmt.Fprintf(&w.log, `{"type":"message","timestamp":%q,"message":{%s,"timestamp":%d}}`+"\n", w.now.Format(time.RFC3339Nano), fields, w.now.UnixMilli())
}

func (w *workday) respond(block string) {
	w.pass(2, 12)
	w.message(`"role":"assistant","content":[` + block + `],"api":"chat","model":"coder-2","stopReason":"stop",` +
		`"usage":{"input":1000,"output":200,"cacheRead":9000,"cacheWrite":0,"cost":{"total":0.05}}`)
}

func (w *workday) call(tool, arguments, result string, fails bool) {
	w.calls++
	id := fmt.Sprintf("call_%08x", w.random.Uint32())
	w.respond(fmt.Sprintf(`{"type":"toolCall","id":%q,"name":%q,"arguments":%s}`, id, tool, arguments))
	switch {
	case w.calls == 200:
		w.pass(95, 95)
	case tool == "bash":
		w.pass(3, 9)
	default:
		w.pass(0.01, 0.2)
	}
	w.message(fmt.Sprintf(`"role":"toolResult","toolCallId":%q,"toolName":%q,"content":[{"type":"text","text":%q}],"isError":%t`, id, tool, result, fails))
}
