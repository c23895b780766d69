package engine

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// A sign is an object that looks like a call or a result by the words that producers use for them, whatever its format.
// Only structure counts. Text is not searched, nor are the arguments and payload of a sign, since they may quote anything.
type sign struct {
	kind signKind
	at   tape.Value
	id   string
	// plainID marks an ID from a field that may name the object itself, and not its call.
	plainID bool
}

type signKind uint8

const (
	noSign      signKind = iota
	mentionSign          // tells that a tool was used, and is neither the call nor its result
	callSign
	resultSign
)

// signFinder walks JSON for signs.
type signFinder struct {
	signs []sign
	// skipped is the values that a reader has answered for.
	skipped map[tape.Value]bool
	// unfolds has it look into the strings in which telemetry keeps messages.
	unfolds bool
	// speech is the first message in which the model says something, or a body so encoded that it may hide one.
	speech tape.Value
	// followsText reports that the last message was the model's, with text and no sign.
	followsText bool
}

// find adds the signs in a value. The key that it stands under may have said what it is.
func (f *signFinder) find(v tape.Value, said signKind) {
	if len(f.skipped) > 0 && f.skipped[v] {
		return
	}
	if v.Kind() == tape.Array {
		for _, item := range v.Items() {
			if item.Kind() >= tape.Array {
				f.find(item, said)
			}
		}
		return
	}
	o := features{said: said, contained: said != noSign}
	o.gather(v)
	if !f.speech.Exists() && (o.isModels && hasText(v) || o.isEncoded || o.hasOutcome && isGeneration(v)) {
		f.speech = v
	}
	s := o.sign(v)
	if f.followsText && s.kind == resultSign && s.id == "" && v.First("role", "from").Exists() {
		// A tool that answers a text, and names no call, was called in that text.
		f.signs = append(f.signs, sign{kind: callSign, at: v})
	}
	if o.isSpoken || s.kind != noSign {
		f.followsText = s.kind == noSign && o.isModels && o.hasOutcome
	}
	if s.kind != noSign {
		f.signs = append(f.signs, s)
		if s.kind != mentionSign || !o.isSpoken {
			return
		}
	}
	if o.isModels {
		f.findInNotes(v)
	}
	if o.isNested || f.unfolds {
		f.findWithin(v)
	}
}

func (f *signFinder) findWithin(object tape.Value) {
	for key, value := range object.Members() {
		if f.unfolds {
			key, value = attribute(object, key, value)
			value = unfoldMessages(key, value)
		}
		if value.Kind() >= tape.Array && !isOpaque(key) {
			f.find(value, kindUnder(key))
		}
	}
}

// findInNotes looks into the JSON that a store keeps as a string beside the model's text, as in a column of metadata.
func (f *signFinder) findInNotes(message tape.Value) {
	for key, value := range message.Members() {
		isJSON := strings.HasPrefix(value.Raw(), `"{\"`) || strings.HasPrefix(value.Raw(), `"[{\"`)
		if !isJSON || isText(key) || isOpaque(key) {
			continue
		}
		if notes := value.Unfold(); notes.Kind() >= tape.Array {
			f.find(notes, kindUnder(key))
		}
	}
}

func isText(key string) bool { return key == "content" || key == "text" || key == "value" }

// attribute reads {"key": K, "value": V} as the member K: V.
func attribute(object tape.Value, key string, value tape.Value) (string, tape.Value) {
	if key == "value" && object.Has("key") {
		return object.Get("key").Str(), field.First(value.Get("stringValue"), value)
	}
	return key, value
}

func unfoldMessages(key string, value tape.Value) tape.Value {
	if key != "input" && key != "output" && !strings.HasSuffix(key, "messages") {
		return value
	}
	if strings.HasPrefix(value.Raw(), `"\"`) {
		value = value.Derive(value.Str())
	}
	return value.Unfold()
}

// isOpaque spots the keys of what tools are declared with, are given and return.
func isOpaque(key string) bool {
	switch key {
	case "tools", "functions", "properties", "tool_choice", "toolChoice", "toolConfig", "arguments", "args",
		"structuredContent", "toolUseResult", "tool_use_result", "artifact":
		return true
	}
	return false
}

// kindUnder is what a key says of the objects under it.
func kindUnder(key string) signKind {
	switch key {
	case "tool_calls", "toolCalls", "ToolCalls", "tool_call", "toolCall", "tool_use", "toolUse", "tool_uses", "toolUses", "toolRequests",
		"function_call", "functionCall", "function_calls", "functionCalls", "toolInvocation", "toolInvocations", "toolRequest":
		return callSign
	case "tool_result", "toolResult", "tool_results", "toolResults", "toolResponse", "tool_responses", "function_response", "functionResponse":
		return resultSign
	}
	return noSign
}

