package macro

import (
	"slices"

	"xlate/semantic/ir"
)

// foldPieces makes constants of the macros that a string is joined from. An array takes its characters as they are.
//
//	open(ROOT "lib/")   becomes   open(ROOT + 'lib/')
func (f *folder) foldPieces(text *ir.StringLit, isPointer bool) {
	if !f.translates || !isPointer {
		text.Pieces = nil
	}
	for i, piece := range text.Pieces {
		if x, ok := piece.(*ir.MacroUse); ok {
			text.Pieces[i] = f.piece(x)
		}
	}
	if !slices.ContainsFunc(text.Pieces, func(e ir.Expr) bool { return ir.IsNode[*ir.ConstRef](e) }) {
		text.Pieces = nil
	}
}

func (f *folder) piece(x *ir.MacroUse) ir.Expr {
	text := x.Body.(*ir.StringLit)
	var defined ir.Symbol
	r := f.admissible(x.Use)
	f.foldPieces(text, r == nil)
	if r == nil {
		constant := &ir.Const{SymbolInfo: madeFrom(x.Use.Macro), Type: text.T, Value: ir.Clone(text)}
		defined, r = f.define(x.Use, constant, Variable, nil)
	}
	f.record(x.Use, r)
	if r != nil {
		text.Pieces = nil
		return text
	}
	return &ir.ConstRef{ExprInfo: text.ExprInfo, Const: defined.(*ir.Const)}
}
