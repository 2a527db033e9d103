package parse

import (
	"slices"

	"modernc.org/cc/v4"

	"xlate/semantic/ir"
)

// A nested function becomes a static one, which is also passed the address of each variable that it uses of the
// functions round it.

// nested is one of them.
type nested struct {
	*ir.Func
	name     int32
	own      map[*ir.Var]bool
	captured []*ir.Var
	pointers map[*ir.Var]*ir.Var // the parameter for each of those
}

// nestedDefinition reads a function inside another, and gives its last token.
func (c *checker) nestedDefinition(n *cc.BlockItem, comments ir.Comments) int32 {
	c.require(c.probe == nil, c.start(n), "it defines a function")
	outer, scope, bounds := c.fn, c.scope, c.bounds
	s := c.declarationSpecifiers(n.DeclarationSpecifiers)
	c.require(s.typ != nil && (s.storage == "" || s.storage == "auto"), s.first,
		"a function cannot be defined like this")
	d := c.readDeclarator(s, n.Declarator, nil, s.last+1)
	c.require(ir.IsFunc(d.typ) && d.prototype != nil, d.name, "expected ';' after this declaration")
	if d.prototype.oldStyle != nil {
		panic(c.unsupported(d.name, "a nested function without a prototype"))
	}
	f, body := c.declareNested(d), c.brackets(n.CompoundStatement.Token)
	if f.Defined {
		panic(c.clash(d.name, "'%s' is defined twice", f))
	}
	f.Params, f.Defined, f.Inline, f.Pos = d.prototype.params, true, s.inline, c.pos(d.name)
	c.scope = d.prototype.scope
	c.scope.prototype = false
	c.bounds, c.fn = d.prototype.bounds, &function{Func: f, labels: map[string]*label{}}
	f.Body = ir.NewBlock(c.pos(body.first), c.declareBounds("")...)
	f.Body.Stmts = append(f.Body.Stmts, c.blockItems(bodyItems(n.CompoundStatement), body)...)
	inner := c.fn
	c.fn, c.scope, c.bounds = outer, scope, bounds
	c.checkJumps(inner)
	for _, j := range inner.jumps {
		if !slices.Contains(inner.marks, j.to) {
			panic(c.unsupported(j.at, "a jump out of a nested function"))
		}
	}
	outer.failures, outer.nested = append(outer.failures, inner.failures...), append(outer.nested, inner.nested...)
	outer.nested = append(outer.nested, &nested{Func: f, name: d.name})
	decl := c.emit(f, true)
	decl.Comments, decl.Comments.BlankBefore = comments, true
	return body.last
}

func (c *checker) declareNested(d *declarator) *ir.Func {
	if earlier := c.scope.names[c.text(d.name)]; earlier != nil {
		if f, ok := earlier.symbol.(*ir.Func); ok && !f.External && compatible(f.Type, d.typ) {
			return f
		}
	}
	signature := *ir.SignatureOf(d.typ)
	signature.Unprototyped = false
	f := &ir.Func{SymbolInfo: c.symbol(c.text(d.name), d.name), Type: &signature, NoReturn: d.noReturn}
	c.defineOnce(d.name, &entry{symbol: f, typ: f.Type})
	return f
}

// liftNested completes the nested functions of one that stands in no other.
func (c *checker) liftNested(outer *function) {
	of := map[*ir.Func]*nested{}
	for _, n := range outer.nested {
		of[n.Func], n.own = n, map[*ir.Var]bool{}
		for _, param := range n.Params {
			n.own[param] = true
		}
		ir.EachNode(func(d *ir.Declare) { n.own[d.Var] = true }, n.Body)
	}
	for changed := true; changed; {
		changed = false
		for _, n := range outer.nested {
			changed = n.capture(of) || changed
		}
	}
	for _, n := range outer.nested {
		c.addPointers(n)
	}
	for _, n := range append(outer.nested, &nested{Func: outer.Func}) {
		c.passPointers(n, of)
	}
}

// capture adds the variables that n or a function that it calls needs, and tells whether there were more.
func (n *nested) capture(of map[*ir.Func]*nested) bool {
	before := len(n.captured)
	add := func(v *ir.Var) {
		if v.Storage != ir.Global && !n.own[v] && !slices.Contains(n.captured, v) {
			n.captured = append(n.captured, v)
		}
	}
	ir.EachNode(func(ref *ir.VarRef) { add(ref.Var) }, n.Body)
	ir.EachNode(func(ref *ir.FuncRef) {
		if callee := of[ref.Func]; callee != nil {
			for _, v := range callee.captured {
				add(v)
			}
		}
	}, n.Body)
	return len(n.captured) > before
}

func (c *checker) addPointers(n *nested) {
	n.pointers = map[*ir.Var]*ir.Var{}
	signature := *n.Type
	signature.Params = slices.Clip(signature.Params)
	for _, v := range n.captured {
		if isVariablyModified(v.Type) || signature.Variadic {
			panic(c.unsupported(n.name, "a nested function that is variadic or uses a variable array from outside"))
		}
		pointer := ir.NewTemp(n.Pos, v.Name, ir.PointerTo(v.Type))
		pointer.Storage, n.pointers[v] = ir.Parameter, pointer
		n.Params, signature.Params = append(n.Params, pointer), append(signature.Params,
			ir.Param{Name: v.Name, Type: pointer.Type})
	}
	n.Type = &signature
}

func (c *checker) passPointers(n *nested, of map[*ir.Func]*nested) {
	place := func(ref *ir.VarRef) ir.Expr {
		if pointer := n.pointers[ref.Var]; pointer != nil {
			return ir.NewDeref(ir.Ref(ref.Pos, pointer))
		}
		return ref
	}
	ir.Rewriter{Expr: func(e ir.Expr) ir.Expr {
		switch x := e.(type) {
		case *ir.VarRef:
			return place(x)
		case *ir.AddressOf:
			if ref, ok := ir.Strip(x.X).(*ir.FuncRef); ok && of[ref.Func] != nil && of[ref.Func].captured != nil {
				panic(c.unsupported(of[ref.Func].name,
					"the address of a nested function that uses variables of the function round it"))
			}
		case *ir.Call:
			if callee := of[x.Callee()]; callee != nil {
				x.Func = beneathMarks(x.Func, &ir.FuncRef{ExprInfo: ir.At(x.Pos, callee.Type), Func: callee.Func})
				for _, v := range callee.captured {
					x.Args = append(x.Args, ir.NewAddress(place(ir.Ref(x.Pos, v))))
				}
			}
		}
		return e
	}}.Symbol(n.Func)
}
