package rust

import (
	"strings"

	"xlate/naming"
	"xlate/semantic/ir"
	"xlate/semantic/safety"
	"xlate/semantic/strict"
)

// element is the variable of a loop that runs over an array or a slice rather than over its indexes.
type element struct {
	name   string
	copied bool // else it is a reference
}

func (e element) place() value {
	if e.copied {
		return atom(e.name)
	}
	return deref(atom(e.name))
}

func (p *printer) elementFor(e ir.Expr) (element, bool) {
	index, ok := e.(*ir.Index)
	if !ok || p.body == nil {
		return element{}, false
	}
	each, found := p.elements[variableOf(index.At)]
	return each, found
}

// variableOf gives the variable that e is, or nil.
func variableOf(e ir.Expr) *ir.Var {
	if ref, ok := e.(*ir.VarRef); ok {
		return ref.Var
	}
	return nil
}

// loopHead runs over the elements where the count does nothing but select them.
func (p *printer) loopHead(x *ir.Counted) string {
	sequence := selectedBy(x)
	if sequence == nil || x.Down || !x.Exclusive {
		return p.countedHead(x)
	}
	if p.own == nil {
		p.own = p.names.Scope()
	}
	t := ir.Elem(sequence.Type())
	each := element{name: p.own.Add(x, elementName(variableOf(sequence).Name))}
	each.copied = ir.IsArithmetic(t) || ir.IsPointer(t)
	items := atom(p.name(variableOf(sequence))).method("iter").method("take", p.to(x.Limit, usize, coerced).text)
	if !isLiteral(x.From) || !ir.IsZero(x.From) {
		items = items.method("skip", p.to(x.From, usize, coerced).text)
	}
	if p.elements == nil {
		p.elements = map[*ir.Var]element{}
	}
	p.elements[x.Var] = each
	if each.copied {
		return "for &" + each.name + " in " + items.text + " "
	}
	return "for " + each.name + " in " + items.text + " "
}

// fill prints a loop that only gives one constant to the first elements of a sequence, and tells whether x is one.
func (p *printer) fill(x *ir.Counted) bool {
	if x.Down || !isLiteral(x.From) || !ir.IsZero(x.From) || !strict.Same(x.Var.Type, usize) ||
		len(x.Body.Stmts) != 1 || p.macros.invoked[x.Body.Stmts[0]] != nil {
		return false
	}
	do, _ := x.Body.Stmts[0].(*ir.ExprStmt)
	if do == nil || !ir.IsNode[*ir.Assign](do.X) {
		return false
	}
	store := do.X.(*ir.Assign)
	target, _ := store.Target.(*ir.Index)
	if target == nil || store.Op != ir.OpNone || variableOf(target.At) != x.Var || !ir.IsArithmetic(target.T) ||
		!ir.IsLiteral(ir.WithoutCasts(store.Value)) || !p.isPlainSequence(target) || !isPath(x.Limit) {
		return false
	}
	items, dots := p.holder(target.X), ".."
	count, known := ir.ConstInt(x.Limit)
	if !x.Exclusive {
		count, dots = count+1, "..="
	}
	if array := ir.ArrayOf(target.X.Type()); !known || array == nil || array.Len != count {
		items = indexed(items, dots+p.to(x.Limit, usize, coerced).atLeast(precOr).text)
	}
	p.w.Line(items.method("fill", p.to(store.Value, strict.TypeOf(target), coerced).text).text + ";")
	return true
}

// isPlainSequence tells whether the array or slice of which x is an element can be borrowed whole, even where no
// element would have been reached.
func (p *printer) isPlainSequence(x *ir.Index) bool {
	return isPath(x.X) && p.canBorrow(x) && strict.Writable(x) && !ir.IsVolatile(x) && !p.isArgument(x) &&
		!safety.HoldsUnsafe(x, p.context()) && (ir.IsArray(x.X.Type()) || ir.IsSafePointer(x.X.Type()))
}

