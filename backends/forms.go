package backends

import "xlate/semantic/ir"

// Asserted gives the condition of s, and its place as ir.FailedAssertion describes it, if s is what the system's
// assert expands to. Else the condition is nil.
func Asserted(s ir.Stmt) (holds ir.Expr, place string) {
	test, ok := s.(*ir.If)
	if !ok || test.Else != nil || len(test.Then.Stmts) != 1 {
		return nil, ""
	}
	do, ok := test.Then.Stmts[0].(*ir.ExprStmt)
	if !ok || !ir.IsNode[*ir.Call](do.X) {
		return nil, ""
	}
	place, fails := ir.FailedAssertion(do.X.(*ir.Call))
	if !fails {
		return nil, ""
	}
	return ir.Negate(test.Cond), place
}

// CaseCharacters tells whether every case of x was written as an ASCII character, although its tag is a number.
func CaseCharacters(x *ir.Match) bool {
	isCharacter := func(e ir.Expr) bool {
		lit, ok := e.(*ir.IntLit)
		if ok {
			_, ok = Character(lit)
		}
		return ok
	}
	count := 0
	for _, arm := range x.Arms {
		for _, c := range arm.Cases {
			if !isCharacter(c.Low) || c.High != nil && !isCharacter(c.High) {
				return false
			}
			count++
		}
	}
	return count > 0 && ir.Size(x.Tag.Type()) == ir.Int.Size
}

// Stepped gives e + step, where step is 1 or -1, with as few operations as it takes.
//
//	n + 1 - 1  is  n;   N + 2 - 1  is  N + 1;   8 - 1  is  7
func Stepped(e ir.Expr, step int64) ir.Expr {
	const small = 1 << 30
	t, base, sum := ir.Unqualified(e.Type()), e, step
	switch x := e.(type) {
	case *ir.IntLit:
		if x.Value > 0 && x.Value < small || x.Value == 0 && (step > 0 || ir.IsSigned(t)) {
			return ir.NewInt(x.Pos, t, x.Value+step)
		}
	case *ir.Binary:
		lit, ok := x.Y.(*ir.IntLit)
		sign := map[ir.Op]int64{ir.Add: 1, ir.Sub: -1}[x.Op]
		if ok && sign != 0 && lit.Value >= 0 && lit.Value < small {
			base, sum = x.X, sign*lit.Value+step
		}
	}
	switch {
	case sum > 0:
		return ir.NewBinary(ir.Add, base, ir.NewInt(e.Position(), t, sum))
	case sum < 0:
		return ir.NewBinary(ir.Sub, base, ir.NewInt(e.Position(), t, -sum))
	}
	return base
}

// CanShareLine tells whether rest starts with a declaration that differs from d only in its name, and that has no
// comment of its own.
func CanShareLine(d *ir.Declare, rest []ir.Stmt) bool {
	next, ok := rest[0].(*ir.Declare)
	if !ok || d.Init != nil || next.Init != nil || len(rest) > 1 && ir.IsTrailingNote(rest[1]) {
		return false
	}
	a, b := d.Var, next.Var
	return ir.IsScalar(a.Type) && a.Align == b.Align && a.AddressTaken == b.AddressTaken &&
		ir.Identical(a.Type, b.Type) && ir.Spell(a.Type, "") == ir.Spell(b.Type, "")
}
