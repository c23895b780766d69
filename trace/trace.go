// Package trace is the model of a conversation with tool calls, and the events that build it.
//
// The model holds IDs and spans. Text stays in the log and is read on demand with [Trace.Text].
package trace

import (
	"time"
)

// Trace is one conversation.
type Trace struct {
	Source   string // the name of the file or stream
	Line     int    // where the trace starts in Source
	ID       string // the log's own name for the conversation, if it has one
	Format   string
	Model    string // the one that issued most calls
	Promises Promises
	Usage    Usage
	Facts    []Fact
	// Provider names the API that the latest request went to, where its model tells. It has taken the first Accepted calls.
	Provider string
	Accepted int32

	Turns   []*Turn
	Calls   []*Call   // in issue order
	Results []*Result // in completion order

	// Parent is the trace that started this one as a subagent.
	Parent *Trace
	// Gaps are the records within the trace that could not be read.
	Gaps []Place
	// Misread reports that the log turned out not to be understood after the trace had begun. It is not judged.
	Misread bool
	// Abridged reports that its printer cut some texts, arguments or payloads short, so values are not compared.
	Abridged bool
	// Refusals are the errors with which a provider refused its requests.
	Refusals []Refusal
	// Folded reports that the trace was put together from several requests.
	Folded bool
	// Rearranged reports that its lines need not ascend: the log was sorted by time, or is several files. See SourceOf.
	Rearranged bool
	// Patience is how long the reader waited for the calls that have Expired.
	Patience time.Duration
	// Ended reports that no more events will come.
	Ended bool
	// Joined reports that the trace has taken calls' runs from a tool log, or is what was left of that.
	Joined bool
	// Absorbed marks a tool log whose calls are now in other traces. It is not to be judged.
	Absorbed bool

	texts      texts
	version    int
	revisions  []*Turn
	namesakes  map[*Call]*Call
	subagents  map[*Call]*Trace
	referrals  map[*Call]Referral
	echoes     map[*Result]Span
	rewrites   map[*Call]Rewrite
	runs       map[*Call]Run
	declared   []Declaration
	unreasoned map[*Call]Place
	modelIDs   map[*Call]string
}

// Promises are what a format guarantees. Rules read these, never the format's name.
type Promises struct {
	IDs             bool // every call must have an ID
	JSONArguments   bool // arguments must be valid JSON
	Adjacent        bool // results must directly follow their batch
	OneMessage      bool // a batch's results must share one message
	CallOrder       bool // results without IDs come in call order
	CompletionOrder bool // the order of results is the order in which they finished
	Times           bool // calls and results have times of their own
	// ApprovalInTimes warns that a latency may include waiting for the user's permission.
	ApprovalInTimes bool
	// Overlap allows new calls while earlier batches are open: only a message moves the conversation on.
	Overlap bool
	// JoinedMidway allows the log to open with results of calls that it does not hold.
	JoinedMidway bool
	// ToolLog says that the log is written where the tools run, and is not what the model was sent.
	ToolLog bool
	// OmitsResults says that the log leaves results out by design, so a call without one need not be open.
	OmitsResults bool
}

// Role is who speaks in a turn.
type Role uint8

// The roles. A Tool turn holds only results that follow no batch.
const (
	User Role = iota
	Assistant
	System
	Tool
)

func (r Role) String() string { return [...]string{"user", "assistant", "system", "tool"}[r] }

// Turn is one message or model response. Its calls form a batch.
// In a very long trace its lists are parts of the trace's own, so copy a list before you sort it.
type Turn struct {
	Calls []*Call // in issue order
	// Results are those of Calls, however late, and strays that came among them, in completion order.
	Results   []*Result
	Time      Time
	Place     Place
	Text      Span
	Reasoning Span
	Index     int32 // in Trace.Turns
	// ResultsBefore counts the trace's results that had come when the turn began.
	ResultsBefore int32
	Role          Role
	// Passed reports that the conversation went on, so open calls of this batch are missing.
	Passed bool
	// Rewound reports that the user abandoned the branch that holds this turn.
	Rewound bool
	// Rested reports that a live log went quiet at this turn.
	Rested bool
}

// IsAnswer reports whether the turn is something the assistant said after results.
func (t *Turn) IsAnswer() bool {
	return t.Role == Assistant && t.ResultsBefore > 0 && !t.Text.IsEmpty()
}

// Call is a request to run a tool.
type Call struct {
	ID        string // its ID or alias; empty when it has none
	Tool      string
	Turn      *Turn
	Result    *Result // the first terminal result
	Time      Time
	Place     Place
	Arguments Span
	Issued    int32 // from 1: the call is Trace.Calls[Issued-1]
	// Outcome is how the log says the call ended without a result, and otherwise Pending.
	Outcome Status
	Traits  Traits
}

// Traits are the ways in which a call differs from the usual.
type Traits uint16

// The traits of a call.
const (
	ProviderRun Traits = 1 << iota // the provider runs the tool itself
	FreeText                       // the arguments are not meant to be JSON
	Unfinished                     // the log stops before the arguments do
	NumericID                      // the ID is a JSON number: 1 is not "1"
	SharedID                       // an earlier call with this ID was still open
	Merged                         // a stream put several calls under one index
	IDOptional                     // the call is of a kind that needs no ID, whatever the format promises
	Deferred                       // the log need not hold its result, so it is never missing
	Observed                       // its time is when it arrived in a live log, and its latency is from the arrival of its result
	Expired                        // its Timeout is the reader's verdict, after Trace.Patience, and not the log's word
	Unrecorded                     // the log leaves its arguments out
	Compacted                      // it was open when its agent compacted the conversation
	Reasoned                       // it came with a signature or reasoning that must be sent back with it
)

