package format

import (
	"regexp"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// statusNamed reads the usual words for how a call stands. Pending means that it has not ended.
func statusNamed(word string) (trace.Status, bool) {
	switch strings.ToLower(word) {
	case "ok", "success", "succeeded", "successful", "completed", "complete", "done", "finished", "fulfilled":
		return trace.OK, true
	case "error", "errored", "failed", "failure", "fail", "exception", "rejected":
		return trace.Error, true
	case "timeout", "timed_out", "timed-out", "timedout", "deadline_exceeded":
		return trace.Timeout, true
	case "cancelled", "canceled", "aborted", "denied", "declined", "interrupted", "skipped":
		return trace.Cancelled, true
	case "pending", "running", "progress", "in_progress", "in-progress", "started", "queued", "partial", "streaming":
		return trace.Pending, true
	}
	return trace.OK, false
}

func errorIf(failed bool) trace.Status {
	if failed {
		return trace.Error
	}
	return trace.OK
}

// isSet reports whether an error field holds anything.
func isSet(v tape.Value) bool {
	switch v.Raw() {
	case "", "null", "false", "0", `""`, "{}", "[]":
		return false
	}
	return true
}

// exitFailed reports whether a value is a non-zero exit code.
func exitFailed(code tape.Value) bool {
	number, ok := code.Float()
	return ok && number != 0
}

// statusOfPayload is for formats without an error flag. It calls a result an
// error only when the payload is unmistakably one.
func statusOfPayload(payload tape.Value) trace.Status {
	const longestError = 4096
	if payload.Kind() == tape.Array && payload.Len() == 1 {
		payload = blockContent(payload.At(0))
	}
	raw := payload.Raw()
	switch {
	case len(raw) < 2:
		return trace.OK
	case payload.Kind() == tape.String && (raw[1] != '{' || raw[2] == '\''):
		return errorIf(announcesError(raw[1:]))
	case len(raw) > longestError || !mentionsFailure(raw[:min(len(raw), 64)]) && !mentionsFailure(raw[max(0, len(raw)-40):]):
		return trace.OK
	}
	object := payload.Unfold()
	reason := object.Get("error")
	// A number under "error" is a measurement, and a failed status without a reason may be the data asked for.
	return errorIf(isSet(reason) && reason.Kind() != tape.Number && (object.Len() <= 4 || object.First("success", "ok").Kind() == tape.False) ||
		object.Get("status").Str() == "error" && object.Has("message") && object.Len() <= 3 ||
		object.First("isError", "is_error").Bool() || exitFailed(object.First("exit_code", "exitCode")))
}

// mentionsFailure finds "error" or "exit". It is given only the ends of a payload, where a status stands.
func mentionsFailure(text string) bool {
	return strings.Contains(text, "rror") || strings.Contains(text, "xit")
}

var (
	errorLabel = regexp.MustCompile(`^((Error|ERROR|error|Exception):|Error (executing|calling|running)|Traceback \(most recent call last\)|<(tool_use_)?error>)`)
	// A page or a log may open with any of these, so they count only in a short payload.
	errorNotice = regexp.MustCompile(`^((Error|ERROR) ?[\[(]?[45]\d\d\b|Error \w+ing [^:.]*:|\w+(Error|Exception): |Failed to \w|\{'error': ['"{\\]|` +
		`(The r|R)equest (timed out|failed)|(HTTP )?[45]\d\d:? (Bad |Unauthorized|Forbidden|Not Found|Too Many|Internal Server|Service Unav|Gateway Time))`)
)

func announcesError(text string) bool {
	const shortNotice, searched = 300, 40
	head := text[:min(len(text), searched)]
	if text == "" || !strings.ContainsAny(text[:1], "EeT<FRH45") && !mentionsFailure(head) && !strings.Contains(head, "Exception") {
		return false
	}
	return errorLabel.MatchString(head) || len(text) <= shortNotice && errorNotice.MatchString(text)
}

// exitCodeAfter reads the exit code that a shell tool writes after a label, and reports whether it is there.
func exitCodeAfter(text, label string) (trace.Status, bool) {
	at := strings.LastIndex(text, label)
	if at < 0 {
		return trace.OK, false
	}
	code := strings.TrimLeft(text[at+len(label):], " -")
	if code == "" || code[0] < '0' || code[0] > '9' {
		return trace.OK, false
	}
	return errorIf(code[0] != '0'), true
}

// tail is the end of a value as it was written, where shell tools put their status.
func tail(v tape.Value) string {
	const length = 200
	return v.Raw()[max(0, len(v.Raw())-length):]
}
