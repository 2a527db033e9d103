package ada

import (
	"cmp"
	"fmt"
	"strings"

	"xlate/backends/layout"
	"xlate/semantic/infer/tables"
	"xlate/semantic/ir"
	"xlate/semantic/lower/exact"
)

var operators = map[ir.Op]string{
	ir.Add: "+", ir.Sub: "-", ir.Mul: "*", ir.Div: "/", ir.Rem: "rem", ir.And: "and", ir.Or: "or", ir.Xor: "xor",
	ir.Eq: "=", ir.Ne: "/=", ir.Lt: "<", ir.Le: "<=", ir.Gt: ">", ir.Ge: ">=", ir.LogicalAnd: "and then",
	ir.LogicalOr: "or else",
}

func (p *printer) expr(e ir.Expr) value {
	if ir.IsInteger(e.Type()) && ir.Size(e.Type()) > 8 {
		if n := p.constants.Value(e, p.mode); n != nil {
			return p.integer(n, e.Type())
		}
	}
	switch x := e.(type) {
	case *ir.IntLit:
		return p.literal(x, x.T)
	case *ir.FloatLit:
		return p.float(x)
	case *ir.StringLit:
		return p.textValue(x, ir.ArrayOf(x.T))
	case *ir.Zero:
		return p.zero(x.T)
	case *ir.Null, *ir.Decay, *ir.AddressOf:
		return p.pointer(e, e.Type())
	case *ir.ConstRef:
		if p.pieces[x.Const] {
			return p.terminated(x)
		}
		v := name(p.nameOf(x.Const))
		v.loose = p.namedNumbers[x.Const]
		return v
	case *ir.VarRef, *ir.Deref, *ir.Index, *ir.Member:
		return p.load(e)
	case *ir.Borrow:
		return p.place(x.X)
	case *ir.Unary:
		return p.unary(x)
	case *ir.Binary:
		return p.binary(x)
	case *ir.Offset:
		return p.offset(p.alone(x.Ptr), x.T, map[bool]string{false: "+", true: "-"}[x.Subtract], x.Count)
	case *ir.Distance:
		p.need(p.distance(x.X.Type()))
		return infix(p.alone(x.X), "-", p.alone(x.Y))
	case *ir.Cast:
		return p.cast(x.X, x.T)
	case *ir.Call:
		return p.call(x, false)
	case *ir.Builtin:
		return p.builtin(x)
	case *ir.Conditional:
		return p.conditional(x)
	case *ir.SizeOf:
		return p.sizeOf(x, x.T)
	case *ir.InitList:
		return p.aggregate(x)
	case *ir.VaPack:
		return p.pack(x)
	}
	panic(fmt.Sprintf("lowering left a %T", e))
}

func (p *printer) unary(x *ir.Unary) value {
	if x.Op == ir.Not {
		if cast, ok := x.X.(*ir.Cast); ok && !ir.IsBool(cast.X.Type()) {
			return p.comparison(ir.NewBinary(ir.Eq, cast.X, ir.ZeroOf(x.Pos, cast.X.Type())))
		}
		if test, ok := x.X.(*ir.Binary); ok && test.Op.IsComparison() && ir.IsFloat(test.X.Type()) {
			// GNAT turns "not (A < B)" into "A >= B", which differs for NaN.
			return value{text: "(if " + p.expr(test).text + " then False else True)", prec: precPrimary}
		}
		return p.expr(x.X).inverted()
	}
	p.operatorsOf(x.T)
	switch operand := p.expr(x.X); {
	case x.Op == ir.Neg:
		return operand.negated()
	case !ir.IsSigned(x.T):
		return p.typed(operand, x.T).inverted()
	case p.mode != exact.Running:
		return infix(operand.negated(), "-", number(1))
	default:
		p.need(p.signedBits("not", x.T))
		return p.typed(operand, x.T).inverted()
	}
}

func (p *printer) binary(x *ir.Binary) value {
	if count, ok := p.elementCount(x); ok {
		return count
	}
	switch bitwise := x.Op >= ir.And && x.Op <= ir.Xor; {
	case x.Op.IsComparison():
		return p.comparison(x)
	case x.Op.IsLogical():
	case x.Op.IsShift() && exact.HasStaticForm(x) && (p.mode != exact.Running || isShiftOfLiteral(x)):
		p.operatorsOf(x.T)
		return p.staticShift(x)
	case x.Op.IsShift():
		return call(p.use(p.shift(x.Op, x.T)), p.alone(x.X), p.narrowCount(x.Y, ir.Int))
	case bitwise && ir.IsSigned(x.T) && p.mode != exact.Running && exact.HasStaticForm(x):
		return p.staticBits(x)
	case bitwise && ir.IsSigned(x.T):
		p.need(p.signedBits(operators[x.Op], x.T))
	default:
		p.operatorsOf(x.T)
	}
	return p.operation(p.expr(x.X), x.Op, p.expr(x.Y), x.T)
}

