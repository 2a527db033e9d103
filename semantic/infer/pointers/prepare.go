package pointers

import (
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/ir"
)

// passByAddress turns reference parameters back into pointers, so that one proof covers all.
func passByAddress(p *ir.Program) {
	pointers := map[*ir.Var]bool{}
	for f := range p.Funcs {
		if !slices.ContainsFunc(f.Params, func(v *ir.Var) bool { return v.Passing != ir.ByValue }) {
			continue
		}
		for _, param := range f.Params {
			if param.Passing != ir.ByValue {
				param.Type, param.Passing, pointers[param] = ir.PointerTo(param.Type), ir.ByValue, true
			}
		}
		updateSignature(f, f.Type.Result)
	}
	if len(pointers) == 0 {
		return
	}
	p.Rewrite(func(e ir.Expr) ir.Expr {
		switch x := e.(type) {
		case *ir.FuncRef:
			x.T = x.Func.Type
		case *ir.VarRef:
			if pointers[x.Var] {
				return ir.NewDeref(ir.Ref(x.Pos, x.Var))
			}
		case *ir.Borrow:
			return ir.NewAddress(x.X)
		case *ir.Call:
			for i, param := range x.Signature().Params {
				if ir.IsPointer(param.Type) {
					x.Args[i] = ir.Convert(x.Args[i], param.Type)
				}
			}
		}
		return e
	})
}

// updateSignature gives f a type of its own with this result and its parameters as they are now.
func updateSignature(f *ir.Func, result ir.Type) {
	f.Type = &ir.Signature{Result: result}
	for _, p := range f.Params {
		f.Type.Params = append(f.Type.Params, ir.Param{Name: p.Name, Type: p.Type, Passing: p.Passing})
	}
}

// callsIn gives the calls that name their functions, and counts how often each function is named at all.
func callsIn(p *ir.Program) (calls []*ir.Call, uses map[*ir.Func]int) {
	uses = map[*ir.Func]int{}
	p.Walk(func(n ir.Node) {
		if ref, ok := n.(*ir.FuncRef); ok {
			uses[ref.Func]++
		} else if call, ok := n.(*ir.Call); ok && call.Callee() != nil {
			calls = append(calls, call)
		}
	})
	return calls, uses
}

// typeParameters gives its true type to each pointer to void that is only given one type, and only taken for that.
func typeParameters(p *ir.Program, all []*ir.Call, uses map[*ir.Func]int) {
	calls := map[*ir.Func][]*ir.Call{}
	for _, call := range all {
		f := call.Callee()
		if f.Body != nil && len(call.Args) == len(f.Params) && slices.ContainsFunc(f.Params, pointsToAnything) {
			calls[f] = append(calls[f], call)
		}
	}
	for changed := true; changed; {
		changed = false
		for f := range p.Funcs {
			if calls[f] == nil || len(calls[f]) != uses[f] || f.Exported || f.Weak || f.Interposes || f.IsPlaced() ||
				f.Entry != nil || f.Type.Variadic || f.Assembly != nil || isUntyped(f.Type.Result) {
				continue
			}
			for i, param := range f.Params {
				if !pointsToAnything(param) || param.Assigned || param.AddressTaken {
					continue
				}
				if elem := givenType(calls[f], i); elem != nil && isOnlyTakenFor(f, param, elem) {
					retypeParameter(f, i, rawTo(elem, !ir.IsConst(ir.Elem(param.Type))), calls[f])
					changed = true
				}
			}
		}
	}
}

func isUntyped(t ir.Type) bool { return ir.IsPointer(t) && ir.IsVoid(ir.Elem(t)) }

func pointsToAnything(v *ir.Var) bool { return isUntyped(v.Type) }

// beforeVoid gives a pointer as it was before it became one to void.
func beforeVoid(e ir.Expr) ir.Expr {
	if cast, ok := e.(*ir.Cast); ok && isUntyped(cast.T) && ir.IsDataPointer(cast.X.Type()) {
		return beforeVoid(cast.X)
	}
	return e
}

// givenType gives the type that all the calls pass a pointer to, or nil.
func givenType(calls []*ir.Call, argument int) (elem ir.Type) {
	for _, call := range calls {
		switch arg := beforeVoid(call.Args[argument]); {
		case ir.IsNullPointer(arg):
		case unfit(arg.Type()) != "" || elem != nil && !agree(elem, ir.Elem(arg.Type())):
			return nil
		case elem == nil:
			elem = ir.Elem(arg.Type())
		}
	}
	return elem
}

