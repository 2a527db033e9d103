package rust

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"xlate/backends/layout"
	"xlate/naming"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// A macro that gives a value becomes a macro_rules! where no function can stand for it, and one generic function where
// it only compares and chooses among numbers of several types.

// invokedValue prints e as an invocation of the macro that it is the expansion of, if it can.
func (p *printer) invokedValue(e ir.Expr, want ir.Type) (v value, ok bool) {
	if p.macros.recording != nil || p.current.symbol == nil {
		return v, false
	}
	expansion := p.sites.ValueAt(e)
	if expansion == nil || isUntyped(e) || ir.IsSafePointer(want) || !strict.Same(strict.TypeOf(e), want) {
		return v, false
	}
	for counter := range p.elements {
		if ir.Mentions(e, counter) > 0 {
			return v, false
		}
	}
	x := &invocation{Expansion: expansion}
	p.macros.recording = x
	body := p.withoutBlocks(func() value { return p.natural(e, alone) })
	p.macros.recording = nil
	t, ok := p.template(x, body.text)
	if !ok || len(x.captured) > 0 {
		return v, false
	}
	d := p.moduleMacro(t)
	if d == nil {
		return v, false
	}
	x.Use.Restored = true
	return p.markedWhole(func() value { return x.call(d) }, e), true
}

// moduleMacro gives the definition of a template that captures nothing, or nil if it can have no name.
func (p *printer) moduleMacro(t macroText) *definition {
	if p.moduleMacros[t] == nil {
		d := &definition{macroText: t, invocations: []*invocation{{}}}
		p.placeMacro(d, slices.Concat(ownMacros, p.moduleMacroNames(), p.macros.names))
	}
	return p.moduleMacros[t]
}

// invokedMember prints x as an invocation of the macro that the source selects it by, if it can.
func (p *printer) invokedMember(x *ir.Member) (v value, ok bool) {
	use, record := p.sites.MemberAt(x)
	if use == nil || p.macros.recording != nil || p.function == nil {
		return v, false
	}
	var path func(e ir.Expr) value
	path = func(e ir.Expr) value {
		if e == record {
			return atom("$record")
		}
		return p.selected(path(e.(*ir.Member).X), e.(*ir.Member).Field)
	}
	d := p.moduleMacro(macroText{origin: use.Macro, params: "$record:expr", body: path(x).text})
	if d == nil {
		return v, false
	}
	use.Restored = true
	return macroCall(d.name, p.container(record).text), true
}

// findGenerics gives, for each function that a macro of several types left, the one that stands for it as a generic.
func findGenerics(program *ir.Program, names *naming.Names) map[*ir.Func]*ir.Func {
	generics := map[*ir.Func]*ir.Func{}
	if program.Kind == ir.Bindings {
		return generics
	}
	variants := map[*ir.Macro][]*ir.Func{}
	for f := range program.Funcs {
		if f.Origin != nil {
			variants[f.Origin] = append(variants[f.Origin], f)
		}
	}
	locals := sync.OnceValue(func() map[string]bool { return localNames(program, names) })
	for m, all := range variants {
		chief := slices.IndexFunc(all, func(f *ir.Func) bool { return f.Name == m.Name })
		if len(all) == 1 || chief < 0 {
			continue
		}
		outline := choiceOutline(all[chief])
		// A local with the name of the generic may hide it where another variant was called.
		if outline == "" || locals()[naming.Plain(names.Of(all[chief]))] {
			continue
		}
		for _, f := range all {
			if f != all[chief] && f.Module == all[chief].Module && f.When == all[chief].When &&
				choiceOutline(f) == outline {
				generics[f], generics[all[chief]] = all[chief], all[chief]
			}
		}
	}
	return generics
}

func localNames(program *ir.Program, names *naming.Names) map[string]bool {
	found := map[string]bool{}
	for f := range program.Funcs {
		for _, param := range f.Params {
			found[names.Of(param)] = true
		}
		ir.Walk(f.Body, func(n ir.Node) bool {
			switch x := n.(type) {
			case *ir.Declare:
				found[naming.Plain(names.Of(x.Var))] = true
			case *ir.Counted:
				found[names.Of(x.Var)] = true
			}
			return true
		})
	}
	return found
}

// choiceOutline describes, but for its type, a function that only compares its parameters and gives one of them. It
// gives nothing for any other.
func choiceOutline(f *ir.Func) string {
	t, code := f.Type.Result, ir.Code(f.Body.Stmts)
	isOther := func(v *ir.Var) bool { return v.Passing != ir.ByValue || !strict.Same(v.Type, t) }
	if !ir.IsNumber(t) && !ir.IsFloat(t) || ir.IsLongDouble(t) || f.AddressTaken || len(code) != 1 ||
		!ir.IsNode[*ir.Return](code[0]) || slices.ContainsFunc(f.Params, isOther) {
		return ""
	}
	var outline strings.Builder
	isForeign := ir.Contains(code[0].(*ir.Return).Value, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.Conditional:
			outline.WriteString("?")
			return false
		case *ir.Binary:
			outline.WriteString(x.Op.String())
			ofParameters := ir.IsNode[*ir.VarRef](x.X) && ir.IsNode[*ir.VarRef](x.Y)
			return !x.Op.IsLogical() && (!x.Op.IsComparison() || !ofParameters)
		case *ir.VarRef:
			fmt.Fprint(&outline, slices.Index(f.Params, x.Var), " ")
			return !slices.Contains(f.Params, x.Var)
		}
		return true
	})
	if isForeign {
		return ""
	}
	return outline.String()
}

func (p *printer) genericDefinition(f *ir.Func) {
	params := make([]string, len(f.Params))
	for i, v := range f.Params {
		params[i] = p.name(v) + ": T"
	}
	p.w.Line("#[inline]")
	p.w.Line(p.visibility() + "fn " + p.name(f) + "<T: PartialOrd>" + layout.ListComma("(", params, ")") + " -> T {")
	p.printBody(f)
}

// valueOfCall prints a call. That of a generic function names the type where no argument shows it.
func (p *printer) valueOfCall(x *ir.Call) value {
	isTyped := func(e ir.Expr) bool { return !isUntyped(e) }
	if p.generics[x.Callee()] == nil || slices.ContainsFunc(x.Args, isTyped) || primitive(x.T) == "i32" {
		return p.call(x)
	}
	args := make([]string, len(x.Args))
	for i, arg := range x.Args {
		args[i] = p.to(arg, x.T, coerced).text
	}
	return call(p.name(x.Callee())+"::<"+p.typ(x.T)+">", args...)
}

// mayBeGeneric tells whether the type of a call may follow from those of its arguments alone.
func mayBeGeneric(x *ir.Call) bool {
	f := x.Callee()
	return f != nil && f.Origin != nil && f.Body != nil && choiceOutline(f) != ""
}
