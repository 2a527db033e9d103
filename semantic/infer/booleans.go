package infer

import (
	"strings"

	"xlate/semantic/ir"
)

// truths decides which integer variables and results are booleans. Its symbols are variables and functions.
type truths struct {
	candidates map[ir.Symbol]bool
	numeric    map[ir.Symbol]bool        // it may hold more than 0 and 1, or is computed with
	evident    map[ir.Symbol]bool        // it is tested, or given the outcome of a test
	raised     map[ir.Symbol]bool        // it is given something other than a plain 0
	feeds      map[ir.Symbol][]ir.Symbol // its value is stored in these
	related    map[ir.Symbol][]ir.Symbol // feeds, both ways
	function   *ir.Func
}

func inferBooleans(p *ir.Program, own map[*ir.Func]bool) {
	t := &truths{
		candidates: map[ir.Symbol]bool{}, numeric: map[ir.Symbol]bool{}, evident: map[ir.Symbol]bool{},
		raised: map[ir.Symbol]bool{},
		feeds:  map[ir.Symbol][]ir.Symbol{}, related: map[ir.Symbol][]ir.Symbol{},
	}
	t.findCandidates(p, own)
	for s := range p.Symbols {
		t.function, _ = s.(*ir.Func)
		if v, ok := s.(*ir.Var); ok && v.Init != nil {
			t.store(v, v.Init)
			continue
		}
		for root := range ir.Roots(s) {
			t.visit(root)
		}
	}
	// A parameter that only ever gets 0 shows no sign of being a truth value: it may well be a count.
	for s := range t.candidates {
		if v, ok := s.(*ir.Var); ok && v.Storage == ir.Parameter && !t.raised[v] && v.Uses > 0 {
			t.numeric[v] = true
		}
	}
	spread(t.numeric, t.feeds)
	for s := range t.numeric {
		delete(t.evident, s)
		delete(t.related, s)
	}
	spread(t.evident, t.related)
	chosen := map[ir.Symbol]bool{}
	for s := range t.evident {
		if !t.numeric[s] {
			chosen[s] = true
		}
	}
	retypeAsBool(p, chosen)
}

func (t *truths) findCandidates(p *ir.Program, own map[*ir.Func]bool) {
	add := func(s ir.Symbol, typ ir.Type) {
		if _, enum := ir.Under(typ).(*ir.Enum); ir.IsInteger(typ) && !ir.IsBool(typ) && !enum && isPlain(typ) {
			t.candidates[s] = true
		}
	}
	addVar := func(v *ir.Var) {
		if !v.AddressTaken && !v.Invented && v.Passing == ir.ByValue && v.Align == 0 {
			add(v, v.Type)
		}
	}
	whole := p.IsClosed()
	for s := range p.Symbols {
		switch x := s.(type) {
		case *ir.Var:
			if whole && x.Defined && !x.Exported && !x.Weak {
				addVar(x)
			}
		case *ir.Func:
			if own[x] {
				add(x, x.Type.Result)
				for _, param := range x.Params {
					addVar(param)
				}
			}
		}
	}
	p.Walk(func(n ir.Node) {
		if d, ok := n.(*ir.Declare); ok {
			addVar(d.Var)
		}
	})
}

// holderOf gives the variable or function whose value x is, or nil.
func holderOf(x ir.Expr) ir.Symbol {
	switch x := x.(type) {
	case *ir.VarRef:
		return x.Var
	case *ir.Assign:
		return holderOf(x.Target)
	case *ir.Call:
		if f := x.Callee(); f != nil {
			return f
		}
	case *ir.Cast:
		if ir.IsInteger(x.T) && !ir.IsBool(x.T) && ir.IsInteger(x.X.Type()) {
			return holderOf(x.X)
		}
	}
	return nil
}

// truthLiteral gives the value of 0, 1 or a constant that is called true or false. Any other name says more than
// a boolean would.
func truthLiteral(x ir.Expr) (value, ok bool) {
	switch x := x.(type) {
	case *ir.Cast:
		if ir.IsInteger(x.T) {
			return truthLiteral(x.X)
		}
	case *ir.IntLit:
		return x.Value == 1, (x.Value == 0 || x.Value == 1) && !strings.Contains(x.Text, "'")
	case *ir.ConstRef:
		number, known := ir.ConstInt(x)
		name := strings.ToLower(x.Const.Name)
		return number == 1, known && (number == 1 && name == "true" || number == 0 && name == "false")
	}
	return false, false
}

func (t *truths) note(set map[ir.Symbol]bool, x ir.Expr) {
	if s := holderOf(x); t.candidates[s] {
		set[s] = true
	}
}

// store visits a value that goes into the holder.
func (t *truths) store(holder ir.Symbol, value ir.Expr) {
	if t.candidates[holder] {
		t.flow(holder, value)
	}
	t.visit(value)
}

func (t *truths) flow(holder ir.Symbol, value ir.Expr) {
	if lit, ok := ir.WithoutCasts(value).(*ir.IntLit); !ok || lit.Value != 0 {
		t.raised[holder] = true
	}
	if _, literal := truthLiteral(value); literal {
		if _, plain := value.(*ir.IntLit); !plain {
			t.evident[holder] = true
		}
		return
	}
	switch x := value.(type) {
	case *ir.Conditional:
		t.flow(holder, x.Then)
		t.flow(holder, x.Else)
		return
	case *ir.Cast:
		if ir.IsBool(x.X.Type()) {
			t.evident[holder] = true
			return
		} else if ir.IsInteger(x.X.Type()) {
			t.flow(holder, x.X)
			return
		}
	}
	source := holderOf(value)
	if !t.candidates[source] {
		t.numeric[holder] = true
		return
	}
	t.feeds[source] = append(t.feeds[source], holder)
	t.related[source], t.related[holder] = append(t.related[source], holder), append(t.related[holder], source)
}

