package echo

import "github.com/crosswire-tui/crosswire/analyze/attribute/internal/reason"

// Tables decide whether a result is a sibling's.
var Tables = reason.Tables[Case]{
	Acquittals: []reason.Row[Case]{
		reason.New("names-its-kin", "The results name each other as friends, opponents or next pages do.",
			`user {"name":"ada"} => {"followers":[{"name":"bob"}]}
user {"name":"bob"} => {"followers":[{"name":"ada"}]}`,
			func(c *Case) bool { return c.Kin }),
		reason.New("is-the-reply", "The sibling's argument is the reply itself, as a translation or a synonym is.",
			`synonym {"word":"large"} => huge
synonym {"word":"huge"} => large`,
			func(c *Case) bool { return c.WholeReply }),
	},
	Proofs: []reason.Row[Case]{
		reason.New("request-copy", "The result carries a copy of the sibling's request.",
			`{"tool_call_id":"1","tool":"weather","arguments":{"city":"Oslo"}}
{"tool_call_id":"2","tool":"weather","arguments":{"city":"Rome"}}
{"tool_call_id":"1","request":{"city":"Rome"},"result":31}`,
			func(c *Case) bool { return c.Place == InRequest }),
		reason.New("crossed-echoes", "Each result repeats another call's argument, and not its own.",
			`weather {"city":"Oslo"} => {"city":"Rome","temp":31}
weather {"city":"Rome"} => {"city":"Oslo","temp":14}`,
			func(c *Case) bool { return c.SourcesSource != nil && c.Place < InPassing }),
		reason.New("siblings-only-result", "It repeats the sibling's argument, and the sibling got no other result.",
			`weather {"city":"Oslo"} => {"city":"Rome","temp":31}
weather {"city":"Rome"} => Error: no result`,
			func(c *Case) bool { return c.Place == UnderKey && c.SourceLost }),
	},
}
