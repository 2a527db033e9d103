package pointers

import (
	"maps"
	"slices"
	"strings"

	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/dataflow"
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/libc"
	"xlate/semantic/strict"
)

// Some functions of the C library give a pointer into a text that the program goes on to use beside it. A counter is a
// function of the runtime that gives a count of characters instead, so that the pointer can become a cursor.
//
//	p = strchr(s, '=');  if (p)   becomes   p = s + find_char(s, '=');  p_found = *p;  if (p_found)
//	n = strtol(s, &end, 10);      becomes   n = strtol(s, NULL, 10);  end = s + strtol_length(s, 10);

const counterPrefix = "xlate_"

var (
	searches = map[string]string{
		"strchr": "find_char", "strrchr": "find_last_char", "strstr": "find_text", "strtok": "next_token",
	}
	counters = append(slices.Collect(maps.Values(searches)), "strtol_length", "strtoul_length", "strtod_length")
)

// counterName gives the runtime's name for f, or "" if it is no counter.
func counterName(f *ir.Func) string {
	if f == nil || !f.Invented || f.Body != nil || !strings.HasPrefix(f.Name, counterPrefix) ||
		!slices.Contains(counters, f.Name[len(counterPrefix):]) {
		return ""
	}
	return f.Name[len(counterPrefix):]
}

func isCounted(n ir.Node) bool {
	call, ok := n.(*ir.Call)
	return ok && counterName(call.Callee()) != ""
}

// isFound tells whether a pointer, which may be nil, is counted to what a search has found.
func isFound(e ir.Expr) bool {
	sum, ok := withoutAgreeingCasts(e).(*ir.Offset)
	return ok && isCounted(sum.Count) && !strings.HasSuffix(counterName(sum.Count.(*ir.Call).Callee()), "_length")
}

// counterSlots is librarySlots for a counter.
func (m *model) counterSlots(site *call) {
	site.native = &native{name: counterName(site.Callee())}
	for i, arg := range site.Args {
		if !ir.IsDataPointer(arg.Type()) {
			continue
		}
		s := m.newSlot(nil, ir.WithoutPointerCasts(arg).Type(), parameter, arg.Position())
		if isByte(s.elem) {
			s.own = indexed
		}
		if !ir.IsConst(ir.Elem(site.Signature().Params[i].Type)) {
			s.own |= writes
		}
		site.params[i] = s
	}
	tie(site.params...)
}

// declareCounters serves the checker, whose runtime is in C.
func (m *model) declareCounters() {
	for _, b := range m.ordered {
		for _, site := range b.calls {
			if site.Call != nil && isCounted(site.Call) {
				build.SupportSymbol(m.program, site.Callee().Name, func() ir.Symbol { return site.Callee() })
			}
		}
	}
}

// counted gives `text + name(text, rest...)`.
func (t *trial) counted(name string, text ir.Expr, rest ...ir.Expr) ir.Expr {
	args := append([]ir.Expr{ir.Clone(text)}, rest...)
	if t.first.counters[name] == nil {
		f := &ir.Func{
			SymbolInfo: ir.SymbolInfo{Name: counterPrefix + name, Invented: true},
			Type:       &ir.Signature{Result: strict.Size},
		}
		f.External, f.LinkName = true, f.Name
		for _, arg := range args {
			f.Type.Params = append(f.Type.Params, ir.Param{Type: ir.Unqualified(arg.Type())})
		}
		t.first.counters[name] = f
	}
	count, start := ir.NewCall(text.Position(), t.first.counters[name], args...), ir.Clone(ir.WithoutPointerCasts(text))
	t.hopes = append(t.hopes, func(m *model) bool {
		return m.sites[count].isNative() && (name != "next_token" || !mayBeGivenNull(m.sites[count].flows[0].source()))
	})
	return &ir.Offset{ExprInfo: ir.At(text.Position(), ir.Unqualified(start.Type())), Ptr: start, Count: count}
}

// mayBeGivenNull tells whether the code itself may put null in s, which may be nil. A failed allocation does not count.
func mayBeGivenNull(s *slot) bool {
	seen := map[*slot]bool{nil: true}
	for pending := []*slot{s}; len(pending) > 0; pending = pending[1:] {
		s = pending[0]
		if seen[s] || !s.has(nullable) {
			continue
		}
		seen[s] = true
		if s.role == stored || s.in == nil || slices.ContainsFunc(s.in, func(f *flow) bool {
			return f.form == null || f.lent
		}) {
			return true
		}
		for _, f := range s.in {
			pending = append(pending, f.source())
		}
	}
	return false
}

