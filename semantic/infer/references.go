package infer

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/libc"
)

// borrows decides which pointer parameters are references. One is if it is only dereferenced or handed to another,
// and every argument is the address of a local, or of a part of one, that no other pointer reaches. So a
// parameter stands or falls with all the locals and parameters that it is linked to by a call.
//
// This is all that infer_pointers = false leaves. It also runs before pointers.PassByMode, which needs a lowered
// program: the passes in between do better with a local whose address is not taken.
type borrows struct {
	candidates map[*ir.Var]bool
	failed     map[*ir.Var]bool
	linked     map[*ir.Var][]*ir.Var
	written    map[*ir.Var]bool
	lenders    map[*ir.Var][]*ir.Var // the parameters whose object it is handed
	readOnly   map[*ir.Var]bool      // some call hands it what is constant, or is read at the same time
	jumpsBack  bool                  // the function being visited calls setjmp
}

func inferReferences(p *ir.Program, own map[*ir.Func]bool) {
	b := &borrows{
		candidates: map[*ir.Var]bool{}, failed: map[*ir.Var]bool{}, written: map[*ir.Var]bool{},
		readOnly: map[*ir.Var]bool{},
		linked:   map[*ir.Var][]*ir.Var{}, lenders: map[*ir.Var][]*ir.Var{},
	}
	for f := range own {
		for _, param := range f.Params {
			elem := ir.Elem(param.Type)
			if ir.IsPointer(param.Type) && isPlain(param.Type) && isPlain(elem) && ir.IsComplete(elem) &&
				(ir.IsScalar(elem) || ir.RecordOf(elem) != nil) && !ir.IsVariablyModified(elem) && param.Uses > 0 {
				b.candidates[param] = true
			}
		}
	}
	for f := range p.Funcs {
		b.jumpsBack = ir.Contains(f.Body, ir.IsSetJump)
		b.visit(f.Body)
	}
	spread(b.written, b.lenders)
	for param := range b.readOnly {
		if b.written[param] {
			b.failed[param] = true
		}
	}
	spread(b.failed, b.linked)
	b.apply(p)
}

// object is a local or the target of a candidate, or a part of one.
type object struct {
	root *ir.Var
	// path has the fields and constant indexes that lead to the part.
	path []any
	// exact says that the path is complete, and that the part exists and is aligned.
	exact bool
}

func (o object) overlaps(other object) bool {
	n := min(len(o.path), len(other.path))
	return o.root == other.root && (!o.exact || !other.exact || slices.Equal(o.path[:n], other.path[:n]))
}

// objectOf describes an lvalue. The root is nil where it is reached through any other pointer.
func (b *borrows) objectOf(x ir.Expr) object {
	switch x := x.(type) {
	case *ir.VarRef:
		if b.candidates[x.Var] {
			return object{}
		}
		return object{root: x.Var, exact: true}
	case *ir.Deref:
		if ref, ok := x.X.(*ir.VarRef); ok && b.candidates[ref.Var] {
			return object{root: ref.Var, exact: true}
		}
	case *ir.Member:
		o, record := b.objectOf(x.X), x.Field.Record
		return object{o.root, append(o.path, x.Field), o.exact && record.Natural && !record.Union}
	case *ir.Index:
		if array := ir.ArrayOf(x.X.Type()); array != nil {
			o := b.objectOf(x.X)
			at, known := ir.ConstInt(x.At)
			return object{o.root, append(o.path, at), o.exact && known && at >= 0 && at < array.Len}
		}
	case *ir.Unary:
		return object{root: b.objectOf(x.X).root}
	}
	return object{}
}

// pointee gives the lvalue that an argument points to, where that is plain to see; else nil.
func (b *borrows) pointee(arg ir.Expr) ir.Expr {
	switch x := arg.(type) {
	case *ir.Cast:
		if ir.IsPointer(x.T) && ir.IsPointer(x.X.Type()) {
			return b.pointee(x.X)
		}
	case *ir.AddressOf:
		return x.X
	case *ir.Decay:
		return x.X
	case *ir.VarRef:
		if b.candidates[x.Var] {
			return ir.NewDeref(x)
		}
	}
	return nil
}

func (b *borrows) visit(n ir.Node) {
	switch x := n.(type) {
	case *ir.VarRef:
		if b.candidates[x.Var] {
			b.failed[x.Var] = true
		}
	case *ir.Deref:
		if b.objectOf(x).root != nil {
			return
		}
	case *ir.AddressOf:
		b.failed[b.objectOf(x.X).root] = true
	case *ir.Decay:
		b.failed[b.objectOf(x.X).root] = true
	case *ir.Assign:
		b.written[b.objectOf(x.Target).root] = true
	case *ir.IncDec:
		b.written[b.objectOf(x.Target).root] = true
	case *ir.ExprStmt:
		if call, ok := x.X.(*ir.Call); ok {
			b.call(call, false)
			return
		}
	case *ir.Call:
		b.call(x, true)
		return
	}
	ir.Children(n, b.visit)
}

