package pointers

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// family is all the functions of one type whose addresses are taken, where only the program's own code can call them.
// Their parameters get their kinds together, and pointers to them need not follow C's convention.
type family struct {
	signature *ir.Signature
	members   []*body
	open      bool
	typed     *ir.Signature
}

func (m *model) familyOf(s *ir.Signature) *family {
	own, known := m.familyByType[s]
	if !known {
		if at := slices.IndexFunc(m.families, func(f *family) bool { return strict.Same(f.signature, s) }); at >= 0 {
			own = m.families[at]
		}
		m.familyByType[s] = own
	}
	if own == nil || own.open {
		return nil
	}
	return own
}

func (m *model) findFamilies() {
	for s := range m.program.Symbols {
		f, _ := s.(*ir.Func)
		if f == nil || !m.graph.AddressTaken(f) {
			continue
		}
		at := slices.IndexFunc(m.families, func(other *family) bool { return strict.Same(other.signature, f.Type) })
		if at < 0 {
			at, m.families = len(m.families), append(m.families, &family{signature: f.Type})
		}
		own := m.families[at]
		own.members = append(own.members, m.bodies[f])
		own.open = own.open || !m.isOwn(f) || !m.aliases.HasClosedFamily(f)
	}
	if !slices.ContainsFunc(m.families, func(f *family) bool { return !f.open }) {
		return
	}
	m.openSharedFamilies()
	for _, own := range m.families {
		for i := 0; !own.open && i < len(own.signature.Params); i++ {
			var peers []*slot
			for _, member := range own.members {
				if s := m.slotOf(member.Params[i]); s != nil {
					peers = append(peers, s)
				}
			}
			for _, s := range peers {
				s.peers = peers
				tie(peers[0], s)
				m.merge(m.innerOf(peers[0]), m.innerOf(s))
			}
		}
	}
}

// isOwn tells whether nothing but calls and pointers of the program lead to f, and it passes only plain values.
func (m *model) isOwn(f *ir.Func) bool {
	unusual := func(t ir.Type) bool { return ir.IsLongDouble(t) || ir.IsComplex(t) }
	return f.Body != nil && !f.Exported && !f.Weak && !f.Interposes && !f.IsPlaced() && f.AliasOf == nil &&
		f != m.program.Main && f.Constructor == 0 && f.Destructor == 0 && !f.Type.Variadic &&
		!ir.ContainsType(f.Type.Result, unusual) &&
		!slices.ContainsFunc(f.Params, func(v *ir.Var) bool { return ir.ContainsType(v.Type, unusual) })
}

// openSharedFamilies finds those that pass through a function of C's convention, or are converted.
func (m *model) openSharedFamilies() {
	open := func(t ir.Type) {
		if ir.IsFuncPointer(t) && m.familyOf(ir.SignatureOf(t)) != nil {
			m.familyOf(ir.SignatureOf(t)).open = true
		}
	}
	for s := range m.program.Symbols {
		if f, ok := s.(*ir.Func); ok && (f.Body == nil || f.Exported || m.graph.AddressTaken(f)) {
			open(f.Type.Result)
			for _, param := range f.Type.Params {
				open(param.Type)
			}
		}
	}
	m.program.Walk(func(n ir.Node) {
		switch x := n.(type) {
		case *ir.Cast:
			if ir.IsFuncPointer(x.T) && !ir.IsNullPointer(x.X) && !strict.Same(x.T, x.X.Type()) {
				open(x.T)
				open(x.X.Type())
			}
		case *ir.AddressOf:
			if ref, ok := x.X.(*ir.FuncRef); ok && !strict.Same(ref.Func.Type, ir.Elem(x.T)) {
				open(x.T)
			}
		}
	})
	// C takes types for one that the target tells apart, such as size_t and unsigned long.
	for _, own := range m.families {
		own.open = own.open || slices.ContainsFunc(m.families, func(other *family) bool {
			return other != own && ir.Identical(other.signature, own.signature)
		})
	}
}

func (m *model) isMember(f *ir.Func) bool {
	return m.graph.AddressTaken(f) && m.familyOf(f.Type) != nil
}

// retypeFamilies makes every pointer to a family's functions name one signature, which completeFamilies fills in.
func (m *model) retypeFamilies() {
	if !slices.ContainsFunc(m.families, func(f *family) bool { return !f.open }) {
		return
	}
	everywhere := func(replace func(ir.Type) ir.Type) {
		types := ir.TypeMap{Replace: replace}
		for s := range m.program.Symbols {
			types.Declarations(s)
		}
		m.program.Walk(func(n ir.Node) {
			if d, ok := n.(*ir.Declare); ok {
				types.Declarations(d.Var)
			}
			types.Node(n)
		})
	}
	// Types are compared before any has changed.
	pointedTo := map[*ir.Pointer]*family{}
	everywhere(func(t ir.Type) ir.Type {
		if pointer, ok := t.(*ir.Pointer); ok && ir.IsFunc(pointer.Elem) {
			own := m.familyOf(ir.SignatureOf(pointer))
			for _, other := range m.families {
				if own == nil && !other.open && ir.Identical(other.signature, pointer.Elem) {
					own = other
				}
			}
			pointedTo[pointer] = own
		}
		return nil
	})
	for _, own := range m.families {
		own.typed = &ir.Signature{Own: true}
	}
	everywhere(func(t ir.Type) ir.Type {
		if pointer, ok := t.(*ir.Pointer); ok && pointedTo[pointer] != nil {
			return ir.PointerTo(pointedTo[pointer].typed)
		}
		return nil
	})
}

