package parse

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"modernc.org/cc/v4"

	"xlate/semantic/ir"
	"xlate/support/diag"
)

// function is the state of the function whose body is being read.
type function struct {
	*ir.Func
	labels   map[string]*label
	all      []*label
	enclosed enclosure
	pending  []ir.Stmt // declarations that the statement being read needs before it
	failures []*failure
	jumps    []jump
	marks    []*label // those that it defines
	nested   []*nested
}

// declareFunction declares a function, or declares it again.
func (c *checker) declareFunction(s *specifiers, d *declarator) *ir.Func {
	name, signature := c.text(d.name), ir.SignatureOf(d.typ)
	c.require(s.storage == "" || s.storage == "extern" || s.storage == "static" && c.scope == c.file ||
		s.storage == "auto",
		s.first, "a function cannot be declared '"+s.storage+"' here")
	f := linkedAs[*ir.Func](c, d.name)
	switch {
	case f == nil || c.assumed[f] && f.System && s.storage == "static":
		f = &ir.Func{SymbolInfo: c.symbol(name, d.name), Type: signature}
		link(&f.Linkage, name, s.storage != "static")
		c.linked[name] = f
	case c.assumed[f]:
		f.Type = signature
		if s.storage == "static" {
			f.Linkage = ir.Linkage{}
		}
		delete(c.assumed, f)
	case !compatible(f.Type, signature) && c.differOnlyByUnions(f.Type, signature):
		signature = f.Type
	case !compatible(f.Type, signature):
		panic(c.clash(d.name, "'%s' was declared with another type", f))
	case f.External && s.storage == "static":
		panic(c.clash(d.name, "'%s' is declared both with and without 'static'", f))
	case f.Type.Unprototyped:
		f.Type = signature
	}
	if visible := c.scope.find(name); signature.Unprototyped && visible != nil && visible.symbol == ir.Symbol(f) {
		if known := ir.SignatureOf(visible.typ); compatible(known, signature) {
			signature = known
		}
	}
	c.scope.define(name, &entry{symbol: f, typ: signature})
	c.relink(f, d)
	if features := c.modeAt(d.name).features + d.features; features != "" && !c.chunk.system {
		f.Features = strings.FieldsFunc(features, func(r rune) bool { return r == ',' })
	}
	c.require(!s.threadLocal, d.name, "a function cannot be thread-local")
	if d.align > ir.Platform.MaxAlign {
		c.warnOnce(d.name, "the alignment of a function is not followed: its address may be less aligned")
	}
	f.NoReturn, f.AlwaysInline = f.NoReturn || d.noReturn, f.AlwaysInline || d.alwaysInline
	f.Interrupt = f.Interrupt || d.interrupt
	f.Constructor, f.Destructor = cmp.Or(d.constructor, f.Constructor), cmp.Or(d.destructor, f.Destructor)
	return f
}

func (c *checker) functionDefinition(n *cc.FunctionDefinition) *ir.Decl {
	s := c.declarationSpecifiers(n.DeclarationSpecifiers)
	c.require(s.typ != nil && s.storage != "typedef", s.first, "a function cannot be defined like this")
	d := c.readDeclarator(s, n.Declarator, nil, s.last+1)
	signature, isFunction := d.typ.(*ir.Signature)
	c.require(isFunction && d.prototype != nil, d.name, "expected ';' after this declaration")
	// No library has the intrinsics, which the compiler's own headers define for inlining alone.
	inlined := c.chunk.system && d.onlyInlined && c.isCompilerHeader(d.name) && c.linked[c.text(d.name)] == nil
	intrinsic := inlined && c.isIntrinsic(d)
	if inlined && !intrinsic {
		s.storage = "static"
	}
	f := c.declareFunction(s, d)
	f.Intrinsic = intrinsic
	// The library has the function that such a body only inlines.
	if c.chunk.system && f.External {
		return c.emit(f, false)
	}
	if f.Defined && (!f.Inline || !f.External) {
		panic(c.clash(d.name, "'%s' is defined twice", f))
	}
	var opening []ir.Stmt
	p, body := d.prototype, c.brackets(n.CompoundStatement.Token)
	c.scope = p.scope
	if signature.Unprototyped {
		signature, opening = c.oldStyleParameters(f, d, n.DeclarationList, body.first)
	} else if c.differOnlyByUnions(f.Type, signature) && !compatible(f.Type, signature) {
		signature, opening = f.Type, c.throughUnions(f.Type, p)
	}
	f.SymbolInfo, f.Type, f.Params, f.Defined, f.Inline = c.symbol(f.Name, d.name), signature, p.params, true, s.inline
	if name, ours := strings.CutPrefix(f.Name, builtinPrefix); ours && c.chunk.system {
		f.Name, f.Invented = name, true // it stands in the Prelude, which no target can include
	}
	c.require(ir.IsVoid(signature.Result) || ir.IsComplete(signature.Result), d.name,
		"the result's type has no size here")
	for _, param := range f.Params {
		c.requireSize(param, d.name)
	}
	comments := append(c.parameterComments(p), c.leading(body.first).Before...)
	c.scope.prototype = false
	c.bounds, c.fn = p.bounds, &function{Func: f, labels: map[string]*label{}}
	c.demand(body, ir.InFunction)
	f.Body = ir.NewBlock(c.pos(body.first), append(c.declareBounds(""), opening...)...)
	f.Body.Stmts = append(f.Body.Stmts, c.blockItems(bodyItems(n.CompoundStatement), body)...)
	c.finishFunction(body)
	c.scope, c.fn = c.file, nil
	decl := c.emit(f, true)
	decl.Comments.Before, decl.Comments.After = comments, c.trailing(body.last)
	return decl
}

