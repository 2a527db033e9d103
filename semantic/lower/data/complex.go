package data

import (
	"math/big"
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// complexes turns complex types into records of two parts, which the ABI passes alike, and their operators into
// functions.
type complexes struct {
	*pass.Lowering
	types ir.TypeMap
	parts map[*ir.Record]*ir.Basic
	// reals holds the complex values that were converted from real ones. As operands they have no imaginary part,
	// which is not the same as a zero one.
	reals map[ir.Expr]ir.Expr
}

// LowerComplexNumbers turns complex types into records, and their operators into functions.
func LowerComplexNumbers(l *pass.Lowering) {
	c := &complexes{Lowering: l, parts: map[*ir.Record]*ir.Basic{}, reals: map[ir.Expr]ir.Expr{}}
	c.types.Replace = func(t ir.Type) ir.Type {
		if x, ok := t.(*ir.Complex); ok {
			return c.record(x.Elem)
		}
		return nil
	}
	c.expandConstants()
	symbols := slices.Collect(l.Program.Symbols)
	for _, s := range symbols {
		c.types.Declarations(s)
	}
	for _, s := range symbols {
		ir.Rewriter{Expr: c.expr, Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
			if declare, ok := s.(*ir.Declare); ok {
				c.types.Declarations(declare.Var)
			}
			return append(out, s)
		}}.Symbol(s)
	}
}

// expandConstants replaces the named complex constants by their values, which are about to become calls.
func (c *complexes) expandConstants() {
	var expand func(x ir.Expr) ir.Expr
	expand = func(x ir.Expr) ir.Expr {
		if ref, ok := x.(*ir.ConstRef); ok && ir.IsComplex(ref.T) {
			return ir.Rewriter{Expr: expand}.Rewrite(ir.Clone(ref.Const.Value))
		}
		return x
	}
	c.Program.Rewrite(expand)
	for _, m := range c.Program.Modules {
		m.Decls = slices.DeleteFunc(m.Decls, func(d *ir.Decl) bool {
			constant, ok := d.Symbol.(*ir.Const)
			return ok && ir.IsComplex(constant.Type)
		})
	}
}

func (c *complexes) record(part *ir.Basic) *ir.Record {
	name := "complex_" + build.TypeWord(part)
	return build.SupportSymbol(c.Program, name, func() ir.Symbol {
		record := &ir.Record{
			SymbolInfo: ir.SymbolInfo{Name: name, Invented: true},
			Complete:   true, Natural: true, Size: 2 * part.Size, Align: ir.Align(part),
		}
		for i, name := range []string{"re", "im"} {
			record.Fields = append(record.Fields, &ir.Field{
				SymbolInfo: ir.SymbolInfo{Name: name, Invented: true},
				Record:     record, Type: part, Offset: int64(i) * part.Size, Align: ir.Align(part),
			})
		}
		c.parts[record] = part
		return record
	}).(*ir.Record)
}

// partOf gives the type of the parts of t, or nil if t did not stand for a complex type.
func (c *complexes) partOf(t ir.Type) *ir.Basic { return c.parts[ir.RecordOf(t)] }

func realPart(z ir.Expr) ir.Expr { return build.Field(z, ir.RecordOf(z.Type()).Fields[0]) }

func imaginaryPart(z ir.Expr) ir.Expr { return build.Field(z, ir.RecordOf(z.Type()).Fields[1]) }

func (c *complexes) expr(x ir.Expr) ir.Expr {
	c.types.Node(x)
	t := c.partOf(x.Type())
	switch x := x.(type) {
	case *ir.FloatLit:
		if t != nil {
			x.T, x.Text = t, ""
			return c.compose(t, build.Number(0), x)
		}
	case *ir.Builtin:
		if x.Builtin == ir.MakeComplex {
			return c.compose(t, x.Args[0], x.Args[1])
		}
	case *ir.Cast:
		return c.converted(x.X, x)
	case *ir.Unary:
		return c.unary(x)
	case *ir.Binary:
		if c.partOf(x.X.Type()) != nil {
			return c.binary(x.Op, x.X, x.Y)
		}
	case *ir.Assign:
		if t != nil && x.Op != ir.OpNone {
			return ir.NewAssign(x.Target, c.binary(x.Op, ir.Clone(x.Target), x.Value))
		}
	case *ir.Call:
		return c.call(x)
	}
	return x
}

