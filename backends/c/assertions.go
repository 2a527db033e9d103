package c

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// assertion prints e as the system's assert, if it is what that expands to. The macro quotes its argument, so it has
// no mark.
func (p *printer) assertion(e ir.Expr) (value, bool) {
	holds := asserted(e)
	if holds == nil || len(p.system.Macros["assert"]) == 0 || !p.system.asserts(e.Position().File, true) {
		return value{}, false
	}
	text := p.condition(holds).at(precAssign)
	if hasBareComma(text) {
		text = "(" + text + ")"
	}
	p.want("assert.h")
	return value{"assert(" + text + ")", precPostfix, ir.Void}, true
}

// asserts tells whether assertions are on, or off, in every unit that may compile the file.
func (s *system) asserts(file *source.File, on bool) bool {
	_, isUnit := s.Units[file]
	for unit, settings := range s.Units {
		off := slices.ContainsFunc(settings.Defines, func(d string) bool { return macroName(d) == "NDEBUG" })
		if (!isUnit || unit == file) && off == on {
			return false
		}
	}
	return true
}

// asserted gives the condition of either of glibc's forms, or nil.
//
//	(void)sizeof(int), ({ if (ok); else fail(); })      ok ? (void)0 : fail()
func asserted(e ir.Expr) ir.Expr {
	switch x := e.(type) {
	case *ir.Conditional:
		if fails(x.Else) && !ir.HasEffects(x.Then) {
			return x.Cond
		}
	case *ir.Comma:
		block, ok := x.Y.(*ir.BlockExpr)
		if !ok || ir.HasEffects(x.X) || block.Value != nil || len(block.Body.Stmts) != 1 {
			return nil
		}
		test, ok := block.Body.Stmts[0].(*ir.If)
		if !ok || len(test.Then.Stmts) > 0 || test.Else == nil || len(test.Else.Stmts) != 1 {
			return nil
		}
		if do, ok := test.Else.Stmts[0].(*ir.ExprStmt); ok && fails(do.X) {
			return test.Cond
		}
	}
	return nil
}

func fails(e ir.Expr) bool {
	call, ok := e.(*ir.Call)
	return ok && call.Callee() != nil && call.Callee().System && call.Callee().Name == "__assert_fail"
}
