package digest

// RewriteNames replaces what reports group by, apart from a failure's words.
func (t *Trace) RewriteNames(with func(string) string) {
	t.Model = with(t.Model)
	if t.Labels != nil {
		labels := make(map[string]string, len(t.Labels))
		for name, value := range t.Labels {
			// Two names may become one, and which value stays must not depend on the map's order.
			labels[with(name)] = max(labels[with(name)], with(value))
		}
		t.Labels = labels
	}
	for i := range t.Calls {
		t.Calls[i].Tool = with(t.Calls[i].Tool)
	}
	for i := range t.Findings {
		f := &t.Findings[i]
		f.Tool, f.Pattern, f.FollowsFrom = with(f.Tool), with(f.Pattern), with(f.FollowsFrom)
	}
}

// RewriteTexts replaces all else that may quote the log.
func (t *Trace) RewriteTexts(with func(string) string) {
	t.ID = with(t.ID)
	for i := range t.Calls {
		c := &t.Calls[i]
		c.ID, c.Error, c.Arguments, c.Result = rewritten(c.ID, with), with(c.Error), with(c.Arguments), with(c.Result)
	}
	for i := range t.Findings {
		f := &t.Findings[i]
		f.Call, f.SourceCall = rewritten(f.Call, with), rewritten(f.SourceCall, with)
		f.Message, f.Sentence, f.Why, f.Cause, f.Fix = with(f.Message), with(f.Sentence), with(f.Why), with(f.Cause), with(f.Fix)
		for j, value := range f.Values {
			f.Values[j] = with(value)
		}
		for j, e := range f.Evidence {
			f.Evidence[j].Label, f.Evidence[j].Text = with(e.Label), with(e.Text)
		}
	}
}

func rewritten(text *string, with func(string) string) *string {
	if text == nil {
		return nil
	}
	return new(with(*text))
}
