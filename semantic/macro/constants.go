package macro

import (
	"xlate/semantic/ir"
	"xlate/semantic/target"
)

// isConstant tells whether e is a number, a string, or a pointer that is a number or a function's address.
func isConstant(e ir.Expr) bool {
	switch x := ir.Strip(e).(type) {
	case *ir.IntLit, *ir.FloatLit, *ir.StringLit, *ir.Null, *ir.ConstRef:
		return true
	case *ir.VarRef, *ir.Member, *ir.Call:
		return false
	case *ir.Decay:
		return stringIn(x) != nil
	case *ir.AddressOf:
		return ir.IsFunc(x.X.Type())
	case *ir.Cast:
		if ir.IsPointer(x.T) {
			return isConstant(x.X)
		}
	}
	if ir.Evaluates(e, runsAtRunTime) {
		return false
	}
	_, integer := ir.ConstBig(e)
	_, float := ir.ConstFloat(e)
	return integer || float
}

func runsAtRunTime(n ir.Node) bool {
	switch n.(type) {
	case *ir.VarRef, *ir.Call, *ir.BlockExpr, *ir.Assign, *ir.IncDec, *ir.CompoundLit:
		return true
	}
	return false
}

// stringIn gives the string literal or string constant that e is, or is the start of; or nil.
func stringIn(e ir.Expr) ir.Expr {
	if decay, ok := ir.Strip(e).(*ir.Decay); ok {
		e = decay.X
	}
	switch x := ir.Strip(e).(type) {
	case *ir.StringLit, *ir.ConstRef:
		if ir.IsArray(x.Type()) {
			return x
		}
	}
	return nil
}

// fitsEnumerator tells whether no use of a value of type t can tell that it has become an int.
func fitsEnumerator(t ir.Type) bool { return ir.Identical(ir.Promoted(t), ir.Int) }

func constantRule(t ir.Type) Rule {
	if fitsEnumerator(t) {
		return Enumerator
	}
	return Variable
}

// constant applies the rules "enumerator" and "variable".
func (f *folder) constant(x *ir.MacroUse, c context) (ir.Expr, *Refusal) {
	x.Body = f.expr(x.Body, context{c.usage, true})
	value := x.Body
	switch text := stringIn(value); {
	case x.Use.Context&ir.UsedAsNull != 0:
		return nil, refuse("not null", "its 0 stands for a null pointer")
	case text == value:
		return nil, refuse("whole string", "its string initialises an array, or its address is taken")
	case text != nil:
		value = text
	}
	demanded := c.constant || f.textual && f.of(x.Use.Macro).demanded
	if demanded && !x.Use.Macro.System && !f.language.Has(target.TypedConstants) && !fitsEnumerator(value.Type()) {
		return nil, refuse("no constant demanded", "C demands a constant here, and only an enumerator is one")
	}
	value = f.writable(value)
	if x.Use.Repeats != nil {
		value = f.formulaFor(x.Use.Macro, value)
	}
	if !f.canWrite(value) {
		if address := f.secondImport(x); address != nil {
			return address, nil
		}
		return f.call(x, c, valued)
	}
	value = ir.Clone(value)
	f.forgetOperands(value)
	constant := &ir.Const{SymbolInfo: madeFrom(x.Use.Macro), Type: ir.Unqualified(value.Type()), Value: value}
	s, r := f.define(x.Use, constant, constantRule(constant.Type), nil)
	if r != nil {
		return nil, r
	}
	constant = s.(*ir.Const)
	ref := &ir.ConstRef{ExprInfo: ir.At(x.Pos, constant.Type), Const: constant}
	if ir.IsArray(ref.T) {
		return &ir.Decay{ExprInfo: x.ExprInfo, X: ref}, nil
	}
	return ref, nil
}

// formulaFor gives the definition of a constant that was made from m and has this value, or else the value.
func (f *folder) formulaFor(m *ir.Macro, value ir.Expr) ir.Expr {
	wanted, _ := ir.ConstInt(value)
	for _, v := range f.outcomeOf(m).variants {
		if c, ok := v.symbol.(*ir.Const); ok && ir.Identical(c.Type, value.Type()) {
			if own, _ := ir.ConstInt(c.Value); own == wanted {
				return c.Value
			}
		}
	}
	return value
}

func (f *folder) canWrite(constant ir.Expr) bool {
	return f.language.Constant == nil || f.language.Constant(constant)
}

// writable gives the value of an integer constant that the target cannot spell as it is, and else e.
func (f *folder) writable(e ir.Expr) ir.Expr {
	if e == nil || f.canWrite(e) {
		return e
	}
	if v, ok := ir.ConstInt(e); ok {
		return ir.NewInt(e.Position(), ir.Unqualified(e.Type()), v)
	}
	return e
}

// forgetOperands keeps a constant from measuring a local, or the variable that it helps to define.
func (f *folder) forgetOperands(e ir.Expr) {
	ir.Walk(e, func(n ir.Node) bool {
		if size, ok := n.(*ir.SizeOf); ok {
			if ref, ok := size.Operand.(*ir.VarRef); !ok || ref.Var.Storage != ir.Global || f.owner == nil ||
				f.owner == ref.Var {
				size.Operand = nil
			}
		}
		return true
	})
}
