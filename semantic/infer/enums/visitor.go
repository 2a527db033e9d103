package enums

import (
	"slices"

	"xlate/semantic/ir"
)

// visitor tells the expressions that must be enumerators from those that are numbers. Its hooks may be nil.
type visitor struct {
	enums set
	// before sees each node, but for the Cases that are enumerators.
	before func(n ir.Node)
	// enumerator sees, innermost first, each part of an expression that has to be one of e.
	enumerator func(x ir.Expr, e *ir.Enum, label bool) ir.Expr
	// number sees each other value, after its operands.
	number func(x ir.Expr) ir.Expr
}

func (v *visitor) program(p *ir.Program) {
	for _, array := range p.Bounds {
		if array.LenExpr != nil {
			array.LenExpr = v.value(array.LenExpr)
		}
	}
	for s := range p.Symbols {
		switch x := s.(type) {
		case *ir.Var:
			x.Init = v.stored(x.Init)
		case *ir.Const:
			x.Value = v.stored(x.Value)
		case *ir.Enum:
			for _, member := range x.Members {
				if member.Value != nil && !v.enums[x] {
					member.Value = v.value(member.Value)
				}
			}
		case *ir.Func:
			if x.Body != nil {
				v.operands(x.Body)
			}
		}
	}
}

// stored visits a value, or nil, that goes into an object of its own type.
func (v *visitor) stored(x ir.Expr) ir.Expr {
	if x == nil {
		return nil
	}
	if e := v.enums.of(x.Type()); e != nil {
		return v.member(x, e, false)
	}
	return v.value(x)
}

func (v *visitor) value(x ir.Expr) ir.Expr {
	if combination(x) != nil {
		if t, e := x.Type(), v.enums.flagsIn(x); e != nil {
			return v.bits(v.member(x, e, false), t)
		}
	}
	v.operands(x)
	if v.number == nil {
		return x
	}
	return v.number(x)
}

// bits gives a set of flags as the number of type t that it was.
func (v *visitor) bits(x ir.Expr, t ir.Type) ir.Expr {
	if v.number == nil {
		return x
	}
	return ir.Convert(ordinal(x), ir.BasicOf(t))
}

func (v *visitor) member(x ir.Expr, e *ir.Enum, label bool) ir.Expr {
	switch x := x.(type) {
	case *ir.Cast:
		if ir.IsInteger(x.X.Type()) {
			x.X = v.member(x.X, e, label)
		} else {
			v.operands(x)
		}
	case *ir.Conditional:
		x.Cond, x.Then, x.Else = v.value(x.Cond), v.member(x.Then, e, label), v.member(x.Else, e, label)
	case *ir.BlockExpr:
		v.operands(x.Body)
		x.Value = v.member(x.Value, e, label)
	default:
		parts := combination(x)
		if !e.Flags || parts == nil {
			v.operands(x)
			break
		}
		for _, part := range parts {
			*part = v.member(*part, e, label)
		}
	}
	return v.enumerator(x, e, label)
}

// operands visits what is below n.
func (v *visitor) operands(n ir.Node) {
	if v.before != nil {
		v.before(n)
	}
	switch x := n.(type) {
	case *ir.SizeOf:
		return
	case *ir.Match:
		v.match(x)
		return
	case *ir.Assign:
		if e := v.enums.of(x.T); e != nil && e.Flags && isBitwise(x.Op) {
			v.operands(x.Target)
			x.Value = v.member(x.Value, e, false)
			return
		}
	case *ir.Binary:
		e := v.enums.common(x.X, x.Y)
		if e == nil && (x.Op == ir.Eq || x.Op == ir.Ne) {
			e = v.enums.flagsIn(x.X, x.Y)
		}
		if e != nil && x.Op.IsComparison() {
			x.X, x.Y = v.member(x.X, e, false), v.member(x.Y, e, false)
			return
		}
	}
	ir.Editor{
		Expr: func(x ir.Expr) ir.Expr {
			switch {
			case isPlace(n, x):
				v.operands(x)
				return x
			case isStored(n, x):
				return v.stored(x)
			}
			return v.value(x)
		},
		Stmts: func(list []ir.Stmt) []ir.Stmt {
			for _, s := range list {
				v.operands(s)
			}
			return list
		},
	}.Children(n)
}

// isPlace tells whether the value of x, an operand of n, is not used.
func isPlace(n ir.Node, x ir.Expr) bool {
	_, dropped := n.(*ir.ExprStmt)
	return dropped && (isHeld(x) || ir.IsNode[*ir.Assign](x)) || ir.PlaceOf(n) == x || ir.IsNode[*ir.Borrow](x)
}

func isStored(n ir.Node, x ir.Expr) bool {
	switch n := n.(type) {
	case *ir.Declare, *ir.Return, *ir.InitList:
		return true
	case *ir.Assign:
		return n.Op == ir.OpNone
	case *ir.Call:
		return slices.Contains(n.Args[:len(n.Signature().Params)], x)
	}
	return false
}

func (v *visitor) match(x *ir.Match) {
	operands, ranged := []ir.Expr{x.Tag}, false
	for _, arm := range x.Arms {
		v.operands(arm.Body)
		for _, c := range arm.Cases {
			operands, ranged = append(operands, c.Low), ranged || c.High != nil
		}
	}
	e := v.enums.common(operands...)
	if e == nil || ranged {
		e, x.Tag = nil, v.value(x.Tag)
	} else {
		x.Tag = v.member(x.Tag, e, false)
	}
	for _, arm := range x.Arms {
		for _, c := range arm.Cases {
			if e == nil {
				v.operands(c)
			} else {
				c.Low = v.member(c.Low, e, true)
			}
		}
	}
}
