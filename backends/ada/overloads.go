package ada

import (
	"slices"

	"xlate/backends/decls"
	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/semantic/libc"
)

// This file lets a call pass what it has, by declaring its subprogram again for those arguments.

// textParameter is the type of a parameter that takes a string as it is. C's convention passes its address.
var textParameter = &ir.Array{Elem: ir.Char, Len: ir.LenUnknown}

// passedText gives the string of characters to which the argument points, or nil.
func passedText(argument ir.Expr) ir.Expr {
	decay, ok := ir.WithoutPointerCasts(argument).(*ir.Decay)
	if ok && ir.TextOf(decay.X) != nil && isChar(ir.Elem(decay.T)) && isChar(ir.Elem(argument.Type())) {
		return decay.X
	}
	return nil
}

// isLibraryCall tells whether the callee is one of a system header, which may be imported more than once.
func (g *project) isLibraryCall(x *ir.Call) bool {
	f := x.Callee()
	return f != nil && f.System && !f.Defined && !f.Weak && !f.Intrinsic && g.program.Kind != ir.Bindings
}

// libraryArgument gives a form of an argument that needs no conversion, with its parameter, if it has one. Only a
// procedure may change an array, since Ada limits what else an expression may name beside such a function's call.
func (p *printer) libraryArgument(x *ir.Call, index int, procedure bool) (v value, param ir.Param, found bool) {
	arg, params := x.Args[index], x.Signature().Params
	fixed := index < len(params)
	if fixed {
		param = params[index]
	}
	if !ir.IsDataPointer(arg.Type()) {
		return v, param, false
	}
	inner := ir.WithoutPointerCasts(arg)
	if isVoidPointer(arg.Type()) {
		if !fixed || !ir.IsDataPointer(inner.Type()) || isVoidPointer(inner.Type()) || ir.IsNullPointer(inner) ||
			is[*ir.AddressOf](inner) || is[*ir.Decay](inner) {
			return v, param, false
		}
		param.Type = plain(inner.Type())
		return p.alone(inner), param, true
	}
	writes := fixed && !ir.IsConst(ir.Elem(param.Type))
	param.Type = textParameter
	if text := passedText(arg); text != nil && !writes {
		return p.textObject(text), param, true
	}
	decay, ok := inner.(*ir.Decay)
	if !ok || !isChar(ir.Elem(arg.Type())) || !p.isCharArray(decay.X) {
		return v, param, false
	}
	if row := libc.OfCall(x); !fixed && (row == nil || row.Argument(x, index).Has(libc.Writes)) ||
		writes && (!procedure || !isVariable(decay.X)) {
		return v, param, false
	}
	if writes {
		param.Passing = ir.ByRef
	}
	return p.place(decay.X), param, true
}

func (p *printer) isCharArray(e ir.Expr) bool {
	array := ir.ArrayOf(e.Type())
	return isChar(array.Elem) && array.Len > 0 && ir.IsLvalue(e) && ir.TextOf(e) == nil && !isVolatile(e.Type()) &&
		p.hasAccess(e, array.Elem)
}

// isVariable tells whether Ada lets the object e be changed.
func isVariable(e ir.Expr) bool {
	root := ir.RootVar(e)
	return root == nil || !ir.IsConst(root.Type) && (root.Storage != ir.Parameter || root.Passing == ir.ByRef)
}

// mayDropResult tells whether the callee can be imported as a procedure: its result comes in a plain register.
func (g *project) mayDropResult(x *ir.Call) bool {
	return g.isLibraryCall(x) && (ir.IsInteger(x.T) || ir.IsPointer(x.T)) && ir.Size(x.T) <= ir.Platform.WordSize
}

// importAgain declares an imported function once more, for one list of arguments.
func (g *project) importAgain(f *ir.Func, sig *ir.Signature) *item {
	type key struct {
		f       *ir.Func
		profile *shape
	}
	declaration, home := g.items[f], g.items[f].Home
	for _, param := range sig.Params {
		home = decls.Later(home, g.homeOf(param.Type))
	}
	name := declaration.Name
	if len(f.Overloads) > 1 { // its typed instances have these profiles
		name = g.invent(name + "_C")
	}
	return g.helper(key{f, g.shapes.of(sig)}, home, name, func(p *printer) {
		p.Line(p.importProfile(name, sig) +
			aspects("Import", convention(sig, len(f.Type.Params)), externalName(p.symbolOf(f))) + ";")
	})
}

