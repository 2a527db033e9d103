package widths

import (
	"slices"

	"xlate/semantic/analysis/holders"
	"xlate/semantic/infer/retype"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// wish is the type in which the surroundings of an expression take it without a conversion. It is nil where they
// convert it anyway, or take any.
type wish struct {
	t ir.Type
	// beside says that t is the type of another operand, which is now converted to that of the expression.
	beside  bool
	ordered bool // it is an operand of < or its kin
}

// party is the candidates that change together.
type party struct {
	members []ir.Symbol
	// votes counts the conversions that each type would spare, as against one that nothing wants.
	votes  map[*ir.Basic]int
	tags   []ir.Type // of the matches that its members label
	barred bool
}

// ballot asks each use of the candidates which type it wants.
type ballot struct {
	character *ir.Basic
	parties   map[ir.Symbol]*party
	order     []ir.Symbol
	function  *ir.Func
}

func newBallot(character *ir.Basic, candidates []ir.Symbol) *ballot {
	b := &ballot{character: character, parties: map[ir.Symbol]*party{}, order: candidates}
	for _, s := range candidates {
		b.parties[s] = &party{members: []ir.Symbol{s}, votes: map[*ir.Basic]int{}}
	}
	return b
}

// plain gives the one basic type that stands for all those like t. Sizes are left to the inference of indexes.
func plain(t ir.Type) *ir.Basic {
	switch {
	case t == nil || !ir.IsNumber(t) || strict.WordOf(t) != nil:
		return nil
	case ir.IsPlainChar(t):
		return ir.BasicOf(t)
	}
	return ir.IntegerOfSize(ir.Size(t), ir.IsSigned(t))
}

func (b *ballot) join(one, other *party) {
	if one == other {
		return
	}
	if len(one.members) < len(other.members) {
		one, other = other, one
	}
	one.members, one.tags = append(one.members, other.members...), append(one.tags, other.tags...)
	one.barred = one.barred || other.barred
	for t, count := range other.votes {
		one.votes[t] += count
	}
	for _, s := range other.members {
		b.parties[s] = one
	}
}

// count surveys the program, and gives the parties that may change.
func (b *ballot) count(p *ir.Program) (free []*party) {
	for s := range p.Symbols {
		switch x := s.(type) {
		case *ir.Var:
			b.store(x, x.Init)
		case *ir.Const:
			b.store(x, x.Value)
		case *ir.Enum:
			for _, member := range x.Members {
				b.store(member, member.Value)
			}
		case *ir.Func:
			if x.Body != nil {
				b.function = x
				b.node(x.Body)
			}
		}
	}
	for _, s := range b.order {
		if own := b.parties[s]; own.members[0] == s && !own.barred {
			free = append(free, own)
		}
	}
	return free
}

func (b *ballot) vote(s ir.Symbol, w wish) {
	own, votes := holders.TypeOf(s), b.parties[s].votes
	if constant, ok := s.(*ir.Const); ok && w.ordered && valueOf(constant) == 0 {
		b.parties[s].barred = true // a compiler warns where an unsigned value is asked for its sign
	}
	switch {
	case w.ordered && ir.Size(own) == 1: // its other sign has another order
		votes[plain(own)]++
	case w.beside && plain(w.t) != plain(own):
		votes[plain(w.t)] += 2
		votes[plain(own)]++
		if ir.IsPlainChar(w.t) && plain(w.t) != b.character && plain(own) != b.character {
			votes[b.character]++ // one conversion makes a char of it, too
		}
	case w.t != nil:
		votes[plain(w.t)]++
	}
}

// spelledIn gives the type that x is in before C widens it, or nil.
func (b *ballot) spelledIn(x ir.Expr) ir.Type {
	if ir.IsCharacter(x) {
		return b.character
	}
	if choice, ok := x.(*ir.Conditional); ok {
		return b.spelledIn(choice.Then)
	}
	return narrowOf(x)
}

// beside gives the wish for an operand whose partner is other. A literal takes any type.
func (b *ballot) beside(other ir.Expr) wish {
	if t := b.spelledIn(other); t != nil {
		return wish{t: t, beside: true}
	}
	if ir.IsNode[*ir.IntLit](other) {
		return wish{}
	}
	return wish{t: other.Type()}
}

func (b *ballot) store(into ir.Symbol, value ir.Expr) {
	if value == nil {
		return
	}
	own := b.parties[into]
	if _, constant := into.(*ir.Const); own == nil || constant {
		b.value(value, wish{t: value.Type()})
		return
	}
	if other := b.parties[retype.Named(ir.WithoutWidening(value))]; other != nil {
		b.join(own, other)
	} else {
		b.vote(into, wish{t: b.beside(value).t})
	}
	b.value(value, wish{})
}

func (b *ballot) value(x ir.Expr, w wish) {
	if s := retype.Named(x); s != nil && b.parties[s] != nil {
		b.vote(s, w)
	}
	switch e := x.(type) {
	case *ir.Cast:
		switch {
		case !ir.IsNumber(e.T) || !ir.IsNumber(e.X.Type()):
			b.value(e.X, wish{})
		case w.beside || w.t == nil && e.Implicit:
			b.value(e.X, w)
		default:
			b.value(e.X, wish{t: e.T, ordered: w.ordered})
		}
	case *ir.Conditional:
		b.node(e.Cond)
		b.value(e.Then, w)
		b.value(e.Else, w)
	case *ir.Unary:
		if e.Op != ir.Complement {
			w = wish{t: e.T}
		}
		b.value(e.X, w)
	case *ir.Binary:
		b.operation(e, w)
	default:
		b.node(x)
	}
}

func (b *ballot) operation(x *ir.Binary, w wish) {
	left, right := wish{t: x.X.Type()}, wish{t: x.Y.Type()}
	switch {
	case x.Op.IsComparison():
		left, right = b.beside(x.Y), b.beside(x.X)
		left.ordered = x.Op != ir.Eq && x.Op != ir.Ne
		right.ordered = left.ordered
	case x.Op.IsShift():
		right = wish{}
	case isBitwise(x.Op) && w.t == nil:
		left, right = b.beside(x.Y), b.beside(x.X)
	case isBitwise(x.Op) && (ir.IsLiteral(ir.WithoutCasts(x.X)) || narrowOf(x) != nil):
		left, right = wish{t: w.t, beside: w.beside}, wish{t: w.t, beside: w.beside}
	}
	b.value(x.X, left)
	b.value(x.Y, right)
}

func (b *ballot) node(n ir.Node) {
	switch x := n.(type) {
	case *ir.VarRef, *ir.IntLit, *ir.ConstRef, *ir.SizeOf:
	case *ir.Cast, *ir.Binary, *ir.Unary, *ir.Conditional:
		b.value(x.(ir.Expr), wish{})
	case *ir.Declare:
		b.store(x.Var, x.Init)
	case *ir.Return:
		b.store(b.function, x.Value)
	case *ir.ExprStmt:
		b.node(x.X)
	case *ir.Assign:
		b.node(x.Target)
		b.store(holders.At(x.Target), x.Value)
	case *ir.Index:
		b.node(x.X)
		b.value(x.At, wish{})
	case *ir.Offset:
		b.node(x.Ptr)
		b.value(x.Count, wish{})
	case *ir.Match:
		b.match(x)
	default:
		if !b.stores(n) {
			ir.Children(n, b.child)
		}
	}
}

func (b *ballot) child(n ir.Node) {
	if x, ok := n.(ir.Expr); ok {
		b.value(x, wish{t: x.Type()})
	} else {
		b.node(n)
	}
}

// stores surveys n if its operands go into holders or are printed, and tells whether they do.
func (b *ballot) stores(n ir.Node) bool {
	switch x := n.(type) {
	case *ir.InitElem:
		if x.Field != nil {
			b.store(x.Field, x.Value)
			return true
		}
	case *ir.Call:
		if f := x.Callee(); f != nil && f.Body != nil && len(f.Params) == len(x.Args) {
			for i, param := range f.Params {
				b.store(param, x.Args[i])
			}
			return true
		}
	case *ir.PrintItem:
		if x.Verb == 'c' && x.Value != nil {
			b.value(x.Value, wish{t: b.character, beside: true})
			return true
		}
	}
	return false
}

// match makes one party of the constants among the labels, since all patterns have one type.
func (b *ballot) match(x *ir.Match) {
	var labels []ir.Expr
	for _, arm := range x.Arms {
		b.node(arm.Body)
		for _, c := range arm.Cases {
			ir.Children(c, func(label ir.Node) { labels = append(labels, label.(ir.Expr)) })
		}
	}
	tag, patterns := wish{t: x.Tag.Type()}, ir.WithoutWidening(x.Tag).Type()
	if slices.ContainsFunc(labels, ir.IsCharacter) {
		tag, patterns = wish{t: b.character, beside: true}, b.character
	}
	b.value(x.Tag, tag)
	named := &party{votes: map[*ir.Basic]int{plain(patterns): 2}, tags: []ir.Type{patterns}}
	var found []ir.Symbol
	for _, label := range labels {
		ir.Walk(label, func(n ir.Node) bool {
			if ref, ok := n.(*ir.ConstRef); ok && b.parties[ref.Const] != nil {
				found = append(found, ref.Const)
			}
			return true
		})
		isOdd := b.parties[retype.Named(ir.WithoutWidening(label))] == nil && !ir.IsNode[*ir.IntLit](label)
		named.barred = named.barred || isOdd || !fits(label, patterns)
	}
	for _, s := range found {
		b.join(b.parties[s], named)
		named = b.parties[s]
	}
}
