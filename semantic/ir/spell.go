package ir

import (
	"strconv"
	"strings"
)

// Spell writes a declaration of name, which may be empty, in C's syntax and with C's names, for messages.
func Spell(t Type, name string) string {
	switch x := t.(type) {
	case *Pointer:
		return Spell(x.Elem, pointerDeclarator(x, name))
	case *Qualified:
		if p, ok := x.Type.(*Pointer); ok {
			return Spell(p.Elem, pointerDeclarator(p, strings.TrimSpace(x.Quals.String()+" "+name)))
		}
		return x.Quals.String() + " " + Spell(x.Type, name)
	case *Array:
		bound := ""
		if x.Len >= 0 {
			bound = strconv.FormatInt(x.Len, 10)
		} else if x.Len == LenVariable {
			bound = "*"
		}
		return Spell(x.Elem, name+"["+bound+"]")
	case *Signature:
		var params []string
		for _, p := range x.Params {
			params = append(params, Spell(p.Type, p.Name))
		}
		if x.Variadic {
			params = append(params, "...")
		} else if len(params) == 0 && !x.Unprototyped {
			params = append(params, "void")
		}
		return Spell(x.Result, name+"("+strings.Join(params, ", ")+")")
	}
	return strings.TrimSpace(specifier(t) + " " + name)
}

func pointerDeclarator(p *Pointer, name string) string {
	switch p.Elem.(type) {
	case *Array, *Signature:
		return "(*" + name + ")"
	}
	return "*" + name
}

func specifier(t Type) string {
	tagged := func(keyword, name string, anonymous bool) string {
		if anonymous {
			return keyword + " {...}"
		}
		return keyword + " " + name
	}
	switch x := t.(type) {
	case *Basic:
		return x.Name
	case *Complex:
		return x.Elem.Name + " _Complex"
	case *Typedef:
		return x.Name
	case *Enum:
		return tagged("enum", x.Name, x.Anonymous)
	case *Record:
		if x.Union {
			return tagged("union", x.Name, x.Anonymous)
		}
		return tagged("struct", x.Name, x.Anonymous)
	}
	return "?"
}

// String gives C's spelling.
func (q Quals) String() string {
	var words []string
	for i, word := range []string{"const", "volatile", "_Atomic"} {
		if q&(1<<i) != 0 {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}