// operation qualifies a bitwise operation on literals, for which GNAT would find only the runtime's operators.
func (p *printer) operation(x value, op ir.Op, y value, t ir.Type) value {
	if op >= ir.And && op <= ir.Xor && x.loose && y.loose {
		x = p.qualified(x, t)
	}
	return infix(x, operators[op], y)
}

// narrowCount gives an index or a shift count, which any valid program keeps within t.
func (p *printer) narrowCount(e ir.Expr, t ir.Type) value {
	if _, constant := ir.ConstBig(e); constant || !isNumber(e.Type()) || p.same(e.Type(), t) {
		return p.converted(e, t)
	}
	return call(p.typeName(t), p.alone(p.narrowed(e)))
}

func (p *printer) index(x *ir.Index) value {
	return p.narrowCount(x.At, cmp.Or[ir.Type](tables.IndexType(ir.ArrayOf(x.X.Type())), ir.Int))
}

func (p *printer) comparison(x *ir.Binary) value {
	if left := p.narrowed(p.unwidened(x.X)); left != x.X && p.isUniversal(x.Y, left.Type(), 0) {
		x = ir.NewBinary(x.Op, left, ir.Convert(x.Y, left.Type()))
	}
	t := x.X.Type()
	switch ordered := x.Op != ir.Eq && x.Op != ir.Ne; {
	case ordered && isAccessToObject(t) && p.program.Kind != ir.Bindings:
		p.need(p.ordering(operators[x.Op], t))
	case ir.IsPointer(t) && ordered:
		t = voidPointer
	case isChar(t) && ordered && ir.IsSigned(t):
		t = ir.Int
	}
	p.operatorsOf(t)
	left, right := p.converted(x.X, t), p.converted(x.Y, t)
	// An access attribute takes its type from nothing but a qualification.
	if right.loose || ir.IsPointer(t) && !is[*ir.Null](x.X) {
		left = p.typed(left, t)
	}
	if ir.IsPointer(t) && !is[*ir.Null](x.Y) {
		right = p.typed(right, t)
	}
	return infix(left, operators[x.Op], right)
}

// steps gives the count of a pointer operation. It is an int where that holds it, and else wrapped in Steps, so
// that literals need no qualification.
func (p *printer) steps(count ir.Expr) (v value, wide bool) {
	if ir.KeepsConstant(count, ir.Int) {
		return p.converted(count, ir.Int), false
	}
	t := ir.IntegerOfSize(min(ir.Size(count.Type()), 8), ir.IsSigned(count.Type()))
	return call(p.use(p.stepsOf(t)), p.typed(p.converted(count, t), t)), true
}

func (p *printer) offset(pointer value, t ir.Type, op string, count ir.Expr) value {
	steps, wide := p.steps(count)
	p.need(p.stepping(`"`+op+`"`, t, wide))
	v := infix(pointer, op, steps)
	v.loose = false
	return v
}

func (p *printer) conditional(x *ir.Conditional) value {
	parts, loose := []string{}, false // GNAT looks at one arm only
	arm := func(e ir.Expr) string {
		v := p.expr(e)
		if v.loose && !ir.IsArithmetic(x.T) && !is[*ir.Null](e) {
			v = p.typed(v, x.T)
		}
		loose = loose || v.loose
		return v.text
	}
	for keyword := "if "; ; keyword = "elsif " {
		parts = append(parts, layout.Group(keyword+p.expr(x.Cond).text+layout.Fill+"then "+arm(x.Then)))
		next, chained := x.Else.(*ir.Conditional)
		if !chained {
			parts = append(parts, "else "+arm(x.Else))
			return value{text: layout.Group(strings.Join(parts, layout.Space)), loose: loose}.parenthesised()
		}
		x = next
	}
}

func (p *printer) sizeOf(x *ir.SizeOf, t ir.Type) value {
	if ir.Size(x.Of) == 0 {
		return number(0)
	}
	p.operatorsOf(t)
	if x.Quoted && p.mode == exact.Running && isPlainText(x.Text) {
		length := universal(p.predefinedName("String") + "'(" + layout.Text(quoted(x.Text)) + ")'Length")
		return infix(length, "+", number(1))
	}
	p.item.Freezes = p.item.Freezes || !exact.IsStaticSize(x)
	if ref, ok := x.Operand.(*ir.VarRef); ok && p.mode == exact.Running && ir.IsArray(x.Of) &&
		p.same(ref.Var.Type, x.Of) {
		return infix(universal(p.place(ref).text+"'Size"), "/", number(8))
	}
	return infix(universal(p.typeName(x.Of)+"'Object_Size"), "/", number(8))
}

