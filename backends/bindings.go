package backends

import (
	"slices"

	"xlate/semantic/ir"
)

// IsTextParameter tells whether a parameter of type t is a const char *.
func IsTextParameter(t ir.Type) bool {
	return ir.IsPointer(t) && ir.IsPlainChar(ir.Elem(t)) && ir.IsConst(ir.Elem(t))
}

// TakesText tells whether a function of a library should have an overload for the language's own strings. One whose
// address the header takes has none, as its name must then mean one thing.
func TakesText(f *ir.Func) bool {
	return !f.System && !f.Invented && !f.AddressTaken &&
		slices.ContainsFunc(f.Type.Params, func(p ir.Param) bool { return IsTextParameter(p.Type) })
}
