package trace

import "time"

// TurnEvent begins a message or a model response.
type TurnEvent struct {
	Role      Role
	Text      Span
	Reasoning Span
	Time      Time
	Place     Place
	// Key names a response that the log spreads over several records.
	// An event with the key of the latest response adds to that response.
	Key string
}

// CallEvent issues a call. It joins the latest response unless that has been
// answered or followed, and then it begins a batch.
type CallEvent struct {
	ID        string
	Tool      string
	Arguments Span
	Time      Time
	Place     Place
	Traits    Traits
	// Outcome is set for a call that will get no result, as when it was never run.
	Outcome Status
	// ModelID is the ID that the model gave to the call, if it goes on under another.
	ModelID string
	// Key is as in TurnEvent: a call of the latest response joins it even after some results.
	Key string
}

// ResultEvent delivers a terminal result. Progress is not an event.
type ResultEvent struct {
	ID        string
	NumericID bool
	// Call is set when the log leaves no doubt, as when one record holds both call and result.
	Call *Call
	// Tool and Echo, the call's arguments sent back, help to pair a result without an ID.
	Tool    string
	Echo    Span
	Payload Span
	// Status is taken as OK when left unset.
	Status Status
	Time   Time
	// Duration counts only with HasDuration.
	Duration    time.Duration
	HasDuration bool
	Place       Place
	// Stray keeps the result from every call issued so far.
	Stray bool
	// Unseen reports that the call may be in history that the log does not hold.
	Unseen bool
}
