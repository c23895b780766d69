package tape

import "strings"

// Quote is text as a JSON string.
func Quote(text string) string { return string(AppendQuoted(nil, text)) }

// With is an object's JSON with one member set, and the rest as it is written.
func With(object, key, json string) string {
	if member := Parse(object).Get(key); member.Kind() != Absent {
		return object[:member.Offset()] + json + object[member.Offset()+len(member.Raw()):]
	}
	open, comma := strings.TrimRight(object[:strings.LastIndexByte(object, '}')], " \t\r\n"), ","
	if strings.HasSuffix(open, "{") {
		comma = ""
	}
	return open + comma + Quote(key) + ":" + json + object[len(open):]
}

// Without is an object's JSON less one member. The other values stay as they are written.
func (v Value) Without(key string) string {
	var members []string
	for name, value := range v.Members() {
		if name != key {
			members = append(members, Quote(name)+":"+value.Raw())
		}
	}
	return "{" + strings.Join(members, ",") + "}"
}

// Mapped is an array's JSON with each element changed.
func (v Value) Mapped(change func(Value) string) string {
	var items []string
	for _, item := range v.Items() {
		items = append(items, change(item))
	}
	return "[" + strings.Join(items, ",") + "]"
}
