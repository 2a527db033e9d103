package ada

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/semantic/lower/exact"
)

var comments = backends.Comments{Opener: "--  ", Gap: " "}

func hasComments(c *ir.Comments) bool { return len(c.Before)+len(c.After) > 0 }

// commented surrounds what write writes with its comments.
func (p *printer) commented(c *ir.Comments, write func()) {
	comments.Before(p.Writer, *c)
	write()
	comments.After(p.Writer, c.After)
}

func (g *project) printDeclarations() {
	for _, m := range g.program.Modules {
		home := g.unitOf[m]
		for _, d := range m.Decls {
			switch {
			case d.Defines && d.Symbol != nil && !isSilent(d.Symbol):
				g.printDeclaration(home, d)
			case hasComments(&d.Comments) && !backends.MovesComments(d):
				it := &item{Home: home, IsComment: true, Public: home.Header, BlankBefore: d.Comments.BlankBefore}
				g.fill(it, func(p *printer) { comments.Alone(p.Writer, d.Comments) })
				home.Items = append(home.Items, it)
			}
		}
	}
	if g.program.Kind == ir.Bindings {
		g.linkerOptions()
	}
}

// isSilent tells whether s is a typedef that is never spelled, or an intrinsic, which its calls declare.
func isSilent(s ir.Symbol) bool {
	t, ok := s.(*ir.Typedef)
	return ok && (t.NamesItsType() || ir.IsVoid(t)) || isIntrinsic(s)
}

func (g *project) printDeclaration(home *unit, d *ir.Decl) {
	defer ir.Blame(d.Pos)
	it := g.items[d.Symbol]
	it.BlankBefore, home.Items = d.Comments.BlankBefore, append(home.Items, it)
	if f, ok := d.Symbol.(*ir.Func); ok {
		defer g.printStringOverload(it, f)
		if _, loaded := g.loaded[f]; loaded {
			g.printLoaded(it, f, d)
			return
		}
	}
	if f, ok := d.Symbol.(*ir.Func); ok && f.Body != nil {
		g.printSubprogram(it, f, d)
		g.printTextForms(f)
		return
	}
	g.fill(it, func(p *printer) {
		p.prototypeNotes(d.Symbol)
		p.commented(&d.Comments, func() { p.declaration(d.Symbol) })
	})
	switch x := d.Symbol.(type) {
	case *ir.Var:
		if g.split[x] {
			g.printSplitValue(it, x)
		}
	case *ir.Func:
		if x.Stub != nil {
			g.printEntry(it, x)
		}
	}
}

func (p *printer) prototypeNotes(s ir.Symbol) {
	for _, d := range p.prototypeComments[s] {
		comments.Alone(p.Writer, d.Comments)
	}
}

func (p *printer) declaration(s ir.Symbol) {
	switch x := s.(type) {
	case *ir.Record:
		p.record(x)
	case *ir.Enum:
		p.enum(x)
	case *ir.Typedef:
		if x.Distinct != ir.NotDistinct {
			p.distinctType(x)
		} else if sig := ir.SignatureOf(x); sig != nil && p.helpers[pointerKey{p.shapes.of(sig)}] == p.item {
			p.accessToSubprogram(p.item.Name, sig)
		} else {
			p.Line("subtype " + p.item.Name + " is" + layout.Hang + p.indication(x.Type) + ";")
		}
	case *ir.Const:
		p.constant(x, x.Value)
	case *ir.Var:
		p.global(x)
	case *ir.Func:
		comments.Above(p.Writer, backends.Untranslated(x))
		p.Line(p.importProfile(p.item.Name, x.Type) +
			aspects("Import", convention(x.Type, len(x.Type.Params)), externalName(p.symbolOf(x))) + ";")
		p.weakImport(x.Linkage)
	}
}

