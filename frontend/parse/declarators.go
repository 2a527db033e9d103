package parse

import (
	"slices"

	"modernc.org/cc/v4"

	"xlate/semantic/ir"
)

// declarator is what one declarator, with or without a name, makes of its specifiers.
type declarator struct {
	traits
	name      int32 // -1 when it has none
	last      int32
	typ       ir.Type
	prototype *prototype // the parameter list nearest to the name
}

// prototype is a parameter list, which a function definition goes on to use.
type prototype struct {
	span
	scope    *scope
	params   []*ir.Var
	starts   []int32 // the first token of each parameter
	bounds   []bound
	oldStyle []int32            // the names of an identifier list
	forward  map[string]*ir.Var // the parameters that are declared before a semicolon, and not yet after it
}

// bound is the length of a variable array, which C evaluates where it is declared.
type bound struct {
	length *ir.Var
	value  ir.Expr
}

// readDeclarator applies a declarator, which may be missing, to s. Its attributes start at the token from.
func (c *checker) readDeclarator(
	s *specifiers, named *cc.Declarator, abstract *cc.AbstractDeclarator, from int32,
) *declarator {
	d := &declarator{name: -1, last: s.last, typ: s.typ}
	if named != nil {
		c.named(d, named)
	} else if abstract != nil {
		c.abstract(d, abstract)
	}
	d.traits = c.takeAttributes(s.traits, span{from, c.after(d.last)})
	d.typ = c.resized(d.typ, d.traits, d.last)
	if d.vector != 0 {
		d.typ = c.vectorOf(d.typ, d.vector, d.last)
	}
	return d
}

func (c *checker) typeName(n *cc.TypeName) (ir.Type, span) {
	s := c.typeSpecifiers(n.SpecifierQualifierList)
	c.require(s.typ != nil, s.first, "'__auto_type' needs a name and an initialiser")
	if n.AbstractDeclarator == nil {
		return s.typ, s.span
	}
	d := c.readDeclarator(s, nil, n.AbstractDeclarator, s.last+1)
	over := span{s.first, d.last}
	if s.defined != nil {
		return d.typ, over
	}
	return c.markType(over, d.typ), over
}

func (c *checker) pointers(d *declarator, p *cc.Pointer) {
	for ; p != nil; p = p.Pointer {
		star := c.at(p.Token)
		c.require(c.text(star) == "*", star, "expected '*'")
		d.typ, d.last = ir.PointerTo(d.typ), max(d.last, star)
		for q := p.TypeQualifiers; q != nil; q = q.TypeQualifiers {
			token := c.at(q.TypeQualifier.Token)
			d.typ, d.last = ir.Qualify(d.typ, c.qualifier(token)), max(d.last, token)
		}
	}
}

func (c *checker) named(d *declarator, n *cc.Declarator) {
	c.pointers(d, n.Pointer)
	for direct := n.DirectDeclarator; direct != nil; direct = direct.DirectDeclarator {
		if direct.Case == cc.DirectDeclaratorIdent {
			d.name = c.at(direct.Token)
			d.last = max(d.last, d.name)
			return
		}
		over := c.brackets(direct.Token)
		d.last = max(d.last, over.last)
		switch {
		case direct.Declarator != nil:
			c.named(d, direct.Declarator)
		case c.text(over.first) == "[":
			d.typ = c.arrayOf(d.typ, direct.AssignmentExpression, over)
		default:
			c.functionOf(d, direct.ParameterTypeList, over)
		}
	}
}

func (c *checker) abstract(d *declarator, n *cc.AbstractDeclarator) {
	c.pointers(d, n.Pointer)
	for direct := n.DirectAbstractDeclarator; direct != nil; direct = direct.DirectAbstractDeclarator {
		over := c.brackets(direct.Token)
		d.last = max(d.last, over.last)
		switch {
		case direct.AbstractDeclarator != nil:
			c.abstract(d, direct.AbstractDeclarator)
		case c.text(over.first) == "[":
			d.typ = c.arrayOf(d.typ, direct.AssignmentExpression, over)
		default:
			c.functionOf(d, direct.ParameterTypeList, over)
		}
	}
}

