package pascal

import (
	"fmt"
	"slices"
	"strings"

	"xlate/backends/layout"
	"xlate/naming"
	"xlate/semantic/analysis/params"
	"xlate/semantic/analysis/ranges"
	"xlate/semantic/ir"
	"xlate/semantic/platform"
)

// routine is the state of the function being printed.
type routine struct {
	function *ir.Func
	own      *naming.Scope
	renamed  map[any]string
	locals   []local // those that the statements turn out to need
	tails    map[*ir.Return]bool
	hidden   map[string]bool // the names of its parameters and locals, in lower case
	ranges   *ranges.Flow    // once it has been asked for
	frame
}

// frame is what a function, and each part of it, must declare for itself.
type frame struct {
	counters []local
	labels   []string
	parts    []string
}

type local struct{ name, t string }

// localName avoids the routine's own name, which stands for its result.
func (p *printer) localName(s ir.Symbol) string {
	name := p.names.Of(s)
	if naming.Folded(name) == naming.Folded(p.names.Of(p.function)) && p.renamed[s] == "" {
		if p.program.Kind != ir.Bindings {
			name += naming.Role(s)
		}
		p.renamed[s] = p.own.Add(s, name)
	}
	if p.renamed[s] != "" {
		return p.renamed[s]
	}
	return name
}

// ownLocal declares a variable of the printer's own.
func (p *printer) ownLocal(key any, wish, t string) string {
	if p.renamed[key] == "" {
		p.renamed[key] = p.own.Add(key, wish)
		p.locals = append(p.locals, local{p.renamed[key], t})
	}
	return p.renamed[key]
}

// counter declares the variable of a loop. Loops of one name and type share it.
func (p *printer) counter(v *ir.Var) string {
	wanted := local{p.localName(v), p.typeName(v.Type)}
	if slices.ContainsFunc(p.counters, func(l local) bool {
		return strings.EqualFold(l.name, wanted.name) && l.t != wanted.t
	}) {
		if p.renamed[wanted] == "" {
			p.renamed[wanted] = p.own.Add(wanted, wanted.name+"_"+strings.TrimPrefix(wanted.t, keywordEscape))
		}
		p.renamed[v], wanted.name = p.renamed[wanted], p.renamed[wanted]
	}
	if !slices.ContainsFunc(p.counters, func(l local) bool { return strings.EqualFold(l.name, wanted.name) }) {
		p.counters = append(p.counters, wanted)
	}
	return wanted.name
}

// part prints a nested procedure, and gives its name.
func (p *printer) part(x *ir.Block) string {
	name, outer := p.own.Add(x, "part"), p.frame
	p.frame = frame{}
	statements := p.Capture(func() { p.statementPart(nil, x.Stmts) })
	text := p.Capture(func() {
		p.Line("procedure " + name + ";")
		p.declarationPart(nil, nil)
		p.Line(statements)
	})
	p.frame = outer
	p.parts = append(p.parts, text)
	return name
}

// isRealigned tells whether a local lives in a larger buffer, at an address that the compiler would not give it.
func (p *printer) isRealigned(v *ir.Var) bool {
	return v.Storage == ir.Automatic && v.AddressTaken && max(v.Align, ir.Align(v.Type)) > max(p.alignment(v.Type), 8)
}

func (g *project) directives(f *ir.Func) string {
	text := ";"
	if f.CallableFromC() {
		text += " cdecl;"
	}
	if len(f.Overloads) > 1 {
		text += " overload;"
	}
	if f.Inline && f.Assembly == nil && !f.Exported && !f.AddressTaken && !g.notInlined[f] && !shiftsFar(f) &&
		!hasLabel(f) {
		text += " inline;"
	}
	return text
}