// libraryCall gives the call that e is and its function's name, if that is the C library's and is given characters.
func libraryCall(e ir.Node) (x *ir.Call, name string) {
	x, _ = e.(*ir.Call)
	if x == nil || libc.OfCall(x) == nil || len(x.Args) == 0 {
		return nil, ""
	}
	if first := ir.WithoutPointerCasts(x.Args[0]).Type(); ir.IsNullPointer(x.Args[0]) ||
		ir.IsDataPointer(first) && isByte(ir.Elem(first)) {
		return x, x.Callee().Name
	}
	return nil, ""
}

// isUncounted tells whether a call keeps its text raw, where a counter would not.
func isUncounted(site *call) bool {
	if site.Call == nil {
		return false
	}
	x, name := libraryCall(site.Call)
	return name == "strtok" || textParsers[name] != "" && !ir.IsNullPointer(x.Args[1])
}

func (t *trial) countParsed() {
	var ends []*ir.Var
	t.Body.Stmts = ir.RewriteStmts(t.Body.Stmts, func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		var value *ir.Expr
		var target ir.Expr
		if d, ok := s.(*ir.Declare); ok && d.Init != nil && !ir.IsStatic(d.Var) {
			value, target = &d.Init, ir.Ref(d.Pos, d.Var)
		} else if do, ok := s.(*ir.ExprStmt); ok && ir.IsNode[*ir.Assign](do.X) {
			value, target = &do.X.(*ir.Assign).Value, do.X.(*ir.Assign).Target
		} else {
			return append(out, s)
		}
		x, name := libraryCall(ir.WithoutCasts(*value))
		if textParsers[name] == "" || slices.ContainsFunc(x.Args, ir.HasEffects) || ir.HasEffects(target) {
			return append(out, s)
		}
		address, _ := ir.WithoutPointerCasts(x.Args[1]).(*ir.AddressOf)
		if address == nil || variableIn(address.X) == nil || ir.Mentions(target, variableIn(address.X)) > 0 {
			return append(out, s)
		}
		x.Args[1], ends = ir.ZeroOf(x.Pos, x.Args[1].Type()), append(ends, variableIn(address.X))
		moved := t.counted(name+"_length", x.Args[0], cloned(x.Args[2:])...)
		step := ir.Do(ir.NewAssign(address.X, ir.Convert(moved, ir.Unqualified(address.X.Type()))))
		if v := variableIn(target); isPrivate(v) && ir.Mentions(x, v) == 0 {
			return append(out, s, step)
		}
		number := declare(ir.NewTemp(x.Pos, "number", ir.Unqualified((*value).Type())), *value)
		*value = ir.Ref(x.Pos, number.Var)
		return append(out, number, step, s)
	})
	for _, v := range slices.DeleteFunc(ends, t.isAddressed) {
		t.declareLate(v)
	}
}

func cloned(list []ir.Expr) (copies []ir.Expr) {
	for _, e := range list {
		copies = append(copies, ir.Clone(e))
	}
	return copies
}

func (t *trial) countSearched() {
	texts, alone := t.first.tokenised(t.Func)
	for _, b := range t.first.ordered {
		if alone && len(texts) > 0 && b.Func != t.Func {
			_, alone = t.first.tokenised(b.Func)
		}
	}
	// All the calls of strtok in a function share its state, so either all change or none.
	tokens := 0
	searchers := slices.DeleteFunc(t.locals(), func(v *ir.Var) bool {
		count, fits := t.isSearcher(v, texts)
		if fits {
			tokens += count
		}
		return !fits
	})
	var rest *ir.Var
	if alone && tokens > 0 && tokens == len(texts) && t.first.program.Kind == ir.Executable {
		rest = ir.NewTemp(t.Pos, "rest", strict.Size)
	}
	for _, v := range searchers {
		if count, _ := t.isSearcher(v, texts); count == 0 || rest != nil {
			t.countSearches(v, texts, rest)
		}
	}
	if rest != nil {
		t.Body.Stmts = ir.Prepend(t.Body.Stmts, declare(rest, ir.NewInt(t.Pos, strict.Size, 0)))
		t.declareLate(rest)
	}
}

