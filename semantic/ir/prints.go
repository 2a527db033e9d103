package ir

import (
	"fmt"
	"strings"
	"unicode"

	"xlate/support/source"
)

// Print writes to one of C's standard streams with the target's own statements, byte for byte as printf would.
type Print struct {
	StmtInfo
	Errors bool // to standard error
	Items  []*PrintItem
}

// PrintItem is literal Text, or a Value in one of printf's formats. Once lowered, the Value has no effects unless
// the target prints at once.
type PrintItem struct {
	Text  string
	Value Expr // already of the type that the format's length asks for
	// Verb is printf's letter, but 'd' takes any integer by its type's sign. 'c' takes a UChar.
	Verb      byte
	Width     int
	Precision int // -1 when not given
	// GivenWidth and GivenPrecision are the Int arguments for a * in the format, or nil.
	GivenWidth, GivenPrecision Expr
	Left, ZeroPad              bool
	Marks                      string // the flags '+', ' ' and '#'
}

// Position gives the place of the value, if there is one.
func (p *PrintItem) Position() source.Pos {
	if p.Value == nil {
		return source.Pos{}
	}
	return p.Value.Position()
}

// IsPlain tells whether the format has nothing but its Verb and perhaps a Width.
func (p *PrintItem) IsPlain() bool {
	return p.Precision < 0 && p.GivenWidth == nil && p.GivenPrecision == nil && !p.Left && !p.ZeroPad && p.Marks == ""
}

// Conversion spells the format as printf has it, without a length.
func (p *PrintItem) Conversion() string {
	text := "%" + p.Marks
	if p.Left {
		text += "-"
	}
	if p.ZeroPad {
		text += "0"
	}
	if p.GivenWidth != nil {
		text += "*"
	} else if p.Width > 0 {
		text += fmt.Sprint(p.Width)
	}
	if p.GivenPrecision != nil {
		text += ".*"
	} else if p.Precision >= 0 {
		text += fmt.Sprint(".", p.Precision)
	}
	if p.Verb == 'd' && !IsSigned(p.Value.Type()) {
		return text + "u"
	}
	return text + string(rune(p.Verb))
}

// Operands gives the places of the values of s, in the order of printf's arguments.
func (s *Print) Operands() (slots []*Expr) {
	for _, item := range s.Items {
		for _, slot := range []*Expr{&item.GivenWidth, &item.GivenPrecision, &item.Value} {
			if *slot != nil {
				slots = append(slots, slot)
			}
		}
	}
	return slots
}

// FailedAssertion describes the call that assert makes when its test fails, as "file:line: function: test", in ASCII.
func FailedAssertion(call *Call) (text string, ok bool) {
	f := call.Callee()
	if f == nil || f.Defined || f.Name != "__assert_fail" || len(call.Args) != 4 {
		return "", false
	}
	test, hasTest := LiteralText(call.Args[0])
	file, hasFile := LiteralText(call.Args[1])
	line, hasLine := ConstInt(call.Args[2])
	function, hasFunction := LiteralText(call.Args[3])
	ok = hasTest && hasFile && hasLine && hasFunction && !strings.Contains(file+function, ":")
	ok = ok && !strings.ContainsFunc(file+function+test, func(r rune) bool { return r > unicode.MaxASCII })
	return fmt.Sprintf("%s:%d: %s: %s", file, line, function, test), ok
}

// IsBoundedText tells whether the pointer e is the start of characters whose extent is known, and which may be
// borrowed as a whole: a literal, a local array, or a choice between literals.
func IsBoundedText(e Expr) bool {
	if decay, ok := WithoutPointerCasts(e).(*Decay); ok {
		if ref, ok := decay.X.(*VarRef); ok {
			elem := Elem(ref.T)
			return ref.Var.Storage == Automatic && IsNumber(elem) && Size(elem) == 1 && !IsVolatile(ref)
		}
	}
	return isLiteralText(e)
}

func isLiteralText(e Expr) bool {
	switch x := WithoutPointerCasts(e).(type) {
	case *Decay:
		lit := TextOf(x.X)
		if lit == nil {
			return false
		}
		text, narrow := LiteralText(&Decay{X: lit})
		return narrow && text == lit.Value
	case *Conditional:
		return isLiteralText(x.Then) && isLiteralText(x.Else)
	}
	return false
}
