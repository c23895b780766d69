package recorder

import (
	"cmp"
	"slices"
	"strings"
)

// Environment is the user's variables, as os.Environ lists them.
type Environment []string

// Get is a variable's value, or empty.
func (e Environment) Get(name string) string {
	for _, entry := range slices.Backward(e) {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value
		}
	}
	return ""
}

// HasCollector reports that the user's spans are meant for a collector of their own.
func (e Environment) HasCollector() bool {
	return e.otlp("ENDPOINT") != "" || e.otlp("PROTOCOL") == "grpc"
}

func (e Environment) otlp(setting string) string {
	return cmp.Or(e.Get("OTEL_EXPORTER_OTLP_TRACES_"+setting), e.Get("OTEL_EXPORTER_OTLP_"+setting))
}

// Variable is one that the command is given.
type Variable struct{ Name, Value string }

// URLs are the variables that point at the recorder.
func (r *Recorder) URLs() []Variable {
	root := "http://" + r.address + "/" + r.token + "/"
	var list []Variable
	for _, u := range r.upstreams {
		list = append(list, Variable{u.variable, root + u.route()})
	}
	if !r.environment.HasCollector() {
		list = append(list, Variable{"OTEL_EXPORTER_OTLP_ENDPOINT", root + collectorRoute})
	}
	return list
}

// Variables are the URLs, and the settings by which a client reaches them.
func (r *Recorder) Variables() []Variable {
	list, e := r.URLs(), r.environment
	if !e.HasCollector() {
		list = append(list, Variable{"OTEL_EXPORTER_OTLP_PROTOCOL", cmp.Or(e.otlp("PROTOCOL"), "http/protobuf")})
	}
	// Clients differ in which spelling they prefer.
	upper, lower := e.Get("NO_PROXY"), e.Get("no_proxy")
	return append(list, Variable{"NO_PROXY", withLoopback(cmp.Or(upper, lower))}, Variable{"no_proxy", withLoopback(cmp.Or(lower, upper))})
}

func withLoopback(hosts string) string {
	if hosts == "*" {
		return hosts // It means every host only when it stands alone.
	}
	return strings.TrimPrefix(hosts+",127.0.0.1", ",")
}