// isSearcher tells whether v is only given what searches find, is moved on from there, and is never used where it may
// be null. It counts the calls of strtok among the searches.
func (t *trial) isSearcher(v *ir.Var, texts map[*ir.Call]ir.Expr) (tokens int, fits bool) {
	if !ir.IsDataPointer(v.Type) || !isByte(ir.Elem(v.Type)) || v.Storage == ir.Parameter || t.isAddressed(v) {
		return 0, false
	}
	found, fits, scopes := 0, true, t.first.bodies[t.Func].scopes
	ir.Walk(t.Body, func(n ir.Node) bool {
		stored, value := storeIn(n)
		if stored != v || value == nil {
			return true
		}
		x, name := libraryCall(withoutAgreeingCasts(value))
		switch {
		case name == "strtok" && texts[x] != nil:
			root := rootOf(texts[x])
			tokens, found = tokens+1, found+1
			fits = fits && !ir.HasEffects(x.Args[1]) && (ir.IsStatic(root) && root.Storage == ir.Global ||
				scopes[root] != nil && scopes[v].isWithin(scopes[root]))
		case searches[name] != "" && name != "strtok":
			found++
			fits = fits && !ir.HasEffects(x.Args[0]) && isNotEmpty(x.Args[1])
		default:
			p := t.first.decompose(value)
			fits = fits && len(p.terms) > 0 && ir.RefersTo(p.base, v) && !p.reinterpreted
		}
		return true
	})
	return tokens, fits && found > 0 && (tokens > 0 || t.isNearMiss(v)) && t.isGuarded(v)
}

// isNotEmpty tells whether what is searched for is plainly not the terminator.
func isNotEmpty(wanted ir.Expr) bool {
	if code, known := ir.ConstInt(wanted); known {
		return byte(code) != 0
	}
	text, known := ir.LiteralText(wanted)
	return known && text != "" && text[0] != 0
}

// isGuarded tells whether each use of v is a test for null, follows it, or comes after a test has ruled null out.
func (t *trial) isGuarded(v *ir.Var) bool {
	harmless, guarded := map[ir.Node]bool{}, true
	ir.Walk(t.Body, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.Deref:
			harmless[withoutAgreeingCasts(x.X)] = true
		case *ir.Index:
			harmless[withoutAgreeingCasts(x.X)] = true
		case *ir.Offset:
			harmless[withoutAgreeingCasts(x.Ptr)] = true
		case ir.Expr:
			if tested, _ := testedPointer(x); tested != nil && ir.IsBool(x.Type()) {
				harmless[tested] = true
			}
		}
		return true
	})
	dataflow.Solve(cfg.New(t.Func), dataflow.Problem[bool]{
		Join: func(old, incoming bool) (bool, bool) { return old && incoming, old && !incoming },
		Transfer: func(n ir.Node, exists bool) bool {
			stored, value := storeIn(n)
			movesOn := ir.IsNode[*ir.Assign](n) && !ir.IsNode[*ir.Call](withoutAgreeingCasts(value))
			return exists && (stored != v || movesOn)
		},
		Refine: func(e *cfg.Edge, exists bool) (bool, bool) {
			tested, holdsIfNull := nullTest(e.Cond)
			return exists || tested == v && e.Kind <= cfg.False && holdsIfNull != (e.Kind == cfg.True), true
		},
	}).Each(func(n ir.Node, exists bool) {
		ref, _ := n.(*ir.VarRef)
		guarded = guarded && (ref == nil || ref.Var != v || exists || harmless[n])
	})
	return guarded
}

