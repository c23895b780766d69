package digest

// Totals add up traces.
type Totals struct {
	Traces    int `json:"traces"`
	Calls     int `json:"calls"`
	Errors    int `json:"errors"`
	Warnings  int `json:"warnings"`
	Notes     int `json:"notes"`
	Timed     int `json:"timed_calls"`
	Answers   int `json:"answers"`
	Traced    int `json:"traced_answers"`
	Excused   int `json:"excused"`
	Unchecked int `json:"unjudged_arguments,omitempty"`
	// Repeats counts the records that were delivered twice, and read once.
	Repeats int `json:"records_delivered_twice,omitempty"`
	// Ordered counts the calls in logs that tell the true completion order.
	Ordered int `json:"calls_in_true_completion_order"`
}

// Totals counts one trace.
func (t *Trace) Totals() Totals {
	j := t.Judged
	totals := Totals{Traces: 1, Calls: j.Calls, Timed: j.Timed, Answers: j.Answers, Traced: j.Traced, Excused: j.Excused, Unchecked: j.Unchecked}
	if j.TrueOrder {
		totals.Ordered = j.Calls
	}
	for _, f := range t.Findings {
		totals.Count(f.Severity)
	}
	return totals
}

// Count adds a finding.
func (t *Totals) Count(severity Severity) { *t.count(severity)++ }

func (t *Totals) count(severity Severity) *int {
	return [...]*int{Note: &t.Notes, Warning: &t.Warnings, Error: &t.Errors}[severity]
}

// AtLeast counts the findings of a severity or a worse one.
func (t Totals) AtLeast(severity Severity) int {
	count := 0
	for ; severity <= Error; severity++ {
		count += *t.count(severity)
	}
	return count
}

// Add adds other to t.
func (t *Totals) Add(other Totals) {
	t.Traces += other.Traces
	t.Calls += other.Calls
	t.Errors += other.Errors
	t.Warnings += other.Warnings
	t.Notes += other.Notes
	t.Timed += other.Timed
	t.Answers += other.Answers
	t.Traced += other.Traced
	t.Excused += other.Excused
	t.Unchecked += other.Unchecked
	t.Repeats += other.Repeats
	t.Ordered += other.Ordered
}
