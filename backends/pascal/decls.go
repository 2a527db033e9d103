package pascal

import (
	"cmp"
	"strconv"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

func (g *project) printDeclarations() {
	for _, m := range g.program.Modules {
		home := g.unitOf[m]
		for _, d := range m.Decls {
			switch _, enum := d.Symbol.(*ir.Enum); {
			case d.Defines && d.Symbol != nil && (enum || !isSilent(d.Symbol)):
				g.printDeclaration(home, d)
			case len(d.Comments.Before)+len(d.Comments.After) > 0 && !backends.MovesComments(d):
				it := &item{Home: home, IsComment: true, Public: home.Header, BlankBefore: d.Comments.BlankBefore}
				home.Items = append(home.Items, g.fill(it, func(p *printer) { comments.Alone(p.Writer, d.Comments) }))
			}
		}
	}
}

func (g *project) printDeclaration(home *unit, d *ir.Decl) {
	defer ir.Blame(d.Pos)
	it := g.items[d.Symbol]
	it.BlankBefore, home.Items = d.Comments.BlankBefore, append(home.Items, it)
	switch x := d.Symbol.(type) {
	case *ir.Enum:
		g.printEnum(it, x, d)
		return
	case *ir.Typedef:
		defer g.printFlagOperators(x)
	case *ir.Func:
		defer g.printStringOverload(it, x)
		if x.Body != nil {
			g.printRoutine(it, x, d)
			return
		}
		if x.Stub != nil {
			defer g.printEntry(it, x)
		}
	case *ir.Var:
		if startsPerThread(x) {
			defer g.printThreadValue(it, x)
		} else if g.split[x] {
			defer g.printSplitValue(it, x)
		}
	}
	g.fill(it, func(p *printer) {
		p.hint = d.Symbol.Info().Name
		p.prototypeNotes(d.Symbol)
		p.commented(&d.Comments, func() { p.declaration(d.Symbol) })
	})
}

func (p *printer) prototypeNotes(s ir.Symbol) {
	for _, d := range p.prototypes[s] {
		comments.Alone(p.Writer, d.Comments)
	}
}

func (p *printer) declaration(s ir.Symbol) {
	switch x := s.(type) {
	case *ir.Record:
		p.record(x)
	case *ir.Typedef:
		if x.Distinct != ir.NotDistinct {
			p.distinctType(x)
		} else {
			p.Line(p.item.Name + " = " + p.aliased(x.Type) + ";")
		}
	case *ir.Const:
		p.constant(x, x.Value)
	case *ir.Var:
		p.global(x)
	case *ir.Func:
		comments.Above(p.Writer, backends.Untranslated(x))
		p.imported(x)
	}
}

func (p *printer) aliased(t ir.Type) string {
	function := spelled(t)
	if pointer, ok := function.(*ir.Pointer); ok {
		function = pointer.Elem
	}
	if sig, ok := function.(*ir.Signature); ok {
		return p.procedureType(sig)
	}
	return p.definition(t)
}

func (g *project) printEnum(it *item, e *ir.Enum, d *ir.Decl) {
	if e.Closed {
		g.fill(it, func(p *printer) { p.closedEnum(e, d) })
		return
	}
	members := g.helpers[e]
	head := it
	if isSilent(e) {
		head = members
	}
	members.BlankBefore, it.Home.Items = it.BlankBefore, append(it.Home.Items, members)
	g.fill(it, func(p *printer) {
		if head == it {
			comments.Before(p.Writer, d.Comments)
			p.Line(it.Name + " = " + p.typeName(e.Base) + ";")
		}
	})
	g.fill(members, func(p *printer) {
		if head == members {
			comments.Before(p.Writer, d.Comments)
		}
		for _, member := range e.Members {
			value := member.Value
			if value == nil || !isPlainConstant(value) {
				value = ir.NewInt(member.Pos, member.Type, member.Int)
			}
			p.commented(&member.Comments, func() { p.constant(member, value) })
		}
		comments.Above(p.Writer, e.Closing)
		comments.Above(p.Writer, d.Comments.After)
	})
}

// closedEnum declares an enumerated type, which in this mode has the size of C's.
func (p *printer) closedEnum(e *ir.Enum, d *ir.Decl) {
	comments.Before(p.Writer, d.Comments)
	p.Line(p.item.Name + " = (")
	p.Indent()
	for i, member := range e.Members {
		text := p.names.Of(member)
		if member.Value != nil && !e.IsDense() {
			text += " = " + p.integer(ir.WrittenValue(member), e.Base).text
		}
		if i+1 < len(e.Members) {
			text += ","
		}
		p.commented(&member.Comments, func() { p.Line(text) })
	}
	comments.Above(p.Writer, e.Closing)
	p.Dedent()
	p.Line(");")
	comments.After(p.Writer, d.Comments.After)
}

func (p *printer) constant(c *ir.Const, e ir.Expr) {
	var v value
	switch {
	case ir.DistinctOf(c.Type) != nil:
		v = p.distinctValue(c)
	case isNarrowText(e):
		v = p.narrowText(e)
	case ir.IsPointer(c.Type):
		v = p.base(e)
	case hasTypedValue(c):
		v = p.typed(p.expr(e), c.Type)
	default:
		if cast, ok := e.(*ir.Cast); ok && isOrdinaryNumber(cast.X.Type()) && isOrdinaryNumber(c.Type) &&
			ir.Size(cast.X.Type()) <= 4 && ir.KeepsConstant(cast.X, c.Type) {
			e = cast.X
		}
		v = p.clean(e)
	}
	p.Line(p.names.Of(c) + " =" + layout.Hang + v.text + ";")
}

// symbolOf gives the name for the linker.
func (g *project) symbolOf(s ir.Symbol, linkage ir.Linkage) string {
	// A library gives its routines their names in its exports clause.
	if _, variable := s.(*ir.Var); linkage.Exported && (variable || !g.hasExportsClause()) ||
		!linkage.Defined {
		return linkage.LinkName
	}
	return strings.ToLower(legal(g.options.Name)) + "__" + g.items[s].Home.Name + "__" +
		strings.TrimPrefix(g.items[s].Name, keywordEscape)
}

// external starts the directive that imports a name.
func external(linkage ir.Linkage) string {
	if linkage.Weak && !linkage.Defined {
		return "weakexternal name "
	}
	return "external name "
}

// startsPerThread tells whether v is a thread-local with a value, which a threadvar cannot have.
func startsPerThread(v *ir.Var) bool { return v.ThreadLocal && v.Init != nil && !ir.IsZero(v.Init) }

func (p *printer) global(v *ir.Var) {
	switch {
	case !v.Defined && v.ThreadLocal && p.program.Kind != ir.Bindings:
		p.diags.Errorf(v.Pos, "'%s' cannot be translated to Pascal, which cannot import a thread-local variable",
			v.Name)
	case startsPerThread(v):
		p.Line("function " + p.item.Name + ": " + p.pointerName(v.Type) + ";")
	case !v.Defined && v.ThreadLocal:
		p.Line(p.item.Name + ": record end; // not bound: Pascal cannot import a thread-local variable")
	case !v.Defined || p.split[v]:
		p.Line(p.item.Name + ": " + p.definition(v.Type) + ";" + layout.Fill + external(v.Linkage) +
			shortText(p.symbolOf(v, v.Linkage)) + ";")
	default:
		p.storage(p.item.Name, v, v.Exported && !v.ThreadLocal)
	}
}

// storage defines a static variable. Without a value it starts as zero.
func (p *printer) storage(name string, v *ir.Var, public bool) {
	text := name + ": " + p.definition(v.Type)
	if v.Init != nil && (p.item.Section == constSection || !ir.IsZero(v.Init)) {
		text += " =" + layout.Hang + p.staticValue(v.Init, v.Type)
	}
	if public {
		text += ";" + layout.Fill + "public name " + shortText(p.symbolOf(v, v.Linkage))
	}
	if align := max(v.Align, ir.Align(v.Type)); align > p.alignment(v.Type) && v.AddressTaken {
		least := strconv.FormatInt(align, 10)
		p.Line("{$push}{$codealign varmin=" + least + "}{$codealign constmin=" + least + "}")
		defer p.Line("{$pop}")
	}
	p.Line(text + ";")
}

// printSplitValue defines the variable that its declaration imports.
func (g *project) printSplitValue(declaration *item, v *ir.Var) {
	it := &item{Home: declaration.Home, Section: varSection}
	it.Name, g.helpers[v] = g.names.Claim(it, declaration.Name+"_value"), it
	it.Home.Items = append(it.Home.Items, g.fill(it, func(p *printer) { p.storage(it.Name, v, true) }))
}

// printThreadValue defines the function that finds a thread's own variable, and gives it its value at first.
func (g *project) printThreadValue(heading *item, v *ir.Var) {
	initial, own := &item{Home: heading.Home, Section: constSection},
		&item{Home: heading.Home, Section: threadVarSection}
	initial.Name, own.Name = g.names.Claim(initial, heading.Name+"_initial"), g.names.Claim(own, heading.Name+"_own")
	g.fill(initial, func(p *printer) { p.storage(initial.Name, v, false) })
	g.fill(own, func(p *printer) {
		p.Line(own.Name + ": record ready: Boolean; value: " + p.definition(v.Type) + " end;")
	})
	heading.Definition = g.fill(&item{Home: heading.Home, Heading: heading}, func(p *printer) {
		p.global(v)
		p.Raw(strings.NewReplacer("OWN", p.use(own), "INITIAL", p.use(initial)).Replace(
			"begin\n  if not OWN.ready then\n    OWN.value := INITIAL;\n  OWN.ready := True;\n  Result := " +
				"Pointer(@OWN.value);\nend;"))
	})
	heading.Definition.Text = strings.Replace(heading.Definition.Text, "function :", "function "+heading.Name+":", 1)
	heading.Definition.Alone, heading.Home.Items = heading.Definition.Text, append(heading.Home.Items, initial, own,
		heading.Definition)
}

func (p *printer) staticValue(e ir.Expr, t ir.Type) string {
	list, _ := e.(*ir.InitList)
	lit := ir.TextOf(e)
	switch array, record := ir.ArrayOf(t), ir.RecordOf(t); {
	case record != nil:
		return p.recordValue(cmp.Or(list, &ir.InitList{}).Elems, record)
	case isHuge(t):
		return "(Lo: 0; Hi: 0)"
	case array == nil:
		return p.staticScalar(e)
	case isChar(array.Elem) && (lit != nil || ir.IsZero(e)):
		return text(cmp.Or(lit, &ir.StringLit{}).Value).text
	case lit != nil:
		list = &ir.InitList{}
		for i, code := range backends.Elements(lit) {
			value, _ := ir.ConstInt(&ir.Cast{
				ExprInfo: ir.At(lit.Pos, array.Elem), X: ir.NewInt(lit.Pos, ir.UInt64, int64(code)),
			})
			list.Elems = append(list.Elems, &ir.InitElem{Index: int64(i), Value: ir.NewInt(lit.Pos, array.Elem, value)})
		}
		fallthrough
	default:
		return p.arrayValue(cmp.Or(list, &ir.InitList{}).Elems, array)
	}
}

func (p *printer) staticScalar(e ir.Expr) string {
	if lit, ok := ir.WithoutWidening(e).(*ir.IntLit); ok && same(lit.T, ir.UInt64) && same(e.Type(), ir.UInt64) {
		base, digits := backends.Radix(lit) // a typed constant takes the bits of a literal of any size
		return radixPrefixes[base] + digits
	}
	if !ir.IsPointer(e.Type()) {
		return p.within(p.direct(e), e.Type(), none).text
	}
	if decay, ok := ir.WithoutPointerCasts(e).(*ir.Decay); ok && isNarrowText(decay.X) {
		return p.narrowText(decay.X).text
	}
	if address := ir.WithoutPointerCasts(e); isVoidPointer(e.Type()) &&
		(is[*ir.AddressOf](address) || is[*ir.Decay](address)) {
		return p.expr(address).text
	}
	return p.expr(e).text
}

func (p *printer) arrayValue(elems []*ir.InitElem, array *ir.Array) string {
	items, zero := make([]string, max(array.Len, 1)), ""
	for i := range items {
		if len(elems) > 0 && elems[0].Index == int64(i) {
			items[i], elems = comments.Around(p.staticValue(elems[0].Value, array.Elem), elems[0].Comments), elems[1:]
			continue
		}
		if zero == "" {
			zero = p.staticValue(ir.ZeroOf(p.position(), array.Elem), array.Elem)
		}
		items[i] = zero
	}
	return layout.Table("(", items, ")")
}

// recordValue spells the fields up to the last one given, of which none may be skipped.
func (p *printer) recordValue(elems []*ir.InitElem, r *ir.Record) string {
	var items []string
	for _, s := range p.layoutOf(r).slots {
		switch {
		case len(elems) == 0:
		case elems[0].Field == s.field:
			items, elems = append(items,
				comments.Around(s.name+": "+p.slotValue(s, elems[0].Value), elems[0].Comments)), elems[1:]
		case !r.Union:
			items = append(items, s.name+": "+p.slotValue(s, nil))
		}
	}
	return layout.ListSep("(", items, ";", ")")
}

func (p *printer) slotValue(s slot, e ir.Expr) string {
	var t ir.Type = &ir.Array{Elem: ir.UChar, Len: s.size}
	if s.field != nil {
		t = s.field.Type
	}
	if s.size == 0 {
		return "()"
	}
	return p.staticValue(cmp.Or(e, ir.ZeroOf(p.position(), t)), t)
}
