// Package callbacks finds the types of function pointers that never hold null, so that a target needs no way to say so.
package callbacks

import "xlate/semantic/ir"

// MarkNeverNull sets NeverNull in the signatures that the inference of pointers has found to be the program's own. One
// qualifies if every object that holds a pointer to it is given a function from the start, and no such pointer is
// tested.
func MarkNeverNull(p *ir.Program) {
	var families []*ir.Signature
	for f := range p.Funcs {
		if f.Family != nil {
			families = append(families, f.Family)
		}
	}
	if len(families) == 0 {
		return
	}
	s := survey{zeroed: ir.TypeSet{}, exposed: ir.TypeSet{}}
	for symbol := range p.Symbols {
		s.declaration(symbol)
	}
	p.Walk(s.node)
	for _, family := range families {
		family.NeverNull = !s.zeroed[family] && !s.exposed[family]
	}
}

type survey struct {
	zeroed  ir.TypeSet // an object of the type may hold nothing
	exposed ir.TypeSet // it may be written as anything
}

func (s survey) declaration(symbol ir.Symbol) {
	switch x := symbol.(type) {
	case *ir.Func:
		if x.Body == nil || x.Exported {
			s.exposed.AddReached(x.Type)
		}
	case *ir.Var:
		s.variable(x, x.Init)
		if !x.Defined || x.Exported || x.IsPlaced() {
			s.exposed.AddReached(x.Type)
		}
	case *ir.Record:
		if x.Union || !x.Natural {
			s.exposed.AddReached(x)
		}
	}
}

func (s survey) variable(v *ir.Var, init ir.Expr) {
	unusual := v.Atomic || v.Align != 0 || ir.QualsOf(v.Type)&^ir.QualConst != 0
	if unusual || init == nil && (ir.IsStatic(v) || !ir.IsScalar(v.Type)) {
		s.zeroed.AddParts(v.Type)
	}
}

func (s survey) node(n ir.Node) {
	switch x := n.(type) {
	case *ir.Null, *ir.Zero:
		s.zeroed.AddParts(x.(ir.Expr).Type())
	case *ir.Declare:
		s.variable(x.Var, x.Init)
	case *ir.InitList:
		s.omissions(x)
	case *ir.Binary:
		s.zeroed.AddParts(x.X.Type())
	case *ir.Cast:
		if ir.IsBool(x.T) {
			s.zeroed.AddParts(x.X.Type())
		} else if !ir.IsDataPointer(x.T) || !ir.IsPointer(x.X.Type()) ||
			!ir.Identical(ir.Elem(x.T), ir.Elem(x.X.Type())) {
			s.exposed.AddReached(x.T)
			s.exposed.AddReached(x.X.Type())
		}
	case *ir.Call:
		s.exposeAll(x.Args[min(len(x.Signature().Params), len(x.Args)):])
	case *ir.VaPack:
		s.exposeAll(x.Args)
	case *ir.Builtin:
		s.exposed.AddReached(x.T)
		s.exposeAll(x.Args)
	case *ir.PointerOp:
		// A box is given its whole value.
		if x.Step >= ir.Trust && x.Name != "box" && x.Name != "try_box" {
			s.exposed.AddReached(x.T)
			s.exposeAll(x.Args)
		}
	}
}

func (s survey) exposeAll(args []ir.Expr) {
	for _, arg := range args {
		s.exposed.AddReached(arg.Type())
	}
}

func (s survey) omissions(x *ir.InitList) {
	record := ir.RecordOf(x.T)
	if record == nil {
		if int64(len(x.Elems)) != ir.ArrayOf(x.T).Len {
			s.zeroed.AddParts(x.T)
		}
		return
	}
	given := x.Elems
	for _, f := range record.Fields {
		if len(given) > 0 && given[0].Field == f {
			given = given[1:]
		} else {
			s.zeroed.AddParts(f.Type)
		}
	}
}
