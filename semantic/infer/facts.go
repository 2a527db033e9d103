package infer

import (
	"slices"

	"xlate/semantic/analysis/escape"
	"xlate/semantic/ir"
)

// Facts recomputes every field of the program's symbols that is marked as a fact.
//
// A declaration is no use: a label's Uses are the jumps to it, and a variable's are the places that read it,
// assign it or take its address.
func Facts(p *ir.Program) {
	for s := range p.Symbols {
		forgetFacts(s)
	}
	for _, m := range p.Modules {
		for s := range m.Symbols {
			(&factFinder{module: m}).symbol(s)
		}
	}
}

// forgetFacts clears the facts of a module-level symbol and of its parameters or members.
func forgetFacts(s ir.Symbol) {
	forget(s)
	switch x := s.(type) {
	case *ir.Func:
		for _, p := range x.Params {
			forget(p)
		}
	case *ir.Record:
		for _, f := range x.Fields {
			forget(f)
		}
	case *ir.Enum:
		for _, member := range x.Members {
			forget(member)
		}
	}
}

// forgetLocal clears the facts of the variable or the label that n declares.
func forgetLocal(n ir.Node) {
	switch x := n.(type) {
	case *ir.Declare:
		forget(x.Var)
	case *ir.Mark:
		forget(x.Label)
	case *ir.Counted:
		forget(x.Var)
	}
	if stmt, ok := n.(ir.Stmt); ok && ir.LabelOf(stmt) != nil {
		forget(ir.LabelOf(stmt))
	}
}

func forget(s ir.Symbol) {
	info := s.Info()
	info.Shared, info.Uses = false, 0
	switch x := s.(type) {
	case *ir.Var:
		x.AddressTaken = x.Section != "" // the bounds of its section lead to it
		x.Assigned = false
	case *ir.Func:
		x.AddressTaken = false
	}
}

// factFinder records what the definitions of one module do to the symbols that they mention.
type factFinder struct {
	module *ir.Module
	jumps  []*ir.Label // are counted last, since one may come before its mark
}

func (f *factFinder) symbol(s ir.Symbol) {
	mentions(s, f.use, f.node)
	for _, label := range f.jumps {
		label.Uses++
	}
}

func (f *factFinder) use(s ir.Symbol) {
	if label, ok := s.(*ir.Label); ok {
		f.jumps = append(f.jumps, label)
		return
	}
	info := s.Info()
	info.Uses++
	if home := ir.Declarer(s).Info().Module; home != nil && home != f.module {
		info.Shared = true
	}
}

func (f *factFinder) node(n ir.Node) {
	forgetLocal(n)
	if v, use := escape.Step(n); v != nil {
		v.AddressTaken, v.Assigned = v.AddressTaken || use == escape.Addresses, v.Assigned || use == escape.Assigns
	} else if address, ok := n.(*ir.AddressOf); ok {
		if ref, ok := ir.Strip(address.X).(*ir.FuncRef); ok {
			ref.Func.AddressTaken = true
		}
	}
}

// mentions calls use for each symbol that the definition of s refers to, and visit for each of its nodes.
func mentions(s ir.Symbol, use func(ir.Symbol), visit func(ir.Node)) {
	viaType := func(s ir.Symbol, _ bool) { use(s) }
	for _, t := range declaredTypes(s) {
		ir.TypeUses(t, viaType)
	}
	if f, ok := s.(*ir.Func); ok && f.Entry != nil {
		use(f.Entry)
		visit(ir.NewAddress(&ir.FuncRef{ExprInfo: ir.At(f.Pos, f.Entry.Type), Func: f.Entry}))
	}
	refs := ir.Refs{
		Symbol: func(s ir.Symbol) ir.Symbol { use(s); return s },
		Type:   func(t ir.Type) ir.Type { ir.TypeUses(t, viaType); return t },
	}
	for root := range ir.Roots(s) {
		ir.Walk(root, func(n ir.Node) bool {
			visit(n)
			switch x := n.(type) {
			case *ir.Declare:
				ir.TypeUses(x.Var.Type, viaType)
				if x.Var.Cleanup != nil {
					use(x.Var.Cleanup)
				}
			case *ir.Counted:
				ir.TypeUses(x.Var.Type, viaType)
			case *ir.Mark, *ir.Block, *ir.While, *ir.DoWhile, *ir.For, *ir.Switch, *ir.Match:
			default:
				refs.Edit(n)
			}
			return true
		})
	}
}

// declaredTypes gives the types that the declaration of s spells.
func declaredTypes(s ir.Symbol) []ir.Type {
	var types []ir.Type
	switch x := s.(type) {
	case *ir.Var:
		types = append(types, x.Type)
	case *ir.Const:
		types = append(types, x.Type)
	case *ir.Typedef:
		types = append(types, x.Type)
	case *ir.Func:
		types = append(types, x.Type)
		for _, p := range x.Params {
			types = append(types, p.Type)
		}
	case *ir.Record:
		for _, f := range x.Fields {
			types = append(types, f.Type)
		}
	}
	return types
}

// Prune drops the system symbols and the invented helpers that the rest of the program does not reach.
// It leaves the facts as they were.
func Prune(p *ir.Program) {
	reached := map[ir.Symbol]bool{}
	var pending []ir.Symbol
	var reach func(ir.Symbol)
	reach = func(s ir.Symbol) {
		if reached[s] {
			return
		}
		reached[s] = true
		pending = append(pending, s)
		reach(ir.Declarer(s))
	}
	for s := range p.Symbols {
		if !droppable(s, p.Kind) {
			reach(s)
		}
	}
	for len(pending) > 0 {
		s := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		mentions(s, reach, func(ir.Node) {})
	}
	for _, m := range p.Modules {
		m.Decls = slices.DeleteFunc(m.Decls, func(d *ir.Decl) bool {
			if d.Symbol == nil || reached[d.Symbol] {
				return false
			}
			system := d.Symbol.Info().System && m == p.System
			d.Symbol, d.Defines = nil, false
			return system || len(d.Comments.Before)+len(d.Comments.After) == 0
		})
	}
	for f := range p.Funcs {
		if len(f.Overloads) > 0 {
			f.Overloads = slices.DeleteFunc(slices.Clone(f.Overloads), func(o *ir.Func) bool { return !reached[o] })
		}
	}
}

// droppable tells whether s is in the program only for the sake of those that use it. The helpers of bindings,
// such as the accessors of bit-fields, are there for the user.
func droppable(s ir.Symbol, kind ir.ProgramKind) bool {
	helper := s.Info().Invented && kind != ir.Bindings
	switch x := s.(type) {
	case *ir.Macro:
		return false
	case *ir.Func:
		return (x.System || helper) && (!x.Defined || !x.Exported) && x.Constructor == 0 && x.Destructor == 0
	case *ir.Var:
		return (x.System || helper) && (!x.Defined || !x.Exported)
	}
	return s.Info().System
}