// publicNames gives the directives that name a routine for the linker. A library's exports clause needs them only to
// give several names one address.
func (g *project) publicNames(f *ir.Func) (text string) {
	aliases := g.aliases[f]
	if !f.Exported || f == g.program.Main || f.AliasOf != nil || g.hasExportsClause() && aliases == nil {
		return ""
	}
	text = layout.Fill + "public name " + shortText(f.LinkName) + ";"
	for _, alias := range aliases {
		text += layout.Fill + "alias: " + shortText(alias.LinkName) + ";"
	}
	return text
}

// printRoutine prints a heading and a definition.
func (g *project) printRoutine(heading *item, f *ir.Func, d *ir.Decl) {
	definition := &item{
		Home: heading.Home, Name: heading.Name, Symbol: f, Heading: heading, BlankBefore: d.Comments.BlankBefore,
	}
	heading.Definition, heading.Home.Items, heading.BlankBefore = definition, append(heading.Home.Items, definition),
		len(g.prototypes[f]) > 0
	state := &routine{function: f, own: g.names.Scope(), renamed: map[any]string{}, tails: map[*ir.Return]bool{}}
	state.hidden = g.localNames(f)
	var head string
	g.fill(heading, func(p *printer) {
		p.routine, p.hint = state, f.Name
		names, outputs := make([]string, len(f.Params)), make([]bool, len(f.Params))
		for i, v := range f.Params {
			names[i] = p.localName(v)
		}
		for _, v := range params.Outputs(f) {
			outputs[slices.Index(f.Params, v)] = g.program.Kind != ir.Bindings
		}
		head = p.heading(heading.Name, f.Type, names, outputs) + g.directives(f)
		p.prototypeNotes(f)
		p.Line(head)
	})
	head += g.publicNames(f)
	p := g.printerFor(definition)
	p.routine, p.hint = state, f.Name
	p.need(heading)
	opening, declarations, code := splitBody(f.Body.Stmts)
	p.statementPart(declarations, code)
	statements := p.String()
	var switches []string
	if ir.Evaluates(f.Body, needsMemory) {
		switches = append(switches, "{$optimization noregvar}")
	}
	if shiftsFar(f) {
		switches = append(switches, "{$optimization nopeephole}")
	}
	whole := func(alone bool) string {
		p.restart()
		if alone {
			p.prototypeNotes(f)
		}
		if switches != nil {
			p.Line(strings.Join(switches, ""))
		}
		p.commented(&d.Comments, func() {
			p.Line(head)
			p.statements(opening, false)
			p.declarationPart(declarations, p.locals)
			p.Continue("\n" + statements)
		})
		if switches != nil {
			p.Line("{$optimization default}{$optimization notailrec}")
		}
		return p.String()
	}
	definition.Text, definition.Alone = whole(false), whole(true)
}

// needsMemory holds for what makes a routine's locals unfit for registers: it may be entered again, or one of them
// is volatile.
func needsMemory(n ir.Node) bool {
	d, declares := n.(*ir.Declare)
	return ir.IsSetJump(n) || declares && ir.QualsOf(d.Var.Type)&ir.QualVolatile != 0
}

// splitBody parts the comment on a routine's opening line, its declarations with their comments, and its code.
func splitBody(list []ir.Stmt) (opening, declarations, code []ir.Stmt) {
	if len(list) > 0 && ir.IsTrailingNote(list[0]) {
		opening, list = list[:1], list[1:]
	}
	end := ir.LeadingDeclarations(list, func(*ir.Declare) bool { return true })
	return opening, list[:end], list[end:]
}

func (p *printer) statementPart(declarations, code []ir.Stmt) {
	p.Line("begin")
	p.Indent()
	for _, s := range declarations {
		if d, ok := s.(*ir.Declare); ok && p.isRealigned(d.Var) {
			align, name := max(d.Var.Align, ir.Align(d.Var.Type)), p.localName(d.Var)
			buffer := p.ownLocal(d, name+"_storage",
				p.definition(&ir.Array{Elem: ir.UChar, Len: ir.Size(d.Var.Type) + align}))
			p.Line(fmt.Sprintf("%s := %s(@%s, %d);", name, p.system("Align"), buffer, align))
		}
	}
	p.pinRegisters(code)
	p.statements(code, true)
	p.Dedent()
	p.Line("end;")
}