const maxObjectSize = 1 << 62

func (c *checker) arrayOf(elem ir.Type, length cc.ExpressionNode, over span) ir.Type {
	if !ir.IsComplete(elem) {
		panic(c.invalid(over.first, "the elements of an array cannot have the type %s, which has no size",
			quoted(elem)))
	}
	if class := c.class(over.first + 1); class == qualifierKeyword || class == storageKeyword {
		c.require(c.scope.prototype, over.first+1, "only a parameter can have this in its brackets")
	}
	array := &ir.Array{Elem: elem, Len: ir.LenUnknown}
	if length == nil {
		return array
	}
	if c.text(over.last-1) == "*" {
		c.require(c.scope.prototype, over.first, "'[*]' can stand only in a prototype")
		array.Len = ir.LenVariable
		return array
	}
	x := c.expr(length)
	c.require(ir.IsInteger(x.e.Type()), x.first, "the length of an array must be an integer")
	value := c.value(x)
	count, constant := ir.ConstInt(value)
	if !constant && (c.scope == c.file || c.namesOnlyConstexprs(value) && c.folded(ir.Clone(value)) != nil) {
		value = c.static(value, x.first)
		count, constant = ir.ConstInt(value)
	}
	if !constant {
		c.require(c.scope != c.file, x.first, "an array outside a function must have a constant length")
		array.Len, array.LenVar = ir.LenVariable, ir.NewTemp(value.Position(), "length", ir.SizeType)
		c.bounds = slices.Insert(c.bounds, 0, bound{array.LenVar, ir.Convert(value, ir.SizeType)})
		return array
	}
	c.require(count >= 0, x.first, "the length of this array is negative or too large")
	c.require(count <= maxObjectSize/max(ir.Size(elem), 1), x.first, "this array is too large")
	c.demand(x.span, ir.NeedsIntegerConstant)
	array.Len = count
	if _, plain := value.(*ir.IntLit); !plain {
		if mentionsLocal(value) || c.chunk.system {
			c.drop(value)
		} else {
			array.LenExpr, c.out.Bounds = value, append(c.out.Bounds, array)
		}
	}
	return array
}

func (c *checker) functionOf(d *declarator, list *cc.ParameterTypeList, over span) {
	c.require(!ir.IsArray(d.typ) && !ir.IsFunc(d.typ), over.first, "a function cannot return an array or a function")
	signature := &ir.Signature{Result: ir.Unqualified(d.typ), Unprototyped: list == nil}
	if c.isC23() && over.last == over.first+1 {
		signature.Unprototyped = false
	}
	outer := c.bounds
	c.bounds = nil
	c.openScope()
	c.scope.prototype = true
	p := &prototype{span: over, scope: c.scope}
	if list == nil {
		for _, name := range c.split(over.first) {
			p.oldStyle = append(p.oldStyle, name.first)
		}
	} else {
		signature.Variadic = list.Case == cc.ParameterTypeListVar
		for item := list.ParameterList; item != nil; item = item.ParameterList {
			c.parameter(p, item.ParameterDeclaration, item == list.ParameterList && item.ParameterList == nil)
		}
	}
	c.require(len(p.forward) == 0, over.last, "a parameter that is declared forward is missing")
	for _, param := range p.params {
		signature.Params = append(signature.Params, ir.Param{Name: param.Name, Type: withoutLengths(param.Type)})
	}
	c.closeScope()
	p.bounds, c.bounds = c.bounds, outer
	d.typ, d.prototype = signature, p
}

