package presence

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/target"
	"xlate/support/logic"
)

// body is the state of one visit of a function.
type body struct {
	*solver
	function *ir.Func
	used     map[*ir.Var]logic.Set
	// quiet holds the declarations that do nothing, and so need only be where their variable is used.
	quiet []declared
	seen  map[*ir.Var]logic.Set // where each is declared
}

type declared struct {
	*ir.Declare
	when logic.Set
}

func (s *solver) visitBody(f *ir.Func, when logic.Set) {
	b := &body{solver: s, function: f, used: map[*ir.Var]logic.Set{}, seen: map[*ir.Var]logic.Set{}}
	b.node(f.Body, when)
	for _, d := range slices.Backward(b.quiet) {
		used, isUsed := b.used[d.Var]
		if !isUsed {
			used = d.Var.When
		}
		b.own(d.Declare, d.when.And(used))
	}
	for v, declared := range b.seen {
		if v.When = declared; when.Within(declared) {
			v.When = logic.All
		}
		if used, isUsed := b.used[v]; isUsed && !used.Within(declared) {
			panic(&logic.Obstacle{
				Options: declared.Options(), Pos: v.Pos, What: v.Name + " is used where it is missing",
			})
		}
	}
	for _, param := range f.Params {
		param.When = logic.All
	}
}

func add(sets map[*ir.Var]logic.Set, v *ir.Var, when logic.Set) {
	if known, ok := sets[v]; ok {
		when = when.Or(known)
	}
	sets[v] = when
}

func (b *body) node(n ir.Node, when logic.Set) {
	switch x := n.(type) {
	case *ir.If:
		if holds, isChoice := b.choices[x]; isChoice && !b.keepsTest(x, when) {
			if b.node(x.Then, when.And(holds)); x.Else != nil {
				b.node(x.Else, when.Without(holds))
			}
			return
		}
	case *ir.Declare:
		if b.guarded[b.function] && x.Var.Cleanup == nil && (x.Init == nil || !ir.HasEffects(x.Init)) {
			b.quiet = append(b.quiet, declared{x, when})
			return
		}
	case *ir.Counted:
		x.Var.When = logic.All // it may be a copy of a local's
	case *ir.Block:
		b.block(x, when)
	}
	b.own(n, when)
}

// own goes on with a node that is there in all of some combinations.
func (b *body) own(n ir.Node, when logic.Set) {
	if d, ok := n.(*ir.Declare); ok {
		add(b.seen, d.Var, when)
	}
	eachMention(n, func(symbol ir.Symbol) {
		if v, ok := symbol.(*ir.Var); ok && isLocal(v) {
			add(b.used, v, when)
		} else if symbol.Info().When != logic.All || ownerOf(symbol) != symbol {
			b.need(symbol, when, n.Position())
		}
	})
	if !isOptionalZero(n) {
		ir.Children(n, func(child ir.Node) { b.node(child, when) })
	}
}

// block makes choices of the statements that lowering has added for what only some combinations have.
func (b *body) block(x *ir.Block, when logic.Set) {
	if x.Part && !b.function.When.And(b.valid).Within(when) && len(x.Stmts) > 0 && !b.parted[x] {
		b.parted[x] = true // it is printed apart from the guards round it
		x.Stmts = []ir.Stmt{b.choose(when, x.Stmts, nil)}
	}
	for i, stmt := range x.Stmts {
		if having := b.initialised(stmt); !when.Within(having) {
			x.Stmts[i] = b.choose(having, []ir.Stmt{stmt}, nil)
		}
	}
}

// initialised gives the combinations that have what a statement only stores a constant into.
func (b *body) initialised(stmt ir.Stmt) logic.Set {
	do, ok := stmt.(*ir.ExprStmt)
	if !ok {
		return logic.All
	}
	assign, ok := do.X.(*ir.Assign)
	atStartUp := b.function.Invented && b.function.Constructor > 0
	if !atStartUp && (!ok || ir.HasEffects(assign.Target) || ir.HasEffects(assign.Value)) {
		return logic.All
	}
	var object ir.Node = do
	if !atStartUp {
		object = assign.Target
	}
	having := logic.All
	ir.Walk(object, func(n ir.Node) bool {
		if member, ok := n.(*ir.Member); ok {
			having = having.And(member.Field.When)
		} else if ref, ok := n.(*ir.VarRef); ok && !isLocal(ref.Var) && b.isFirm(ref.Var) {
			having = having.And(ref.Var.When)
		}
		return true
	})
	return having
}

// keepsTest tells whether a choice stays an ordinary test, as in Rust with cfg!, so that all combinations compile it.
func (b *body) keepsTest(x *ir.If, when logic.Set) bool {
	keeps, decided := b.tests[x]
	if decided {
		return keeps
	}
	keeps = !b.target.Has(target.LooseTypes) && x.Else == nil && !ir.IsNode[*ir.IntLit](x.Cond) &&
		len(ir.Code(x.Then.Stmts)) > 0 && !ir.Contains(x.Then, func(n ir.Node) (lacks bool) {
		eachMention(n, func(symbol ir.Symbol) {
			v, _ := symbol.(*ir.Var)
			having, isMade := b.possible[symbol]
			if !isMade {
				having = ownerOf(symbol).Info().When
			}
			lacks = lacks || !when.Within(having) && (v == nil || !v.Guard)
		})
		return lacks || isDeclarationNode(n)
	})
	b.tests[x] = keeps
	return keeps
}

func isDeclarationNode(n ir.Node) bool { return ir.IsNode[*ir.Declare](n) }