func (p *printer) declarationPart(declarations []ir.Stmt, locals []local) {
	if len(p.labels) > 0 {
		p.Line("label " + strings.Join(p.labels, ","+layout.Fill) + ";")
	}
	p.variables(declarations, slices.Concat(p.counters, locals))
	p.Indent()
	for _, part := range p.parts {
		p.Line(part)
	}
	p.Dedent()
}

// imported declares a function that is defined elsewhere.
func (p *printer) imported(f *ir.Func) {
	names := p.names.Params(f.Type)
	for i, name := range names {
		if naming.Folded(name) == naming.Folded(p.item.Name) {
			names[i] = p.names.Scope().Add(i, name)
		}
	}
	text := p.heading(p.item.Name, f.Type, names, nil) + "; cdecl;"
	if f.Type.Variadic {
		text += " varargs;"
	}
	p.Line(text + layout.Fill + external(f.Linkage) + shortText(p.symbolOf(f, f.Linkage)) + ";")
}

// unfitToInline finds the functions that are passed a constant which the compiler would choke on once it is inlined:
// a pointer such as nil under an @, or a number in an unsigned operation that then wraps.
func unfitToInline(program *ir.Program) map[*ir.Func]bool {
	found := map[*ir.Func]bool{}
	for f := range program.Funcs {
		found[f] = found[f] || isFloatingWord(f.Type.Result)
		ir.Walk(f.Body, func(n ir.Node) bool {
			if x, ok := n.(*ir.Call); ok && x.Callee() != nil && x.Callee().Inline && x.Callee().Body != nil {
				found[x.Callee()] = found[x.Callee()] || slices.ContainsFunc(x.Args, func(arg ir.Expr) bool {
					return ir.IsScalar(arg.Type()) && isConstant(arg) &&
						(ir.IsPointer(arg.Type()) || ir.Evaluates(x.Callee().Body, mayWrapAsConstant))
				})
			}
			return true
		})
	}
	return found
}

// isFloatingWord holds for a record that fits one register and travels in floating ones. As the result of an inlined
// routine it lands in an integer register, from where the compiler cannot pass it on.
func isFloatingWord(t ir.Type) bool {
	if ir.RecordOf(t) == nil || ir.Size(t) > ir.Platform.WordSize {
		return false
	}
	_, pieces := ir.Platform.Result(ir.ShapeOf(t))
	return slices.ContainsFunc(pieces, func(piece platform.Piece) bool { return piece.Class == platform.Floating })
}

func mayWrapAsConstant(n ir.Node) bool {
	switch x := n.(type) {
	case *ir.Counted:
		return ir.Size(x.Var.Type) == ir.Int64.Size && !isConstant(x.From)
	case *ir.Unary:
		return x.Op == ir.Neg && same(x.T, ir.UInt64)
	case *ir.Binary:
		return x.Op <= ir.Mul && same(x.T, ir.UInt64) && !ir.Evaluates(x, is[*ir.Deref])
	}
	return false
}

// shiftsFar tells whether f may shift 64 bits right by 31 or more. The peephole optimiser of Free Pascal 3.2.2
// joins that with a following left shift under a wrong mask.
func shiftsFar(f *ir.Func) bool {
	return f.Body != nil && ir.Evaluates(f.Body, func(n ir.Node) bool {
		var op ir.Op
		var operand ir.Expr
		switch x := n.(type) {
		case *ir.Binary:
			op, operand = x.Op, x.Y
		case *ir.Assign:
			op, operand = x.Op, x.Value
		}
		if op != ir.Shr && op != ir.Div || ir.Size(n.(ir.Expr).Type()) != 8 {
			return false
		}
		count, constant := ir.ConstInt(operand)
		return constant && (op == ir.Shr && count >= 31 || uint64(count) >= 1<<31)
	})
}
