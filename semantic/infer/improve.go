// Package infer draws conclusions from the whole program: the facts about its symbols, and the changes that make
// it read as if written in the target. A change is proved to keep the behaviour, or is not made.
package infer

import (
	"xlate/semantic/ir"
	"xlate/semantic/target"
)

// RemoveUnused drops from p, whose macros are folded, the locals and first values that nothing reads, and the
// scaffolding of macros.
func RemoveUnused(p *ir.Program) {
	for f := range p.Funcs {
		removeScaffolding(f)
		removeDeadInitialisers(f)
		removeUnusedLocals(f)
	}
}

// Options chooses the types to infer.
type Options struct {
	Booleans, References bool
}

// Types makes booleans of integers and references of pointers. It needs the facts.
func Types(p *ir.Program, t target.Target, options Options) {
	own := changeableFuncs(p)
	if options.References && t.Has(target.References) {
		inferReferences(p, own)
		Facts(p)
	}
	if options.Booleans {
		inferBooleans(p, own)
	}
}

// changeableFuncs gives the functions whose signature may change, since every use is a call by name.
func changeableFuncs(p *ir.Program) map[*ir.Func]bool {
	own := map[*ir.Func]bool{}
	if !p.IsClosed() {
		return own
	}
	for f := range p.Funcs {
		fixed := f.Exported || f.Weak || f.AddressTaken || f == p.Main || f.Constructor != 0 || f.Destructor != 0
		if !fixed && !f.Type.Variadic && len(f.Overloads) == 0 {
			own[f] = true
		}
	}
	for _, array := range p.Bounds {
		ir.TypeUses(array, func(s ir.Symbol, _ bool) {
			if f, ok := s.(*ir.Func); ok {
				delete(own, f)
			}
		})
	}
	p.Walk(func(n ir.Node) {
		if d, ok := n.(*ir.Declare); ok {
			delete(own, d.Var.Cleanup)
		}
	})
	return own
}

// updateSignature gives f a type of its own with this result and its parameters as they are now.
func updateSignature(f *ir.Func, result ir.Type) {
	signature := &ir.Signature{Result: result}
	for i, p := range f.Params {
		signature.Params = append(signature.Params,
			ir.Param{Name: f.Type.Params[i].Name, Type: p.Type, Passing: p.Passing})
	}
	f.Type = signature
}

func isPlain(t ir.Type) bool { return ir.QualsOf(t)&^ir.QualConst == 0 }

// spread adds to set all that links lead to from its members.
func spread[K comparable](set map[K]bool, links map[K][]K) {
	var pending []K
	for k := range set {
		pending = append(pending, k)
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, next := range links[pending[0]] {
			if !set[next] {
				set[next], pending = true, append(pending, next)
			}
		}
	}
}