// closedEnum declares an enumeration type with C's size and values.
func (p *printer) closedEnum(e *ir.Enum) {
	p.Line("type " + p.item.Name + " is (")
	p.Indent()
	var values []string
	for i, member := range e.Members {
		text := p.names.Of(member)
		values = append(values, text+" => "+p.literal(ir.WrittenValue(member), e.Base).text)
		if i+1 < len(e.Members) {
			text += ","
		}
		p.commented(&member.Comments, func() { p.Line(text) })
	}
	comments.Above(p.Writer, e.Closing)
	p.Dedent()
	p.Line(") with Convention => C;")
	if !e.IsDense() {
		p.Line("for " + p.item.Name + " use" + layout.Hang + layout.List("(", values, ")") + ";")
	}
}

func (p *printer) enum(e *ir.Enum) {
	if e.Closed {
		p.closedEnum(e)
		return
	}
	if e.Flags {
		p.Line("type " + p.item.Name + " is new " + p.typeName(e.Base) + ";")
	} else if declaresSubtype(e) {
		p.Line("subtype " + p.item.Name + " is " + p.typeName(e.Base) + ";")
	}
	for _, member := range e.Members {
		p.commented(&member.Comments, func() {
			p.constant(member, cmp.Or[ir.Expr](member.Value, ir.NewInt(member.Pos, member.Type, member.Int)))
		})
	}
	comments.Above(p.Writer, e.Closing)
}

func (p *printer) constant(c *ir.Const, e ir.Expr) {
	if ir.DistinctOf(c.Type) != nil {
		p.distinctConstant(c)
		return
	}
	defer p.demand(exact.Preferred)()
	if p.namedNumbers[c] {
		v := p.expr(e)
		if !ir.IsSigned(c.Type) && !is[*ir.IntLit](e) {
			v = p.typed(v, c.Type) // so that it wraps
		}
		p.Line(p.names.Of(c) + " : constant :=" + layout.Hang + v.text + ";")
		return
	}
	t := p.indication
	if array := ir.ArrayOf(c.Type); array != nil && isChar(array.Elem) {
		t = func(ir.Type) string { return p.arrayName(array.Elem) }
	}
	v := p.expr
	if lit, ok := e.(*ir.StringLit); ok && isChar(ir.Elem(lit.T)) {
		v = p.textObject
	}
	if p.pieces[c] {
		v = p.unterminated
	}
	p.Line(p.names.Of(c) + " : constant " + t(c.Type) + " :=" + layout.Hang + v(e).text + ";")
}

func externalName(symbol string) string {
	return `External_Name => "` + strings.ReplaceAll(symbol, `"`, `""`) + `"`
}

// symbolOf gives the name for the linker of what Ada must both export and import.
func (g *project) symbolOf(s ir.Symbol) string {
	var linkage ir.Linkage
	switch x := s.(type) {
	case *ir.Func:
		linkage = x.Linkage
	case *ir.Var:
		linkage = x.Linkage
	}
	if linkage.Exported || !linkage.Defined {
		return linkage.LinkName
	}
	return strings.ToLower(legal(g.options.Name) + "__" + g.items[s].Home.Name + "__" + g.items[s].Name)
}

// isConstant leaves out floating variables, with which Ada would then compute exactly.
func isConstant(v *ir.Var) bool {
	if v.Assigned || v.ThreadLocal || v.IsPlaced() || isVolatile(v.Type) || ir.IsFloat(v.Type) {
		return false
	}
	return ir.QualsOf(v.Type) == ir.QualConst ||
		!ir.IsArithmetic(v.Type) && !v.AddressTaken && !v.Exported && v.Storage == ir.Global && v.Defined
}

// object writes the declaration of a variable.
func (p *printer) object(objectName string, v *ir.Var, constant bool, init ir.Expr, list ...string) {
	text := objectName + " : "
	if v.AddressTaken || v.Storage == ir.Global && p.program.Kind == ir.Bindings {
		text += "aliased "
	}
	if constant {
		text += "constant "
	}
	text += p.indication(v.Type)
	if init != nil {
		text += " :=" + layout.Hang + p.expr(init).text
	}
	if isVolatile(v.Type) {
		list = append(list, "Volatile")
	}
	if v.ThreadLocal {
		list = append(list, "Thread_Local_Storage")
	}
	if align := max(v.Align, ir.Align(v.Type)); align > ir.Align(plain(v.Type)) || v.Section != "" {
		list = append(list, "Alignment => "+strconv.FormatInt(align, 10))
	}
	placed := !slices.Contains(list, "Import") && v.IsPlaced()
	if placed && v.Section != "" {
		list = append(list, linkerSection(v.Section))
	}
	if list != nil {
		text += layout.Group(aspects(list...))
	}
	p.Line(text + ";")
	if placed {
		p.Line("pragma Machine_Attribute (" + objectName + `, "used");`)
	}
}

