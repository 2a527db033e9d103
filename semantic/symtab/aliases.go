package symtab

import (
	"cmp"
	"fmt"
	"slices"

	"xlate/semantic/ir"
	"xlate/support/diag"
)

// Unalias does the linker's part for a target that gives each thing one name, once the exports are settled.
//
// The uses of a weak definition that a library exports go through an import of its name, so that they reach a client's
// definition if there is one. The uses of an alias name its target. An alias that is not exported is then gone.
func Unalias(p *ir.Program, diags *diag.List) {
	replaced, gone := map[ir.Symbol]ir.Symbol{}, map[ir.Symbol]bool{}
	for _, s := range slices.Collect(p.Symbols) {
		linkage := ir.LinkageOf(s)
		if linkage == nil {
			continue
		}
		overridable := linkage.Weak && linkage.Exported && p.Kind == ir.Library
		if overridable {
			replaced[s] = importOf(s)
			s.Info().Module.Add(replaced[s])
		}
		target := linkage.AliasOf
		if target == nil {
			continue
		}
		if !overridable {
			replaced[s] = target
		}
		switch other := ir.LinkageOf(target); {
		case !linkage.Exported:
			gone[s] = true
		case !other.Exported:
			other.External, other.Exported, other.Hidden, other.LinkName = true, true, false, linkage.LinkName
			gone[s] = true
		case forward(s, target):
		case p.Kind != ir.Library: // a program only guesses that others use the name, and their link will tell
			gone[s] = true
		default:
			diags.Errorf(s.Info().Pos, "'%s' cannot be translated: this target cannot export a variable, a variadic "+
				"function or one of another type under a second name; --api limits what is exported", s.Info().Name)
		}
	}
	if len(replaced) > 0 {
		replace(p, replaced)
	}
	for _, m := range p.Modules {
		for _, d := range m.Decls {
			if gone[d.Symbol] {
				d.Symbol, d.Defines = nil, false
			}
		}
	}
}

func importOf(s ir.Symbol) ir.Symbol {
	info := ir.SymbolInfo{Name: s.Info().Name + "_linked", Pos: s.Info().Pos, Invented: true}
	linkage := ir.Linkage{External: true, LinkName: ir.LinkageOf(s).LinkName, Weak: true}
	if f, ok := s.(*ir.Func); ok {
		return &ir.Func{SymbolInfo: info, Linkage: linkage, Type: f.Type, NoReturn: f.NoReturn}
	}
	v := s.(*ir.Var)
	return &ir.Var{SymbolInfo: info, Linkage: linkage, Type: v.Type, Storage: ir.Global, ThreadLocal: v.ThreadLocal}
}

// forward gives an alias a body that calls its target, if it can.
func forward(alias, target ir.Symbol) bool {
	f, isFunc := alias.(*ir.Func)
	if !isFunc || f.Type.Variadic || !ir.Identical(f.Type, target.(*ir.Func).Type) {
		return false
	}
	Forward(f, target.(*ir.Func))
	return true
}

// Forward makes the body of f one call of another function of the same type.
func Forward(f, target *ir.Func) {
	call := ir.NewCall(f.Pos, target)
	f.Params = nil
	for i, param := range f.Type.Params {
		info := ir.SymbolInfo{Name: cmp.Or(param.Name, fmt.Sprint("arg", i+1)), Pos: f.Pos}
		v := &ir.Var{SymbolInfo: info, Type: param.Type, Storage: ir.Parameter}
		f.Params, call.Args = append(f.Params, v), append(call.Args, ir.Ref(f.Pos, v))
	}
	f.Body = ir.NewBlock(f.Pos, ir.Do(call))
	if !ir.IsVoid(f.Type.Result) {
		f.Body.Stmts[0] = &ir.Return{StmtInfo: ir.StmtInfo{Pos: f.Pos}, Value: call}
	}
}

// replace makes every use of some functions and variables name others, whose types may differ.
func replace(p *ir.Program, with map[ir.Symbol]ir.Symbol) {
	refs := ir.Refs{Symbol: func(s ir.Symbol) ir.Symbol { return cmp.Or(with[s], s) }}
	for s := range p.Symbols {
		if linkage := ir.LinkageOf(s); linkage != nil && linkage.AliasOf != nil {
			continue
		}
		for root := range ir.Roots(s) {
			ir.Walk(root, func(n ir.Node) bool {
				refs.Edit(n)
				if d, ok := n.(*ir.Declare); ok && d.Var.Cleanup != nil {
					d.Var.Cleanup = refs.Symbol(d.Var.Cleanup).(*ir.Func)
				}
				return true
			})
		}
		reconciler.Symbol(s)
	}
}
