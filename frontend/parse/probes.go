package parse

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
)

// A header has no callers, so each of its macros is invoked once at its end. The types of the parameters are found
// by trial: a use that asks for a type sets it, and the macro is read again.

// certainty says how surely a use tells a parameter's type.
type certainty uint8

const (
	unknown certainty = iota
	weak              // it is cast to that type, or is combined with a value of it
	firm              // it is passed or assigned as that type, or a member is selected from it
)

// probe is one trial invocation.
type probe struct {
	params  []*ir.Var
	known   []certainty
	learned bool // the current reading has changed a type, so it must be repeated
	strict  bool // what would be a warning is an error
}

// expandProbes expands each own macro that is in force at the end of the unit, and shows scan the tokens.
func (c *checker) expandProbes(scan func([]cpp.Token)) {
	c.probes = map[*cpp.Macro]*cpp.Unit{}
	for _, definition := range c.unit.Definitions {
		if m := definition.Macro; definition.Own && definition.Final && len(m.Body) > 0 && !m.Variadic {
			if expanded, ok := c.unit.Probe(m); ok && len(expanded.Tokens) > 0 {
				c.probes[m] = expanded
				scan(expanded.Tokens)
			}
		}
	}
	for _, lists := range c.options.Variadics {
		for _, list := range lists {
			scan(instanceTokens(list))
		}
	}
}

func (c *checker) probeMacros() {
	header, failed := c.stream, map[*cpp.Macro]*cpp.Unit{}
	for _, definition := range header.unit.Definitions {
		if !definition.Own {
			continue
		}
		switch m, macro := definition.Macro, c.macro(definition.Macro); {
		case c.probes[m] != nil:
			if !c.probeMacro(macro, c.probes[m]) {
				failed[m] = c.probes[m]
			}
			delete(c.probes, m)
		case macro.Probe != nil || macro.ProbeNote != "":
		case m.Variadic:
			macro.ProbeNote = "it takes any number of arguments"
		case !definition.Final:
			macro.ProbeNote = "it is undefined again"
		default:
			macro.ProbeNote = "it expands to no code"
		}
	}
	for _, definition := range header.unit.Definitions {
		if m := definition.Macro; failed[m] != nil {
			c.probeFurther(m, failed[m])
			delete(failed, m)
		}
	}
	c.declareInstances()
	c.stream, c.scope, c.fn, c.probe = header, c.file, nil, nil
}

func (c *checker) probeMacro(macro *ir.Macro, expanded *cpp.Unit) bool {
	failed := c.settleProbe(macro, expanded, nil, false)
	if failed == nil {
		c.acceptProbe(macro)
		return true
	}
	macro.ProbeNote = failed.Text
	for i, name := range slices.Backward(macro.Params) {
		macro.ProbeNote = strings.ReplaceAll(macro.ProbeNote, probeArgument(i), name)
	}
	return false
}

// settleProbe reads a macro until the types of its parameters stay, starting from those that are given.
func (c *checker) settleProbe(
	macro *ir.Macro, expanded *cpp.Unit, given map[int]ir.Type, strict bool,
) (failed *failure) {
	c.probe = &probe{known: make([]certainty, len(macro.Params)), strict: strict}
	for i, name := range macro.Params {
		param := &ir.Var{SymbolInfo: ir.SymbolInfo{Name: name, Pos: macro.Pos}, Type: ir.Int, Storage: ir.Parameter}
		if given[i] != nil {
			param.Type, c.probe.known[i] = given[i], firm
		}
		c.probe.params = append(c.probe.params, param)
	}
	c.site = macro.Pos
	loose := c.out.Loose
	for c.probe.learned = true; c.probe.learned; {
		c.probe.learned, c.out.Loose, c.scope = false, loose, c.file
		failed = c.attempt(func() { macro.Probe = c.readProbe(expanded) })
	}
	if failed != nil {
		macro.Probe, c.out.Loose = nil, loose
	}
	return failed
}

