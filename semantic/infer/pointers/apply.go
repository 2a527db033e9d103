package pointers

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// applier rewrites one function, or the initialisers. It goes by the types of the declarations, which come first.
type applier struct {
	*model
	*body
	standIns map[*ir.Var]ir.Expr  // for the statics that it is handed, and the pointers that a stretch borrows
	views    map[*stretch]*ir.Var // for the holders that a stretch borrows
	ahead    []ir.Stmt            // the temporaries that the present expression needs first
	advances map[*ir.Assign]bool  // they assign a variable itself, not what stands for it
	giving   *ir.Var              // the variable that the present flow may give up
}

// apply gives each declaration its kind, and each use of a safe pointer its operation.
func (m *model) apply(workers int) {
	changeable := map[*body]bool{}
	for _, b := range m.ordered {
		changeable[b] = b.Func == m.program.Main || m.whyFixed(b.Func) == ""
	}
	m.activateCursors()
	m.declareHandlers()
	m.retypeFamilies()
	m.retypeDeclarations()
	m.onLoan = map[*ir.Var]bool{}
	for _, f := range m.live {
		to := f.destination()
		if to.isSafe() && to.has(writes) && f.place != nil && (f.call == nil || f.call.lendsFrom(f.argument)) {
			m.onLoan[f.place.root] = true
		}
	}
	appliers := map[*ir.Func]*applier{}
	for _, b := range m.ordered {
		appliers[b.Func] = &applier{
			model: m, body: b, standIns: map[*ir.Var]ir.Expr{}, advances: map[*ir.Assign]bool{},
			views: map[*stretch]*ir.Var{},
		}
		if changeable[b] {
			appliers[b.Func].handStatics()
		}
	}
	m.completeFamilies()
	data := &applier{model: m, body: m.statics}
	for _, h := range m.allHomes {
		if h.init != nil {
			h.init = data.stored(h.init, h.Type)
		}
		if h.Storage == ir.Global {
			h.Init = h.init
		}
	}
	data.constants()
	m.program.EachFunc(workers, func(f *ir.Func) { appliers[f].function() })
	m.moveStatics(appliers[m.program.Main])
	m.splitWrappers()
}

// activateCursors gives an index to each cursor whose base can be indexed, and forgets the others.
func (m *model) activateCursors() {
	for v, c := range m.cursors {
		if c.form == held && !m.slotOf(rootOf(c.base)).isSafe() {
			delete(m.cursors, v)
			continue
		}
		c.index = &ir.Var{SymbolInfo: v.SymbolInfo, Type: strict.Size}
		if c.backward {
			c.index.Type = strict.Distance
		}
		if c.isBase() {
			c.index.Name, c.index.Invented = v.Name+"_at", true
		}
	}
}

// typeFor gives the declared type t of the slot s its kind.
func typeFor(s *slot, t ir.Type) ir.Type {
	s = s.root()
	if !s.isSafe() {
		return t
	}
	if whole := ir.ArrayOf(t); whole != nil {
		retyped := *whole
		retyped.Elem = typeFor(s, whole.Elem)
		return &retyped
	}
	pointer := &ir.Pointer{
		Elem: ir.WithoutConst(typeFor(s.inner, ir.Elem(t))), Kind: ir.Reference, Optional: s.isOptional(),
	}
	if s.has(owns) {
		pointer.Kind = ir.Owner
	}
	if s.has(indexed) {
		pointer.Kind++
	}
	if !s.isMutable() {
		pointer.Elem = ir.Qualify(pointer.Elem, ir.QualConst)
	}
	if s.borrows() && s.has(scoped) {
		pointer.Lifetime = ir.OfViews
	} else if s.borrows() && s.has(forever) {
		pointer.Lifetime = ir.Forever
	}
	return ir.Qualify(pointer, ir.QualsOf(t))
}

func (m *model) retypeDeclarations() {
	for symbol, s := range m.bySymbol {
		switch x := symbol.(type) {
		case *ir.Var:
			x.Type = typeFor(s, x.Type)
		case *ir.Field:
			x.Type, x.OwnsKin = typeFor(s, x.Type), m.isChild(x)
		}
	}
	for s := range m.program.Symbols {
		if record, ok := s.(*ir.Record); ok {
			record.Unseen, record.View = !m.spilled[record], m.views[record] != nil
		}
	}
	for _, h := range m.allHomes {
		switch {
		case h.frozen && h.cause == nil:
			if h.AddressTaken {
				h.Type = ir.Qualify(h.Type, ir.QualConst)
			}
		case h.cause != nil && h.isScalar():
			h.Atomic = true
		case isStandardStream(h.Var):
			h.Steady = m.program.Kind == ir.Executable // the host of a library may assign it
		}
	}
}