// textForm is a form of one of the program's subprograms that takes strings in the places of some pointers.
type textForm struct {
	texts   uint64 // a bit for each parameter
	calls   int
	heading *item
}

// leastTextCalls is the number of calls from which such a form saves more than it takes.
const leastTextCalls = 2

func textsOf(x *ir.Call) (texts uint64) {
	f := x.Callee()
	if f == nil || f.Body == nil || len(f.Overloads) > 0 || f.AddressTaken || f.Assembly != nil {
		return 0
	}
	for i, arg := range x.Args {
		if passedText(arg) != nil {
			texts |= 1 << i
		}
	}
	return texts
}

// findTextForms picks the forms that enough calls can use. The specification of a library gets none.
func (g *project) findTextForms() {
	g.textForms = map[*ir.Func][]*textForm{}
	if g.program.Kind == ir.Bindings {
		return
	}
	for f := range g.program.Funcs {
		ir.EachNode(func(x *ir.Call) {
			texts, callee := textsOf(x), x.Callee()
			if texts == 0 || callee.Exported && g.program.Kind == ir.Library {
				return
			}
			if g.formOf(callee, texts) == nil {
				g.textForms[callee] = append(g.textForms[callee], &textForm{texts: texts})
			}
			form := g.formOf(callee, texts)
			form.calls++
			if original := g.items[callee]; form.calls == leastTextCalls {
				form.heading = &item{Home: original.Home, Name: original.Name, Freezes: true}
				g.overloaded[original], g.overloaded[form.heading] = true, true
			}
		}, f.Body)
	}
}

func (g *project) formOf(f *ir.Func, texts uint64) *textForm {
	if i := slices.IndexFunc(g.textForms[f], func(form *textForm) bool { return form.texts == texts }); i >= 0 {
		return g.textForms[f][i]
	}
	return nil
}

// textCall spells a call through a textForm, if it has one.
func (p *printer) textCall(x *ir.Call) (value, bool) {
	form := p.formOf(x.Callee(), textsOf(x))
	if form == nil || form.heading == nil || p.routine == nil {
		return value{}, false
	}
	args := make([]value, len(x.Args))
	for i, arg := range x.Args {
		if form.texts>>i&1 != 0 {
			args[i] = p.textObject(passedText(arg))
		} else {
			args[i] = p.expr(arg)
		}
	}
	return call(p.use(form.heading), args...), true
}

func (g *project) printTextForms(f *ir.Func) {
	for _, form := range g.textForms[f] {
		if form.heading != nil {
			g.printTextForm(f, form)
		}
	}
}

func (g *project) printTextForm(f *ir.Func, form *textForm) {
	heading, sig := form.heading, *f.Type
	sig.Params = slices.Clone(sig.Params)
	names := make([]string, len(f.Params))
	for i, v := range f.Params {
		names[i] = g.names.Of(v)
		if form.texts>>i&1 != 0 {
			sig.Params[i].Type = textParameter
		}
	}
	profile := func(p *printer) string {
		return p.profile(heading.Name, &sig, names, func(i int) string {
			return p.parameterType(sig.Params[i].Type, false)
		}, p.typeName)
	}
	definition := &item{
		Home: heading.Home, Name: heading.Name, Heading: heading, IsBody: true, Freezes: true, BlankBefore: true,
	}
	heading.Definition, heading.Home.Items = definition, append(heading.Home.Items, heading, definition)
	g.fill(heading, func(p *printer) { p.Line(profile(p) + aspects("Inline") + ";") })
	p := g.printerFor(definition)
	p.need(heading)
	head, args := profile(p), make([]value, len(names))
	for i := range args {
		args[i] = name(names[i])
		if form.texts>>i&1 != 0 {
			args[i] = call(p.runtimeName("C_Str"), args[i])
		}
	}
	passed := call(p.nameOf(f), args...).text
	whole := func(list ...string) string {
		p.Writer = g.newWriter()
		if ir.IsVoid(sig.Result) {
			p.Line(layout.Group(head + aspects(list...) + layout.Return + "is"))
			p.Line(layout.Block("begin", []string{passed + ";"}, "end "+heading.Name+";"))
		} else {
			p.Line(head + " is" + layout.Space + "(" + passed + ")" + aspects(list...) + ";")
		}
		return p.String()
	}
	definition.Text, definition.Alone = whole(), whole("Inline")
}