// features is what one object has of a call or a result.
type features struct {
	said                   signKind // by its type, or by the key that it stands under
	contained              bool     // by the key
	toolCallID, callID, id tape.Value
	hasType, hasName       bool
	hasArguments           bool
	hasOutcome             bool
	namesTool              bool // in a field that names nothing else
	isInterim              bool // tells of a call that has not ended, or of no tool
	isSpoken               bool // is a message of the user or the model, or holds some
	opensResult            bool // its text is a result: in tags, as JSON or under a heading
	isModels               bool // is a message of the model
	isAddressed            bool // to a tool, which is how the Harmony format calls one
	isEncoded              bool
	isFunction             bool // by its type, as definitions are too
	isNested               bool
}

func (o *features) gather(object tape.Value) {
	for key, value := range object.Members() {
		o.isNested = o.isNested || value.Kind() >= tape.Array
		o.opensResult = o.opensResult || opensAsResult(key, value)
		switch key {
		case "type", "$type", "kind", "event", "part_kind", "run_type", "sessionUpdate":
			o.noteType(value)
		case "__class__":
			if !object.Has("type") { // A class may be named after its API, as ResponseFunctionToolCall is.
				o.noteType(value)
			}
		case "role", "from":
			o.noteRole(value)
		case "messages":
			o.isSpoken = true
		case "id":
			o.id = value
		case "call_id", "callId", "callID", "tool_id":
			o.callID = value
		case "tool_call_id", "toolCallId", "tool_use_id":
			o.toolCallID = value
		case "tool_name":
			o.hasName = o.hasName || field.IsSet(value)
			o.isInterim = o.isInterim || value.Kind() == tape.Null
		case "name", "tool", "toolName", "toolCallName":
			o.hasName = o.hasName || field.IsSet(value)
		case "function":
			o.hasName = o.hasName || field.IsSet(value.Get("name"))
			if o.hasName && value.Has("arguments") {
				o.said = max(o.said, callSign)
			}
		case "arguments", "args", "input", "parameters", "rawInput", "tool_input":
			o.hasArguments = o.hasArguments || field.IsSet(value)
		case "content", "result", "output", "response", "rawOutput", "return_value", "error", "err":
			o.hasOutcome = o.hasOutcome || field.IsSet(value)
		case "value":
			o.hasOutcome = o.hasOutcome || object.Has("from") && field.IsSet(value)
		case "observation":
			o.hasOutcome = o.hasOutcome || field.IsSet(value)
			o.namesTool = o.namesTool || object.Has("action")
		case "status", "state":
			status, named := field.StatusNamed(value.Str())
			o.isInterim = o.isInterim || named && status == trace.Pending
		case "encoding":
			o.isEncoded = value.Str() == "base64"
		case "preliminary":
			o.isInterim = o.isInterim || value.Bool()
		case "recipient":
			isNamed := value.Str() != "all" && value.Str() != ""
			o.namesTool = o.namesTool || isNamed && object.Has("author")
			o.isAddressed = isNamed && object.Has("channel")
		case "key":
			o.noteOther(value.Str(), object.Get("value"))
		default:
			o.noteOther(key, value)
		}
	}
}

// isGeneration spots a record of messages that went in and of text that came out.
func isGeneration(v tape.Value) bool {
	return v.Get("input").At(0).Has("role") && v.Get("output").Str() != ""
}

// hasText reports a message with words in it. One that opens with a tag may hold only calls.
func hasText(m tape.Value) bool {
	content := m.First("content", "parts", "value")
	text := strings.TrimSpace(field.First(content.At(0).First("text", "content"), content).Str())
	return text != "" && text[0] != '<'
}

// opensAsResult spots a result that is written as text. A tag later in a text is being talked about.
func opensAsResult(key string, value tape.Value) bool {
	if !isText(key) {
		return false
	}
	text := value.Raw()
	if strings.HasPrefix(text, `"[{`) {
		// A list of blocks that was stored as a string.
		first, _, _ := strings.Cut(text, "}")
		return strings.Contains(first, `\"tool_use_id\"`)
	}
	if strings.HasPrefix(text, `"[`) {
		// Cline and its forks write: [read_file for 'a.txt'] Result:
		heading, rest, _ := strings.Cut(text, "]")
		return strings.HasPrefix(rest, " Result:") && strings.Contains(heading, " for '")
	}
	if strings.HasPrefix(text, `"<details `) {
		// Open WebUI folds its reasoning, and then each call with its result, above the answer.
		return strings.Contains(text, `<details type=\"tool_calls\"`)
	}
	return strings.HasPrefix(text, `"<tool_res`) || strings.HasPrefix(text, `"<function_res`)
}

