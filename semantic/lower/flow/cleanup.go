package flow

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// cleaner writes out the calls of attribute cleanup.
type cleaner struct {
	live []*ir.Var               // the variables in scope that have a cleanup, outermost first
	at   map[*ir.Label][]*ir.Var // those in scope at each place that a jump can name
	// writing is false on the first trip, which only fills at.
	writing bool
}

// CallCleanups writes out the calls of attribute cleanup at every way out of a variable's scope.
func CallCleanups(_ *pass.Lowering, f *ir.Func) {
	var vars []*ir.Var
	ir.Walk(f.Body, func(n ir.Node) bool {
		if declare, ok := n.(*ir.Declare); ok && declare.Var.Cleanup != nil {
			vars = append(vars, declare.Var)
		}
		return true
	})
	if vars == nil {
		return
	}
	ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		if loop, ok := s.(*ir.For); ok && slices.ContainsFunc(loop.Init, hasCleanup) {
			s, loop.Init = ir.NewBlock(loop.Pos, append(loop.Init, loop)...), nil
		}
		return append(out, s)
	}}.Symbol(f)
	c := &cleaner{at: map[*ir.Label][]*ir.Var{}}
	for _, c.writing = range []bool{false, true} {
		f.Body.Stmts = c.scope(f.Body.Stmts)
	}
	for _, v := range vars {
		v.Cleanup = nil
	}
}

func hasCleanup(s ir.Stmt) bool {
	declare, ok := s.(*ir.Declare)
	return ok && declare.Var.Cleanup != nil
}

func (c *cleaner) scope(list []ir.Stmt) []ir.Stmt {
	outer := c.live
	var out []ir.Stmt
	for _, s := range list {
		if label := ir.LabelOf(s); label != nil {
			c.at[label] = c.live
		}
		ir.Editor{Expr: c.expr, Stmts: c.scope}.Children(s)
		switch s := s.(type) {
		case *ir.Declare:
			if s.Var.Cleanup != nil {
				c.live = append(slices.Clone(c.live), s.Var)
			}
		case *ir.Mark:
			c.at[s.Label] = c.live
		case *ir.Break:
			out = c.leave(out, c.at[s.Label])
		case *ir.Continue:
			out = c.leave(out, c.at[s.Label])
		case *ir.Goto:
			out = c.leave(out, c.at[s.Label])
		case *ir.Return:
			if c.writing && len(c.live) > 0 && s.Value != nil && !ir.IsLiteral(s.Value) {
				out = keepResult(out, &s.Value)
			}
			out = c.leave(out, nil)
		}
		out = append(out, s)
	}
	if code := ir.Code(list); len(code) > 0 {
		switch code[len(code)-1].(type) {
		case *ir.Break, *ir.Continue, *ir.Goto, *ir.Return:
		default:
			out = c.leave(out, outer)
		}
	}
	c.live = outer
	return out
}

func (c *cleaner) expr(x ir.Expr) ir.Expr {
	if block, ok := x.(*ir.BlockExpr); ok && !c.writing && block.Value != nil &&
		slices.ContainsFunc(block.Body.Stmts, hasCleanup) {
		block.Body.Stmts = keepResult(block.Body.Stmts, &block.Value)
	}
	ir.Editor{Expr: c.expr, Stmts: c.scope}.Children(x)
	return x
}

func keepResult(out []ir.Stmt, value *ir.Expr) []ir.Stmt {
	v := ir.NewTemp((*value).Position(), "result", (*value).Type())
	out = append(out, build.Declaration(v.Pos, v, *value))
	*value = ir.Ref(v.Pos, v)
	return out
}

// leave appends the cleanups of the live variables that do not stay, innermost first.
func (c *cleaner) leave(out []ir.Stmt, staying []*ir.Var) []ir.Stmt {
	for _, v := range slices.Backward(c.live) {
		if c.writing && !slices.Contains(staying, v) {
			address := ir.NewAddress(ir.Ref(v.Pos, v))
			if params := v.Cleanup.Type.Params; len(params) > 0 {
				address = ir.Convert(address, params[0].Type)
			}
			out = append(out, ir.Do(ir.NewCall(v.Pos, v.Cleanup, address)))
		}
	}
	return out
}
