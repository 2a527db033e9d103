package parse

import (
	"modernc.org/cc/v4"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
)

// declaration declares what n does. In a function it gives the statements that do so. Outside one it gives the
// declaration to which the comments above belong, if there is one.
func (c *checker) declaration(n *cc.Declaration) (stmts []ir.Stmt, first *ir.Decl) {
	if n.StaticAssertDeclaration != nil {
		c.staticAssertion(n.StaticAssertDeclaration)
		return nil, nil
	}
	c.require(n.Case == cc.DeclarationDecl, c.start(n), "this is no declaration")
	s := c.declarationSpecifiers(n.DeclarationSpecifiers)
	stmts, first = c.declareBounds(""), s.defined
	if first != nil && n.InitDeclaratorList == nil && c.fn == nil {
		first.Comments.After = c.trailing(c.after(s.last))
	}
	from := s.last + 1
	for list := n.InitDeclaratorList; list != nil; list = list.InitDeclaratorList {
		declared, decl, last := c.initDeclarator(s, list.InitDeclarator, from)
		stmts, from = append(stmts, declared...), last+1
		if c.fn != nil {
			if list.InitDeclaratorList != nil && !c.insideMacro(last+1) {
				stmts = c.appendTrailing(stmts, c.after(last))
			}
			continue
		}
		decl.Comments.After = c.trailing(c.after(last))
		if first == nil || first == s.defined && first.Symbol.Info().Name == "" && s.storage != "typedef" {
			first = decl
		}
	}
	return stmts, first
}

// initDeclarator also gives the last token that it read.
func (c *checker) initDeclarator(s *specifiers, n *cc.InitDeclarator, from int32) ([]ir.Stmt, *ir.Decl, int32) {
	var inferred *operand
	if s.typ == nil {
		c.require(n.Initializer != nil && n.Initializer.Case == cc.InitializerExpr, s.first,
			"'__auto_type' needs an initialiser")
		x := c.expr(n.Initializer.AssignmentExpression)
		inferred, s.typ = &x, ir.Qualify(ir.Unqualified(c.value(x).Type()), s.quals)
	}
	d := c.readDeclarator(s, n.Declarator, nil, from)
	if s.constexpr {
		c.require(n.Initializer != nil && s.storage != "extern", d.name, "a constexpr must be a variable with a value")
		d.typ = ir.Qualify(d.typ, ir.QualConst)
		if c.scope == c.file {
			s.storage = "static"
		}
	}
	stmts := c.declareBounds(c.text(d.name))
	if ir.IsVariablyModified(d.typ) {
		c.scope.barrier = &barrier{c.scope.barrier, d.name, "the scope of a variable array"}
	}
	if s.storage == "typedef" || ir.IsFunc(d.typ) {
		c.require(n.Initializer == nil, d.name, "only a variable can have an initialiser")
		if s.storage == "typedef" {
			return stmts, c.declareTypedef(s, d), d.last
		}
		if s.storage == "auto" && c.fn != nil {
			return stmts, c.emit(c.declareNested(d), false), d.last
		}
		decl := c.emit(c.declareFunction(s, d), false)
		decl.Comments.Before = c.parameterComments(d.prototype)
		return stmts, decl, d.last
	}
	if ir.IsVoid(d.typ) && s.storage != "extern" {
		panic(c.invalid(d.name, "the variable '%s' cannot have the type 'void'", c.text(d.name)))
	}
	v, seen := c.declareVariable(s, d, n.Initializer != nil)
	var init ir.Expr
	last := d.last
	switch {
	case inferred != nil:
		init, last = c.assigned(*inferred, v.Type), inferred.last
	case n.Initializer != nil && ir.IsVariable(v.Type) && n.Initializer.Case != cc.InitializerExpr &&
		n.Initializer.InitializerList == nil:
		declare := &ir.Declare{StmtInfo: ir.StmtInfo{Pos: c.pos(s.first)}, Var: v}
		return append(stmts, declare, c.clearVariableArray(v, d.name)), nil, c.brackets(n.Initializer.Token).last
	case n.Initializer != nil:
		init, last = c.initialise(v, seen, n.Initializer, d)
	}
	if s.constexpr {
		c.constexprs[v] = true
	}
	if (v.Storage != ir.Automatic || s.constexpr) && init != nil {
		init = c.static(init, c.after(c.after(d.last)))
		c.demand(span{d.last + 1, last}, ir.NeedsStaticConstant)
	}
	if init != nil && ir.QualsOf(v.Type) == ir.QualConst {
		c.constants[v] = init
	}
	if v.Storage == ir.Global {
		defines := init != nil || s.storage != "extern" && !v.Defined && !d.weakRef
		v.Defined = v.Defined || defines
		if defines {
			v.Init, v.SymbolInfo = init, c.symbol(v.Name, d.name)
		}
		return stmts, c.emit(v, defines), last
	}
	c.requireSize(v, d.name)
	return append(stmts, &ir.Declare{StmtInfo: ir.StmtInfo{Pos: c.pos(s.first)}, Var: v, Init: init}), nil, last
}

