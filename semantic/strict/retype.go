package strict

import "xlate/semantic/ir"

// RetypeBody gives each expression of f its Strict type. Where a function pointer or an aggregate meets a type that
// only C takes for the same, it adds a Cast. It needs to know what is Mutable.
//
//	size_t n; n + 1         unsigned long  becomes  size_t
//	static int a[2]; &a[0]  int *          becomes  const int *, if nothing can write a
func RetypeBody(f *ir.Func) { retyper{f.Type.Result}.node(f.Body) }

// RetypeData does the same for all that stands outside functions.
func RetypeData(p *ir.Program) {
	for _, array := range p.Bounds {
		if array.LenExpr != nil {
			retyper{}.node(array.LenExpr)
		}
	}
	for s := range p.Symbols {
		switch x := s.(type) {
		case *ir.Var:
			retypeValue(&x.Init, x.Type)
		case *ir.Const:
			retypeValue(&x.Value, x.Type)
		case *ir.Enum:
			for _, member := range x.Members {
				retypeValue(&member.Value, member.Type)
			}
		}
	}
}

func retypeValue(e *ir.Expr, t ir.Type) {
	if *e != nil {
		retyper{}.node(*e)
		convert(e, t)
	}
}

type retyper struct{ result ir.Type }

func (r retyper) node(root ir.Node) {
	var visit func(ir.Node)
	visit = func(n ir.Node) {
		ir.Children(n, visit)
		if e, ok := n.(ir.Expr); ok {
			e.Info().Strict = nil
			if t := derive(e); t != e.Type() {
				e.Info().Strict = t
			}
		}
		r.convertOperands(n)
	}
	visit(root)
}

// TypeOf gives the type of e once it is retyped.
func TypeOf(e ir.Expr) ir.Type {
	if t := e.Info().Strict; t != nil {
		return t
	}
	return e.Type()
}

// derive works out the type of e from those of its operands.
func derive(e ir.Expr) ir.Type {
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
		return ir.Elem(TypeOf(x.X))
	case *ir.Index:
		if ir.TextOf(x.X) != nil {
			return ir.Elem(x.X.Type())
		}
		return ir.Elem(TypeOf(x.X))
	case *ir.Borrow:
		return TypeOf(x.X)
	case *ir.Call:
		return ir.SignatureOf(TypeOf(x.Func)).Result
	case *ir.AddressOf:
		return pointerInto(x.X, TypeOf(x.X))
	case *ir.Decay:
		if ir.TextOf(x.X) != nil {
			return ir.PointerTo(ir.Qualify(ir.Elem(x.X.Type()), ir.QualConst))
		}
		return pointerInto(x.X, ir.Elem(TypeOf(x.X)))
	case *ir.Offset:
		return TypeOf(x.Ptr)
	case *ir.SizeOf, *ir.OffsetOf:
		return Size
	case *ir.Distance:
		return Distance
	case *ir.Unary, *ir.Binary, *ir.Conditional:
		if operand := decidingOperand(e); operand != nil {
			return TypeOf(operand)
		}
	}
	return e.Type()
}

func pointerInto(place ir.Expr, elem ir.Type) ir.Type {
	if !ir.IsFunc(elem) && (ir.IsConst(place.Type()) || !Writable(place)) {
		elem = ir.Qualify(elem, ir.QualConst)
	}
	return ir.PointerTo(elem)
}

// decidingOperand gives the first part of the word e that has a type of itself, or nil.
func decidingOperand(e ir.Expr) ir.Expr {
	if !IsWord(e.Type()) {
		return nil
	}
	either := func(x, y ir.Expr) ir.Expr {
		if operand := decidingOperand(x); operand != nil {
			return operand
		}
		return decidingOperand(y)
	}
	switch x := e.(type) {
	case *ir.IntLit:
		return nil
	case *ir.Cast:
		if x.Implicit {
			return nil
		}
	case *ir.Unary:
		return decidingOperand(x.X)
	case *ir.Binary:
		if x.Op.IsShift() {
			return decidingOperand(x.X)
		}
		return either(x.X, x.Y)
	case *ir.Conditional:
		return either(x.Then, x.Else)
	}
	return e
}

// IsAnyWord tells whether e is as wide as a size, and can be computed as one or as a plain integer alike.
func IsAnyWord(e ir.Expr) bool { return IsWord(e.Type()) && decidingOperand(e) == nil }

// convertOperands converts each value that n stores, passes or yields.
func (r retyper) convertOperands(n ir.Node) {
	switch x := n.(type) {
	case *ir.Declare:
		convert(&x.Init, x.Var.Type)
	case *ir.Return:
		convert(&x.Value, r.result)
	case *ir.Assign:
		if x.Op == ir.OpNone {
			convert(&x.Value, TypeOf(x.Target))
		}
	case *ir.Call:
		params := ir.SignatureOf(TypeOf(x.Func)).Params
		for i := range min(len(params), len(x.Args)) {
			if params[i].Passing == ir.ByValue {
				convert(&x.Args[i], params[i].Type)
			}
		}
	case *ir.Conditional:
		convert(&x.Then, x.T)
		convert(&x.Else, x.T)
	case *ir.BlockExpr:
		convert(&x.Value, x.T)
	case *ir.InitList:
		for _, elem := range x.Elems {
			if elem.Field != nil {
				convert(&elem.Value, elem.Field.Type)
			} else {
				convert(&elem.Value, ir.Elem(x.T))
			}
		}
	}
}

func convert(e *ir.Expr, t ir.Type) {
	if *e != nil && Reinterprets(*e, t) && ir.Identical((*e).Type(), t) {
		*e = &ir.Cast{ExprInfo: ir.At((*e).Position(), ir.Unqualified(t)), X: *e, Implicit: true}
	}
}

// Reinterprets tells whether e can become a t only by taking its bytes for one.
func Reinterprets(e ir.Expr, t ir.Type) bool {
	if !ir.IsFuncPointer(t) && (ir.IsScalar(t) || ir.IsVoid(t)) {
		return false
	}
	_, null := e.(*ir.Null)
	return !null && !Same(TypeOf(e), t)
}
