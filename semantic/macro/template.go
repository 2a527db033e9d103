package macro

import (
	"slices"

	"xlate/semantic/ir"
)

// Each invocation gets a function that is cut from its own expansion, and invocations share a function only
// where theirs are equal. So no invocation relies on what holds for another.

// cutter copies the body of a site, with parameters in its holes.
type cutter struct {
	*site
	params map[*hole]*ir.Var
	exit   func(ir.Stmt) ir.Stmt // what replaces a jump out of the body
}

// cut gives a function without a body or a result yet, and the cutter for its body.
func (s *site) cut() (*ir.Func, *cutter) {
	f := newFunction(s.use.Macro)
	c := &cutter{site: s, params: map[*hole]*ir.Var{}}
	for _, h := range s.holes {
		c.params[h] = addParameter(f, h.name, h.typ)
	}
	return f, c
}

func madeFrom(m *ir.Macro) ir.SymbolInfo {
	return ir.SymbolInfo{Name: m.Name, Pos: m.Pos, System: m.System, Origin: m}
}

func newFunction(m *ir.Macro) *ir.Func {
	return &ir.Func{
		SymbolInfo: madeFrom(m), Linkage: ir.Linkage{Defined: true}, Type: &ir.Signature{Result: ir.Void}, Inline: true,
	}
}

func addParameter(f *ir.Func, name string, t ir.Type) *ir.Var {
	if name == "" || name == "__VA_ARGS__" {
		name = "arg"
	}
	v := &ir.Var{SymbolInfo: ir.SymbolInfo{Name: name, Pos: f.Pos}, Type: t, Storage: ir.Parameter}
	f.Params, f.Type.Params = append(f.Params, v), append(f.Type.Params, ir.Param{Name: name, Type: t})
	return v
}

func (c *cutter) expr(parent ir.Node, e ir.Expr) ir.Expr {
	if h := c.holeFor(e); h != nil {
		ref := ir.Ref(e.Position(), c.params[h])
		if h.byAddress {
			return ir.NewDeref(ref)
		}
		return ref
	}
	switch x := e.(type) {
	case *ir.MacroArg:
		if x.Param < len(x.Use.Args) && x.Use.Args[x.Param].Derived == ir.Measured {
			return c.expr(parent, x.X) // an outer invocation would pass this size, which never varies here
		}
	case *ir.SizeOf:
		if ref, ok := x.Operand.(*ir.VarRef); !ok || !c.locals[ref.Var] && ref.Var.Storage != ir.Global {
			x.Operand = nil
		}
		return x
	case *ir.Cast:
		if h := c.holeFor(x.X); h != nil && !h.byAddress {
			promotedCount := x.Implicit && isCount(parent, x) && ir.IsInteger(h.typ) && ir.Size(h.typ) >= ir.Int.Size
			x.X = c.expr(x, x.X)
			if promotedCount || ir.Identical(h.typ, x.T) {
				return x.X
			}
			return x
		}
	}
	c.children(e)
	if test, ok := e.(*ir.Binary); ok {
		if null, ok := test.Y.(*ir.Null); ok {
			null.T = ir.Unqualified(test.X.Type()) // the parameter may have gained a const
		}
	}
	return tidy(e)
}

// copyOfBody leaves out what is in the arguments, which may be far larger than the rest.
func (c *cutter) copyOfBody() ir.Node {
	contents := map[*ir.MacroArg]ir.Expr{}
	ir.Walk(c.body, func(n ir.Node) bool {
		arg, ok := n.(*ir.MacroArg)
		if ok && c.holeFor(arg) != nil && isMark(arg.X) {
			contents[arg], arg.X = arg.X, ir.ZeroOf(arg.Pos, arg.T)
		}
		_, measures := n.(*ir.SizeOf)
		return !measures && (!ok || c.holeFor(arg) == nil)
	})
	body := ir.Clone(c.body)
	for arg, x := range contents {
		arg.X = x
	}
	return body
}

func (c *cutter) children(n ir.Node) {
	ir.Editor{Expr: func(e ir.Expr) ir.Expr { return c.expr(n, e) }, Stmts: c.stmts}.Children(n)
}

func (c *cutter) stmts(list []ir.Stmt) []ir.Stmt {
	list = ir.Code(list)
	for i, s := range list {
		if c.isExit(s) {
			list[i] = c.exit(s)
		} else {
			c.children(s)
		}
	}
	return list
}

// value gives the function the body of a site that is an expression.
func (c *cutter) value(f *ir.Func, shape shape) {
	e := c.expr(nil, c.copyOfBody().(ir.Expr))
	f.Body = ir.NewBlock(f.Pos)
	if shape == place {
		e = ir.NewAddress(e)
	}
	f.Body.Stmts, e = leadingStatements(nil, e)
	switch {
	case e == nil:
	case shape == procedure:
		f.Body.Stmts = append(f.Body.Stmts, ir.Do(e))
	default:
		f.Type.Result = ir.Unqualified(e.Type())
		isSize := func(h *hole) bool { return c.isDerived(h) && h.typ == c.sizeType }
		if f.Type.Result == ir.SizeType && slices.ContainsFunc(c.holes, isSize) {
			f.Type.Result = c.sizeType
		}
		f.Body.Stmts = append(f.Body.Stmts, returning(f, e))
	}
}

