package streams

import "xlate/semantic/ir"

// Formatted gives what printf makes of a format and its arguments, unless no items can stand for that.
func Formatted(format ir.Expr, args []ir.Expr) (items []*ir.PrintItem, ok bool) {
	var out printout
	obstacle := out.format(format, args)
	return out, obstacle == ""
}
