package tables

import (
	"xlate/semantic/analysis/callgraph"
	"xlate/semantic/analysis/ranges"
	"xlate/semantic/ir"
	"xlate/semantic/libc"
)

// slot is a variable or a member that holds a pointer.
type slot struct {
	symbol   ir.Symbol
	accesses []*access
	links    []*slot // one for each copy from or to another
	feeds    []*slot // those that it is copied to
	mentions int
	free     int // those of its mentions that a table would serve as well
	foreign  int // the values that would need a cast to be stored in it
	unfit    bool
	moved    bool // it may point past the start of its object
	chosen   bool
}

func (s *slot) others() int { return s.mentions - s.free + s.foreign }

// access is one element that is reached through a slot.
type access struct {
	place, at ir.Expr
	function  *ir.Func
	length    int64 // of the shortest table that holds it, or 0
}

type survey struct {
	program   *ir.Program
	slots     map[ir.Symbol]*slot
	order     []*slot
	function  *ir.Func // being visited
	addressed map[ir.Expr]bool
	rising    map[*ir.Var]bool // the counters that rise from a number
	ranks     map[*ir.Record]int
	flows     map[*ir.Func]*ranges.Flow
}

func newSurvey(p *ir.Program) *survey {
	s := &survey{
		program: p, slots: map[ir.Symbol]*slot{}, addressed: map[ir.Expr]bool{}, rising: map[*ir.Var]bool{},
		ranks: map[*ir.Record]int{}, flows: map[*ir.Func]*ranges.Flow{},
	}
	for symbol := range p.Symbols {
		if r, ok := symbol.(*ir.Record); ok {
			s.ranks[r] = len(s.ranks)
		}
	}
	calls := callgraph.New(p)
	for symbol := range p.Symbols {
		s.function, _ = symbol.(*ir.Func)
		if f := s.function; f != nil && (calls.HasUnseenCallers(f) || f.Overloads != nil || f.Assembly != nil ||
			f.Type.Variadic || hasHiddenCall(calls.To(f))) {
			for _, v := range f.Params {
				s.refuse(s.slotOf(v))
			}
		}
		if v, ok := symbol.(*ir.Var); ok {
			s.store(s.slotOf(v), v.Init)
		}
		for root := range ir.Roots(symbol) {
			ir.Walk(root, s.visit)
		}
	}
	return s
}

func hasHiddenCall(sites []callgraph.Site) bool {
	for _, site := range sites {
		if site.Call == nil {
			return true
		}
	}
	return false
}

func (s *survey) refuse(each *slot) {
	if each != nil {
		each.unfit = true
	}
}

// symbolIn gives the variable or member that e names, or nil.
func symbolIn(e ir.Expr) ir.Symbol {
	switch x := e.(type) {
	case *ir.VarRef:
		return x.Var
	case *ir.Member:
		return x.Field
	}
	return nil
}

// typeOf gives the place of the type of a variable or member.
func typeOf(symbol ir.Symbol) *ir.Type {
	if v, ok := symbol.(*ir.Var); ok {
		return &v.Type
	}
	return &symbol.(*ir.Field).Type
}

func (s *survey) slotIn(e ir.Expr) *slot { return s.slotOf(symbolIn(e)) }

// slotOf gives nil for what is no pointer to plain elements. One with a typedef's name keeps that.
func (s *survey) slotOf(symbol ir.Symbol) *slot {
	if symbol == nil {
		return nil
	}
	t := *typeOf(symbol)
	pointer, ok := ir.Unqualified(t).(*ir.Pointer)
	if !ok || s.slots[symbol] != nil {
		return s.slots[symbol]
	}
	elem := pointer.Elem
	if !ir.IsScalar(elem) && ir.RecordOf(elem) == nil || !ir.IsComplete(elem) || ir.Size(elem) == 0 ||
		ir.Size(elem) > widestElement || (ir.QualsOf(t)|ir.QualsOf(elem))&ir.QualVolatile != 0 {
		return nil
	}
	made := &slot{symbol: symbol}
	switch x := symbol.(type) {
	case *ir.Var:
		made.unfit = x.Passing != ir.ByValue || x.Exported || x.IsPlaced() || x.Storage == ir.Global && !x.Defined
	case *ir.Field:
		made.unfit, made.moved = !s.mayRetype(x, ir.RecordOf(elem)), true // any store to memory might reach it
	}
	s.slots[symbol], s.order = made, append(s.order, made)
	return made
}

// mayRetype tells whether a member is the program's own, and a table of its elements can be declared before it.
func (s *survey) mayRetype(f *ir.Field, element *ir.Record) bool {
	r := f.Record
	return !r.System && !f.Invented && r.Natural && (s.program.Kind == ir.Executable || r.Private) &&
		(element == nil || s.ranks[element] < s.ranks[r])
}

