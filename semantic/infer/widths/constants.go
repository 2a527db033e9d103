package widths

import (
	"slices"

	"xlate/semantic/analysis/ranges"
	"xlate/semantic/infer/retype"
	"xlate/semantic/ir"
)

// RetypeConstants gives each constant the type in which it needs the fewest conversions. The enumerators of one enum,
// and the labels of one match, keep a common type.
func RetypeConstants(p *ir.Program) {
	var candidates []ir.Symbol
	var lists [][]*ir.Const
	for _, m := range p.Modules {
		if p.Kind == ir.Bindings || m == p.System || isOffered(p, m) {
			continue
		}
		for s := range m.Symbols {
			list := constantsOf(s)
			if len(list) == 0 || slices.ContainsFunc(list, hasChosenType) {
				continue
			}
			lists = append(lists, list)
			for _, c := range list {
				candidates = append(candidates, c)
			}
		}
	}
	if len(candidates) == 0 {
		return
	}
	b := newBallot(ir.UChar, candidates)
	for _, list := range lists {
		for _, c := range list[1:] {
			b.join(b.parties[list[0]], b.parties[c])
		}
	}
	types := map[ir.Symbol]ir.Type{}
	for _, own := range b.count(p) {
		if t := own.favourite(); t != nil {
			for _, s := range own.members {
				types[s] = t
			}
		}
	}
	if len(types) == 0 {
		return
	}
	retype.Symbols(p, types)
	for s, t := range types {
		c := s.(*ir.Const)
		if cast, ok := c.Value.(*ir.Cast); ok && cast.Implicit && ir.IsNumber(cast.X.Type()) &&
			ir.KeepsConstant(cast.X, cast.T) {
			c.Value = cast.X
		}
		if c.Value != nil {
			c.Value = ir.Convert(c.Value, t)
		}
	}
}

// isOffered tells whether clients may use the constants of m, for purposes that the program does not show.
func isOffered(p *ir.Program, m *ir.Module) bool {
	return p.Kind == ir.Library && m.Header && (p.API == nil || p.API[m.File])
}

func constantsOf(s ir.Symbol) []*ir.Const {
	switch x := s.(type) {
	case *ir.Const:
		return []*ir.Const{x}
	case *ir.Enum:
		if !x.Closed {
			return x.Members
		}
	}
	return nil
}

// hasChosenType holds unless c is an integer whose type only comes of C's rules for literals and enumerators.
func hasChosenType(c *ir.Const) bool {
	_, named := ir.Unqualified(c.Type).(*ir.Typedef)
	if named || c.System || !ir.IsNumber(c.Type) || ir.Size(c.Type) != ir.Int.Size || ir.ClosedEnum(c.Type) != nil ||
		ir.FlagsEnum(c.Type) != nil {
		return true
	}
	_, known := ir.ConstInt(reference(c))
	return !known
}

func reference(c *ir.Const) ir.Expr { return &ir.ConstRef{ExprInfo: ir.At(c.Pos, c.Type), Const: c} }

func valueOf(c *ir.Const) int64 {
	value, _ := ir.ConstInt(reference(c))
	return value
}

// favourite gives the type that a party of constants gains most by, or nil.
func (own *party) favourite() (best ir.Type) {
	most := 0
	for _, s := range own.members {
		most = max(most, own.votes[plain(s.(*ir.Const).Type)])
	}
	for _, t := range []*ir.Basic{
		ir.Int, ir.UInt, ir.UChar, ir.PlainChar, ir.SChar, ir.UShort, ir.Short, ir.UInt64, ir.Int64,
	} {
		all := ranges.OfType(t)
		exceeds := func(s ir.Symbol) bool {
			value := valueOf(s.(*ir.Const))
			return value < all.Low || value > all.High
		}
		isOther := func(tag ir.Type) bool { return plain(tag) != t }
		if own.votes[t] > most && !slices.ContainsFunc(own.members, exceeds) &&
			!slices.ContainsFunc(own.tags, isOther) {
			best, most = t, own.votes[t]
		}
	}
	return best
}
