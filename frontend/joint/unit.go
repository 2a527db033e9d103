package joint

import (
	"slices"

	"xlate/frontend/cpp"
	"xlate/support/logic"
	"xlate/support/source"
)

type elementKind uint8

const (
	token elementKind = iota
	comment
	emptyInvocation
	pragma
)

// element is one thing that the preprocessor put out.
type element struct {
	kind   elementKind
	inside bool  // it goes on with an invocation, so nothing may be put before it
	index  int32 // in the unit's list of its kind
	when   logic.Set
}

// invented stands for the element of a token that is not in the source.
const invented = -1

// item is an element as the joint program has it.
type item struct {
	at          int32
	atFileScope bool
	named       bool // its name has been looked up
	isLabel     bool
	isOptional  bool   // the name of a member
	blankBefore bool   // of an invented token
	text        string // of a token
	when        logic.Set
}

type unit struct {
	*cpp.Open
	elements []element
	bodies   map[int32]body // by their opening brace
	items    []item
	written  int32 // how many of the tokens are the source's
}

// body says where a function's body ends, in some combinations.
type body struct {
	end  int32
	when logic.Set
}

// newUnit puts the lists of a unit into one.
func newUnit(open *cpp.Open, valid logic.Set) *unit {
	u := &unit{Open: open, bodies: map[int32]body{}, written: int32(len(open.Tokens))}
	copied := *open.Unit // tokens may be added
	copied.Tokens, u.Open = slices.Clip(open.Tokens), &cpp.Open{Unit: &copied}
	u.elements = make([]element, 0, len(open.Tokens)+len(open.Comments)+len(open.Regions)/4)
	for i, from := range open.Stretches {
		to := cpp.Stretch{
			Tokens: len(open.Tokens), Regions: len(open.Regions), Comments: len(open.Comments),
			Pragmas: len(open.Pragmas),
		}
		if i+1 < len(open.Stretches) {
			to = open.Stretches[i+1]
		}
		if from.When = from.When.And(valid); from.When != logic.None {
			u.addStretch(from, to, from.When != valid)
		}
	}
	return u
}

func (u *unit) addStretch(at, to cpp.Stretch, partial bool) {
	invocationEnd := 0
	for ; ; at.Tokens++ {
		inside, last := at.Tokens < invocationEnd, at.Tokens == to.Tokens
		add := func(kind elementKind, index int) {
			u.elements = append(u.elements, element{kind, inside, int32(index), at.When})
		}
		for ; at.Comments < to.Comments && (last || int(u.Comments[at.Comments].Next) <= at.Tokens); at.Comments++ {
			add(comment, at.Comments)
		}
		for ; at.Pragmas < to.Pragmas && int(u.Pragmas[at.Pragmas].Next) <= at.Tokens; at.Pragmas++ {
			if p := u.Pragmas[at.Pragmas]; partial && !onlyWarns(p.Tokens) {
				panic(&logic.Obstacle{Options: at.When.Options(), Pos: p.Pos, What: "they decide this #pragma"})
			}
			add(pragma, at.Pragmas)
		}
		for ; at.Regions < to.Regions && int(u.Regions[at.Regions].Start) <= at.Tokens; at.Regions++ {
			if r := &u.Regions[at.Regions]; r.Parent < 0 && r.Start == r.End {
				add(emptyInvocation, at.Regions)
			} else if r.Parent < 0 {
				invocationEnd = int(r.End)
			}
		}
		if last {
			return
		}
		add(token, at.Tokens)
	}
}

func onlyWarns(pragma []cpp.Token) bool {
	return slices.ContainsFunc(pragma[:min(2, len(pragma))], func(t cpp.Token) bool {
		return t.Text == "diagnostic" || t.Text == "message" || t.Text == "warning"
	})
}

// token gives nil unless the item is a token of the source.
func (u *unit) token(it item) *cpp.Token {
	if it.at == invented || u.elements[it.at].kind != token {
		return nil
	}
	return &u.Tokens[u.elements[it.at].index]
}

// text gives nothing unless the element is a token.
func (u *unit) text(at int32) string {
	if e := &u.elements[at]; e.kind == token {
		return u.Tokens[e.index].Text
	}
	return ""
}

func (u *unit) outermost(region int32) int32 {
	for u.Regions[region].Parent >= 0 {
		region = u.Regions[region].Parent
	}
	return region
}

// site gives the place of an element, or of the outermost invocation that made it.
func (u *unit) site(at int32) source.Pos {
	switch e := u.elements[min(int(at), len(u.elements)-1)]; {
	case e.kind == comment:
		return u.Comments[e.index].Pos
	case e.kind == pragma:
		return u.Pragmas[e.index].Pos
	case e.kind == emptyInvocation:
		return u.Regions[e.index].Pos
	case u.Tokens[e.index].Region >= 0:
		return u.Regions[u.outermost(u.Tokens[e.index].Region)].Pos
	default:
		return u.Tokens[e.index].Pos
	}
}

