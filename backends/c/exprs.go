package c

import (
	"fmt"
	"strconv"
	"strings"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// same prints an expression that has the value of e, if not always its type.
func (p *printer) same(e ir.Expr) value {
	switch x := e.(type) {
	case *ir.IntLit:
		return p.integer(x)
	case *ir.FloatLit:
		return floating(x)
	case *ir.StringLit:
		return value{stringLiteral(x), precPostfix, x.T}
	case *ir.Null:
		return p.null()
	case *ir.Zero, *ir.InitList:
		return p.object(e)
	case *ir.CompoundLit:
		return p.compoundLiteral(x.T, x.Init)
	case *ir.VarRef:
		return p.variableRef(x)
	case *ir.FuncRef:
		return value{p.use(x.Func), precPostfix, x.T}
	case *ir.ConstRef:
		return p.constantRef(x)
	case *ir.LabelAddress:
		return value{"&&" + p.nameOf(x.Label), precUnary, x.T}
	case *ir.Unary:
		return p.unary(x)
	case *ir.Binary:
		return p.binary(x)
	case *ir.Offset:
		p.complete(ir.Elem(x.T))
		base := p.exact(x.Ptr)
		return value{
			chain(base, precSum) + layout.Fill + sign(x.Subtract) + " " + p.same(x.Count).at(precProduct), precSum,
			base.t,
		}
	case *ir.Distance:
		p.complete(ir.Elem(x.X.Type()))
		return value{chain(p.exact(x.X), precSum) + layout.Fill + "- " + p.exact(x.Y).at(precProduct), precSum, x.T}
	case *ir.Cast:
		return p.cast(x)
	case *ir.Decay:
		array := p.same(x.X)
		return value{array.text, array.prec, ir.PointerTo(ir.Elem(array.t))}
	case *ir.AddressOf:
		return p.address(x)
	case *ir.Borrow:
		return value{prefix("&", p.same(x.X)), precUnary, x.T}
	case *ir.Deref:
		return value{prefix("*", p.exact(x.X)), precUnary, x.T}
	case *ir.Index:
		p.complete(x.T)
		return value{p.exact(x.X).at(precPostfix) + "[" + p.same(x.At).at(precAssign) + "]", precPostfix, x.T}
	case *ir.Member:
		return p.member(x)
	}
	return p.action(e)
}

// action prints the expressions that may have effects, and those that C spells like calls.
func (p *printer) action(e ir.Expr) value {
	switch x := e.(type) {
	case *ir.Call:
		return p.call(x)
	case *ir.Assign:
		return p.assign(x)
	case *ir.IncDec:
		p.complete(ir.Elem(x.T))
		op, target := strings.Repeat(sign(x.Decrement), 2), p.same(x.Target)
		if x.Postfix {
			return value{target.at(precPostfix) + op, precPostfix, target.t}
		}
		return value{prefix(op, target), precUnary, target.t}
	case *ir.Conditional:
		return p.conditional(x)
	case *ir.Comma:
		first, second := p.discarded(x.X), p.exact(x.Y)
		return value{chain(first, precComma) + "," + layout.Fill + second.at(precAssign), precComma, second.t}
	case *ir.BlockExpr:
		return p.blockExpr(x)
	case *ir.SizeOf:
		return p.sizeOf(x)
	case *ir.OffsetOf:
		return p.offsetOf(x)
	case *ir.Builtin:
		return p.builtin(x)
	case *ir.VaPack:
		return p.vaPack(x)
	case *ir.MacroUse:
		return p.macroUse(x, p.same)
	case *ir.MacroArg:
		return p.macroArg(x)
	}
	panic(fmt.Sprintf("cannot print a %T", e))
}

func sign(minus bool) string {
	if minus {
		return "-"
	}
	return "+"
}

// prefix keeps "- -x" and "& &&x" from becoming other tokens.
func prefix(op string, v value) string {
	text := v.at(precUnary)
	if last := op[len(op)-1]; text[0] == last && last != '*' && last != '!' && last != '~' {
		return op + "(" + text + ")"
	}
	return op + text
}

// chain gives the left operand of an operator, which shares its group with those of the same level.
func chain(v value, prec int) string {
	if v.prec == prec {
		return v.text
	}
	return v.at(prec)
}

// discarded prints an expression whose value nobody reads.
func (p *printer) discarded(e ir.Expr) value {
	p.complete(e.Type())
	if cast, ok := e.(*ir.Cast); ok && cast.Implicit {
		return p.discarded(cast.X)
	}
	if v, ok := p.assertion(e); ok {
		return v
	}
	return p.same(e)
}

func (p *printer) variableRef(x *ir.VarRef) value {
	v := x.Var
	if v.Storage == ir.Global {
		if ir.IsArray(v.Type) {
			p.complete(v.Type) // for its declaration
		}
		return value{p.use(v), precPostfix, x.T}
	}
	if v.Passing != ir.ByValue {
		return value{"*" + p.nameOf(v), precUnary, x.T}
	}
	return value{p.nameOf(v), precPostfix, x.T}
}

func (p *printer) constantRef(x *ir.ConstRef) value {
	c := x.Const
	switch {
	case c.Enum != nil:
		p.need(need{symbol: c.Enum})
		if c.Int == int64(int32(c.Int)) && (c.Int >= 0 || c.Enum.Base.Signed) {
			return value{p.nameOf(c), precPostfix, ir.Int}
		}
		return value{p.nameOf(c), precPostfix, c.Enum.Base}
	case c.Origin != nil && !c.Origin.FunctionLike && p.system.declares(c.Origin):
		return value{p.use(c.Origin), precPostfix, x.T}
	case isEnumerator(c):
		return value{p.use(c), precPostfix, ir.Int}
	case p.constant:
		return p.exact(c.Value)
	}
	return value{p.use(c), precPostfix, ir.Qualify(x.T, ir.QualConst)}
}

func (p *printer) address(x *ir.AddressOf) value {
	if ir.IsFunc(x.X.Type()) && x.Implicit {
		function := p.same(x.X)
		return value{function.text, function.prec, x.T}
	}
	return value{prefix("&", p.same(x.X)), precUnary, x.T}
}

func (p *printer) unary(x *ir.Unary) value {
	switch x.Op {
	case ir.Not:
		return value{prefix("!", p.condition(x.X)), precUnary, ir.Int}
	case ir.Real, ir.Imag:
		return value{x.Op.String() + p.exact(x.X).at(precUnary), precUnary, x.T}
	default:
		return value{prefix(x.Op.String(), p.exact(x.X)), precUnary, x.T}
	}
}

var precedence = map[ir.Op]int{
	ir.Add: precSum, ir.Sub: precSum, ir.Mul: precProduct, ir.Div: precProduct, ir.Rem: precProduct,
	ir.And: precAnd, ir.Or: precOr, ir.Xor: precXor, ir.Shl: precShift, ir.Shr: precShift,
	ir.Eq: precEquality, ir.Ne: precEquality, ir.Lt: precRelation, ir.Le: precRelation, ir.Gt: precRelation,
	ir.Ge:         precRelation,
	ir.LogicalAnd: precLogicalAnd, ir.LogicalOr: precLogicalOr,
}

func (p *printer) binary(x *ir.Binary) value {
	var a, b value
	switch {
	case x.Op.IsLogical():
		a, b = p.condition(x.X), p.condition(x.Y)
	case x.Op.IsShift():
		a, b = p.exact(x.X), p.same(x.Y)
	case ir.IsPointer(x.X.Type()):
		a, b = p.same(x.X), p.same(x.Y)
		if !isNull(x.X) && !isNull(x.Y) && !assignable(a.t, b.t) && !assignable(b.t, a.t) {
			a, b = p.exactly(x.X, a), p.exactly(x.Y, b)
		}
	default:
		a, b = p.operands(x.X, x.Y)
	}
	prec, t := precedence[x.Op], x.T
	if ir.IsBool(t) {
		t = ir.Int
	}
	// Operands get the parentheses that compilers ask for, beyond those that the grammar needs.
	tight := prec + 1
	switch prec {
	case precLogicalOr:
		tight = precOr
	case precOr, precXor, precAnd, precShift:
		tight = precProduct
	case precEquality, precRelation:
		tight = precShift
	}
	left := a.at(tight)
	if a.prec == prec && !x.Op.IsComparison() {
		left = a.text
	}
	return value{left + layout.Fill + x.Op.String() + " " + b.at(tight), prec, t}
}

func (p *printer) member(x *ir.Member) value {
	if x.Field.Record.Vector {
		return value{p.same(x.X).at(precPostfix), precPostfix, x.T}
	}
	t := x.T
	if f := x.Field; f.BitField && f.Bits < 32 {
		t = ir.Int
	} else if f.BitField && f.Bits == 32 {
		t = ir.IntegerOfSize(4, ir.IsSigned(t))
	}
	if p.isTransparent(x.Field) && !p.muted {
		p.tagged[ir.RecordOf(x.T)] = true
	}
	name, object := p.nameOf(x.Field), x.X
	p.complete(object.Type())
	for path, inner := name, object; ; {
		outer, ok := ir.Strip(inner).(*ir.Member)
		if !ok {
			break
		}
		transparent := p.isTransparent(outer.Field)
		if !transparent && !p.system.declares(outer.Field.Record) {
			break
		}
		if transparent && inner == object {
			object = outer.X
		} else if !transparent {
			path = outer.Field.Name + "." + path
			if p.system.paths[path] != "" {
				// A system header may make a macro of a member's name, which then stands for the path to it.
				name, object = p.system.paths[path], outer.X
			}
		}
		inner = outer.X
		p.complete(inner.Type())
	}
	if deref, ok := object.(*ir.Deref); ok {
		return value{p.exact(deref.X).at(precPostfix) + "->" + name, precPostfix, t}
	}
	return value{p.same(object).at(precPostfix) + "." + name, precPostfix, t}
}

func (p *printer) call(x *ir.Call) value {
	if f := x.Callee(); f != nil && isSpelledInPlace(f) {
		return p.inPlace(x)
	}
	sig := x.Signature()
	p.complete(sig.Result)
	callee := p.exact(x.Func).at(precPostfix)
	args := p.callArguments(x, func(i int) string {
		arg := x.Args[i]
		p.complete(arg.Type())
		if _, borrowed := arg.(*ir.Borrow); borrowed {
			return p.same(arg).text
		} else if i < len(sig.Params) {
			return p.assigned(arg)
		}
		return p.promoted(arg).at(precAssign)
	})
	return value{callee + layout.List("(", args, ")"), precPostfix, x.T}
}

// promoted prints an argument that has no parameter.
func (p *printer) promoted(e ir.Expr) value {
	v := p.same(e)
	if ir.IsPointer(v.t) && ir.IsPointer(e.Type()) || ir.BasicOf(v.t) == ir.Float && ir.BasicOf(e.Type()) == ir.Double {
		return v
	}
	return p.exactly(e, v)
}

func (p *printer) assign(x *ir.Assign) value {
	p.complete(x.T)
	if t := x.Target.Type(); ir.IsArray(t) || hasConstMember(t) {
		return p.copyInto(p.same(x.Target), x.Value)
	}
	target := p.same(x.Target)
	var right string
	switch {
	case x.Op == ir.OpNone:
		right = p.assigned(x.Value)
	case x.Op.IsShift() || ir.IsPointer(x.T):
		p.complete(ir.Elem(x.T))
		right = p.same(x.Value).at(precAssign)
	default:
		v := p.unconverted(x.Value)
		if !meetIn(x.Compute, target.t, v.t) {
			v = p.raise(x.Value, v)
		}
		right = v.at(precAssign)
	}
	return value{target.at(precUnary) + " " + x.Op.String() + "=" + layout.Hang + right, precAssign, target.t}
}

func hasConstMember(t ir.Type) bool {
	for ir.IsArray(t) {
		t = ir.Elem(t)
	}
	if r := ir.RecordOf(t); r != nil {
		for _, f := range r.Fields {
			if ir.QualsOf(f.Type)&ir.QualConst != 0 || hasConstMember(f.Type) {
				return true
			}
		}
	}
	return false
}

// copyInto stores what C can initialise but not assign.
func (p *printer) copyInto(target value, e ir.Expr) value {
	t := ir.Unqualified(e.Type())
	var from value
	switch _, text := ir.Strip(e).(*ir.StringLit); {
	case text:
		from = p.compoundLiteral(t, e)
	case ir.IsArray(t):
		from = p.same(e)
	default:
		from = p.compoundLiteral(&ir.Array{Elem: t, Len: 1}, &ir.InitList{
			ExprInfo: ir.At(e.Position(), &ir.Array{Elem: t, Len: 1}), Elems: []*ir.InitElem{{Value: e}},
		})
	}
	args := []string{
		"(void *)" + prefix("&", target), "(void *)" + from.at(precUnary), strconv.FormatInt(ir.Size(t), 10),
	}
	return value{"*(" + p.typeName(ir.PointerTo(t)) + ")__builtin_memmove" + layout.List("(", args, ")"), precUnary, t}
}

func (p *printer) conditional(x *ir.Conditional) value {
	p.complete(x.T)
	test, t := p.condition(x.Cond), x.T
	var a, b value
	if ir.IsArithmetic(t) {
		a, b = p.operands(x.Then, x.Else)
		t = ir.Promoted(t)
	} else {
		a, b = p.same(x.Then), p.same(x.Else)
	}
	switch {
	case !ir.IsPointer(t):
	case isNull(x.Then):
		t = b.t
	case isNull(x.Else):
		t = a.t
	default:
		a, b = p.exactly(x.Then, a), p.exactly(x.Else, b)
		t = ir.PointerTo(ir.Qualify(ir.Elem(a.t), ir.QualsOf(ir.Elem(b.t))))
	}
	text := test.at(precLogicalOr) + layout.Space + "? " + a.at(precLogicalOr) + layout.Space + ": " +
		chain(b, precConditional)
	return value{text, precConditional, t}
}

func (p *printer) blockExpr(x *ir.BlockExpr) value {
	t := x.T
	body := p.w.Capture(func() {
		p.statements(x.Body.Stmts, x.Value != nil)
		if x.Value != nil {
			v := p.exact(x.Value)
			t = v.t
			if ir.BitFieldOf(x.Value) != nil {
				v = p.castTo(t, v)
			}
			p.w.Line(v.text + ";")
		}
	})
	text := layout.Block("({", []string{body}, "})")
	if x.Value == nil {
		return value{"(void)" + text, precUnary, t}
	}
	return value{text, precPostfix, t}
}

func (p *printer) sizeOf(x *ir.SizeOf) value {
	p.complete(x.Of)
	if x.Alignment {
		return value{"_Alignof(" + p.typeName(x.Of) + ")", precPostfix, x.T}
	}
	if x.Operand == nil || !ir.Identical(x.Operand.Type(), x.Of) || ir.Contains(x.Operand, p.hidesItsSize) {
		return value{"sizeof(" + p.typeName(x.Of) + ")", precUnary, x.T}
	}
	operand := p.same(x.Operand).text
	if ir.IsNode[*ir.MacroArg](x.Operand) && strings.HasPrefix(operand, "("+hole) {
		return value{"sizeof" + operand, precUnary, x.T}
	}
	return value{"sizeof(" + operand + ")", precUnary, x.T}
}

// hidesItsSize tells whether n is a variable that sizeof cannot name here. Another file may know a global array only
// without its length.
func (p *printer) hidesItsSize(n ir.Node) bool {
	ref, ok := n.(*ir.VarRef)
	return ok && (!ir.Identical(ref.Var.Type, ref.T) || ref.Var.External || p.nameOf(ref.Var) == "" ||
		ref.Var.Storage != ir.Global && p.function == nil || ref.Var == p.initialising)
}

func (p *printer) offsetOf(x *ir.OffsetOf) value {
	f := x.Field
	if p.system.declares(f.Record) && (f.Anonymous || f.Record.Invented || p.macros[f.Name]) {
		return p.typedInteger(ir.NewInt(x.Pos, x.T, f.Offset))
	}
	if p.isTransparent(f) && !p.muted {
		p.tagged[ir.RecordOf(f.Type)] = true
	}
	p.complete(f.Record)
	return value{
		p.standard(stddef, "offsetof", "__builtin_offsetof") + "(" + p.typeName(f.Record) + ", " + p.nameOf(f) + ")",
		precPostfix, x.T,
	}
}
