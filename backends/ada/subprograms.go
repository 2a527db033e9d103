package ada

import (
	"slices"
	"strings"

	"xlate/backends/layout"
	"xlate/semantic/analysis/params"
	"xlate/semantic/ir"
)

// printSubprogram prints a declaration and a definition, and the two as one, for where nothing needs them apart.
func (g *project) printSubprogram(declaration *item, f *ir.Func, d *ir.Decl) {
	definition := &item{
		Home: declaration.Home, Name: declaration.Name, Symbol: f, Heading: declaration,
		Freezes: true, IsBody: true, BlankBefore: d.Comments.BlankBefore,
	}
	declaration.Definition, declaration.Home.Items = definition, append(declaration.Home.Items, definition)
	list := g.aspectsOf(f)
	var outputs []*ir.Var
	if g.program.Kind != ir.Bindings {
		outputs = params.Outputs(f)
	}
	g.fill(declaration, func(p *printer) {
		p.prototypeNotes(f)
		p.Line(p.definitionProfile(f, outputs) + aspects(list...) + ";")
		p.machineAttributes(f)
	})
	declaration.BlankBefore = len(g.prototypeComments[f]) > 0

	p := g.printerFor(definition)
	p.routine = &routine{function: f, own: g.names.Scope(), loopNames: map[*ir.Label]string{}}
	p.need(declaration)
	p.hideLocals(f)
	profile, result := p.definitionProfile(f, outputs), soleResult(f)
	var head, rest string
	g.expressions[definition] = result != nil
	if result != nil {
		head = profile + " is" + layout.Space + "(" + p.expr(result).bare() + ")"
	} else {
		p.Line("is") // so that a comment on the opening line has one to follow
		p.body(f)
		rest = strings.TrimPrefix(strings.TrimSpace(p.String()), "is") + "\n"
	}
	whole := func(alone bool) string {
		p.Writer = g.newWriter()
		var shown []string
		if alone {
			shown = list
			p.prototypeNotes(f)
		}
		p.commented(&d.Comments, func() {
			// GNAT takes a convention or a machine attribute only on a declaration.
			if result == nil && (slices.Contains(shown, "Convention => C") || alone && g.featuresOf(f) != nil) {
				p.Line(profile + aspects(shown...) + ";")
				p.machineAttributes(f)
				shown = nil
			}
			if result != nil {
				p.Line(head + aspects(shown...) + ";")
				if alone {
					p.machineAttributes(f)
				}
			} else {
				p.Line(layout.Group(profile + aspects(shown...) + layout.Return + "is"))
				p.Continue(rest)
			}
		})
		return p.String()
	}
	definition.Text, definition.Alone = whole(false), whole(true)
}

// machineAttributes follows the declaration of f.
func (p *printer) machineAttributes(f *ir.Func) {
	p.interrupt(f)
	p.enableFeatures(p.names.Of(f), p.featuresOf(f))
}

func (g *project) aspectsOf(f *ir.Func) (list []string) {
	// Only C's convention promises a copy of a record.
	copiesRecord := slices.ContainsFunc(f.Params, func(v *ir.Var) bool {
		return v.Passing == ir.ByValue && ir.RecordOf(v.Type) != nil
	})
	switch {
	case f.Exported && f != g.program.Main:
		list = []string{"Export", "Convention => C", externalName(f.LinkName)}
	case g.isEntry(f):
		list = []string{"Export", "Convention => C", externalName(g.symbolOf(f))}
	case f.AddressTaken || copiesRecord || f.Interrupt:
		list = []string{"Convention => C"}
	}
	if f.Section != "" {
		list = append(list, linkerSection(f.Section))
	}
	if f.Yields && !f.AddressTaken && !copiesRecord {
		// It gets no code of its own, so that only a client which calls it has to link to what it calls.
		list = append(list, "Inline_Always")
	} else if f.Inline {
		list = append(list, "Inline")
	}
	return list
}

// soleResult gives the expression that is all of a small function, or nil.
func soleResult(f *ir.Func) ir.Expr {
	if len(f.Body.Stmts) != 1 || !f.Inline {
		return nil
	}
	if result, ok := f.Body.Stmts[0].(*ir.Return); ok {
		return result.Value
	}
	return nil
}

func (p *printer) definitionProfile(f *ir.Func, outputs []*ir.Var) string {
	names := make([]string, len(f.Params))
	for i, v := range f.Params {
		names[i] = p.names.Of(v)
	}
	sig := *f.Type
	sig.Params = slices.Clone(sig.Params)
	for _, v := range outputs {
		sig.Params[slices.Index(f.Params, v)].Passing = ir.ByValue
	}
	return p.profile(p.names.Of(f), &sig, names, func(i int) string {
		v := f.Params[i]
		switch t := p.parameterType(v.Type, p.anonymous[v]); {
		case slices.Contains(outputs, v):
			return "out " + t
		case p.neverNull[v] && !isVoidPointer(v.Type) && !isTested(v, f):
			return "not null " + t
		default:
			return t
		}
	}, p.typeName)
}

// isTested tells whether f is written to cope with a null pointer in v.
func isTested(v *ir.Var, f *ir.Func) bool {
	return ir.Contains(f.Body, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.Cast:
			return ir.IsBool(x.T) && ir.RefersTo(x.X, v)
		case *ir.Binary:
			return ir.IsNullPointer(x.Y) && ir.RefersTo(x.X, v) || ir.IsNullPointer(x.X) && ir.RefersTo(x.Y, v)
		}
		return false
	})
}

func (p *printer) hideLocals(f *ir.Func) {
	ir.Walk(f.Body, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.Declare:
			p.hide(p.names.Of(x.Var))
		case *ir.Counted:
			p.hide(p.names.Of(x.Var))
		case *ir.Mark:
			p.hide(p.names.Of(x.Label))
		}
		_, expression := n.(ir.Expr)
		return !expression
	})
}

func (p *printer) body(f *ir.Func) {
	p.nameLoops(f.Body, nil)
	list := f.Body.Stmts
	if !ir.IsVoid(f.Type.Result) && !holds[*ir.Return](f.Body) { // Ada demands one even where none is reached
		list = append(slices.Clip(list), &ir.Return{Value: ir.ZeroOf(f.Pos, f.Type.Result)})
	}
	p.scope(list)
	p.Line("end " + p.names.Of(f) + ";")
}

// findAnonymousParameters finds the pointer parameters of a binding's own functions that are only dereferenced or
// passed to imports, so that they can take any access value, as those do.
func (s *survey) findAnonymousParameters(program *ir.Program) {
	s.anonymous = map[*ir.Var]bool{}
	if program.Kind != ir.Bindings {
		return
	}
	suitable := map[*ir.Var]int{}
	note := func(e ir.Expr) {
		if ref, ok := e.(*ir.VarRef); ok {
			suitable[ref.Var]++
		}
	}
	for f := range program.Funcs {
		ir.Walk(f.Body, func(n ir.Node) bool {
			if deref, ok := n.(*ir.Deref); ok {
				note(deref.X)
			} else if x, ok := n.(*ir.Call); ok && x.Callee() != nil && len(x.Args) == len(x.Callee().Type.Params) {
				for i, arg := range x.Args {
					if x.Callee().Body == nil || s.anonymous[x.Callee().Params[i]] {
						note(arg)
					}
				}
			}
			return true
		})
		for _, v := range f.Params {
			s.anonymous[v] = !f.AddressTaken && isAccessToObject(v.Type) && !isChar(ir.Elem(v.Type)) &&
				suitable[v] == v.Uses
		}
	}
}
