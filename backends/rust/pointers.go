package rust

import (
	"cmp"
	"slices"
	"strings"

	"xlate/backends/layout"
	"xlate/naming"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// The parts of the runtime that safe pointers use.
const (
	partArguments  = "arguments"
	partBuffers    = "buffers"
	partSorting    = "sorting"
	partCharacters = "characters"
	partDuplicates = "duplicates"
	partErrors     = "errors"
	partGlobals    = "globals"
	partLines      = "lines"
	partOwners     = "owners"
	partScanning   = "scanning"
	partTokens     = "tokens"
	partSlices     = "slices"
	partStrings    = "strings"
)

var preludePaths = map[string]string{
	"Box": "std::boxed::Box", "Vec": "std::vec::Vec", "Drop": "core::ops::Drop", "drop": "core::mem::drop",
}

// findHiddenNames lets the program keep its own Vec or drop.
func (c *crate) findHiddenNames() {
	c.hidden = map[string]bool{}
	note := func(s ir.Symbol) {
		if name := naming.Plain(c.names.Of(s)); preludePaths[name] != "" {
			c.hidden[name] = true
		}
	}
	for s := range c.program.Symbols {
		note(s)
		if enum, ok := s.(*ir.Enum); ok {
			for _, member := range enum.Members {
				note(member)
			}
		}
		if f, ok := s.(*ir.Func); ok && f.Body != nil {
			for _, param := range f.Params {
				note(param)
			}
			ir.EachNode(func(d *ir.Declare) { note(d.Var) }, f.Body)
		}
	}
}

func (p *printer) prelude(name string) string {
	if p.hidden[name] {
		return preludePaths[name]
	}
	return name
}

func (p *printer) safeType(t *ir.Pointer) string {
	text := p.typ(t.Elem)
	if t.Kind == ir.Slice {
		text = "[" + text + "]"
	}
	switch t.Kind {
	case ir.Owner:
		text = p.prelude("Box") + "<" + text + ">"
	case ir.OwnedSlice:
		text = p.prelude("Vec") + "<" + text + ">"
	default:
		text = "&" + p.lifetimeOf(t) + mutWord(t) + text
	}
	if t.Optional {
		return "Option<" + text + ">"
	}
	return text
}

func mutWord(t ir.Type) string {
	if ir.IsConst(ir.Elem(t)) {
		return ""
	}
	return "mut "
}

func mutSuffix(t ir.Type) string {
	if ir.IsConst(ir.Elem(t)) {
		return ""
	}
	return "_mut"
}

func (p *printer) safeNull(t *ir.Pointer) value {
	switch {
	case t.Optional:
		return atom("None")
	case t.Kind == ir.OwnedSlice:
		return call(p.prelude("Vec") + "::new")
	}
	return atom("[]").prefixed("&" + mutWord(t))
}

// safePlace spells the object that a safe pointer leads to, if e is one.
func (p *printer) safePlace(e ir.Expr) (value, bool) {
	switch x := e.(type) {
	case *ir.Deref:
		if ir.IsSafePointer(x.X.Type()) {
			return deref(p.holder(x.X)), true
		}
	case *ir.Index:
		if ir.IsSafePointer(x.X.Type()) {
			return indexed(p.holder(x.X), p.to(x.At, usize, coerced).text), true
		}
	}
	return value{}, false
}

func indexed(whole value, at string) value {
	return atom(whole.atLeast(precAtom).text + "[" + at + "]")
}

// holder spells a pointer or an array that is followed on the spot, and so needs no borrow of its own.
func (p *printer) holder(e ir.Expr) value {
	if borrow, ok := e.(*ir.Borrow); ok {
		e = borrow.X
	}
	if ir.IsArray(e.Type()) {
		return p.container(e)
	}
	if through, ok := e.(*ir.Deref); ok && ir.IsSafePointer(through.X.Type()) {
		return p.container(e)
	}
	return p.expr(e, e.Type(), alone)
}

// operand spells a safe pointer, or else a value.
func (p *printer) operand(e ir.Expr) string {
	if word := strict.WordOf(e.Type()); word != nil { // its first operand may be another integer of that width
		return p.to(e, word, coerced).text
	}
	return p.natural(e, coerced).text
}

func (p *printer) pointerOp(x *ir.PointerOp) value {
	first := x.Args[0]
	switch x.Step {
	case ir.Lend:
		return p.lent(first.(*ir.Borrow).X, ir.PointerOf(x.T), x.Name != "")
	case ir.Reborrow:
		if owner, ok := first.(*ir.Borrow); ok {
			return p.place(owner.X).prefixed("&" + mutWord(x.T))
		}
		return p.expr(first, first.Type(), coerced)
	case ir.Tail:
		from := p.to(x.Args[1], usize, coerced).atLeast(precOr)
		return indexed(p.holder(first), from.text+"..").prefixed("&" + mutWord(x.T))
	case ir.View:
		if ir.KindOf(first.Type()) == ir.OwnedSlice {
			return call(p.crt(partOwners, "non_null"+mutSuffix(x.T)),
				p.place(first.(*ir.Borrow).X).prefixed("&"+mutWord(x.T)).text)
		}
		return p.holder(first).method("as_deref" + mutSuffix(x.T))
	case ir.Take:
		if ir.KindOf(x.T) == ir.OwnedSlice {
			return call("core::mem::take", p.place(first.(*ir.Borrow).X).prefixed("&mut ").text)
		}
		return p.holder(first).method("take")
	case ir.Wrap:
		return call("Some", p.operand(first))
	case ir.Unwrap:
		return p.expr(first, first.Type(), alone).method("unwrap")
	case ir.OrEmpty:
		return p.expr(first, first.Type(), alone).method("unwrap_or_default")
	case ir.Present:
		return p.presence(first, true)
	case ir.Drop:
		return call(p.prelude("drop"), p.operand(first))
	case ir.Expose:
		return p.exposed(x)
	case ir.Trust:
		return p.trusted(x)
	case ir.Load:
		return p.place(first).method("get")
	case ir.Store:
		return p.place(first).method("set", p.to(x.Args[1], strict.TypeOf(first), coerced).text)
	default:
		return p.native(x)
	}
}

func (p *printer) presence(e ir.Expr, wanted bool) value {
	if ir.KindOf(e.Type()) == ir.OwnedSlice {
		return binary(map[bool]ir.Op{true: ir.Ne, false: ir.Eq}[wanted], p.holder(e).method("capacity"), atom("0"))
	}
	return p.holder(e).method(map[bool]string{true: "is_some", false: "is_none"}[wanted])
}

// lent borrows a place. With alone, a slice is made of just that one object.
func (p *printer) lent(place ir.Expr, t *ir.Pointer, alone bool) value {
	if isText(place) {
		return p.literalSlice(place, t)
	}
	borrow := p.place(place).prefixed("&" + mutWord(t))
	if through, ok := place.(*ir.Deref); ok && ir.KindOf(through.X.Type()) == ir.Reference {
		borrow = p.expr(through.X, through.X.Type(), coerced)
	}
	if !alone {
		return borrow
	}
	return call("core::slice::from"+cmp.Or(mutSuffix(t), "_ref"), borrow.text)
}

func (p *printer) literalSlice(text ir.Expr, t *ir.Pointer) value {
	v, elem := p.textReference(text)
	if isCString(ir.TextOf(text)) {
		v = call(p.crt(partSlices, "literal"), v.text)
	}
	if !strict.Same(elem, t.Elem) {
		return call(p.crt(partSlices, "recast")+"::<"+p.typ(t.Elem)+">", v.text)
	}
	return v
}

func (p *printer) exposed(x *ir.PointerOp) value {
	from, mutable := x.Args[0], mutWord(x.T) != ""
	var v value
	switch own := ir.PointerOf(from.Type()); {
	case own != nil && own.Kind == ir.Raw:
		v = p.to(from, x.T, alone)
	case own != nil && own.Optional:
		if !mutable && !ir.IsConst(own.Elem) {
			from = &ir.PointerOp{ExprInfo: *from.Info(), Step: ir.Native, Name: "shared", Args: []ir.Expr{from}}
		}
		v = call(p.crt(partSlices, "pointer"+mutSuffix(x.T))+"::<_, "+p.typ(own.Elem)+">", p.operand(from))
	case own == nil || own.Kind == ir.Slice || own.Kind == ir.OwnedSlice:
		v = p.holder(from).method("as" + mutSuffix(x.T) + "_ptr")
	default:
		if borrow, ok := from.(*ir.Borrow); ok {
			from = borrow.X
		}
		v = raw(deref(p.expr(from, from.Type(), alone)), mutable)
	}
	if len(x.Args) == 1 {
		return v
	}
	if back, ok := x.Args[1].(*ir.Unary); ok && back.Op == ir.Neg && isCount(back.X) {
		return v.method("wrapping_sub", p.to(back.X, usize, coerced).text)
	}
	if !isCount(x.Args[1]) {
		return v.method("wrapping_offset", p.to(x.Args[1], isize, coerced).text)
	}
	return v.method("wrapping_add", p.to(x.Args[1], usize, coerced).text)
}

// isCount tells whether e is plainly not negative.
func isCount(e ir.Expr) bool {
	e = ir.WithoutWidening(e)
	return !ir.IsSigned(e.Type()) || ir.KeepsValue(e, usize)
}

func (p *printer) trusted(x *ir.PointerOp) value {
	t := ir.PointerOf(x.T)
	pointer := p.to(x.Args[0], ir.PointerTo(t.Elem), alone)
	if t.Kind == ir.Reference {
		return pointer.method("as" + cmp.Or(mutSuffix(t), "_ref"))
	}
	var slice value
	if len(x.Args) > 1 {
		slice = call(p.crt(partSlices, "slice_at"+mutSuffix(t)), pointer.text, p.operand(x.Args[1]))
	} else {
		slice = call(p.crt(partSlices, "terminated_at"+mutSuffix(t)), pointer.text)
	}
	if t.Optional {
		return slice
	}
	return slice.method("unwrap_or_default")
}

// receiverSlice spells a slice whose method is called, which borrows it unasked unless it lies behind a raw pointer.
func (p *printer) receiverSlice(e ir.Expr) value {
	op, _ := e.(*ir.PointerOp)
	if op == nil || op.Step > ir.Reborrow || op.Name != "" {
		return p.natural(e, alone)
	}
	if borrow, ok := op.Args[0].(*ir.Borrow); ok && ir.IsBehindRawPointer(borrow.X) {
		return p.natural(e, alone)
	}
	return p.holder(op.Args[0])
}

var nativeParts = map[string]string{
	"try_box": partOwners, "allocate": partOwners, "reallocate": partOwners, "zeros": partOwners,
	"strdup": partDuplicates, "strndup": partDuplicates, "fgets": partLines, "qsort": partSorting,
	"checked": partOwners, "perror": partErrors,
	"scanf": partScanning, "sscanf": partScanning, "fwrite": partLines,
	"find_char": partTokens, "find_last_char": partTokens, "find_text": partTokens, "next_token": partTokens,
	"strtol_length": partTokens, "strtoul_length": partTokens, "strtod_length": partTokens,
	"sprintf": partBuffers, "snprintf": partBuffers,
	"recast": partSlices, "skip": partSlices, "first": partSlices, "shared": partSlices, "distance": partSlices,
	"copy": partSlices, "shift": partSlices, "fill": partSlices, "wipe": partSlices,
}

func (p *printer) native(x *ir.PointerOp) value {
	if x.Name == "swap" {
		return p.receiverSlice(x.Args[0]).method("swap", p.operand(x.Args[1]), p.operand(x.Args[2]))
	}
	if x.Name == "checked" {
		return p.checked(x.Args[0], x.Args[1:len(x.Args)-1], x.Args[len(x.Args)-1].(*ir.FuncRef).Func)
	}
	args := make([]string, len(x.Args))
	for i, arg := range x.Args {
		if ref, ok := arg.(*ir.FuncRef); ok {
			args[i] = p.comparator(ref.Func)
		} else {
			args[i] = p.operand(arg)
		}
	}
	stem := strings.TrimSuffix(x.Name, "_mut")
	part := nativeParts[stem]
	switch {
	case stem == "box":
		return call(p.prelude("Box")+"::new", args...)
	case stem == "replace":
		return call("core::mem::replace", args...)
	case strings.HasPrefix(stem, "is"):
		part = partCharacters
	case part == "":
		part = partStrings
	}
	name := p.crt(part, x.Name)
	switch stem {
	case "allocate", "reallocate", "wipe":
		zero, isCall := strings.CutSuffix(args[len(args)-1], "()")
		if !isCall {
			zero = "|| " + zero
		}
		args[len(args)-1] = zero
	case "sprintf", "snprintf":
		format, values := p.format(x.Items)
		args = append(args, call("format_args!", append([]string{p.quoted("", format)}, values...)...).text)
	case "scanf", "sscanf":
		return scanned(x, name, args)
	case "distance":
		if !slices.ContainsFunc(args, func(arg string) bool { return !strings.Contains(arg, ".cast()") }) {
			name += "::<" + p.typ(ir.Elem(x.Args[0].Type())) + ">"
		}
	case "recast":
		name += "::<" + p.typ(ir.Elem(x.T)) + ">"
	}
	if slices.Contains([]string{"recast", "first"}, stem) && ir.PointerOf(x.T).Optional {
		if bytes := p.ownName("bytes"); stem == "recast" {
			name = "|" + bytes + "| " + name + "(" + bytes + ")"
		}
		return p.natural(x.Args[0], alone).method("map", name)
	}
	return call(name, args...)
}

// scanned hands a scan its fields.
func scanned(x *ir.PointerOp, name string, args []string) value {
	first := map[string]int{"scanf": 1, "sscanf": 2}[x.Name]
	scan := call(name, args[:first]...)
	for i := first; i < len(args); i++ {
		if ir.KindOf(x.Args[i].Type()) == ir.Slice {
			scan = scan.method("text", args[i])
		} else {
			scan = scan.method("number", args[i])
		}
	}
	return scan.method("run")
}

func (p *printer) comparator(f *ir.Func) string {
	if !f.Unsafe {
		return p.name(f)
	}
	a, b := p.ownName("a"), p.ownName("b")
	return "|" + a + ", " + b + "| " + call(p.name(f), a, b).text
}

func (p *printer) checked(made ir.Expr, sizes []ir.Expr, handler *ir.Func) value {
	failed := p.name(handler)
	if len(sizes) > 0 {
		failed = "|| " + call(failed, p.to(sizes[0], handler.Params[0].Type, coerced).text).text
	} else if handler.Unsafe {
		failed = "|| " + call(failed).text
	}
	return call(p.crt(partOwners, "checked"), p.operand(made), failed)
}

// safeArguments spells argv for a main that takes it as slices.
func (p *printer) safeArguments(argv ir.Type) string {
	if ir.PointerOf(ir.Elem(argv)).Optional {
		return call(p.crt(partArguments, "optional_arguments")).text
	}
	return call(p.crt(partArguments, "arguments")).text
}

// shadowName gives the name of a variable that stands for another.
func (p *printer) shadowName(v *ir.Var) string {
	p.capture(v)
	if v.Beside {
		return p.ownName(strings.TrimPrefix(p.name(v.Shadows), "r#") + "_ref")
	}
	return p.name(v.Shadows)
}

// letElse prints a test for null and the declaration that follows it as one statement, and tells whether they are such.
func (p *printer) letElse(first, second ir.Stmt) bool {
	test, _ := first.(*ir.If)
	d, _ := second.(*ir.Declare)
	if test == nil || d == nil || d.Var.Shadows == nil || test.Else != nil ||
		!testsPresence(ir.Negate(test.Cond), d.Var.Shadows) || ir.Mentions(test.Then, d.Var.Shadows) > 0 {
		return false
	}
	unwrap, _ := d.Init.(*ir.PointerOp)
	if reborrow := unwrap; reborrow != nil && reborrow.Step == ir.Reborrow {
		unwrap, _ = reborrow.Args[0].(*ir.PointerOp)
	}
	last := ir.LastCode(test.Then.Stmts)
	if unwrap == nil || unwrap.Step != ir.Unwrap && unwrap.Step != ir.OrEmpty ||
		!ir.RefersTo(unwrap.Args[0], d.Var.Shadows) ||
		!strict.Same(unwrap.T, d.Var.Type) || ir.IsNode[*ir.ExprStmt](test.Then.Stmts[last]) {
		return false
	}
	name := p.name(d.Var)
	if d.Var.Mutable {
		name = "mut " + name
	}
	p.w.Line("let Some(" + name + ") = " + p.name(d.Var.Shadows) + " else {")
	p.inside(test.Then.Stmts, false)
	p.w.Line("};")
	return true
}

// binding spells the test of an if or a while as a pattern, if its body starts by unwrapping what it tests. It also
// gives the rest of the body.
func (p *printer) binding(cond ir.Expr, body []ir.Stmt) (pattern string, rest []ir.Stmt) {
	at := slices.IndexFunc(body, func(s ir.Stmt) bool { return !ir.IsNode[*ir.Note](s) })
	if at < 0 {
		return p.condition(cond), body
	}
	d, _ := body[at].(*ir.Declare)
	if d == nil || d.Var.Shadows == nil || !testsPresence(cond, d.Var.Shadows) {
		return p.condition(cond), body
	}
	optional := d.Init.(*ir.PointerOp).Args[0]
	return "let Some(" + p.name(d.Var) + ") = " + p.operand(optional), slices.Delete(slices.Clone(body), at, at+1)
}

// testsPresence tells whether cond says that v is not null, and nothing else.
func testsPresence(cond ir.Expr, v *ir.Var) bool {
	test, ok := cond.(*ir.PointerOp)
	return ok && test.Step == ir.Present && ir.RefersTo(test.Args[0], v)
}

func holdsSafePointer(t ir.Type) bool { return ir.ContainsType(t, ir.IsSafePointer) }

func holdsOwner(t ir.Type) bool { return ir.ContainsType(t, ir.IsOwner) }

// emptyValue spells the zero of an array or a record that holds safe pointers, which is not all zero bits.
func (p *printer) emptyValue(t ir.Type) value {
	array := ir.ArrayOf(t)
	if array == nil {
		return atom(p.name(ir.RecordOf(t)) + "::EMPTY")
	}
	item := p.zero(array.Elem, coerced).text
	if holdsOwner(t) && ir.RecordOf(array.Elem) == nil {
		item = "const { " + item + " }"
	}
	return atom("[" + item + "; " + p.length(array) + "]")
}

// findEmptiedRecords finds those with safe pointers whose zero the program needs.
func (c *crate) findEmptiedRecords() {
	c.emptied = map[*ir.Record]bool{}
	note := func(t ir.Type) {
		ir.ContainsType(t, func(part ir.Type) bool {
			if record := ir.RecordOf(part); record != nil {
				c.emptied[record] = true
			}
			return false
		})
	}
	some := false
	for s := range c.program.Symbols {
		if v, ok := s.(*ir.Var); ok && v.Init == nil {
			note(v.Type)
		}
		record, _ := s.(*ir.Record)
		some = some || record != nil && holdsSafePointer(record)
	}
	if !some {
		return
	}
	c.program.Walk(func(n ir.Node) {
		switch x := n.(type) {
		case *ir.Zero:
			note(x.T)
		case *ir.Declare:
			if x.Init == nil && (ir.IsStatic(x.Var) || strict.RaisedAlign(x.Var) != 0) {
				note(x.Var.Type)
			}
		case *ir.InitList:
			if array := ir.ArrayOf(x.T); len(x.Elems) <= 1 && ir.IsZero(x) ||
				array != nil && int64(len(x.Elems)) < array.Len {
				note(x.T)
			} else if array == nil {
				for _, f := range ir.RecordOf(x.T).Fields {
					if !slices.ContainsFunc(x.Elems, func(elem *ir.InitElem) bool { return elem.Field == f }) {
						note(f.Type)
					}
				}
			}
		}
	})
}

// recordMethods writes what a record with safe pointers needs.
func (p *printer) recordMethods(r *ir.Record) {
	if !holdsSafePointer(r) {
		return
	}
	var zeros, takes []string
	node, rest := p.ownName("record"), p.ownName("rest")
	for _, f := range r.Fields {
		if p.emptied[r] {
			zeros = append(zeros, p.names.Of(f)+": "+p.zero(f.Type, coerced).text)
		}
		if member := node + "." + p.names.Of(f); f.OwnsKin && ir.IsArray(f.Type) {
			takes = append(takes, rest+".extend("+member+".iter_mut().filter_map(Option::take));")
		} else if f.OwnsKin {
			takes = append(takes, rest+".extend("+member+".take());")
		}
	}
	if p.emptied[r] {
		p.w.Blank()
		empty := "pub const EMPTY: Self = " + layout.ListComma("Self { ", zeros, " }") + ";"
		p.w.Line(layout.Block("impl "+p.name(r)+anyLifetime(r)+" {", []string{empty}, "}"))
	}
	if takes == nil {
		return
	}
	p.w.Blank()
	dismantle := layout.Block(p.crt(partOwners, "dismantle")+"(self, |"+node+", "+rest+"| {", takes, "});")
	p.w.Line(layout.Block("impl "+p.prelude("Drop")+" for "+p.name(r)+" {",
		[]string{layout.Block("fn drop(&mut self) {", []string{dismantle}, "}")}, "}"))
}

func isSafeVariable(v *ir.Var) bool { return ir.IsSafePointer(v.Type) }
