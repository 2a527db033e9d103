package pointsto

import (
	"xlate/semantic/ir"
	"xlate/semantic/libc"
)

// meetsUnknownCode tells whether f is unknown code, or may be called by it under its name.
func (a *Analysis) meetsUnknownCode(f *ir.Func) bool {
	if f.Defined && (f.Body != nil || f.Entry != nil) {
		return f.Exported || f.Weak || libc.Replaces(f) || f == a.program.Main || f.Constructor != 0
	}
	return libc.Of(f) == nil && (len(a.calls.To(f)) > 0 || a.calls.AddressTaken(f))
}

// constrain draws the graph.
func (a *Analysis) constrain() {
	for s := range a.program.Symbols {
		switch x := s.(type) {
		case *ir.Var:
			a.store(x.Init, a.cellOf(x))
			if x.Exported || !x.Defined || x.Section != "" {
				a.unify(a.cellOf(x), a.outside)
				a.flow(a.homeOf(x), a.outside)
			}
		case *ir.Func:
			a.constrainEntry(x)
		}
		f, _ := s.(*ir.Func)
		if f != nil && f.ReadsArguments {
			a.flow(a.extras, a.cellOf(f)) // its casts would join all pointers to all others
			ir.Walk(f.Body, a.noteSources)
			continue
		}
		for root := range ir.Roots(s) {
			a.constrainTree(f, root)
		}
	}
}

func (a *Analysis) constrainFamilies() {
	// A callback may hand out further callbacks.
	for grew := true; grew; {
		grew = false
		for f := range a.program.Funcs {
			if own := a.types.of(f.Type); !own.restored && a.calls.AddressTaken(f) && own.family.root().external {
				a.types.escapeSignature(f.Type)
				own.restored, grew = true, true
			}
		}
	}
	for _, s := range a.types.all {
		if s.family != nil {
			a.constrainFamily(s.family.root())
		}
	}
}

func (a *Analysis) constrainEntry(f *ir.Func) {
	if f.Entry != nil {
		a.unify(a.cellOf(f), a.cellOf(f.Entry))
	}
	if f.Entry != nil && f.Exported {
		a.flow(a.outside, a.extras)
	}
	if f.Exported {
		a.flow(a.integers, a.outside)
	}
	if a.meetsUnknownCode(f) {
		a.enterFromOutside(f)
	}
}

func (a *Analysis) enterFromOutside(f *ir.Func) {
	a.unify(a.cellOf(f), a.outside)
	for _, p := range f.Params {
		a.flow(a.outside, a.cellOf(p))
	}
}

// noteSources makes the cells of an expression, since all must exist before the graph is solved.
func (a *Analysis) noteSources(n ir.Node) bool {
	if e, ok := n.(ir.Expr); ok && ir.IsPointer(e.Type()) {
		a.sources(e, func(cellID) {})
	}
	return true
}

func (a *Analysis) constrainFamily(own *family) {
	if own.summary != nil {
		return
	}
	own.summary = &Summary{}
	for _, f := range own.members {
		a.flow(a.cellOf(f), own.result)
		for i, p := range f.Params {
			a.flow(a.types.param(own, i), a.cellOf(p))
		}
		row := libc.Of(f)
		if row != nil && ir.IsPointer(f.Type.Result) {
			a.flow(a.outside, own.result)
		}
		for i, param := range own.params {
			switch {
			case f.Entry != nil:
				a.flow(param, a.extras)
			case f.Body == nil && (row == nil || row.Uses(libc.Keeps|libc.CallsBack)):
				a.flow(param, a.outside)
			case row != nil && row.Returns(i):
				a.flow(param, own.result)
			}
		}
	}
	if own.external {
		a.flow(a.outside, own.result)
		for _, param := range own.params {
			a.unify(param, a.outside)
		}
		for _, f := range own.members {
			a.flow(a.cellOf(f), a.outside)
		}
	}
}

