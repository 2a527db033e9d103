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
	// tag is set where t is a byte and some cases are not. They test the tag again.
	tag ir.Expr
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

// isByte tells whether a case can be a pattern of type u8, whichever sign the tag has.
func isByte(e ir.Expr) bool {
	n, _ := ir.ConstInt(e)
	ref := namedCase(e)
	return n >= 0 && n < 1<<7 && (isLiteral(e) || ref != nil && strict.Same(ref.Const.Type, ir.UChar))
}

// scrutinyOf picks the type of the constants or characters among the cases, where that tells the same values apart.
func scrutinyOf(x *ir.Match) scrutiny {
	values, tag := caseValues(x), ir.WithoutWidening(x.Tag)
	if slices.ContainsFunc(values, ir.IsCharacter) {
		bytes := scrutiny{t: ir.UChar, fallible: ir.Size(tag.Type()) > 1}
		others := len(slices.DeleteFunc(slices.Clone(values), isByte))
		if others > 0 {
			bytes.tag = x.Tag
		}
		if others == 0 || 2*others < len(values) && !ir.HasEffects(tag) && ir.IsLvalue(tag) {
			return bytes
		}
	}
	if i := slices.IndexFunc(values, func(e ir.Expr) bool { return namedCase(e) != nil }); i >= 0 {
		t := namedCase(values[i]).Const.Type
		isLarge := func(e ir.Expr) bool { n, _ := ir.ConstInt(e); return n < 0 || n >= 1<<31 }
		isBeyond := func(e ir.Expr) bool { return !ir.KeepsConstant(e, t) }
		wide := ir.IsNumber(t) && ir.Size(t) >= ir.Int.Size
		widens := wide && ir.Size(t) >= ir.Size(tag.Type()) && !slices.ContainsFunc(values, isLarge)
		if widens || wide && ir.Identical(t, x.Tag.Type()) ||
			strict.Same(t, tag.Type()) && !slices.ContainsFunc(values, isBeyond) {
			return scrutiny{t: t}
		}
	}
	return scrutiny{t: strict.TypeOf(x.Tag)}
}

func (p *printer) match(x *ir.Match, tail bool) {
	label, by := p.labelOf(x.Label), scrutinyOf(x)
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
	fits := func(e ir.Expr) bool { return p.isPattern(e, by.t) && (by.tag == nil || isByte(e)) }
	plain := !slices.ContainsFunc(arm.Cases, func(c *ir.Case) bool {
		return !fits(c.Low) || c.High != nil && !fits(c.High)
	})
	if arm.Default && (!plain || len(arm.Cases) == 0) {
		return "_"
	}
	if !plain && by.tag != nil {
		return "_ if " + p.condition(isAmong(by.tag, arm.Cases))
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

// isAmong gives a test of the tag, to be printed, whose nodes it shares with the match.
func isAmong(tag ir.Expr, cases []*ir.Case) (test ir.Expr) {
	for _, c := range cases {
		next := ir.NewBinary(ir.Eq, tag, c.Low)
		if c.High != nil {
			next = ir.NewBinary(ir.LogicalAnd, ir.NewBinary(ir.Ge, tag, c.Low), ir.NewBinary(ir.Le, tag, c.High))
		}
		if test != nil {
			next = ir.NewBinary(ir.LogicalOr, test, next)
		}
		test = next
	}
	return test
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
