package flow

import (
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// LowerComputedGotos numbers the labels whose address is taken, and makes them the cases of one switch that every
// computed jump goes back to.
func LowerComputedGotos(l *pass.Lowering) {
	withMachines(l, "target", func(f *ir.Func, m *machine) {
		if !ir.HasNode[*ir.LabelAddress](f.Body) && !ir.HasNode[*ir.ComputedGoto](f.Body) {
			return
		}
		d := dispatcher{machine: m, cases: map[*ir.Label][]ir.Expr{}, start: build.NewLabel(f.Pos, "dispatch")}
		if !d.numberByTable(f) {
			d.numberByAddress(f)
		}
		if d.replaceJumps(f) {
			d.insertSwitch(f)
			LowerSwitches(l, f)
		}
		dropIdleJumps(f)
	})
}

type dispatcher struct {
	*machine
	cases map[*ir.Label][]ir.Expr // the numbers of each label
	start *ir.Label
}

// numberByTable handles the function whose only use of labels is `goto *table[i]`: i itself is the number.
func (d dispatcher) numberByTable(f *ir.Func) bool {
	var jumps []*ir.ComputedGoto
	ir.EachNode(func(jump *ir.ComputedGoto) { jumps = append(jumps, jump) }, f.Body)
	table, addresses := labelTable(f.Body), 0
	ir.EachNode(func(*ir.LabelAddress) { addresses++ }, f.Body)
	if table == nil || addresses != len(table.Init.(*ir.InitList).Elems) ||
		ir.Mentions(f.Body, table.Var) != len(jumps) {
		return false
	}
	for _, jump := range jumps {
		index, ok := ir.WithoutCasts(jump.X).(*ir.Index)
		if !ok || !ir.IsNode[*ir.VarRef](ir.WithoutCasts(index.X)) ||
			ir.RootVar(ir.WithoutCasts(index.X)) != table.Var {
			return false
		}
	}
	for _, jump := range jumps {
		jump.X = ir.WithoutCasts(jump.X).(*ir.Index).At
	}
	for _, elem := range table.Init.(*ir.InitList).Elems {
		label := ir.WithoutCasts(elem.Value).(*ir.LabelAddress).Label
		var value ir.Expr = ir.NewInt(label.Pos, ir.Int, elem.Index)
		if d.cases[label] == nil {
			value = stateValue(label.Pos, d.stateAt(label.Name, elem.Index))
		}
		d.cases[label] = append(d.cases[label], value)
	}
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		return slices.DeleteFunc(list, func(s ir.Stmt) bool { return s == ir.Stmt(table) })
	})
	return true
}

// labelTable finds an array that is initialised with nothing but the addresses of labels.
func labelTable(body *ir.Block) (table *ir.Declare) {
	ir.EachNode(func(d *ir.Declare) {
		list, ok := d.Init.(*ir.InitList)
		other := func(elem *ir.InitElem) bool { return !ir.IsNode[*ir.LabelAddress](ir.WithoutCasts(elem.Value)) }
		if ok && ir.IsArray(list.T) && len(list.Elems) > 0 && !slices.ContainsFunc(list.Elems, other) {
			table = d
		}
	}, body)
	return table
}

func (d dispatcher) numberByAddress(f *ir.Func) {
	ir.Rewriter{Expr: func(x ir.Expr) ir.Expr {
		address, ok := x.(*ir.LabelAddress)
		if !ok {
			return x
		}
		label := address.Label
		if d.cases[label] == nil {
			d.cases[label] = []ir.Expr{stateValue(label.Pos, d.state(label.Name))}
		}
		return &ir.Cast{ExprInfo: address.ExprInfo, X: build.As(d.cases[label][0], ir.Long)}
	}}.Symbol(f)
}

// replaceJumps tells whether the function needs a switch.
func (d dispatcher) replaceJumps(f *ir.Func) bool {
	for label := range d.cases {
		label.AddressTaken = false
	}
	ir.Rewriter{Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		jump, ok := s.(*ir.ComputedGoto)
		switch {
		case !ok:
			return append(out, s)
		case len(d.cases) == 0:
			return append(out, ir.Do(build.Builtin(jump.Pos, ir.Unreachable, ir.Void)))
		case ir.IsPointer(jump.X.Type()):
			jump.X = &ir.Cast{ExprInfo: ir.At(jump.Pos, ir.Long), X: jump.X}
		}
		return append(out, ir.Do(ir.NewAssign(d.current(jump.Pos), jump.X)), build.JumpTo(jump.Pos, d.start))
	}}.Symbol(f)
	return d.variable != nil
}

func (d dispatcher) countTargets(list ...ir.Stmt) (count int) {
	ir.EachNode(func(mark *ir.Mark) {
		if d.cases[mark.Label] != nil {
			count++
		}
	}, list...)
	return count
}

// insertSwitch puts the switch in the innermost list that holds all the labels, from the first of them on.
func (d dispatcher) insertSwitch(f *ir.Func) {
	holdsTarget := func(s ir.Stmt) bool { return d.countTargets(s) > 0 }
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		return spliceBlocks(nil, list, func(n ir.Node) bool {
			return holdsTarget(n.(ir.Stmt)) && !slices.ContainsFunc(n.(*ir.Block).Stmts, allocates)
		})
	})
	done := false
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		if done || d.countTargets(list...) < len(d.cases) {
			return list
		}
		done = true
		first := slices.IndexFunc(list, holdsTarget)
		before, notes := ir.SplitNotes(list[:first])
		body := slices.Concat(notes, list[first:])
		if cfg.Completes(before...) {
			begin := build.NewLabel(d.start.Pos, "begin")
			before, body = append(before, build.JumpTo(begin.Pos, begin)), slices.Insert(body, 0,
				ir.Stmt(build.MarkOf(begin)))
		}
		pos := list[first].Position()
		choice := &ir.Switch{
			StmtInfo: ir.StmtInfo{Pos: pos}, Tag: d.current(pos), Body: ir.NewBlock(pos, d.addCases(body)...),
		}
		return append(before, build.MarkOf(d.start), choice)
	})
	dropIdleJumps(f)
}

// addCases labels the targets. The last one takes every other number too, which only a faulty program has.
func (d dispatcher) addCases(body []ir.Stmt) []ir.Stmt {
	left := len(d.cases)
	return ir.RewriteStmts(body, func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		if mark, ok := s.(*ir.Mark); ok && d.cases[mark.Label] != nil {
			for _, value := range d.cases[mark.Label] {
				out = append(out, &ir.Case{StmtInfo: mark.StmtInfo, Low: value})
			}
			left--
			if left == 0 {
				out = append(out, &ir.Case{StmtInfo: mark.StmtInfo})
			}
		}
		return append(out, s)
	})
}
