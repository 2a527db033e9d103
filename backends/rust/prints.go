package rust

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// canPrint leaves out floating values, since Rust spells NaN in its own way.
func canPrint(item *ir.PrintItem) bool {
	switch {
	case item.Value == nil:
		return utf8.ValidString(item.Text) && !strings.ContainsFunc(item.Text, func(r rune) bool {
			return r >= utf8.RuneSelf && !unicode.IsPrint(r)
		})
	case item.Verb == 's' || item.Verb == 'c':
		return item.Width == 0 && item.Precision < 0
	}
	return item.Verb != 'f' && item.Precision < 0
}

// print writes strings and characters as bytes, which need not be UTF-8, and all else through a format.
func (p *printer) print(s *ir.Print) {
	var format string
	var args []string
	flush := func() {
		name := "print!"
		if line, ends := strings.CutSuffix(format, "\n"); ends {
			name, format = "println!", line
		} else if format == "" {
			return
		}
		if format != "" {
			args = append([]string{p.quoted("", format)}, args...)
		}
		p.w.Line(call(name, args...).text + ";")
		format, args = "", nil
	}
	for _, item := range s.Items {
		switch {
		case item.Value == nil:
			format += strings.NewReplacer("{", "{{", "}", "}}").Replace(item.Text)
		case item.Verb == 'c':
			flush()
			p.w.Line(call(p.crt(partPrint, "print_byte"), p.to(item.Value, ir.UChar, coerced).text).text + ";")
		case item.Verb == 's':
			flush()
			p.w.Line(call(p.crt(partPrint, "print_str"),
				p.to(item.Value, ir.PointerTo(ir.Qualify(ir.Char, ir.QualConst)), coerced).text).text + ";")
		default:
			number, name := ir.WithoutWidening(item.Value), ""
			ref, named := number.(*ir.VarRef)
			if named && p.canBorrow(ref) && !ir.IsVolatile(ref) && strict.RaisedAlign(ref.Var) == 0 {
				name = p.name(ref.Var)
			} else {
				args = append(args, p.copied(number, alone).text)
			}
			format += "{" + name + formatSpec(item) + "}"
		}
	}
	flush()
}

func formatSpec(item *ir.PrintItem) (spec string) {
	switch {
	case item.Width == 0:
	case item.Left:
		spec = "<" + strconv.Itoa(item.Width)
	case item.ZeroPad:
		spec = "0" + strconv.Itoa(item.Width)
	default:
		spec = strconv.Itoa(item.Width)
	}
	if item.Verb != 'd' {
		spec += string(rune(item.Verb))
	}
	if spec == "" {
		return ""
	}
	return ":" + spec
}
