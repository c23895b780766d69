package analyze

import (
	"fmt"
	"path/filepath"

	"github.com/crosswire-tui/crosswire/analyze/internal/payload"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

var alteredResult = &Rule{
	Name:           "altered-result",
	Severity:       Error,
	Summary:        "The model was not given what the tool returned: it got another call's payload, or changed values.",
	Fix:            "Take each call's ID before its tool runs and return it with the payload. Do not join two lists by index.",
	TracesDelivery: true,
	Remedy:         WrongPayload,
	check:          checkDeliveries,

	needsWholeTexts: true,
}

const (
	siblingsPayload Pattern = "a sibling's payload was delivered"
	valueChanged    Pattern = "a value was changed on the way"
)

// delivery is both copies of a call's result.
type delivery struct {
	call *trace.Call
	run  trace.Run
	text string // that the tool returned
	*payload.Values
}

func (d *delivery) values() *payload.Values {
	if d.Values == nil {
		d.Values = payload.Read(d.text)
	}
	return d.Values
}

func checkDeliveries(p *pass, turn *trace.Turn) {
	t := p.trace
	var batch []*delivery
	for _, call := range turn.Calls {
		if run, ran := t.Run(call); ran && !run.Inferred && !run.Payload.IsEmpty() {
			batch = append(batch, &delivery{call: call, run: run, text: run.Trace.Text(run.Payload)})
		}
	}
	for i, own := range batch {
		result := own.call.Result
		if result == nil || result.Pairing != trace.ByID || t.Text(result.Payload) == own.text {
			continue
		}
		given := payload.Read(t.Text(result.Payload))
		const reach = 64
		if source := sourceOf(given, own, batch[max(0, i-reach):min(len(batch), i+reach)]); source != nil {
			reportAltered(p, own, source, "")
		} else if change := given.ChangeFrom(own.values()); change != "" && own.run.Status == trace.OK && result.Status == trace.OK {
			reportAltered(p, own, nil, change)
		}
	}
}

// sourceOf is the sibling whose payload is most like the one that was given, if that is not the call's own.
func sourceOf(given *payload.Values, own *delivery, siblings []*delivery) (source *delivery) {
	best := 0
	for _, sibling := range siblings {
		if sibling == own {
			continue
		}
		shared := given.TakenFrom(sibling.values(), own.values())
		// One word may be any tool's, such as "ok".
		if shared > best && (shared > 1 || sibling.call.Tool == own.call.Tool) {
			best, source = shared, sibling
		}
	}
	return source
}

func reportAltered(p *pass, own, source *delivery, change string) {
	t, result := p.trace, own.call.Result
	f := Finding{Place: result.Place, Call: own.call, Result: result, Pattern: valueChanged}
	runs := map[*trace.Call]trace.Run{own.call: own.run}
	if source != nil {
		f.SourceCall, f.Pattern, runs[source.call] = source.call, siblingsPayload, source.run
	}
	p.report(f, func() Explanation {
		given := Evidence{result.Place, fmt.Sprintf("given for %d", f.Call.Issued), excerpt(t, result.Payload)}
		e := Explanation{
			Message:  fmt.Sprintf("The model was not given what %s returned: %s.", nameCall(t, f.Call), plain.Excerpt(change, excerptLength)),
			Evidence: []Evidence{runEvidence(t, f.Call, runs[f.Call]), given},
			Cause:    "Something between the tool and the model changed the payload, such as a cache, a shared buffer or a second run.",
			Fix:      "Pass on the very value that the tool returned, and key any cache by the tool and all its arguments.",
		}
		if f.SourceCall != nil {
			e.Message = fmt.Sprintf("For %s the model was given what %s returned.", nameCall(t, f.Call), nameCall(t, f.SourceCall))
			e.Evidence = append(e.Evidence, runEvidence(t, f.SourceCall, runs[f.SourceCall]))
			e.Cause, e.Fix = "The results were collected as they finished, and labelled in call order.", ""
		}
		return e
	})
}

// runEvidence is what a tool returned. A record in another file is named in the text, and placed at the call.
func runEvidence(t *trace.Trace, call *trace.Call, run trace.Run) Evidence {
	e := Evidence{trace.Place{Line: run.Place.Line, Message: trace.NoMessage}, fmt.Sprintf("returned by %d", call.Issued), excerpt(run.Trace, run.Payload)}
	if file := run.Trace.SourceOf(run.Place); run.Trace == t {
		e.Place = run.Place
	} else if file != t.Source {
		e.Place, e.Text = call.Place, fmt.Sprintf("%s (%s:%d)", e.Text, plain.Line(filepath.Base(file)), run.Place.Line)
	}
	return e
}
