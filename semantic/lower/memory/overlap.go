package memory

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
	"xlate/semantic/platform"
)

// SeparateResults stores the result of a call in a variable of its own, if it comes back through memory and is
// assigned to an object that the arguments mention, or that may be one of them under another name.
func SeparateResults(_ *pass.Lowering, f *ir.Func) {
	ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		do, ok := s.(*ir.ExprStmt)
		if !ok {
			return append(out, s)
		}
		assign, ok := do.X.(*ir.Assign)
		if !ok || !overlapsArguments(assign) {
			return append(out, s)
		}
		result := ir.NewTemp(do.Pos, "result", assign.T)
		declare := build.Declaration(do.Pos, result, assign.Value)
		assign.Value = ir.Ref(do.Pos, result)
		return append(out, ir.NewBlock(do.Pos, declare, s))
	}}.Symbol(f)
}

func overlapsArguments(assign *ir.Assign) bool {
	if ir.RecordOf(assign.T) == nil {
		return false
	}
	if way, _ := ir.Platform.Result(ir.ShapeOf(assign.T)); way == platform.InRegisters {
		return false
	}
	v := ir.RootVar(assign.Target)
	indirect := v == nil || v.Passing != ir.ByValue
	return ir.Contains(assign.Value, func(n ir.Node) bool {
		call, ok := n.(*ir.Call)
		if !ok {
			return false
		}
		return indirect && slices.ContainsFunc(call.Args, reachesMemory) || v != nil && ir.Mentions(call, v) > 0
	})
}

func reachesMemory(argument ir.Expr) bool { return !ir.IsArithmetic(argument.Type()) }

// ExposeUnions exposes the address of each local that holds a union of which the program stores several members.
// rustc 1.95 threads jumps as if a store to one member of a local union left the others alone, also after inlining.
func ExposeUnions(l *pass.Lowering) {
	punned := punnedUnions(l.Program)
	if len(punned) == 0 {
		return
	}
	expose := build.SupportFunc(l.Program, "keep_members_together", ir.SizeType, func(r *build.Routine) {
		r.Add(r.Result(r.Param("object", ir.PointerTo(ir.Qualify(ir.Void, ir.QualConst)))))
	})
	for f := range l.Program.Funcs {
		changed := changedInPart(f)
		exposure := func(v *ir.Var) []ir.Stmt {
			if !changed[v] || ir.IsStatic(v) || v.Passing != ir.ByValue || !holds(v.Type, punned) {
				return nil
			}
			address := ir.Convert(ir.NewAddress(ir.Ref(v.Pos, v)), expose.Params[0].Type)
			return []ir.Stmt{ir.Do(ir.NewCall(v.Pos, expose, address))}
		}
		ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
			if declare, ok := s.(*ir.Declare); ok {
				return append(append(out, s), exposure(declare.Var)...)
			}
			return append(out, s)
		}}.Symbol(f)
		for _, v := range f.Params {
			f.Body.Stmts = ir.Prepend(f.Body.Stmts, exposure(v)...)
		}
	}
}

// changedPlace gives the object that n stores into or hands out the address of, or nil.
func changedPlace(n ir.Node) ir.Expr {
	switch x := n.(type) {
	case *ir.Assign:
		return x.Target
	case *ir.AddressOf, *ir.Decay, *ir.Borrow:
		return ir.PlaceOf(x)
	}
	return nil
}

func punnedUnions(p *ir.Program) map[*ir.Record]bool {
	first, punned := map[*ir.Record]*ir.Field{}, map[*ir.Record]bool{}
	p.Walk(func(n ir.Node) {
		for place := changedPlace(n); place != nil; {
			switch x := place.(type) {
			case *ir.Member:
				union := x.Field.Record
				if union.Union && first[union] == nil {
					first[union] = x.Field
				} else if union.Union && first[union] != x.Field {
					punned[union] = true
				}
				place = x.X
			case *ir.Index:
				place = x.X
			default:
				place = nil
			}
		}
	})
	return punned
}

// changedInPart finds the variables that f may change other than by assigning the whole.
func changedInPart(f *ir.Func) map[*ir.Var]bool {
	changed := map[*ir.Var]bool{}
	ir.Walk(f.Body, func(n ir.Node) bool {
		if place := changedPlace(n); place != nil && (!ir.IsNode[*ir.Assign](n) || !ir.IsNode[*ir.VarRef](place)) {
			changed[ir.RootVar(place)] = true
		}
		return true
	})
	return changed
}

// holds tells whether t is one of the unions or a record with one inside. rustc does not follow array elements.
func holds(t ir.Type, unions map[*ir.Record]bool) bool {
	record := ir.RecordOf(t)
	return record != nil &&
		(unions[record] || slices.ContainsFunc(record.Fields, func(f *ir.Field) bool { return holds(f.Type, unions) }))
}
