package order

import (
	"slices"

	"xlate/semantic/analysis/effects"
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/target"
)

// value emits the statements that x needs, and gives what is left of it.
func (h *hoister) value(x ir.Expr) ir.Expr {
	if h.sparing && !h.orderMatters(x) {
		h.kept++
		return x
	}
	switch x := x.(type) {
	case *ir.Assign:
		return h.assignment(x, true)
	case *ir.IncDec:
		return h.stepValue(x)
	case *ir.Comma:
		h.statement(x.X)
		return h.value(x.Y)
	case *ir.BlockExpr:
		h.stmts(x.Body.Stmts)
		return h.value(x.Value)
	case *ir.Conditional:
		if h.branches(x) {
			return h.viaVariable(x, "choice")
		}
		x.Cond, x.Then, x.Else = h.value(x.Cond), h.guarded(x.Then), h.guarded(x.Else)
		return x
	case *ir.Binary:
		if x.Op.IsLogical() {
			if h.guardsStatements(x.Y) {
				return h.viaVariable(x, "condition")
			}
			x.X, x.Y = h.value(x.X), h.guarded(x.Y)
			return x
		}
	case *ir.InitList:
		h.sequence(h.order.Operands(x))
		return h.save(x)
	case *ir.MacroUse, *ir.MacroArg:
		return h.value(ir.Strip(x))
	case *ir.Call, *ir.Builtin:
		h.kept++
	case *ir.VarRef, *ir.Deref, *ir.Index, *ir.Member:
		if ir.IsVolatile(x) {
			h.kept++
		}
	}
	h.sequence(h.order.Operands(x))
	return x
}

// sequence hoists out of the slots, in their order. What is left of a slot is saved in a temporary when it and a
// later slot could affect each other.
func (h *hoister) sequence(slots []*ir.Expr) {
	type progress struct{ out, kept int }
	after := make([]progress, 1, 4)
	after[0] = progress{len(h.out), h.kept}
	for _, slot := range slots {
		*slot = h.value(*slot)
		after = append(after, progress{len(h.out), h.kept})
	}
	if len(slots) < 2 || after[len(slots)] == after[0] {
		return
	}
	var later effects.Set
	for i, slot := range slices.Backward(slots) {
		start, end := after[i], after[i+1]
		if i == 0 && !later.Acts() && start.kept == end.kept {
			break
		}
		own := h.Of(*slot)
		if own.Conflicts(&later) {
			temp := h.temporary(*slot)
			h.out = slices.Insert(h.out, end.out, ir.Stmt(temp))
			*slot = ir.Ref(temp.Pos, temp.Var)
		}
		if i > 0 {
			later.Add(own)
			for _, s := range h.out[start.out:end.out] {
				h.AddAll(s, &later)
			}
		}
	}
}

// temporary declares a variable that holds the value x.
func (h *hoister) temporary(x ir.Expr) *ir.Declare {
	return build.Declaration(x.Position(), ir.NewTemp(x.Position(), valueName(x), x.Type()), x)
}

// save evaluates x now.
func (h *hoister) save(x ir.Expr) ir.Expr {
	temp := h.temporary(x)
	h.emit(temp)
	return ir.Ref(temp.Pos, temp.Var)
}

// valueName suggests a name for a variable that holds the value x.
func valueName(x ir.Expr) string {
	switch x := ir.Strip(x).(type) {
	case *ir.VarRef:
		return "old_" + x.Var.Name
	case *ir.Member:
		return x.Field.Name
	case *ir.Cast:
		return valueName(x.X)
	case *ir.IncDec:
		return valueName(x.Target)
	case *ir.Index, *ir.Deref:
		return "item"
	case *ir.Call:
		if f := x.Callee(); f != nil {
			return f.Name + "_result"
		}
		if member, ok := x.Func.(*ir.Member); ok {
			return member.Field.Name + "_result"
		}
		return "result"
	case *ir.AddressOf, *ir.Offset:
		return "address"
	}
	if record := ir.RecordOf(x.Type()); record != nil {
		return record.Name + "_value"
	}
	return "value"
}

// guarded hoists out of an operand that may not be evaluated. Its statements stay with it.
func (h *hoister) guarded(x ir.Expr) ir.Expr {
	if x == nil || h.sparing && !h.orderMatters(x) {
		return x
	}
	info := ir.At(x.Position(), x.Type())
	var rest ir.Expr
	list := h.capture(func() {
		if ir.IsVoid(info.T) {
			h.statement(x)
		} else {
			rest = h.value(x)
		}
	})
	if len(list) == 0 {
		return rest
	}
	h.kept++
	return &ir.BlockExpr{ExprInfo: info, Body: ir.NewBlock(info.Pos, list...), Value: rest}
}

// needsStatements tells whether hoisting may leave statements before x.
func (h *hoister) needsStatements(x ir.Expr) bool {
	return !h.sparing && ir.Contains(x, func(n ir.Node) bool {
		switch n.(type) {
		case *ir.Assign, *ir.IncDec, *ir.Comma, *ir.BlockExpr, *ir.InitList:
			return true
		case *ir.Conditional:
			return !h.target.Has(target.ConditionalExpressions)
		}
		return false
	}) || h.orderMatters(x)
}

// guardsStatements tells whether the guarded operand x has to go into an if statement. A statement expression
// always does, so that no BlockExpr is left with a jump or a loop in it.
func (h *hoister) guardsStatements(x ir.Expr) bool {
	if h.sparing || !h.target.Has(target.BlockExpressions) {
		return h.needsStatements(x)
	}
	return ir.Contains(x, func(n ir.Node) bool { _, ok := n.(*ir.BlockExpr); return ok })
}