func (t *trial) countSearches(v *ir.Var, texts map[*ir.Call]ir.Expr, rest *ir.Var) {
	found := ir.NewTemp(v.Pos, v.Name+"_found", ir.Bool)
	replaced(t.Body, func(e ir.Expr) ir.Expr {
		tested, holdsIfNull := nullTest(e)
		switch {
		case tested != v || !ir.IsBool(e.Type()):
			return nil
		case holdsIfNull:
			return ir.Negate(ir.Ref(e.Position(), found))
		}
		return ir.Ref(e.Position(), found)
	})
	isTested := ir.Mentions(t.Body, found) > 0
	t.Body.Stmts = ir.RewriteStmts(t.Body.Stmts, func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		stored, value := storeOf(s)
		if stored != v {
			return append(out, s)
		}
		pos, outcome := s.Position(), ir.Expr(nil)
		if x, name := libraryCall(withoutAgreeingCasts(value)); name == "strtok" {
			if !ir.IsNullPointer(x.Args[0]) {
				out = append(out, ir.Do(ir.NewAssign(ir.Ref(pos, rest), ir.NewInt(pos, rest.Type, 0))))
			}
			value = t.counted(searches[name], texts[x], ir.NewAddress(ir.Ref(pos, rest)), x.Args[1])
		} else if x != nil {
			value = t.counted(searches[name], x.Args[0], x.Args[1])
		}
		if isFound(value) {
			value, outcome = ir.Convert(value, ir.Unqualified(v.Type)), ir.Convert(ir.NewDeref(ir.Ref(pos, v)), ir.Bool)
		}
		d, declares := s.(*ir.Declare)
		if declares {
			d.Init = value
		} else {
			assignmentIn(s).Value = value
		}
		out = append(out, s)
		switch {
		case isTested && declares:
			return append(out, build.Declaration(pos, found, outcome))
		case isTested && outcome != nil:
			return append(out, ir.Do(ir.NewAssign(ir.Ref(pos, found), outcome)))
		}
		return out
	})
	t.hopes = append(t.hopes, func(m *model) bool { return m.cursors[v] != nil && m.slotOf(v).isSafe() })
}

// tokenised gives the text that each call of strtok in f works on. It tells whether none goes on from a call elsewhere.
func (m *model) tokenised(f *ir.Func) (texts map[*ir.Call]ir.Expr, alone bool) {
	texts, alone = map[*ir.Call]ir.Expr{}, true
	if !ir.Contains(f.Body, isStrtok) {
		return texts, true
	}
	dataflow.Solve(cfg.New(f), dataflow.Problem[ir.Expr]{
		Join: func(old, incoming ir.Expr) (ir.Expr, bool) {
			if old == nil || incoming != nil && ir.Equal(old, incoming) {
				return old, false
			}
			return nil, true
		},
		Transfer: m.tokenisedAfter,
	}).Each(func(n ir.Node, text ir.Expr) {
		if x, _ := n.(*ir.Call); isStrtok(n) {
			texts[x] = m.tokenisedAfter(n, text)
			alone = alone && (text != nil || startsTokens(x)) && !x.Callee().AddressTaken
		}
	})
	return texts, alone
}

func isStrtok(n ir.Node) bool {
	x, ok := n.(*ir.Call)
	return ok && libc.OfCall(x) != nil && x.Callee().Name == "strtok"
}

// startsTokens tells whether a call of strtok is given an array or a variable. A variable that is null would make it go
// on instead; see mayBeGivenNull.
func startsTokens(x *ir.Call) bool {
	first := withoutAgreeingCasts(x.Args[0])
	if whole, ok := first.(*ir.Decay); ok {
		return ir.IsNode[*ir.VarRef](whole.X)
	}
	return isPrivate(variableIn(first))
}

func (m *model) tokenisedAfter(n ir.Node, text ir.Expr) ir.Expr {
	x, _ := n.(*ir.Call)
	stored, _ := storeIn(n)
	switch {
	case isStrtok(n) && startsTokens(x):
		return x.Args[0]
	case isStrtok(n) && ir.IsNullPointer(x.Args[0]):
	case text == nil || stored == rootOf(text) || x != nil && m.mayTokenise(x, map[*body]bool{}):
		return nil
	}
	return text
}

func (m *model) mayTokenise(x *ir.Call, seen map[*body]bool) bool {
	b := m.bodies[x.Callee()]
	if row := libc.OfCall(x); b == nil {
		return !isCounted(x) && (row == nil || row.Uses(libc.CallsBack) || isStrtok(x))
	}
	if seen[b] {
		return false
	}
	seen[b] = true
	return slices.ContainsFunc(b.calls, func(site *call) bool {
		return site.Call != nil && m.mayTokenise(site.Call, seen)
	})
}
