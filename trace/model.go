package trace

import "slices"

// modelShare counts the calls that one model issued.
type modelShare struct {
	name  string
	calls int
}

// UseModel names the model of the responses from here on. Trace.Model is the one that issued most calls, or else the first.
func (b *Builder) UseModel(name string) {
	const most = 16
	if name == "" || len(b.models) > 0 && b.models[0].name == name {
		return
	}
	at := slices.IndexFunc(b.models, func(m modelShare) bool { return m.name == name })
	if at < 0 {
		b.models = append(b.models[:min(len(b.models), most)], modelShare{name: b.keep(name)})
		at = len(b.models) - 1
	}
	b.models[0], b.models[at] = b.models[at], b.models[0]
	if b.trace.Model == "" {
		b.trace.Model = b.models[0].name
	}
}

// creditModel counts a call for the model in use.
func (b *Builder) creditModel() {
	if len(b.models) == 0 {
		return
	}
	current := &b.models[0]
	current.calls++
	if !slices.ContainsFunc(b.models[1:], func(m modelShare) bool { return m.calls >= current.calls }) {
		b.trace.Model = current.name
	}
}
