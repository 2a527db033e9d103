package c

import (
	"cmp"
	"slices"
	"strings"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

type targetKind uint8

const (
	blockTarget targetKind = iota
	switchTarget
	loopTarget
)

// jumpTarget is a statement that a Break or Continue may name. One that C's own break cannot reach gets labels.
type jumpTarget struct {
	label     *ir.Label
	kind      targetKind
	end, next string
}

func (p *printer) enter(label *ir.Label, kind targetKind) *jumpTarget {
	t := &jumpTarget{label: label, kind: kind}
	p.targets = append(p.targets, t)
	return t
}

func (p *printer) leave(t *jumpTarget) {
	p.targets = p.targets[:len(p.targets)-1]
	if t.end != "" {
		p.label(t.end+":;", false)
	}
}

// find gives the target of a jump, and whether C's statement, which sees only targets of this kind or more, reaches it.
func (p *printer) find(label *ir.Label, kind targetKind) (t *jumpTarget, direct bool) {
	direct = true
	for _, t := range slices.Backward(p.targets) {
		if t.label == label {
			return t, direct && t.kind >= kind
		}
		direct = direct && t.kind < kind
	}
	panic("a jump is outside its target")
}

func (p *printer) breakTo(label *ir.Label) string {
	t, direct := p.find(label, switchTarget)
	if direct {
		return "break;"
	}
	if t.end == "" {
		t.end = p.invent(cmp.Or(p.nameOf(label), "loop") + "_end")
	}
	return "goto " + t.end + ";"
}

func (p *printer) continueTo(label *ir.Label) string {
	t, direct := p.find(label, loopTarget)
	if direct {
		return "continue;"
	}
	if t.next == "" {
		t.next = p.invent(cmp.Or(p.nameOf(label), "loop") + "_next")
	}
	return "goto " + t.next + ";"
}

func (p *printer) loop(s ir.Stmt) {
	switch x := s.(type) {
	case *ir.While:
		head := "for (;;)"
		if x.Cond != nil {
			head = "while " + p.test(x.Cond)
		}
		p.loopBody(head, x.Label, x.Body, nil)
	case *ir.DoWhile:
		p.loopBody("do", x.Label, x.Body, x.Cond)
	case *ir.For:
		p.forLoop(x)
	case *ir.Counted:
		p.loopBody(p.countedHead(x), x.Label, x.Body, nil)
	}
}

// loopBody writes a loop that, if last is given, tests it after each round.
func (p *printer) loopBody(head string, label *ir.Label, body *ir.Block, last ir.Expr) {
	t := p.enter(label, loopTarget)
	p.open(head, body)
	if t.next != "" {
		p.w.Line(t.next + ":;")
	}
	closing := "}"
	if last != nil {
		// C's break in the test would belong to the loop outside.
		p.targets = p.targets[:len(p.targets)-1]
		closing = "} while " + p.test(last) + ";"
		if lit, ok := last.(*ir.IntLit); ok && lit.Value == 0 {
			closing = "} while (0);"
		}
		p.targets = append(p.targets, t)
	}
	p.w.Line(closing)
	p.leave(t)
}

func (p *printer) forLoop(x *ir.For) {
	init, fits := p.forInit(x.Init)
	if !fits {
		p.w.Line("{")
		p.w.Indent()
		p.statements(x.Init, true)
	}
	head := init + ";"
	if x.Cond != nil {
		head += layout.Fill + p.condition(x.Cond).at(precConditional)
	}
	head += ";"
	if x.Post != nil {
		head += layout.Fill + p.discarded(x.Post).at(precComma)
	}
	p.loopBody("for ("+layout.Group(head)+")", x.Label, x.Body, nil)
	if !fits {
		p.w.Dedent()
		p.w.Line("}")
	}
}

// forInit spells statements as the first clause of a for loop, if they can be one.
func (p *printer) forInit(list []ir.Stmt) (text string, fits bool) {
	var parts []string
	shared := ""
	for i, s := range list {
		specifier, part := "", ""
		switch x := s.(type) {
		case *ir.ExprStmt:
			part = p.discarded(x.X).at(precComma)
		case *ir.Declare:
			if x.Var.Storage != ir.Automatic {
				return "", false
			}
			specifier, part = p.variableParts(x.Var, x.Init)
		default:
			return "", false
		}
		if i > 0 && specifier != shared {
			return "", false
		}
		shared, parts = specifier, append(parts, part)
	}
	return join(shared, strings.Join(parts, ","+layout.Fill)), true
}

func (p *printer) countedHead(x *ir.Counted) string {
	name, limit := p.nameOf(x.Var), p.invent("limit")
	before, step := "<", name+"++"
	if x.Down {
		before, step = ">", name+"--"
	}
	head := "for (" + p.declare(ir.Unqualified(x.Var.Type), name) + " = " + p.assigned(x.From) + "," + layout.Fill +
		limit + " = " + p.assigned(x.Limit)
	if x.Exclusive {
		return head + ";" + layout.Fill + name + " " + before + " " + limit + "; " + step + ")"
	}
	// The limit may be the last value of its type.
	more := p.invent("more")
	return head + "," + layout.Fill + more + " = " + name + " " + before + "= " + limit + ";" + layout.Fill +
		more + "; " + more + " = " + step + " != " + limit + ")"
}