// branches tells whether x, or the value that it converts, has to become an if statement.
func (h *hoister) branches(x ir.Expr) bool {
	switch x := x.(type) {
	case *ir.Cast:
		return h.branches(x.X)
	case *ir.Conditional:
		return !h.target.Has(target.ConditionalExpressions) || h.guardsStatements(x.Then) ||
			h.guardsStatements(x.Else) || h.drifts(x)
	case *ir.Binary:
		return x.Op.IsLogical() && h.guardsStatements(x.Y)
	}
	return false
}

// maxNestedChoices is how many links of a ?: chain may each stand in a block expression inside the last.
// Each costs two levels, the arm and its block.
const maxNestedChoices = 2

// drifts tells whether x is a longer chain than that. As statements, it can be laid out flat.
func (h *hoister) drifts(x *ir.Conditional) bool {
	for nested := 0; nested <= maxNestedChoices; {
		next, goesOn := ir.WithoutCasts(x.Else).(*ir.Conditional)
		if !goesOn {
			return false
		}
		if h.needsStatements(next.Cond) {
			nested++
		}
		x = next
	}
	return true
}

// viaVariable computes an x that branches in a new variable.
func (h *hoister) viaVariable(x ir.Expr, name string) ir.Expr {
	pos := x.Position()
	v := ir.NewTemp(pos, name, x.Type())
	list := h.distribute(x, v, func(arm ir.Expr) ir.Stmt { return ir.Do(ir.NewAssign(ir.Ref(pos, v), arm)) })
	list = h.capture(func() { h.stmts(list) })
	declare := build.Declaration(pos, v, nil)
	if first, ok := list[0].(*ir.ExprStmt); ok {
		if assign, ok := first.X.(*ir.Assign); ok && ir.RootVar(assign.Target) == v {
			declare.Init, list = assign.Value, list[1:]
		}
	}
	h.emit(declare)
	h.emit(list...)
	return ir.Ref(pos, v)
}

// distribute turns an x that branches into statements, still to be hoisted, in which use takes the value.
// flag, if not nil, is a variable that use assigns and that may hold partial results.
func (h *hoister) distribute(x ir.Expr, flag *ir.Var, use func(ir.Expr) ir.Stmt) []ir.Stmt {
	pos := x.Position()
	switch x := x.(type) {
	case *ir.Cast:
		return h.distribute(x.X, nil, func(arm ir.Expr) ir.Stmt {
			if x.Implicit {
				return use(ir.Convert(arm, x.T))
			}
			return use(&ir.Cast{ExprInfo: x.ExprInfo, X: arm})
		})
	case *ir.Conditional:
		branch := build.IfThen(x.Cond, use(x.Then))
		branch.Else = ir.NewBlock(pos, use(x.Else))
		return []ir.Stmt{branch}
	}
	logical := x.(*ir.Binary)
	passed := func(test ir.Expr) ir.Expr {
		if logical.Op == ir.LogicalOr {
			return ir.Negate(test)
		}
		return test
	}
	if flag == nil {
		branch := build.IfThen(passed(logical.X), use(logical.Y))
		branch.Else = ir.NewBlock(pos, use(ir.NewBool(pos, logical.Op == ir.LogicalOr)))
		return []ir.Stmt{branch}
	}
	return []ir.Stmt{use(logical.X), build.IfThen(passed(ir.Ref(pos, flag)), use(logical.Y))}
}

// statement emits the effects of a full expression whose value is not used.
func (h *hoister) statement(x ir.Expr) { h.fullExpression(x, func() { h.discard(x) }) }

func (h *hoister) discard(x ir.Expr) {
	if !ir.HasEffects(x) {
		return
	}
	if h.sparing && !h.orderMatters(x) {
		h.emit(ir.Do(x))
		return
	}
	switch x := x.(type) {
	case *ir.Assign:
		h.assignment(x, false)
	case *ir.IncDec:
		h.assignment(build.StepAssignment(x), false)
	case *ir.Comma:
		h.statement(x.X)
		h.statement(x.Y)
	case *ir.BlockExpr:
		if x.Value != nil {
			x.Body.Stmts = append(x.Body.Stmts, ir.Do(x.Value))
		}
		h.stmt(x.Body)
	case *ir.Conditional:
		h.discardChoice(x.Cond, x.Then, x.Else)
	default:
		h.discardOperation(x)
	}
}

func (h *hoister) discardOperation(x ir.Expr) {
	binary, _ := x.(*ir.Binary)
	builtin, _ := x.(*ir.Builtin)
	_, call := x.(*ir.Call)
	switch {
	case binary != nil && binary.Op == ir.LogicalAnd:
		h.discardChoice(binary.X, binary.Y, nil)
	case binary != nil && binary.Op == ir.LogicalOr:
		h.discardChoice(binary.X, nil, binary.Y)
	case call || builtin != nil && !builtin.Builtin.IsPure() || ir.IsVolatile(x):
		h.emit(ir.Do(h.value(x)))
	default:
		for _, slot := range h.order.Operands(x) {
			h.discard(*slot)
		}
	}
}

func (h *hoister) discardChoice(cond, then, otherwise ir.Expr) {
	acts := func(x ir.Expr) bool { return x != nil && ir.HasEffects(x) }
	switch {
	case acts(then):
		branch := build.IfThen(cond, ir.Do(then))
		if acts(otherwise) {
			branch.Else = ir.NewBlock(otherwise.Position(), ir.Do(otherwise))
		}
		h.ifStmt(branch)
	case acts(otherwise):
		h.ifStmt(build.IfThen(ir.Negate(cond), ir.Do(otherwise)))
	default:
		h.statement(cond)
	}
}
