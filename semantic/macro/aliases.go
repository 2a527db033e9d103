package macro

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/libc"
	"xlate/support/source"
)

// alias applies the rule "alias" to another name for a function, or for a function-like macro that became one.
// It changes the expansion e to use that name.
func (f *folder) alias(use *ir.Invocation, e ir.Expr) *Refusal {
	call, called := e.(*ir.Call)
	ref, _ := e.(*ir.FuncRef)
	if called {
		ref, _ = call.Func.(*ir.FuncRef)
	}
	m := use.Macro
	switch {
	case ref == nil || m.FunctionLike || m.System || called && ref.Func.Origin == nil:
		return refuse("alias", "what it stands for is not a function by name")
	case !isForwardable(ref.Func):
		return refuse("alias", "no function can pass its arguments on to %s", ref.Func.Name)
	}
	defined, r := f.define(use, forwarder(m, ref.Func), Alias, []Rule{Alias})
	if r == nil {
		ref.Func = defined.(*ir.Func)
	}
	return r
}

func isForwardable(to *ir.Func) bool {
	return !to.Type.Variadic && !to.Type.Unprototyped && !libc.MayReturnTwice(to) &&
		!slices.ContainsFunc(to.Type.Params, func(p ir.Param) bool {
			return ir.IsVariablyModified(p.Type) || !ir.IsComplete(p.Type)
		})
}

// forwarder makes a function that calls another with its own arguments.
func forwarder(m *ir.Macro, to *ir.Func) *ir.Func {
	function, call := newFunction(m), ir.NewCall(m.Pos, to)
	for _, p := range to.Type.Params {
		call.Args = append(call.Args, ir.Ref(m.Pos, addParameter(function, p.Name, p.Type)))
	}
	function.Type.Result, function.NoReturn = to.Type.Result, to.NoReturn
	function.Body = ir.NewBlock(m.Pos, returning(function, call))
	if ir.IsVoid(call.T) {
		function.Body.Stmts[0] = ir.Do(call)
	}
	return function
}

// secondImport gives the address of an imported function under the name of a macro, for a language that has no
// constant for it. Unlike a function that forwards, a second declaration has the same address.
func (f *folder) secondImport(x *ir.MacroUse) ir.Expr {
	address, _ := x.Body.(*ir.AddressOf)
	if address == nil || !f.translates || x.Use.Macro.System {
		return nil
	}
	ref, _ := address.X.(*ir.FuncRef)
	if ref == nil || ref.Func.Defined || ref.Func.Weak || !ref.Func.External || !isForwardable(ref.Func) {
		return nil
	}
	second := &ir.Func{SymbolInfo: madeFrom(x.Use.Macro), Linkage: ref.Func.Linkage, Type: ref.Func.Type}
	second.Name, second.Written, second.System = ref.Func.Name, second.Name, ref.Func.System // for libc.Of
	defined, r := f.define(x.Use, second, Alias, []Rule{Alias})
	if r != nil {
		return nil
	}
	ref.Func = defined.(*ir.Func)
	return address
}

// findRenamed applies the rule "renaming". After `#define regcomp js_regcomp`, the source defines and calls regcomp,
// and so does the translation. Only the linker sees the other name.
func (f *folder) findRenamed() {
	if f.program.Kind == ir.Bindings || !f.options.Extends() {
		return
	}
	words := map[source.Pos]*ir.Invocation{}
	for _, m := range f.program.Macros {
		differs := func(other *ir.Macro) bool { return other.BodyText != m.BodyText }
		namesInstances := !f.textual && slices.ContainsFunc(f.named[m.Name], differs)
		if m.System || m.FunctionLike || m.BodyText == m.Name || f.options.skips(m) || namesInstances {
			continue
		}
		for _, use := range m.Invocations {
			if use.Word != "" && use.Pos == use.Site {
				words[use.Site] = use
			}
		}
	}
	for s := range f.program.Symbols {
		info, linkage := s.Info(), ir.LinkageOf(s)
		use := words[info.Pos]
		if use == nil || use.Word != info.Name || linkage == nil || !linkage.Defined || info.Name == "main" {
			continue
		}
		if !f.textual {
			if linkage.Exported && f.program.Kind != ir.Executable { // a library's clients know it by its other name
				continue
			}
			info.Written = use.Macro.Name
		}
		f.renamed[use.Macro] = append(f.renamed[use.Macro], s)
	}
}

// isRenaming tells whether an invocation stands for something that has taken the macro's name.
func (f *folder) isRenaming(use *ir.Invocation) bool {
	return use.Word != "" && slices.ContainsFunc(f.renamed[use.Macro], func(s ir.Symbol) bool {
		return s.Info().Name == use.Word
	})
}
