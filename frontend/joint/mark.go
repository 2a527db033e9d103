package joint

import (
	"reflect"

	"xlate/semantic/ir"
	"xlate/support/logic"
	"xlate/support/source"
)

// Mark takes the tags off the names of the linked program, and tells each symbol in which combinations it is. The error
// is a *logic.Obstacle.
func (p *Program) Mark(program *ir.Program) (err error) {
	defer logic.Catch(&err)
	for _, m := range program.Macros {
		if when, ok := p.macros[definition{m.Pos, m.Name, m.BodyText}]; ok {
			m.When = p.relative(when)
		}
	}
	for s := range program.Symbols {
		if _, isMacro := s.(*ir.Macro); !isMacro {
			p.markSymbol(s)
			refuseUnnamedUses(s)
		}
	}
	for _, m := range program.Modules {
		repeatComments(m)
	}
	for f := range program.Funcs {
		p.markLocals(f)
	}
	for s := range program.Symbols {
		if r, ok := s.(*ir.Record); ok {
			r.Varies = len(p.optionalIn(r)) > 0
		}
	}
	return nil
}

// repeatComments gives all forms of a declaration the comments that linking has left only to the first.
func repeatComments(m *ir.Module) {
	type key struct {
		pos  source.Pos
		name string
		kind reflect.Type
	}
	first := map[key]*ir.Decl{}
	for _, d := range m.Decls {
		if d.Symbol == nil || d.Symbol.Info().When == logic.All {
			continue
		}
		k := key{d.Pos, d.Symbol.Info().Name, reflect.TypeOf(d.Symbol)}
		if other := first[k]; other == nil {
			first[k] = d
		} else if !other.Symbol.Info().When.Meets(d.Symbol.Info().When) {
			d.Comments = other.Comments
		}
	}
}

// refuseUnnamedUses gives up where the linker, rather than a mention, decides whether a symbol counts.
func refuseUnnamedUses(s ir.Symbol) {
	l, info := ir.LinkageOrNone(s), s.Info()
	if info.When != logic.All && (l.Section != "" || l.Weak || l.AliasOf != nil || l.Interposes) {
		panic(&logic.Obstacle{
			Options: info.When.Options(), Pos: info.Pos, What: "the linker treats " + info.Name + " specially",
		})
	}
}

// relative gives All for a set that lacks only what reaches an #error.
func (p *Program) relative(when logic.Set) logic.Set {
	if p.Valid.Within(when) {
		return logic.All
	}
	return when.And(p.Valid)
}

func (p *Program) markSymbol(s ir.Symbol) {
	info := s.Info()
	_, isType := s.(ir.Type)
	hadTag := logic.HasTag(info.Name)
	info.Name, info.When = logic.Untagged(info.Name)
	switch found, atFileScope := p.declared[info.Pos]; {
	case info.System || info.Origin != nil:
	case isType && (!atFileScope || found.repeated && !hadTag):
		info.When = logic.None // until something uses it
	case atFileScope:
		info.When = p.relative(info.When.And(found.when))
	}
	if linkage := ir.LinkageOf(s); linkage != nil {
		linkage.LinkName, _ = logic.Untagged(linkage.LinkName)
	}
	switch x := s.(type) {
	case *ir.Var:
		x.Guard = x.Pos.File == guards
		x.Steady = x.Steady || x.Guard
	case *ir.Func:
		for i := range x.Type.Params {
			x.Type.Params[i].Name, _ = logic.Untagged(x.Type.Params[i].Name)
		}
	case *ir.Record:
		for _, f := range x.Fields {
			if p.optional[f.Pos] {
				f.When = p.declared[f.Pos].when
			}
		}
	case *ir.Enum:
		p.markEnum(x)
	}
}

func (p *Program) markEnum(e *ir.Enum) {
	when, tagged := logic.All, false
	for _, member := range e.Members {
		tagged = tagged || logic.HasTag(member.Name)
		member.Name, member.When = logic.Untagged(member.Name)
		when = when.And(member.When)
	}
	if found, atFileScope := p.declared[e.Pos]; tagged && atFileScope {
		e.When = p.relative(when.And(found.when))
	}
}

// markLocals gives each the combinations of the guards round its declaration.
func (p *Program) markLocals(f *ir.Func) {
	for _, param := range f.Params {
		param.Name, _ = logic.Untagged(param.Name)
	}
	var walk func(root ir.Node, when logic.Set)
	walk = func(root ir.Node, when logic.Set) {
		ir.Walk(root, func(n ir.Node) bool {
			switch x := n.(type) {
			case *ir.If:
				guard := ir.GuardOf(x.Cond)
				if guard == nil {
					break
				}
				if walk(x.Then, when.And(guard.When)); x.Else != nil {
					walk(x.Else, when.Without(guard.When))
				}
				return false
			case *ir.Declare:
				name, own := logic.Untagged(x.Var.Name)
				x.Var.Name, x.Var.When = name, p.relative(when.And(own))
				refuseUnnamedUses(x.Var)
			case *ir.Mark:
				x.Label.Name, _ = logic.Untagged(x.Label.Name)
			}
			return true
		})
	}
	walk(f.Body, f.When)
}

// optionalIn lists the optional members that an object of a type holds.
func (p *Program) optionalIn(t ir.Type) (members []*ir.Field) {
	ir.ContainsType(t, func(part ir.Type) bool {
		if r := ir.RecordOf(part); r != nil {
			for _, f := range r.Fields {
				if p.optional[f.Pos] {
					members = append(members, f)
				}
			}
		}
		return false
	})
	return members
}
