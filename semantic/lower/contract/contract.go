// Package contract checks that a program no longer uses the features that lowering has removed.
package contract

import (
	"errors"
	"fmt"
	"slices"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/ir"
	"xlate/semantic/target"
)

// Check lists the places where the definition of s uses one of the features. It reads no other definition.
func Check(s ir.Symbol, gone target.Feature) error {
	c := &checker{gone: gone}
	switch x := s.(type) {
	case *ir.Record:
		c.record(x)
	case *ir.Func:
		c.function = x
		for _, p := range x.Params {
			c.forbid(target.References, p.Passing != ir.ByValue, x.Name, ir.Ref(p.Pos, p))
		}
		if x.Body != nil && gone&target.FallingOffTheEnd != 0 {
			c.forbid(target.FallingOffTheEnd, fallsOff(x), x.Name, x.Body)
		}
	}
	for root := range ir.Roots(s) {
		c.node(root, nil)
	}
	return errors.Join(c.faults...)
}

type checker struct {
	gone     target.Feature
	faults   []error
	function *ir.Func    // nil outside one
	loops    []*ir.Label // those round the node, outermost first
	marks    []*ir.Label // those of the lists round the node
	static   bool        // the node is in the initialiser of a static local
}

const maxFaults = 5

func (c *checker) forbid(feature target.Feature, used bool, what string, at ir.Node) {
	if used && c.gone&feature != 0 && len(c.faults) < maxFaults {
		c.faults = append(c.faults, fmt.Errorf("%v: %s still needs %v", at.Position(), what, c.gone&feature))
	}
}

func (c *checker) record(r *ir.Record) {
	at, end := &ir.Note{StmtInfo: ir.StmtInfo{Pos: r.Pos}}, int64(0)
	for _, f := range r.Fields {
		c.forbid(target.BitFields, f.BitField, r.Name, at)
		c.forbid(typeNeeds(f.Type), true, r.Name, at)
		c.forbid(target.ImplicitPadding, !r.Natural && !f.BitField && f.Offset > end, r.Name, at)
		end = max(end, f.Offset+ir.Size(f.Type))
	}
}

// fallsOff tells whether a function with a result may end without a Return.
func fallsOff(f *ir.Func) bool {
	if ir.IsVoid(f.Type.Result) {
		return false
	}
	exit := cfg.Structural(f).Exit
	return exit != nil && slices.ContainsFunc(exit.In, func(e *cfg.Edge) bool {
		return !slices.ContainsFunc(e.From.Nodes, ir.IsNode[*ir.Return])
	})
}

func (c *checker) node(n, parent ir.Node) {
	loops, marks, static := c.loops, c.marks, c.static
	var needs target.Feature
	switch x := n.(type) {
	case ir.Expr:
		needs = c.exprNeeds(x, parent) | typeNeeds(x.Type())
	case ir.Stmt:
		needs = c.stmtNeeds(x, parent)
		c.enter(x)
	}
	if v, _ := escape.Step(n); v != nil && v.Storage == ir.Parameter && v.Passing == ir.ByValue {
		needs |= target.AssignableParameters
	}
	if needs&c.gone != 0 {
		c.forbid(needs, true, fmt.Sprintf("a %T", n), n)
	}
	if !ir.IsNode[*ir.SizeOf](n) {
		ir.Children(n, func(child ir.Node) { c.node(child, n) })
	}
	c.loops, c.marks, c.static = loops, marks, static
}

func (c *checker) enter(s ir.Stmt) {
	if label, body := ir.LoopOf(s); body != nil {
		c.loops = append(c.loops, *label)
	}
	switch x := s.(type) {
	case *ir.Declare:
		c.static = x.Var.Storage == ir.StaticLocal
	case *ir.Block:
		for _, inner := range x.Stmts {
			if mark, ok := inner.(*ir.Mark); ok {
				c.marks = append(c.marks, mark.Label)
			}
		}
	}
}

