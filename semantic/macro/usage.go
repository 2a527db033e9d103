package macro

import "xlate/semantic/ir"

// usage is what the surroundings of an expression do with it.
type usage struct {
	access access
	part   bool // only a member or an element of it is accessed
}

type access uint8

const (
	read access = iota
	discarded
	written
	addressed
)

// needsPlace tells whether the expression must stay an lvalue.
func (u usage) needsPlace() bool { return u.access >= written }

// operandUsage gives the usage of a direct operand of parent, which itself has usage u.
func operandUsage(parent ir.Node, operand ir.Expr, u usage) usage {
	switch p := parent.(type) {
	case *ir.MacroUse, *ir.MacroArg:
		return u
	case *ir.AddressOf, *ir.Decay:
		return usage{access: addressed}
	case *ir.IncDec:
		return usage{access: written}
	case *ir.Assign:
		if operand == p.Target {
			return usage{access: written}
		}
	}
	switch {
	case operand == ir.WholeOf(parent) && u.needsPlace():
		return usage{u.access, true}
	case operand == ir.WholeOf(parent):
		return usage{read, true}
	case discards(parent, operand, u):
		return usage{access: discarded}
	}
	return usage{}
}

func discards(parent ir.Node, operand ir.Expr, u usage) bool {
	switch p := parent.(type) {
	case *ir.ExprStmt:
		return true
	case *ir.For:
		return operand == p.Post
	case *ir.Comma:
		return operand == p.X || u.access == discarded
	case *ir.Cast:
		return ir.IsVoid(p.T)
	case *ir.Conditional:
		return operand != p.Cond && ir.IsVoid(p.T)
	}
	return false
}

// isCount tells whether operand is an index, an offset or a shift count, where any integer type will do.
func isCount(parent ir.Node, operand ir.Expr) bool {
	switch p := parent.(type) {
	case *ir.Index:
		return operand == p.At
	case *ir.Offset:
		return operand == p.Count
	case *ir.Binary:
		return operand == p.Y && p.Op.IsShift()
	case *ir.Assign:
		return operand == p.Value && p.Op != ir.OpNone && (p.Op.IsShift() || ir.IsPointer(p.T))
	}
	return false
}

// demandsConstant tells whether C demands constants as the operands of s.
func demandsConstant(s ir.Node) bool {
	switch x := s.(type) {
	case *ir.Case:
		return true
	case *ir.Declare:
		return x.Var.Storage == ir.StaticLocal
	}
	return false
}

// isAddressable tells whether a plain pointer can stand for e.
func isAddressable(e ir.Expr) bool {
	if !ir.IsLvalue(e) || ir.BitFieldOf(e) != nil {
		return false
	}
	for e != nil {
		switch x := ir.Strip(e).(type) {
		case *ir.Member:
			if x.Field.Align < ir.Align(x.Field.Type) {
				return false
			}
		case *ir.Unary, *ir.StringLit:
			return false
		}
		e = ir.WholeOf(ir.Strip(e))
	}
	return true
}
