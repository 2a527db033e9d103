package flow

import (
	"slices"

	"xlate/semantic/analysis/escape"
	"xlate/semantic/ir"
)

// scopes keeps the locals of one function visible and alive while statements move between lists.
type scopes struct {
	uses    map[*ir.Var]int
	escapes *escape.Facts
}

func newScopes(list ...ir.Stmt) *scopes {
	s := &scopes{uses: map[*ir.Var]int{}, escapes: escape.In()}
	for _, stmt := range list {
		s.count(stmt)
	}
	return s
}

// count must be told of all new code that mentions a local.
func (s *scopes) count(n ir.Node) {
	ir.Walk(n, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.VarRef:
			s.uses[x.Var]++
		case *ir.Protect:
			s.uses[x.Status]++
		case *ir.Declare:
			if array := ir.ArrayOf(x.Var.Type); array != nil && array.LenVar != nil {
				s.uses[array.LenVar]++
			}
		}
		if v, use := escape.Step(n); v != nil {
			s.escapes.Note(v, use)
		}
		return true
	})
}

// release readies part, a piece of a statement list, to become a scope of its own. The declarations that the
// other pieces may need are appended to front.
func (s *scopes) release(front *[]ir.Stmt, part []ir.Stmt) []ir.Stmt {
	if !declaresAny(part) {
		return part
	}
	inside := newScopes(part...)
	return moveDeclarations(front, part, func(d *ir.Declare) bool {
		v := d.Var
		if allocates(d) || inside.uses[v] == s.uses[v] && !s.escapes.Addressed(v) && v.Storage == ir.Automatic {
			return false
		}
		if d.Init != nil {
			s.uses[v]++
		}
		return true
	})
}

func declaresAny(list []ir.Stmt) bool {
	return slices.ContainsFunc(list, func(s ir.Stmt) bool { return ir.IsNode[*ir.Declare](s) })
}

// moveDeclarations appends the chosen declarations of list to front, and leaves their initialisers behind as
// assignments.
func moveDeclarations(front *[]ir.Stmt, list []ir.Stmt, chosen func(*ir.Declare) bool) []ir.Stmt {
	rest := make([]ir.Stmt, 0, len(list))
	gone := false
	for _, s := range list {
		d, ok := s.(*ir.Declare)
		switch {
		case gone && ir.IsTrailingNote(s):
			*front = append(*front, s)
		case !ok || !chosen(d):
			rest, gone = append(rest, s), false
		default:
			*front = append(*front, d)
			gone = d.Init == nil || d.Var.Storage == ir.StaticLocal
			if !gone {
				rest = append(rest, takeInitialiser(d))
			}
		}
	}
	return rest
}

func takeInitialiser(d *ir.Declare) ir.Stmt {
	value := d.Init
	d.Init, d.Var.Type = nil, ir.WithoutConst(d.Var.Type)
	return ir.Do(&ir.Assign{
		ExprInfo: ir.At(d.Pos, ir.Unqualified(d.Var.Type)), Target: ir.Ref(d.Pos, d.Var), Value: value,
	})
}

// allocates tells whether s declares a variable array, and so cannot move.
func allocates(s ir.Stmt) bool {
	d, ok := s.(*ir.Declare)
	if !ok {
		return false
	}
	if cast, ok := d.Init.(*ir.Cast); ok {
		if call, ok := cast.X.(*ir.Builtin); ok && call.Builtin == ir.ScopedAlloca {
			return true
		}
	}
	return ir.IsVariable(d.Var.Type)
}

// sealVariableArrays makes the scope of each variable array a block, which C lets no jump enter.
func sealVariableArrays(list []ir.Stmt) []ir.Stmt {
	for i, s := range slices.Backward(list) {
		if allocates(s) {
			list = append(slices.Clip(list[:i]), ir.NewBlock(s.Position(), list[i:]...))
		}
	}
	return list
}
