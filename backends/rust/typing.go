package rust

import (
	"xlate/backends"
	"xlate/semantic/ir"
)

// site says what the surroundings of an expression tell rustc about its type.
type site uint8

const (
	coerced  site = iota // the type is known, and coercions apply: an argument, or what is assigned or returned
	inferred             // the type is known from another operand
	alone                // nothing is known, so a number without a suffix is an i32 or an f64
	casting              // the operand of `as`, where a number without a suffix would take the type cast to
)

// operandSite gives the site of the operand that decides the type of an operation at s.
func (s site) operandSite() site {
	if s <= inferred {
		return inferred
	}
	return alone
}

// typeOf gives the type that e has in Rust. It differs from C's in usize and isize, and in what pointers may write.
func (p *printer) typeOf(e ir.Expr) ir.Type {
	switch x := e.(type) {
	case *ir.VarRef:
		return x.Var.Type
	case *ir.ConstRef:
		return x.Const.Type
	case *ir.FuncRef:
		return x.Func.Type
	case *ir.Member:
		return x.Field.Type
	case *ir.Deref:
		return ir.Elem(p.typeOf(x.X))
	case *ir.Index:
		if isText(x.X) {
			return textElem(x.X)
		}
		return ir.Elem(p.typeOf(x.X))
	case *ir.Borrow:
		return p.typeOf(x.X)
	case *ir.Call:
		return ir.SignatureOf(p.typeOf(x.Func)).Result
	case *ir.AddressOf:
		return p.pointerInto(x.X, p.typeOf(x.X))
	case *ir.Decay:
		if isText(x.X) {
			return ir.PointerTo(ir.Qualify(textElem(x.X), ir.QualConst))
		}
		return p.pointerInto(x.X, ir.Elem(p.typeOf(x.X)))
	case *ir.Offset:
		return p.typeOf(x.Ptr)
	case *ir.SizeOf, *ir.OffsetOf:
		return usize
	case *ir.Distance:
		return isize
	case *ir.Unary, *ir.Binary, *ir.Conditional:
		if t := p.wordType(e); t != nil {
			return t
		}
	}
	return e.Type()
}

func (p *printer) pointerInto(place ir.Expr, elem ir.Type) ir.Type {
	if !ir.IsFunc(elem) && (isConst(place.Type()) || !p.writable(place)) {
		elem = ir.Qualify(elem, ir.QualConst)
	}
	return ir.PointerTo(elem)
}

func isWord(t ir.Type) bool { return ir.IsInteger(t) && ir.Size(t) == 8 }

// wordType gives the type that a 64-bit integer has of itself. It is nil where either of Rust's two would do.
func (p *printer) wordType(e ir.Expr) ir.Type {
	if !isWord(e.Type()) {
		return nil
	}
	either := func(x, y ir.Expr) ir.Type {
		if t := p.wordType(x); t != nil {
			return t
		}
		return p.wordType(y)
	}
	switch x := e.(type) {
	case *ir.IntLit:
		return nil
	case *ir.Cast:
		if x.Implicit {
			return nil
		}
	case *ir.Unary:
		return p.wordType(x.X)
	case *ir.Binary:
		if x.Op.IsShift() {
			return p.wordType(x.X)
		}
		return either(x.X, x.Y)
	case *ir.Conditional:
		return either(x.Then, x.Else)
	}
	return p.typeOf(e)
}

// commonType gives the type in which to compare x and y.
func (p *printer) commonType(x, y ir.Expr) ir.Type {
	if isWord(x.Type()) && p.wordType(x) == nil {
		return p.typeOf(y)
	}
	return p.typeOf(x)
}

// isUntyped tells whether e is made of plain numbers, so that its surroundings decide its type.
func isUntyped(e ir.Expr) bool {
	switch x := e.(type) {
	case *ir.IntLit:
		_, character := backends.Character(x)
		return !character && !ir.IsBool(x.T)
	case *ir.FloatLit, *ir.Null, *ir.Zero:
		return true
	case *ir.Cast:
		return (sameType(x.T, x.X.Type()) || isWord(x.T) && isWord(x.X.Type()) || isLiteral(x.X)) && isUntyped(x.X)
	case *ir.Unary:
		return isUntyped(x.X)
	case *ir.Binary:
		return !ir.IsBool(x.T) && (x.Op.IsShift() || isUntyped(x.Y)) && isUntyped(x.X)
	case *ir.Conditional:
		return isUntyped(x.Then) && isUntyped(x.Else)
	case *ir.BlockExpr:
		return x.Value != nil && isUntyped(x.Value)
	}
	return false
}

func isLiteral(e ir.Expr) bool {
	_, is := e.(*ir.IntLit)
	return is
}

// siteBeside gives the site of an operand whose partner is other, in an operation at s.
func siteBeside(other ir.Expr, s site) site {
	if isUntyped(other) {
		return s.operandSite()
	}
	return inferred
}
