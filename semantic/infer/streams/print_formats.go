package streams

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"xlate/semantic/ir"
)

// printConversion matches the conversions of printf that a PrintItem can stand for.
var printConversion = regexp.MustCompile(
	`^%([-0+ #]*)([1-9]\d{0,3}|\*)?(\.\*|\.\d{0,3})?(hh|h|ll|l|z|j|t)?([diuxXocspaAeEfFgG])`)

// printout collects the items of one call.
type printout []*ir.PrintItem

// itemsOf gives what a call that writes to a standard stream writes, or says why it cannot.
func itemsOf(call *ir.Call) (items []*ir.PrintItem, obstacle string) {
	var out printout
	name, args := call.Callee().Name, call.Args
	fits := true
	switch name {
	case "fprintf":
		obstacle = out.format(args[1], args[2:])
	case "printf":
		obstacle = out.format(args[0], args[1:])
	case "puts", "fputs":
		fits = out.value(&ir.PrintItem{Verb: 's', Precision: -1}, args[0], "s")
		if name == "puts" {
			out.text("\n")
		}
	default:
		fits = out.value(&ir.PrintItem{Verb: 'c', Precision: -1}, args[0], "c")
	}
	if !fits {
		obstacle = "has an argument of the wrong type"
	}
	return out, obstacle
}

func (p *printout) text(text string) {
	if n := len(*p); n > 0 && (*p)[n-1].Value == nil {
		(*p)[n-1].Text += text
	} else if text != "" {
		*p = append(*p, &ir.PrintItem{Text: text, Precision: -1})
	}
}

func (p *printout) format(format ir.Expr, args []ir.Expr) (obstacle string) {
	rest, ok := ir.LiteralText(format)
	if !ok {
		return "has a format that is not a string literal"
	}
	for rest != "" {
		if i := strings.IndexByte(rest+"%", '%'); i > 0 {
			p.text(rest[:i])
			rest = rest[i:]
			continue
		}
		if after, escaped := strings.CutPrefix(rest, "%%"); escaped {
			p.text("%")
			rest = after
			continue
		}
		m := printConversion.FindStringSubmatch(rest)
		if m == nil {
			end := strings.IndexAny(rest+"n", "diouxXeEfFgGaAcspnm")
			return "has the conversion " + strconv.Quote(rest[:min(end+1, len(rest))])
		}
		item := itemFor(m)
		if m[2] == "*" {
			item.GivenWidth, args = takeInt(args)
		}
		if m[3] == ".*" {
			item.GivenPrecision, args = takeInt(args)
		}
		if len(args) == 0 || !p.value(item, args[0], m[4]+m[5]) {
			return "has no argument of the type that " + m[0] + " needs"
		}
		rest, args = rest[len(m[0]):], args[1:]
	}
	if len(args) > 0 {
		return "has more arguments than conversions"
	}
	return ""
}

// takeInt gives the argument for a *, and those after it. None are left if it is no int.
func takeInt(args []ir.Expr) (number ir.Expr, rest []ir.Expr) {
	if len(args) == 0 || !ir.IsInteger(args[0].Type()) || ir.Size(args[0].Type()) != ir.Size(ir.Int) {
		return nil, nil
	}
	return ir.Convert(args[0], ir.Int), args[1:]
}

// itemFor makes an item, without its value, from the parts of a conversion.
func itemFor(m []string) *ir.PrintItem {
	item := &ir.PrintItem{Verb: m[5][0], Precision: -1, Left: strings.Contains(m[1], "-")}
	item.Width, _ = strconv.Atoi(m[2])
	if m[3] != "" && m[3] != ".*" {
		item.Precision, _ = strconv.Atoi(m[3][1:])
	}
	is := func(verbs string) bool { return strings.Contains(verbs, m[5]) }
	for _, mark := range m[1] {
		if mark == '#' && !is("diucs") || (mark == '+' || mark == ' ') && !is("uxXocs") {
			item.Marks += string(mark)
		}
	}
	padsWithZeros := !is("sc") && (!is("diuxXo") || item.Precision < 0)
	item.ZeroPad = strings.Contains(m[1], "0") && !item.Left && padsWithZeros
	if is("uxXo") && m[2] != "*" && item.Marks == "" && item.Precision >= max(item.Width, 1) {
		item.Width, item.Precision, item.ZeroPad, item.Left = item.Precision, -1, true, false
	}
	if item.Verb == 'i' || item.Verb == 'u' {
		item.Verb = 'd'
	}
	return item
}

// value adds item for arg, and tells whether that has the type for spec: a length and a conversion letter.
func (p *printout) value(item *ir.PrintItem, arg ir.Expr, spec string) bool {
	t, length := arg.Type(), spec[:len(spec)-1]
	switch item.Verb {
	case 's':
		if text, literal := ir.LiteralText(arg); literal && spec == "s" && item.Width == 0 && item.IsPlain() {
			p.text(text)
			return true
		}
		if length != "" || !ir.IsPointer(t) || ir.IsFuncPointer(t) {
			return false
		}
		item.Value = arg
		if elem := ir.BasicOf(ir.Elem(t)); elem != ir.Char && elem != ir.CharUnsigned {
			item.Value = ir.Convert(arg, ir.PointerTo(ir.Qualify(ir.PlainChar, ir.QualConst)))
		}
	case 'p':
		if length != "" || !ir.IsPointer(t) {
			return false
		}
		item.Value = ir.Convert(arg, ir.PointerTo(ir.Qualify(ir.Void, ir.QualConst)))
	case 'a', 'A', 'e', 'E', 'f', 'F', 'g', 'G':
		if ir.BasicOf(t) != ir.Double || length != "" && length != "l" {
			return false
		}
		item.Value = arg
	case 'c':
		if length != "" || !ir.IsInteger(t) {
			return false
		}
		if lit, ok := arg.(*ir.IntLit); ok && item.Width == 0 && item.IsPlain() && byte(lit.Value) != 0 {
			p.text(string([]byte{byte(lit.Value)}))
			return true
		}
		item.Value = ir.Convert(arg, ir.UChar)
	default:
		size := sizeForLength(length)
		if !ir.IsInteger(t) || ir.Size(t) < size || ir.Size(t) > 8 {
			return false
		}
		signed := strings.ContainsAny(spec, "di")
		item.Value = arg
		if ir.Size(t) != size || ir.IsSigned(t) != signed {
			item.Value = ir.Convert(arg, ir.IntegerOfSize(size, signed))
		}
	}
	*p = append(*p, item)
	return true
}

// sizeForLength gives the size of the integer that a length in a conversion stands for.
func sizeForLength(length string) int64 {
	return cmp.Or(map[string]int64{"hh": 1, "h": 2, "": 4, "ll": 8, "j": 8}[length], ir.Long.Size)
}
