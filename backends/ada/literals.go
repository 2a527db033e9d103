package ada

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

var characterNames = map[byte]string{0: "nul", '\n': "LF", '\t': "HT", '\r': "CR"}

func isGraphic(code byte) bool { return code >= ' ' && code < 0x7f }

func (p *printer) character(code byte) value {
	switch {
	case isGraphic(code):
		return universal("'" + string(rune(code)) + "'")
	case characterNames[code] != "":
		return name(p.runtimeName(characterNames[code]))
	}
	return call(p.typeName(ir.Char)+"'Val", number(int64(code)))
}

// integer spells n, which the integer type t holds.
func (p *printer) integer(n *big.Int, t ir.Type) value {
	switch {
	case ir.IsBool(t):
		return name(map[bool]string{false: "False", true: "True"}[n.Sign() != 0])
	case ir.ClosedEnum(t) != nil:
		return name(p.nameOf(ir.ClosedEnum(t).MemberAt(n.Int64())))
	case isChar(t):
		return p.character(byte(n.Int64()))
	case n.Sign() < 0:
		p.operatorsOf(t)
		return universal(new(big.Int).Neg(n).String()).negated()
	}
	return universal(n.String())
}

// literal spells x as C did, at a type that holds its value.
func (p *printer) literal(x *ir.IntLit, t ir.Type) value {
	n, _ := ir.ConstBig(x)
	code, character := backends.Character(x)
	switch base, digits := backends.Radix(x); {
	case !isNumber(t):
	case character && (isGraphic(code) || code != 0 && characterNames[code] != ""):
		position := call(p.typeName(ir.Char)+"'Pos", p.character(code))
		position.loose = true
		return position
	case base != 10:
		return universal(fmt.Sprintf("%d#%s#", base, strings.ToUpper(digits)))
	}
	return p.integer(n, t)
}

func (p *printer) float(x *ir.FloatLit) value {
	var v value
	switch {
	case math.IsNaN(x.Value):
		return p.convert(name(p.runtimeName("Not_A_Number")), ir.Double, x.T)
	case math.IsInf(x.Value, 0) && x.Exact == nil:
		v = p.convert(name(p.runtimeName("Infinity")), ir.Double, x.T)
	case x.IsLargest():
		v = name(p.typeName(x.T) + "'Last")
	default:
		v = universal(strings.Replace(decimalAbove(x), "e", "E", 1))
	}
	if math.Signbit(x.Value) {
		p.operatorsOf(x.T)
		return v.negated()
	}
	return v
}

// decimalAbove spells the magnitude of a literal. GNAT rounds a subnormal one towards zero, so that must not lie
// below its value.
func decimalAbove(x *ir.FloatLit) string {
	value, _ := ir.ConstFloat(x)
	format := ir.FormatOf(x.T)
	bits := value.MantExp(nil) - format.Smallest
	if value.Sign() == 0 || bits >= int(format.Precision) {
		return x.Decimal()
	}
	above := new(big.Float).SetPrec(2 * format.Precision).Abs(value)
	written, _, err := big.ParseFloat(x.Decimal(), 10, above.Prec(), big.ToZero)
	if err == nil && written.Cmp(above) >= 0 {
		return x.Decimal()
	}
	quarterStep := new(big.Float).SetMantExp(big.NewFloat(0.25), format.Smallest)
	return above.Add(above, quarterStep).Text('e', bits/3+2)
}

func (p *printer) null(t ir.Type) value {
	switch {
	case isVoidPointer(t):
		return name(p.runtimeName("Null_Address"))
	case p.isCString(t):
		return name(p.runtimeName("Null_Ptr"))
	}
	return universal("null")
}

// piece is the most characters that one literal gets, so that lines can break between them.
const piece = 56

// isPlainText tells whether one literal of Ada's spells the string.
func isPlainText(text string) bool {
	return len(text) <= piece && !slices.ContainsFunc([]byte(text), func(code byte) bool { return !isGraphic(code) })
}