func (a *Analysis) constrainTree(f *ir.Func, root ir.Node) {
	ir.Walk(root, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.Declare:
			a.store(x.Init, a.cellOf(x.Var))
		case *ir.Assign:
			if x.Op != ir.OpNone && ir.IsPointer(x.T) {
				a.types.targetOf(x.T).counted = true
			}
			if x.Op == ir.OpNone && a.types.of(x.T).target != nil {
				a.store(x.Value, a.content(x.Target))
			}
		case *ir.Return:
			a.store(x.Value, a.cellOf(f))
		case *ir.InitList:
			for _, elem := range x.Elems {
				if elem.Field != nil {
					a.store(elem.Value, a.cellOf(elem.Field))
				}
			}
		case *ir.VaPack:
			for _, arg := range x.Args {
				a.store(arg, a.extras)
			}
		case *ir.AddressOf:
			a.expose(x.X)
			if ir.IsNode[*ir.Index](x.X) {
				a.types.of(x.X.Type()).counted = true
			}
		case *ir.Decay:
			a.expose(x.X)
		case *ir.Cast:
			a.constrainCast(x)
		case *ir.Builtin:
			a.constrainBuiltin(x)
		case *ir.Offset:
			a.types.targetOf(x.T).counted = true
			a.exposeNeighbours(x.Ptr)
		case *ir.Index:
			a.exposeNeighbours(x.X)
		case *ir.Binary:
			a.noteCutShort(x)
			if ir.IsPointer(x.X.Type()) {
				a.constrainTree(f, ir.WithoutPointerCasts(x.X))
				a.constrainTree(f, ir.WithoutPointerCasts(x.Y))
				return false
			}
		case *ir.Call:
			a.constrainCall(f, x)
			return false
		}
		return a.noteSources(n)
	})
}

// store lets the pointers in value, which may be nil or an array of them, flow into a cell.
func (a *Analysis) store(value ir.Expr, into cellID) {
	if list, ok := value.(*ir.InitList); ok && ir.IsArray(list.T) {
		for _, elem := range list.Elems {
			a.store(elem.Value, into)
		}
	} else if value != nil && a.types.of(value.Type()).target != nil {
		a.sources(value, func(from cellID) { a.flow(from, into) })
	}
}

// content gives the cell of an object that is a pointer, or an array of them.
func (a *Analysis) content(place ir.Expr) cellID {
	switch x := place.(type) {
	case *ir.VarRef:
		return a.cellOf(x.Var)
	case *ir.Member:
		return a.cellOf(x.Field)
	case *ir.Index:
		if ir.IsArray(x.X.Type()) {
			return a.content(x.X)
		}
	}
	return a.types.of(place.Type()).indirect
}

// expose notes that the address of place is taken.
func (a *Analysis) expose(place ir.Expr) {
	own := a.types.of(place.Type())
	if own.target != nil {
		a.unify(a.content(place), own.indirect)
	}
	for {
		switch x := place.(type) {
		case *ir.Member:
			place = x.X
			whole := a.types.of(place.Type())
			whole.leadsTo = append(whole.leadsTo, own)
		case *ir.Index:
			if !ir.IsArray(x.X.Type()) {
				return
			}
			place = x.X
		default:
			return
		}
	}
}

// exposeNeighbours allows for a step from one member to the next, which C forbids and programs take all the same.
func (a *Analysis) exposeNeighbours(from ir.Expr) {
	address, _ := from.(*ir.AddressOf)
	if address == nil {
		return
	}
	if member, ok := address.X.(*ir.Member); ok {
		for _, x := range a.types.leaves(a.types.of(member.Field.Record)) {
			a.unify(x.cell, x.shape.indirect)
		}
	}
}

// noteCutShort notes an address of which too little is kept to make a pointer again, as in a hash or a test.
func (a *Analysis) noteCutShort(x *ir.Binary) {
	mask, known := ir.ConstInt(x.Y)
	if x.Op == ir.Rem || x.Op == ir.And && known && mask >= 0 && mask < 1<<(4*ir.Size(ir.PointerTo(ir.Void))) {
		for cast, ok := x.X.(*ir.Cast); ok; cast, ok = cast.X.(*ir.Cast) {
			a.cutShort[cast] = true
		}
	}
}

