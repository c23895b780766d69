package trace

import "slices"

// Link completes a trace that was put together by hand, and ends it. It does nothing to one that a Builder made.
//
// It fills in what follows from the rest: the numbering, the lists that repeat each other, the pairing
// of results by ID, and which batches the conversation has passed.
func (t *Trace) Link() {
	if t.version > 0 || t.texts.store != nil || len(t.Turns)+len(t.Calls)+len(t.Results) == 0 {
		return
	}
	t.linkCalls()
	t.linkResults()
	results, later := 0, false
	for i, turn := range t.Turns {
		turn.Index, turn.ResultsBefore = int32(i), int32(results)
		results += len(turn.Results)
	}
	for _, turn := range slices.Backward(t.Turns) {
		turn.Passed = turn.Passed || later
		later = later || turn.Role == User || turn.Role == Assistant
	}
	t.Ended = true
	t.version++
}

// linkCalls puts each call in a turn, and lists the turns' calls.
func (t *Trace) linkCalls() {
	placed := map[*Call]bool{}
	for _, turn := range t.Turns {
		for _, call := range turn.Calls {
			placed[call] = true
		}
	}
	loose := &Turn{Role: Assistant}
	for _, call := range t.Calls {
		if placed[call] {
			continue
		}
		if call.Turn == nil {
			call.Turn = loose
		}
		if len(call.Turn.Calls) == 0 && !slices.Contains(t.Turns, call.Turn) {
			t.Turns = append(t.Turns, call.Turn)
		}
		call.Turn.Calls = append(call.Turn.Calls, call)
	}
	t.Calls = nil
	for _, turn := range t.Turns {
		for _, call := range turn.Calls {
			t.Calls = append(t.Calls, call)
			call.Turn, call.Issued = turn, int32(len(t.Calls))
			turn.Role = Assistant
		}
	}
}

// linkResults gathers the results from wherever they are named, and gives each to its call's turn.
func (t *Trace) linkResults() {
	named, standsIn := t.Results, map[*Result]*Turn{}
	for _, turn := range t.Turns {
		for _, result := range turn.Results {
			named, standsIn[result] = append(named, result), turn
		}
		turn.Results = nil
	}
	byID := map[string][]*Call{}
	for _, call := range t.Calls {
		if earlier := byID[call.ID]; earlier != nil && call.ID != "" {
			put(&t.namesakes, call, earlier[len(earlier)-1])
			if earlier[len(earlier)-1].Turn == call.Turn {
				call.Traits |= SharedID
			}
		}
		byID[call.ID] = append(byID[call.ID], call)
		if call.Result != nil {
			named, call.Result.Call = append(named, call.Result), call
		}
	}
	t.Results = nil
	listed := map[*Result]bool{}
	for _, result := range named {
		if !listed[result] {
			listed[result] = true
			t.linkResult(result, byID[result.ID], standsIn[result])
		}
	}
}

func (t *Trace) linkResult(result *Result, namesakes []*Call, turn *Turn) {
	t.Results = append(t.Results, result)
	result.Completed, result.Status, result.duration = int32(len(t.Results)), max(result.Status, OK), stated{}
	if result.Call == nil && result.Pairing < Orphan && namesakes != nil {
		open := slices.IndexFunc(namesakes, func(call *Call) bool { return call.Result == nil })
		result.Call = namesakes[max(open, 0)]
	}
	switch call := result.Call; {
	case call != nil && call.Turn != nil:
		turn = call.Turn
		if call.Result == nil {
			call.Result = result
		}
	case turn == nil || len(turn.Calls) == 0 && turn.Role != Tool:
		turn = &Turn{Role: Tool}
		t.Turns = append(t.Turns, turn)
		fallthrough
	default:
		result.Call, result.Pairing = nil, max(result.Pairing, Orphan)
	}
	turn.Results = append(turn.Results, result)
}