// text spells bytes as a char_Array.
func (p *printer) text(bytes string) value {
	var parts []string
	for rest := bytes; rest != ""; {
		n := 0
		for n < len(rest) && isGraphic(rest[n]) && n <= piece {
			n++
		}
		if n > piece {
			n = strings.LastIndexByte(rest[:piece], ' ') + 1
			if n < piece/2 {
				n = piece
			}
		}
		if n == 0 {
			parts, rest = append(parts, p.character(rest[0]).text), rest[1:]
		} else {
			parts, rest = append(parts, `"`+strings.ReplaceAll(rest[:n], `"`, `""`)+`"`), rest[n:]
		}
	}
	if len(parts) == 0 || len(parts) == 1 && parts[0][0] != '"' {
		parts = append([]string{`""`}, parts...)
	}
	return p.concatenation(parts...)
}

// textValue spells a string as the value of an array.
func (p *printer) textValue(lit *ir.StringLit, array *ir.Array) value {
	if !isChar(array.Elem) {
		list := &ir.InitList{ExprInfo: ir.At(lit.Pos, array)}
		for i, code := range backends.Elements(lit) {
			element := p.constants.Literal(
				&ir.Cast{ExprInfo: ir.At(lit.Pos, array.Elem), X: ir.NewInt(lit.Pos, ir.UInt64, int64(code))}, p.mode)
			list.Elems = append(list.Elems, &ir.InitElem{Index: int64(i), Value: element})
		}
		return p.aggregate(list)
	}
	const spelledNuls = 3
	missing := array.Len - int64(len(lit.Value))
	switch {
	case lit.Value == "":
		return p.zero(array)
	case missing <= spelledNuls:
		return p.text(lit.Value + strings.Repeat("\x00", int(missing)))
	}
	v := p.text(lit.Value)
	v.text += fmt.Sprintf("%s& (1 .. %d => %s)", layout.Fill, missing, p.character(0).text)
	return v
}

// textObject names an array that holds a string for as long as the program runs, or spells a literal that GNAT
// keeps for that long.
func (p *printer) textObject(e ir.Expr) value {
	lit, literal := e.(*ir.StringLit)
	switch {
	case !literal:
		return p.expr(e)
	case lit.Pieces != nil:
		return p.terminated(lit)
	case isChar(ir.Elem(lit.T)):
		return p.text(lit.Value + "\x00")
	}
	wish := p.names.Claim(lit, "Wide_Text")
	return name(p.use(p.helper(lit, p.item.Home, wish, func(p *printer) {
		p.Line(wish + " : aliased constant " + p.indication(lit.T) + " :=" + layout.Hang + p.expr(lit).text + ";")
	})))
}

func (p *printer) textPointer(e ir.Expr, t ir.Type) value {
	if elem := ir.Elem(e.Type()); isChar(elem) {
		return p.convert(call(p.runtimeName("C_Str"), p.textObject(e)), charPointer, t)
	}
	return p.convert(name(p.textObject(e).text+"'Address"), voidPointer, t)
}

func findPieces(program *ir.Program) map[*ir.Const]bool {
	pieces := map[*ir.Const]bool{}
	program.Walk(func(n ir.Node) {
		if lit, ok := n.(*ir.StringLit); ok {
			for _, each := range lit.Pieces {
				if ref, named := each.(*ir.ConstRef); named {
					pieces[ref.Const] = true
				}
			}
		}
	})
	return pieces
}

// unterminated spells the characters of a string.
func (p *printer) unterminated(e ir.Expr) value {
	lit := ir.TextOf(e)
	if ref, named := e.(*ir.ConstRef); named && p.pieces[ref.Const] {
		return name(p.nameOf(ref.Const))
	}
	if lit.Pieces == nil {
		return p.text(lit.Value)
	}
	parts := make([]string, len(lit.Pieces))
	for i, each := range lit.Pieces {
		parts[i] = p.unterminated(each).text
	}
	return p.concatenation(parts...)
}

func (p *printer) terminated(e ir.Expr) value {
	return p.concatenation(p.unterminated(e).text, p.character(0).text)
}

func (p *printer) concatenation(parts ...string) value {
	p.runtimeName("char_Array")
	return value{text: layout.Group(strings.Join(parts, layout.Fill+"& ")), prec: precSum, loose: true}
}
