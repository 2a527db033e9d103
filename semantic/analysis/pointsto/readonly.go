package pointsto

import (
	"slices"

	"xlate/semantic/ir"
)

// MayBeReadOnly tells whether the pointer e may point into memory where any store faults.
func (a *Analysis) MayBeReadOnly(e ir.Expr) bool {
	return slices.ContainsFunc(a.Of(e).all(), func(id int) bool {
		v := a.objects[id].variable
		return id == outsideObject || id == literalObject || v != nil && isConstant(v.Type)
	})
}

func isConstant(t ir.Type) bool { return ir.IsConst(t) || ir.IsArray(t) && isConstant(ir.Elem(t)) }