// guards is the file in which the guards are declared.
var guards = &source.File{Path: "<options>", Abs: "<options>"}

const guardStem = "__xlate_when"

// builder makes a cpp.Unit of the items.
type builder struct {
	*unit
	out   *cpp.Unit
	shift int32   // from the regions of the invocation at hand to their copies
	moved []int32 // for each token of the source, the place in the output of the first that is not before it
}

func (u *unit) build() *cpp.Unit {
	b := &builder{unit: u, out: &cpp.Unit{
		Main: u.Main, Own: u.Own, Mentions: slices.Clone(u.Mentions), Branches: u.Branches, LineUses: u.LineUses,
		Tokens: make([]cpp.Token, 0, len(u.items)), Regions: make([]cpp.Region, 0, len(u.Regions)),
		Definitions: slices.Clone(u.Definitions), Includes: slices.Clone(u.Includes),
	}}
	b.declareGuards()
	for i, it := range u.items {
		if it.at != invented {
			b.copy(it)
			continue
		}
		t := cpp.Token{Text: it.text, Pos: b.placeNear(i), Region: -1, Kind: cpp.Punct, Flags: cpp.SpaceBefore}
		if len(it.text) > 1 || isIdentifier(it.text) {
			t.Kind = cpp.Ident
		}
		if it.blankBefore {
			t.Flags |= cpp.LineStart | cpp.BlankLineBefore
		}
		b.out.Tokens = append(b.out.Tokens, t)
	}
	b.reach(u.written)
	for i := range b.out.Definitions {
		d := &b.out.Definitions[i]
		d.From, d.To = b.moved[d.From], b.moved[d.To]
	}
	for i := range b.out.Includes {
		b.out.Includes[i].Next = b.moved[b.out.Includes[i].Next]
	}
	return b.out
}

func (b *builder) declareGuards() {
	declared := map[string]bool{}
	for _, it := range b.items {
		if it.at != invented || len(it.text) <= len(guardStem) || it.text[:len(guardStem)] != guardStem ||
			declared[it.text] {
			continue
		}
		declared[it.text] = true
		for _, word := range []string{"extern", "const", "_Bool", it.text, ";"} {
			t := cpp.Token{Text: word, Pos: source.Pos{File: guards}, Region: -1, Flags: cpp.System | cpp.SpaceBefore}
			if word == ";" {
				t.Kind = cpp.Punct
			}
			b.out.Tokens = append(b.out.Tokens, t)
		}
	}
}

// placeNear gives the place of the next item that has one, or else of the last.
func (b *builder) placeNear(i int) source.Pos {
	if ahead := slices.IndexFunc(b.items[i:], func(it item) bool { return it.at != invented }); ahead >= 0 {
		return b.site(b.items[i+ahead].at)
	}
	return b.site(int32(len(b.elements)))
}

func (b *builder) next() int32 { return int32(len(b.out.Tokens)) }

func (b *builder) reach(token int32) {
	for int32(len(b.moved)) <= token {
		b.moved = append(b.moved, b.next())
	}
}

func (b *builder) copy(it item) {
	switch e := b.elements[it.at]; e.kind {
	case comment:
		c := b.Comments[e.index]
		c.Next = b.next()
		b.out.Comments = append(b.out.Comments, c)
	case pragma:
		p := b.Pragmas[e.index]
		p.Next = b.next()
		b.out.Pragmas = append(b.out.Pragmas, p)
	case emptyInvocation:
		b.copyRegions(e.index)
	case token:
		t := b.Tokens[e.index]
		if e.index < b.written {
			b.reach(e.index)
		}
		if t.Region >= 0 {
			if !e.inside {
				b.copyRegions(b.outermost(t.Region))
			}
			t.Region += b.shift
		}
		if t.Text = it.text; t.Text[0] == '"' && t.Kind == cpp.Ident { // it was __func__
			t.Kind, t.Flags = cpp.String, t.Flags|cpp.Synthetic
		}
		b.out.Tokens = append(b.out.Tokens, t)
	}
}

// copyRegions copies an outermost invocation, whose tokens come next.
func (b *builder) copyRegions(first int32) {
	tokens := b.next() - b.Regions[first].Start
	b.shift = int32(len(b.out.Regions)) - first
	for i := first; i == first || int(i) < len(b.Regions) && b.Regions[i].Parent >= 0; i++ {
		r := b.Regions[i]
		r.Start, r.End = r.Start+tokens, r.End+tokens
		if r.Parent >= 0 {
			r.Parent += b.shift
		}
		if r.Invocation >= 0 {
			r.Invocation += b.shift
		}
		b.out.Regions = append(b.out.Regions, r)
	}
}