// handStatics gives a function its new signature.
func (a *applier) handStatics() {
	m, b := a.model, a.body
	lenders := slices.DeleteFunc(slices.Clone(b.Params), func(v *ir.Var) bool { return !b.lenders[v] })
	for _, h := range b.threaded {
		info := ir.SymbolInfo{Name: h.Name, Written: h.Written, Pos: h.Pos, Invented: h.Invented}
		own := &ir.Var{SymbolInfo: info, Type: h.Type}
		a.standIns[h.Var] = ir.Ref(h.Pos, own)
		if b.Func == m.program.Main {
			continue
		}
		own.Storage, own.Type = ir.Parameter, reference(h.Type, h.writers[b])
		a.standIns[h.Var], b.Params = ir.NewDeref(ir.Ref(h.Pos, own)), append(b.Params, own)
		if b.lenders[h.Var] {
			lenders = append(lenders, own)
		}
	}
	result := ir.Unqualified(typeFor(m.bySymbol[b.Func], b.Type.Result))
	if m.bySymbol[b.Func].root().borrows() {
		nameLifetime(b.Params, lenders, ir.PointerOf(result))
	}
	updateSignature(b.Func, result)
}

func reference(to ir.Type, mutable bool) *ir.Pointer {
	to = ir.WithoutConst(to)
	if !mutable {
		to = ir.Qualify(to, ir.QualConst)
	}
	return &ir.Pointer{Elem: to, Kind: ir.Reference}
}

// nameLifetime says which parameters a result borrows from, unless that goes without saying.
func nameLifetime(params, lenders []*ir.Var, result *ir.Pointer) {
	borrows := 0
	for _, param := range params {
		for t := param.Type; t != nil; t = ir.Elem(t) {
			if ir.IsSafePointer(t) && !ir.IsOwner(t) {
				borrows++
			}
			if ir.RecordOf(t) != nil && ir.RecordOf(t).View {
				borrows++
			}
		}
	}
	switch {
	case result.Lifetime == ir.OfViews:
	case len(lenders) == 0 || result.Lifetime == ir.Forever:
		result.Lifetime = ir.Forever
	case borrows > 1:
		result.Lifetime = ir.OfResult
		for _, param := range lenders {
			if pointer := ir.PointerOf(param.Type); pointer.Lifetime == ir.Inferred {
				pointer.Lifetime = ir.OfResult
			}
		}
	}
}

// moveStatics declares in main those that it hands down, with their comments.
func (m *model) moveStatics(main *applier) {
	if main == nil || len(main.threaded) == 0 {
		return
	}
	comments := map[ir.Symbol]ir.Comments{}
	for _, module := range m.program.Modules {
		module.Decls = slices.DeleteFunc(module.Decls, func(d *ir.Decl) bool {
			v, _ := d.Symbol.(*ir.Var)
			if !m.homes[v].isThreaded() {
				return false
			}
			d.Symbol = nil
			if d.Defines {
				comments[v], d.Comments = d.Comments, ir.Comments{}
			}
			d.Defines = false
			return len(d.Comments.Before)+len(d.Comments.After) == 0
		})
	}
	var head []ir.Stmt
	for _, h := range m.allHomes {
		if !h.isThreaded() {
			continue
		}
		at, init := ir.StmtInfo{Pos: h.Pos}, h.init
		if init == nil {
			init = ir.ZeroOf(h.Pos, h.Type)
		}
		if before := comments[h.Var].Before; len(before) > 0 {
			head = append(head, &ir.Note{StmtInfo: at, Comments: before})
		}
		head = append(head, &ir.Declare{StmtInfo: at, Var: main.standIns[h.Var].(*ir.VarRef).Var, Init: init})
		if after := comments[h.Var].After; len(after) > 0 {
			head = append(head, &ir.Note{StmtInfo: at, Comments: after, Trailing: true})
		}
	}
	main.Body.Stmts = ir.Prepend(main.Body.Stmts, head...)
}

