package pascal

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/semantic/platform"
)

var radixPrefixes = map[int]string{2: "%", 8: "&", 16: "$"}

func isGraphic(code byte) bool { return code >= ' ' && code < 0x7f }

// piece is the most characters that one literal gets, so that lines can break between them.
const piece = 64

// text spells bytes as a string.
func text(bytes string) value {
	var parts []string
	for rest := bytes; ; {
		n := len(rest)
		if n > piece {
			n = strings.IndexByte(rest[:piece], '\n') + 1
			if n == 0 {
				n = strings.LastIndexByte(rest[:piece], ' ') + 1
			}
			if n < piece/4 {
				n = piece
			}
		}
		for len(shortText(rest[:n])) > piece+piece/4 { // codes take more room than characters
			n = n * 3 / 4
		}
		parts, rest = append(parts, shortText(rest[:n])), rest[n:]
		if rest == "" {
			break
		}
	}
	if len(parts) == 1 {
		return atom(parts[0])
	}
	return value{text: layout.Group(strings.Join(parts, layout.Fill+"+ ")), prec: precSum}
}

func shortText(bytes string) string {
	var out strings.Builder
	open := false
	for _, code := range []byte(bytes) {
		if isGraphic(code) != open {
			open = !open
			out.WriteByte('\'')
		}
		switch {
		case !open:
			out.WriteString("#" + strconv.Itoa(int(code)))
		case code == '\'':
			out.WriteString("''")
		default:
			out.WriteByte(code)
		}
	}
	if open {
		out.WriteByte('\'')
	} else if bytes == "" {
		return "''"
	}
	return out.String()
}

// integer spells a literal as C did, at a type that holds its value.
func (p *printer) integer(x *ir.IntLit, t ir.Type) value {
	code, character := backends.Character(x)
	base, digits := backends.Radix(x)
	v := atom(radixPrefixes[base] + digits)
	switch {
	case ir.IsBool(t):
		return atom(map[bool]string{false: "False", true: "True"}[x.Value != 0])
	case ir.ClosedEnum(t) != nil:
		return exactly(atom(p.nameOf(ir.ClosedEnum(t).MemberAt(x.Value))), t)
	case isChar(t):
		return exactly(atom(shortText(string([]byte{byte(x.Value)}))), t)
	case character && isGraphic(code):
		v = call(p.system("Ord"), shortText(string(rune(code))))
	case x.Value == math.MinInt64 && ir.IsSigned(x.T):
		v = call(p.system("Low"), "Int64")
	case backends.IsNegative(x):
		v = v.prefixed("-")
	case x.Value < 0 || x.Value > math.MaxInt32 && ir.Size(t) >= 8 && !ir.IsSigned(t):
		v = exactly(call("UInt64", v.text), ir.UInt64)
	}
	if isHuge(t) {
		return p.toHuge(v, ir.IntegerOfSize(8, ir.IsSigned(x.T)), t)
	}
	return v
}

// float spells a literal without its type, which the compiler would take to be Extended.
func (p *printer) float(x *ir.FloatLit) value {
	var v value
	switch {
	case math.IsNaN(x.Value):
		return call(p.runtimeName("NotANumber"))
	case math.IsInf(x.Value, 0) && x.Exact == nil:
		v = call(p.runtimeName("Infinity"))
	case x.Exact == nil && roundedTo(extended(x), x.T).Cmp(big.NewFloat(math.Abs(x.Value))) != 0:
		// Rounding by way of Extended would land on a neighbour.
		v = atom(strconv.FormatFloat(math.Abs(x.Value), 'e', 20, 64))
	case !ir.Platform.IsX86() && math.Abs(x.Value) <= 0x1p-1022 && x.Value != 0:
		// There the compiler can misread one that is nearly halfway between two subnormals.
		v = atom(strconv.FormatFloat(math.Abs(x.Value), 'e', 20, 64))
	default:
		v = atom(x.Decimal())
	}
	if math.Signbit(x.Value) {
		return v.prefixed("-")
	}
	return v
}

