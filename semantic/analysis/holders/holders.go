// Package holders finds the integer variables, members and results whose every value the program shows being stored.
// Nothing outside it depends on the type of such a holder.
package holders

import (
	"xlate/semantic/analysis"
	"xlate/semantic/analysis/sealed"
	"xlate/semantic/ir"
	"xlate/semantic/libc"
)

// Analysis gives the holders of a program whose effects are out of expressions.
var Analysis = &analysis.Analysis[*Facts]{
	Name: "holders", Run: func(c *analysis.Cache) *Facts { return New(c.Program) },
}

// Store is one way in which a holder gets a value, other than the zero that any may start with.
type Store struct {
	// Value is what is stored, or nil where the Update works that out.
	Value *ir.Expr
	// Update is an Assign with an Op, or a Counted.
	Update ir.Node
}

// Facts lists the holders. Each is a *Var, a *Field, or a *Func for its result.
type Facts struct {
	closed   bool
	support  *ir.Module
	stores   map[ir.Symbol][]Store
	order    []ir.Symbol
	hidden   map[ir.Symbol]bool // it may be reached other than by its name
	called   map[*ir.Func]bool
	owners   map[*ir.Var]*ir.Func // of the parameters
	memory   *sealed.Facts
	function *ir.Func
}

// New follows the stores of p.
func New(p *ir.Program) *Facts {
	f := &Facts{
		closed: p.IsClosed(), support: p.Support, stores: map[ir.Symbol][]Store{}, hidden: map[ir.Symbol]bool{},
		called: map[*ir.Func]bool{}, owners: map[*ir.Var]*ir.Func{}, memory: sealed.New(p),
	}
	for _, array := range p.Bounds {
		if array.LenExpr != nil {
			ir.Walk(array.LenExpr, f.visit)
			ir.NodeUses(array.LenExpr, func(s ir.Symbol) { f.hidden[s] = true })
		}
	}
	for s := range p.Symbols {
		if p.IsMain(s) {
			f.hidden[s] = true
		}
		f.declaration(s)
		for root := range ir.Roots(s) {
			ir.Walk(root, f.visit)
		}
	}
	return f
}

// At gives the variable or member that x names, or the function that it calls; else nil.
func At(x ir.Node) ir.Symbol {
	switch x := x.(type) {
	case *ir.VarRef:
		return x.Var
	case *ir.Member:
		return x.Field
	case *ir.Call:
		if f := x.Callee(); f != nil {
			return f
		}
	}
	return nil
}

// TypeOf gives the type of the values of a holder or a constant.
func TypeOf(s ir.Symbol) ir.Type {
	switch x := s.(type) {
	case *ir.Var:
		return x.Type
	case *ir.Field:
		return x.Type
	case *ir.Const:
		return x.Type
	}
	return s.(*ir.Func).Type.Result
}

// All yields the holders that are stored into, in the program's order.
func (f *Facts) All(yield func(ir.Symbol) bool) {
	for _, s := range f.order {
		if f.Holds(s) && !yield(s) {
			return
		}
	}
}

// Stores gives all those of a holder.
func (f *Facts) Stores(s ir.Symbol) []Store { return f.stores[s] }

// Holds tells whether s, which may be nil, is a holder.
func (f *Facts) Holds(s ir.Symbol) bool {
	if f.stores[s] == nil || f.hidden[s] || ir.QualsOf(TypeOf(s))&^ir.QualConst != 0 {
		return false
	}
	switch x := s.(type) {
	case *ir.Func:
		return f.isOwn(x)
	case *ir.Field:
		return f.closed && f.memory.Record(x.Record)
	}
	v := s.(*ir.Var)
	switch {
	case v.Passing != ir.ByValue || v.Cleanup != nil || v.Align != 0 || v.IsPlaced():
		return false
	case v.Storage == ir.Parameter:
		return f.owners[v] != nil && f.isOwn(f.owners[v])
	case v.Storage == ir.Global:
		return f.closed && v.Defined && !v.Exported && !v.Weak && !v.Interposes && !v.Invented
	}
	return true
}

// isOwn tells whether the calls by name are all that reach x. A later pass may add calls of a helper.
func (f *Facts) isOwn(x *ir.Func) bool {
	outside := x.Exported || x.Weak || x.Interposes || x.IsPlaced() || x.Interrupt || libc.Replaces(x) ||
		x.Constructor != 0 || x.Destructor != 0
	helper := x.Invented || x.Module == f.support || x.Assembly != nil || len(x.Overloads) > 0
	return f.closed && x.Body != nil && f.called[x] && !f.hidden[x] && !outside && !helper && !x.Type.Variadic
}

func (f *Facts) declaration(s ir.Symbol) {
	if linkage := ir.LinkageOf(s); linkage != nil && linkage.AliasOf != nil {
		f.hidden[s], f.hidden[linkage.AliasOf] = true, true
	}
	switch x := s.(type) {
	case *ir.Var:
		f.store(x, &x.Init)
	case *ir.Func:
		f.function = x
		for _, param := range x.Params {
			f.owners[param] = x
		}
		if x.Entry != nil {
			f.hidden[x.Entry] = true
		}
	}
}

func (f *Facts) store(s ir.Symbol, value *ir.Expr) {
	if *value != nil {
		f.add(s, Store{Value: value})
	}
}

func (f *Facts) add(s ir.Symbol, store Store) {
	if s == nil || !ir.IsNumber(TypeOf(s)) {
		return
	}
	list := f.stores[s]
	if list == nil {
		f.order = append(f.order, s)
	}
	f.stores[s] = append(list, store)
}

func (f *Facts) hide(place ir.Expr) {
	if s := At(place); s != nil {
		f.hidden[s] = true
	}
}

func (f *Facts) visit(n ir.Node) bool {
	f.memory.Add(n)
	switch x := n.(type) {
	case *ir.Declare:
		f.store(x.Var, &x.Init)
		ir.NamedVars(x, func(length *ir.Var) { f.hidden[length] = true })
		if x.Var.Cleanup != nil {
			f.hidden[x.Var.Cleanup] = true
		}
	case *ir.Counted:
		f.add(x.Var, Store{Update: x})
	case *ir.Return:
		f.store(f.function, &x.Value)
	case *ir.Protect:
		f.hidden[x.Status] = true
	case *ir.Assign:
		if x.Op == ir.OpNone {
			f.store(At(x.Target), &x.Value)
		} else {
			f.add(At(x.Target), Store{Update: x})
		}
	case *ir.Call:
		f.call(x)
	case *ir.InitList:
		for _, elem := range x.Elems {
			if elem.Field != nil {
				f.store(elem.Field, &elem.Value)
			}
		}
	case *ir.Member:
		if ir.QualsOf(x.T)&^ir.QualConst != 0 {
			f.hide(x)
		}
	case *ir.AddressOf, *ir.Borrow, *ir.IncDec:
		f.hide(ir.PlaceOf(n))
		if ref, ok := ir.PlaceOf(n).(*ir.FuncRef); ok {
			f.hidden[ref.Func] = true
		}
	}
	return true
}

func (f *Facts) call(x *ir.Call) {
	callee := x.Callee()
	if callee == nil || callee.Body == nil {
		return
	}
	f.called[callee] = true
	if len(callee.Params) != len(x.Args) {
		f.hidden[callee] = true
		return
	}
	for i, param := range callee.Params {
		f.store(param, &x.Args[i])
	}
}