// unionMember gives the member of a transparent union that has the type t, or nil.
func (c *checker) unionMember(union, t ir.Type) *ir.Field {
	if record := ir.RecordOf(union); c.transparent[record] {
		for _, field := range record.Fields {
			if compatible(field.Type, t) {
				return field
			}
		}
	}
	return nil
}

// differOnlyByUnions tells whether two signatures agree, given that a transparent union is passed as its members are.
func (c *checker) differOnlyByUnions(a, b *ir.Signature) bool {
	return a.Variadic == b.Variadic && compatible(a.Result, b.Result) &&
		slices.EqualFunc(a.Params, b.Params, func(p, q ir.Param) bool {
			return compatible(p.Type, q.Type) || c.unionMember(p.Type, q.Type) != nil ||
				c.unionMember(q.Type, p.Type) != nil
		})
}

// throughUnions gives a definition the parameters of its earlier declaration, and gives the copies that its body uses.
func (c *checker) throughUnions(declared *ir.Signature, p *prototype) (copies []ir.Stmt) {
	for i, local := range p.params {
		passed := declared.Params[i].Type
		if compatible(passed, local.Type) {
			continue
		}
		param := ir.NewTemp(local.Pos, local.Name+"_arg", passed)
		p.params[i], param.Storage, local.Storage = param, ir.Parameter, ir.Automatic
		var value ir.Expr = ir.Ref(local.Pos, param)
		if field := c.unionMember(passed, local.Type); field != nil {
			value = ir.Convert(ir.NewMember(value, field), local.Type)
		} else {
			value = c.passed(operand{value, p.span}, local.Type)
		}
		copies = append(copies, &ir.Declare{StmtInfo: ir.StmtInfo{Pos: local.Pos}, Var: local, Init: value})
	}
	return copies
}

// oldStyleParameters gives the prototype of a K&R definition, and the copies of the parameters that arrive
// promoted to another type.
func (c *checker) oldStyleParameters(
	f *ir.Func, d *declarator, list *cc.DeclarationList, body int32,
) (*ir.Signature, []ir.Stmt) {
	p, starts := d.prototype, map[*ir.Var]int32{}
	for ; list != nil; list = list.DeclarationList {
		s := c.declarationSpecifiers(list.Declaration.DeclarationSpecifiers)
		for item := list.Declaration.InitDeclaratorList; item != nil; item = item.InitDeclaratorList {
			declared := c.readDeclarator(s, item.InitDeclarator.Declarator, nil, s.last+1)
			listed := slices.ContainsFunc(p.oldStyle, func(name int32) bool {
				return c.text(name) == c.text(declared.name)
			})
			c.require(listed && item.InitDeclarator.Initializer == nil, declared.name,
				"this is no parameter of the function")
			starts[c.declareParameter(s, declared)] = declared.name
		}
	}
	p.bounds, p.last, c.bounds = c.bounds, body-1, nil
	known := f.Type
	if !known.Unprototyped && len(known.Params) != len(p.oldStyle) {
		panic(c.clash(d.name, "'%s' was declared with other parameters", f))
	}
	signature := &ir.Signature{Result: ir.SignatureOf(d.typ).Result, Variadic: known.Variadic}
	var copies []ir.Stmt
	for i, name := range p.oldStyle {
		if c.scope.names[c.text(name)] == nil {
			starts[c.declareParameter(&specifiers{span: span{name, name}}, &declarator{name: name, typ: ir.Int})] = name
		}
		param := c.scope.names[c.text(name)].symbol.(*ir.Var)
		p.starts = append(p.starts, starts[param])
		passed := param.Type
		if !known.Unprototyped {
			passed = known.Params[i].Type
			if !compatible(passed, param.Type) && !compatible(passed, promotedArgument(param.Type)) {
				panic(c.clash(d.name, "'%s' was declared with other parameters", f))
			}
		} else if promoted := promotedArgument(passed); ir.Size(promoted) > ir.Size(passed) {
			passed = promoted
		}
		if !ir.Identical(passed, param.Type) {
			local := param
			param = &ir.Var{SymbolInfo: local.SymbolInfo, Type: passed, Storage: ir.Parameter}
			param.Name, param.Invented, local.Storage = local.Name+"_arg", true, ir.Automatic
			copies = append(copies, &ir.Declare{
				StmtInfo: ir.StmtInfo{Pos: local.Pos}, Var: local,
				Init: ir.Convert(ir.Ref(local.Pos, param), local.Type),
			})
		}
		p.params = append(p.params, param)
		signature.Params = append(signature.Params, ir.Param{Name: param.Name, Type: withoutLengths(param.Type)})
	}
	return signature, copies
}