func (b *borrows) call(call *ir.Call, resultUsed bool) {
	b.visit(call.Func)
	f := call.Callee()
	for i, arg := range call.Args {
		place := b.pointee(arg)
		switch {
		case f != nil && i < len(f.Params) && b.candidates[f.Params[i]]:
			if place == nil || !b.lend(call, i, place) {
				b.failed[f.Params[i]], place = true, nil
			}
		case place != nil && onlyBorrows(call, i, resultUsed) &&
			(!b.candidates[b.objectOf(place).root] || staysInside(call, i, place)):
			if !ir.IsPointer(arg.Type()) || ir.QualsOf(ir.Elem(arg.Type()))&ir.QualConst == 0 {
				b.written[b.objectOf(place).root] = true
			}
		default:
			place = nil
		}
		if place == nil {
			b.visit(arg)
		} else {
			b.visit(place)
		}
	}
}

// onlyBorrows tells whether call is one of libc that leaves no pointer to this argument behind.
func onlyBorrows(call *ir.Call, at int, resultUsed bool) bool {
	f := libc.OfCall(call)
	return f != nil && f.Borrows(call, at) && (!resultUsed || !f.Returns(at))
}

// staysInside tells whether a call of libc can be trusted not to take place, an argument, for the first of many.
func staysInside(call *ir.Call, at int, place ir.Expr) bool {
	size, known := libc.OfCall(call).Extent(call, at)
	return ir.IsArray(place.Type()) || known && size <= ir.Size(place.Type())
}

// lend records that the argument of a candidate is place, and tells whether that can be a reference.
func (b *borrows) lend(call *ir.Call, at int, place ir.Expr) bool {
	param, o := call.Callee().Params[at], b.objectOf(place)
	root := o.root
	// A reference may be a copy, which a longjmp would not write back.
	if root == nil || !o.exact || b.jumpsBack || root.Storage != ir.Automatic && root.Storage != ir.Parameter ||
		root.Cleanup != nil || !isPlain(place.Type()) || !ir.Identical(place.Type(), ir.Elem(param.Type)) {
		return false
	}
	if ir.QualsOf(place.Type())&ir.QualConst != 0 {
		b.readOnly[param] = true
	}
	for i, other := range call.Args {
		if i == at || !ir.Contains(other,
			func(n ir.Node) bool { ref, ok := n.(*ir.VarRef); return ok && ref.Var == root }) {
			continue
		}
		if ir.HasEffects(other) {
			return false
		}
		if pointee := b.pointee(other); pointee != nil {
			other = pointee
		}
		if part := b.objectOf(other); part.root != root || part.overlaps(o) || !onlyFields(o, part) {
			b.readOnly[param] = true
		}
	}
	b.linked[param], b.linked[root] = append(b.linked[param], root), append(b.linked[root], param)
	b.lenders[param] = append(b.lenders[param], root)
	return true
}

// onlyFields tells whether neither path has an index, so that any compiler can tell the two parts apart.
func onlyFields(a, b object) bool {
	return !slices.ContainsFunc(slices.Concat(a.path, b.path), func(step any) bool {
		_, index := step.(int64)
		return index
	})
}

func (b *borrows) apply(p *ir.Program) {
	pointers := map[*ir.Var]ir.Type{}
	for f := range p.Funcs {
		before := len(pointers)
		for _, param := range f.Params {
			if !b.candidates[param] || b.failed[param] {
				continue
			}
			pointers[param] = param.Type
			param.Type, param.Passing = ir.Unqualified(ir.Elem(param.Type)), ir.ByConstRef
			if b.written[param] {
				param.Passing = ir.ByRef
			}
		}
		if len(pointers) > before {
			updateSignature(f, f.Type.Result)
		}
	}
	r := ir.Rewriter{Expr: func(e ir.Expr) ir.Expr {
		switch x := e.(type) {
		case *ir.FuncRef:
			x.T = x.Func.Type
		case *ir.VarRef:
			if t := pointers[x.Var]; t != nil {
				return &ir.AddressOf{ExprInfo: ir.At(x.Pos, ir.Unqualified(t)), X: ir.Ref(x.Pos, x.Var)}
			}
		case *ir.Deref:
			if address, ok := x.X.(*ir.AddressOf); ok && pointers[ir.RootVar(address.X)] != nil {
				return address.X
			}
		case *ir.Call:
			for i, param := range x.Signature().Params {
				if param.Passing != ir.ByValue {
					place := b.pointee(x.Args[i])
					x.Args[i] = &ir.Borrow{
						ExprInfo: ir.At(place.Position(), place.Type()), X: place, Write: param.Passing == ir.ByRef,
					}
				}
			}
		}
		return e
	}}
	for f := range p.Funcs {
		r.Symbol(f)
	}
}
