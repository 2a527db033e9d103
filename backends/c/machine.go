package c

import (
	"fmt"
	"strings"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// isSpelledInPlace tells whether s stands for what GNU C writes where it is used: a vector type, an operation on
// vectors, or an asm statement.
func isSpelledInPlace(s ir.Symbol) bool {
	switch x := s.(type) {
	case *ir.Func:
		return x.Operator != "" || x.Assembly != nil
	case *ir.Record:
		return x.Vector
	}
	return false
}

func vectorType(r *ir.Record) string {
	return ir.BasicOf(ir.Lanes(r).Elem).Name + " " + attribute(fmt.Sprintf("vector_size(%d)", r.Size))
}

func targetAttribute(f *ir.Func) []string {
	if f.Features == nil {
		return nil
	}
	return []string{"target(" + quote(strings.Join(f.Features, ",")) + ")"}
}

// inPlace prints a call of a function that isSpelledInPlace.
func (p *printer) inPlace(x *ir.Call) value {
	f := x.Callee()
	if f.Assembly != nil {
		return value{layout.Block("({", []string{p.assembly(x) + ";"}, "})"), precPostfix, x.T}
	}
	args := make([]string, len(x.Args))
	for i, arg := range x.Args {
		args[i] = p.exact(arg).at(precUnary)
	}
	switch {
	case f.Operator == "splat":
		return value{args[0], precUnary, x.T}
	case f.Operator == "()":
		return p.castTo(x.T, p.exact(x.Args[0]))
	case f.Operator == "__builtin_convertvector":
		args = append(args, p.typeName(x.T))
		fallthrough
	case strings.HasPrefix(f.Operator, "__builtin_"):
		return value{f.Operator + layout.List("(", args, ")"), precPostfix, x.T}
	case len(args) == 1:
		return value{f.Operator + p.exact(x.Args[0]).at(precPostfix), precUnary, x.T}
	}
	v := value{"(" + args[0] + layout.Fill + f.Operator + " " + args[1] + ")", precPostfix, x.T}
	if !ir.Identical(x.T, x.Args[0].Type()) {
		return p.castTo(x.T, v)
	}
	return v
}

// assembly gives an asm statement without its semicolon.
func (p *printer) assembly(x *ir.Call) string {
	a := x.Callee().Assembly
	var outputs, inputs, clobbers, before, after []string
	for i, o := range a.Operands {
		arg := x.Args[i]
		if cast, ok := arg.(*ir.Cast); ok && cast.Implicit && (o.ByAddress() || ir.IsPointer(arg.Type())) {
			arg = cast.X
		}
		if o.ByAddress() {
			arg = ir.NewDeref(arg)
			p.complete(arg.Type())
		}
		text := p.exact(arg).text
		if o.Immediate {
			text = fmt.Sprint(o.Value)
		}
		if o.Register != "" {
			name := p.invent(o.Register)
			before = append(before,
				"register "+p.declare(ir.Unqualified(arg.Type()), name)+" __asm__("+quote(o.Register)+
					") = "+text+";")
			if o.Output {
				after = append(after, text+" = "+name+";")
			}
			text = name
		}
		if o.Output {
			outputs = append(outputs, quote(o.Constraint)+"("+text+")")
		} else {
			inputs = append(inputs, quote(o.Constraint)+"("+text+")")
		}
	}
	for _, name := range a.Clobbers {
		clobbers = append(clobbers, quote(name))
	}
	text := "__asm__" + map[bool]string{true: " volatile"}[a.Volatile] + "(" + layout.Text(quote(a.Template))
	sections := [][]string{outputs, inputs, clobbers}
	for len(sections) > 1 && sections[len(sections)-1] == nil {
		sections = sections[:len(sections)-1]
	}
	for _, section := range sections {
		text += layout.Fill + strings.TrimSpace(": "+strings.Join(section, ", "))
	}
	if before == nil {
		return text + ")"
	}
	return layout.Block("(void)({", append(append(before, text+");"), after...), "})")
}