func (c *checker) checkJumps(f *function) {
	for _, l := range f.all {
		if !l.defined && len(f.failures) == 0 {
			f.failures = append(f.failures, c.invalid(l.use, "the label '%s' is not defined", l.Name))
		}
	}
	for _, j := range f.jumps {
		if failed := c.entersBarrier(j.at, j.from, j.to.within); failed != nil {
			f.failures = append(f.failures, failed)
		}
	}
}

func (c *checker) finishFunction(body span) {
	f := c.fn
	c.checkJumps(f)
	if len(f.failures) == 0 && f.nested != nil {
		failed := c.attempt(func() { c.liftNested(f) })
		if failed != nil {
			f.failures = append(f.failures, failed)
		}
	}
	code := ir.Code(f.Body.Stmts)
	if f.Name == "main" && f.External && ir.BasicOf(f.Type.Result) == ir.Int &&
		(len(code) == 0 || !isReturn(code[len(code)-1])) {
		end := c.pos(body.last)
		f.Body.Stmts = append(f.Body.Stmts,
			&ir.Return{StmtInfo: ir.StmtInfo{Pos: end}, Value: ir.NewInt(end, f.Type.Result, 0)})
	}
	if len(f.failures) == 0 {
		return
	}
	if c.chunk.system {
		delete(c.file.names, f.Name)
		panic(f.failures[0])
	}
	// A refused declaration makes the uses of its names fail too.
	omit := c.options.KeepGoing && f.Name != "main" && f.failures[0].unsupported &&
		!slices.ContainsFunc(f.failures, func(failed *failure) bool { return !failed.unsupported && !failed.silent })
	for _, failed := range f.failures {
		if omit {
			failed.Severity, failed.Text = diag.Warning, failed.Text+"; "+f.Name+" is left untranslated"
		}
		c.report(failed)
	}
	if omit {
		c.macros.skipped = append(c.macros.skipped, c.chunk.span)
		f.Untranslated, f.Body, f.Params, f.Inline, f.Constructor, f.Destructor = c.sourceText(c.chunk.span), nil,
			nil, false, 0, 0
		c.out.Decls = slices.DeleteFunc(c.out.Decls, func(d *ir.Decl) bool {
			return slices.ContainsFunc(f.nested, func(n *nested) bool { return d.Symbol == ir.Symbol(n.Func) })
		})
		f.Linkage = ir.Linkage{External: true, LinkName: cmp.Or(f.LinkName, f.Name)}
	}
}

func isReturn(s ir.Stmt) bool {
	_, ok := s.(*ir.Return)
	return ok
}

// sourceText gives the lines that spell some tokens, or the tokens themselves where macros hide their end.
func (c *checker) sourceText(over span) string {
	from, to := c.pos(over.first), c.pos(over.last)
	if from.File != to.File || c.tokens[over.last].Region >= 0 {
		return c.spelled(over.first, over.last+1)
	}
	text := from.File.Text[strings.LastIndexAny(from.File.Text[:from.Off], "\n;}")+1 : to.Off+1]
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\r", ""), "\ufffd")
}

// isCompilerHeader tells whether a token stands in one of the headers of intrinsics.
func (c *checker) isCompilerHeader(token int32) bool {
	name := filepath.Base(c.pos(token).File.Abs)
	return strings.HasSuffix(name, "intrin.h") || strings.HasPrefix(name, "arm_") || name == "mm3dnow.h"
}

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
		if ir.IsVariablyModified(v.Type) || signature.Variadic {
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
