package calls

import (
	"math"
	"math/big"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
	"xlate/semantic/platform"
)

// LowerQuads holds each long double of 128 bits in an integer, and computes with the C compiler's own routines.
func LowerQuads(l *pass.Lowering) {
	if ir.Platform.LongDouble != platform.Quad {
		return
	}
	c := &lowerer{Lowering: l}
	var editor ir.Editor
	editor.Expr = func(x ir.Expr) ir.Expr {
		if folded := foldedQuad(x); folded != nil {
			return folded
		}
		if assign, ok := x.(*ir.Assign); ok && assign.Op != ir.OpNone && ir.IsLongDouble(assign.Compute) {
			x = ir.NewAssign(assign.Target, build.Updated(assign, ir.Clone(assign.Target), assign.Value))
		}
		editor.Children(x)
		return c.quadOperation(x)
	}
	editor.Stmts = func(list []ir.Stmt) []ir.Stmt {
		for _, s := range list {
			editor.Children(s)
		}
		return list
	}
	var symbols []ir.Symbol
	for s := range l.Program.Symbols {
		symbols = append(symbols, s)
	}
	for _, s := range symbols {
		switch s := s.(type) {
		case *ir.Func:
			if s.Body != nil {
				editor.Children(s.Body)
			}
		case *ir.Var:
			if s.Init != nil {
				s.Init = editor.Expr(s.Init)
			}
		case *ir.Const:
			if s.Value != nil {
				s.Value = editor.Expr(s.Value)
			}
		}
	}
	retypeQuads(l.Program)
}

// foldedQuad gives a literal for a constant that is or converts a long double, else nil.
func foldedQuad(x ir.Expr) ir.Expr {
	cast, converts := x.(*ir.Cast)
	if !ir.IsLongDouble(x.Type()) && (!converts || !ir.IsLongDouble(cast.X.Type())) {
		return nil
	}
	if value, ok := ir.ConstFloat(x); ok {
		return build.FloatLiteral(x.Position(), x.Type(), value)
	}
	if value, ok := ir.ConstInt(x); ok {
		return ir.NewInt(x.Position(), x.Type(), value)
	}
	if ref, ok := x.(*ir.ConstRef); ok {
		return foldedQuad(ir.Clone(ref.Const.Value))
	}
	if negation, ok := x.(*ir.Unary); ok {
		if lit, ok := foldedQuad(negation.X).(*ir.FloatLit); ok {
			return &ir.FloatLit{ExprInfo: lit.ExprInfo, Value: -lit.Value}
		}
	}
	if lit, ok := x.(*ir.FloatLit); ok {
		return lit
	}
	return nil
}

var quadRoutines = map[ir.Op]string{
	ir.Add: "addtf3", ir.Sub: "subtf3", ir.Mul: "multf3", ir.Div: "divtf3",
	ir.Eq: "eqtf2", ir.Ne: "netf2", ir.Lt: "lttf2", ir.Le: "letf2", ir.Gt: "gttf2", ir.Ge: "getf2",
}

func (c *lowerer) quadOperation(x ir.Expr) ir.Expr {
	switch x := x.(type) {
	case *ir.Binary:
		if x.Op.IsComparison() && ir.IsLongDouble(x.X.Type()) {
			return ir.NewBinary(x.Op, c.quadCall(quadRoutines[x.Op], ir.Int, x.X, x.Y), build.Number(0))
		} else if ir.IsLongDouble(x.T) {
			return c.quadCall(quadRoutines[x.Op], ir.LongDouble, x.X, x.Y)
		}
	case *ir.Unary:
		if ir.IsLongDouble(x.T) {
			return c.quadCall("negtf2", ir.LongDouble, x.X)
		}
	case *ir.Cast:
		return c.quadConversion(x)
	}
	return x
}