// constants keeps C's sizes in constants and bounds.
func (a *applier) constants() {
	var measure func(e ir.Expr) ir.Expr
	measure = func(e ir.Expr) ir.Expr {
		if replaced := a.measured(e); replaced != nil {
			return replaced
		}
		ir.Editor{Expr: measure}.Children(e)
		return e
	}
	for s := range a.program.Symbols {
		constants := []*ir.Const{}
		switch x := s.(type) {
		case *ir.Const:
			constants = append(constants, x)
		case *ir.Enum:
			constants = x.Members
		}
		for _, c := range constants {
			if c.Value != nil {
				c.Value = measure(c.Value)
			}
		}
	}
	for _, bound := range a.program.Bounds {
		if bound.LenExpr != nil {
			bound.LenExpr = measure(bound.LenExpr)
		}
	}
}

// measured gives what replaces e if that takes the size of something that has changed, else nil.
func (a *applier) measured(e ir.Expr) ir.Expr {
	switch x := e.(type) {
	case *ir.Binary:
		whole, _ := x.X.(*ir.SizeOf)
		part, _ := x.Y.(*ir.SizeOf)
		if x.Op != ir.Div || whole == nil || part == nil || !ir.IsArray(whole.Of) ||
			!ir.Identical(ir.Elem(whole.Of), part.Of) || part.Alignment || whole.Alignment {
			return nil
		}
		if ref, ok := whole.Operand.(*ir.VarRef); ok && (a.homes[ref.Var].isThreaded() || a.onLoan[ref.Var]) {
			whole.Operand = nil
		} else if ok {
			ref.T, whole.Of, part.Of = ref.Var.Type, ref.Var.Type, ir.Elem(ref.Var.Type)
		}
		part.Operand = nil
		return x
	case *ir.SizeOf:
		if ref, ok := x.Operand.(*ir.VarRef); ok && (ref.Var.Atomic || a.onLoan[ref.Var] ||
			a.homes[ref.Var].isThreaded() || holdsSafe(ref.Var.Type)) {
			x.Operand = nil
		} else if ok {
			ref.T = ref.Var.Type
		}
		if holdsSafe(x.Of) && x.Alignment {
			return ir.NewInt(x.Pos, strict.Size, ir.Align(x.Of))
		} else if holdsSafe(x.Of) {
			return ir.NewInt(x.Pos, strict.Size, ir.FixedSize(x.Of))
		}
		return x
	case *ir.OffsetOf:
		if holdsSafe(x.Field.Record) {
			return ir.NewInt(x.Pos, strict.Size, x.Field.Offset)
		}
	}
	return nil
}

func holdsSafe(t ir.Type) bool { return ir.ContainsType(t, ir.IsSafePointer) }

func (a *applier) function() {
	a.Body.Stmts = a.list(a.Body.Stmts)
	giveUpParameters(a.Func)
	for _, param := range slices.Backward(a.Params) {
		if c := a.cursors[param]; c != nil {
			a.Body.Stmts = ir.Prepend(a.Body.Stmts, declare(c.index, ir.NewInt(param.Pos, c.index.Type, 0)))
		}
	}
}

func declare(v *ir.Var, init ir.Expr) *ir.Declare {
	return &ir.Declare{StmtInfo: ir.StmtInfo{Pos: init.Position()}, Var: v, Init: init}
}

func (a *applier) list(list []ir.Stmt) []ir.Stmt {
	out := make([]ir.Stmt, 0, len(list))
	var open []*stretch
	var unwrapped []*ir.Var
	for i, s := range list {
		for _, st := range a.stretches[s] {
			out, open = append(out, a.borrow(st, list[i:])), append(open, st)
		}
		present := ruledOut(s)
		out = a.statement(out, s)
		for _, v := range present {
			if view := a.unwrapForRest(v, list[i+1:]); view != nil {
				out, unwrapped = append(out, view), append(unwrapped, v)
			}
		}
		for _, st := range open {
			if st.last == s && st.holder == nil {
				delete(a.standIns, st.variable)
			} else if st.last == s {
				delete(a.views, st)
			}
		}
	}
	for _, v := range unwrapped {
		delete(a.standIns, v)
	}
	return joinAlternatives(out)
}

