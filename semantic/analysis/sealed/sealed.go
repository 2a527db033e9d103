// Package sealed tells which enums and records have objects that are only ever written as that type: not by foreign
// code, through a union, or through a converted pointer.
package sealed

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/libc"
)

// Facts holds what a program's declarations, and the nodes that were added, do to its types.
type Facts struct {
	opened   ir.TypeSet
	fixed    ir.TypeSet // its layout matters
	harmless map[*ir.Cast]bool
	excused  map[*ir.SizeOf]bool // it only says how much of one object to allocate, clear or copy
	dropped  ir.Expr             // the last whose value is not used
}

// New takes in the declarations of a closed program, whose effects must be out of expressions.
func New(p *ir.Program) *Facts {
	m := &Facts{
		opened: ir.TypeSet{}, fixed: ir.TypeSet{}, harmless: map[*ir.Cast]bool{},
		excused: map[*ir.SizeOf]bool{},
	}
	for s := range p.Symbols {
		switch x := s.(type) {
		case *ir.Func:
			if !x.Defined || x.Exported || x.Weak {
				m.opened.AddReached(x.Type)
			}
		case *ir.Var:
			if !x.Defined || x.Exported || x.Weak || ir.QualsOf(x.Type)&^ir.QualConst != 0 {
				m.opened.AddReached(x.Type)
			}
			if original, ok := x.AliasOf.(*ir.Var); ok {
				m.opened.AddReached(x.Type)
				m.opened.AddReached(original.Type)
			}
		case *ir.Record:
			m.record(x)
			m.layout(x)
		}
	}
	return m
}

// Enum tells whether every object of type e is written as one, or cleared.
func (m *Facts) Enum(e *ir.Enum) bool { return !m.opened[e] }

func (m *Facts) record(r *ir.Record) {
	for _, f := range r.Fields {
		shared := r.Union &&
			slices.ContainsFunc(r.Fields, func(g *ir.Field) bool { return !ir.Identical(f.Type, g.Type) })
		if shared || f.BitField || !r.Natural {
			m.opened.AddReached(f.Type)
		}
	}
}

// Add takes in one node. It must see a node before its operands.
func (m *Facts) Add(n ir.Node) {
	m.use(n)
	switch x := n.(type) {
	case *ir.Cast:
		m.cast(x)
	case *ir.Call:
		m.call(x)
	case *ir.VaPack:
		m.openAddressed(x.Args)
	case *ir.Builtin:
		m.opened.AddReached(x.T)
		m.openAddressed(x.Args)
	case ir.Expr:
		if ir.IsVolatile(x) {
			m.opened.AddReached(x.Type())
		}
	case *ir.ExprStmt:
		m.dropped = x.X
	case *ir.Declare, *ir.Return, *ir.Counted, *ir.If, *ir.While, *ir.DoWhile, *ir.Match, *ir.Block, *ir.Print,
		*ir.PrintItem, *ir.InitElem:
	default: // a statement that may do more with its operands than read them
		ir.Children(n, func(child ir.Node) {
			if operand, ok := child.(ir.Expr); ok {
				m.opened.AddReached(operand.Type())
			}
		})
	}
}

// openAddressed sees to arguments whose types the callee does not know. A plain enum among them is only a number.
func (m *Facts) openAddressed(args []ir.Expr) {
	for _, arg := range args {
		if !ir.IsInteger(arg.Type()) {
			m.opened.AddReached(arg.Type())
		}
	}
}

func (m *Facts) cast(x *ir.Cast) {
	from := x.X.Type()
	switch {
	case m.harmless[x] || ir.IsBool(x.T) || ir.IsVoid(x.T) || !ir.IsPointer(from) && !ir.IsPointer(x.T):
	case ir.IsPointer(from) && ir.IsPointer(x.T) && ir.Identical(ir.Elem(from), ir.Elem(x.T)):
	case isAllocation(x):
		m.allocation(x)
	default:
		m.opened.AddReached(from)
		m.opened.AddReached(x.T)
	}
}

// isAllocation tells whether x gives a type to new memory, which holds zeros, nothing, or what it held as that type.
func isAllocation(x *ir.Cast) bool {
	call, _ := x.X.(*ir.Call)
	if call == nil || libc.OfCall(call) == nil {
		return false
	}
	switch result := libc.OfCall(call).Result; result.Origin {
	case libc.Fresh:
		return result.Bytes != nil
	case libc.Reallocated:
		return pointsTo(call.Args[result.Argument], ir.Elem(x.T))
	default:
		return false
	}
}

// pointsTo tells whether the argument was a pointer to t before it was converted.
func pointsTo(arg ir.Expr, t ir.Type) bool {
	cast, ok := arg.(*ir.Cast)
	return ok && t != nil && ir.IsPointer(cast.X.Type()) && ir.Identical(ir.Elem(cast.X.Type()), t)
}

// call lets the C library read and free any object, clear it, or copy it from one of its type.
func (m *Facts) call(x *ir.Call) {
	m.openAddressed(x.Args[len(x.Signature().Params):])
	f := libc.OfCall(x)
	if f == nil || f.Uses(libc.CallsBack) {
		return
	}
	for i, p := range f.Params {
		cast, ok := x.Args[i].(*ir.Cast)
		if !ok || p.Has(libc.Keeps) {
			continue
		}
		copies := p.Stores.Origin == libc.Contents && pointsTo(x.Args[p.Stores.Argument], ir.Elem(cast.X.Type()))
		// The result of memchr is a way to write, and that of memcpy is as a rule dropped.
		m.harmless[cast] = !p.Has(libc.Writes) && !f.Returns(i) || (copies || libc.Clears(x)) &&
			(m.dropped == x || !f.Returns(i))
		m.access(x, cast)
	}
}