func (p *printer) typedFloat(x *ir.FloatLit) value {
	v := p.float(x)
	finite := !math.IsNaN(x.Value) && !math.IsInf(x.Value, 0)
	if ir.BasicOf(x.T) == ir.Double && (!finite || extended(x).Cmp(big.NewFloat(math.Abs(x.Value))) == 0) {
		return v
	}
	return exactly(call(p.typeName(ir.BasicOf(x.T)), v.text), x.T)
}

// widest gives the format in which the compiler reads and folds constants.
func widest() platform.FloatFormat {
	if ir.Platform.IsX86() {
		return platform.Extended
	}
	return platform.Double
}

// extended gives the magnitude that the compiler reads from a finite literal.
func extended(x *ir.FloatLit) *big.Float {
	v, _, _ := big.ParseFloat(x.Decimal(), 10, widest().Precision, big.ToNearestEven)
	return v
}

func roundedTo(v *big.Float, t ir.Type) *big.Float {
	if ir.BasicOf(t) == ir.Float {
		single, _ := v.Float32()
		return big.NewFloat(float64(single))
	}
	double, _ := v.Float64()
	return big.NewFloat(double)
}

// foldedFloat gives a literal for an operation on constants that the compiler, which folds it in Extended,
// might round differently; else nil.
func foldedFloat(x *ir.Binary) *ir.FloatLit {
	want, constant := ir.ConstFloat(x)
	if !constant || ir.BasicOf(x.T) == ir.LongDouble || want.IsInf() {
		return nil
	}
	a, _ := ir.ConstFloat(x.X)
	b, _ := ir.ConstFloat(x.Y)
	wide := &ir.Binary{
		ExprInfo: ir.At(x.Pos, ir.LongDouble), Op: x.Op, X: &ir.FloatLit{
			ExprInfo: ir.At(x.Pos, ir.LongDouble), Exact: a,
		}, Y: &ir.FloatLit{ExprInfo: ir.At(x.Pos, ir.LongDouble), Exact: b},
	}
	if got, ok := ir.ConstFloat(wide); ok && want.Sign() != 0 && roundedTo(got, x.T).Cmp(want) == 0 {
		return nil
	}
	lit := &ir.FloatLit{ExprInfo: x.ExprInfo}
	lit.Value, _ = want.Float64()
	return lit
}

// isNarrowText tells whether e is a string, or a constant for one, of single bytes.
func isNarrowText(e ir.Expr) bool {
	return ir.TextOf(e) != nil && ir.Size(ir.Elem(e.Type())) == 1
}

func (p *printer) narrowText(e ir.Expr) value {
	if ref, named := e.(*ir.ConstRef); named {
		return atom(p.nameOf(ref.Const))
	}
	lit := ir.TextOf(e)
	if lit.Pieces == nil {
		return text(lit.Value)
	}
	pieces := make([]string, len(lit.Pieces))
	for i, each := range lit.Pieces {
		pieces[i] = p.narrowText(each).text
	}
	return value{text: layout.Group(strings.Join(pieces, layout.Fill+"+ ")), prec: precSum}
}

// textPointer gives the address of a string as a t.
func (p *printer) textPointer(e ir.Expr, t ir.Type) value {
	if isNarrowText(e) {
		return p.convert(exactly(call("PChar", p.narrowText(e).text), charPointer), charPointer, t)
	}
	lit := ir.TextOf(e)
	it := &item{Home: p.item.Home, Section: constSection, Name: p.names.Claim(lit, "wide_text")}
	if p.helpers[lit] == nil {
		p.helpers[lit], it.Home.Helpers = it, append(it.Home.Helpers, it)
		p.fill(it, func(p *printer) {
			p.Line(it.Name + ": " + p.definition(lit.T) + " =" + layout.Hang + p.staticValue(lit, lit.T) + ";")
		})
	}
	return exactly(call(p.typeName(t), "@"+p.use(p.helpers[lit])), t)
}
