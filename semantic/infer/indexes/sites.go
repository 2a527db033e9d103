package indexes

import (
	"slices"

	"xlate/semantic/analysis/ranges"
	"xlate/semantic/infer/retype"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// demand is the type that the surroundings of a site want.
type demand uint8

const (
	ownType demand = iota
	sizeType
	anyType    // it is converted anyway, or compared
	holderType // that of the symbol which it is stored in
)

// site is some arithmetic that is done either all as it was, or all in the type of sizes.
type site struct {
	slots  []*ir.Expr // one, or both sides of a comparison, or the bounds of a loop
	demand demand
	holder ir.Symbol
	leaves []ir.Symbol // the candidates among its operands
	others int         // the other operands, but for literals and what already is a size
	// fixed says that a value may be negative, so that it stays as it was.
	fixed bool
	// clamped is the limit of a loop that may be negative, and then means that the loop does not run.
	clamped *ir.Expr
}

func (s *site) symbols() []ir.Symbol {
	if s.holder != nil {
		return append(slices.Clip(s.leaves), s.holder)
	}
	return s.leaves
}

// cost gives the conversions that the site needs, and tells whether it is then done in the type of sizes.
func (s *site) cost(chosen map[ir.Symbol]bool) (conversions int, inSizes bool) {
	asWas, asSizes := 0, s.others
	for _, leaf := range s.leaves {
		if chosen[leaf] {
			asWas++
		} else {
			asSizes++
		}
	}
	if len(s.slots) == 1 && s.demand == anyType && !ir.IsNode[*ir.Binary](*s.slots[0]) {
		return 0, asWas > 0 && !s.fixed
	}
	switch {
	case s.demand == holderType && chosen[s.holder] && len(s.slots) > 1:
		return asSizes, true
	case s.demand == sizeType || s.demand == holderType && chosen[s.holder]:
		asWas++
	case s.demand != anyType:
		asSizes++
	}
	if s.fixed || asWas <= asSizes {
		return asWas, false
	}
	return asSizes, true
}

// survey finds the sites that hold a candidate.
type survey struct {
	candidates map[ir.Symbol]bool
	barred     map[ir.Symbol]bool // the candidates that must stay as they are
	sites      []*site
	inner      map[ir.Expr]bool // the operations that are proved to give the same in the type of sizes
	function   *ir.Func
	flow       *ranges.Flow
}

// data surveys what stands outside functions.
func (s *survey) data(p *ir.Program) {
	for _, array := range p.Bounds {
		if array.LenExpr != nil {
			s.add(&site{demand: sizeType}, &array.LenExpr)
		}
	}
	for symbol := range p.Symbols {
		switch x := symbol.(type) {
		case *ir.Const:
			if x.Value != nil {
				s.store(x, &x.Value)
			}
		case *ir.Var:
			if x.Init != nil {
				s.initialise(x, &x.Init)
			}
		case *ir.Enum:
			for root := range ir.Roots(x) {
				s.bar(root)
			}
		}
	}
}

// indexSlot gives the operand of n that has to be a size, or nil.
func indexSlot(n ir.Node) *ir.Expr {
	switch x := n.(type) {
	case *ir.Index:
		return &x.At
	case *ir.Offset:
		return &x.Count
	case *ir.Assign:
		if x.Op != ir.OpNone && ir.IsPointer(x.T) {
			return &x.Value
		}
	case *ir.Cast:
		if strict.WordOf(x.T) == strict.Size && ir.IsInteger(x.X.Type()) {
			return &x.X
		}
	}
	return nil
}

func (s *survey) candidate(x ir.Node) ir.Symbol {
	if symbol := retype.Named(x); symbol != nil && s.candidates[symbol] {
		return symbol
	}
	return nil
}

// bar keeps the candidates in n as they are.
func (s *survey) bar(n ir.Node) {
	ir.Walk(n, func(n ir.Node) bool {
		if symbol := s.candidate(n); symbol != nil {
			s.barred[symbol] = true
		}
		return true
	})
}

func (s *survey) node(n ir.Node) {
	var done []*ir.Expr
	switch x := n.(type) {
	case *ir.Case, *ir.SizeOf:
		s.bar(n)
		return
	case *ir.Declare:
		s.store(x.Var, &x.Init)
		return
	case *ir.Return:
		s.store(s.function, &x.Value)
		return
	case *ir.ExprStmt:
		s.node(x.X)
		return
	case *ir.InitElem:
		if x.Field != nil {
			s.store(x.Field, &x.Value)
			return
		}
	case *ir.Call:
		if f := x.Callee(); f != nil && f.Body != nil && len(f.Params) == len(x.Args) {
			for i, param := range f.Params {
				s.store(param, &x.Args[i])
			}
			return
		}
	case *ir.Counted:
		s.loop(x)
		s.node(x.Body)
		return
	case *ir.Assign:
		if v := s.candidate(x.Target); v != nil {
			s.assignment(v, x)
			s.node(x.Target)
			return
		}
	case *ir.Binary:
		if x.Op.IsComparison() && ir.IsInteger(x.X.Type()) {
			// A compiler warns where an unsigned value is asked for its sign.
			asksSign := (x.Op == ir.Lt || x.Op == ir.Ge) && ir.IsZero(x.Y) || (x.Op == ir.Gt || x.Op == ir.Le) &&
				ir.IsZero(x.X)
			s.add(&site{demand: anyType, fixed: asksSign}, &x.X, &x.Y)
			return
		}
	case *ir.Cast:
		if indexSlot(x) == nil && ir.IsInteger(x.X.Type()) {
			s.add(&site{demand: anyType}, &x.X)
			return
		}
	case *ir.PrintItem:
		if x.Verb == 'd' && x.Value != nil {
			done = append(done, &x.Value)
			s.add(&site{demand: anyType}, &x.Value)
		}
	}
	if slot := indexSlot(n); slot != nil {
		done = append(done, slot)
		s.add(&site{demand: sizeType}, slot)
	}
	s.children(n, done)
}

// children makes each operand of n, but those in done, a site that keeps its type.
func (s *survey) children(n ir.Node, done []*ir.Expr) {
	ir.Children(n, func(child ir.Node) {
		x, ok := child.(ir.Expr)
		switch {
		case !ok:
			s.node(child)
		case !slices.ContainsFunc(done, func(slot *ir.Expr) bool { return *slot == x }):
			s.keep(x)
		}
	})
}

// keep surveys an expression that must have the type that it has.
func (s *survey) keep(x ir.Expr) {
	if symbol := s.candidate(x); symbol != nil {
		s.sites = append(s.sites, &site{leaves: []ir.Symbol{symbol}, fixed: true})
	}
	s.node(x)
}

func (s *survey) values(x ir.Expr) ranges.Interval { return s.flow.Of(x) }

// isSize tells whether x has the same values in the type of sizes.
func (s *survey) isSize(x ir.Expr) bool {
	return ir.IsInteger(x.Type()) && !ir.IsBool(x.Type()) && ir.Size(x.Type()) <= ir.SizeType.Size &&
		s.values(x).Low >= 0
}

// isExact tells whether an operation that gives these values in type t has neither gone below zero nor wrapped.
func isExact(values ranges.Interval, t ir.Type) bool {
	return values.Low >= 0 && (ir.IsSigned(t) || values != ranges.OfType(t))
}

// initialise surveys the first value of a variable outside functions.
func (s *survey) initialise(v *ir.Var, value *ir.Expr) {
	if s.candidates[v] {
		s.store(v, value)
	} else {
		s.add(&site{}, value)
	}
}

func (s *survey) store(holder ir.Symbol, value *ir.Expr) {
	if *value == nil {
		return
	}
	if !s.candidates[holder] {
		s.keep(*value)
		return
	}
	s.barred[holder] = s.barred[holder] || !s.isSize(*value)
	s.add(&site{demand: holderType, holder: holder}, value)
}

func (s *survey) assignment(v ir.Symbol, x *ir.Assign) {
	if x.Op != ir.OpNone && (x.Op.IsShift() || !ir.Identical(x.Compute, x.T) || !s.isSize(x.Target) ||
		!isExact(s.flow.Stored(x), x.T)) {
		s.barred[v] = true
	}
	s.store(v, &x.Value)
}

func (s *survey) loop(x *ir.Counted) {
	if !s.candidates[x.Var] {
		s.keep(x.From)
		s.keep(x.Limit)
		return
	}
	at := &site{demand: holderType, holder: x.Var}
	if !s.isSize(x.Limit) && !x.Down && (x.Exclusive || s.values(x.From).Low > 0) && !isConstant(x.Limit) {
		at.clamped, at.others = &x.Limit, 1
		s.keep(x.Limit)
		at.slots = append(at.slots, &x.Limit)
		s.add(at, &x.From)
	} else {
		s.add(at, &x.From, &x.Limit)
	}
	s.barred[x.Var] = s.barred[x.Var] || at.fixed
}

// add finishes a site with these roots.
func (s *survey) add(at *site, slots ...*ir.Expr) {
	if at.holder == nil && !slices.ContainsFunc(slots, func(slot *ir.Expr) bool { return s.mentionsCandidate(*slot) }) {
		for _, slot := range slots {
			s.node(*slot)
		}
		return
	}
	for _, slot := range slots {
		at.slots, at.fixed = append(at.slots, slot), at.fixed || !s.isSize(*slot)
		s.operands(at, *slot)
	}
	if len(at.leaves) > 0 || at.holder != nil {
		s.sites = append(s.sites, at)
	}
}

// mentionsCandidate looks a little way into the arithmetic of x, to spare most sites any work on ranges.
func (s *survey) mentionsCandidate(x ir.Expr) bool {
	for range maxOperands {
		switch e := x.(type) {
		case *ir.Cast:
			x = e.X
		case *ir.Binary:
			if s.mentionsCandidate(e.Y) {
				return true
			}
			x = e.X
		default:
			return s.candidate(x) != nil
		}
	}
	return false
}

const maxOperands = 8

// operands takes apart x, a part of a site.
func (s *survey) operands(at *site, x ir.Expr) {
	if symbol := s.candidate(x); symbol != nil {
		at.leaves = append(at.leaves, symbol)
		s.node(x)
		return
	}
	switch e := x.(type) {
	case *ir.IntLit:
		return
	case *ir.Cast:
		if s.isSize(e.X) && s.isSize(e) && ir.Size(e.T) >= ir.Size(e.X.Type()) {
			s.inner[e] = true
			s.operands(at, e.X)
			return
		}
	case *ir.Binary:
		if !e.Op.IsComparison() && s.isSize(e) && isExact(s.values(e), e.T) && s.isSize(e.X) && s.isSize(e.Y) &&
			(!e.Op.IsShift() || s.values(e.Y).High < 8*ir.Size(e.T)) {
			s.inner[e] = true
			s.operands(at, e.X)
			if e.Op.IsShift() {
				s.keep(e.Y)
			} else {
				s.operands(at, e.Y)
			}
			return
		}
	}
	if !isSizeAlready(x) {
		at.others++
	}
	s.node(x)
}

func isSizeAlready(x ir.Expr) bool {
	return strict.WordOf(x.Type()) == strict.Size || ir.IsNode[*ir.SizeOf](x) || ir.IsNode[*ir.OffsetOf](x)
}

func isConstant(x ir.Expr) bool {
	_, constant := ir.ConstInt(x)
	return constant
}
