package flow

import (
	"slices"

	"xlate/semantic/ir"
)

// LiftTemporaries moves the temporaries of each block that declares nothing else to the nearest block that does, so
// that only the blocks which had declarations in the C have any. Alike ones from separate blocks become one. A scalar
// that block after block declares alike, without a value, moves too.
func LiftTemporaries(f *ir.Func) {
	if ir.Contains(f.Body, declaresVariableArray) { // its type names the temporary that holds its length
		return
	}
	l := &lifter{merged: map[*ir.Var]*ir.Var{}, recurring: recurringLocals(f)}
	f.Body.Stmts = withDeclarations(f.Body.Stmts, l.inner(f.Body.Stmts))
	if len(l.merged) == 0 {
		return
	}
	ir.EachNode(func(ref *ir.VarRef) {
		for l.merged[ref.Var] != nil {
			ref.Var = l.merged[ref.Var]
		}
	}, f.Body)
}

type lifter struct {
	merged    map[*ir.Var]*ir.Var
	recurring map[*ir.Var]bool
}

// recurringLocals gives the locals that several inner blocks of f declare alike, with neither a value nor a comment.
// Of each name they are those like the first.
func recurringLocals(f *ir.Func) map[*ir.Var]bool {
	first, recurring, outer := map[string]*ir.Var{}, map[*ir.Var]bool{}, map[string]bool{}
	for _, v := range f.Params {
		outer[v.Name] = true
	}
	for _, s := range f.Body.Stmts {
		if d, declares := s.(*ir.Declare); declares {
			outer[d.Var.Name] = true
		}
	}
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		for i, s := range list {
			d, declares := s.(*ir.Declare)
			if !declares || d.Init != nil || outer[d.Var.Name] || i+1 < len(list) && ir.IsTrailingNote(list[i+1]) {
				continue
			}
			if other := first[d.Var.Name]; other == nil {
				first[d.Var.Name] = d.Var
			} else if areAlike(d.Var, other) {
				recurring[d.Var], recurring[other] = true, true
			}
		}
		return list
	})
	return recurring
}

// maxShared bounds the search for an alike temporary.
const maxShared = 64

// inner takes the temporaries out of the blocks below the statements of list.
func (l *lifter) inner(list []ir.Stmt) (lifted []*ir.Var) {
	editor := ir.Editor{Stmts: func(block []ir.Stmt) []ir.Stmt {
		block, more := l.block(block)
		idle := slices.Clone(lifted[:min(len(lifted), maxShared)])
		for _, v := range more {
			i := slices.IndexFunc(idle, func(other *ir.Var) bool { return areAlike(v, other) })
			if i < 0 {
				lifted = append(lifted, v)
				continue
			}
			l.merged[v] = idle[i]
			idle = slices.Delete(idle, i, i+1)
		}
		return block
	}}
	for _, s := range list {
		editor.Children(s)
	}
	return lifted
}

func areAlike(a, b *ir.Var) bool {
	return a.Name == b.Name && ir.Identical(a.Type, b.Type) && ir.Spell(a.Type, "") == ir.Spell(b.Type, "")
}

// block gives list without the temporaries that move further out, and those.
func (l *lifter) block(list []ir.Stmt) (out []ir.Stmt, lifted []*ir.Var) {
	lifted = l.inner(list)
	if slices.ContainsFunc(list, l.staysInItsBlock) {
		return withDeclarations(list, lifted), nil
	}
	for _, s := range list {
		d, declares := s.(*ir.Declare)
		if !declares {
			out = append(out, s)
			continue
		}
		lifted = append(lifted, d.Var)
		if d.Init != nil {
			out = append(out, ir.Do(ir.NewAssign(ir.Ref(d.Pos, d.Var), d.Init)))
		}
	}
	return out, lifted
}

func (l *lifter) staysInItsBlock(s ir.Stmt) bool {
	d, declares := s.(*ir.Declare)
	if !declares {
		return false
	}
	v := d.Var
	return !v.Invented && !l.recurring[v] || v.Storage != ir.Automatic || v.Align != 0 || !ir.IsScalar(v.Type) ||
		ir.QualsOf(v.Type) != 0
}

func withDeclarations(list []ir.Stmt, variables []*ir.Var) []ir.Stmt {
	var added []ir.Stmt
	for _, v := range variables {
		added = append(added, &ir.Declare{StmtInfo: ir.StmtInfo{Pos: v.Pos}, Var: v})
	}
	return slices.Insert(list, ir.LeadingDeclarations(list, canLead), added...)
}

func declaresVariableArray(n ir.Node) bool {
	d, ok := n.(*ir.Declare)
	return ok && ir.IsVariable(d.Var.Type)
}