func (a *Analysis) constrainCast(x *ir.Cast) {
	from, to := a.types.of(x.X.Type()).target, a.types.of(x.T).target
	switch call, _ := ir.WithoutPointerCasts(x.X).(*ir.Call); {
	case ir.IsNullPointer(x.X) || ir.IsBool(x.T) || ir.IsVoid(x.T):
	case isFixed(x.X):
		if to != nil && !ir.IsZero(x.X) {
			to.counted = true
		}
	case from != nil && to == nil:
		if !a.cutShort[x] && ir.Size(x.T) >= ir.Size(x.X.Type()) {
			a.store(x.X, a.integers)
			a.types.converted(from, a.types.bytes)
		}
	case from == nil && to != nil:
		a.types.converted(a.types.bytes, to)
	case from == nil:
	case call != nil && from.isUntyped():
		covered := a.noteSize(call, ir.Elem(x.T))
		if !a.Allocates(call) {
			short := to.short
			a.types.converted(from, to)
			to.short = short || !covered
		}
		to.short = to.short || !covered
	default:
		a.types.converted(from, to)
	}
}

func (a *Analysis) constrainBuiltin(x *ir.Builtin) {
	switch x.Builtin {
	case ir.AtomicStore, ir.AtomicExchange, ir.AtomicCompareExchange:
		a.store(x.Args[len(x.Args)-1], a.types.of(ir.Elem(x.Args[0].Type())).indirect)
	default:
	}
}

func (a *Analysis) constrainCall(f *ir.Func, call *ir.Call) {
	callee, row := call.Callee(), libc.OfCall(call)
	a.sources(call, func(cellID) {})
	a.constrainTree(f, call.Func)
	for i, arg := range call.Args {
		switch {
		case row != nil:
			a.constrainLibraryArgument(call, row, i)
			if !row.Argument(call, i).Has(libc.Keeps) && !ir.IsFuncPointer(arg.Type()) {
				arg = ir.WithoutPointerCasts(arg)
			}
		case callee != nil && callee.Entry != nil:
			a.store(arg, a.extras)
		case callee == nil:
			a.store(arg, a.types.param(a.familyOf(call), i))
		case callee.Defined && i < len(callee.Params):
			a.store(arg, a.cellOf(callee.Params[i]))
		}
		if callee != nil && row == nil && (callee.Body == nil && callee.Entry == nil || callee.Weak) {
			a.store(arg, a.outside)
			a.types.escape(a.types.of(ir.WithoutPointerCasts(arg).Type()))
			a.noteHandler(arg, true)
			a.flow(a.integers, a.outside)
		}
		a.constrainTree(f, arg)
	}
}

func (a *Analysis) familyOf(call *ir.Call) *family { return a.types.of(call.Signature()).family.root() }

func (a *Analysis) constrainLibraryArgument(call *ir.Call, row *libc.Function, i int) {
	param, arg := row.Argument(call, i), ir.WithoutPointerCasts(call.Args[i])
	own := a.types.of(arg.Type())
	if own.target == nil {
		return
	}
	if param.Has(libc.Keeps) {
		a.store(arg, a.outside)
		a.noteHandler(arg, !runsAtExit[call.Callee().Name])
	}
	if param.Has(libc.Keeps) && row.Uses(libc.Handle) || call.Callee().Name == "fmemopen" {
		a.store(arg, a.buffers)
	}
	if param.Has(libc.Deep) && !takesArguments(row, i) {
		a.types.escape(own)
	}
	if own.isFunctionPointer() {
		if len(param.Passes) == 0 && !param.Has(libc.Keeps) {
			own.target.family.root().external = true
		}
		for k, from := range param.Passes {
			a.store(call.Args[from], a.types.param(own.target.family.root(), k))
			a.types.targetOf(ir.WithoutPointerCasts(call.Args[from]).Type()).erased = true
		}
	}
	switch stores := param.Stores; stores.Origin {
	case libc.NoPointer:
	case libc.IntoArgument:
		a.store(call.Args[stores.Argument], own.target.indirect)
	case libc.Contents:
		a.copyBytes(own.target, a.types.targetOf(ir.WithoutPointerCasts(call.Args[stores.Argument]).Type()))
	default:
		a.types.escape(own)
	}
}