func (c *checker) initialise(v *ir.Var, seen *entry, n *cc.Initializer, d *declarator) (ir.Expr, int32) {
	c.require(!ir.IsVariable(v.Type), d.name, "a variable array cannot have an initialiser")
	if v.Init != nil {
		panic(c.clash(d.name, "'%s' is defined twice", v))
	}
	if !ir.IsArray(v.Type) {
		c.requireSize(v, d.name)
	}
	init, over := c.initializer(n, v.Type)
	if !ir.IsComplete(v.Type) {
		v.Type = init.Type()
		seen.typ = v.Type
	}
	if v.Storage == ir.Automatic && fillsFlexibleMember(init) {
		panic(c.invalid(d.name, "only a static variable can initialise a flexible array"))
	}
	if n.Case != cc.InitializerExpr {
		init = c.markBraces(operand{init, over})
	}
	return init, over.last
}

func (c *checker) requireSize(v *ir.Var, token int32) {
	if !ir.IsComplete(v.Type) || isOpaqueEnum(v.Type) {
		panic(c.invalid(token, "'%s' has the type %s, which has no size here", v.Name, quoted(v.Type)))
	}
}

func (c *checker) declareTypedef(s *specifiers, d *declarator) *ir.Decl {
	name := c.text(d.name)
	c.require(d.alignas == 0, d.alignas, "a typedef cannot have '_Alignas'")
	if earlier := c.scope.names[name]; earlier != nil && earlier.isType && earlier.symbol != nil {
		if !compatible(earlier.typ, d.typ) || ir.QualsOf(earlier.typ) != ir.QualsOf(d.typ) {
			panic(c.clash(d.name, "'%s' was declared with another type", earlier.symbol))
		}
		return c.emit(earlier.symbol, false)
	}
	if name == "nullptr_t" && c.chunk.system { // the compiler that builds a translation into C may lack it
		c.scope.define(name, &entry{typ: d.typ, isType: true})
		return &ir.Decl{}
	}
	// A module-level declaration cannot mention the locals that hold the lengths.
	if ir.IsVariablyModified(d.typ) {
		c.defineOnce(d.name, &entry{typ: d.typ, isType: true})
		return nil
	}
	if d.byteOrder != "" {
		panic(c.unsupported(d.name, "the attribute 'scalar_storage_order' on a typedef"))
	}
	if record := ir.RecordOf(d.typ); record != nil && d.transparent {
		c.transparent[record] = true
	}
	typedef := &ir.Typedef{SymbolInfo: c.symbol(name, d.name), Type: shortened(d.typ), Align: d.align}
	if c.options.Layout.UnsignedBitFields {
		c.signedTypes[typedef] = c.saysSigned(s)
	}
	c.defineOnce(d.name, &entry{symbol: typedef, typ: typedef, isType: true})
	return c.emit(typedef, true)
}

