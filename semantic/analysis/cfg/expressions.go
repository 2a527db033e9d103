package cfg

import (
	"xlate/semantic/ir"
	"xlate/semantic/libc"
)

// expr evaluates x, which may be nil.
func (b *builder) expr(x ir.Expr) {
	switch x := x.(type) {
	case nil, *ir.IntLit, *ir.FloatLit, *ir.Null, *ir.Zero, *ir.ConstRef, *ir.SizeOf, *ir.OffsetOf, *ir.FuncRef:
		return
	case *ir.VarRef:
	case *ir.Cast:
		b.expr(x.X)
	case *ir.Deref, *ir.Index, *ir.Member:
		var room [4]*ir.Expr
		for _, slot := range ir.AddressSlots(room[:0], x) {
			b.expr(*slot)
		}
	case *ir.Binary:
		b.binary(x)
	case *ir.Conditional:
		end := b.blocks.next()
		b.choose(x, func(arm ir.Expr) {
			b.expr(arm)
			b.link(end)
		})
		b.start(end)
	case *ir.BlockExpr:
		b.block(x.Body, x.Value)
	case *ir.Call, *ir.Builtin:
		b.operands(x)
		b.call(x)
		return
	default:
		if !b.operands(x) && ir.PlaceOf(x) == nil {
			b.children(x)
		}
	}
	b.add(x)
}

// operands evaluates the operands of x, and tells whether it has any.
func (b *builder) operands(x ir.Expr) bool {
	slots := ir.OrderGCC.Operands(x)
	for _, slot := range slots {
		b.expr(*slot)
	}
	return len(slots) > 0
}

func (b *builder) binary(x *ir.Binary) {
	if !x.Op.IsLogical() {
		b.operands(x)
		return
	}
	end := b.blocks.next()
	b.testLeft(x, end, end)
	b.expr(x.Y)
	b.enter(end)
}

// testLeft tests the left operand of && or ||, and goes on where the right one is needed.
func (b *builder) testLeft(x *ir.Binary, then, otherwise *Block) {
	right := b.blocks.next()
	if x.Op == ir.LogicalAnd {
		b.test(x.X, right, otherwise)
	} else {
		b.test(x.X, then, right)
	}
	b.start(right)
}

func (b *builder) choose(x *ir.Conditional, arm func(ir.Expr)) {
	then, otherwise := b.blocks.next(), b.blocks.next()
	b.test(x.Cond, then, otherwise)
	b.start(then)
	arm(x.Then)
	b.start(otherwise)
	arm(x.Else)
}

// test ends the current block by leading to then if cond holds, else to otherwise.
func (b *builder) test(cond ir.Expr, then, otherwise *Block) {
	cond = ir.Strip(cond)
	if !b.structural && b.splitTest(cond, then, otherwise) {
		return
	}
	b.expr(cond)
	b.connect(b.current, then, True).Cond = cond
	b.connect(b.current, otherwise, False).Cond = cond
}

// splitTest is test for the conditions that are made of others, and tells whether cond is one. A named constant
// may go either way, since its maintainers may change it.
func (b *builder) splitTest(cond ir.Expr, then, otherwise *Block) bool {
	switch x := cond.(type) {
	case *ir.IntLit:
		if x.Value == 0 {
			then = otherwise
		}
		b.link(then)
		return true
	case *ir.Unary:
		b.test(x.X, otherwise, then)
		return true
	case *ir.Conditional:
		b.choose(x, func(arm ir.Expr) { b.test(arm, then, otherwise) })
		return true
	case *ir.Binary:
		if x.Op.IsLogical() {
			b.testLeft(x, then, otherwise)
			b.test(x.Y, then, otherwise)
			return true
		}
	}
	return false
}

// call adds a Call or a Builtin.
func (b *builder) call(x ir.Expr) {
	if b.jumpsBack {
		b.enter(b.blocks.next())
		if ReturnsTwice(x) {
			b.returns = append(b.returns, b.current)
		}
	}
	b.add(x)
	switch {
	case !b.structural && NeverReturns(x):
		b.current = b.blocks.next()
	case b.jumpsBack:
		b.enter(b.blocks.next())
	}
}

// NeverReturns tells whether x is a call after which control does not go on.
func NeverReturns(x ir.Expr) bool {
	switch x := x.(type) {
	case *ir.Call:
		return x.Callee() != nil && x.Callee().NoReturn
	case *ir.Builtin:
		return x.Builtin == ir.Unreachable || x.Builtin == ir.LongJump
	}
	return false
}

// ReturnsTwice tells whether n is a call that may.
func ReturnsTwice(n ir.Node) bool {
	if call, ok := n.(*ir.Call); ok {
		return call.Callee() != nil && libc.MayReturnTwice(call.Callee())
	}
	return ir.IsSetJump(n)
}
