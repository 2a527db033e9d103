package bind

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
)

func (g Group) key() string {
	if g.Flags {
		return "bindings.flags." + g.Name
	}
	return "bindings.enums." + g.Name
}

func (b *binder) distinguish(g Group) {
	matched := b.matching(g.key(), g.Constants)
	var members []*ir.Const
	for s := range b.declared {
		if c, ok := s.(*ir.Const); ok && matched[s] && isPlainInteger(c.Type) {
			members = append(members, c)
		}
	}
	if len(members) == 0 {
		b.warnf("%s: it has no integer constant that is not in another group, so it is left out", g.key())
		return
	}
	slots := b.slotsOf(g)
	base := b.baseOf(g, members, slots)
	if base == nil {
		return
	}
	distinct := &ir.Typedef{
		SymbolInfo: ir.SymbolInfo{Name: g.Name, Pos: members[0].Pos}, Type: base, Distinct: ir.Choice,
	}
	if g.Flags {
		distinct.Distinct = ir.Flags
	}
	b.gather(distinct, members)
	b.retype(slots, distinct)
}

func isPlainInteger(t ir.Type) bool {
	return ir.IsInteger(t) && !ir.IsBool(t) && ir.Size(t) <= 8 && ir.DistinctOf(t) == nil
}

func (b *binder) slotsOf(g Group) (slots []slot) {
	for _, use := range g.UsedBy {
		function, param, _ := strings.Cut(use, ".")
		isFunction, isParam, count := matcher(function), matcher(param), len(slots)
		add := func(s slot, names ...string) {
			if slices.ContainsFunc(names, isParam) && isPlainInteger(s.number()) {
				slots = append(slots, s)
			}
		}
		for s := range b.declared {
			if f, ok := s.(*ir.Func); ok && f.Body == nil && !f.Invented && isFunction(f.Name) {
				if param == "return" {
					add(slot{f, -1}, param)
				}
				for i, p := range f.Type.Params {
					add(slot{f, i}, p.Name, strconv.Itoa(i+1))
				}
			}
		}
		if len(slots) == count {
			b.warnf("%s: %q matches no integer parameter or result of a function that the library exports", g.key(),
				use)
		}
	}
	return slots
}

func valueOf(c *ir.Const) *big.Int {
	value, _ := ir.ConstBig(&ir.ConstRef{ExprInfo: ir.At(c.Pos, c.Type), Const: c})
	return value
}

// baseOf gives the integer type beneath a group, or nil after an error.
func (b *binder) baseOf(g Group, members []*ir.Const, slots []slot) *ir.Basic {
	base := ir.Int
	for _, c := range members {
		base = ir.BasicOf(ir.Common(base, ir.Promoted(ir.BasicOf(c.Type))))
	}
	for i, s := range slots {
		if i == 0 {
			base = ir.BasicOf(s.number())
		} else if t := s.number(); ir.Size(t) != base.Size || base.Size < ir.Int.Size && ir.IsSigned(t) != base.Signed {
			b.diags.Errorf(s.function.Pos, "%s: '%s' has %s where '%s' has %s, so one type cannot serve both", g.key(),
				s.function.Name, ir.Spell(s.number(), ""), slots[0].function.Name, base.Name)
			return nil
		}
	}
	signed, unsigned := ir.IntegerOfSize(base.Size, true), ir.IntegerOfSize(base.Size, false)
	for _, c := range members {
		if value := valueOf(c); !ir.Fits(value, signed) && !ir.Fits(value, unsigned) {
			b.diags.Errorf(c.Pos, "%s: '%s' does not fit the type %s", g.key(), c.Name, base.Name)
			return nil
		}
	}
	// A narrow argument is widened by its sign, so that has to stay.
	if g.Flags && base.Size >= ir.Int.Size || !base.Signed {
		return unsigned
	}
	return signed
}

// gather declares a distinct type above the first of its members, and retypes them.
func (b *binder) gather(distinct *ir.Typedef, members []*ir.Const) {
	set, values := map[ir.Symbol]bool{}, map[*ir.Const]int64{}
	for _, c := range members {
		set[c] = true
		values[c], _ = ir.ConstInt(ir.Convert(&ir.ConstRef{ExprInfo: ir.At(c.Pos, c.Type), Const: c}, distinct.Type))
	}
	b.useValuesOf(set)
	b.removeEnumerators(set)
	var first ir.Symbol = members[0]
	if members[0].Enum != nil {
		first = members[0].Enum
	}
	for _, m := range b.program.Modules {
		var decls []*ir.Decl
		for _, d := range m.Decls {
			if d.Defines && d.Symbol == first {
				distinct.Module, decls = m, append(decls, build.Beside(d, distinct))
			}
			decls = append(decls, d)
			for _, c := range members {
				if c.Enum != nil && d.Symbol == c.Enum && d.Defines {
					decls = append(decls, &ir.Decl{Pos: d.Pos, Symbol: c, Defines: true, Comments: c.Comments})
				}
			}
		}
		m.Decls = decls
	}
	for _, c := range members {
		c.Type, c.Enum, c.Value = distinct, nil, ir.NewInt(c.Pos, distinct, values[c])
	}
}