// isPath tells whether e has no more than names, members and arithmetic.
func isPath(e ir.Expr) bool {
	return !ir.HasEffects(e) &&
		!ir.Evaluates(e, func(n ir.Node) bool { return ir.IsNode[*ir.Index](n) || ir.IsNode[*ir.PointerOp](n) })
}

func elementName(sequence string) string {
	name := naming.Snake(sequence)
	switch stem := strings.TrimSuffix(name, "s"); {
	case name == "argv":
		return "argument"
	case stem != name && len(stem) > 2 && !strings.ContainsAny(stem[len(stem)-1:], "sieu"):
		return legalName(stem)
	}
	return "item"
}

// selectedBy gives the one unchanging array or slice that every mention of a loop's variable indexes, or nil.
func selectedBy(x *ir.Counted) (sequence ir.Expr) {
	selections := 0
	ir.Walk(x.Body, func(n ir.Node) bool {
		switch n.(type) {
		case *ir.AddressOf, *ir.Borrow, *ir.Decay:
			return false // an address is spelled with its index
		}
		index, ok := n.(*ir.Index)
		if ok && variableOf(index.At) == x.Var && isUnchanging(variableOf(index.X)) && isPlainlyRead(index) &&
			(sequence == nil || variableOf(sequence) == variableOf(index.X)) {
			sequence = index.X
			selections++
		}
		return true
	})
	// The bounds change places, and a macro may be spelled once for several calls.
	if sequence == nil || selections != ir.Mentions(x.Body, x.Var) || ir.HasEffects(x.From) || ir.HasEffects(x.Limit) ||
		!ir.IsLiteral(ir.WithoutCasts(x.From)) || ir.IsSigned(x.Var.Type) ||
		isDeclaredIn(x.Body, variableOf(sequence)) ||
		ir.Contains(x.Body, func(n ir.Node) bool { return ir.IsNode[*ir.MacroUse](n) && ir.Mentions(n, x.Var) > 0 }) {
		return nil
	}
	limit, known := ir.ConstInt(x.Limit)
	whole := ir.ArrayOf(sequence.Type())
	if known && whole != nil && limit <= whole.Len || startsBySelecting(x) {
		return sequence
	}
	return nil
}

// startsBySelecting tells whether every round reads its element, so that none can lie beyond the last.
func startsBySelecting(x *ir.Counted) (found bool) {
	var visit func(n ir.Node)
	visit = func(n ir.Node) {
		switch e := n.(type) {
		case *ir.If:
			visit(e.Cond)
		case *ir.Match:
			visit(e.Tag)
		case *ir.Conditional:
			visit(e.Cond)
		case *ir.Binary:
			visit(e.X)
			if !e.Op.IsLogical() {
				visit(e.Y)
			}
		case *ir.VarRef:
			found = found || e.Var == x.Var
		case *ir.BlockExpr, *ir.SizeOf:
		case ir.Expr, *ir.ExprStmt, *ir.Declare, *ir.Print, *ir.PrintItem:
			ir.Children(n, visit)
		}
	}
	visit(ir.Code(x.Body.Stmts)[0])
	return found
}

func isPlainlyRead(e ir.Expr) bool {
	return !ir.IsVolatile(e) && (!ir.IsSafePointer(e.Type()) || ir.IsConst(ir.Elem(e.Type())))
}

func isDeclaredIn(b *ir.Block, v *ir.Var) bool {
	return ir.Contains(b, func(n ir.Node) bool { declare, ok := n.(*ir.Declare); return ok && declare.Var == v })
}

// isUnchanging holds for an array or a slice of which nothing changes while it is borrowed.
func isUnchanging(v *ir.Var) bool {
	if v == nil || v.Mutable || v.Assigned || v.ThreadLocal || v.Atomic || v.Align != 0 || v.Passing != ir.ByValue {
		return false
	}
	if ir.IsArray(v.Type) {
		return !ir.IsStatic(v) || v.Init != nil
	}
	return ir.KindOf(v.Type) == ir.Slice && !ir.PointerOf(v.Type).Optional && ir.IsConst(ir.Elem(v.Type))
}