func (c *lowerer) quadConversion(x *ir.Cast) ir.Expr {
	from, to := ir.BasicOf(x.X.Type()), ir.BasicOf(x.T)
	floats := map[*ir.Basic]string{ir.Float: "sf", ir.Double: "df"}
	switch {
	case from == ir.LongDouble && to == ir.LongDouble:
		return x.X
	case to == ir.LongDouble && ir.IsFloat(from):
		return c.quadCall("extend"+floats[from]+"tf2", to, x.X)
	case to == ir.LongDouble && from.Signed:
		return c.quadCall("floattitf", to, ir.Convert(x.X, ir.Int128))
	case to == ir.LongDouble:
		return c.quadCall("floatuntitf", to, ir.Convert(x.X, ir.UInt128))
	case from != ir.LongDouble || to == ir.Void:
		return x
	case to == ir.Bool:
		return c.quadOperation(ir.NewBinary(ir.Ne, x.X, ir.ZeroOf(x.Pos, from)))
	case ir.IsFloat(to):
		return c.quadCall("trunctf"+floats[to]+"2", to, x.X)
	case to.Signed:
		return ir.Convert(c.quadCall("fixtfti", ir.Int128, x.X), x.T)
	}
	return ir.Convert(c.quadCall("fixunstfti", ir.UInt128, x.X), x.T)
}

// quadCall calls a routine of libgcc.
func (c *lowerer) quadCall(name string, result ir.Type, args ...ir.Expr) ir.Expr {
	f := build.SupportFunc(c.Program, name, result, func(r *build.Routine) {
		r.Inline = false
		var params []ir.Expr
		for i, arg := range args {
			params = append(params, r.Param(string(rune('a'+i)), ir.BasicOf(arg.Type())))
		}
		routine := &ir.Func{
			SymbolInfo: ir.SymbolInfo{Name: "__" + name, System: true},
			Linkage:    ir.Linkage{External: true, LinkName: "__" + name},
			Type:       &ir.Signature{Result: ir.Void},
		}
		c.Program.System.Add(routine)
		c.writeDescribedCall(r, params, &ir.FuncRef{ExprInfo: ir.At(build.Nowhere, routine.Type), Func: routine})
	})
	return ir.NewCall(args[0].Position(), f, args...)
}

// retypeQuads makes integers of the literals and the types. The named constants have lost all their uses.
func retypeQuads(p *ir.Program) {
	p.ExpandDecls(func(d *ir.Decl) []*ir.Decl {
		if constant, ok := d.Symbol.(*ir.Const); ok && ir.IsLongDouble(constant.Type) {
			return []*ir.Decl{}
		}
		return nil
	})
	p.Rewrite(func(x ir.Expr) ir.Expr {
		if lit, ok := x.(*ir.FloatLit); ok && ir.IsLongDouble(lit.T) {
			return quadBits(lit)
		}
		return x
	})
	types := ir.TypeMap{Replace: func(t ir.Type) ir.Type {
		if t == ir.Type(ir.LongDouble) {
			return ir.UInt128
		}
		return nil
	}}
	for s := range p.Symbols {
		types.Declarations(s)
	}
	p.Walk(func(n ir.Node) {
		types.Node(n)
		if declare, ok := n.(*ir.Declare); ok {
			types.Declarations(declare.Var)
		}
	})
}

func quadBits(lit *ir.FloatLit) ir.Expr {
	const fractionBits, infinite = 112, 0x7fff
	bits := new(big.Int)
	switch value, _ := ir.ConstFloat(lit); {
	case value == nil:
		bits.Lsh(big.NewInt(infinite<<1|1), fractionBits-1)
	case value.IsInf():
		bits.Lsh(big.NewInt(infinite), fractionBits)
	case value.Sign() != 0:
		// The significand's leading bit, which a subnormal lacks, adds the last one to the exponent.
		exponent := max(value.MantExp(nil)-1-fractionBits-platform.Quad.Smallest, 0)
		scaled := new(big.Float).Abs(value)
		scaled.SetMantExp(scaled, -platform.Quad.Smallest-exponent).Int(bits)
		bits.Add(bits, new(big.Int).Lsh(big.NewInt(int64(exponent)), fractionBits))
	}
	if math.Signbit(lit.Value) {
		bits.SetBit(bits, 127, 1)
	}
	half := func(n *big.Int) ir.Expr {
		if n.IsInt64() {
			return ir.NewInt(lit.Pos, ir.UInt128, n.Int64())
		}
		return &ir.Cast{ExprInfo: ir.At(lit.Pos, ir.UInt128), X: ir.NewInt(lit.Pos, ir.UInt64, int64(n.Uint64()))}
	}
	if bits.Sign() == 0 {
		return half(bits)
	}
	high, low := new(big.Int).DivMod(bits, new(big.Int).Lsh(big.NewInt(1), 64), new(big.Int))
	return build.Apply(ir.Or, build.Apply(ir.Shl, half(high), build.Number(64)), half(low))
}
