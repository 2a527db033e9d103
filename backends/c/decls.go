package c

import (
	"fmt"
	"slices"
	"strings"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

func (p *printer) definition(it *item) {
	prefix, suffix := "", ""
	if it.typedef != nil {
		prefix, suffix = "typedef ", " "+p.nameOf(it.typedef)
	}
	if ir.LinkageOrNone(it.symbol).AliasOf != nil {
		p.alias(it.symbol)
		return
	}
	switch x := it.symbol.(type) {
	case *ir.Record:
		p.record(x, prefix, suffix)
	case *ir.Enum:
		p.enum(x, prefix, suffix)
	case *ir.Typedef:
		p.w.Line(join("typedef", p.declare(x.Type, p.nameOf(x)), alignment(x.Align)) + ";")
	case *ir.Const:
		p.constantDefinition(x)
	case *ir.Var:
		p.variable(x, x.Init)
	case *ir.Func:
		p.functionDefinition(x)
	case *ir.Macro:
		p.macroDefinition(x)
	}
}

func (p *printer) declaration(s ir.Symbol) {
	switch x := s.(type) {
	case *ir.Record:
		p.w.Line(recordKeyword(x) + " " + p.nameOf(x) + ";")
	case *ir.Var:
		storage := "extern"
		if !x.External {
			storage = "static"
			p.complete(x.Type)
		}
		p.w.Line(join(storage, threadLocal(x), p.declare(writable(x), p.nameOf(x)), p.linkName(x), p.weakImport(x)) +
			";")
	case *ir.Func:
		if x.Untranslated != "" {
			p.w.Raw(spellComment(ir.NewComment("Not translated:\n" + x.Untranslated)))
		}
		p.w.Line(join(functionWords(x), p.declare(x.Type, p.nameOf(x)), p.linkName(x), p.weakImport(x),
			attribute(startAndEnd(x)...)) + ";")
	}
}

func alignment(align int64) string {
	if align == 0 {
		return ""
	}
	return attribute(fmt.Sprintf("aligned(%d)", align))
}

func threadLocal(v *ir.Var) string {
	if v.ThreadLocal {
		return "_Thread_local"
	}
	return ""
}

// linkName keeps the linker's name for an external that is printed under another.
func (p *printer) linkName(s ir.Symbol) string {
	if link := ir.LinkageOrNone(s); link.External && link.LinkName != p.nameOf(s) {
		return "__asm__(" + quote(link.LinkName) + ")"
	}
	return ""
}

func (p *printer) weakImport(s ir.Symbol) string {
	if link := ir.LinkageOrNone(s); link.Weak && !link.Defined {
		return attribute("weak")
	}
	return ""
}

// isEnumerator tells whether C can make c a true constant.
func isEnumerator(c *ir.Const) bool {
	if c.Enum != nil {
		return true
	}
	_, constant := ir.ConstInt(c.Value)
	return constant && ir.BasicOf(c.Type) == ir.Int
}

func (p *printer) constantDefinition(c *ir.Const) {
	defer set(&p.constant, true)()
	if isEnumerator(c) {
		p.w.Line("enum { " + p.nameOf(c) + " =" + layout.Hang + p.same(c.Value).at(precConditional) + " };")
		return
	}
	t := c.Type
	if array := ir.ArrayOf(t); array != nil {
		t = &ir.Array{Elem: array.Elem, Len: ir.LenUnknown}
	}
	p.w.Line("static " + p.declare(ir.Qualify(t, ir.QualConst), p.nameOf(c)) + " =" + layout.Hang +
		p.initialiser(c.Value) + ";")
}

func (p *printer) variable(v *ir.Var, init ir.Expr) {
	storage := ""
	if v.Storage != ir.Automatic && !v.External {
		storage = "static"
	}
	specifier, declarator := p.variableParts(v, init)
	p.w.Line(join(storage, threadLocal(v), specifier, declarator) + ";")
}

func (p *printer) variableParts(v *ir.Var, init ir.Expr) (specifier, declarator string) {
	t := writable(v)
	p.complete(t)
	if array, ok := t.(*ir.Array); ok && array.LenExpr == nil && init != nil && fills(init, array) {
		t = &ir.Array{Elem: array.Elem, Len: ir.LenUnknown}
	}
	specifier, declarator = p.split(t, 0, p.nameOf(v), nil)
	declarator = join(declarator, p.linkName(v), alignment(ir.SpelledAlign(v)),
		attribute(p.placement(&v.Linkage)...))
	if v.Cleanup != nil {
		declarator = join(declarator, attribute("cleanup("+p.use(v.Cleanup)+")"))
	}
	if init == nil {
		return specifier, declarator
	}
	p.initialising = v
	defer set(&p.constant, v.Storage != ir.Automatic)()
	if _, list := init.(*ir.InitList); list {
		return specifier, declarator + " = " + p.initialiser(init)
	}
	return specifier, declarator + " =" + layout.Hang + p.initialiser(init)
}

// fills tells whether init alone gives the array its length.
func fills(init ir.Expr, array *ir.Array) bool {
	switch x := init.(type) {
	case *ir.InitList:
		return len(x.Elems) > 0 && x.Elems[len(x.Elems)-1].Index+1 == array.Len
	case *ir.StringLit:
		return int64(len(x.Value))/ir.Size(array.Elem)+1 == array.Len
	}
	return false
}

// functionWords leaves an external function without "inline", which would keep it from the linker.
func functionWords(f *ir.Func) string {
	words := ""
	if !f.External {
		words = "static"
		if f.Inline || f.Origin != nil {
			words += " inline"
		}
	}
	if f.NoReturn {
		words = join(words, "_Noreturn")
	}
	return words
}

func priority(kind string, value int) []string {
	switch value {
	case 0:
		return nil
	case 65535:
		return []string{kind}
	}
	return []string{fmt.Sprintf("%s(%d)", kind, value)}
}

// startAndEnd is needed on a prototype too: gcc ignores a priority that only a later declaration gives.
func startAndEnd(f *ir.Func) []string {
	attributes := append(priority("constructor", f.Constructor), priority("destructor", f.Destructor)...)
	if f.Interrupt {
		attributes = append(attributes, "interrupt")
	}
	return attributes
}

// placement gives the attributes by which a definition instructs the linker.
func (p *printer) placement(linkage *ir.Linkage) (attributes []string) {
	if linkage.Weak {
		attributes = append(attributes, "weak")
	}
	if linkage.Hidden && p.program.Kind == ir.Library {
		attributes = append(attributes, `visibility("hidden")`)
	}
	if linkage.Section != "" {
		attributes = append(attributes, "section("+quote(linkage.Section)+")")
	}
	if linkage.Kept {
		attributes = append(attributes, "used")
	}
	return attributes
}

func (p *printer) alias(s ir.Symbol) {
	linkage := ir.LinkageOf(s)
	target := p.use(linkage.AliasOf)
	if other := ir.LinkageOf(linkage.AliasOf); other.External {
		target = other.LinkName
	}
	head := map[bool]string{false: "static", true: "extern"}[linkage.External]
	if v, ok := s.(*ir.Var); ok {
		p.complete(v.Type)
		head = join(head, threadLocal(v), p.declare(writable(v), p.nameOf(v)))
	} else {
		head = join(head, p.declare(s.(*ir.Func).Type, p.nameOf(s)))
	}
	p.w.Line(join(head, p.linkName(s), attribute(append(p.placement(linkage), "alias("+quote(target)+")")...)) + ";")
}

func (p *printer) functionDefinition(f *ir.Func) {
	if p.linkName(f) != "" {
		p.declaration(f) // only a declaration may give the linker's name
	}
	attributes := slices.Concat(startAndEnd(f), p.placement(&f.Linkage), targetAttribute(f))
	p.complete(f.Type.Result)
	for _, param := range f.Type.Params {
		p.complete(param.Type)
	}
	if f.Body == nil {
		p.entryStub(f)
		return
	}
	head := p.declare(f.Type.Result, p.nameOf(f)+p.parameters(f.Type, f.Params))
	p.function, p.inner = f, true
	p.block(join(attribute(attributes...), functionWords(f), head), f.Body)
}

// entryStub defines a function by its machine code.
func (p *printer) entryStub(f *ir.Func) {
	entry := p.use(f.Entry)
	p.w.Line(p.declare(f.Type, p.nameOf(f)) + ";")
	p.w.Line("static void *const " + entry + "_address __attribute__((used)) = " + entry + ";")
	lines := f.Stub.Definition(p.nameOf(f), entry, !f.External)
	p.w.Line("__asm__(" + quote(strings.Join(lines, "\n")) + ");")
}