// acceptProbe completes the probe that was read last.
func (c *checker) acceptProbe(macro *ir.Macro) {
	// As a statement, a string or a function has become a pointer.
	switch x := macro.Probe.(type) {
	case *ir.Decay:
		macro.Probe, macro.Late = x.X, true
	case *ir.AddressOf:
		macro.Probe, macro.Late = x.X, true
	}
	macro.ProbeNote = ""
	c.completeInvocations(func(cpp.Region) bool { return true })
	if root := c.invocation(0); root.Synthetic && macro.FunctionLike && !macro.Pastes && !macro.Quotes &&
		!slices.ContainsFunc(c.tokens, isMadeOfArgument) {
		root.Synthetic, macro.Late = false, true // what is pasted or quoted inside is the same for every caller
	}
	macro.ProbeParams = c.probe.params
	var defaulted []string
	for i, name := range macro.Params {
		if c.probe.known[i] == unknown {
			defaulted = append(defaulted, name)
		}
	}
	if len(defaulted) > 0 {
		macro.ProbeNote = "nothing says the type of " + strings.Join(defaulted, ", ") + ", so it is int"
	}
}

func isMadeOfArgument(t cpp.Token) bool {
	return t.Flags&cpp.Synthetic != 0 && strings.Contains(t.Text, probeArgumentPrefix)
}

const probeArgumentPrefix = "__xlate_arg"

func probeArgument(i int) string { return probeArgumentPrefix + strconv.Itoa(i) }

// startProbe makes a unit's tokens those that are read, in a function of their own.
func (c *checker) startProbe(unit *cpp.Unit) {
	c.stream = newStream(unit, c.options.Std)
	c.chunk = &chunk{span: span{0, int32(len(unit.Tokens)) - 1}}
	c.matchBrackets()
	for i := range c.chunk.last + 1 {
		c.require(c.class(i) != tagKeyword || c.text(i+1) != "{" && c.text(i+2) != "{", i, "it defines a type")
		c.require(c.word(i) != "typedef" && c.word(i) != "extern", i, "it is a declaration")
	}
	c.openScope()
	for i, param := range c.probe.params {
		c.scope.define(probeArgument(i), &entry{symbol: param, typ: param.Type})
	}
	c.fn = &function{Func: &ir.Func{Type: &ir.Signature{Result: ir.Void}}, labels: map[string]*label{}}
}

func (c *checker) readProbe(expanded *cpp.Unit) ir.Node {
	// The semicolon that a caller would write.
	unit := *expanded
	unit.Tokens = append(slices.Clip(unit.Tokens), cpp.Token{Text: ";", Kind: cpp.Punct, Pos: c.site, Region: -1})
	c.startProbe(&unit)
	c.require(c.class(0) == notKeyword || c.class(0) == plainKeyword || c.class(0) == noiseKeyword, 0,
		"it is no expression or statement")
	list := &itemList{}
	for items := c.parseStatements("", c.chunk.span, ""); items != nil; items = items.BlockItemList {
		c.require(items.BlockItem.Statement != nil, 0, "it is no expression or statement")
		c.blockItem(list, items.BlockItem)
	}
	if len(c.fn.failures) > 0 {
		panic(c.fn.failures[0])
	}
	c.require(!slices.ContainsFunc(c.fn.all, func(l *label) bool { return !l.defined }), 0,
		"it jumps to a label of its caller")
	if len(list.stmts) == 1 && c.regions[0].aligned {
		if s, ok := list.stmts[0].(*ir.ExprStmt); ok {
			return s.X
		}
		return list.stmts[0]
	}
	panic(c.invalid(0, "it is no expression or statement"))
}

// parameterAt gives the index of the probe's parameter that e is, or -1.
func (c *checker) parameterAt(e ir.Expr) int {
	if ref, ok := ir.Strip(e).(*ir.VarRef); ok && c.probe != nil {
		return slices.Index(c.probe.params, ref.Var)
	}
	return -1
}

// learn notes that a use asks for type t, if e is a parameter of the macro being probed.
func (c *checker) learn(e ir.Expr, t ir.Type, how certainty) {
	i := c.parameterAt(e)
	if i < 0 || c.probe.known[i] >= how || !ir.IsScalar(t) && ir.RecordOf(t) == nil || !ir.IsComplete(t) {
		return
	}
	c.probe.known[i], c.probe.params[i].Type, c.probe.learned = how, ir.Unqualified(t), true
	panic(c.invalid(0, "a parameter's type has changed"))
}

// learnFromOperands gives a parameter the type of what it is combined with, unless that is a plain int.
func (c *checker) learnFromOperands(op ir.Op, x, y ir.Expr) {
	if c.probe == nil || op.IsShift() {
		return
	}
	for range 2 {
		t := typeInC(y)
		if ir.IsArithmetic(t) && ir.BasicOf(ir.Promoted(t)) != ir.Int ||
			ir.IsPointer(t) && (op.IsComparison() || op == ir.OpNone) {
			c.learn(x, t, weak)
		}
		x, y = y, x
	}
}