func when(used bool, feature target.Feature) target.Feature {
	if used {
		return feature
	}
	return 0
}

func typeNeeds(t ir.Type) (needs target.Feature) {
	for ; t != nil; t = ir.Elem(t) {
		needs |= when(ir.IsVariable(t), target.VariableArrays) | when(ir.IsComplex(t), target.ComplexNumbers)
	}
	return needs
}

func (c *checker) exprNeeds(e ir.Expr, parent ir.Node) target.Feature {
	runs := c.function != nil && !c.static
	switch x := e.(type) {
	case *ir.Assign:
		return when(!ir.IsNode[*ir.ExprStmt](parent), target.EffectsInExpressions) |
			when(ir.IsAtomic(x.Target) && x.Op != ir.OpNone, target.AtomicObjects) // a plain one may initialise it
	case *ir.IncDec:
		return target.EffectsInExpressions | when(ir.IsAtomic(x.Target), target.AtomicObjects)
	case *ir.Comma:
		return when(runs, target.EffectsInExpressions)
	case *ir.BlockExpr:
		return target.BlockExpressions
	case *ir.Conditional:
		return target.ConditionalExpressions
	case *ir.CompoundLit:
		return target.CompoundLiterals
	case *ir.InitList:
		return when(runs, target.AggregateValues)
	case *ir.Index:
		if ref, ok := x.X.(*ir.VarRef); ok && ref.Var.Passing != ir.ByValue {
			return 0 // an array parameter has the bounds of its argument
		}
		array := ir.ArrayOf(x.X.Type())
		at, constant := ir.ConstInt(x.At)
		return when(array != nil && constant && ir.IsLvalue(x.X) && (at < 0 || at >= array.Len),
			target.UncheckedIndexing)
	case *ir.Member:
		return when(x.Field.BitField, target.BitFields)
	case *ir.Call:
		return when(x.Signature().Unprototyped, target.UnprototypedCalls)
	case *ir.Builtin:
		return when(x.Builtin >= ir.AddOverflow && x.Builtin <= ir.MulOverflow, target.OverflowTests) |
			when(x.Builtin <= ir.VaEnd, target.VariadicDefinitions) |
			when(x.Builtin == ir.SetJump, target.ReturnsTwice)
	case *ir.LabelAddress:
		return target.ComputedGoto
	case *ir.Borrow:
		return target.References
	case *ir.MacroUse, *ir.MacroArg:
		return target.Preprocessor
	}
	return 0
}

func (c *checker) stmtNeeds(s ir.Stmt, parent ir.Node) target.Feature {
	switch x := s.(type) {
	case *ir.Declare:
		static := x.Var.Storage == ir.StaticLocal
		nested := parent != ir.Node(c.function.Body) || x.Init != nil && !static
		return typeNeeds(x.Var.Type) | when(static, target.StaticLocals) |
			when(x.Var.Cleanup != nil, target.CleanupAttribute) | when(nested, target.NestedLocals)
	case *ir.Switch:
		return target.FallThrough
	case *ir.Case:
		return when(!ir.IsNode[*ir.Arm](parent), target.FallThrough)
	case *ir.For:
		return target.GeneralFor
	case *ir.DoWhile:
		return target.DoWhile
	case *ir.ComputedGoto:
		return target.ComputedGoto
	case *ir.Mark:
		return target.Goto
	case *ir.Goto:
		return target.Goto | when(!slices.Contains(c.marks, x.Label), target.JumpsInward)
	case *ir.Break:
		return c.exitNeeds(x.Label)
	case *ir.Continue:
		return target.Continue | c.exitNeeds(x.Label)
	case *ir.MacroStmt:
		return target.Preprocessor
	}
	return 0
}

func (c *checker) exitNeeds(label *ir.Label) target.Feature {
	i := slices.Index(c.loops, label)
	return when(i < 0, target.BlockExits) | when(i >= 0 && i < len(c.loops)-1, target.OuterExits)
}
