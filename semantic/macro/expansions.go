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
	return f.mayStandFor(use) && !slices.ContainsFunc(use.Args, func(a ir.Argument) bool { return !isWhole(a) })
}

// mayStandFor is mayRestore, whatever the arguments are.
func (f *folder) mayStandFor(use *ir.Invocation) bool {
	m := use.Macro
	hasRoom := len(use.Args) < len(m.Name)+2*len(m.Params) // for the places of its arguments
	return f.hasMacros && f.translates && !f.options.skips(m) && !m.System && use.Pos == use.Site &&
		hasRoom && !f.isBoundToPlace(m)
}

// markExpansion lets an invocation that stands for whole statements be found again.
func (f *folder) markExpansion(use *ir.Invocation, body ir.Node) {
	if !f.mayRestore(use) {
		return
	}
	use.Expanded = true
	markArguments(use, body)
}

func markArguments(use *ir.Invocation, body ir.Node) {
	var statement *ir.ExprStmt
	ir.Walk(body, func(n ir.Node) bool {
		if do, ok := n.(*ir.ExprStmt); ok {
			statement = do
		}
		arg, ok := n.(*ir.MacroArg)
		if !ok || arg.Use != use || !isPassedWhole(use, arg.Param) {
			return true
		}
		top := withoutImplicitCasts(arg.X)
		if text := stringIn(top); text != nil && use.Args[arg.Param].Derived == ir.Joined {
			top = text // which outlasts the pointer to it
		}
		top.Info().Pos = argumentPos(use, arg.Param)
		if statement != nil && use.Args[arg.Param].Derived == ir.Forwarded && isAllOf(statement.X, top) {
			statement.Pos = top.Position() // for a call that becomes a statement of the language
		}
		return true
	})
}

// isPassedWhole leaves out the size of a type, which is passed itself, and a part of what is forwarded.
func isPassedWhole(use *ir.Invocation, param int) bool {
	if arg := use.Args[param]; arg.Derived == ir.Measured {
		return use.Args[arg.Source].Type == nil
	}
	return param != len(use.Macro.Params)-1 || !hasDerived(use, ir.Forwarded)
}

func isAllOf(e, part ir.Expr) bool {
	if cast, ok := ir.Strip(e).(*ir.Cast); ok {
		return isAllOf(cast.X, part)
	}
	return ir.Strip(e) == part
}

// valuePos gives the place that stands for the whole of an invocation whose value is used.
func valuePos(use *ir.Invocation) source.Pos { return argumentPos(use, len(use.Args)) }

// markValue lets an invocation that gives a value be found again, if it computes something of its own and lowering
// need not take it apart.
func (f *folder) markValue(x *ir.MacroUse, c context) {
	initialises := x.Use.Context&needsConstant == ir.NeedsStaticConstant
	if c.constant && !initialises || c.usage != (usage{}) || !x.Use.Macro.FunctionLike || !f.mayRestore(x.Use) {
		return
	}
	computes, splits := false, false
	ir.Walk(x.Body, func(n ir.Node) bool {
		switch y := n.(type) {
		case *ir.MacroArg:
			return y.Use != x.Use || x.Use.Args[y.Param].Derived == ir.Forwarded
		case *ir.Call, *ir.Binary, *ir.Conditional, *ir.Index, *ir.Member, *ir.Offset, *ir.InitList:
			computes = true
		case *ir.Assign, *ir.IncDec, *ir.Comma, *ir.BlockExpr, *ir.CompoundLit:
			splits = true
		}
		return true
	})
	if !computes || splits || isMark(x.Body) {
		return
	}
	x.Use.Valued = true
	markArguments(x.Use, x.Body)
	x.Body.Info().Pos = valuePos(x.Use)
}

func withoutImplicitCasts(e ir.Expr) ir.Expr {
	if cast, ok := ir.Strip(e).(*ir.Cast); ok && cast.Implicit {
		return withoutImplicitCasts(cast.X)
	}
	return ir.Strip(e)
}

func isMarked(use *ir.Invocation) bool { return use.Expanded || use.Valued || use.Selects }

// Sites holds the marked invocations of a program by their places.
type Sites map[source.Pos]*ir.Invocation