// isOnlyTakenFor tells whether f only casts a parameter to pointers to elem, tests it, or hands it on.
func isOnlyTakenFor(f *ir.Func, param *ir.Var, elem ir.Type) bool {
	fitting := 0
	ir.Walk(f.Body, func(n ir.Node) bool {
		count := func(e ir.Expr) {
			if ir.RefersTo(beforeVoid(e), param) {
				fitting++
			}
		}
		switch x := n.(type) {
		case *ir.Cast:
			if ir.IsBool(x.T) || ir.IsDataPointer(x.T) && agree(ir.Elem(x.T), elem) {
				count(x.X)
			}
		case *ir.Binary:
			if ir.IsNullPointer(x.Y) {
				count(x.X)
			}
		case *ir.Call:
			for _, arg := range x.Args {
				if x.Callee() != nil {
					count(arg)
				}
			}
		}
		return true
	})
	return fitting > 0 && fitting == ir.Mentions(f.Body, param)
}

func retypeParameter(f *ir.Func, at int, t ir.Type, calls []*ir.Call) {
	param := f.Params[at]
	untyped := ir.Unqualified(param.Type)
	param.Type = t
	updateSignature(f, f.Type.Result)
	replaced(f.Body, func(e ir.Expr) ir.Expr {
		ref := ir.Ref(e.Position(), param)
		if cast, ok := e.(*ir.Cast); ok && ir.RefersTo(beforeVoid(cast.X), param) {
			return ir.Convert(ref, cast.T)
		} else if ir.RefersTo(e, param) {
			return ir.Convert(ref, untyped)
		}
		return nil
	})
	for _, call := range calls {
		call.Func.Info().T, call.Args[at] = f.Type, ir.Convert(beforeVoid(call.Args[at]), t)
	}
}

// nullTest gives the variable that cond compares with null, and tells whether cond holds where that is null.
func nullTest(cond ir.Expr) (v *ir.Var, holdsIfNull bool) {
	tested, holdsIfNull := testedPointer(cond)
	if ref, ok := tested.(*ir.VarRef); ok {
		return ref.Var, holdsIfNull
	}
	return nil, false
}

// testedPointer is nullTest for any pointer to data.
func testedPointer(cond ir.Expr) (tested ir.Expr, holdsIfNull bool) {
	switch x := cond.(type) {
	case *ir.Unary:
		tested, holdsIfNull = testedPointer(x.X)
		return tested, !holdsIfNull
	case *ir.Cast:
		tested = x.X
	case *ir.Binary:
		holdsIfNull = x.Op == ir.Eq
		if x.Op != ir.Eq && x.Op != ir.Ne {
			return nil, false
		}
		if ir.IsNullPointer(x.Y) {
			tested = x.X
		} else if ir.IsNullPointer(x.X) {
			tested = x.Y
		}
	}
	tested = ir.WithoutPointerCasts(tested)
	if tested != nil && ir.IsDataPointer(tested.Type()) {
		return tested, holdsIfNull
	}
	return nil, false
}

// followCopies takes a step from the copy of a pointer, where that is freed later, so that the copy can own it:
//
//	t = p; p = p->next; free(t);   becomes   t = p; p = t->next; free(t);
func followCopies(f *ir.Func) {
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		code := ir.Code(list)
		for i, s := range code {
			copied, original := ir.WholeAssignment(s)
			if d, ok := s.(*ir.Declare); ok {
				copied, original = d.Var, d.Init
			}
			if original != nil && ir.IsDataPointer(copied.Type) && !ir.IsStatic(copied) && !copied.AddressTaken &&
				ir.IsLvalue(original) && !ir.HasEffects(original) && !ir.IsVolatile(original) {
				followCopy(copied, original, code[i+1:])
			}
		}
		return list
	})
}

