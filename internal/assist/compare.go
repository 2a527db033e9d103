package assist

import (
	"fmt"

	"xlate/internal/rewrite"
	"xlate/semantic/ir"
	"xlate/support/source"
)

// layouts lists the sizes, offsets and enumerators' values of a program.
func layouts(p *ir.Program) (facts []string) {
	size := func(name string, t ir.Type) {
		facts = append(facts, fmt.Sprintf("%s has size %d and alignment %d", name, ir.Size(t), ir.Align(t)))
	}
	for s := range p.Symbols {
		switch x := s.(type) {
		case *ir.Record:
			size(ir.Spell(x, ""), x)
			for _, f := range x.Fields {
				facts = append(facts, fmt.Sprintf("member %s of %s is at bit %d and has %d bits",
					f.Name, ir.Spell(x, ""), max(8*f.Offset, f.BitOffset), bitsOf(f)))
			}
		case *ir.Typedef:
			size(x.Name, x)
		case *ir.Var:
			size(x.Name, x.Type)
		case *ir.Enum:
			for _, member := range x.Members {
				facts = append(facts, fmt.Sprintf("%s is %d", member.Name, member.Int))
			}
		case *ir.Func:
			for body := range ir.Roots(x) {
				ir.Walk(body, func(n ir.Node) bool {
					if d, ok := n.(*ir.Declare); ok && ir.IsArray(d.Var.Type) {
						size(d.Var.Name+" in "+x.Name, d.Var.Type)
					}
					_, invocation := n.(*ir.MacroStmt)
					return !invocation
				})
			}
		}
	}
	return facts
}

func bitsOf(f *ir.Field) int64 {
	if f.BitField {
		return f.Bits
	}
	return 8 * ir.Size(f.Type)
}

func (t *trial) keepsLayouts() *failure {
	after := map[string]bool{}
	for _, fact := range layouts(t.after.Program) {
		after[fact] = true
	}
	for _, fact := range layouts(t.before.Program) {
		if !after[fact] {
			return failf(gateLayouts, "it is no longer so that %s", fact)
		}
	}
	return nil
}

// site identifies an invocation across versions.
type site struct{ name, outermost spot }

type spot struct {
	path   string
	offset int32
}

// usage is what the invocations at one site give. A site inside another macro's argument may have several.
type usage struct{ types, values names }

// usages describes each invocation of m. Offsets after the definition are taken back by grown.
func (x *index) usages(m *ir.Macro, edit rewrite.Edit, grown int32) (map[site]usage, func(*ir.Invocation) site) {
	spotOf := func(pos source.Pos) spot {
		if pos.File == nil {
			return spot{}
		}
		if pos.File.Abs == edit.File.Abs && pos.Off > edit.Start {
			pos.Off -= grown
		}
		return spot{pos.File.Abs, pos.Off}
	}
	siteOf := func(use *ir.Invocation) site { return site{spotOf(use.Pos), spotOf(use.Site)} }
	all := map[site]usage{}
	for _, use := range m.Invocations {
		if _, known := all[siteOf(use)]; !known {
			all[siteOf(use)] = usage{names{}, names{}}
		}
		if use.Type != nil {
			all[siteOf(use)].types[ir.Spell(plain(use.Type), "")] = true
		}
	}
	for _, e := range x.expansions[m] {
		u, listed := all[siteOf(e.use)]
		if value, ok := e.node.(ir.Expr); ok && listed {
			u.types[typeOf(value)] = true
			if !m.FunctionLike {
				u.values[valueOf(value)] = true
			}
		}
	}
	return all, siteOf
}

// keepsUses compares each use with what it was. To find the uses, it reads a version in which a macro that
// expands to itself follows the proposal.
func (t *trial) keepsUses() *failure {
	m, edit := t.macro, t.edit
	if m.FunctionLike {
		edit.Text += fmt.Sprintf("\n#define %[1]s(...) %[1]s(__VA_ARGS__)", m.Name)
	} else {
		edit.Text += fmt.Sprintf("\n#define %[1]s %[1]s", m.Name)
	}
	marked, faults := t.w.Read(t.w.Draft([]rewrite.Edit{edit}))
	if marked == nil {
		return t.blame(faults[0])
	}
	before, siteOf := t.before.usages(m, edit, 0)
	after, _ := indexOf(marked.Program).usages(marked.Find(m.Pos.File.Abs, m.Name), edit,
		int32(len(edit.Text))-(edit.End-edit.Start))
	for _, use := range m.Invocations {
		was := before[siteOf(use)]
		is, found := after[siteOf(use)]
		switch {
		case !found:
			return failf(gateCallSites, "this is no longer a use of %s: %s", m.Name, lineAt(use.Pos))
		case was.types.without(is.types) != "":
			return failf(gateTypes, "the type was %s and would be %s, in: %s", was.types.without(nil),
				is.types.without(nil), lineAt(use.Pos))
		case was.values[notConstant]:
			return failf(gateValues,
				"the macro is not a plain constant, so no declaration can be shown to follow it, in: %s",
				lineAt(use.Pos))
		case was.values.without(is.values) != "":
			return failf(gateValues, "the value was %s and would be %s, in: %s", was.values.without(nil),
				is.values.without(nil), lineAt(use.Pos))
		}
	}
	return nil
}

const notConstant = "not constant"

// valueOf describes the value of an object-like macro, or of the constant that stands for it.
func valueOf(e ir.Expr) string {
	if n, ok := ir.ConstBig(e); ok {
		return n.String()
	}
	if f, ok := ir.ConstFloat(e); ok {
		return f.Text('g', 25)
	}
	switch x := ir.Strip(e).(type) {
	case *ir.Null:
		return "0"
	case *ir.StringLit:
		return fmt.Sprintf("%q", x.Value)
	case *ir.FuncRef:
		return "&" + x.Func.Name
	case *ir.VarRef:
		if x.Var.Init != nil && ir.QualsOf(x.T) == ir.QualConst {
			return valueOf(x.Var.Init)
		}
	case *ir.Cast:
		if ir.IsPointer(x.T) {
			return valueOf(x.X)
		}
	case *ir.AddressOf:
		return addressOf(x.X)
	case *ir.Decay:
		return addressOf(x.X)
	}
	return notConstant
}

func addressOf(place ir.Expr) string {
	switch x := ir.Strip(place).(type) {
	case *ir.VarRef:
		return "&" + x.Var.Name
	case *ir.FuncRef, *ir.StringLit:
		return valueOf(x)
	}
	return notConstant
}
