package macro

import (
	"cmp"
	"slices"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// A language with macros of its own can put one in the place of an expansion. Until it is printed, the expansion is
// ordinary code to every pass. It is found again by its places: each node has that of the invocation, and the top of
// each argument the one that argumentPos gives.

// argumentPos gives a place inside the invocation that stands for one of its arguments.
func argumentPos(use *ir.Invocation, param int) source.Pos {
	return source.Pos{File: use.Site.File, Off: use.Site.Off + 1 + int32(param)}
}

// mayRestore tells whether the target can have a macro of its own for an invocation that is expanded.
func (f *folder) mayRestore(use *ir.Invocation) bool {
	m := use.Macro
	isFragment := func(a ir.Argument) bool { return !isWhole(a) }
	hasRoom := len(use.Args) < len(m.Name)+2*len(m.Params) // for the places of its arguments
	return f.hasMacros && f.translates && !f.options.skips(m) && !m.System && use.Pos == use.Site &&
		hasRoom && !f.isBoundToPlace(m) && !slices.ContainsFunc(use.Args, isFragment)
}

// markExpansion lets an invocation that stands for whole statements be found again.
func (f *folder) markExpansion(use *ir.Invocation, body ir.Node) {
	if !f.mayRestore(use) {
		return
	}
	use.Expanded = true
	ir.Walk(body, func(n ir.Node) bool {
		if arg, ok := n.(*ir.MacroArg); ok && arg.Use == use {
			withoutImplicitCasts(arg.X).Info().Pos = argumentPos(use, arg.Param)
		}
		return true
	})
}

func withoutImplicitCasts(e ir.Expr) ir.Expr {
	if cast, ok := ir.Strip(e).(*ir.Cast); ok && cast.Implicit {
		return withoutImplicitCasts(cast.X)
	}
	return ir.Strip(e)
}

// Sites holds the marked invocations of a program by their places.
type Sites map[source.Pos]*ir.Invocation

// SitesOf finds them.
func SitesOf(p *ir.Program) Sites {
	sites := Sites{}
	for _, m := range p.Macros {
		for _, use := range m.Invocations {
			if use.Expanded {
				sites[use.Site] = use
				for param := range use.Args {
					sites[argumentPos(use, param)] = use
				}
			}
		}
	}
	return sites
}

// Expansion is statements of one list that lowering has left as all that one invocation does, and nothing else.
type Expansion struct {
	Use   *ir.Invocation
	Stmts []ir.Stmt
	// Path leads from the function's body to the first statement, which it ends with.
	Path []ir.Node
	// Declared holds the variables and labels that are the expansion's own.
	Declared map[ir.Symbol]bool
	// Substituted counts how often the argument for each parameter stands in it. It is 0 where only parts are left.
	Substituted map[int]int
}

func (x *Expansion) paramAt(e ir.Expr) int {
	param := int(e.Position().Off - x.Use.Site.Off - 1)
	if e.Position().File != x.Use.Site.File || param >= len(x.Use.Args) {
		return -1
	}
	return max(param, -1)
}

// Argument gives the parameter whose argument e is, or -1.
func (x *Expansion) Argument(e ir.Expr) int {
	param := x.paramAt(e)
	if param < 0 {
		return -1
	}
	isInside := func(n ir.Node) bool {
		ref, _ := n.(*ir.VarRef)
		return n != e && n.Position() == e.Position() || ref != nil && x.Declared[ref.Var] ||
			ir.IsNode[*ir.BlockExpr](n)
	}
	if ir.Contains(e, isInside) { // lowering has given its place to something round it
		return -1
	}
	return param
}

// In gives the expansions in f that are still whole.
func (s Sites) In(f *ir.Func) (whole []*Expansion) {
	if len(s) == 0 {
		return nil
	}
	var found []*Expansion
	runs, path := map[*ir.Invocation]int{}, []ir.Node{}
	var visit func(n ir.Node)
	visit = func(n ir.Node) {
		path = append(path, n)
		defer func() { path = path[:len(path)-1] }()
		block, ok := n.(*ir.Block)
		if !ok {
			ir.Children(n, visit)
			return
		}
		for rest := block.Stmts; len(rest) > 0; {
			x := s.runAt(rest)
			if x == nil {
				// A block that a jump leaves has the place of that jump, and is no part of its expansion.
				use := s[rest[0].Position()]
				if use != nil && !ir.IsNode[*ir.Note](rest[0]) && !ir.IsNode[*ir.Block](rest[0]) {
					runs[use]++
				}
				visit(rest[0])
				rest = rest[1:]
				continue
			}
			x.Path = append(append(x.Path, path...), rest[0])
			found, rest = append(found, x), rest[len(x.Stmts):]
			runs[x.Use]++
		}
	}
	visit(f.Body)
	if len(found) == 0 {
		return nil
	}
	mentions := map[*ir.Var]int{}
	ir.EachNode(func(ref *ir.VarRef) { mentions[ref.Var]++ }, f.Body)
	for _, x := range found {
		if runs[x.Use] == 1 && x.keepsItsVariables(mentions) {
			x.countArguments()
			whole = append(whole, x)
		}
	}
	return whole
}

// runAt gives the expansion that list starts with, or nil.
func (s Sites) runAt(list []ir.Stmt) *Expansion {
	use := s[list[0].Position()]
	if use == nil {
		return nil
	}
	isForeign := func(n ir.Node) bool { return n.Position().File != nil && s[n.Position()] != use }
	count := 0
	for count < len(list) && s[list[count].Position()] == use && !ir.Contains(list[count], isForeign) {
		count++
	}
	if len(ir.Code(list[:count])) == 0 {
		return nil
	}
	return &Expansion{Use: use, Stmts: list[:count], Declared: map[ir.Symbol]bool{}, Substituted: map[int]int{}}
}

// keepsItsVariables fills in Declared, and tells whether x holds all the mentions of those.
func (x *Expansion) keepsItsVariables(mentions map[*ir.Var]int) bool {
	inside := map[*ir.Var]int{}
	ir.Walk(&ir.Block{Stmts: x.Stmts}, func(n ir.Node) bool {
		switch y := n.(type) {
		case *ir.VarRef:
			inside[y.Var]++
		case *ir.Declare:
			x.Declared[y.Var] = true
		case *ir.Counted:
			x.Declared[y.Var] = true
		}
		if s, ok := n.(ir.Stmt); ok && ir.LabelOf(s) != nil {
			x.Declared[ir.LabelOf(s)] = true
		}
		return true
	})
	for s := range x.Declared {
		if v, ok := s.(*ir.Var); ok && (inside[v] != mentions[v] || ir.IsStatic(v)) {
			return false
		}
	}
	return true
}

func (x *Expansion) countArguments() {
	ir.Walk(&ir.Block{Stmts: x.Stmts}, func(n ir.Node) bool {
		if e, ok := n.(ir.Expr); ok && x.paramAt(e) >= 0 {
			x.Substituted[x.paramAt(e)] += min(x.Argument(e)+1, 1)
		}
		return true
	})
}

// CountRestored adds to the verdicts the invocations that were printed as the target's own macros.
func CountRestored(verdicts []Verdict) {
	for i := range verdicts {
		v := &verdicts[i]
		for _, use := range v.Macro.Invocations {
			if use.Restored {
				v.Kept, v.Rule = v.Kept+1, cmp.Or(v.Rule, Verbatim)
			}
		}
	}
}