func (t *truths) visit(n ir.Node) {
	switch x := n.(type) {
	case *ir.Declare:
		if x.Init != nil {
			t.store(x.Var, x.Init)
		}
		return
	case *ir.Return:
		if x.Value != nil {
			t.store(t.function, x.Value)
		}
		return
	case *ir.Call:
		if f := x.Callee(); f != nil && f.Body != nil && len(f.Params) == len(x.Args) {
			for i, arg := range x.Args {
				t.store(f.Params[i], arg)
			}
			return
		}
	case *ir.Assign:
		if ref, ok := x.Target.(*ir.VarRef); ok && x.Op == ir.OpNone {
			t.store(ref.Var, x.Value)
			return
		}
		t.note(t.numeric, x.Target)
	case *ir.Cast:
		if ir.IsBool(x.T) {
			t.note(t.evident, x.X)
		} else if !ir.IsInteger(x.T) && !ir.IsVoid(x.T) {
			t.note(t.numeric, x.X)
		}
	case *ir.Binary:
		t.binary(x)
	case *ir.Unary, *ir.IncDec, *ir.Index, *ir.Offset, *ir.Borrow, *ir.SizeOf, *ir.Switch:
		ir.Children(n, func(child ir.Node) {
			if operand, ok := child.(ir.Expr); ok {
				t.note(t.numeric, operand)
			}
		})
	}
	ir.Children(n, t.visit)
}

func (t *truths) binary(x *ir.Binary) {
	_, left := truthLiteral(x.X)
	_, right := truthLiteral(x.Y)
	if (x.Op == ir.Eq || x.Op == ir.Ne) && (left || right) {
		return
	}
	t.note(t.numeric, x.X)
	t.note(t.numeric, x.Y)
}

// retypeAsBool changes the symbols. Their uses keep their type by a cast, which a test of them then absorbs.
func retypeAsBool(p *ir.Program, chosen map[ir.Symbol]bool) {
	for s := range chosen {
		if v, ok := s.(*ir.Var); ok {
			v.Type = ir.Qualify(ir.Bool, ir.QualsOf(v.Type))
		}
	}
	for f := range p.Funcs {
		result, changed := f.Type.Result, chosen[f]
		if changed {
			result = ir.Bool
		}
		for _, param := range f.Params {
			changed = changed || chosen[param]
		}
		if changed {
			updateSignature(f, result)
		}
	}
	for s := range p.Symbols {
		ir.Rewriter{
			Expr: func(x ir.Expr) ir.Expr { return retypeExpr(x, chosen) },
			Stmt: func(out []ir.Stmt, stmt ir.Stmt) []ir.Stmt {
				switch x := stmt.(type) {
				case *ir.Declare:
					if chosen[x.Var] && x.Init != nil {
						x.Init = asTruth(x.Init)
					}
				case *ir.Return:
					if chosen[s] {
						x.Value = asTruth(x.Value)
					}
				case *ir.ExprStmt:
					if cast, ok := x.X.(*ir.Cast); ok && ir.IsBool(cast.X.Type()) {
						x.X = cast.X
					}
				}
				return append(out, stmt)
			},
		}.Symbol(s)
		if v, ok := s.(*ir.Var); ok && chosen[v] && v.Init != nil {
			v.Init = asTruth(v.Init)
		}
	}
}

func retypeExpr(e ir.Expr, chosen map[ir.Symbol]bool) ir.Expr {
	switch x := e.(type) {
	case *ir.FuncRef:
		x.T = x.Func.Type
	case *ir.Call:
		if f := x.Callee(); f != nil {
			for i, param := range f.Params {
				if chosen[param] {
					x.Args[i] = asTruth(x.Args[i])
				}
			}
		}
	case *ir.Assign:
		if cast, ok := x.Target.(*ir.Cast); ok {
			x.Target, x.Value = cast.X, asTruth(x.Value)
		}
	case *ir.Binary:
		return plainTest(x)
	case *ir.Cast:
		return e
	}
	if !chosen[holderOf(e)] {
		return e
	}
	old := e.Type()
	e.Info().T = ir.Bool
	return ir.Convert(e, old)
}

// plainTest turns the comparison of a boolean with a truth value into the boolean or its negation.
func plainTest(x *ir.Binary) ir.Expr {
	if x.Op != ir.Eq && x.Op != ir.Ne {
		return x
	}
	for _, pair := range [][2]ir.Expr{{x.X, x.Y}, {x.Y, x.X}} {
		cast, converted := pair[0].(*ir.Cast)
		if value, literal := truthLiteral(pair[1]); literal && converted && ir.IsBool(cast.X.Type()) {
			if value == (x.Op == ir.Eq) {
				return cast.X
			}
			return ir.Negate(cast.X)
		}
	}
	return x
}

// asTruth gives a value that is 0 or 1 as a Bool.
func asTruth(value ir.Expr) ir.Expr {
	if truth, literal := truthLiteral(value); literal {
		return ir.NewBool(value.Position(), truth)
	}
	switch x := value.(type) {
	case *ir.Conditional:
		x.T, x.Then, x.Else = ir.Bool, asTruth(x.Then), asTruth(x.Else)
	case *ir.Cast:
		if !ir.IsBool(x.T) && ir.IsInteger(x.X.Type()) {
			return asTruth(x.X)
		}
	}
	return ir.Convert(value, ir.Bool)
}
