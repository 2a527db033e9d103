package enums

import (
	"math"
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// Distinguish sets Flags in each enum of bits that is not Closed, and whose objects only get what the operations on
// bits make of its enumerators. It makes the program keep to that.
func Distinguish(p *ir.Program) {
	candidates := candidatesOf(p, func(e *ir.Enum) bool {
		return !e.Closed && !e.Base.Signed && isListOfBits(e.Members)
	})
	tried := make([]*ir.Enum, 0, len(candidates))
	for e := range candidates {
		e.Flags, tried = true, append(tried, e)
	}
	s := surveyOf(p, candidates)
	for _, e := range tried {
		e.Flags = s.qualifies(e) && s.combined[e]
		if !e.Flags {
			delete(candidates, e)
		}
	}
	if len(candidates) == 0 {
		return
	}
	v := retyper{candidates}.visitor()
	v.program(p)
	p.Rewrite(withPlainUpdate)
	for e := range candidates {
		for _, member := range e.Members {
			if member.Value != nil && ir.MentionsConstant(member.Value) && isEnumerator(member.Value, e) {
				member.Value = v.member(member.Value, e, false)
			} else if member.Value != nil && ir.MentionsConstant(member.Value) {
				member.Value = nil
			}
		}
	}
}

// withPlainUpdate spells out an update of flags that the target could not borrow for.
func withPlainUpdate(x ir.Expr) ir.Expr {
	update, ok := x.(*ir.Assign)
	if !ok || update.Op == ir.OpNone || ir.FlagsEnum(update.T) == nil {
		return x
	}
	if strict.BorrowsTooSoon(update.Target, update.Value) {
		return ir.NewAssign(update.Target, ir.NewBinary(update.Op, ir.Clone(update.Target), update.Value))
	}
	update.Compute = update.T
	return x
}

// isListOfBits tells whether several are single bits, and the others unions of those.
func isListOfBits(members []*ir.Const) bool {
	var bits int64
	for _, m := range members {
		if m.Int > 0 && m.Int&(m.Int-1) == 0 {
			bits |= m.Int
		}
	}
	return bits&(bits-1) != 0 && bits <= math.MaxUint32 &&
		!slices.ContainsFunc(members, func(m *ir.Const) bool { return m.Int&^bits != 0 })
}

func isBitwise(op ir.Op) bool { return op == ir.And || op == ir.Or || op == ir.Xor }

// combination gives the operands of x if that is an operation on the bits of an enum's size.
func combination(x ir.Expr) []*ir.Expr {
	switch x := x.(type) {
	case *ir.Binary:
		if isBitwise(x.Op) && ir.Size(x.T) == ir.Int.Size {
			return []*ir.Expr{&x.X, &x.Y}
		}
	case *ir.Unary:
		if x.Op == ir.Complement && ir.Size(x.T) == ir.Int.Size {
			return []*ir.Expr{&x.X}
		}
	}
	return nil
}

// flagsIn gives the enum of flags of which all the operands are sets, or nil.
func (s set) flagsIn(operands ...ir.Expr) *ir.Enum {
	for _, x := range operands {
		first := ir.WithoutCasts(x)
		for combination(first) != nil {
			first = ir.WithoutCasts(*combination(first)[0])
		}
		if e := s.of(first.Type()); e != nil && e.Flags && isHeld(first) {
			if slices.ContainsFunc(operands, func(x ir.Expr) bool { return !isEnumerator(x, e) }) {
				return nil
			}
			return e
		}
	}
	return nil
}
