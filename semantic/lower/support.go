package lower

import (
	"math/big"
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// nowhere is the place of code that has no counterpart in the source.
var nowhere source.Pos

// rewrite applies hook to every expression of the program, children first.
func (l *lowering) rewrite(hook func(ir.Expr) ir.Expr) {
	l.rewriteData(hook)
	for f := range l.program.Funcs {
		ir.Rewriter{Expr: hook}.Symbol(f)
	}
}

// rewriteData is rewrite for what lies outside function bodies.
func (l *lowering) rewriteData(hook func(ir.Expr) ir.Expr) {
	r := ir.Rewriter{Expr: hook}
	for s := range l.program.Symbols {
		if _, function := s.(*ir.Func); !function {
			r.Symbol(s)
		}
	}
	for _, array := range l.program.Bounds {
		if array.LenExpr != nil {
			array.LenExpr = r.Rewrite(array.LenExpr)
		}
	}
}

// walk visits every node of the program, parents first.
func (l *lowering) walk(visit func(ir.Node)) {
	for s := range l.program.Symbols {
		for root := range ir.Roots(s) {
			ir.Walk(root, func(n ir.Node) bool { visit(n); return true })
		}
	}
}

// expandDecls replaces each defining declaration by the list that expand gives for it; nil keeps it.
func (l *lowering) expandDecls(expand func(d *ir.Decl) []*ir.Decl) {
	for _, m := range l.program.Modules {
		decls := make([]*ir.Decl, 0, len(m.Decls))
		for _, d := range m.Decls {
			var list []*ir.Decl
			if d.Defines && d.Symbol != nil {
				list = expand(d)
			}
			for _, added := range list {
				added.Symbol.Info().Module = m
			}
			if list == nil {
				list = []*ir.Decl{d}
			}
			decls = append(decls, list...)
		}
		m.Decls = decls
	}
}

// beside makes the declaration of a new symbol that stands next to d.
func beside(d *ir.Decl, s ir.Symbol) *ir.Decl {
	return &ir.Decl{Pos: d.Pos, Symbol: s, Defines: true, Comments: ir.Comments{BlankBefore: true}}
}

// supportSymbol gives the symbol of this name in the module of things that lowering adds, and makes it on first
// use. Only program steps may call it.
func (l *lowering) supportSymbol(name string, create func() ir.Symbol) ir.Symbol {
	p := l.program
	if p.Support == nil {
		p.Support = &ir.Module{Name: "c_support", Header: true}
		p.Modules = slices.Insert(slices.Clone(p.Modules), min(1, len(p.Modules)), p.Support)
	}
	for s := range p.Support.Symbols {
		if s.Info().Name == name {
			return s
		}
	}
	s := create()
	p.Support.Add(s)
	return s
}

// supportFunc is supportSymbol for a function, whose parameters and body write makes.
func (l *lowering) supportFunc(name string, result ir.Type, write func(r *routine)) *ir.Func {
	return l.supportSymbol(name, func() ir.Symbol {
		r := newRoutine(name, result)
		write(r)
		return r.Func
	}).(*ir.Func)
}

// typeWord gives a type's name as part of an identifier.
func typeWord(t ir.Type) string {
	if record := ir.RecordOf(t); record != nil {
		return record.Name
	}
	if basic := ir.BasicOf(t); basic == ir.CharUnsigned {
		t = ir.UChar
	} else if basic != nil {
		t = basic
	}
	return strings.ToLower(strings.NewReplacer("unsigned ", "u", " _", "_", " ", "_", "_", "").Replace(
		ir.Spell(ir.Under(t), "")))
}

// routine writes a small function. It and the functions below copy the expressions that they are given, so one
// may be used many times, and they convert operands as C would.
type routine struct{ *ir.Func }

func newRoutine(name string, result ir.Type) *routine {
	return &routine{&ir.Func{
		SymbolInfo: ir.SymbolInfo{Name: name, Invented: true},
		Linkage:    ir.Linkage{Defined: true},
		Type:       &ir.Signature{Result: result},
		Body:       ir.NewBlock(nowhere),
		Inline:     true,
	}}
}

func (r *routine) param(name string, t ir.Type) ir.Expr {
	v := ir.NewTemp(nowhere, name, t)
	v.Storage = ir.Parameter
	r.Params = append(r.Params, v)
	r.Type.Params = append(r.Type.Params, ir.Param{Name: name, Type: v.Type})
	return ir.Ref(nowhere, v)
}

func (r *routine) add(list ...ir.Stmt) { r.Body.Stmts = append(r.Body.Stmts, list...) }

func (r *routine) local(name string, t ir.Type, init ir.Expr) ir.Expr {
	v := ir.NewTemp(nowhere, name, t)
	r.add(declaration(nowhere, v, as(init, t)))
	return ir.Ref(nowhere, v)
}

func (r *routine) result(x ir.Expr) ir.Stmt { return &ir.Return{Value: as(x, r.Type.Result)} }

func number(value int64) ir.Expr { return ir.NewInt(nowhere, ir.Int, value) }

func floatLiteral(pos source.Pos, t ir.Type, value *big.Float) *ir.FloatLit {
	lit := &ir.FloatLit{ExprInfo: ir.At(pos, t)}
	lit.Value, _ = value.Float64()
	if ir.BasicOf(t) == ir.LongDouble && !value.IsInf() {
		lit.Exact = new(big.Float).SetPrec(64).Set(value)
	}
	return lit
}

func as(x ir.Expr, t ir.Type) ir.Expr { return ir.Convert(ir.Clone(x), t) }

// apply applies op to x and each of the others in turn.
func apply(op ir.Op, x ir.Expr, others ...ir.Expr) ir.Expr {
	for _, y := range others {
		switch {
		case op.IsLogical() || ir.IsBool(x.Type()) && ir.IsBool(y.Type()):
			x = ir.NewBinary(op, as(x, ir.Bool), as(y, ir.Bool))
		case op.IsShift():
			x = ir.NewBinary(op, as(x, ir.Promoted(x.Type())), ir.Clone(y))
		default:
			t := ir.Common(x.Type(), y.Type())
			x = ir.NewBinary(op, as(x, t), as(y, t))
		}
	}
	return x
}

func negated(x ir.Expr) ir.Expr {
	return &ir.Unary{ExprInfo: ir.At(x.Position(), ir.Unqualified(x.Type())), Op: ir.Neg, X: ir.Clone(x)}
}

func set(target, value ir.Expr) ir.Stmt {
	return ir.Do(ir.NewAssign(ir.Clone(target), ir.Clone(value)))
}

func when(cond ir.Expr, then ...ir.Stmt) *ir.If { return ifThen(ir.Clone(cond), then...) }

func otherwise(branch *ir.If, list ...ir.Stmt) *ir.If {
	branch.Else = ir.NewBlock(branch.Pos, list...)
	return branch
}

func part(x ir.Expr, f *ir.Field) ir.Expr { return ir.NewMember(ir.Clone(x), f) }

func element(x ir.Expr, at int64) ir.Expr {
	return &ir.Index{
		ExprInfo: ir.At(x.Position(), ir.Elem(x.Type())), X: ir.Clone(x), At: ir.NewInt(x.Position(), ir.Int, at),
	}
}

func builtin(pos source.Pos, op ir.BuiltinOp, t ir.Type, args ...ir.Expr) *ir.Builtin {
	return &ir.Builtin{ExprInfo: ir.At(pos, t), Builtin: op, Args: args}
}

// reinterpreted gives the object of type t that lies where the lvalue x does.
func reinterpreted(x ir.Expr, t ir.Type) ir.Expr {
	return ir.NewDeref(&ir.Cast{ExprInfo: ir.At(x.Position(), ir.PointerTo(t)), X: ir.NewAddress(x)})
}

func andThen(first, second ir.Expr) ir.Expr {
	return &ir.Comma{ExprInfo: ir.At(first.Position(), ir.Unqualified(second.Type())), X: first, Y: second}
}

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }
