package macro

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// Two kinds of fragment can be macros of a language that has them: the head of a loop, and the path to a member.

func (f *folder) findFragments() {
	f.heads = map[source.Pos]*ir.Invocation{}
	for _, m := range f.program.Macros {
		isHead := m.FunctionLike && len(m.Body) > 0 && m.Body[0] == "for" && m.Body[len(m.Body)-1] == ")"
		for _, use := range m.Invocations {
			use.Selects = use.Selects && f.mayRestore(use)
			isPart := func(a ir.Argument) bool { return !isWhole(a) && a.Word == "" }
			if isHead && use.Alignment == ir.Unaligned && f.mayStandFor(use) && !slices.ContainsFunc(use.Args, isPart) {
				f.heads[use.Site] = use
			}
		}
	}
}

// markHead lets the invocation that opens the loop s, if any does, be found again.
func (f *folder) markHead(s ir.Stmt) {
	if use := f.heads[s.Position()]; use != nil && !use.Heads && ir.IsNode[*ir.For](s) {
		use.Expanded, use.Heads = true, true
		markArguments(use, s)
	}
}

// Enclosed is the statements of the caller that the loop of a macro runs.
type Enclosed struct {
	Stmts []ir.Stmt
	// Hole stands in their place during Expansion.Opened.
	Hole   *ir.Block
	holder *ir.Block
	from   int
}

// enclosedBy gives the one run of foreign statements inside s, or nil if there is anything else foreign.
func enclosedBy(s ir.Stmt, isForeign func(ir.Node) bool) *Enclosed {
	var found *Enclosed
	ir.Walk(s, func(n ir.Node) bool {
		block, ok := n.(*ir.Block)
		if !ok || found != nil {
			return found == nil
		}
		first, last := -1, -1
		for i, inner := range block.Stmts {
			if isForeign(inner) {
				last = i
				if first < 0 {
					first = i
				}
			}
		}
		if first >= 0 {
			found = &Enclosed{Stmts: block.Stmts[first : last+1], Hole: &ir.Block{}, holder: block, from: first}
		}
		return true
	})
	if found == nil {
		return nil
	}
	defer found.open()()
	if ir.Contains(s, func(n ir.Node) bool { return !ir.IsNode[*ir.Block](n) && isForeign(n) }) {
		return nil
	}
	return found
}

func (e *Enclosed) open() (restore func()) {
	whole := e.holder.Stmts
	e.holder.Stmts = slices.Concat(whole[:e.from], []ir.Stmt{e.Hole}, whole[e.from+len(e.Stmts):])
	return func() { e.holder.Stmts = whole }
}

// Opened takes what x encloses, if anything, out of its statements until restore is called.
func (x *Expansion) Opened() (restore func()) {
	if x.Enclosed == nil {
		return func() {}
	}
	return x.Enclosed.open()
}

// NamedBy gives the parameter whose argument names v, a variable that the head of a loop declares; or -1.
func (x *Expansion) NamedBy(v *ir.Var) int {
	if x.Enclosed == nil || !x.Declared[v] || v.Invented {
		return -1
	}
	return slices.IndexFunc(x.Use.Args, func(a ir.Argument) bool { return a.Word == v.Name })
}

// MemberAt gives the invocation that selects the member x, and the record that it is applied to; or nil.
func (s Sites) MemberAt(x *ir.Member) (use *ir.Invocation, record ir.Expr) {
	use, record = s[x.Pos], x
	if use == nil || !use.Selects {
		return nil, nil
	}
	for _, word := range slices.Backward(use.Macro.Body) {
		if word == "." {
			continue
		}
		member, ok := record.(*ir.Member)
		if !ok || member.Field.Name != word {
			return nil, nil
		}
		record = member.X
	}
	return use, record
}
