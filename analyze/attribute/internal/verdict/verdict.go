package verdict

import (
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/claim"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/evidence"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/name"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/reason"
)

// Tables decide each value that its subject's result does not bear out.
var Tables = reason.Tables[evidence.Case]{Acquittals: acquittals, Proofs: proofs}

// isClearSwap outweighs a doubt: rare values that mirror each other, under subjects that are named in full.
func isClearSwap(c *evidence.Case) bool {
	return c.Mirrored && c.SameField && c.Rarity == evidence.Rare && c.Tie <= claim.Framed && c.Grade >= name.Alias
}

// isStray outweighs a doubt too: one rare value among others that are the subject's own.
func isStray(c *evidence.Case) bool {
	return c.AmongOwn && c.SameField && c.Rarity == evidence.Rare && c.Tie <= claim.Framed
}

var acquittals = []reason.Row[evidence.Case]{
	reason.New("said-before", "The user or the system prompt gave the value.",
		"user: Is it 31 in Oslo?\n"+weather+"Oslo: 31 °C.",
		func(c *evidence.Case) bool { return c.Said && !isClearSwap(c) }),
	reason.New("held-for-subject", "Another call about the same subject holds the value.",
		weather+"then\n"+`record {"place":"Oslo"} => {"high":31}`+"\nOslo: 31 °C.",
		func(c *evidence.Case) bool { return c.HeldForSubject }),
	reason.New("from-another-tool", "Another tool gave the value, such as a calculator.",
		prices+"then\n"+`calculate {"formula":"2*120.5"} => 241`+"\nBasic costs 241.",
		func(c *evidence.Case) bool { return c.HeldByOther && !isClearSwap(c) }),
	reason.New("own-value-given", "The subject's own value for that field is given too, so this one is something else.",
		weather+"Oslo: 14 °C (record 31 °C).",
		func(c *evidence.Case) bool { return c.OwnGiven }),
	reason.New("negated", "The sentence denies the value.",
		weather+"Oslo is not 31 °C.",
		func(c *evidence.Case) bool { return c.Negated }),
	reason.New("compared", "The value is a yardstick, a limit or a difference.",
		weather+"Oslo is below 31 °C.",
		func(c *evidence.Case) bool {
			return c.Compared || c.AfterComparison && !c.Shared && !c.Mirrored && c.IsBorrowed()
		}),
	reason.New("planned", "The sentence says what the assistant will do, and not what a result said.",
		prices+"I'll bill Basic 241.",
		func(c *evidence.Case) bool {
			return c.Planned && !isClearSwap(c) && !isStray(c)
		}),
	reason.New("new-value", "The value is what something is to be changed to.",
		prices+"Raise Basic to 241.",
		func(c *evidence.Case) bool {
			isReused := c.NearChange && c.Accompanied && !c.Mirrored && !c.Identifier && c.IsBorrowed() && !c.SourceNamed
			return c.Target || isReused
		}),
	reason.New("supposed", "The sentence is a question, an offer or a condition.",
		weather+"Oslo could see 31 °C.",
		func(c *evidence.Case) bool {
			isBriefSwap := c.Mirrored && c.Brief && (!c.Proposed || c.Accompanied)
			return c.Tentative && !isClearSwap(c) && !isStray(c) && !isBriefSwap
		}),
	reason.New("worked-out", "The value is a total, or could be worked out or converted from the figures around it.",
		prices+"Basic:\n- Total for both months: 241",
		func(c *evidence.Case) bool {
			if c.InFormula && c.Tie != claim.Direct {
				return true
			}
			isStated := c.Keyed && c.Tie <= claim.Framed || c.Tie == claim.Direct && !c.Extreme
			isField := isStated && c.Rarity == evidence.Rare && (c.SameField && (c.Labelled || c.AmongOwn) || c.FillsGap && !c.Covered)
			isAsked := !c.IsBorrowed() && c.Labelled && c.FillsGap
			isSwap := c.Mirrored && !c.Unnamed && (c.Brief || c.Rarity == evidence.Rare || c.Accompanied)
			isOwnFigure := c.Accompanied && (c.Brief || c.Rarity == evidence.Rare) && c.IsBorrowed() && !c.Unnamed
			return (c.Derived || (c.Extreme || c.Summed) && !isField) && !isSwap && !isOwnFigure && !isAsked && !c.Identifier
		}),
	reason.New("turns-away", "The answer turns to something else between the subject and the value.",
		weather+"Oslo is cool, whereas inland it is 31 °C.",
		func(c *evidence.Case) bool {
			isSwap := isClearSwap(c) && c.Tie == claim.Direct
			return c.TurnsAway && !isSwap
		}),
	reason.New("loosely-tied", "The sentence does not name the subject, and may be about another.",
		weather+"Oslo is cool.\n\nItaly has 31 °C.",
		func(c *evidence.Case) bool {
			isAnchored := c.AmongOwn && (c.Tie == claim.Carried || c.Rarity == evidence.Rare && c.Grade == name.Whole)
			isSwap := c.Mirrored && (c.Tie == claim.Carried || c.Rarity == evidence.Rare || c.Brief && (c.Rarity > evidence.Common || c.Accompanied))
			isInvented := !c.IsBorrowed() && (c.Identifier && c.Grade == name.Whole && !c.Stale || c.Tie == claim.Carried && c.Rarity == evidence.Rare)
			return c.MayChangeSubject && c.Tie != claim.Implied && !isAnchored && !isSwap && !isInvented
		}),
	reason.New("may-mean-sibling", "The sentence may speak of the sibling that holds the value.",
		prices+"Basic costs 241 on the larger tier.",
		func(c *evidence.Case) bool {
			return !c.Mirrored && c.IsBorrowed() && (c.MayBeSources || c.Alludes && !c.Accompanied && !c.AmongOwn)
		}),
	reason.New("ordinary-word", "A word counts only as the whole value of a field that both results have.",
		`hotel {"name":"Aurora"} => {"stars":4}`+"\n"+`hotel {"name":"Palais"} => {"stars":5,"extra":"view"}`+"\nAurora: view.\nPalais: 4.",
		func(c *evidence.Case) bool {
			movedWithOthers := c.Mirrored && c.Accompanied
			return c.Word && !c.SameField && !movedWithOthers
		}),
	reason.New("running-text", "One of the results is running text, which holds many values by chance.",
		`read {"path":"a.txt"} => 4410 `+runningText+"\n"+`read {"path":"b.txt"} => 9127 `+runningText+"\na.txt: 9127",
		func(c *evidence.Case) bool {
			isPlain := c.Mirrored || c.Labelled || c.Identifier
			isLabelledSwap := isClearSwap(c) && c.Labelled
			return c.Document && !isLabelledSwap || c.Output && !isPlain
		}),
	reason.New("weak-match", "Only a sign, a unit, a status or the order of a row suggests a mix-up, and nothing mirrors it.",
		`tank {"name":"North"} => {"litres":-318.25}`+"\n"+`tank {"name":"South"} => {"litres":318.25}`+"\nNorth is down 318.25 litres.",
		func(c *evidence.Case) bool {
			return !c.Mirrored && (c.OnlySign && !c.Signed || c.Rescaled || c.State || c.Unnamed)
		}),
	reason.New("not-a-rival", "The other call is a part of the subject, a retry of it, or asks another kind of question.",
		`record {"id":"L-1002"} => {"plan":"P-77","price":18}`+"\n"+`record {"id":"P-77"} => {"price":64.5}`+"\nL-1002 costs 64.5.",
		func(c *evidence.Case) bool {
			return c.Unlike || !c.Mirrored && (c.Part || c.Retry && c.SourceUnasked)
		}),
	reason.New("failure-admitted", "The answer says that the call failed.",
		failed+"Oslo: 12.5 °C (an estimate, as the lookup failed).",
		func(c *evidence.Case) bool { return c.Admitted }),
	reason.New("general-knowledge", "The failed call is not what the sentence rests on: it was an action, or is long past, or another tool covers it.",
		`load {"skill":"model"} => Error: unknown skill`+"\nthen\n"+`note {} => ok`+"\nThe model is version 4.75.",
		func(c *evidence.Case) bool {
			isBeside := c.Covered && !c.FillsGap && !c.Identifier
			return c.NoLookup || c.Vague || isBeside || c.Stale && c.Rarity < evidence.Rare
		}),
}

