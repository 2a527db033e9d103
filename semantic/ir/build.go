package ir

import (
	"math/big"

	"xlate/support/source"
)

// At gives the common part of a new expression.
func At(pos source.Pos, t Type) ExprInfo { return ExprInfo{Pos: pos, T: t} }

// NewInt makes an integer or Bool literal without a spelling.
func NewInt(pos source.Pos, t Type, value int64) *IntLit {
	return &IntLit{ExprInfo: At(pos, t), Value: value}
}

// NewBool makes true or false.
func NewBool(pos source.Pos, value bool) *IntLit {
	if value {
		return NewInt(pos, Bool, 1)
	}
	return NewInt(pos, Bool, 0)
}

// ZeroOf makes the zero of t, as a literal where t has one.
func ZeroOf(pos source.Pos, t Type) Expr {
	t = Unqualified(t)
	switch {
	case IsInteger(t):
		return NewInt(pos, t, 0)
	case IsFloat(t):
		return newFloat(pos, t, new(big.Float))
	case IsPointer(t):
		return &Null{At(pos, t)}
	}
	return &Zero{At(pos, t)}
}

// NewTemp makes an invented automatic variable. The caller declares it.
func NewTemp(pos source.Pos, name string, t Type) *Var {
	return &Var{SymbolInfo: SymbolInfo{Name: name, Pos: pos, Invented: true}, Type: Unqualified(t)}
}

// Ref names a variable.
func Ref(pos source.Pos, v *Var) *VarRef { return &VarRef{At(pos, v.Type), v} }

// NewCall calls f by name with arguments that already have the right types.
func NewCall(pos source.Pos, f *Func, args ...Expr) *Call {
	return &Call{At(pos, Unqualified(f.Type.Result)), &FuncRef{At(pos, f.Type), f}, args}
}

// NewAssign stores value, converted if need be, in target.
func NewAssign(target, value Expr) *Assign {
	t := Unqualified(target.Type())
	return &Assign{ExprInfo: At(target.Position(), t), Target: target, Value: Convert(value, t)}
}

// NewBinary applies op to operands that already have the right types.
func NewBinary(op Op, x, y Expr) *Binary {
	t := Unqualified(x.Type())
	if op.IsComparison() {
		t = Bool
	}
	return &Binary{At(x.Position(), t), op, x, y}
}

// NewMember selects a field of the record x.
func NewMember(x Expr, f *Field) *Member {
	return &Member{At(x.Position(), Qualify(f.Type, QualsOf(x.Type())&^QualAtomic)), x, f}
}

// NewDeref gives the object that p points to; *&x is x.
func NewDeref(p Expr) Expr {
	if address, ok := p.(*AddressOf); ok {
		return address.X
	}
	return &Deref{At(p.Position(), Elem(p.Type())), p}
}

// NewAddress gives the address of the lvalue x; &*p is p.
func NewAddress(x Expr) Expr {
	if deref, ok := x.(*Deref); ok {
		return deref.X
	}
	return &AddressOf{ExprInfo: At(x.Position(), PointerTo(x.Type())), X: x}
}

// NewDecay gives the address of the first element of the array x.
func NewDecay(x Expr) *Decay { return &Decay{At(x.Position(), PointerTo(Elem(x.Type()))), x} }

// Do makes a statement of an expression.
func Do(x Expr) *ExprStmt { return &ExprStmt{StmtInfo{x.Position()}, x} }

// NewBlock makes a block.
func NewBlock(pos source.Pos, stmts ...Stmt) *Block {
	return &Block{StmtInfo: StmtInfo{pos}, Stmts: stmts}
}

// Negate gives the opposite of a Bool, as simply as is exact.
func Negate(x Expr) Expr {
	switch e := x.(type) {
	case *IntLit:
		return NewBool(e.Pos, e.Value == 0)
	case *Unary:
		if e.Op == Not {
			return e.X
		}
	case *Binary:
		// With NaN, !(a < b) is not a >= b.
		if e.Op == Eq || e.Op == Ne || e.Op.IsComparison() && !IsFloat(e.X.Type()) {
			opposite := [...]Op{Eq: Ne, Ne: Eq, Lt: Ge, Le: Gt, Gt: Le, Ge: Lt}[e.Op]
			return &Binary{e.ExprInfo, opposite, e.X, e.Y}
		}
	}
	return &Unary{At(x.Position(), Bool), Not, x}
}

// Convert gives the scalar x as type t, as an implicit conversion. It adds no node that changes nothing, retypes
// a literal that keeps its value, and drops an implicit widening that the new conversion makes pointless.
func Convert(x Expr, t Type) Expr {
	if Identical(x.Type(), t) {
		return x
	}
	t = Unqualified(t)
	switch e := x.(type) {
	case *IntLit:
		if lit := retype(e, t); lit != nil {
			return lit
		}
	case *Null:
		if IsPointer(t) {
			return &Null{At(e.Pos, t)}
		}
	case *Cast:
		if e.Implicit && IsInteger(e.T) && IsInteger(e.X.Type()) && IsInteger(t) && KeepsValue(e.X, e.T) {
			return Convert(e.X, t)
		}
	}
	return &Cast{At(x.Position(), t), x, true}
}

// KeepsValue tells whether converting the integer x to the integer type t surely leaves its value alone.
func KeepsValue(x Expr, t Type) bool {
	if Holds(t, x.Type()) {
		return true
	}
	switch e := Strip(x).(type) {
	case *IntLit, *ConstRef:
		v, ok := ConstBig(e)
		return ok && wrap(v, t).Cmp(v) == 0
	case *Member:
		b := BasicOf(t)
		return e.Field.BitField && b != Bool && (b.Signed || !IsSigned(e.T)) && e.Field.Bits < b.Size*8
	}
	return false
}

func retype(lit *IntLit, t Type) Expr {
	switch {
	case IsBool(t):
		return NewBool(lit.Pos, lit.Value != 0)
	case IsInteger(t) && KeepsValue(lit, t) && (lit.Value >= 0 || Size(t) <= 8):
		return &IntLit{At(lit.Pos, t), lit.Value, lit.Text}
	case IsPointer(t) && lit.Value == 0:
		return &Null{At(lit.Pos, t)}
	case IsFloat(t) && lit.Value >= 0 && lit.Value <= 1<<24:
		return newFloat(lit.Pos, t, new(big.Float).SetInt64(lit.Value))
	}
	return nil
}

func newFloat(pos source.Pos, t Type, value *big.Float) *FloatLit {
	lit := &FloatLit{ExprInfo: At(pos, t)}
	lit.Value, _ = value.Float64()
	if BasicOf(t) == LongDouble {
		lit.Exact = value.SetPrec(Platform.LongDouble.Precision)
	}
	return lit
}