// borrow starts a stretch. The reference takes the pointer's name, unless the pointer is needed again in rest.
func (a *applier) borrow(st *stretch, rest []ir.Stmt) ir.Stmt {
	if st.holder != nil {
		return a.borrowHeld(st)
	}
	pos, pointer := st.first.Position(), st.variable
	view := &ir.Var{
		SymbolInfo: ir.SymbolInfo{Name: pointer.Name, Pos: pos, Invented: true},
		Type:       reference(ir.Elem(pointer.Type), st.mutable),
	}
	raw := a.place(ir.Ref(pos, pointer), false)
	view.Shadows = raw.(*ir.VarRef).Var
	after := ir.NewBlock(pos, rest[slices.Index(rest, st.last)+1:]...)
	view.Beside = ir.Mentions(after, pointer) > 0 || ir.Contains(after, func(n ir.Node) bool {
		ref, ok := n.(*ir.VarRef)
		return ok && a.cursors[ref.Var] != nil
	})
	a.standIns[pointer] = ir.Ref(pos, view)
	return declare(view, lend(ir.NewDeref(writableIf(st.mutable, raw)), ir.PointerOf(view.Type)))
}

func writableIf(mutable bool, raw ir.Expr) ir.Expr {
	if elem := ir.Elem(raw.Type()); mutable && ir.IsConst(elem) {
		return &ir.Cast{ExprInfo: ir.At(raw.Position(), ir.PointerTo(ir.WithoutConst(elem))), X: raw}
	}
	return raw
}

func (a *applier) statement(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
	var value *ir.Expr
	switch x := s.(type) {
	case *ir.Declare:
		return a.declaration(out, x)
	case *ir.Return:
		value = &x.Value
		if x.Value != nil {
			x.Value = a.stored(x.Value, a.Type.Result)
		}
	case *ir.ExprStmt:
		x.X = a.value(x.X)
		out, value = splice(out, &x.X), &x.X
		if assign, ok := x.X.(*ir.Assign); ok {
			value = &assign.Value
		}
	case *ir.Print:
		a.print(x)
	case *ir.If:
		a.guarded(&x.Cond, x.Then)
		if x.Else != nil {
			x.Else.Stmts = a.list(x.Else.Stmts)
		}
	case *ir.While:
		a.guarded(&x.Cond, x.Body)
	default:
		ir.Editor{Expr: a.value, Stmts: a.list}.Children(s)
	}
	return append(splice(out, value), s)
}

// splice moves the temporaries that the applier has put round a value before its statement.
func splice(out []ir.Stmt, value *ir.Expr) []ir.Stmt {
	if value == nil {
		return out
	}
	if block, ok := (*value).(*ir.BlockExpr); ok && block.Body.Label == aheadLabel {
		*value = block.Value
		return append(out, block.Body.Stmts...)
	}
	return out
}

func (a *applier) declaration(out []ir.Stmt, x *ir.Declare) []ir.Stmt {
	v := x.Var
	switch c := a.cursors[v]; {
	case ir.IsStatic(v):
		x.Init = a.homes[v].init
		if a.homes[v].isThreaded() {
			return out
		}
		return append(out, x)
	case v.Shadows != nil && ir.KindOf(v.Type) == ir.OwnedSlice && c == nil &&
		a.cursors[v.Shadows] == nil && ir.KindOf(v.Type) == ir.KindOf(v.Shadows.Type):
		a.standIns[v] = ir.Ref(x.Pos, v.Shadows)
		return out
	case c != nil && !c.isBase():
		x.Var = c.index
		if x.Init != nil {
			x.Init = a.enclose(func() ir.Expr { return a.count(a.decompose(x.Init).terms, c.index.Type) })
		}
		return append(splice(out, &x.Init), x)
	}
	if v.Shadows != nil && a.isBaseOfCursor(v.Shadows) {
		v.Beside = true
	}
	if x.Init != nil {
		x.Init = a.stored(x.Init, v.Type)
	}
	out = append(splice(out, &x.Init), x)
	if c := a.cursors[v]; c != nil {
		out = append(out, declare(c.index, ir.NewInt(x.Pos, c.index.Type, 0)))
	}
	return out
}

func (a *applier) print(x *ir.Print) {
	for _, item := range x.Items {
		text, value := a.texts[item].root(), item.Value
		if text.isSafe() && (!ir.IsBoundedText(value) || a.mentionsCursor(value)) {
			item.Value = nil
		}
		ir.Editor{Expr: a.value}.Children(item)
		if item.Value == nil && value != nil {
			item.Value = a.stored(value, typeFor(text, value.Type()))
		}
	}
}

func (a *applier) mentionsCursor(e ir.Expr) bool {
	return ir.Contains(e, func(n ir.Node) bool {
		ref, ok := n.(*ir.VarRef)
		return ok && a.cursors[ref.Var] != nil
	})
}
