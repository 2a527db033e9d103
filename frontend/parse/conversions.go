package parse

import "xlate/semantic/ir"

// isTruth tells whether e is a Bool in the IR but an int in C.
func isTruth(e ir.Expr) bool {
	switch x := ir.Strip(e).(type) {
	case *ir.Binary:
		return x.Op.IsComparison() || x.Op.IsLogical()
	case *ir.Unary:
		return x.Op == ir.Not
	}
	return false
}

// typeInC gives the type that C gives an expression, which is int for comparisons and enumerators.
func typeInC(e ir.Expr) ir.Type {
	if isTruth(e) {
		return ir.Int
	}
	if ref, ok := ir.Strip(e).(*ir.ConstRef); ok && ref.Const.Enum != nil && !ref.Const.Enum.Typed &&
		fitsInt(ref.Const.Int, ref.T) {
		return ir.Int
	}
	return e.Type()
}

// decayed gives x with an array or a function turned into a pointer.
func (c *checker) decayed(x operand) ir.Expr {
	switch t := x.e.Type(); {
	case ir.IsArray(t):
		return ir.NewDecay(x.e)
	case ir.IsFunc(t):
		if deref, ok := ir.Strip(x.e).(*ir.Deref); ok {
			return beneathMarks(x.e, deref.X)
		}
		if ref, ok := ir.Strip(x.e).(*ir.FuncRef); ok && ref.Func.Intrinsic {
			panic(c.invalid(x.first, "an intrinsic has no address"))
		}
		return &ir.AddressOf{ExprInfo: ir.At(x.e.Position(), ir.PointerTo(t)), X: x.e, Implicit: true}
	case !ir.IsVoid(t) && !ir.IsComplete(t):
		panic(c.invalid(x.first, "this has the type %s, which is not defined here", quoted(t)))
	}
	return c.loaded(x.e)
}

// value gives x as an operand, with the type that it has in C.
func (c *checker) value(x operand) ir.Expr {
	e := c.decayed(x)
	return ir.Convert(e, typeInC(e))
}

// bitFieldBehind gives the bit-field whose width the value of e has, or nil.
func bitFieldBehind(e ir.Expr) *ir.Field {
	switch x := ir.Strip(e).(type) {
	case *ir.Assign:
		return ir.BitFieldOf(x.Target)
	case *ir.IncDec:
		return ir.BitFieldOf(x.Target)
	case *ir.Comma:
		return bitFieldBehind(x.Y)
	}
	return ir.BitFieldOf(e)
}

func promotedType(e ir.Expr) ir.Type {
	const intBits = 32
	switch field := bitFieldBehind(e); {
	case field == nil || field.Bits > intBits:
		return ir.Promoted(e.Type())
	case field.Bits == intBits && !ir.IsSigned(field.Type):
		return ir.UInt
	}
	return ir.Int
}

func promoted(e ir.Expr) ir.Expr { return ir.Convert(e, promotedType(e)) }

// promotedArgument gives the type in which a value is passed where no parameter says.
func promotedArgument(t ir.Type) ir.Type {
	if ir.BasicOf(t) == ir.Float {
		return ir.Double
	}
	return ir.Promoted(t)
}

func (c *checker) condition(x operand) ir.Expr {
	e := c.decayed(x)
	if !ir.IsScalar(e.Type()) {
		panic(c.invalid(x.first, "a condition cannot have the type %s", quoted(e.Type())))
	}
	return ir.Convert(e, ir.Bool)
}

func isNullConstant(e ir.Expr) bool {
	if ir.IsInteger(e.Type()) {
		value, constant := ir.ConstInt(e)
		return constant && value == 0
	}
	if pointee := ir.Elem(e.Type()); pointee == nil || !ir.IsVoid(pointee) || ir.QualsOf(pointee) != 0 {
		return false
	}
	switch x := ir.Strip(e).(type) {
	case *ir.Null:
		return true
	case *ir.Cast:
		return ir.IsInteger(x.X.Type()) && isNullConstant(x.X)
	}
	return false
}

// toPointer converts an integer or a pointer.
func toPointer(e ir.Expr, t ir.Type) ir.Expr {
	if ir.IsInteger(e.Type()) && isNullConstant(e) {
		noteContext(e, ir.UsedAsNull)
		if !hasMarks(e) {
			return &ir.Null{ExprInfo: ir.At(e.Position(), ir.Unqualified(t))}
		}
	}
	return ir.Convert(e, t)
}