// SitesOf finds them.
func SitesOf(p *ir.Program) Sites {
	sites := Sites{}
	for _, m := range p.Macros {
		for _, use := range m.Invocations {
			if use.Valued {
				sites[valuePos(use)] = use
			}
			if use.Selects {
				sites[use.Site] = use
			}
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
	Enclosed    *Enclosed // if Use Heads a loop
	code        ir.Node
}

func (x *Expansion) paramAt(e ir.Node) int {
	param := int(e.Position().Off - x.Use.Site.Off - 1)
	if e.Position().File != x.Use.Site.File || param >= len(x.Use.Args) {
		return -1
	}
	return max(param, -1)
}

// Argument gives the parameter whose argument e is, or -1.
func (x *Expansion) Argument(e ir.Expr) int {
	param := x.paramAt(e)
	if param < 0 || x.Use.Args[param].Derived == ir.Forwarded {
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

// Rank orders the arguments as a caller passes them.
func (x *Expansion) Rank(param int) int { return rankOf(x.Use, param) }

// Mentions tells whether the expansion measures the type t or declares a variable of it.
func (x *Expansion) Mentions(t ir.Type) bool {
	return ir.Contains(x.code, func(n ir.Node) bool {
		switch y := n.(type) {
		case *ir.SizeOf:
			return y.Operand == nil && ir.Identical(y.Of, t)
		case *ir.Declare:
			return ir.Identical(y.Var.Type, t)
		}
		return false
	})
}

// Forwarded gives the argument for the macro's "...", or -1, if n is the call or the output statement that takes it.
func (x *Expansion) Forwarded(n ir.Node) int {
	param := x.paramAt(n)
	namesOwnVariable := func(n ir.Node) bool {
		ref, ok := n.(*ir.VarRef)
		return ok && x.Declared[ref.Var]
	}
	if param < 0 || x.Use.Args[param].Derived != ir.Forwarded || ir.Contains(n, namesOwnVariable) {
		return -1
	}
	return param
}

// ValueAt gives the expansion that e is, or nil.
func (s Sites) ValueAt(e ir.Expr) *Expansion {
	use := s[e.Position()]
	if use == nil || !use.Valued {
		return nil
	}
	// Lowering may have given the place to something round the expansion, or to a part that it has moved out.
	isApart := func(n ir.Node) bool {
		ref, _ := n.(*ir.VarRef)
		return n != e && n.Position() == e.Position() || ref != nil && ref.Var.Invented && ref.Var.Shadows == nil ||
			ir.IsNode[*ir.BlockExpr](n)
	}
	if ir.IsNode[*ir.VarRef](e) || ir.Contains(e, isApart) {
		return nil
	}
	x := &Expansion{Use: use, Substituted: map[int]int{}}
	x.countArguments(e)
	return x
}

// In gives the expansions in f that are still whole.
func (s Sites) In(f *ir.Func) (whole []*Expansion) {
	if len(s) == 0 {
		return nil
	}
	var found []*Expansion
	runs, path := map[*ir.Invocation]int{}, []ir.Node{}
	var visit func(n ir.Node)
	var visitList func(rest []ir.Stmt)
	visit = func(n ir.Node) {
		path = append(path, n)
		if block, ok := n.(*ir.Block); ok {
			visitList(block.Stmts)
		} else {
			ir.Children(n, visit)
		}
		path = path[:len(path)-1]
	}
	visitList = func(rest []ir.Stmt) {
		for len(rest) > 0 {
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
			if x.Enclosed != nil {
				outer := len(path)
				path = append(path, x.Stmts[len(x.Stmts)-1], x.Enclosed.holder)
				visitList(x.Enclosed.Stmts)
				path = path[:outer]
			}
		}
	}
	visit(f.Body)
	if len(found) == 0 {
		return nil
	}
	mentions := map[*ir.Var]int{}
	ir.EachNode(func(ref *ir.VarRef) { mentions[ref.Var]++ }, f.Body)
	for _, x := range found {
		restore := x.Opened()
		if runs[x.Use] == 1 && x.keepsItsVariables(mentions) {
			x.countArguments(&ir.Block{Stmts: x.Stmts})
			whole = append(whole, x)
		}
		restore()
	}
	return whole
}

// runAt gives the expansion that list starts with, or nil.
func (s Sites) runAt(list []ir.Stmt) *Expansion {
	use := s[list[0].Position()]
	if use == nil || !use.Expanded {
		return nil
	}
	isForeign := func(n ir.Node) bool { return n.Position().File != nil && s[n.Position()] != use }
	count := 0
	for count < len(list) && s[list[count].Position()] == use && !ir.Contains(list[count], isForeign) {
		count++
	}
	var enclosed *Enclosed
	if use.Heads && count < len(list) && s[list[count].Position()] == use {
		enclosed, count = enclosedBy(list[count], isForeign), count+1
	}
	if len(ir.Code(list[:count])) == 0 || use.Heads && enclosed == nil {
		return nil
	}
	return &Expansion{
		Use: use, Stmts: list[:count], Declared: map[ir.Symbol]bool{}, Substituted: map[int]int{}, Enclosed: enclosed,
	}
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
		v, ok := s.(*ir.Var)
		if !ok {
			continue
		}
		leaks := inside[v] != mentions[v] && x.NamedBy(v) < 0
		if leaks || ir.IsStatic(v) || x.Enclosed != nil && v.Shadows != nil {
			return false
		}
	}
	return true
}

func (x *Expansion) countArguments(code ir.Node) {
	x.code = code
	ir.Walk(code, func(n ir.Node) bool {
		param := x.paramAt(n)
		e, isExpr := n.(ir.Expr)
		switch {
		case param < 0:
		case x.Use.Args[param].Derived == ir.Forwarded:
			x.Substituted[param] = 1
		case isExpr:
			x.Substituted[param] += min(x.Argument(e)+1, 1)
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
