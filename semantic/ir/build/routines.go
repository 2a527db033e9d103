// Package build makes the nodes, routines and support symbols that passes add to a program.
package build

import (
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// Nowhere is the place of code that has no counterpart in the source.
var Nowhere source.Pos

// Beside makes the declaration of a new symbol that stands next to d.
func Beside(d *ir.Decl, s ir.Symbol) *ir.Decl {
	return &ir.Decl{Pos: d.Pos, Symbol: s, Defines: true, Comments: ir.Comments{BlankBefore: true}}
}

// SupportSymbol gives the symbol of this name in the module of things that lowering adds, and makes it on first
// use. Only program steps may call it.
func SupportSymbol(p *ir.Program, name string, create func() ir.Symbol) ir.Symbol {
	if p.Support == nil {
		p.Support = &ir.Module{Name: "c_support", Header: true}
		p.Modules = slices.Insert(slices.Clone(p.Modules), min(1, len(p.Modules)), p.Support)
	}
	for s := range p.Support.Symbols {
		if s.Info().Name == name {
			return s
		}
	}
	s := create()
	p.Support.Add(s)
	return s
}

// SupportFunc is supportSymbol for a function, whose parameters and body write makes.
func SupportFunc(p *ir.Program, name string, result ir.Type, write func(r *Routine)) *ir.Func {
	return SupportSymbol(p, name, func() ir.Symbol {
		r := NewRoutine(name, result)
		write(r)
		return r.Func
	}).(*ir.Func)
}

// TypeWord gives a type's name as part of an identifier.
func TypeWord(t ir.Type) string {
	if record := ir.RecordOf(t); record != nil {
		return record.Name
	}
	if basic := ir.BasicOf(t); basic == ir.CharUnsigned {
		t = ir.UChar
	} else if basic != nil {
		t = basic
	}
	return strings.ToLower(strings.NewReplacer("unsigned ", "u", " _", "_", " ", "_", "_", "").Replace(
		ir.Spell(ir.Under(t), "")))
}

// Routine writes a small function. It and the functions below copy the expressions that they are given, so one
// may be used many times, and they convert operands as C would.
type Routine struct{ *ir.Func }

// NewRoutine starts an inline function without parameters.
func NewRoutine(name string, result ir.Type) *Routine {
	return &Routine{&ir.Func{
		SymbolInfo: ir.SymbolInfo{Name: name, Invented: true},
		Linkage:    ir.Linkage{Defined: true},
		Type:       &ir.Signature{Result: result},
		Body:       ir.NewBlock(Nowhere),
		Inline:     true,
	}}
}

// Param adds a parameter and names it.
func (r *Routine) Param(name string, t ir.Type) ir.Expr {
	v := ir.NewTemp(Nowhere, name, t)
	v.Storage = ir.Parameter
	r.Params = append(r.Params, v)
	r.Type.Params = append(r.Type.Params, ir.Param{Name: name, Type: v.Type})
	return ir.Ref(Nowhere, v)
}

// Add appends statements to the body.
func (r *Routine) Add(list ...ir.Stmt) { r.Body.Stmts = append(r.Body.Stmts, list...) }

// Local declares a variable and names it.
func (r *Routine) Local(name string, t ir.Type, init ir.Expr) ir.Expr {
	v := ir.NewTemp(Nowhere, name, t)
	r.Add(Declaration(Nowhere, v, As(init, t)))
	return ir.Ref(Nowhere, v)
}

// Result makes a return of x, for the caller to add.
func (r *Routine) Result(x ir.Expr) ir.Stmt { return &ir.Return{Value: As(x, r.Type.Result)} }