func (c *checker) declareVariable(s *specifiers, d *declarator, initialised bool) (*ir.Var, *entry) {
	v := &ir.Var{SymbolInfo: c.symbol(c.text(d.name), d.name), Type: d.typ}
	seen := &entry{symbol: v, typ: d.typ, register: s.storage == "register"}
	if c.scope == c.file || s.storage == "extern" {
		c.require(s.storage != "auto" && s.storage != "register", s.first,
			"a variable outside a function cannot be '"+s.storage+"'")
		c.require(c.scope == c.file || !initialised, d.name,
			"an extern declaration in a function cannot have an initialiser")
		v = c.linkVariable(v, s, d)
		c.require(!ir.IsVariablyModified(v.Type), d.name,
			"the type of an external variable cannot hold a variable array")
		seen.symbol, seen.typ = v, v.Type
		c.scope.define(v.Name, seen)
	} else {
		if s.storage == "static" {
			v.Storage = ir.StaticLocal
		}
		if d.linkName != "" && s.storage == "register" {
			c.nameRegister(v, d)
		}
		c.defineOnce(d.name, seen)
	}
	c.require(v.Storage == ir.Automatic || !ir.IsVariable(v.Type), d.name, "a static array must have a constant length")
	c.require(v.Storage != ir.Automatic || !s.threadLocal, d.name,
		"a thread-local variable in a function must be static")
	v.ThreadLocal = v.ThreadLocal || s.threadLocal
	if d.align > ir.Align(v.Type) {
		v.Align = max(v.Align, d.align)
	}
	c.require(d.alignas == 0 || s.storage != "register" && (!ir.IsComplete(v.Type) || d.align >= ir.Align(v.Type)),
		d.alignas, "'_Alignas' cannot lower an alignment, or stand on a register variable")
	if v.Storage == ir.Automatic {
		c.require(d.section == "" && !d.weak, d.name, "an automatic variable has no section, and cannot be weak")
		v.Cleanup = d.cleanup
		if seen.register {
			c.registers[v] = true
		}
	} else {
		c.relink(v, d)
	}
	return v, seen
}

// linkedAs gives the function or variable that a declaration with linkage declares again, or nil.
func linkedAs[S ir.Symbol](c *checker, name int32) (earlier S) {
	found := c.linked[c.text(name)]
	if here := c.scope.names[c.text(name)]; here != nil && here.broken == nil {
		found = here.symbol
		if found != c.linked[c.text(name)] || found == nil {
			panic(c.clash(name, "'%s' was declared as something else", found))
		}
	}
	earlier, ok := found.(S)
	if f, isFunc := found.(*ir.Func); found != nil && !ok && (!isFunc || !c.assumed[f]) {
		panic(c.clash(name, "'%s' was declared as something else", found))
	}
	return earlier
}

func (c *checker) linkVariable(v *ir.Var, s *specifiers, d *declarator) *ir.Var {
	earlier := linkedAs[*ir.Var](c, d.name)
	switch {
	case earlier == nil:
		v.Storage, c.linked[v.Name] = ir.Global, v
		link(&v.Linkage, v.Name, s.storage != "static")
	case !compatible(earlier.Type, v.Type) || ir.QualsOf(earlier.Type) != ir.QualsOf(v.Type):
		panic(c.clash(d.name, "'%s' was declared with another type", earlier))
	case earlier.ThreadLocal != s.threadLocal:
		panic(c.clash(d.name, "'%s' is declared both with and without '_Thread_local'", earlier))
	case earlier.External == (s.storage == "static") && s.storage != "extern":
		panic(c.clash(d.name, "'%s' is declared both with and without 'static'", earlier))
	default:
		v = earlier
		if !ir.IsComplete(v.Type) {
			v.Type = d.typ
		}
	}
	return v
}

func (c *checker) staticAssertion(n *cc.StaticAssertDeclaration) {
	if c.droppedConstant(n.ConstantExpression) != 0 {
		return
	}
	message := ""
	if token := c.at(n.Token4); c.is(token, cpp.String) {
		message = ": " + c.text(token)
	}
	panic(c.invalid(c.at(n.Token), "static assertion failed%s", message))
}

// finishExternals settles what only the end of the unit can.
func (c *checker) finishExternals() {
	for _, decl := range c.out.Decls {
		switch s := decl.Symbol.(type) {
		case *ir.Var:
			if array := ir.ArrayOf(s.Type); decl.Defines && array != nil && array.Len == ir.LenUnknown {
				s.Type = &ir.Array{Elem: array.Elem, Len: 1}
			} else if decl.Defines && (!ir.IsComplete(s.Type) || isOpaqueEnum(s.Type)) {
				c.diags.Errorf(s.Pos, "'%s' has the type %s, which is never defined", s.Name, quoted(s.Type))
			}
		case *ir.Func:
			if s.External || s.Defined || s.Assembly != nil {
				continue
			}
			// The reference is harmless where the compiler drops the code that holds it.
			if use, used := c.used[s]; used {
				c.warn(use, "the static function '%s' is used but never defined", s.Name)
				link(&s.Linkage, s.Name, true)
			} else {
				decl.Symbol = nil
			}
		}
	}
}
