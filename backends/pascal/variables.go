package pascal

import (
	"slices"
	"strings"

	"xlate/backends/layout"
	"xlate/naming"
	"xlate/semantic/ir"
)

func (g *project) localNames(f *ir.Func) map[string]bool {
	names := map[string]bool{}
	add := func(v *ir.Var) { names[naming.Folded(g.names.Of(v))] = true }
	for _, v := range f.Params {
		add(v)
	}
	ir.Walk(f.Body, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.Declare:
			add(x.Var)
		case *ir.Counted:
			add(x.Var)
		}
		_, expression := n.(ir.Expr)
		return !expression
	})
	return names
}

// variables writes a var section. Variables of one type share a line, unless a comment or a blank line parts them.
func (p *printer) variables(declarations []ir.Stmt, locals []local) {
	if len(locals) > 0 || slices.ContainsFunc(declarations, isDeclaration) { // else there are only comments
		p.Line("var")
	}
	p.Indent()
	var waiting []local
	for i, s := range declarations {
		d, declares := s.(*ir.Declare)
		described := i > 0 && hasComments(declarations[i-1]) && !ir.IsTrailingNote(declarations[i-1])
		switch {
		case !declares:
			p.grouped(waiting)
			p.statement(s, false, "")
			waiting = nil
		case i+1 < len(declarations) && ir.IsTrailingNote(declarations[i+1]):
			p.grouped(waiting)
			waiting = []local{p.localOf(d.Var)}
		case described:
			p.grouped([]local{p.localOf(d.Var)})
		default:
			waiting = append(waiting, p.localOf(d.Var))
		}
	}
	for _, l := range locals {
		lends := func(s ir.Stmt) bool { // see ir.Var.SplitFrom
			d, ok := s.(*ir.Declare)
			return ok && naming.Plain(p.localName(d.Var)) == l.name
		}
		if !slices.ContainsFunc(declarations, lends) {
			waiting = append(waiting, l)
		}
	}
	p.grouped(waiting)
	p.Dedent()
}

func isDeclaration(s ir.Stmt) bool { return ir.IsNode[*ir.Declare](s) }

func hasComments(s ir.Stmt) bool {
	note, ok := s.(*ir.Note)
	return ok && len(note.Comments) > 0
}

func (p *printer) localOf(v *ir.Var) local {
	t := v.Type
	p.hint = v.Name
	if p.isRealigned(v) {
		t = ir.PointerTo(t)
	}
	return local{p.localName(v), p.definition(t)}
}

func (p *printer) grouped(locals []local) {
	var types []string
	names := map[string][]string{}
	for _, l := range locals {
		if names[l.t] == nil {
			types = append(types, l.t)
		}
		names[l.t] = append(names[l.t], l.name)
	}
	for _, t := range types {
		p.Line(strings.Join(names[t], ","+layout.Fill) + ": " + t + ";")
	}
}