var proofs = []reason.Row[evidence.Case]{
	reason.New("mixed-row", "The row joins values of two calls, and another row joins the rest.",
		`air {"city":"Munich"} => {"aqi":156,"pm":68.4}`+"\n"+`air {"city":"Vienna"} => {"aqi":47,"pm":11.2}`+"\n- München: 156, 11.2\n- Wien: 47, 68.4",
		func(c *evidence.Case) bool { return c.Unnamed && c.SameField && c.Rarity > evidence.Common }),
	reason.New("mirrored", "The other call has a wrong value there too, which is seldom chance.",
		`stock {"item":"Desk"} => {"available":true}`+"\n"+`stock {"item":"Lamp"} => {"available":false}`+"\n- Desk: out of stock\n- Lamp: in stock",
		func(c *evidence.Case) bool {
			isPlain := c.SameField && c.Grade >= name.Alias && c.Tie <= claim.Framed && (c.Terse || c.Accompanied)
			isEnough := c.Brief || c.Rarity == evidence.Rare || c.Grade > name.Faint && (c.Rarity > evidence.Common || isPlain)
			return c.Mirrored && !c.Unnamed && isEnough && (!c.State || c.Terse)
		}),
	reason.New("moved-together", "Several values of the other call stand together under this subject.",
		`bins {"aisle":"North"} => {"red":4,"blue":5}`+"\n"+`bins {"aisle":"South"} => {"red":7,"blue":9}`+"\nNorth: 7 / 9",
		func(c *evidence.Case) bool {
			isEnough := c.Brief || c.Grade == name.Whole && (c.Word || c.Rarity > evidence.Common)
			return c.IsBorrowed() && !c.Unnamed && c.Accompanied && c.SameField && isEnough && c.Grade > name.Faint && c.Tie != claim.Implied
		}),
	reason.New("displaced", "The value is no chance match, and stands in place of the subject's own.",
		weather+"Oslo: sunny.",
		func(c *evidence.Case) bool {
			isSure := c.Grade == name.Whole || c.Grade > name.Faint && c.Brief ||
				c.Rarity == evidence.Rare && (c.AmongOwn || c.Grade == name.Alias && c.Tie == claim.Direct && c.SourceNamed)
			isFollowed := c.Tie != claim.Implied || c.Brief && !c.QuotesOwn
			return c.IsBorrowed() && !c.Unnamed && !c.State && c.SameField && c.Rarity > evidence.Common && isSure && isFollowed
		}),
	reason.New("identifier", "The value is too rare to match by chance, and the subject lacks it.",
		`order {"id":"A-17"} => {"state":"packing"}`+"\n"+`order {"id":"B-42"} => {"state":"sent","tracking":"PX99120347"}`+"\nA-17 has tracking PX99120347.",
		func(c *evidence.Case) bool {
			return c.IsBorrowed() && c.Rarity == evidence.Rare && c.Grade == name.Whole && c.Tie <= claim.Framed && !c.OtherKind
		}),
	reason.New("invented", "The call gave nothing, and no result, argument or prompt has the value.",
		failed+"Oslo: 12.5 °C.",
		func(c *evidence.Case) bool {
			switch {
			case c.IsBorrowed():
				return false
			case c.Tie == claim.Implied:
				return c.Measure
			case c.Grade < name.Whole:
				return c.Rarity == evidence.Rare
			}
			return c.Rarity > evidence.Common || c.Measure
		}),
}