func (o *features) noteRole(name tape.Value) {
	role, known := field.RoleNamed(name.Str())
	if known && role == trace.Tool {
		o.said = resultSign
	} else if known {
		o.isSpoken, o.isModels = true, role == trace.Assistant
	}
}

func (o *features) noteType(value tape.Value) {
	o.hasType = true
	word := value.Str()
	if word == "text" || word == "function" {
		o.isFunction = word == "function"
		return // The commonest say nothing by themselves.
	}
	word = strings.TrimPrefix(strings.ToLower(word), "response.") // That is the model's response, and no tool's.
	switch {
	case word == "ai", word == "model_output":
		o.isModels = true
	case field.IsInterim(word), containsAny(word, "delta", "chunk"):
		o.isInterim = true
	case !containsAny(word, "tool", "function", "_call"):
	case containsAny(word, "result", "response", "output", "return"):
		o.said = resultSign
	case containsAny(word, "call", "use", "invo"):
		o.said = max(o.said, callSign)
	case word == "tool":
		o.namesTool = true
	}
}

// noteOther takes the rarer spellings, and attributes with a namespace.
func (o *features) noteOther(key string, value tape.Value) {
	const shortest = len("tool.name")
	if len(key) < shortest || !strings.Contains(key, "ool") {
		return
	}
	letters := strings.ToLower(separators.Replace(key))
	switch {
	case strings.Contains(letters, "parent"):
	case strings.HasSuffix(letters, "toolcallid"), strings.HasSuffix(letters, "tooluseid"):
		o.toolCallID = field.First(o.toolCallID, value.Get("stringValue"), value)
	case strings.HasSuffix(key, "tool.name"):
		o.namesTool, o.hasName = true, true
	}
}

var separators = strings.NewReplacer("_", "", ".", "", "-", "")

func containsAny(text string, words ...string) bool {
	for _, word := range words {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}

// idOfCall is the ID that can only be a tool call's. A bare call_id may be that of a request or of a phone call.
func (o *features) idOfCall() string {
	if o.toolCallID.Exists() {
		return o.toolCallID.Text()
	}
	if !o.isSpoken && (o.said != noSign || o.hasName && o.hasArguments) {
		return o.callID.Text()
	}
	return ""
}

func (o *features) sign(at tape.Value) sign {
	s := sign{at: at, id: o.idOfCall()}
	hasID := s.id != ""
	switch {
	case o.isModels && o.isAddressed:
		s.kind = callSign
	case o.isSpoken, o.isInterim && o.said == noSign:
	case !o.isInterim && (o.said == resultSign && (hasID || o.hasOutcome) || hasID && o.hasOutcome):
		s.kind = resultSign
	case o.said == callSign && (o.hasName || o.hasArguments), o.said == noSign && hasID && o.hasName:
		s.kind = callSign
	}
	if !hasID && (s.kind == callSign || s.kind == resultSign && o.contained) {
		s.id, s.plainID = o.id.Text(), true
	}
	isEventOfCall := o.hasType && !o.isSpoken && strings.HasPrefix(o.callID.Str(), "call_")
	awaitsApproval := o.hasType && o.isInterim && o.hasName && at.Has("arguments")
	isInvocation := o.hasArguments && !o.isSpoken && (at.Get("function").Kind() == tape.String && at.Has("parameters") || o.hasOutcome && at.Has("arguments"))
	switch {
	case s.kind != noSign:
	case isEventOfCall:
		s.kind, s.id = mentionSign, o.callID.Str()
	case hasID, awaitsApproval, isInvocation, o.opensResult, o.namesTool && (o.hasName || o.hasOutcome), o.isFunction && o.hasName && o.hasOutcome:
		s.kind = mentionSign
	}
	return s
}

// printedID matches a call's ID, or a list of calls, as programs print it outside JSON.
var printedID = lazy.Regexp(`(?i)(tool_?call_?id|tool_?use_?id|call id)[\\"']*\s*[:=][\s\\"']*[\w-]*\d|tool_?calls[\\"']*\s*[:=]\s*\[\s*[^\]\s]|tool\w*(request|call|message) ?[{(\[] ?id ?=`)

// printsCall spots a line of text that names a call.
func printsCall(line string) bool {
	return containsAny(line, "ool", "all ID") && printedID.MatchString(line)
}

// isLikeMessage spots a message of any dialect or protocol, known or not.
func isLikeMessage(v tape.Value) bool {
	_, hasRole := field.RoleNamed(v.First("role", "from").Str())
	calls := v.Get("tool_calls")
	return hasRole || v.Has("jsonrpc") || calls.Exists() && (v.Has("content") || calls.At(0).Has("function"))
}