func (m *model) completeFamilies() {
	for _, own := range m.families {
		if own.open {
			continue
		}
		own.typed.Result, own.typed.Params = own.members[0].Type.Result, own.members[0].Type.Params
		for _, member := range own.members {
			member.Family = own.typed
		}
	}
}

// typeComparators gives its true parameter types to each function that only qsort calls, with elements of one type.
func typeComparators(calls []*ir.Call, uses map[*ir.Func]int) map[*ir.Func]bool {
	sorts := map[*ir.Func][]*ir.Call{}
	for _, call := range calls {
		if f := comparatorOf(call); f != nil {
			sorts[f] = append(sorts[f], call)
		}
	}
	typed := map[*ir.Func]bool{}
	for f, calls := range sorts {
		elem := ir.Elem(ir.WithoutPointerCasts(calls[0].Args[0]).Type())
		fits := elem != nil && uses[f] == len(calls) && f.Body != nil && !f.Exported && !f.Weak && len(f.Params) == 2
		for _, call := range calls {
			size, known := ir.ConstInt(call.Args[2])
			base := ir.WithoutPointerCasts(call.Args[0]).Type()
			fits = fits && ir.IsDataPointer(base) && unfit(base) == "" && strict.Same(ir.Elem(base), elem) && known &&
				size == ir.Size(elem) && ir.Identical(f.Type, ir.Elem(call.Args[3].Type()))
		}
		if !fits || !onlyCastsTo(f, elem) {
			continue
		}
		for _, param := range f.Params {
			param.Type = rawTo(elem, false)
		}
		updateSignature(f, f.Type.Result)
		ir.EachNode(func(ref *ir.VarRef) { ref.T = ref.Var.Type }, f.Body)
		for _, call := range calls {
			address := ir.NewAddress(&ir.FuncRef{ExprInfo: ir.At(call.Pos, f.Type), Func: f})
			call.Args[3] = &ir.Cast{ExprInfo: ir.At(call.Pos, call.Args[3].Type()), X: address}
		}
		typed[f] = true
	}
	return typed
}

// comparatorOf gives the function that a call of qsort names, or nil.
func comparatorOf(call *ir.Call) *ir.Func {
	if f := call.Callee(); f == nil || f.Defined || !f.System || f.Name != "qsort" || len(call.Args) != 4 {
		return nil
	}
	if address, ok := ir.WithoutPointerCasts(call.Args[3]).(*ir.AddressOf); ok && ir.IsNode[*ir.FuncRef](address.X) {
		return address.X.(*ir.FuncRef).Func
	}
	return nil
}

// onlyCastsTo tells whether f does nothing with its parameters but cast them to pointers to elem.
func onlyCastsTo(f *ir.Func, elem ir.Type) bool {
	casts := 0
	ir.EachNode(func(cast *ir.Cast) {
		ref, _ := cast.X.(*ir.VarRef)
		if ref != nil && slices.Contains(f.Params, ref.Var) && ir.IsDataPointer(cast.T) &&
			agree(ir.Elem(cast.T), elem) {
			casts++
		}
	}, f.Body)
	return casts == ir.Mentions(f.Body, f.Params[0])+ir.Mentions(f.Body, f.Params[1])
}

// checkGivens makes sure that the pointers which the runtime gives are wanted as it gives them.
func (m *model) checkGivens() {
	const reason = "it is given by the C library, and is written through, kept, or used as more than it is"
	for f := range m.comparators {
		for _, param := range f.Params {
			if s := m.slotOf(param); s.has(indexed | writes | tested | nullable | forever | owns) {
				m.demote(s, because(param.Pos, reason))
			}
		}
	}
	if argv := m.arguments(); argv != nil && m.slotOf(argv).isSafe() {
		outer := m.slotOf(argv)
		if inner := outer.inner.root(); outer.has(writes|owns) || outer.isOptional() || !inner.borrows() {
			m.demote(outer, because(argv.Pos, reason))
		}
	}
}

// arguments gives main's argv, if the runtime could make that.
func (m *model) arguments() *ir.Var {
	main := m.program.Main
	if main == nil || len(main.Params) != 2 || len(m.graph.To(main)) > 0 || m.graph.AddressTaken(main) {
		return nil
	}
	argv := main.Params[1]
	text := ir.Elem(argv.Type)
	if argv.Uses == 0 || text == nil || !ir.IsPointer(text) || !strict.Same(ir.Elem(text), ir.PlainChar) {
		return nil
	}
	return argv
}
