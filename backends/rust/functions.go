package rust

import (
	"maps"
	"slices"

	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/semantic/safety"
	"xlate/semantic/strict"
	"xlate/support/source"
)

func (p *printer) startOfFile() source.Pos { return source.Pos{File: p.module.File} }

func (p *printer) printBody(f *ir.Func) {
	p.body, p.current.shows = &body{function: f}, maps.Clone(p.current.uses)
	p.allowLeftovers(f)
	p.nameLabels(f.Body)
	p.w.Indent()
	if p.compared[f] {
		path := p.quoted("", p.names.Of(p.module)+"::"+p.name(f))
		p.w.Line(call(p.crt(partFunctions, "keep_distinct"), path).text + ";")
	}
	if allocatesForGood(f.Body) {
		p.declareAllocations("allocations")
	}
	p.prepareMacros(f)
	p.marksUnsafe = true // not in a macro, which would hide what it does
	if f.Unsafe && len(f.Features) > 0 {
		p.lints["unused_unsafe"] = true // each release of Rust calls other intrinsics safe
	}
	list := f.Body.Stmts
	if len(p.macros.invoked) == 0 { // which knows its statements by their identity
		list = withListReturned(list)
	}
	p.statements(list, true)
	p.w.Dedent()
	p.w.Line("}")
	p.body = &body{}
}

// withListReturned ends a body in the initialiser list for which lowering has made a variable.
func withListReturned(body []ir.Stmt) []ir.Stmt {
	last := len(body) - 1
	if last < 1 {
		return body
	}
	declared, _ := body[last-1].(*ir.Declare)
	exit, _ := body[last].(*ir.Return)
	if declared == nil || exit == nil || !declared.Var.Invented || !ir.IsNode[*ir.InitList](declared.Init) {
		return body
	}
	if ref, ok := exit.Value.(*ir.VarRef); !ok || ref.Var != declared.Var || ref.Var.Uses != 1 {
		return body
	}
	return append(body[:last-1:last-1], &ir.Return{StmtInfo: exit.StmtInfo, Value: declared.Init})
}

// allocatesForGood tells whether the body asks for stack memory that no declaration owns.
func allocatesForGood(body *ir.Block) bool {
	found := ir.Evaluates(body, isBuiltin(ir.Alloca))
	ir.Walk(body, func(n ir.Node) bool {
		_, declares := n.(*ir.Declare)
		found = found || isBuiltin(ir.ScopedAlloca)(n)
		return !declares
	})
	return found
}

// comparedFunctions finds those whose addresses the program may tell apart. rustc would merge any two of them
// that compile to the same code.
func comparedFunctions(program *ir.Program) map[*ir.Func]bool {
	compared := map[*ir.Func]bool{}
	var types []ir.Type
	for f := range program.Funcs {
		ir.Walk(f.Body, func(n ir.Node) bool {
			if x, ok := n.(*ir.Binary); ok && ir.IsPointer(x.X.Type()) && !isNull(x.X) && !isNull(x.Y) {
				if named := functionAt(x.X, x.Y); named != nil {
					compared[named] = true
				} else if ir.IsFuncPointer(x.X.Type()) && !isFixedAddress(x.X) && !isFixedAddress(x.Y) {
					types = append(types, ir.Elem(x.X.Type()))
				}
			}
			return true
		})
	}
	for f := range program.Funcs {
		for _, t := range types {
			compared[f] = compared[f] || f.AddressTaken && strict.Same(f.Type, t)
		}
	}
	return compared
}

func functionAt(operands ...ir.Expr) *ir.Func {
	for _, e := range operands {
		if address, ok := ir.WithoutPointerCasts(e).(*ir.AddressOf); ok {
			if ref, ok := address.X.(*ir.FuncRef); ok {
				return ref.Func
			}
		}
	}
	return nil
}

