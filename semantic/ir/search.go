package ir

import (
	"slices"
	"strings"
)

// WithoutCasts looks through all casts, decays and macro marks.
func WithoutCasts(x Expr) Expr {
	for {
		switch e := Strip(x).(type) {
		case *Cast:
			x = e.X
		case *Decay:
			x = e.X
		default:
			return e
		}
	}
}

// RefersTo tells whether x is just the name of v.
func RefersTo(x Expr, v *Var) bool {
	ref, ok := x.(*VarRef)
	return ok && ref.Var == v
}

// Mentions counts the references to v in n.
func Mentions(n Node, v *Var) int {
	count := 0
	Walk(n, func(n Node) bool {
		if ref, ok := n.(*VarRef); ok && ref.Var == v {
			count++
		}
		return true
	})
	return count
}

// IsLiteral tells whether x is a scalar literal or names a constant.
func IsLiteral(x Expr) bool {
	switch x.(type) {
	case *IntLit, *FloatLit, *Null, *ConstRef:
		return true
	}
	return false
}

// Contains tells whether wanted holds for root or a node below it.
func Contains(root Node, wanted func(Node) bool) bool {
	found := false
	Walk(root, func(n Node) bool {
		found = found || wanted(n)
		return !found
	})
	return found
}

// EachNode visits the nodes of type N in and below the statements, in source order.
func EachNode[N Node](visit func(N), list ...Stmt) {
	for _, s := range list {
		Walk(s, func(n Node) bool {
			if found, ok := n.(N); ok {
				visit(found)
			}
			return true
		})
	}
}

// HasNode tells whether there is a node of type N in or below the statements.
func HasNode[N Node](list ...Stmt) bool {
	return slices.ContainsFunc(list, func(s Stmt) bool { return Contains(s, IsNode[N]) })
}

// IsNode tells whether n has the type N.
func IsNode[N Node](n Node) bool {
	_, ok := n.(N)
	return ok
}

// WithoutRelabelling looks through the casts that leave every bit as it is.
func WithoutRelabelling(x Expr) Expr {
	for {
		x = Strip(x)
		cast, ok := x.(*Cast)
		if !ok {
			return x
		}
		whole := func(t Type) bool { return IsPointer(t) || IsInteger(t) && !IsBool(t) }
		if from := cast.X.Type(); !whole(from) || !whole(cast.T) || Size(from) != Size(cast.T) {
			return x
		}
		x = cast.X
	}
}

// LiteralText gives the text of a narrow string literal, up to its first NUL.
func LiteralText(x Expr) (string, bool) {
	switch x := x.(type) {
	case *Cast:
		return LiteralText(x.X)
	case *Decay:
		if lit, ok := x.X.(*StringLit); ok && Size(Elem(lit.T)) == 1 {
			text, _, _ := strings.Cut(lit.Value, "\x00")
			return text, true
		}
	}
	return "", false
}

// HoldsSetJump tells whether there is a call that may return twice in n.
func HoldsSetJump(n Node) bool { return Contains(n, IsSetJump) }

// WholeAssignment gives the variable and the value of `v = value`, or nil for any other statement.
func WholeAssignment(s Stmt) (*Var, Expr) {
	if do, ok := s.(*ExprStmt); ok {
		if assign, ok := do.X.(*Assign); ok && assign.Op == OpNone {
			if ref, ok := assign.Target.(*VarRef); ok {
				return ref.Var, assign.Value
			}
		}
	}
	return nil, nil
}

// GuardOf gives the guard of a joint program that a test just reads, or nil.
func GuardOf(test Expr) *Var {
	if ref, ok := WithoutCasts(test).(*VarRef); ok && ref.Var.Guard && IsBool(test.Type()) {
		return ref.Var
	}
	return nil
}
