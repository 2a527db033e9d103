package data

import (
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// LowerAtomics turns the reads and updates of _Atomic objects into atomic Builtins.
func LowerAtomics(l *pass.Lowering, f *ir.Func) {
	places, unused := map[ir.Expr]bool{}, map[ir.Expr]bool{}
	if !ir.Contains(f.Body, func(n ir.Node) bool { x, ok := n.(ir.Expr); return ok && ir.IsAtomic(x) }) {
		return
	}
	ir.Walk(f.Body, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.ExprStmt:
			unused[x.X] = true
		case *ir.AddressOf, *ir.Assign, *ir.IncDec, *ir.Borrow:
			places[ir.PlaceOf(x)] = true
		case *ir.Member:
			places[x.X] = true
		case *ir.SizeOf:
			places[x.Operand] = true
		}
		return true
	})
	withTemporaries(f, func(x ir.Expr, descend func(ir.Expr), declare func(string, ir.Type) *ir.Var) ir.Expr {
		descend(x)
		object := x
		update, _ := x.(*ir.Assign)
		step, _ := x.(*ir.IncDec)
		if step != nil && ir.IsAtomic(step.Target) {
			update = build.StepAssignment(step)
		}
		if update != nil {
			object = update.Target
		}
		if !ir.IsAtomic(object) || places[x] {
			return x
		}
		if size := ir.Size(object.Type()); size > 8 || size&(size-1) != 0 {
			l.Diags.Errorf(x.Position(),
				"an _Atomic object of %d bytes is not supported; the sizes are 1, 2, 4 and 8", size)
			return x
		}
		a := newAtomicAccess(object, declare)
		switch {
		case update == nil:
			return a.fromWord(build.Builtin(x.Position(), ir.AtomicLoad, a.word, a.address))
		case update.Op == ir.OpNone:
			return a.store(update.Value, !unused[x])
		}
		return a.update(update, step != nil && step.Postfix, !unused[x])
	})
}

// atomicAccess is one use of an _Atomic object. One that is no integer or pointer is handled as an integer.
type atomicAccess struct {
	address ir.Expr
	t, word ir.Type
	declare func(string, ir.Type) *ir.Var
}

func newAtomicAccess(object ir.Expr, declare func(string, ir.Type) *ir.Var) *atomicAccess {
	t := ir.Unqualified(object.Type())
	a := &atomicAccess{address: ir.NewAddress(object), t: t, word: t, declare: declare}
	if !ir.IsPointer(t) && !ir.IsInteger(t) {
		a.word = ir.IntegerOfSize(ir.Size(t), false)
		a.address = ir.Convert(a.address, ir.PointerTo(a.word))
	}
	return a
}

// hold gives an assignment of x to a new variable, and that variable.
func (a *atomicAccess) hold(name string, x ir.Expr) (store, variable ir.Expr) {
	v := a.declare(name, x.Type())
	return ir.NewAssign(ir.Ref(v.Pos, v), x), ir.Ref(v.Pos, v)
}

func (a *atomicAccess) reinterpret(x ir.Expr, t ir.Type) ir.Expr {
	if a.word == a.t {
		return x
	}
	store, bits := a.hold("bits", x)
	return build.AndThen(store, build.Reinterpreted(bits, t))
}

func (a *atomicAccess) fromWord(x ir.Expr) ir.Expr { return a.reinterpret(x, a.t) }

func (a *atomicAccess) store(value ir.Expr, wanted bool) ir.Expr {
	pos := value.Position()
	if !wanted {
		return build.Builtin(pos, ir.AtomicStore, ir.Void, a.address, a.reinterpret(value, a.word))
	}
	keep, kept := a.hold("value", value)
	return build.AndThen(build.AndThen(keep, a.store(kept, false)), ir.Clone(kept))
}

func (a *atomicAccess) update(x *ir.Assign, giveOld, wanted bool) ir.Expr {
	if !build.WrapsAlike(x.Op) || x.Op == ir.Mul || !ir.IsInteger(a.t) || ir.IsBool(a.t) || !ir.IsInteger(x.Compute) {
		return a.retry(x, giveOld)
	}
	fetch := func(operand ir.Expr) ir.Expr {
		op := build.Builtin(x.Pos, ir.AtomicFetch, a.t, a.address, build.As(operand, a.t))
		op.Op = x.Op
		return op
	}
	switch {
	case giveOld || !wanted:
		return fetch(x.Value)
	case ir.IsLiteral(x.Value):
		return build.Updated(x, fetch(x.Value), x.Value)
	}
	keep, operand := a.hold("operand", x.Value)
	return build.AndThen(keep, build.Updated(x, fetch(operand), operand))
}

// retry makes an update that has no instruction: it computes the new value until the object has kept the old one.
func (a *atomicAccess) retry(x *ir.Assign, giveOld bool) ir.Expr {
	keepOperand, operand := a.hold("operand", x.Value)
	keepAddress, address := a.hold("object", a.address)
	load, seen := a.hold("seen", build.Builtin(x.Pos, ir.AtomicLoad, a.word, address))
	old := seen
	if a.word != a.t {
		old = build.Reinterpreted(ir.Clone(seen), a.t)
	}
	compute, result := a.hold("wanted", build.Updated(x, ir.Clone(old), operand))
	exchange := build.Builtin(x.Pos, ir.AtomicCompareExchange, ir.Bool,
		ir.Clone(address), ir.NewAddress(ir.Clone(seen)), a.reinterpret(ir.Clone(result), a.word))
	loop := &ir.While{StmtInfo: ir.StmtInfo{Pos: x.Pos}, Label: &ir.Label{}}
	loop.Body = ir.NewBlock(x.Pos, ir.Do(compute),
		build.IfThen(exchange, &ir.Break{StmtInfo: loop.StmtInfo, Label: loop.Label}))
	if giveOld {
		result = old
	}
	body := ir.NewBlock(x.Pos, ir.Do(keepOperand), ir.Do(keepAddress), ir.Do(load), loop)
	return &ir.BlockExpr{ExprInfo: ir.At(x.Pos, a.t), Body: body, Value: result}
}