// leadingStatements appends what commas and statement expressions run before the value of e, which may be nil.
func leadingStatements(out []ir.Stmt, e ir.Expr) ([]ir.Stmt, ir.Expr) {
	switch x := e.(type) {
	case *ir.Comma:
		out, first := leadingStatements(out, x.X)
		if first != nil && ir.HasEffects(first) {
			out = append(out, ir.Do(first))
		}
		return leadingStatements(out, x.Y)
	case *ir.BlockExpr:
		return leadingStatements(append(out, x.Body.Stmts...), x.Value)
	}
	return out, e
}

func returning(f *ir.Func, value ir.Expr) ir.Stmt {
	return &ir.Return{StmtInfo: ir.StmtInfo{Pos: f.Pos}, Value: value}
}

// statements gives the function the body of a site that is statements. When the body may jump out, the function
// tells whether it would have. When it always does, at its end, the jump is left out.
func (c *cutter) statements(f *ir.Func) (alwaysExits bool) {
	list := ir.Code(c.copyOfBody().(*ir.Block).Stmts)
	if len(list) == 1 {
		if block, ok := list[0].(*ir.Block); ok && block.Label == nil {
			list = ir.Code(block.Stmts)
		}
	}
	alwaysExits = len(c.exits) == 1 && c.isExit(list[len(list)-1])
	if alwaysExits {
		list = list[:len(list)-1]
	}
	c.exit = func(ir.Stmt) ir.Stmt { return returning(f, ir.NewBool(f.Pos, true)) }
	list = c.stmts(list)
	if len(c.exits) > 0 && !alwaysExits {
		f.Type.Result, list = ir.Bool, endInFalse(f, list)
	}
	f.Body = ir.NewBlock(f.Pos, list...)
	return alwaysExits
}

// endInFalse appends `return false`, and shortens `if (test) return true; return false;`.
func endInFalse(f *ir.Func, list []ir.Stmt) []ir.Stmt {
	last := len(list) - 1
	if test, ok := list[last].(*ir.If); ok && test.Else == nil && len(test.Then.Stmts) == 1 {
		if _, returns := test.Then.Stmts[0].(*ir.Return); returns {
			return append(list[:last], returning(f, test.Cond))
		}
	}
	return append(list, returning(f, ir.NewBool(f.Pos, false)))
}

// sameDefinition tells whether two constants or functions made from one macro can be one.
func sameDefinition(a, b ir.Symbol) bool {
	switch x := a.(type) {
	case *ir.Const:
		y, ok := b.(*ir.Const)
		if ok && ir.TextOf(x.Value) != nil && ir.TextOf(y.Value) != nil { // however it is joined
			return ir.Identical(x.Type, y.Type) && ir.TextOf(x.Value).Value == ir.TextOf(y.Value).Value
		}
		return ok && ir.Equal(x.Value, y.Value)
	case *ir.Func:
		y, ok := b.(*ir.Func)
		if !ok || !ir.Identical(x.Type, y.Type) || x.LinkName != y.LinkName {
			return false
		}
		return !x.Defined || sameBody(x, y)
	}
	return false
}

func sameBody(a, b *ir.Func) bool {
	twin, taken := map[ir.Symbol]ir.Symbol{}, map[ir.Symbol]bool{}
	pair := func(x, y ir.Symbol) bool {
		if !isLocal(x) || !isLocal(y) {
			return x == y
		}
		if twin[x] == nil && !taken[y] && sameStorage(x, y) {
			twin[x], taken[y] = y, true
		}
		return twin[x] == y
	}
	return slices.EqualFunc(a.Params, b.Params, func(x, y *ir.Var) bool { return pair(x, y) }) &&
		(&ir.Matcher{Symbol: pair}).Equal(a.Body, b.Body)
}

func isLocal(s ir.Symbol) bool {
	v, isVar := s.(*ir.Var)
	_, isLabel := s.(*ir.Label)
	return isLabel || isVar && v.Storage != ir.Global
}

// sameStorage compares what ir.Identical leaves out.
func sameStorage(a, b ir.Symbol) bool {
	x, isVar := a.(*ir.Var)
	y, bothVars := b.(*ir.Var)
	if !isVar || !bothVars {
		return isVar == bothVars
	}
	return x.Name == y.Name && x.Align == y.Align && ir.Identical(x.Type, y.Type) &&
		ir.QualsOf(x.Type) == ir.QualsOf(y.Type) &&
		(!ir.IsPointer(x.Type) || ir.Align(ir.Elem(x.Type)) == ir.Align(ir.Elem(y.Type)))
}
