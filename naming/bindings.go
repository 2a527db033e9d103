package naming

import (
	"cmp"
	"strings"

	"xlate/semantic/ir"
)

// binding is what is particular to the names in bindings, which clients rely on.
type binding struct {
	prefixes []string
	words    bool              // a clash gets a word. That changes names, so it comes only with other such choices
	lateUses map[ir.Symbol]int // the uses in what yields, which must not decide a clash
}

func newBinding(p *ir.Program, options Options) binding {
	if p.Kind != ir.Bindings {
		return binding{}
	}
	b := binding{prefixes: p.Binding.Prefixes, lateUses: map[ir.Symbol]int{}}
	b.words = len(b.prefixes) > 0 || options.Casing.Types != nil || options.Casing.Others != nil
	for s := range p.Symbols {
		if s.Info().Yields {
			ir.SymbolUses(s, func(used ir.Symbol) { b.lateUses[used]++ })
		}
	}
	return b
}

// UnitName gives the name of a unit that is not the namespace itself, such as a runtime.
func UnitName(p *ir.Program, plain string) string {
	if p.Binding.Namespace == nil {
		return plain
	}
	return p.Binding.Namespace.Name + "_" + plain
}

// stripped gives the name of one of the library's declarations without the longest prefix that leaves a name.
func (b binding) stripped(s ir.Symbol) string {
	info := s.Info()
	name := cmp.Or(info.Written, info.Name)
	if info.System || info.Module == nil {
		return name
	}
	for _, prefix := range b.prefixes {
		if rest := strings.TrimPrefix(info.Name, prefix); rest != "" && !isDigit(rest[0]) && len(rest) < len(name) {
			name = rest
		}
	}
	return name
}

// rank orders the symbols that want one name, where nothing weightier does.
func (b binding) rank(s ir.Symbol) int {
	rank := max(s.Info().Uses-b.lateUses[s], 0)
	if b.words && s.Info().Origin == nil && !isType(s) && !s.Info().System {
		rank += rankNoMacro
	}
	return rank
}

// word gives the suffix that says what kind of thing s is, or "" where clashes get numbers.
func (n *Names) word(s ir.Symbol) string {
	if !n.bound.words {
		return ""
	}
	word := "var"
	switch x := s.(type) {
	case *ir.Record:
		word = map[bool]string{false: "struct", true: "union"}[x.Union]
	case *ir.Enum:
		word = "enum"
	case *ir.Typedef:
		word = "type"
	case *ir.Const:
		word = "const"
	case *ir.Field:
		word = "field"
	case *ir.Func:
		word = map[bool]string{false: "func", true: "macro"}[x.Origin != nil]
	case *ir.Var:
		if x.Storage == ir.Parameter {
			word = "arg"
		}
	}
	if name := n.wish(s); name == strings.ToUpper(name) && len(name) > 1 {
		word = strings.ToUpper(word)
	}
	// The casing decides whether an underscore stands between two words.
	return n.options.Casing.Apply(s, "x_"+word)[len("x"):]
}

// claimInTurn names the symbols that yield only once all others have their names.
func (n *Names) claimInTurn(scope *Scope, requests []Request) {
	var first, late []Request
	for _, r := range requests {
		if r.Key.(ir.Symbol).Info().Yields {
			late = append(late, r)
		} else {
			first = append(first, r)
		}
	}
	n.claim(scope, first)
	n.claim(scope, late)
}
