package memory

import "xlate/semantic/ir"

// byteViews holds the pointer variables through which a program reads bytes as wider numbers. C demands that the
// bytes be aligned, but hashes and decoders trust the processor not to mind.
type byteViews map[*ir.Var]bool

// findByteViews follows the casts of pointers to bytes into variables and parameters.
func findByteViews(p *ir.Program) byteViews {
	views, copies := byteViews{}, map[*ir.Var][]*ir.Var{}
	var add func(v *ir.Var)
	add = func(v *ir.Var) {
		if !views[v] {
			views[v] = true
			for _, other := range copies[v] {
				add(other)
			}
		}
	}
	flow := func(v *ir.Var, value ir.Expr) {
		if v == nil || value == nil || !ir.IsDataPointer(v.Type) || !isWideNumber(ir.Elem(v.Type)) {
			return
		}
		start := origin(value)
		if ref, ok := start.(*ir.VarRef); ok {
			copies[ref.Var] = append(copies[ref.Var], v)
		}
		if views.pointsToBytes(start) {
			add(v)
		}
	}
	p.Walk(func(n ir.Node) {
		switch x := n.(type) {
		case *ir.Declare:
			flow(x.Var, x.Init)
		case *ir.Assign:
			flow(ir.Overwritten(x), x.Value)
		case *ir.Call:
			if f := x.Callee(); f != nil {
				for i := range min(len(f.Params), len(x.Args)) {
					flow(f.Params[i], x.Args[i])
				}
			}
		}
	})
	return views
}

func isWideNumber(t ir.Type) bool {
	return ir.IsArithmetic(t) && ir.Size(t) > 1 && ir.QualsOf(t)&(ir.QualAtomic|ir.QualVolatile) == 0
}

// origin strips the casts and the arithmetic from a pointer.
func origin(p ir.Expr) ir.Expr {
	p = ir.WithoutPointerCasts(p)
	if x, ok := p.(*ir.Offset); ok {
		return origin(x.Ptr)
	}
	return p
}

func (views byteViews) pointsToBytes(p ir.Expr) bool {
	ref, _ := p.(*ir.VarRef)
	return ref != nil && views[ref.Var] || ir.IsPointer(p.Type()) && ir.IsInteger(ir.Elem(p.Type())) &&
		ir.Size(ir.Elem(p.Type())) == 1
}

// holds tells whether x is a number that may lie at any address. An unsigned one behind a void pointer counts too.
func (views byteViews) holds(x ir.Expr) bool {
	var pointer ir.Expr
	switch x := x.(type) {
	case *ir.Deref:
		pointer = x.X
	case *ir.Index:
		pointer = x.X
	}
	if views == nil || pointer == nil || !ir.IsPointer(pointer.Type()) || !isWideNumber(x.Type()) {
		return false
	}
	start := origin(pointer)
	isWord := ir.IsInteger(x.Type()) && !ir.IsSigned(x.Type())
	return views.pointsToBytes(start) || isWord && ir.IsPointer(start.Type()) && ir.IsVoid(ir.Elem(start.Type()))
}