// Has reports whether the call has any of the traits.
func (c *Call) Has(traits Traits) bool { return c.Traits&traits != 0 }

// Status is how the call stands.
func (c *Call) Status() Status {
	switch {
	case c.Result != nil:
		return c.Result.Status
	case c.Outcome != Pending:
		return c.Outcome
	case c.Turn.Rewound:
		return Cancelled
	case c.Turn.Passed && !c.Has(ProviderRun|Deferred):
		return Missing
	}
	return Pending
}

// Latency is the time from issue to the first result, if the log tells.
func (c *Call) Latency() (time.Duration, bool) {
	if c.Result == nil {
		return 0, false
	}
	return c.Result.Latency()
}

// Status is how a call ended, or that it has not.
type Status uint8

// The statuses.
const (
	Pending Status = iota
	OK
	Error
	Timeout
	Cancelled
	Missing
)

func (s Status) String() string {
	return [...]string{"pending", "ok", "error", "timeout", "cancelled", "missing"}[s]
}

// Result is a tool's terminal reply.
type Result struct {
	ID        string // the ID that it claims
	Call      *Call  // nil for an Orphan or an Earlier result
	Time      Time
	Place     Place
	Payload   Span
	Completed int32 // from 1: the result is Trace.Results[Completed-1]
	Status    Status
	Pairing   Pairing
	Placement Placement
	NumericID bool // the ID is a JSON number
	// AtMost reports that the latency is only its batch's, and so an upper bound.
	AtMost   bool
	duration stated
}

// IsDuplicate reports whether the result's call already had one.
func (r *Result) IsDuplicate() bool { return r.Call != nil && r.Call.Result != r }

// Latency is the duration that the log states, or else the time since the call was issued.
func (r *Result) Latency() (time.Duration, bool) {
	switch {
	case r.duration.isKnown():
		return r.duration.value(), true
	case r.Call != nil && r.Call.Time != 0 && r.Time >= r.Call.Time && !r.Call.Has(Observed):
		return time.Duration(r.Time - r.Call.Time), true
	}
	return 0, false
}

// Pairing is how a result was joined to its call.
type Pairing uint8

// The pairings.
const (
	ByID     Pairing = iota
	Inferred         // from position, tool name or echoed arguments, as the format allows
	Guessed          // from position, though the format promises no order
	Orphan           // no call has its ID
	Earlier          // its call is in history that the log does not hold
)

// Placement is where a result stands, measured against its format's promises.
type Placement uint8

// The placements.
const (
	InPlace Placement = iota
	BeforeCall
	AfterMessage
	AfterText
	Apart
	BeforeText // text follows it, while a call that the provider runs is still open
)

// Time is nanoseconds since the Unix epoch. Zero is unknown.
type Time int64

// Rewrite is another version of a call, found in a resent history.
type Rewrite struct {
	Tool      string
	Arguments Span
	Place     Place
}

// Refusal is a provider's error about the calls and results of a request.
type Refusal struct {
	Rule  string   // the name of the rule that it says was broken
	IDs   []string // of the calls that it names
	Words string   // on one line, and safe to print
	Line  int
}

// Referral names a subagent whose trace is in another log.
type Referral struct {
	ID string // the subagent's Trace.ID
	// File is a pattern for its log, as in path.Match, relative to this log's directory. It may be empty.
	File string
}

// Referral is the subagent that c started in another log, or the zero Referral.
func (t *Trace) Referral(c *Call) Referral { return t.referrals[c] }

// Adopt makes child the subagent that call started, and gives it the labels that it lacks. The call may be nil when the log does not tell.
func (t *Trace) Adopt(call *Call, child *Trace) {
	child.Parent = t
	for _, fact := range t.Facts {
		child.label(fact.Name, fact.Value)
	}
	if call != nil {
		put(&t.subagents, call, child)
		t.version++
	}
}

// Namesake is the latest earlier call with c's ID, or nil.
func (t *Trace) Namesake(c *Call) *Call { return t.namesakes[c] }

// Subagent is the trace that c started, or nil.
func (t *Trace) Subagent(c *Call) *Trace { return t.subagents[c] }

// Echo is the copy of the arguments that came back beside r's payload, if any.
func (t *Trace) Echo(r *Result) Span { return t.echoes[r] }

// Rewrite is the first resent copy of c that differs from it.
func (t *Trace) Rewrite(c *Call) (Rewrite, bool) {
	rewrite, ok := t.rewrites[c]
	return rewrite, ok
}

// Weight is roughly how many bytes of memory the trace takes.
func (t *Trace) Weight() int {
	return 1400 + 64*len(t.Facts) + 140*len(t.Turns) + 150*len(t.Calls) + 100*len(t.Results) + t.texts.size
}

// Version grows with every change to the trace.
func (t *Trace) Version() int { return t.version }

// Revisions lists the turns that changed after a later turn began: by a late
// result, say, or a rewind. The list only grows, so a watcher resumes where it stopped.
func (t *Trace) Revisions() []*Turn { return t.revisions }
