package field

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// StatusNamed reads the usual words for how a call stands. Pending means that it has not ended.
func StatusNamed(word string) (trace.Status, bool) {
	switch strings.ToLower(word) {
	case "ok", "success", "succeeded", "successful", "completed", "complete", "done", "finished", "fulfilled":
		return trace.OK, true
	case "error", "errored", "failed", "failure", "fail", "exception", "rejected":
		return trace.Error, true
	case "timeout", "timed_out", "timed-out", "timedout", "deadline_exceeded":
		return trace.Timeout, true
	case "cancelled", "canceled", "aborted", "denied", "declined", "interrupted", "skipped":
		return trace.Cancelled, true
	case "pending", "running", "progress", "in_progress", "in-progress", "inprogress", "started", "queued", "partial", "streaming",
		"loading", "generating":
		return trace.Pending, true
	}
	return trace.OK, false
}

// ErrorIf is the status of a call that has ended.
func ErrorIf(failed bool) trace.Status {
	if failed {
		return trace.Error
	}
	return trace.OK
}

// ExitFailed reports whether a value is a non-zero exit code.
func ExitFailed(code tape.Value) bool {
	number, ok := code.Float()
	return ok && number != 0
}

// PayloadStatus is for formats without an error flag. It calls a result an
// error only when the payload is unmistakably one.
func PayloadStatus(payload tape.Value) trace.Status {
	const longestError = 4096
	if payload.Kind() == tape.Array && payload.Len() == 1 {
		payload = BlockContent(payload.At(0))
	}
	raw := payload.Raw()
	switch {
	case len(raw) < 2:
		return trace.OK
	case payload.Kind() == tape.String && (raw[1] != '{' || raw[2] == '\''):
		return ErrorIf(AnnouncesError(raw[1:]))
	case len(raw) > longestError:
		return trace.OK
	}
	mayFail := mentionsFailure(raw[:min(len(raw), 64)]) || mentionsFailure(raw[max(0, len(raw)-40):])
	return ErrorIf(mayFail && hasKeyOfOutcome(raw) && isErrorObject(payload.Unfold()))
}

// isErrorObject is strict: a number under "error" is a measurement, and a failed status without a reason may be the data asked for.
func isErrorObject(object tape.Value) bool {
	reason := object.Get("error")
	hasReason := IsSet(reason) && reason.Kind() != tape.Number
	switch {
	case hasReason && object.Len() <= 4:
		return true
	case object.First("success", "ok").Kind() == tape.False && (hasReason || object.Len() <= 4):
		return true
	case object.Get("status").Str() == "error" && object.Has("message") && object.Len() <= 3:
		return true
	}
	return object.First("isError", "is_error").Bool() || ExitFailed(object.First("exit_code", "exitCode"))
}

// hasKeyOfOutcome saves parsing a payload whose "false" is only data.
func hasKeyOfOutcome(raw string) bool {
	return strings.Contains(raw, "rror") || strings.Contains(raw, "xit") || strings.Contains(raw, "uccess") || strings.Contains(raw, "ok")
}

// mentionsFailure finds "error", "exit" or "false". It is given only the ends of a payload, where a status stands.
func mentionsFailure(text string) bool {
	return strings.Contains(text, "rror") || strings.Contains(text, "xit") || strings.Contains(text, "false")
}

var (
	errorLabel = lazy.Regexp(`^((Error|ERROR|error|Exception):|Error (executing|calling|running)|An error occurred while (running|parsing)|Traceback \(most recent call last\)|<(tool_use_)?error>)`)
	// A page or a log may open with any of these, so they count only in a short payload.
	errorNotice = lazy.Regexp(`^((Error|ERROR) ?[\[(]?[45]\d\d\b|Error \w+ing [^:.]*:|\w+(Error|Exception): |Failed to \w|\{'error': ['"{\\]|` +
		`(The r|R)equest (timed out|failed)|(HTTP )?[45]\d\d:? (Bad |Unauthorized|Forbidden|Not Found|Too Many|Internal Server|Service Unav|Gateway Time))`)
)

// AnnouncesError reports whether text opens as an error message does.
func AnnouncesError(text string) bool {
	const shortNotice, searched = 300, 40
	head := text[:min(len(text), searched)]
	if text == "" {
		return false
	}
	mayMatch := strings.ContainsAny(text[:1], "EeT<FRH45") || mentionsFailure(head) || strings.Contains(head, "Exception")
	if !mayMatch {
		return false
	}
	return errorLabel.MatchString(head) || len(text) <= shortNotice && errorNotice.MatchString(text)
}

// ExitCodeAfter reads the exit code that a shell tool writes after a label, and reports whether it is there.
func ExitCodeAfter(text, label string) (trace.Status, bool) {
	at := strings.LastIndex(text, label)
	if at < 0 {
		return trace.OK, false
	}
	code := strings.TrimLeft(text[at+len(label):], " -")
	if code == "" || code[0] < '0' || code[0] > '9' {
		return trace.OK, false
	}
	return ErrorIf(code[0] != '0'), true
}

// Tail is the end of a value as it was written, where shell tools put their status.
func Tail(v tape.Value) string {
	const length = 200
	return v.Raw()[max(0, len(v.Raw())-length):]
}
