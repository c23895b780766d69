// Package subject finds where an answer names calls.
package subject

import (
	"cmp"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/name"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/prose"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
)

// Mention is a place where the answer names some of the calls of a family.
type Mention struct {
	Family   view.Family
	From, To int32 // its tokens
	Calls    view.Set
	Grade    name.Grade
	Directed bool
}

// bearer is a call that goes by a name.
type bearer struct {
	call int32
	name *name.Name
}

// bearers are all the calls that go by one name.
type bearers struct {
	all []bearer
	// groups has one for each family in which the name tells calls apart. It is made on first use.
	groups  []group
	grouped bool
}

type group struct {
	bearer
	calls view.Set
}

// Finder finds mentions. Its memory is reused.
type Finder struct {
	view     *view.View
	text     *prose.Text
	names    prose.Phrases[bearers]
	mentions []Mention
	sets     view.Set // backs the sets of calls
	latest   view.Set
}

// Find lists the mentions by family, and then in text order. They are valid until the next Find.
func (f *Finder) Find(v *view.View, text *prose.Text) []Mention {
	f.view, f.text, f.mentions = v, text, f.mentions[:0]
	f.sets = f.sets[:0]
	f.names.Reset()
	f.findLatestSiblings()
	for i := range v.Calls {
		s := &v.Calls[i]
		if !f.isInPlay(s) {
			continue
		}
		f.offer(int32(i), s.Names())
		if !s.Failed() && s.Family != view.Singles {
			f.offer(int32(i), s.Aliases())
		}
	}
	covered := int32(0) // by the last proper name of several words
	for at := f.names.Skip(text.Tokens, 0); at < text.Len() && f.names.Len() > 0; at = f.names.Skip(text.Tokens, at+1) {
		covered = f.readNamesAt(at, covered)
	}
	f.addLooseNames()
	f.sort()
	f.addOrdinals()
	return f.mentions
}

// isInPlay leaves out the calls that could not be faulted: old ones with no sibling, and in a
// remark between two steps of a long session, those of tools that have not just been used.
func (f *Finder) isInPlay(s *view.Seen) bool {
	calls := f.view.Calls
	if s.Family == view.Singles {
		return s.Fresh || s.Failed()
	}
	return !f.view.IsRemark() || len(calls) < view.Recent || s.Fresh || calls[len(calls)-1].Family == s.Family
}

func (f *Finder) offer(call int32, names []name.Name) {
	for i := range names {
		if !f.text.MayHave(names[i].Phrase) {
			continue
		}
		b, isNew := f.names.Add(names[i].Phrase)
		if isNew {
			*b = bearers{all: b.all[:0], groups: b.groups[:0]}
		}
		b.all = append(b.all, bearer{call, &names[i]})
	}
}

// readNamesAt adds the mentions that start at a token. The "London" of "London Luxury" is none, whichever tool was asked about that.
func (f *Finder) readNamesAt(at, covered int32) int32 {
	for end := f.text.Len(); end > max(at, covered); {
		b, length := f.names.Longest(f.text.Tokens[at:end])
		if b == nil {
			break
		}
		for _, g := range f.groupsOf(b) {
			if f.fits(g.bearer, at) {
				family := f.view.Calls[g.call].Family
				f.mentions = append(f.mentions, Mention{family, at, at + length, g.calls, g.name.Grade, g.name.Form == name.Directed})
			}
		}
		if length > 1 && b.all[0].name.Form != name.Directed && f.isProperName(at, at+length) {
			covered = max(covered, at+length)
		}
		end = at + length - 1
	}
	return covered
}

func (f *Finder) isProperName(from, to int32) bool {
	return f.text.Tokens[from].Is(lex.Capital) && f.text.Tokens[to-1].Is(lex.Capital) && f.text.Tokens[to-1].Gap == lex.Space
}

// groupsOf lets the surest bearers in each family decide whom a name means.
func (f *Finder) groupsOf(b *bearers) []group {
	if b.grouped {
		return b.groups
	}
	b.grouped = true
	family := func(x bearer) view.Family { return f.view.Calls[x.call].Family }
	slices.SortFunc(b.all, func(x, y bearer) int {
		return cmp.Or(cmp.Compare(family(x), family(y)), cmp.Compare(y.name.Grade, x.name.Grade), cmp.Compare(x.call, y.call))
	})
	for i, x := range b.all {
		if i == 0 || family(x) != family(b.all[i-1]) {
			b.groups = append(b.groups, group{x, f.sets[len(f.sets):]})
		}
		g := &b.groups[len(b.groups)-1]
		if x.name.Grade == g.name.Grade && (len(g.calls) == 0 || g.calls[len(g.calls)-1] != x.call) {
			f.sets = append(f.sets, x.call)
			g.calls = f.sets[len(f.sets)-len(g.calls)-1:]
		}
	}
	// What one tool was asked about in full is no word of another's longer name.
	isWhole := slices.ContainsFunc(b.groups, func(g group) bool { return g.name.Grade == name.Whole })
	b.groups = slices.DeleteFunc(b.groups, func(g group) bool {
		if isWhole && g.name.Grade == name.Partial && g.name.Form == name.Proper {
			return true
		}
		anyWorked := slices.ContainsFunc(g.calls, func(call int32) bool { return !f.view.Calls[call].Failed() })
		return anyWorked && len(g.calls) == f.view.Sizes[family(g.bearer)]
	})
	return b.groups
}

// sort also keeps "New York" and drops its "York".
func (f *Finder) sort() {
	slices.SortFunc(f.mentions, func(a, b Mention) int {
		return cmp.Or(cmp.Compare(a.Family, b.Family), cmp.Compare(a.From, b.From), cmp.Compare(b.To, a.To))
	})
	kept := f.mentions[:0]
	for _, m := range f.mentions {
		if n := len(kept); n == 0 || kept[n-1].Family != m.Family || kept[n-1].To <= m.From {
			kept = append(kept, m)
		}
	}
	f.mentions = kept
}

// Of is the mentions of one family.
func Of(mentions []Mention, family view.Family) []Mention {
	byFamily := func(m Mention, family view.Family) int { return cmp.Compare(m.Family, family) }
	from, _ := slices.BinarySearchFunc(mentions, family, byFamily)
	to, _ := slices.BinarySearchFunc(mentions, family+1, byFamily)
	return mentions[from:to]
}