func (c *complexes) compose(t *ir.Basic, re, im ir.Expr) ir.Expr {
	record := c.record(t)
	return ir.NewCall(re.Position(), build.SupportFunc(c.Program, "make_"+record.Name, record, func(r *build.Routine) {
		value := &ir.InitList{ExprInfo: ir.At(build.Nowhere, record)}
		for _, f := range record.Fields {
			value.Elems = append(value.Elems, &ir.InitElem{Field: f, Value: r.Param(f.Name, t)})
		}
		r.Add(r.Result(r.Local("z", record, value)))
	}), ir.Convert(re, t), ir.Convert(im, t))
}

// operation calls the function of this name for the type of its complex operand.
func (c *complexes) operation(
	name string, t *ir.Basic, result ir.Type, write func(r *build.Routine, z, w ir.Expr), args ...ir.Expr,
) ir.Expr {
	f := build.SupportFunc(c.Program, c.record(t).Name+"_"+name, result, func(r *build.Routine) {
		var params [2]ir.Expr
		for i, arg := range args {
			params[i] = r.Param([]string{"z", "w"}[i], ir.Under(arg.Type()))
		}
		write(r, params[0], params[1])
	})
	return ir.NewCall(args[0].Position(), f, args...)
}

func (c *complexes) converted(x ir.Expr, cast *ir.Cast) ir.Expr {
	from, to := c.partOf(x.Type()), c.partOf(cast.T)
	switch plain := c.reals[x]; {
	case from == nil && to == nil || ir.IsVoid(cast.T):
		return cast
	case from == to:
		return x
	case plain != nil:
		return c.converted(plain, &ir.Cast{ExprInfo: cast.ExprInfo, X: plain, Implicit: true})
	case from == nil:
		z := c.compose(to, x, build.Number(0))
		c.reals[z] = z.(*ir.Call).Args[0]
		return z
	case to != nil:
		return c.operation("to_"+build.TypeWord(to), from, c.record(to), func(r *build.Routine, z, _ ir.Expr) {
			r.Add(r.Result(c.compose(to, realPart(z), imaginaryPart(z))))
		}, x)
	case ir.IsBool(cast.T):
		return ir.Negate(c.binary(ir.Eq, x, c.compose(from, build.Number(0), build.Number(0))))
	}
	return ir.Convert(realPart(x), cast.T)
}

func (c *complexes) unary(x *ir.Unary) ir.Expr {
	t := c.partOf(x.X.Type())
	switch {
	case t == nil:
		return x
	case x.Op == ir.Real:
		return realPart(x.X)
	case x.Op == ir.Imag:
		return imaginaryPart(x.X)
	case x.Op == ir.Neg:
		return c.operation("neg", t, c.record(t), func(r *build.Routine, z, _ ir.Expr) {
			r.Add(r.Result(c.compose(t, build.Negated(realPart(z)), build.Negated(imaginaryPart(z)))))
		}, x.X)
	}
	return c.operation("conj", t, c.record(t), func(r *build.Routine, z, _ ir.Expr) {
		r.Add(r.Result(c.compose(t, realPart(z), build.Negated(imaginaryPart(z)))))
	}, x.X)
}

// call spells out the library functions that are mere operators.
func (c *complexes) call(x *ir.Call) ir.Expr {
	f := x.Callee()
	if f == nil || f.Defined {
		return x
	}
	if f.System && len(x.Args) == 1 && c.partOf(x.Args[0].Type()) != nil {
		for name, op := range map[string]ir.Op{"creal": ir.Real, "cimag": ir.Imag, "conj": ir.Complement} {
			if suffix, ok := strings.CutPrefix(f.Name, name); ok && len(suffix) <= 1 {
				return c.unary(&ir.Unary{Op: op, X: x.Args[0]})
			}
		}
	}
	return x
}

