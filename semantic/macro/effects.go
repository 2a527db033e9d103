package macro

import (
	"slices"

	"xlate/semantic/ir"
)

// location is storage that code reads or writes. The zero location is anything that a pointer can reach.
type location struct {
	variable *ir.Var
	field    *ir.Field // the innermost member on the way to it, unless that way leads through a union
}

// effects is what evaluating some code may do.
type effects struct {
	reads, writes []location
	opaque        bool // it calls a function or touches something volatile, so it may do anything, or not return
	traps         bool
}

func locationOf(e ir.Expr) location {
	var l location
	inUnion := false
	for ; e != nil; e = wholeOf(e) {
		switch x := ir.Strip(e).(type) {
		case *ir.VarRef:
			l.variable = x.Var
		case *ir.Member:
			inUnion = inUnion || x.Field.Record.Union
			if l.field == nil {
				l.field = x.Field
			}
		}
		e = ir.Strip(e)
	}
	if inUnion {
		l.field = nil
	}
	return l
}

func (e *effects) add(other effects) {
	e.reads, e.writes = union(e.reads, other.reads), union(e.writes, other.writes)
	e.opaque, e.traps = e.opaque || other.opaque, e.traps || other.traps
}

// union never changes the elements of a or b, which others share.
func union(a, b []location) []location {
	if len(a) == 0 {
		return b
	}
	a = slices.Clip(a)
	for _, l := range b {
		if !slices.Contains(a, l) {
			a = append(a, l)
		}
	}
	return a
}

// changes tells whether the code does more than give a value.
func (e effects) changes() bool { return e.opaque || len(e.writes) > 0 }

// accessOf gives the effects of reading or writing the lvalue x, once its address is known.
func accessOf(x ir.Expr, write bool) effects {
	l := locationOf(x)
	e := effects{opaque: ir.QualsOf(x.Type())&(ir.QualVolatile|ir.QualAtomic) != 0, traps: l.variable == nil}
	switch {
	case write:
		e.writes = []location{l}
	case l.variable == nil || ir.QualsOf(l.variable.Type) != ir.QualConst:
		e.reads = []location{l}
	}
	return e
}

// mayTrap tells whether the operation itself is undefined for some operands.
func mayTrap(n ir.Node) bool {
	switch x := n.(type) {
	case *ir.Index:
		if array := ir.ArrayOf(x.X.Type()); array != nil {
			at, constant := ir.ConstInt(x.At)
			return !constant || at < 0 || at >= array.Len
		}
	case *ir.Binary:
		if (x.Op == ir.Div || x.Op == ir.Rem || x.Op.IsShift()) && ir.IsInteger(x.T) {
			y, constant := ir.ConstInt(x.Y)
			if x.Op.IsShift() {
				return !constant || y < 0 || y >= 8*ir.Size(x.T)
			}
			return !constant || y <= 0
		}
	}
	return false
}

func (s *survey) overlap(a, b location) bool {
	switch {
	case a.variable != b.variable &&
		(a.variable != nil && b.variable != nil || s.isPrivate(a.variable) || s.isPrivate(b.variable)):
		return false
	case a.field != nil && b.field != nil:
		return a.field == b.field || a.field.Record != b.field.Record
	}
	return true
}

// disturbs tells whether running a first can change what b does, or keep b from running.
func (s *survey) disturbs(a, b effects) bool {
	touched := func(test func(location) bool) bool {
		return slices.ContainsFunc(b.reads, test) || slices.ContainsFunc(b.writes, test)
	}
	if a.opaque && (b.opaque || b.traps || touched(func(l location) bool { return !s.isPrivate(l.variable) })) {
		return true
	}
	return slices.ContainsFunc(a.writes, func(w location) bool {
		return b.opaque && !s.isPrivate(w.variable) || touched(func(l location) bool { return s.overlap(w, l) })
	})
}

// commute tells whether the order of a and b cannot matter.
func (s *survey) commute(a, b effects) bool { return !s.disturbs(a, b) && !s.disturbs(b, a) }
