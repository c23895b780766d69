package repair

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/trace"
)

// This file decides which result is each call's own, and declines to guess.

// Why a batch is left alone.
var (
	errGuessed    = errors.New("which call a result answers can only be guessed")
	errNoOwnID    = errors.New("a call of its batch has no ID of its own, and that takes a change to what the assistant said")
	errMixedUp    = errors.New("one call has two different results and another has none, so which is whose can only be guessed")
	errRivalry    = errors.New("several results were meant for one call, and which is its own can only be guessed")
	errOtherItems = errors.New("the result has the item ID of another call than the one that is unanswered")
)

// doubtAboutIDs is nil if each call of a batch has an ID of its own, and each result a call that is no guess.
func doubtAboutIDs(turn *trace.Turn) error {
	for _, call := range turn.Calls {
		if call.ID == "" && !call.Has(trace.ProviderRun) || call.Has(trace.SharedID) {
			return errNoOwnID
		}
	}
	if slices.ContainsFunc(turn.Results, func(r *trace.Result) bool { return r.Pairing == trace.Guessed }) {
		return errGuessed
	}
	return nil
}

// matchOrphans gives each orphan of a batch to the call that it was meant for, and returns those that have none.
func (p *plan) matchOrphans(turn *trace.Turn) (strays []*trace.Result, err error) {
	if p.orphans[turn] == nil {
		return nil, nil
	}
	byItemID := map[string]*trace.Call{}
	for _, call := range turn.Calls {
		if id := p.itemID(call); id != "" && call.Result == nil {
			byItemID[id] = call
		}
	}
	for _, orphan := range p.orphans[turn] {
		result := orphan.Result
		meant := cmp.Or(byItemID[result.ID], orphan.SourceCall)
		switch earlier := p.restored[meant]; {
		case meant == nil || meant.Has(trace.ProviderRun) || earlier != nil && p.haveEqualPayloads(earlier, result):
			strays = append(strays, result)
		case earlier != nil:
			return nil, errRivalry
		case isAnotherItem(result.ID, p.itemID(meant)):
			return nil, errOtherItems
		default:
			p.restored[meant] = result
		}
	}
	return strays, nil
}

// itemID is the ID that a call's item has besides the call's, or empty.
func (p *plan) itemID(call *trace.Call) string {
	if item := p.editor.CallJSON(p.trace, call); item.Has("call_id") {
		return item.Get("id").Str()
	}
	return ""
}

// isAnotherItem reports an item ID that is not the given one, even cut short.
func isAnotherItem(claimed, itemID string) bool {
	return strings.HasPrefix(claimed, "fc_") && strings.HasPrefix(itemID, "fc_") && !strings.HasPrefix(itemID, claimed)
}

func (p *plan) haveEqualPayloads(a, b *trace.Result) bool {
	return p.trace.Text(a.Payload) == p.trace.Text(b.Payload)
}

// chooseResults keeps one result for each call: the first, unless it is a failure that a later one makes good.
func (p *plan) chooseResults(turn *trace.Turn) (kept map[*trace.Call]*trace.Result, duplicates []*trace.Result, err error) {
	kept = map[*trace.Call]*trace.Result{}
	siblingLacksOne := slices.ContainsFunc(turn.Calls, func(c *trace.Call) bool { return p.missing[c] && p.restored[c] == nil })
	for _, result := range turn.Results {
		call := result.Call
		switch earlier := kept[call]; {
		case call == nil:
		case earlier == nil:
			kept[call] = result
		case siblingLacksOne && !p.haveEqualPayloads(earlier, result):
			return nil, nil, errMixedUp
		case earlier.Status != trace.OK && result.Status == trace.OK && !call.Has(trace.ProviderRun):
			kept[call], duplicates = result, append(duplicates, earlier)
		default:
			duplicates = append(duplicates, result)
		}
	}
	return kept, duplicates, nil
}