// elementOf gives the pointer and the index by which the place e is reached, if it is. The index may be nil.
func elementOf(e ir.Node) (pointer, at ir.Expr) {
	switch x := e.(type) {
	case *ir.Index:
		return x.X, x.At
	case *ir.Deref:
		if moved, ok := x.X.(*ir.Offset); ok && !moved.Subtract {
			return moved.Ptr, ir.WithoutWidening(moved.Count)
		}
		return x.X, nil
	}
	return nil, nil
}

func (s *survey) visit(n ir.Node) bool {
	switch x := n.(type) {
	case *ir.VarRef, *ir.Member:
		if named := s.slotIn(x.(ir.Expr)); named != nil {
			named.mentions++
		}
	case *ir.Index, *ir.Deref:
		s.element(x.(ir.Expr))
	case *ir.AddressOf:
		s.refuse(s.slotIn(x.X))
		if pointer, _ := elementOf(x.X); pointer != nil { // which may be one that does not exist
			s.addressed[x.X] = true
		}
	case *ir.Borrow:
		s.refuse(s.slotIn(x.X))
	case *ir.Cast:
		if isConversion(x) {
			s.serve(s.slotIn(x.X))
		}
	case *ir.Binary:
		if ir.IsNode[*ir.Null](x.Y) {
			s.serve(s.slotIn(x.X))
		}
	case *ir.Assign:
		if x.Op != ir.OpNone {
			s.refuse(s.slotIn(x.Target))
		}
		s.serve(s.slotIn(x.Target))
	case *ir.Counted:
		s.rising[x.Var] = !x.Down && ir.IsNaturalConstant(x.From) && ranges.Of(x.From).High < lengths[0]
	}
	eachStore(n, func(to ir.Symbol, value *ir.Expr) { s.store(s.slotOf(to), *value) })
	return true
}

func (s *survey) serve(each *slot) {
	if each != nil {
		each.free++
	}
}

func (s *survey) element(place ir.Expr) {
	pointer, at := elementOf(place)
	switch base := s.slotIn(pointer); {
	case base == nil || s.addressed[place]:
	case at != nil && !ir.IsZero(at):
		base.free++
		base.accesses = append(base.accesses, &access{place: place, at: at, function: s.function})
	case ir.IsScalar(place.Type()):
		base.free++
	}
}

// eachStore visits the values that n itself gives to variables and members.
func eachStore(n ir.Node, visit func(to ir.Symbol, value *ir.Expr)) {
	switch x := n.(type) {
	case *ir.Declare:
		visit(x.Var, &x.Init)
	case *ir.Assign:
		visit(symbolIn(x.Target), &x.Value)
	case *ir.InitList:
		for _, elem := range x.Elems {
			if elem.Field != nil {
				visit(elem.Field, &elem.Value)
			}
		}
	case *ir.Call:
		if f := x.Callee(); f != nil {
			for i, v := range f.Params[:min(len(f.Params), len(x.Args))] {
				visit(v, &x.Args[i])
			}
		}
	}
}

// isConversion tells whether x tests a pointer, or makes one to other elements.
func isConversion(x *ir.Cast) bool {
	from := x.X.Type()
	return ir.IsPointer(from) && (ir.IsBool(x.T) || ir.IsPointer(x.T) && !ir.Identical(ir.Elem(from), ir.Elem(x.T)))
}

func (s *survey) store(to *slot, value ir.Expr) {
	if to == nil || value == nil || ir.IsNullPointer(value) {
		return
	}
	to.unfit = to.unfit || s.function == nil // a static value could no longer be written as one
	for cast, ok := value.(*ir.Cast); ok && ir.IsPointer(cast.X.Type()) && !isConversion(cast); {
		value = cast.X
		cast, ok = value.(*ir.Cast)
	}
	if from := s.slotIn(value); from != nil {
		from.free, from.feeds = from.free+1, append(from.feeds, to)
		from.links, to.links = append(from.links, to), append(to.links, from)
		return
	}
	decay, decays := value.(*ir.Decay)
	if !ir.IsNode[*ir.Cast](value) && (!decays || ir.TextOf(decay.X) != nil) {
		to.foreign++
	}
	to.moved = to.moved || !isStart(ir.WithoutPointerCasts(value))
}

// isStart tells whether the pointer e is to the start of a whole array or of an allocation.
func isStart(e ir.Expr) bool {
	switch x := e.(type) {
	case *ir.Decay:
		ref, ok := x.X.(*ir.VarRef)
		return ok && ref.Var.Storage != ir.Parameter && (ref.Var.Storage != ir.Global || ref.Var.Defined) &&
			!ref.Var.IsPlaced()
	case *ir.Call:
		row := libc.OfCall(x)
		return row != nil && (row.Result.Origin == libc.Fresh || row.Result.Origin == libc.Reallocated)
	}
	return false
}
