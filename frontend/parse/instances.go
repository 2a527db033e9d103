package parse

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
)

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
