package indexes

import (
	"xlate/semantic/infer/retype"
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
)

// retyper changes the chosen symbols. Each use first keeps its type by a cast, which its site may then absorb.
type retyper struct {
	*survey
	chosen map[ir.Symbol]bool
	size   ir.Type
	back   map[ir.Expr]bool // those casts
}

func (s *survey) retype(p *ir.Program, chosen map[ir.Symbol]bool) {
	inSizes := make([]bool, len(s.sites))
	for i, at := range s.sites {
		_, inSizes[i] = at.cost(chosen)
	}
	size, types := retype.Size(), map[ir.Symbol]ir.Type{}
	for symbol := range chosen {
		types[symbol] = size
	}
	r := &retyper{survey: s, chosen: chosen, size: size, back: retype.Symbols(p, types)}
	for i, at := range r.sites {
		for _, slot := range at.slots {
			r.settle(at, slot, inSizes[i])
		}
	}
	p.Rewrite(r.withoutIdleCast)
}

// settle gives one root of a site its type.
func (r *retyper) settle(at *site, slot *ir.Expr, inSizes bool) {
	was, stored := (*slot).Type(), r.chosen[at.holder]
	switch {
	case slot == at.clamped && stored:
		*slot = build.Builtin((*slot).Position(), ir.AtLeastZero, ir.Unqualified(was), *slot)
	case slot == at.clamped:
	case inSizes:
		*slot = r.asSize(*slot)
	}
	if stored {
		*slot = r.converted(*slot)
	} else if at.demand == ownType || at.demand == holderType {
		*slot = ir.Convert(*slot, was)
	}
}

func (r *retyper) asSize(e ir.Expr) ir.Expr {
	if !r.inner[e] && !r.back[e] {
		return r.converted(e)
	}
	x, ok := e.(*ir.Binary)
	if !ok {
		return r.asSize(e.(*ir.Cast).X)
	}
	x.T, x.X = r.size, r.asSize(x.X)
	if !x.Op.IsShift() {
		x.Y = r.asSize(x.Y)
	}
	return x
}

// converted is ir.Convert, which takes any unsigned integer of that width for a size.
func (r *retyper) converted(e ir.Expr) ir.Expr {
	if ir.Identical(e.Type(), r.size) && !isSizeAlready(e) {
		if lit, ok := e.(*ir.IntLit); ok {
			lit.T = r.size
			return lit
		}
		return &ir.Cast{ExprInfo: ir.At(e.Position(), r.size), X: e}
	}
	return ir.Convert(e, r.size)
}

// withoutIdleCast drops a cast of a size that is converted again, or that has come to convert a size to a size.
func (r *retyper) withoutIdleCast(e ir.Expr) ir.Expr {
	cast, ok := e.(*ir.Cast)
	if ok && r.back[cast.X] && ir.IsArithmetic(cast.T) {
		cast.X = cast.X.(*ir.Cast).X
	}
	if ok && cast.X.Type() == r.size && isSizeAlready(cast) {
		return cast.X
	}
	return e
}
