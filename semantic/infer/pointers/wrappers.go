package pointers

import (
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/libc"
)

// wrapper is a function such as xmalloc, which hands its arguments to malloc, calloc or realloc, and ends the program
// if that fails. Where its result is owned, the target allocates, and calls only the part that handles the failure.
type wrapper struct {
	*ir.Func
	wraps   string
	test    *ir.If
	size    *ir.Var // the parameter that the handling names, or nil
	handler *ir.Func
}

// wrapperOf gives nil unless f, which may be nil, has that shape.
func (m *model) wrapperOf(f *ir.Func) *wrapper {
	if m.bodies[f] == nil || !ir.IsDataPointer(f.Type.Result) || !ir.IsVoid(ir.Elem(f.Type.Result)) || f.Weak {
		return nil
	}
	if _, known := m.wrappers[f]; !known {
		m.wrappers[f] = recogniseWrapper(f)
	}
	return m.wrappers[f]
}

func recogniseWrapper(f *ir.Func) *wrapper {
	code := slices.DeleteFunc(slices.Clone(ir.Code(f.Body.Stmts)), func(s ir.Stmt) bool {
		d, ok := s.(*ir.Declare)
		return ok && d.Init == nil
	})
	if len(code) != 3 {
		return nil
	}
	block, value := ir.WholeAssignment(code[0])
	if d, ok := code[0].(*ir.Declare); ok {
		block, value = d.Var, d.Init
	}
	test, _ := code[1].(*ir.If)
	end, _ := code[2].(*ir.Return)
	if block == nil || ir.IsStatic(block) || test == nil || end == nil || test.Else != nil ||
		!ir.RefersTo(ir.WithoutPointerCasts(end.Value), block) || !endsProgram(test.Then, maxEndingCalls) {
		return nil
	}
	made, _ := ir.WithoutPointerCasts(value).(*ir.Call)
	tested, holdsIfNull := nullTest(test.Cond)
	if tested != block || !holdsIfNull || made == nil || !passesOn(f, made) || ir.Mentions(test.Then, block) > 0 {
		return nil
	}
	w := &wrapper{Func: f, wraps: made.Callee().Name, test: test}
	for i, param := range f.Params {
		if ir.Mentions(test.Then, param) == 0 {
			continue
		}
		if w.wraps == "calloc" || i < len(f.Params)-1 {
			return nil
		}
		w.size = param
	}
	return w
}

func passesOn(f *ir.Func, made *ir.Call) bool {
	return libc.OfCall(made) != nil && slices.Contains(names("malloc calloc realloc"), made.Callee().Name) &&
		slices.EqualFunc(made.Args, f.Params, func(arg ir.Expr, param *ir.Var) bool {
			return ir.RefersTo(ir.WithoutCasts(arg), param) && ir.Size(arg.Type()) == ir.Size(param.Type)
		})
}

// maxEndingCalls is how many functions may lie between a wrapper and its call of exit.
const maxEndingCalls = 2

func endsProgram(b *ir.Block, calls int) bool {
	last := ir.LastCode(b.Stmts)
	if last < 0 || b.Label != nil || ir.HasNode[*ir.Return](b) || !ir.IsNode[*ir.ExprStmt](b.Stmts[last]) {
		return false
	}
	x := b.Stmts[last].(*ir.ExprStmt).X
	call, _ := x.(*ir.Call)
	return cfg.NeverReturns(x) || calls > 0 && call != nil && call.Callee() != nil && call.Callee().Body != nil &&
		!call.Callee().Weak && endsProgram(call.Callee().Body, calls-1)
}

// declareHandlers makes the functions that splitWrappers fills.
func (m *model) declareHandlers() {
	for _, f := range m.live {
		if f.allocation == nil || f.allocation.wrapper == nil || !f.destination().isSafe() {
			continue
		}
		if w := f.allocation.wrapper; w.handler == nil {
			r := build.NewRoutine(w.Name+"_failed", ir.Void)
			if w.size != nil {
				r.Param(w.size.Name, w.size.Type)
			}
			r.Inline, r.Pos, r.Module, w.handler = false, w.Pos, w.Module, r.Func
		}
	}
}

// checked makes the call of a wrapper from an allocation that may fail. count is nil for one object.
func (a *applier) checked(w *wrapper, made, count ir.Expr, want *ir.Pointer) ir.Expr {
	args := []ir.Expr{made}
	if pos := made.Position(); w.size != nil {
		var size ir.Expr = ir.NewInt(pos, w.size.Type, ir.FixedSize(want.Elem))
		if count != nil {
			size = ir.NewBinary(ir.Mul, ir.Convert(ir.Clone(count), w.size.Type), size)
		}
		args = append(args, ir.Convert(size, w.size.Type))
	}
	handler := &ir.FuncRef{ExprInfo: ir.At(made.Position(), w.handler.Type), Func: w.handler}
	return fitted(runtimeCall("checked", optionally(want, false), append(args, handler)...), want)
}

// splitWrappers moves the handling of failure into the handlers, and drops the wrappers that nothing calls any more.
func (m *model) splitWrappers() {
	split := map[ir.Symbol]*wrapper{}
	for f, w := range m.wrappers {
		if w != nil && w.handler != nil {
			split[f] = w
		}
	}
	if len(split) == 0 {
		return
	}
	named := map[*ir.Func]bool{}
	m.program.Walk(func(n ir.Node) {
		if ref, ok := n.(*ir.FuncRef); ok {
			named[ref.Func] = true
		}
	})
	m.program.ExpandDecls(func(d *ir.Decl) []*ir.Decl {
		w := split[d.Symbol]
		if w == nil {
			return nil
		}
		var args []ir.Expr
		w.handler.Body = w.test.Then
		if w.size != nil {
			rename(w.handler.Body, w.size, w.handler.Params[0])
			args = append(args, ir.Ref(w.test.Pos, w.size))
		}
		w.test.Then = ir.NewBlock(w.test.Pos, ir.Do(ir.NewCall(w.test.Pos, w.handler, args...)))
		if named[w.Func] || w.Exported {
			return []*ir.Decl{d, build.Beside(d, w.handler)}
		}
		d.Symbol = w.handler
		return []*ir.Decl{d}
	})
	for _, module := range m.program.Modules {
		module.Decls = slices.DeleteFunc(module.Decls, func(d *ir.Decl) bool {
			w := split[d.Symbol]
			return w != nil && !named[w.Func] && !w.Exported // a prototype
		})
	}
}