// locals declares the variables of a list that has only them and their comments. Neighbours of one type without a
// value share a line.
func (p *printer) locals(list []ir.Stmt) {
	for i := 0; i < len(list); i++ {
		d, ok := list[i].(*ir.Declare)
		if !ok {
			p.statement(list[i])
			continue
		}
		names := []string{p.names.Of(d.Var)}
		for ; i+1 < len(list) && backends.CanShareLine(d, list[i+1:]); i++ {
			names = append(names, p.names.Of(list[i+1].(*ir.Declare).Var))
		}
		p.object(strings.Join(names, ","+layout.Fill), d.Var, d.Init != nil && !d.Var.Mutable, d.Init)
	}
}

func (p *printer) global(v *ir.Var) {
	defer p.demand(exact.Preferred)()
	if !v.Defined || p.split[v] {
		p.object(p.item.Name, v, !v.Defined && isConstant(v), nil, "Import", "Convention => C",
			externalName(p.symbolOf(v)))
		p.weakImport(v.Linkage)
		return
	}
	// Static memory starts as zero, so only a scalar spells that out.
	init := v.Init
	if init == nil && ir.IsScalar(v.Type) {
		init = ir.ZeroOf(v.Pos, v.Type)
	}
	var list []string
	if v.Exported {
		list = []string{"Export", "Convention => C", externalName(v.LinkName)}
	}
	p.object(p.item.Name, v, init != nil && isConstant(v), init, list...)
}

// printSplitValue defines the variable that its declaration imports.
func (g *project) printSplitValue(declaration *item, v *ir.Var) {
	it := &item{Home: declaration.Home, Heading: declaration, Freezes: true}
	declaration.Definition, it.Home.Items = it, append(it.Home.Items, it)
	g.fill(it, func(p *printer) {
		defer p.demand(exact.Preferred)()
		p.need(declaration)
		p.object(p.names.Claim(it, declaration.Name+"_Value"), v, false, v.Init, "Export", "Convention => C",
			externalName(p.symbolOf(v)))
	})
}

// takesAnyAccess tells whether a binding declares a parameter of type t with an anonymous access type.
func (g *project) takesAnyAccess(t ir.Type) bool {
	elem := ir.Elem(t)
	return g.program.Kind == ir.Bindings && isAccessToObject(t) && !isChar(elem)
}

func isAccessToObject(t ir.Type) bool {
	elem := ir.Elem(t)
	return ir.IsPointer(t) && !ir.IsVoid(elem) && !ir.IsFunc(elem) && !ir.IsArray(elem)
}

func (g *project) usesAnonymousAccess(f *ir.Func) bool {
	if f.Body != nil {
		return slices.ContainsFunc(f.Params, func(v *ir.Var) bool { return g.anonymous[v] })
	}
	return slices.ContainsFunc(f.Type.Params, func(param ir.Param) bool { return g.takesAnyAccess(param.Type) })
}

func (p *printer) parameterType(t ir.Type, anonymous bool) string {
	switch {
	case t == ir.Type(textParameter):
		return p.runtimeName("char_Array")
	case ir.IsArray(t) && ir.ArrayOf(t).Len == ir.LenUnknown:
		return p.arrayName(ir.Elem(t))
	case !anonymous:
		return p.typeName(t)
	case ir.QualsOf(ir.Elem(t))&ir.QualConst != 0:
		return "access constant " + p.typeName(ir.Elem(t))
	}
	return "access " + p.typeName(ir.Elem(t))
}

func (p *printer) importProfile(function string, sig *ir.Signature) string {
	return p.profile(function, sig, p.names.Params(sig), func(i int) string {
		return p.parameterType(sig.Params[i].Type, p.takesAnyAccess(sig.Params[i].Type))
	}, p.typeName)
}