func isFixedAddress(e ir.Expr) bool {
	return !ir.Evaluates(e, func(n ir.Node) bool { _, is := n.(*ir.VarRef); return is })
}

// export writes the attributes that give a definition its section and its C name.
func (p *printer) export(s ir.Symbol, linkage ir.Linkage) {
	if linkage.Section != "" {
		p.w.Line("#[link_section = " + p.quoted("", linkage.Section) + "]")
	}
	if _, variable := s.(*ir.Var); variable && linkage.IsPlaced() {
		p.w.Line("#[used]")
	}
	switch {
	case !linkage.Exported || s == p.program.Main:
	case linkage.LinkName == p.name(s):
		p.w.Line("#[no_mangle]")
	default:
		p.w.Line("#[export_name = " + p.quoted("", linkage.LinkName) + "]")
	}
}

func (p *printer) definition(f *ir.Func) {
	if p.generics[f] != nil {
		p.genericDefinition(f)
		return
	}
	foreign := f.CallableFromC()
	p.export(f, f.Linkage)
	p.enableFeatures(f)
	if f.Inline && f.AlwaysInline && len(f.Features) == 0 && !foreign {
		p.w.Line("#[inline(always)]")
	} else if f.Inline && !foreign {
		p.w.Line("#[inline]")
	}
	head := p.visibility()
	if canBeConst(f) {
		head += "const "
	}
	if f.Unsafe {
		head += "unsafe "
	}
	if foreign {
		head += `extern "C" `
	}
	generics, params := p.defineSignature(f), make([]string, len(f.Params))
	for i, v := range f.Params {
		params[i] = p.name(v) + ": " + [...]string{ir.ByConstRef: "&", ir.ByRef: "&mut "}[v.Passing] + p.typ(v.Type)
		if v.Mutable && v.Passing == ir.ByValue {
			params[i] = "mut " + params[i]
		}
	}
	p.w.Line(head + "fn " + p.name(f) + generics + layout.ListComma("(", params, ")") +
		p.result(f.Type.Result, foreign) + " {")
	p.inferLifetimes()
	p.printBody(f)
}

// prototype declares a function inside an extern block.
func (p *printer) prototype(f *ir.Func) {
	if f.Weak && f.AddressTaken && !f.Defined {
		p.diags.Errorf(f.Pos, "the weak function '%s' cannot be translated to Rust, which cannot test whether it "+
			"is defined", f.Name)
	}
	p.linkName(f, p.symbolOf(f))
	var params []string
	for i, name := range p.names.Params(f.Type) {
		params = append(params, name+": "+p.typ(f.Type.Params[i].Type))
	}
	if f.Type.Variadic {
		params = append(params, "...")
	}
	if !p.bindings() && slices.Contains(runtimeImports, f.LinkName) {
		p.w.Line("#[allow(clashing_extern_declarations)]")
	}
	if (f.Stub != nil || f.Uses == 0) && reachesOwnSignature(f.Type) { // which no C code gets to see
		p.lints["improper_ctypes"] = true
	}
	head := "fn "
	if safety.IsSafeImport(f) {
		head = "safe fn "
	}
	p.w.Line(p.visibility() + head + p.name(f) + layout.ListComma("(", params, ")") + p.result(f.Type.Result, true) +
		";")
}

func reachesOwnSignature(t ir.Type) bool {
	reached := ir.TypeSet{}
	reached.AddReached(t)
	for part := range reached {
		if signature, ok := part.(*ir.Signature); ok && signature.Own {
			return true
		}
	}
	return false
}

func (p *printer) linkName(s ir.Symbol, name string) {
	if name != p.name(s) {
		p.w.Line("#[link_name = " + p.quoted("", name) + "]")
	}
}

func (p *printer) symbolOf(f *ir.Func) string {
	if f.Stub != nil && !f.Exported {
		return crateName(p.options.Name) + "_" + p.names.Of(p.module) + "_" + p.name(f)
	}
	return f.LinkName
}
