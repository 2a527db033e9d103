package joint

import "xlate/semantic/ir"

// HasOptionalMembers tells whether there are any.
func (p *Program) HasOptionalMembers() bool { return len(p.optional) > 0 }

// FixAll lets no member be optional in the next Join.
func (p *Program) FixAll() {
	for pos := range p.optional {
		p.fixed[pos] = true
	}
}

// Fix finds the optional members of a unit on whose presence something depends that a translation spells as a number:
// an offset, a length, the order of values, or how a record is passed. It adds them to those that Join was given, and
// tells whether there were any. The program must then be made again.
func (p *Program) Fix(unit *ir.Unit) (found bool) {
	if !p.HasOptionalMembers() {
		return false
	}
	f := &fixer{Program: p, done: map[*ir.Record]bool{}}
	for _, d := range unit.Decls {
		if d.Symbol != nil {
			f.symbol(d.Symbol)
		}
	}
	return f.found
}

// FixMeasured is Fix for the sizes that were needed after all in translating a program.
func (p *Program) FixMeasured(program *ir.Program) (found bool) {
	f := &fixer{Program: p, done: map[*ir.Record]bool{}}
	for s := range program.Symbols {
		if r, ok := s.(*ir.Record); ok && r.Varies && r.WasMeasured() {
			f.fix(r)
		}
	}
	return f.found
}

type fixer struct {
	*Program
	done  map[*ir.Record]bool
	found bool
}

func (f *fixer) fix(t ir.Type) {
	for ir.IsArray(t) {
		t = ir.Elem(t)
	}
	r := ir.RecordOf(t)
	if r == nil || f.done[r] {
		return
	}
	f.done[r] = true
	for _, member := range f.optionalIn(r) {
		f.fixed[member.Pos], f.found = true, true
	}
}

func (f *fixer) symbol(s ir.Symbol) {
	switch x := s.(type) {
	case *ir.Record:
		if x.WasMeasured() || !isPlain(x) {
			f.fix(x)
		}
	case *ir.Var:
		f.variable(x)
	case *ir.Func:
		f.signature(x.Type)
	}
	for root := range ir.Roots(s) {
		ir.Walk(root, f.node)
	}
}

// isPlain tells whether every target lays a record out by itself.
func isPlain(r *ir.Record) bool {
	for _, f := range r.Fields {
		if f.BitField || !ir.IsComplete(f.Type) || ir.Size(f.Type) == 0 || ir.Align(f.Type) != ir.PlainAlign(f.Type) ||
			ir.QualsOf(f.Type)&ir.QualAtomic != 0 {
			return false
		}
	}
	return r.Natural && !r.Union && !r.BigEndian && r.Pack == 0 && r.Align <= ir.Align(ir.Double)
}

func (f *fixer) variable(v *ir.Var) {
	if v.Align != 0 || v.Section != "" || ir.QualsOf(v.Type)&(ir.QualAtomic|ir.QualVolatile) != 0 {
		f.fix(v.Type)
	}
}

func (f *fixer) signature(s *ir.Signature) {
	f.fix(s.Result)
	for _, param := range s.Params {
		f.fix(param.Type)
	}
}

func (f *fixer) node(n ir.Node) bool {
	switch x := n.(type) {
	case *ir.Declare:
		f.variable(x.Var)
	case *ir.InitList:
		if !ir.IsZero(x) || len(x.Elems) > 1 {
			f.fix(x.T)
		}
	case *ir.Call:
		f.fix(x.T)
		for _, arg := range x.Args {
			f.fix(arg.Type())
		}
	case *ir.Builtin:
		f.fix(x.T)
	case *ir.OffsetOf:
		f.fix(x.Field.Record)
	case *ir.SizeOf:
		if x.Alignment {
			f.fix(x.Of)
		}
		return false
	case *ir.Deref:
		f.pointer(x.X)
	case *ir.Offset:
		f.pointer(x.Ptr)
	case *ir.Index:
		f.pointer(x.X)
	}
	return true
}

// pointer looks for one that is a number, from which addresses are computed ahead.
func (f *fixer) pointer(p ir.Expr) {
	if ir.IsPointer(p.Type()) && ir.IsLiteral(ir.WithoutCasts(p)) {
		f.fix(ir.Elem(p.Type()))
	}
}
