package ada

import (
	"fmt"
	"xlate/backends/decls"
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// helperKey tells the overloads of a helper apart.
type helperKey struct {
	name string
	a, b *shape
	wide bool
}

// param is a parameter of a helper.
type param struct {
	name string
	t    string
}

// inlineFunction writes an expression function.
func (p *printer) inlineFunction(function string, params []param, result string, body value) {
	var list []string
	for _, parameter := range params {
		list = append(list, parameter.name+" : "+parameter.t)
	}
	p.Line("function " + function + layout.ListSep(" (", list, ";", ")") + " return " + result + " is" + layout.Space +
		"(" + body.bare() + ")" + aspects("Inline") + ";")
}

// overload declares one of the helpers of a name, where the types a and b are both known.
func (g *project) overload(function string, a, b ir.Type, wide bool, write func(p *printer, a, b ir.Type)) *item {
	key := helperKey{function, g.shapes.of(a), g.shapes.of(b), wide}
	if it := g.helpers[key]; it != nil {
		return it
	}
	return g.helper(key, decls.Later(g.homeOf(a), g.homeOf(b)), function, func(p *printer) {
		p.hide("X", "Y", "P", "N")
		write(p, plain(a), plain(b))
	})
}

func (g *project) conversionName(to ir.Type) string {
	if isVoidPointer(to) {
		return g.invent("To_Address")
	}
	return g.invent("To_" + g.word(plain(to)))
}

// reinterpreted gives the bits of v as another type of the same size.
func (p *printer) reinterpreted(v value, from, to ir.Type) value {
	function := p.conversionName(to)
	return call(p.use(p.overload(function, from, to, false, func(p *printer, from, to ir.Type) {
		p.with("Ada.Unchecked_Conversion")
		p.Line("function " + function + " is new" + layout.Hang +
			call("Ada.Unchecked_Conversion", name(p.typeName(from)), name(p.typeName(to))).text + ";")
	})), p.typed(v, from))
}

// wrapped converts an integer or a character to a type that may not hold it, by keeping its low bits.
func (p *printer) wrapped(v value, from, to ir.Type) value {
	if ir.Size(from) == ir.Size(to) {
		return p.reinterpreted(v, from, to)
	}
	function := p.conversionName(to)
	return call(p.use(p.overload(function, from, to, false, func(p *printer, from, to ir.Type) {
		x, middle := name("X"), ir.IntegerOfSize(ir.Size(to), false)
		switch {
		case isChar(from):
			x, middle = p.reinterpreted(x, from, ir.SChar), ir.SChar
		case ir.Size(to) > ir.Size(from):
			middle = ir.IntegerOfSize(ir.Size(to), ir.IsSigned(from))
			x = p.convert(x, from, middle)
		case ir.Size(from) > 8:
			wide := ir.UInt128
			p.operatorsOf(wide)
			x = call(p.typeName(middle),
				infix(p.convert(x, from, wide), "and", call(p.typeName(wide), name(p.typeName(middle)+"'Last"))))
		default:
			x = call(p.typeName(middle)+"'Mod", x)
		}
		p.inlineFunction(function, []param{{"X", p.typeName(from)}}, p.typeName(to), p.convert(x, middle, to))
	})), p.typed(v, from))
}

// signedBits declares and, or, xor or not for a signed type.
func (g *project) signedBits(op string, t ir.Type) *item {
	function := `"` + op + `"`
	return g.overload(function, t, t, false, func(p *printer, t, _ ir.Type) {
		unsigned := ir.Unsigned(ir.BasicOf(t))
		p.operatorsOf(unsigned)
		bits := func(operand string) value { return p.reinterpreted(name(operand), t, unsigned) }
		if op == "not" {
			p.inlineFunction(function, []param{{"X", p.typeName(t)}}, p.typeName(t),
				p.reinterpreted(bits("X").inverted(), unsigned, t))
		} else {
			p.inlineFunction(function, []param{{"X, Y", p.typeName(t)}}, p.typeName(t),
				p.reinterpreted(infix(bits("X"), op, bits("Y")), unsigned, t))
		}
	})
}

// shift declares a shift that, like the processor's, looks only at the low bits of its count. That of a
// narrow type gives what C's shift of an int leaves in it.
func (g *project) shift(op ir.Op, t ir.Type) *item {
	function := map[ir.Op]string{ir.Shl: "Shift_Left", ir.Shr: "Shift_Right"}[op]
	return g.overload(function, t, t, false, func(p *printer, t, _ ir.Type) {
		intrinsic, unsigned, bits := function, ir.Unsigned(ir.BasicOf(t)), 8*ir.Size(t)
		if op == ir.Shr && ir.IsSigned(t) {
			intrinsic += "_Arithmetic"
		}
		p.with("Interfaces")
		p.operatorsOf(ir.Int)
		x := name("X")
		if ir.IsSigned(t) {
			x = p.reinterpreted(x, t, unsigned)
		}
		count := call("Natural", name("N mod "+number(max(bits, 8*ir.Int.Size)).text))
		shifted := call(p.typeName(unsigned),
			call("Interfaces."+intrinsic, call("Interfaces.Unsigned_"+number(bits).text, x), count))
		p.inlineFunction(function, []param{{"X", p.typeName(t)}, {"N", p.typeName(ir.Int)}}, p.typeName(t),
			p.convert(shifted, unsigned, t))
	})
}

// signExtension declares the function that reduces a value to a signed bit-field of N bits.
func (g *project) signExtension(t ir.Type) *item {
	function := g.invent("Sign_Extended")
	return g.overload(function, t, t, false, func(p *printer, t, _ ir.Type) {
		p.operatorsOf(ir.Int)
		spare := infix(number(8*ir.Size(t)), "-", name("N"))
		body := call(p.use(p.shift(ir.Shr, t)), call(p.use(p.shift(ir.Shl, t)), name("X"), spare), spare)
		p.inlineFunction(function, []param{{"X", p.typeName(t)}, {"N", p.typeName(ir.Int)}}, p.typeName(t), body)
	})
}

func (g *project) stepsOf(t ir.Type) *item {
	return g.overload("Steps", t, t, false, func(p *printer, t, _ ir.Type) {
		count := value{text: "(Count => " + p.convert(name("N"), t, ir.Long).text + ")"}
		p.inlineFunction("Steps", []param{{"N", p.typeName(t)}}, p.runtimeName("Wide_Steps"), count)
	})
}

func (p *printer) stride(pointer ir.Type) value {
	p.operatorsOf(ir.Long)
	if ir.Size(ir.Elem(pointer)) == 0 {
		return number(0)
	}
	return infix(universal(p.typeName(ir.Elem(pointer))+"'Object_Size"), "/", number(8))
}

// stepping declares "+", "-" or Elem for a pointer type.
func (g *project) stepping(function string, t ir.Type, wide bool) *item {
	return g.overload(function, t, t, wide, func(p *printer, t, _ ir.Type) {
		count, countType := p.convert(name("N"), ir.Int, ir.Long), p.typeName(ir.Int)
		if wide {
			count, countType = name("N.Count"), p.runtimeName("Wide_Steps")
		}
		bytes := infix(count, "*", p.stride(t))
		if function == `"-"` {
			bytes = bytes.negated()
		}
		moved := call(p.runtimeName("Moved"), p.convert(name("P"), t, voidPointer), bytes)
		p.inlineFunction(function, []param{{"P", p.typeName(t)}, {"N", countType}}, p.typeName(t),
			p.convert(moved, voidPointer, t))
	})
}

func (g *project) distance(t ir.Type) *item {
	return g.overload(`"-"`, t, ir.DistanceType, false, func(p *printer, t, _ ir.Type) {
		bytes := call(p.runtimeName("Bytes_Between"), p.convert(name("Y"), t, voidPointer),
			p.convert(name("X"), t, voidPointer))
		if ir.Size(ir.Elem(t)) > 0 {
			bytes = infix(bytes, "/", p.stride(t))
		}
		p.inlineFunction(`"-"`, []param{{"X, Y", p.typeName(t)}}, p.typeName(ir.DistanceType),
			p.convert(bytes, ir.Long, ir.DistanceType))
	})
}

// ordering declares <, <=, > or >= for a pointer type.
func (g *project) ordering(op string, t ir.Type) *item {
	function := `"` + op + `"`
	return g.overload(function, t, t, false, func(p *printer, t, _ ir.Type) {
		p.operatorsOf(voidPointer)
		p.inlineFunction(function, []param{{"X, Y", p.typeName(t)}}, "Boolean",
			infix(p.convert(name("X"), t, voidPointer), op, p.convert(name("Y"), t, voidPointer)))
	})
}

// ignoring declares the procedure that drops a value.
func (g *project) ignoring(t ir.Type) *item {
	function := g.invent("Ignore")
	return g.overload(function, t, t, false, func(p *printer, t, _ ir.Type) {
		p.Line("procedure " + function + " (X : " + p.typeName(t) + ") is null;")
	})
}

// volatileView declares the function through whose result the object at an address is accessed as volatile.
func (g *project) volatileView(t ir.Type, misaligned bool) *item {
	prefix := "Volatile_"
	if misaligned {
		prefix = "Unaligned_Volatile_"
	}
	function := g.invent("As_" + prefix + g.word(plain(t)))
	return g.overload(function, t, t, false, func(p *printer, t, _ ir.Type) {
		holder, pointer := p.invent(prefix+p.word(t)), p.invent(prefix+p.word(t)+"_Ref")
		p.with("Ada.Unchecked_Conversion")
		p.hide("Value")
		member, end := "Value : "+p.typeName(t)+" with Volatile;", "end record;"
		if misaligned {
			member, end = "Value : "+p.typeName(t)+";", "end record with Volatile, Alignment => 1;"
		}
		p.Line(layout.Block("type "+holder+" is record", []string{member}, end))
		if misaligned {
			place := fmt.Sprintf("Value at 0 range 0 .. %d;", ir.Size(t)*8-1)
			p.Line(layout.Block("for "+holder+" use record", []string{place}, "end record;"))
		}
		p.Line("type " + pointer + " is access all " + holder + ";")
		p.Line("function " + function + " is new" + layout.Hang +
			call("Ada.Unchecked_Conversion", name(p.typeName(voidPointer)), name(pointer)).text + ";")
	})
}

// intrinsic imports one of gcc's built-in functions.
func (g *project) intrinsic(wish, external string, result ir.Type, params ...ir.Type) *item {
	function, sig := g.invent(wish), &ir.Signature{Result: result}
	for _, t := range params {
		sig.Params = append(sig.Params, ir.Param{Type: t})
	}
	return g.helper(external, g.runtime, function, func(p *printer) {
		p.Line(p.plainProfile(function, sig, p.names.Params(sig)) +
			aspects("Import", "Convention => Intrinsic", `External_Name => "`+external+`"`) + ";")
	})
}

func (p *printer) plainProfile(function string, sig *ir.Signature, names []string) string {
	return p.profile(function, sig, names, func(i int) string { return p.typeName(sig.Params[i].Type) }, p.typeName)
}
