package lower

import (
	"slices"

	"xlate/semantic/ir"
)

// operands gives the values that x evaluates unconditionally before its own step, in this order.
// It gives none for a node that has sequence points of its own.
func (o Order) operands(x ir.Expr) []*ir.Expr {
	var slots []*ir.Expr
	switch x := x.(type) {
	case *ir.Call:
		if o == OrderRightToLeft {
			return append(o.arguments(nil, x.Args), &x.Func)
		}
		return o.arguments([]*ir.Expr{&x.Func}, x.Args)
	case *ir.Builtin:
		return o.arguments(nil, x.Args)
	case *ir.VaPack:
		return o.arguments(nil, x.Args)
	case *ir.InitList:
		whole := ir.Expr(x)
		return elementSlots(nil, &whole)
	case *ir.CompoundLit:
		return elementSlots(nil, &x.Init)
	case *ir.Assign:
		return append(o.address(x.Target), elementSlots(nil, &x.Value)...)
	case *ir.Binary:
		if x.Op.IsLogical() {
			return nil
		}
		if o == OrderGCC && gccSwaps(x) {
			return []*ir.Expr{&x.Y, &x.X}
		}
		slots = []*ir.Expr{&x.X, &x.Y}
	case *ir.Offset:
		slots = []*ir.Expr{&x.Ptr, &x.Count}
	case *ir.Distance:
		slots = []*ir.Expr{&x.X, &x.Y}
	case *ir.Cast:
		return []*ir.Expr{&x.X}
	case *ir.MacroUse:
		return []*ir.Expr{&x.Body}
	case *ir.MacroArg:
		return []*ir.Expr{&x.X}
	case *ir.Unary:
		if ir.IsLvalue(x) {
			return o.address(x)
		}
		return []*ir.Expr{&x.X}
	default:
		if place := placeOf(x); place != nil {
			return o.address(place)
		}
		if decay, ok := x.(*ir.Decay); ok {
			return []*ir.Expr{&decay.X}
		}
	}
	if o == OrderRightToLeft {
		slices.Reverse(slots)
	}
	return slots
}

func (o Order) address(place ir.Expr) []*ir.Expr {
	slots := addressSlots(nil, place)
	if o == OrderRightToLeft {
		slices.Reverse(slots)
	}
	return slots
}

func (o Order) arguments(slots []*ir.Expr, args []ir.Expr) []*ir.Expr {
	for i := range args {
		if o != OrderLeftToRight {
			i = len(args) - 1 - i
		}
		switch arg := args[i].(type) {
		case *ir.Borrow:
			slots = append(slots, o.address(arg.X)...)
		case *ir.VaPack: // no variable can hold one
			slots = o.arguments(slots, arg.Args)
		default:
			slots = append(slots, &args[i])
		}
	}
	return slots
}

// gccSwaps tells whether gcc evaluates the right operand first. It puts a plain variable last wherever the
// operands can change places, so `g + f()` sees what f stored in g, and `g - f()` does not.
func gccSwaps(x *ir.Binary) bool {
	switch x.Op {
	case ir.Sub, ir.Div, ir.Rem, ir.Shl, ir.Shr:
		return false
	}
	isVariable := func(x ir.Expr) bool {
		ref, ok := withoutRelabelling(x).(*ir.VarRef)
		return ok && ref.Var.Passing == ir.ByValue
	}
	return isVariable(x.X) && !isVariable(x.Y)
}

// withoutRelabelling looks through the casts that leave every bit as it is.
func withoutRelabelling(x ir.Expr) ir.Expr {
	for {
		x = ir.Strip(x)
		cast, ok := x.(*ir.Cast)
		if !ok {
			return x
		}
		whole := func(t ir.Type) bool { return ir.IsPointer(t) || ir.IsInteger(t) && !ir.IsBool(t) }
		if from := cast.X.Type(); !whole(from) || !whole(cast.T) || ir.Size(from) != ir.Size(cast.T) {
			return x
		}
		x = cast.X
	}
}

// clashFinder looks for operands that C leaves unordered although their order can matter.
type clashFinder struct {
	*summaries
	order Order
	found func(in ir.Expr, a, b *effects)
}

// visit reports the clashes in n and gives its effects.
func (c *clashFinder) visit(n ir.Node) *effects {
	x, _ := n.(ir.Expr)
	slots := c.order.operands(x)
	all := &effects{}
	if _, unevaluated := n.(*ir.SizeOf); len(slots) == 0 && !unevaluated && placeOf(n) == nil {
		ir.Children(n, func(child ir.Node) { all.add(c.visit(child)) })
	}
	for i, slot := range slots {
		next := c.visit(*slot)
		if i == 0 {
			all = next
			continue
		}
		if all.conflicts(next) {
			c.found(x, all, next)
		}
		all.add(next)
	}
	if assign, ok := n.(*ir.Assign); ok && assign.Op != ir.OpNone {
		var old effects
		c.access(assign.Target, &old, false)
		if old.conflicts(all) {
			c.found(x, &old, all)
		}
	}
	c.step(n, all)
	return all
}

// orderMatters tells whether some order of evaluation could give x another meaning than the others.
func (s *summaries) orderMatters(x ir.Expr) bool {
	matters := false
	if ir.HasEffects(x) {
		(&clashFinder{s, OrderGCC, func(ir.Expr, *effects, *effects) { matters = true }}).visit(x)
	}
	return matters
}

// warnOfOrder warns of each expression in which one operand changes a variable that another one uses.
func warnOfOrder(l *lowering, f *ir.Func) {
	ir.Walk(f.Body, func(n ir.Node) bool {
		if s, ok := n.(*ir.Print); ok {
			n = printedValues(s)
		}
		x, ok := n.(ir.Expr)
		if !ok || !ir.HasEffects(x) {
			return !ok
		}
		warned := false
		(&clashFinder{l.summaries, l.options.Order, func(in ir.Expr, a, b *effects) {
			_, list := in.(*ir.InitList)
			if v := a.contested(b); v != nil && !warned && !list && !v.Invented {
				warned = true
				l.diags.Warnf(in.Position(),
					"C leaves the order of evaluation open here, and one operand may change '%s' "+
						"while another uses it; the translation follows evaluation_order = \"%s\"", v.Name,
					l.options.Order)
			}
		}}).visit(x)
		return false
	})
}
