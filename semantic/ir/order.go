package ir

import "slices"

// Order is the order in which operands and arguments are evaluated. Its values are those of the configuration.
type Order string

// The orders. The zero value means OrderGCC.
const (
	OrderGCC         Order = "gcc" // arguments as the platform has it, operands left to right
	OrderLeftToRight Order = "left-to-right"
	OrderRightToLeft Order = "right-to-left"
)

// Operands gives the values that x evaluates unconditionally before its own step, in this order.
// It gives none for a node that has sequence points of its own.
func (o Order) Operands(x Expr) []*Expr {
	var slots []*Expr
	switch x := x.(type) {
	case *Call:
		if o == OrderRightToLeft {
			return append(o.arguments(nil, x.Args), &x.Func)
		}
		return o.arguments([]*Expr{&x.Func}, x.Args)
	case *Builtin:
		return o.arguments(nil, x.Args)
	case *VaPack:
		return o.arguments(nil, x.Args)
	case *InitList:
		whole := Expr(x)
		return ElementSlots(nil, &whole)
	case *CompoundLit:
		return ElementSlots(nil, &x.Init)
	case *Assign:
		return append(o.Address(x.Target), ElementSlots(nil, &x.Value)...)
	case *Binary:
		if x.Op.IsLogical() {
			return nil
		}
		if o == OrderGCC && gccSwaps(x) {
			return []*Expr{&x.Y, &x.X}
		}
		slots = []*Expr{&x.X, &x.Y}
	case *Offset:
		slots = []*Expr{&x.Ptr, &x.Count}
	case *Distance:
		slots = []*Expr{&x.X, &x.Y}
	case *Cast:
		return []*Expr{&x.X}
	case *MacroUse:
		return []*Expr{&x.Body}
	case *MacroArg:
		return []*Expr{&x.X}
	case *Unary:
		if IsLvalue(x) {
			return o.Address(x)
		}
		if inner, ok := Strip(x.X).(*Binary); ok && o == OrderGCC && x.Op == Neg && inner.Op == Sub && IsInteger(x.T) &&
			!gccSwaps(inner) {
			return []*Expr{&inner.Y, &inner.X} // gcc reads -(a - b) as b - a
		}
		return []*Expr{&x.X}
	default:
		if place := PlaceOf(x); place != nil {
			return o.Address(place)
		}
		if decay, ok := x.(*Decay); ok {
			return []*Expr{&decay.X}
		}
	}
	if o == OrderRightToLeft {
		slices.Reverse(slots)
	}
	return slots
}

// Address gives the values that it takes to find the object place, in this order.
func (o Order) Address(place Expr) []*Expr {
	slots := AddressSlots(nil, place)
	if o == OrderRightToLeft {
		slices.Reverse(slots)
	}
	return slots
}

func (o Order) arguments(slots []*Expr, args []Expr) []*Expr {
	for i := range args {
		if o == OrderRightToLeft || o != OrderLeftToRight && !Platform.ArgumentsForward {
			i = len(args) - 1 - i
		}
		switch arg := args[i].(type) {
		case *Borrow:
			slots = append(slots, o.Address(arg.X)...)
		case *VaPack: // no variable can hold one
			slots = o.arguments(slots, arg.Args)
		default:
			slots = append(slots, &args[i])
		}
	}
	return slots
}

// gccSwaps tells whether gcc evaluates the right operand first. It puts a plain variable last wherever the
// operands can change places, so `g + f()` sees what f stored in g, and `g - f()` does not. It also reads
// `-a + b` and `-a - -b` as `b - a`.
func gccSwaps(x *Binary) bool {
	isNegated := func(x Expr) bool {
		unary, ok := Strip(x).(*Unary)
		return ok && unary.Op == Neg
	}
	if isNegated(x.X) && (x.Op == Add && !isNegated(x.Y) || x.Op == Sub && isNegated(x.Y)) {
		return true
	}
	switch x.Op {
	case Sub, Div, Rem, Shl, Shr:
		return false
	default:
		isVariable := func(x Expr) bool {
			ref, ok := WithoutRelabelling(x).(*VarRef)
			return ok && ref.Var.Passing == ByValue
		}
		return isVariable(x.X) && !isVariable(x.Y)
	}
}
