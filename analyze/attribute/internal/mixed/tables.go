package mixed

import "github.com/crosswire-tui/crosswire/analyze/attribute/internal/reason"

const orders = `order {"order":"A-17"} => {"item_id":"SKU4410"}
order {"order":"B-42"} => {"item_id":"SKU9127"}
then
`

// Tables decide whether a call mixes two results.
var Tables = reason.Tables[Case]{
	Acquittals: []reason.Row[Case]{
		reason.New("identifier-explained", "The user gave the identifier, or another call that could be about the subject did.",
			"user: Refund SKU9127.\n"+orders+`refund {"order":"A-17","item_id":"SKU9127"} => ok`,
			func(c *Case) bool { return c.Explained }),
		reason.New("combined-on-purpose", "The call takes its identifiers from several lookups, as a journey takes its legs.",
			`search {"from":"OSL","to":"FCO"} => [{"flight":"HT4410"}]
search {"from":"OSL","to":"LHR"} => [{"flight":"HT5230"}]
search {"from":"LHR","to":"FCO"} => [{"flight":"HT9127"}]
then
book {"from":"OSL","to":"FCO","legs":["HT5230","HT9127"]} => ok`,
			func(c *Case) bool { return c.Combined }),
	},
	Proofs: []reason.Row[Case]{
		reason.New("siblings-identifier", "The subject has its own identifier there, and only a sibling has this.",
			orders+`refund {"order":"A-17","item_id":"SKU9127"} => ok`,
			func(c *Case) bool { return c.Displaces }),
	},
}