func (c *complexes) binary(op ir.Op, x, y ir.Expr) ir.Expr {
	t := c.partOf(x.Type())
	switch op {
	case ir.Ne:
		return ir.Negate(c.binary(ir.Eq, x, y))
	case ir.Eq:
		return c.operation("equal", t, ir.Bool, func(r *build.Routine, z, w ir.Expr) {
			r.Add(r.Result(build.Apply(ir.LogicalAnd,
				build.Apply(ir.Eq, realPart(z), realPart(w)), build.Apply(ir.Eq, imaginaryPart(z), imaginaryPart(w)))))
		}, x, y)
	default: // the others follow below
	}
	name := [...]string{ir.Add: "add", ir.Sub: "sub", ir.Mul: "mul", ir.Div: "div"}[op]
	if plain := c.reals[y]; plain != nil {
		return c.withReal(name+"_real", op, x, plain)
	}
	if plain := c.reals[x]; plain != nil && op != ir.Div {
		if op == ir.Sub {
			name, op, y = "add", ir.Add, c.unary(&ir.Unary{Op: ir.Neg, X: y})
		}
		return c.withReal(name+"_real", op, y, plain)
	}
	return c.operation(name, t, c.record(t), func(r *build.Routine, z, w ir.Expr) {
		a, b, p, q := realPart(z), imaginaryPart(z), realPart(w), imaginaryPart(w)
		switch op {
		case ir.Mul:
			re := build.Apply(ir.Sub, build.Apply(ir.Mul, a, p), build.Apply(ir.Mul, b, q))
			r.Add(r.Result(c.compose(t, re, build.Apply(ir.Add, build.Apply(ir.Mul, a, q), build.Apply(ir.Mul, b, p)))))
		case ir.Div:
			c.writeDivision(r, t, a, b, p, q)
		default:
			r.Add(r.Result(c.compose(t, build.Apply(op, a, p), build.Apply(op, b, q))))
		}
	}, x, y)
}

func (c *complexes) withReal(name string, op ir.Op, x, plain ir.Expr) ir.Expr {
	t := c.partOf(x.Type())
	return c.operation(name, t, c.record(t), func(r *build.Routine, z, w ir.Expr) {
		im := imaginaryPart(z)
		if op == ir.Mul || op == ir.Div {
			im = build.Apply(op, im, w)
		}
		r.Add(r.Result(c.compose(t, build.Apply(op, realPart(z), w), im)))
	}, x, plain)
}

// writeDivision computes (a + bi) / (p + qi) with gcc's rounding: floats plainly in double precision, and the
// others by Smith's method.
func (c *complexes) writeDivision(r *build.Routine, t *ir.Basic, a, b, p, q ir.Expr) {
	r.Inline = false
	zero := build.FloatLiteral(build.Nowhere, t, new(big.Float))
	quotient := func(re, im, divisor ir.Expr) ir.Stmt {
		return r.Result(c.compose(t, build.Apply(ir.Div, re, divisor), build.Apply(ir.Div, im, divisor)))
	}
	r.Add(build.When(build.Apply(ir.LogicalAnd, build.Apply(ir.Eq, p, zero), build.Apply(ir.Eq, q, zero)),
		quotient(a, b, p)))
	if t == ir.Float {
		p, q = build.As(p, ir.Double), build.As(q, ir.Double)
		r.Add(quotient(build.Apply(ir.Add, build.Apply(ir.Mul, a, p), build.Apply(ir.Mul, b, q)),
			build.Apply(ir.Sub, build.Apply(ir.Mul, b, p), build.Apply(ir.Mul, a, q)),
			r.Local("norm", ir.Double, build.Apply(ir.Add, build.Apply(ir.Mul, p, p), build.Apply(ir.Mul, q, q)))))
		return
	}
	magnitude := func(name string, x ir.Expr) ir.Expr {
		size := r.Local(name, t, x)
		r.Add(build.When(build.Apply(ir.Lt, size, zero), build.Set(size, build.Negated(size))))
		return size
	}
	steep := build.Apply(ir.Lt, magnitude("width", p), magnitude("height", q))
	ratio := r.Local("ratio", t, zero)
	plus := func(x, y ir.Expr) ir.Expr { return build.Apply(ir.Add, build.Apply(ir.Mul, x, ratio), y) }
	r.Add(build.When(steep, build.Set(ratio, build.Apply(ir.Div, p, q)),
		quotient(plus(a, b), build.Apply(ir.Sub, build.Apply(ir.Mul, b, ratio), a), plus(p, q))),
		build.Set(ratio, build.Apply(ir.Div, q, p)), quotient(plus(b, a),
			build.Apply(ir.Sub, b, build.Apply(ir.Mul, a, ratio)), plus(q, p)))
}