// learnRecord gives a parameter the type of the only own record that has a member of this name.
func (c *checker) learnRecord(e ir.Expr, name int32, pointer bool) {
	if c.parameterAt(e) < 0 {
		return
	}
	var found []ir.Type
	for record, paths := range c.members {
		if paths[c.text(name)] != nil && !record.System && !c.isAnonymousMember(record) {
			found = append(found, record)
		}
	}
	if len(found) != 1 {
		c.require(c.probe.known[c.parameterAt(e)] != unknown, name,
			"the member '"+c.text(name)+"' does not tell the type of a parameter")
		return
	}
	if pointer {
		found[0] = ir.PointerTo(found[0])
	}
	c.learn(e, found[0], firm)
}

func (c *checker) isAnonymousMember(inner *ir.Record) bool {
	if !inner.Anonymous {
		return false
	}
	for record := range c.members {
		if slices.ContainsFunc(record.Fields, func(f *ir.Field) bool {
			return f.Anonymous && ir.RecordOf(f.Type) == inner
		}) {
			return true
		}
	}
	return false
}

// instanceTokens spells a list of further arguments as a type that the parser can read.
func instanceTokens(list string) []cpp.Token {
	tokens, _ := cpp.Lex("void (*)(" + list + ")") // no tokens are no type
	return tokens
}

// declareInstances adds, for each list in Options.Variadics, a function that takes those types and passes them on.
func (c *checker) declareInstances() {
	for _, name := range slices.Sorted(maps.Keys(c.options.Variadics)) {
		f, ok := c.linked[name].(*ir.Func)
		if !ok || !f.Type.Variadic || f.System {
			continue
		}
		home := c.homes[f].decl
		var added []*ir.Decl
		for _, list := range c.options.Variadics[name] {
			if rest, ok := c.readArgumentTypes(f, list); ok {
				added = append(added, &ir.Decl{Pos: home.Pos, Symbol: instanceOf(f, list, rest), Defines: true})
			}
		}
		c.out.Decls = slices.Insert(c.out.Decls, slices.Index(c.out.Decls, home)+1, added...)
	}
}

func (c *checker) readArgumentTypes(f *ir.Func, list string) ([]ir.Param, bool) {
	tokens := instanceTokens(list)
	for i := range tokens {
		tokens[i].Pos = f.Pos
	}
	reason := "it is no list of complete types"
	if len(tokens) > 0 {
		t, failed := c.readType(tokens)
		incomplete := func(p ir.Param) bool { return !ir.IsComplete(p.Type) }
		if failed != nil {
			reason = failed.Text
		} else if s := ir.SignatureOf(t); s != nil && !s.Variadic && len(s.Params) > 0 &&
			!slices.ContainsFunc(s.Params, incomplete) {
			return s.Params, true
		}
	}
	c.diags.Errorf(f.Pos, "bindings.variadics.%s: cannot read %q: %s", f.Name, list, reason)
	return nil, false
}

func instanceOf(f *ir.Func, list string, rest []ir.Param) *ir.Func {
	words := strings.FieldsFunc(strings.ReplaceAll(list, "*", " ptr "), func(r rune) bool {
		return strings.ContainsRune(" \t,()[]", r)
	})
	instance := &ir.Func{
		SymbolInfo: ir.SymbolInfo{Name: f.Name + "_" + strings.Join(words, "_"), Pos: f.Pos, Yields: true},
		Linkage:    ir.Linkage{Defined: true}, Inline: true, InstanceOf: f.Name,
		Type: &ir.Signature{Result: f.Type.Result, Params: slices.Concat(f.Type.Params, rest)},
	}
	call := ir.NewCall(f.Pos, f)
	for i := range instance.Type.Params {
		p := &instance.Type.Params[i]
		if p.Name == "" {
			p.Name = "arg" + strconv.Itoa(i+1)
		}
		v := &ir.Var{SymbolInfo: ir.SymbolInfo{Name: p.Name, Pos: f.Pos}, Type: p.Type, Storage: ir.Parameter}
		var arg ir.Expr = ir.Ref(f.Pos, v)
		if i >= len(f.Type.Params) {
			arg = ir.Convert(arg, promotedArgument(p.Type))
		}
		instance.Params, call.Args = append(instance.Params, v), append(call.Args, arg)
	}
	instance.Body = ir.NewBlock(f.Pos, &ir.Return{Value: call})
	if ir.IsVoid(call.T) {
		instance.Body.Stmts[0] = ir.Do(call)
	}
	return instance
}