func followCopy(copied *ir.Var, original ir.Expr, rest []ir.Stmt) {
	if len(rest) < 2 || !ir.IsNode[*ir.ExprStmt](rest[0]) ||
		ir.Mentions(ir.NewBlock(copied.Pos, ir.Do(original)), copied) > 0 {
		return
	}
	step, _ := rest[0].(*ir.ExprStmt).X.(*ir.Assign)
	if step == nil || step.Op != ir.OpNone || !ir.Equal(step.Target, original) || memberOf(step.Value) == nil {
		return
	}
	through, _ := step.Value.(*ir.Member).X.(*ir.Deref)
	frees := func(n ir.Node) bool {
		call, ok := n.(*ir.Call)
		return ok && isFree(call) && ir.RefersTo(ir.WithoutPointerCasts(call.Args[0]), copied)
	}
	if through != nil && ir.Equal(through.X, original) && ir.Contains(ir.NewBlock(copied.Pos, rest...), frees) {
		through.X = ir.Ref(through.Pos, copied)
	}
}

// narrow gives a pointer that has passed a test for null a variable of its own, which need not be optional:
//
//	if (!p) return; use(p);   becomes   if (!p) return; T *p' = p; use(p');
func narrow(f *ir.Func) {
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		for i := 0; i < len(list); i++ {
			test, ok := list[i].(*ir.If)
			if !ok || test.Else != nil || !cfg.EndsInJump(test.Then) {
				continue
			}
			v, holdsIfNull := nullTest(*firstAlternative(&test.Cond))
			if v == nil || !holdsIfNull || v.AddressTaken || ir.IsStatic(v) || unfit(v.Type) != "" {
				continue
			}
			outermost := v.Storage == ir.Parameter && len(f.Body.Stmts) > 0 && &f.Body.Stmts[0] == &list[0]
			declared := slices.ContainsFunc(list[:i], func(s ir.Stmt) bool {
				d, ok := s.(*ir.Declare)
				return ok && d.Var == v
			})
			if !outermost && !declared {
				continue
			}
			if isAlternative(test.Cond) && isLoneReturn(test.Then) &&
				!escape.In(ir.NewBlock(v.Pos, list[i:]...)).Assigned(v) {
				list = slices.Insert(list, i, ir.Stmt(takeFirstAlternative(test)))
			}
			if !isAlternative(list[i].(*ir.If).Cond) {
				list = shadowAfter(list, i, v)
			}
			if outermost {
				f.Body.Stmts = list
			}
		}
		return list
	})
}

func shadowAfter(list []ir.Stmt, at int, v *ir.Var) []ir.Stmt {
	for at+1 < len(list) && ir.IsTrailingNote(list[at+1]) {
		at++
	}
	rest := ir.NewBlock(v.Pos, list[at+1:]...)
	if ir.Mentions(rest, v) == 0 || escape.In(rest).Assigned(v) {
		return list
	}
	shadow := &ir.Var{SymbolInfo: v.SymbolInfo, Type: v.Type, Shadows: v}
	rename(rest, v, shadow)
	pos := list[at].Position()
	return slices.Insert(list, at+1,
		ir.Stmt(&ir.Declare{StmtInfo: ir.StmtInfo{Pos: pos}, Var: shadow, Init: ir.Ref(pos, v)}))
}

// rejoin undoes narrow where the pointer has stayed raw.
func (m *model) rejoin(b *body) {
	original := func(v *ir.Var) *ir.Var {
		for v != nil && v.Shadows != nil && !m.slotOf(v).isSafe() {
			v = v.Shadows
		}
		return v
	}
	some := false
	for v := range b.scopes {
		some = some || original(v) != v
	}
	if !some {
		return
	}
	unshadow(b.Body, original)
	for _, e := range b.events {
		if p := e.target(); p != nil {
			p.root = original(p.root)
		}
	}
	for v, c := range m.cursors {
		if _, own := b.scopes[v]; own && c.form == array {
			rename(c.base, rootOf(c.base), original(rootOf(c.base)))
		}
	}
}

// unshadow puts for each variable the one that original gives.
func unshadow(code *ir.Block, original func(*ir.Var) *ir.Var) {
	ir.Rewriter{
		Expr: func(e ir.Expr) ir.Expr {
			if ref, ok := e.(*ir.VarRef); ok {
				ref.Var = original(ref.Var)
			}
			return e
		},
		Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
			if d, ok := s.(*ir.Declare); ok && original(d.Var) != d.Var {
				return out
			}
			return append(out, s)
		},
	}.Below(code)
}

func rename(root ir.Node, from, to *ir.Var) {
	ir.Walk(root, func(n ir.Node) bool {
		if ref, ok := n.(*ir.VarRef); ok && ref.Var == from {
			ref.Var = to
		}
		return true
	})
}
