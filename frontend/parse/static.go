package parse

import (
	"strings"

	"xlate/semantic/ir"
)

// static gives the initialiser of a static object as a constant, folding what gcc folds there.
func (c *checker) static(e ir.Expr, token int32) ir.Expr {
	folded := c.folded(e)
	c.require(folded != nil, token, "this initialiser is not constant")
	return folded
}

// folded gives e as a constant, or nil. It may change e either way.
func (c *checker) folded(e ir.Expr) ir.Expr {
	switch x := e.(type) {
	case *ir.IntLit, *ir.FloatLit, *ir.StringLit, *ir.Null, *ir.Zero, *ir.ConstRef, *ir.SizeOf, *ir.OffsetOf,
		*ir.LabelAddress:
		return e
	case *ir.AddressOf:
		return only(e, c.isStaticPlace(x.X))
	case *ir.Decay:
		return only(e, c.isStaticPlace(x.X))
	case *ir.CompoundLit:
		return c.folded(x.Init)
	case *ir.VarRef, *ir.Member, *ir.Index:
		return c.storedConstant(e)
	case *ir.Call:
		return c.foldedCall(x)
	case *ir.Conditional:
		return c.foldedConditional(x)
	case *ir.Binary:
		if !x.Op.IsLogical() {
			break
		}
		if left, known := ir.ConstInt(x.X); known && (left != 0) == (x.Op == ir.LogicalOr) &&
			c.folded(ir.Clone(x.Y)) == nil {
			c.drop(x.Y)
			return x.X
		}
	case *ir.Builtin:
		if !x.Builtin.IsPure() {
			return nil
		}
	case *ir.MacroUse, *ir.MacroArg, *ir.Cast, *ir.Unary, *ir.Offset, *ir.Distance, *ir.InitList:
	default:
		return nil
	}
	constant := true
	ir.Editor{Expr: func(part ir.Expr) ir.Expr {
		folded := c.folded(part)
		if folded == nil {
			constant = false
			return part
		}
		return folded
	}}.Children(e)
	return only(e, constant)
}

func only(e ir.Expr, when bool) ir.Expr {
	if when {
		return e
	}
	return nil
}

func (c *checker) foldedConditional(x *ir.Conditional) ir.Expr {
	cond := c.folded(x.Cond)
	if cond == nil {
		return nil
	}
	truth, known := ir.ConstInt(cond)
	if !known {
		return nil
	}
	then, otherwise := c.folded(x.Then), c.folded(x.Else)
	if then != nil && otherwise != nil && ir.IsArithmetic(x.T) {
		x.Cond, x.Then, x.Else = cond, then, otherwise
		return x
	}
	c.drop(cond)
	if truth != 0 {
		c.drop(x.Else)
		return then
	}
	c.drop(x.Then)
	return otherwise
}

func (c *checker) foldedCall(x *ir.Call) ir.Expr {
	if f := x.Callee(); f == nil || f.Name != "strlen" || !f.System || len(x.Args) != 1 {
		return nil
	}
	arg := ir.Strip(x.Args[0])
	if cast, ok := arg.(*ir.Cast); ok {
		arg = ir.Strip(cast.X)
	}
	if decay, ok := arg.(*ir.Decay); ok {
		if text, ok := ir.Strip(decay.X).(*ir.StringLit); ok {
			c.drop(x)
			return ir.NewInt(x.Pos, x.T, int64(strings.IndexByte(text.Value+"\x00", 0)))
		}
	}
	return nil
}

// storedConstant gives the value of a constant variable, of a part of one, or of a string's element.
func (c *checker) storedConstant(e ir.Expr) ir.Expr {
	init := c.initialiserOf(e)
	if init == nil {
		return nil
	}
	c.drop(e)
	unmark := ir.Rewriter{Expr: ir.Strip}
	return c.folded(unmark.Rewrite(ir.Clone(init)))
}

func (c *checker) initialiserOf(e ir.Expr) ir.Expr {
	var whole ir.Expr
	var wanted ir.InitElem
	switch x := ir.Strip(e).(type) {
	case *ir.StringLit:
		return x
	case *ir.VarRef:
		return c.constants[x.Var]
	case *ir.Member:
		whole, wanted.Field = c.initialiserOf(x.X), x.Field
		if x.Field.BitField || x.Field.Record.Union {
			return nil
		}
	case *ir.Index:
		index, constant := ir.ConstInt(x.At)
		if array := ir.ArrayOf(x.X.Type()); !constant || array == nil || index < 0 || index >= array.Len {
			return nil
		}
		whole, wanted.Index = c.initialiserOf(x.X), index
	}
	switch value := ir.Strip(whole).(type) {
	case *ir.InitList:
		for _, elem := range value.Elems {
			if elem.Field == wanted.Field && elem.Index == wanted.Index {
				return elem.Value
			}
		}
	case *ir.StringLit:
		if ir.Size(e.Type()) > 1 {
			return nil
		}
		if wanted.Index < int64(len(value.Value)) {
			return ir.Convert(ir.NewInt(value.Pos, ir.UChar, int64(value.Value[wanted.Index])), e.Type())
		}
	default:
		return nil
	}
	return ir.ZeroOf(e.Position(), e.Type())
}

func (c *checker) isStaticPlace(e ir.Expr) bool {
	foldInto := func(part *ir.Expr) bool {
		folded := c.folded(*part)
		if folded != nil {
			*part = folded
		}
		return folded != nil
	}
	switch x := ir.Strip(e).(type) {
	case *ir.FuncRef, *ir.StringLit:
		return true
	case *ir.VarRef:
		return (x.Var.Storage == ir.Global || x.Var.Storage == ir.StaticLocal) && !x.Var.ThreadLocal
	case *ir.CompoundLit:
		return foldInto(&x.Init)
	case *ir.Member:
		return c.isStaticPlace(x.X)
	case *ir.Deref:
		return foldInto(&x.X)
	case *ir.Index:
		if ir.IsArray(x.X.Type()) {
			return foldInto(&x.At) && c.isStaticPlace(x.X)
		}
		return foldInto(&x.At) && foldInto(&x.X)
	}
	return false
}
