// Package enums finds the enums whose objects only ever hold their enumerators, so that a target can make each a
// type of its own.
package enums

import (
	"math"
	"slices"

	"xlate/semantic/analysis/sealed"
	"xlate/semantic/ir"
)

// Close sets Closed wherever that is proved and reads better, and makes the program keep to it. Effects must be out
// of expressions.
func Close(p *ir.Program) {
	s := &survey{candidates: candidatesOf(p), own: map[*ir.Enum]int{}, all: map[*ir.Enum]int{}}
	if len(s.candidates) == 0 {
		return
	}
	s.memory = sealed.New(p)
	s.visitor().program(p)
	// An enum whose names mostly stand for numbers would need a conversion at each of them.
	for e := range s.candidates {
		e.Closed = s.memory.Enum(e) && s.own[e] > 0 && 2*s.own[e] >= s.all[e]
		if !e.Closed {
			delete(s.candidates, e)
		}
	}
	if len(s.candidates) > 0 {
		retyper{s.candidates}.visitor().program(p)
	}
}

// set holds the enums that may yet be closed.
type set map[*ir.Enum]bool

// of gives the enum that t is, if that is in the set.
func (s set) of(t ir.Type) *ir.Enum {
	if e, ok := ir.Under(t).(*ir.Enum); ok && s[e] {
		return e
	}
	return nil
}

// candidatesOf gives the program's own enums that every target can declare. They start at 0, which is what static
// and cleared objects hold.
func candidatesOf(p *ir.Program) set {
	if !p.IsClosed() {
		return nil
	}
	found := set{}
	for s := range p.Symbols {
		e, ok := s.(*ir.Enum)
		if ok && !e.System && len(e.Members) > 1 && e.Base.Size == ir.Int.Size && ir.Under(e.Members[0].Type) == e &&
			e.Members[0].Int == 0 && isPlainList(e.Members) {
			found[e] = true
		}
	}
	return found
}

// isPlainList tells whether the values rise, and are written as numbers if at all.
func isPlainList(members []*ir.Const) bool {
	for i, m := range members {
		if i > 0 && m.Int <= members[i-1].Int || m.Int > math.MaxInt32 ||
			m.Value != nil && !ir.IsNode[*ir.IntLit](ir.WithoutCasts(m.Value)) {
			return false
		}
	}
	return true
}

// isEnumerator tells whether x, whatever its own type, surely has the value of an enumerator of e.
func isEnumerator(x ir.Expr, e *ir.Enum) bool {
	switch x := x.(type) {
	case *ir.IntLit:
		return e.MemberAt(x.Value) != nil
	case *ir.Cast:
		return ir.IsInteger(x.T) && ir.Size(x.T) >= e.Base.Size && isEnumerator(x.X, e)
	case *ir.Conditional:
		return isEnumerator(x.Then, e) && isEnumerator(x.Else, e)
	case *ir.BlockExpr:
		return x.Value != nil && isEnumerator(x.Value, e)
	}
	return isHeld(x) && ir.Under(x.Type()) == e
}

// isHeld tells whether x gives a value that was stored, passed or named, rather than computing one.
func isHeld(x ir.Expr) bool {
	switch x.(type) {
	case *ir.VarRef, *ir.Deref, *ir.Index, *ir.Member, *ir.Call, *ir.ConstRef, *ir.Zero:
		return true
	}
	return false
}

// common gives the enum of which a variable among the operands, and all the others, are enumerators; else nil.
func (s set) common(operands ...ir.Expr) *ir.Enum {
	for _, x := range operands {
		held := ir.WithoutCasts(x)
		if e := s.of(held.Type()); e != nil && isHeld(held) && !ir.IsLiteral(held) {
			if slices.ContainsFunc(operands, func(x ir.Expr) bool { return !isEnumerator(x, e) }) {
				return nil
			}
			return e
		}
	}
	return nil
}

// survey strikes out the enums that may hold other values.
type survey struct {
	candidates set
	memory     *sealed.Facts
	own, all   map[*ir.Enum]int // the mentions of its enumerators as such, and in any way
}

func (s *survey) visitor() *visitor {
	return &visitor{enums: s.candidates, before: s.node, enumerator: func(x ir.Expr, e *ir.Enum, _ bool) ir.Expr {
		if !isEnumerator(x, e) {
			delete(s.candidates, e)
		} else if ref, ok := x.(*ir.ConstRef); ok && ref.Const.Enum == e {
			s.own[e]++
		}
		return x
	}}
}

func (s *survey) node(n ir.Node) {
	s.memory.Add(n)
	switch x := n.(type) {
	case *ir.ConstRef:
		s.all[x.Const.Enum]++
	case *ir.Assign:
		if x.Op != ir.OpNone {
			delete(s.candidates, s.candidates.of(x.T))
		}
	case *ir.Case:
		// It labels a number, and no pattern can say that.
		ir.EachNode(func(ref *ir.ConstRef) { delete(s.candidates, ref.Const.Enum) }, x)
	}
}
