package rust

import (
	"strings"
	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

func (p *printer) path() string { return "src/" + p.names.Of(p.module) + ".rs" }

// opening counts the comments that a module starts with, which stand above its imports.
func opening(m *ir.Module) (count int) {
	for count < len(m.Decls) && m.Decls[count].Symbol == nil {
		count++
	}
	return count
}

func (p *printer) printModule() {
	p.w = p.newWriter()
	p.w.Line("") // parts the declarations from the imports, which are known last
	p.declarations(p.module.Decls[opening(p.module):])
	p.beginItem(nil)
}

// heading gives what stands above the declarations.
func (p *printer) heading(lints []string) string {
	w := p.newWriter()
	for _, d := range p.module.Decls[:opening(p.module)] {
		lineComments.Alone(w, d.Comments)
	}
	if len(lints) > 0 {
		w.Blank()
		w.Line("#![" + allow(lints) + "]")
	}
	p.imports(w)
	return w.String()
}

func isImport(d *ir.Decl) bool {
	switch x := d.Symbol.(type) {
	case *ir.Func:
		return d.Defines && x.Body == nil && !x.Intrinsic
	case *ir.Var:
		return d.Defines && !x.Defined
	}
	return false
}

func isPrinted(d *ir.Decl) bool {
	f, _ := d.Symbol.(*ir.Func)
	return d.Defines && d.Symbol != nil && !isTransparent(d.Symbol) && (f == nil || !f.Intrinsic)
}

func (p *printer) declarations(decls []*ir.Decl) {
	for i := 0; i < len(decls); i++ {
		if !isImport(decls[i]) {
			p.declaration(decls[i])
			continue
		}
		end := i
		for k := i; k < len(decls) && (isImport(decls[k]) || !isPrinted(decls[k])); k++ {
			if isImport(decls[k]) {
				end = k
			}
		}
		p.externBlock(decls[i : end+1])
		i = end
	}
}

func (p *printer) externBlock(decls []*ir.Decl) {
	p.w.Blank()
	p.w.Line(`unsafe extern "C" {`)
	p.w.Indent()
	for _, d := range decls {
		p.declaration(d)
	}
	p.w.Dedent()
	p.w.Line("}")
	for _, d := range decls {
		if f, ok := d.Symbol.(*ir.Func); ok && d.Defines && f.Stub != nil {
			p.entry(f)
		}
		if v, ok := d.Symbol.(*ir.Var); ok && d.Defines && v.Indirect {
			p.linkerPointer(v)
		}
	}
	p.w.Blank()
}

// document writes the comments above an item. Only the last describes it.
func (p *printer) document(comments ir.Comments) {
	start := len(comments.Before) - 1
	for start > 0 && !comments.Before[start].BlankBefore {
		start--
	}
	start = max(start, 0)
	lineComments.Before(p.w, ir.Comments{Before: comments.Before[:start], BlankBefore: comments.BlankBefore})
	description := comments.Before[start:]
	if p.bindings() {
		description = verbatim(description)
	}
	docComments.Above(p.w, description)
}

func (p *printer) declaration(d *ir.Decl) {
	f, _ := d.Symbol.(*ir.Func)
	if !isPrinted(d) || p.generics[f] != nil && p.generics[f] != f {
		lineComments.Alone(p.w, d.Comments)
		return
	}
	defer ir.Blame(d.Pos)
	apart := f != nil && f.Body != nil || ir.Symbol(ir.RecordOf(asType(d.Symbol))) == d.Symbol
	if apart {
		p.w.Blank()
	}
	start := p.w.Mark()
	if v, ok := d.Symbol.(*ir.Var); ok && v.ThreadLocal || isEnum(d.Symbol) {
		lineComments.Before(p.w, d.Comments)
	} else {
		p.document(d.Comments)
	}
	p.places = append(p.places,
		backends.Place{Symbol: d.Symbol, Name: p.names.Of(d.Symbol), Path: p.path(), Line: p.w.Mark()})
	p.beginItem(d.Symbol)
	p.current.start = start
	p.item(d.Symbol)
	p.beginItem(nil)
	lineComments.After(p.w, d.Comments.After)
	if apart {
		p.w.Blank()
	}
}

func asType(s ir.Symbol) ir.Type {
	t, _ := s.(ir.Type)
	return t
}

func isEnum(s ir.Symbol) bool {
	_, is := s.(*ir.Enum)
	return is
}

func (p *printer) item(s ir.Symbol) {
	switch x := s.(type) {
	case *ir.Record:
		p.record(x)
		p.conversions(x)
	case *ir.Enum:
		p.enum(x)
	case *ir.Typedef:
		if x.Distinct != ir.NotDistinct {
			p.distinctType(x)
			return
		}
		p.w.Line(p.visibility() + "type " + p.name(x) + p.defineType(x) + " =" + layout.Hang + p.typ(x.Type) + ";")
		p.inferLifetimes()
	case *ir.Const:
		p.namedConstant(x, x.Value)
	case *ir.Var:
		if x.Defined {
			p.static(x, x.Init, p.visibility)
		} else {
			p.importedStatic(x)
		}
	case *ir.Func:
		lineComments.Above(p.w, backends.Untranslated(x))
		if x.Body != nil {
			p.definition(x)
		} else {
			if x.Invented && x.Yields { // the plain twin of a function with distinct types
				p.lints["clashing_extern_declarations"] = true
			}
			p.prototype(x)
		}
	}
}

func (p *printer) namedConstant(c *ir.Const, value ir.Expr) {
	var t, text string
	switch {
	case isText(value):
		reference, _ := p.textReference(value)
		t, text = p.textType(value), reference.text
	case ir.DistinctOf(c.Type) != nil:
		t, text = p.typ(c.Type), p.distinctValue(c)
	default:
		t, text = p.typ(c.Type), p.evaluated(value, c.Type)
	}
	p.w.Line(p.visibility() + "const " + p.name(c) + ": " + t + " =" + layout.Hang + text + ";")
}

func staticKeyword(v *ir.Var) string {
	if v.Mutable {
		return "static mut "
	}
	if v.Steady {
		return "safe static "
	}
	return "static "
}

func (p *printer) importedStatic(v *ir.Var) {
	if v.ThreadLocal || v.Weak && v.AddressTaken {
		if p.bindings() {
			p.w.Line("static " + p.name(v) +
				": (); // not bound: stable Rust cannot import a thread-local or weak variable")
			return
		}
		p.diags.Errorf(v.Pos, "'%s' cannot be translated to Rust, which cannot import a thread-local variable", v.Name)
	}
	if v.Indirect {
		p.linkName(v, p.pointerSymbol(v))
	} else {
		p.linkName(v, v.LinkName)
	}
	p.w.Line(p.visibility() + staticKeyword(v) + p.name(v) + ": " + p.typ(v.Type) + ";")
}

func (p *printer) static(v *ir.Var, init ir.Expr, visibility func() string) {
	if init == nil {
		init = ir.ZeroOf(v.Pos, v.Type)
	}
	value := p.atCompileTime(init, func() string { return p.storedValue(v, init) })
	if !v.ThreadLocal {
		p.export(v, v.Linkage)
		t := strings.ReplaceAll(p.storageType(v), "&'static ", "&") // which goes without saying here
		p.w.Line(visibility() + staticKeyword(v) + p.name(v) + ": " + t + " =" + layout.Hang + value + ";")
		return
	}
	p.w.Line("thread_local! {")
	p.w.Indent()
	p.w.Line(visibility() + "static " + p.name(v) + ": " + cellType + "<" + p.storageType(v) + "> =" + layout.Hang +
		"const { " + call(cellType+"::new", value).text + " };")
	p.w.Dedent()
	p.w.Line("}")
}
