package journal

import "github.com/crosswire-tui/crosswire/trace"

// The names that crosswire JSONL and maps give to the model's values. They are stored in users' files: add, but never change.
var (
	pairingNames   = []string{trace.ByID: "id", trace.Inferred: "inferred", trace.Guessed: "guessed", trace.Orphan: "orphan", trace.Earlier: "earlier"}
	placementNames = []string{trace.InPlace: "", trace.BeforeCall: "before-call", trace.AfterMessage: "after-message", trace.AfterText: "after-text", trace.Apart: "apart", trace.BeforeText: "before-text"}
	traitNames     = map[string]trace.Traits{
		"provider-run": trace.ProviderRun, "free-text": trace.FreeText, "unfinished": trace.Unfinished, "shared-id": trace.SharedID,
		"merged": trace.Merged, "id-optional": trace.IDOptional, "deferred": trace.Deferred, "observed": trace.Observed,
		"expired": trace.Expired, "unrecorded": trace.Unrecorded, "compacted": trace.Compacted, "reasoned": trace.Reasoned,
	}
)

func promiseNames(p *trace.Promises) map[string]*bool {
	return map[string]*bool{
		"ids": &p.IDs, "json-arguments": &p.JSONArguments, "adjacent": &p.Adjacent, "one-message": &p.OneMessage,
		"call-order": &p.CallOrder, "completion-order": &p.CompletionOrder, "times": &p.Times,
		"approval-in-times": &p.ApprovalInTimes, "overlap": &p.Overlap, "joined-midway": &p.JoinedMidway, "tool-log": &p.ToolLog,
		"omits-results": &p.OmitsResults,
	}
}
