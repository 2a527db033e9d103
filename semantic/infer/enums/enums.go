// Package enums finds the enums whose objects only ever hold their enumerators, or sets of them, so that a target can
// make each a type of its own.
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
	// They start at 0, which is what static and cleared objects hold.
	s := surveyOf(p, candidatesOf(p, func(e *ir.Enum) bool { return e.Members[0].Int == 0 && isPlainList(e.Members) }))
	for e := range s.candidates {
		e.Closed = s.qualifies(e)
		if !e.Closed {
			delete(s.candidates, e)
		}
	}
	if len(s.candidates) > 0 {
		retyper{s.candidates}.visitor().program(p)
	}
}

// set holds the enums that may yet become types.
type set map[*ir.Enum]bool

// of gives the enum that t is, if that is in the set.
func (s set) of(t ir.Type) *ir.Enum {
	if e, ok := ir.Under(t).(*ir.Enum); ok && s[e] {
		return e
	}
	return nil
}

// candidatesOf gives those of the program's own enums that are wanted, and that every target can declare.
func candidatesOf(p *ir.Program, wanted func(*ir.Enum) bool) set {
	if !p.IsClosed() {
		return nil
	}
	found := set{}
	for s := range p.Symbols {
		e, ok := s.(*ir.Enum)
		if ok && !e.System && len(e.Members) > 1 && e.Base.Size == ir.Int.Size && ir.Under(e.Members[0].Type) == e &&
			wanted(e) {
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

// isEnumerator tells whether x, whatever its own type, surely has the value of an enumerator of e, or for
// Flags of a set of them.
func isEnumerator(x ir.Expr, e *ir.Enum) bool {
	switch x := x.(type) {
	case *ir.IntLit:
		return e.MemberAt(x.Value) != nil || e.Flags && x.Value == 0
	case *ir.Cast:
		keeps := ir.Size(x.T) == e.Base.Size || ir.Size(x.T) > e.Base.Size && !e.Flags
		return ir.IsInteger(x.T) && keeps && isEnumerator(x.X, e)
	case *ir.Unary, *ir.Binary:
		operands := combination(x)
		isOther := func(operand *ir.Expr) bool { return !isEnumerator(*operand, e) }
		return e.Flags && operands != nil && !slices.ContainsFunc(operands, isOther)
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
		if e := s.of(held.Type()); e != nil && !e.Flags && isHeld(held) && !ir.IsLiteral(held) {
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
	combined   set              // an operation on bits makes one of its values
}

func surveyOf(p *ir.Program, candidates set) *survey {
	s := &survey{candidates: candidates, own: map[*ir.Enum]int{}, all: map[*ir.Enum]int{}, combined: set{}}
	if len(candidates) > 0 {
		s.memory = sealed.New(p)
		s.visitor().program(p)
	}
	return s
}

// qualifies also asks that the names of e do not mostly stand for numbers, which would need a conversion at each.
func (s *survey) qualifies(e *ir.Enum) bool {
	return s.candidates[e] && s.memory.Enum(e) && s.own[e] > 0 && 2*s.own[e] >= s.all[e]
}

func (s *survey) visitor() *visitor {
	return &visitor{enums: s.candidates, before: s.node, enumerator: func(x ir.Expr, e *ir.Enum, _ bool) ir.Expr {
		if !isEnumerator(x, e) {
			delete(s.candidates, e)
		} else if ref, ok := x.(*ir.ConstRef); ok && ref.Const.Enum == e {
			s.own[e]++
		} else if combination(x) != nil {
			s.combined[e] = true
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
		if e := s.candidates.of(x.T); e != nil && e.Flags && isBitwise(x.Op) {
			s.combined[e] = true
		} else if x.Op != ir.OpNone {
			delete(s.candidates, e)
		}
	case *ir.Case:
		// It labels a number, and no pattern can say that.
		ir.EachNode(func(ref *ir.ConstRef) { delete(s.candidates, ref.Const.Enum) }, x)
	}
}
