package ir

import (
	"fmt"
	"reflect"
	"strings"
)

// Dump shows a program as an indented tree, for --dump-ir and tests.
func Dump(p *Program) string {
	var d dumper
	for _, m := range p.Modules {
		d.line(0, "module "+m.Name)
		for s := range m.Symbols {
			d.symbol(s)
		}
	}
	return d.String()
}

type dumper struct {
	strings.Builder
	labels map[*Label]int
}

func (d *dumper) line(depth int, text string) {
	d.WriteString(strings.Repeat("  ", depth) + text + "\n")
}

func (d *dumper) symbol(s Symbol) {
	switch x := s.(type) {
	case *Var:
		d.line(1, "var "+Spell(x.Type, x.Name)+flag(x.Mutable, "Mutable"))
	case *Func:
		d.line(1, "func "+Spell(x.Type, x.Name)+flag(x.Unsafe, "Unsafe"))
		for _, param := range x.Params {
			if param.Mutable {
				d.line(2, "param "+param.Name+" Mutable")
			}
		}
	case *Const:
		d.line(1, "const "+Spell(x.Type, x.Name))
	case *Typedef:
		d.line(1, "typedef "+Spell(x.Type, x.Name))
	case *Macro:
		d.line(1, "macro "+x.Name+" "+x.BodyText)
	case *Enum:
		d.line(1, "enum "+x.Name+": "+x.Base.Name)
		for _, member := range x.Members {
			d.line(2, fmt.Sprint(member.Name, " = ", member.Int))
		}
	case *Record:
		d.line(1, fmt.Sprintf("record %s size=%d align=%d", x.Name, x.Size, x.Align))
		for _, f := range x.Fields {
			d.line(2, fmt.Sprintf("%s at %d", Spell(f.Type, f.Name), f.Offset))
		}
	}
	for n := range Roots(s) {
		d.node(2, n)
	}
}

func (d *dumper) node(depth int, n Node) {
	v := reflect.ValueOf(n).Elem()
	text := v.Type().Name()
	for field, value := range v.Fields() {
		if attribute := d.attribute(field.Name, value); attribute != "" {
			text += " " + attribute
		}
	}
	switch x := n.(type) {
	case *Declare:
		text += flag(x.Var.Mutable, "Mutable")
	case Expr:
		written := Spell(x.Type(), "")
		text += " : " + written
		if strict := x.Info().Strict; strict != nil && Spell(strict, "") != written {
			text += " => " + Spell(strict, "")
		}
	}
	d.line(depth, text)
	Children(n, func(child Node) { d.node(depth+1, child) })
}

func (d *dumper) attribute(name string, value reflect.Value) string {
	if value.IsZero() && name != "Value" {
		return ""
	}
	switch x := value.Interface().(type) {
	case *Label:
		if d.labels == nil {
			d.labels = map[*Label]int{}
		}
		if d.labels[x] == 0 {
			d.labels[x] = len(d.labels) + 1
		}
		return fmt.Sprintf("%s#%d", x.Name, d.labels[x])
	case Type:
		return name + "=" + Spell(x, "")
	case Symbol:
		return x.Info().Name
	case *Invocation:
		return x.Macro.Name
	case []Comment:
		return fmt.Sprintf("%q", x[0].Lines)
	case bool:
		return name
	case string:
		return fmt.Sprintf("%s=%q", name, x)
	case Op, BuiltinOp, int, int64, byte, float64:
		return fmt.Sprintf("%s=%v", name, x)
	}
	return ""
}

func flag(set bool, name string) string {
	if set {
		return " " + name
	}
	return ""
}