func (c *checker) parameter(p *prototype, n *cc.ParameterDeclaration, alone bool) {
	s := c.declarationSpecifiers(n.DeclarationSpecifiers)
	c.require(s.typ != nil && (s.storage == "" || s.storage == "register"), s.first,
		"a parameter cannot be declared like this")
	d := c.readDeclarator(s, n.Declarator, n.AbstractDeclarator, s.last+1)
	if ir.IsVoid(d.typ) {
		c.require(alone && d.name < 0, s.first, "a parameter cannot have the type 'void'")
		return
	}
	if forward := p.forward[c.text(d.name)]; forward != nil {
		c.require(compatible(forward.Type, c.adjusted(d.typ)), d.name, "this was declared forward with another type")
		delete(p.forward, forward.Name)
		p.params, p.starts = append(p.params, forward), append(p.starts, s.first)
		return
	}
	p.params, p.starts = append(p.params, c.declareParameter(s, d)), append(p.starts, s.first)
	if c.text(c.after(d.last)) == ";" {
		if p.forward == nil {
			p.forward = map[string]*ir.Var{}
		}
		for _, param := range p.params {
			p.forward[param.Name] = param
		}
		p.params, p.starts = nil, nil
	}
}

func (c *checker) declareParameter(s *specifiers, d *declarator) *ir.Var {
	param := &ir.Var{
		SymbolInfo: c.symbol(c.text(d.name), max(d.name, s.first)), Type: c.adjusted(d.typ), Storage: ir.Parameter,
	}
	if d.name >= 0 {
		c.defineOnce(d.name, &entry{symbol: param, typ: param.Type, register: s.storage == "register"})
	}
	return param
}

// adjusted gives the type that a parameter declared with t has.
func (c *checker) adjusted(t ir.Type) ir.Type {
	switch x := ir.Under(t).(type) {
	case *ir.Signature:
		return ir.PointerTo(t)
	case *ir.Array:
		c.bounds = slices.DeleteFunc(c.bounds, func(b bound) bool {
			unused := b.length == x.LenVar && !ir.HasEffects(b.value)
			if unused {
				c.drop(b.value)
			}
			return unused
		})
		return ir.PointerTo(x.Elem)
	case *ir.Record:
		// glibc's socket functions take such unions, and everybody passes them the first member's type.
		if c.transparent[x] && x.System {
			return x.Fields[0].Type
		}
	}
	return t
}

// withoutLengths gives t as a prototype has it.
func withoutLengths(t ir.Type) ir.Type {
	if !ir.IsVariablyModified(t) {
		return t
	}
	if array := ir.ArrayOf(t); array != nil {
		return &ir.Array{Elem: withoutLengths(array.Elem), Len: array.Len}
	}
	return ir.Qualify(ir.PointerTo(withoutLengths(ir.Elem(t))), ir.QualsOf(t))
}

func mentionsLocal(e ir.Expr) bool {
	found := false
	ir.Walk(e, func(n ir.Node) bool {
		if ref, ok := n.(*ir.VarRef); ok && ref.Var.Storage != ir.Global {
			found = true
		}
		return !found
	})
	return found
}

// declareBounds gives the statements that evaluate the pending lengths, which are named after their array.
func (c *checker) declareBounds(array string) []ir.Stmt {
	var stmts []ir.Stmt
	for _, b := range c.bounds {
		if array != "" {
			b.length.Name = array + "_length"
		}
		stmts = append(stmts, &ir.Declare{StmtInfo: ir.StmtInfo{Pos: b.length.Pos}, Var: b.length, Init: b.value})
	}
	c.bounds = nil
	return stmts
}

// operandType reads a type name in an expression. The function that it gives puts the evaluation of the type's
// lengths before that of an expression.
func (c *checker) operandType(n *cc.TypeName) (ir.Type, func(ir.Expr) ir.Expr) {
	outer := c.bounds
	c.bounds = nil
	t, over := c.typeName(n)
	bounds := c.bounds
	c.bounds = outer
	if len(bounds) > 0 && c.fn == nil {
		panic(c.unsupported(over.first, "a variable array in this place"))
	}
	return t, func(e ir.Expr) ir.Expr {
		for _, b := range slices.Backward(bounds) {
			c.fn.pending = append(c.fn.pending, &ir.Declare{StmtInfo: ir.StmtInfo{Pos: b.length.Pos}, Var: b.length})
			e = sequence(ir.NewAssign(ir.Ref(b.length.Pos, b.length), b.value), e)
		}
		return e
	}
}