var runsAtExit = map[string]bool{"atexit": true, "at_quick_exit": true, "on_exit": true}

// takesArguments tells whether an argument of a library function is a va_list.
func takesArguments(row *libc.Function, i int) bool {
	return i > 0 && i < len(row.Params) && row.Params[i].Has(libc.Deep) && row.Params[i-1].Has(libc.Format) &&
		row.Params[i].Has(libc.Writes)
}

// copyBytes lets the pointers in one type come out in another. Bytes of no type may hold any.
func (a *Analysis) copyBytes(to, from *shape) {
	if to == from {
		return
	}
	for _, s := range []*shape{to, from} {
		for _, x := range a.types.leaves(s) {
			a.unify(x.cell, a.integers)
			if x.shape.isFunctionPointer() {
				a.types.mixFunctions(x.shape.target, a.types.bytes)
			}
		}
	}
}

func (a *Analysis) homeOf(v *ir.Var) cellID {
	if _, known := a.homes[v]; !known {
		o := object{variable: v}
		if v.Defined || !ir.IsStatic(v) || v.Storage == ir.StaticLocal {
			o.whole = v.Type
		}
		a.homes[v] = a.newObject(o)
	}
	return a.homes[v]
}

func (a *Analysis) allocationAt(site ir.Expr) cellID {
	if _, known := a.homes[site]; !known {
		a.homes[site] = a.newObject(object{})
	}
	return a.homes[site]
}

// sources yields the cells whose contents the pointer e may have.
func (a *Analysis) sources(e ir.Expr, yield func(cellID)) {
	switch x := e.(type) {
	case *ir.VarRef, *ir.Member, *ir.Index, *ir.Deref:
		yield(a.content(e))
	case *ir.AddressOf:
		a.addresses(x.X, yield)
	case *ir.Decay:
		a.addresses(x.X, yield)
	case *ir.Offset:
		a.sources(x.Ptr, yield)
	case *ir.Cast:
		switch {
		case ir.IsPointer(x.X.Type()):
			a.sources(x.X, yield)
		case !isFixed(x.X):
			yield(a.integers)
		case !ir.IsZero(x.X):
			yield(a.outside)
		}
	case *ir.Conditional:
		a.sources(x.Then, yield)
		a.sources(x.Else, yield)
	case *ir.BlockExpr:
		a.sources(x.Value, yield)
	case *ir.ConstRef:
		a.sources(x.Const.Value, yield)
	case *ir.Call:
		a.results(x, yield)
	case *ir.Builtin:
		switch x.Builtin {
		case ir.Alloca, ir.ScopedAlloca:
			yield(a.allocationAt(x))
		case ir.AtomicLoad, ir.AtomicExchange:
			yield(a.types.of(x.T).indirect)
		default:
			yield(a.extras)
		}
	case *ir.Assign:
		yield(a.content(x.Target))
	case *ir.Null, *ir.Zero:
	default:
		yield(a.outside)
	}
}

// addresses yields the cells that may hold the address of the object that place lies in.
func (a *Analysis) addresses(place ir.Expr, yield func(cellID)) {
	switch x := place.(type) {
	case *ir.VarRef:
		yield(a.homeOf(x.Var))
	case *ir.Member:
		a.addresses(x.X, yield)
	case *ir.Deref:
		a.sources(x.X, yield)
	case *ir.Index:
		if ir.IsArray(x.X.Type()) {
			a.addresses(x.X, yield)
		} else {
			a.sources(x.X, yield)
		}
	case *ir.FuncRef:
	default:
		yield(a.literal)
	}
}

func (a *Analysis) results(call *ir.Call, yield func(cellID)) {
	switch row := libc.OfCall(call); {
	case !ir.IsPointer(call.T):
	case a.Allocates(call):
		yield(a.allocationAt(call))
	case row != nil && row.Result.Origin == libc.IntoArgument:
		a.sources(call.Args[row.Result.Argument], yield)
	case row != nil || call.Callee() != nil && call.Callee().Body == nil && call.Callee().Entry == nil:
		yield(a.outside)
	case call.Callee() != nil:
		yield(a.cellOf(call.Callee()))
	default:
		yield(a.familyOf(call).result)
	}
}
