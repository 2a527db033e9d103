package rust

import (
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// scrutiny is the type in which a match looks at its tag. A pattern must have exactly that type.
type scrutiny struct {
	t        ir.Type
	fallible bool // the tag is wider than t, and goes through try_from
}

func caseValues(x *ir.Match) (values []ir.Expr) {
	for _, arm := range x.Arms {
		for _, c := range arm.Cases {
			values = append(values, c.Low)
			if c.High != nil {
				values = append(values, c.High)
			}
		}
	}
	return values
}

// namedCase gives the constant that a case names, if conversions have left its value alone.
func namedCase(e ir.Expr) *ir.ConstRef {
	ref, _ := ir.WithoutWidening(e).(*ir.ConstRef)
	return ref
}

func isCharacter(e ir.Expr) bool {
	lit, ok := e.(*ir.IntLit)
	if ok {
		_, ok = backends.Character(lit)
	}
	return ok
}

// scrutinyOf picks the type of the constants or characters among the cases, where that tells the same values apart.
func (p *printer) scrutinyOf(x *ir.Match) scrutiny {
	values, tag := caseValues(x), ir.WithoutWidening(x.Tag)
	allBelow := func(limit int64) bool {
		return !slices.ContainsFunc(values, func(e ir.Expr) bool { n, _ := ir.ConstInt(e); return n < 0 || n >= limit })
	}
	if i := slices.IndexFunc(values, func(e ir.Expr) bool { return namedCase(e) != nil }); i >= 0 {
		t := namedCase(values[i]).Const.Type
		fits := ir.IsNumber(t) && ir.Size(t) >= ir.Int.Size
		if fits && (ir.Identical(t, x.Tag.Type()) || allBelow(1<<31) && ir.Size(t) >= ir.Size(tag.Type())) {
			return scrutiny{t: t}
		}
	} else if slices.ContainsFunc(values, isCharacter) && allBelow(1<<7) &&
		!slices.ContainsFunc(values, func(e ir.Expr) bool { return !isLiteral(e) }) {
		return scrutiny{ir.UChar, ir.Size(tag.Type()) > 1}
	}
	return scrutiny{t: strict.TypeOf(x.Tag)}
}

func (p *printer) match(x *ir.Match, tail bool) {
	label, by := p.labelOf(x.Label), p.scrutinyOf(x)
	if label != "" {
		p.w.Line(label + "{")
		p.w.Indent()
	}
	hasDefault := len(x.Arms) > 0 && x.Arms[len(x.Arms)-1].Default
	covered := ir.CoversEnum(x)
	tail = tail && label == "" && (hasDefault || ir.IsVoid(p.function.Type.Result))
	if by.fallible {
		p.w.Line("match " + call("u8::try_from", p.natural(ir.WithoutWidening(x.Tag), alone).text).text + " {")
	} else {
		p.w.Line("match " + p.to(x.Tag, by.t, alone).text + " {")
	}
	p.w.Indent()
	for _, arm := range x.Arms {
		lineComments.Above(p.w, arm.Before)
		p.arm(p.pattern(arm, by)+" => ", arm.Body.Stmts, tail)
	}
	if hasDefault && covered {
		p.lints["unreachable_patterns"] = true
	} else if !hasDefault && !covered {
		p.w.Line("_ => {}")
	}
	p.w.Dedent()
	p.w.Line("}")
	if label != "" {
		p.w.Dedent()
		p.w.Line("}")
	}
}

// arm puts a single simple statement on the line of its pattern.
func (p *printer) arm(head string, body []ir.Stmt, tail bool) {
	if len(body) == 1 && p.macros.invoked[body[0]] == nil {
		switch x := body[0].(type) {
		case *ir.Return:
			if x.Value != nil && !ir.IsLongDouble(x.Value.Type()) {
				keyword := map[bool]string{false: "return "}[tail]
				p.w.Line(head + keyword + p.to(x.Value, p.function.Type.Result, coerced).text + ",")
				return
			}
		case *ir.Break:
			p.w.Line(head + strings.TrimSuffix(p.exit("break", x, x.Label), ";") + ",")
			return
		case *ir.ExprStmt:
			if _, assigns := x.X.(*ir.Assign); assigns || ir.IsVoid(x.X.Type()) {
				p.w.Line(head + p.effect(x.X) + ",")
				return
			}
		}
	}
	p.block(head, body, tail)
}

func (p *printer) isPattern(e ir.Expr, t ir.Type) bool {
	if ref := namedCase(e); ref != nil {
		return strict.Same(ref.Const.Type, t)
	}
	return !ir.MentionsConstant(e)
}

func (p *printer) pattern(arm *ir.Arm, by scrutiny) string {
	plain := !slices.ContainsFunc(arm.Cases, func(c *ir.Case) bool {
		return !p.isPattern(c.Low, by.t) || c.High != nil && !p.isPattern(c.High, by.t)
	})
	if arm.Default && (!plain || len(arm.Cases) == 0) {
		return "_"
	}
	if !plain {
		return p.guard(arm.Cases, by.t)
	}
	var alternatives []string
	for _, c := range arm.Cases {
		text := p.patternValue(c.Low, by.t)
		if c.High != nil {
			text += "..=" + p.patternValue(c.High, by.t)
		}
		alternatives = append(alternatives, text)
	}
	text := layout.Group(strings.Join(alternatives, layout.Fill+"| "))
	if by.fallible {
		text = "Ok(" + text + ")"
	}
	if arm.Default {
		p.lints["clippy::wildcard_in_or_patterns"] = true // the cases say what the default is meant for
		return text + " | _"
	}
	return text
}

func (p *printer) patternValue(e ir.Expr, t ir.Type) string {
	if ref := namedCase(e); ref != nil {
		return p.name(ref.Const)
	}
	lit, ok := e.(*ir.IntLit)
	if !ok {
		n, _ := ir.ConstInt(e)
		lit = ir.NewInt(e.Position(), e.Type(), n)
	}
	code, character := backends.Character(lit)
	switch {
	case character && t == ir.UChar:
		return byteLiteral(code)
	case character:
		return digits(lit).text + " /* " + byteLiteral(code)[1:] + " */"
	}
	return digits(lit).text
}

// guard tests cases that are expressions, which no pattern can be.
func (p *printer) guard(cases []*ir.Case, t ir.Type) string {
	name := p.ownName("n")
	var tests []string
	for _, c := range cases {
		if c.High == nil {
			tests = append(tests, binary(ir.Eq, atom(name), p.to(c.Low, t, inferred)).text)
		} else {
			tests = append(tests, "("+p.to(c.Low, t, alone).text+"..="+p.to(c.High, t, inferred).text+").contains(&"+
				name+")")
		}
	}
	return name + " if " + layout.Group(strings.Join(tests, layout.Fill+"|| "))
}