// elementCount recognises sizeof a / sizeof a[0].
func (p *printer) elementCount(x *ir.Binary) (value, bool) {
	whole, _ := x.X.(*ir.SizeOf)
	part, _ := x.Y.(*ir.SizeOf)
	if x.Op != ir.Div || whole == nil || part == nil || part.Alignment || whole.Alignment || !ir.IsArray(whole.Of) ||
		!p.same(ir.Elem(whole.Of), part.Of) {
		return value{}, false
	}
	if ref, ok := whole.Operand.(*ir.VarRef); ok && p.mode == exact.Running && p.same(ref.Var.Type, whole.Of) {
		return universal(p.place(ref).text + "'Length"), true
	}
	return number(ir.ArrayOf(whole.Of).Len), true
}

// load reads the object e.
func (p *printer) load(e ir.Expr) value {
	if f := ir.BitFieldOf(e); f != nil {
		return p.convert(p.place(e), storedType(f), f.Type)
	}
	return p.accessed(e)
}

// accessed spells the object e in order to read or write it. No Ada type here is volatile, so only a variable
// that is declared so can be used as it is.
func (p *printer) accessed(e ir.Expr) value {
	root := ir.RootVar(e)
	if !isVolatile(e.Type()) || !ir.IsLvalue(e) || ir.BitFieldOf(e) != nil || root != nil && isVolatile(root.Type) {
		return p.place(e)
	}
	view := p.volatileView(e.Type(), ir.MayBeMisaligned(e))
	return name(call(p.use(view), p.addressOf(e, voidPointer)).text + ".Value")
}

func isVolatile(t ir.Type) bool { return ir.QualsOf(t)&ir.QualVolatile != 0 }

// place names the object e.
func (p *printer) place(e ir.Expr) value {
	switch x := e.(type) {
	case *ir.VarRef:
		if x.Var.Storage == ir.Global {
			return name(p.nameOf(x.Var))
		}
		return name(p.names.Of(x.Var))
	case *ir.Member:
		if pointer, through := p.pointerTo(x.X); through {
			return name(pointer.text + "." + p.names.Of(x.Field))
		}
		return name(p.prefix(x.X).text + "." + p.names.Of(x.Field))
	case *ir.Index:
		if ir.IsArray(x.X.Type()) && ir.TextOf(x.X) == nil {
			if pointer, through := p.pointerTo(x.X); through {
				return call(pointer.text, p.index(x))
			}
			return call(p.prefix(x.X).text, p.index(x))
		}
	}
	if pointer, through := p.pointerTo(e); through {
		return name(pointer.text + ".all")
	}
	return p.expr(e)
}

// prefix names the array or record of which a part is meant.
func (p *printer) prefix(e ir.Expr) value { return p.asName(p.place(e), e.Type()) }

func (p *printer) asName(v value, t ir.Type) value {
	if v.prec != precName || v.loose {
		return p.qualified(v, t)
	}
	return v
}

// pointerTo gives the name of the access value through which the object e is reached, if it is.
func (p *printer) pointerTo(e ir.Expr) (pointer value, through bool) {
	var base, count ir.Expr
	switch x := e.(type) {
	case *ir.Deref:
		if moved, ok := x.X.(*ir.Offset); ok && !moved.Subtract {
			base, count = moved.Ptr, moved.Count
		} else {
			base = x.X
		}
	case *ir.Index:
		base, count = x.X, x.At
		if ir.TextOf(base) != nil {
			base = ir.NewDecay(base)
		} else if ir.IsArray(base.Type()) {
			return value{}, false
		}
	default:
		return value{}, false
	}
	if record := ir.RecordOf(e.Type()); record != nil && p.items[record].Home == p.item.Home {
		p.mention(p.items[record]) // it must be complete
	}
	t := base.Type()
	pointer = p.alone(base)
	if count != nil && !ir.IsZero(count) {
		steps, wide := p.steps(count)
		pointer = call(p.use(p.stepping(p.invent("Elem"), t, wide)), pointer, steps)
	}
	if p.isCString(t) {
		return call(p.runtimeName("To_char_Ref"), pointer), true
	}
	return p.asName(pointer, t), true
}