// assigned converts x as assignment does. What gcc merely warns about is converted too.
func (c *checker) assigned(x operand, t ir.Type) ir.Expr {
	c.learn(x.e, t, firm)
	e := c.decayed(x)
	switch from := e.Type(); {
	case ir.IsArithmetic(t) && ir.IsArithmetic(from), ir.IsInteger(t) && ir.IsPointer(from):
		return c.converted(e, t)
	case ir.IsPointer(t) && (ir.IsPointer(from) || ir.IsInteger(from)):
		return toPointer(e, t)
	case ir.RecordOf(t) != nil && ir.RecordOf(t) == ir.RecordOf(from):
		return e
	case ir.IsVector(t) && ir.IsVector(from) && ir.Size(t) == ir.Size(from): // as the result of a comparison may be
		return c.vectorCast(e, t, x.first)
	}
	panic(c.invalid(x.first, "%s cannot be converted to %s", quoted(typeInC(e)), quoted(t)))
}

// cast is an explicit conversion.
func (c *checker) cast(x operand, t ir.Type, at ir.ExprInfo) ir.Expr {
	c.learn(x.e, t, weak)
	e := c.decayed(x)
	from := e.Type()
	if (ir.IsVector(t) || ir.IsVector(from)) && ir.RecordOf(t) != ir.RecordOf(from) {
		if cast := c.vectorCast(ir.Convert(e, typeInC(e)), t, x.first); cast != nil {
			return cast
		}
	}
	if record := ir.RecordOf(t); record != nil {
		if record == ir.RecordOf(from) {
			return e
		}
		for _, field := range record.Fields {
			if record.Union && compatible(field.Type, typeInC(e)) {
				return &ir.InitList{
					ExprInfo: at, Elems: []*ir.InitElem{{Field: field, Value: c.assigned(x, field.Type)}},
				}
			}
		}
	}
	addresses := func(t ir.Type) bool { return ir.IsPointer(t) || ir.IsInteger(t) }
	if !ir.IsVoid(t) && (!ir.IsArithmetic(t) || !ir.IsArithmetic(from)) && (!addresses(t) || !addresses(from)) {
		panic(c.invalid(x.first, "%s cannot be cast to %s", quoted(typeInC(e)), quoted(t)))
	}
	if ir.IsPointer(t) {
		// (void *)(void *)0 is no null pointer constant, so it must stay a cast.
		if null, ok := toPointer(e, t).(*ir.Null); ok && (ir.IsInteger(from) || !ir.IsVoid(ir.Elem(t))) {
			null.ExprInfo = at
			return null
		}
	}
	if c.hasSpareBits(t) {
		e = c.converted(e, t)
	}
	return &ir.Cast{ExprInfo: at, X: e}
}

// compatible is C's relation, but for the qualifiers at the top.
func compatible(a, b ir.Type) bool {
	a, b = ir.Under(a), ir.Under(b)
	switch x := a.(type) {
	case *ir.Pointer:
		y, ok := b.(*ir.Pointer)
		return ok && ir.QualsOf(x.Elem) == ir.QualsOf(y.Elem) && compatible(x.Elem, y.Elem)
	case *ir.Array:
		y, ok := b.(*ir.Array)
		return ok && (x.Len == y.Len || x.Len < 0 || y.Len < 0) && compatible(x.Elem, y.Elem)
	case *ir.Signature:
		y, ok := b.(*ir.Signature)
		return ok && compatible(x.Result, y.Result) && (x.Unprototyped || y.Unprototyped || compatibleParameters(x, y))
	case *ir.Enum:
		return a == b || x.Base == b
	case *ir.Basic:
		return x == ir.BasicOf(b)
	}
	return ir.Identical(a, b)
}

func compatibleParameters(x, y *ir.Signature) bool {
	if x.Variadic != y.Variadic || len(x.Params) != len(y.Params) {
		return false
	}
	for i, p := range x.Params {
		if !compatible(p.Type, y.Params[i].Type) {
			return false
		}
	}
	return true
}

// commonPointer gives the type to which two operands go when at least one is a pointer.
func commonPointer(x, y ir.Expr) ir.Type {
	a, b := ir.Unqualified(x.Type()), ir.Unqualified(y.Type())
	switch {
	case !ir.IsPointer(b) || isNullConstant(y) && ir.IsPointer(a):
		return a
	case !ir.IsPointer(a) || isNullConstant(x):
		return b
	}
	quals, pointee := ir.QualsOf(ir.Elem(a))|ir.QualsOf(ir.Elem(b)), ir.Elem(a)
	if !compatible(pointee, ir.Elem(b)) {
		pointee = ir.Void
	} else if signature := ir.SignatureOf(pointee); !ir.IsComplete(pointee) &&
		(signature == nil || signature.Unprototyped) {
		pointee = ir.Elem(b)
	}
	common := ir.PointerTo(ir.Qualify(pointee, quals))
	for _, named := range []ir.Type{a, b} {
		if ir.Identical(named, common) {
			return named
		}
	}
	return common
}
