package symtab

import (
	"cmp"
	"strconv"
	"strings"

	"xlate/semantic/ir"
)

// nameAnonymous names each anonymous type after its first use, and each anonymous member after its kind.
func nameAnonymous(p *ir.Program) {
	for s := range p.Symbols {
		if typedef, ok := s.(*ir.Typedef); ok && typedef.Origin == nil {
			if named, ok := typedef.Type.(ir.Symbol); ok && named.Info().Name == "" {
				named.Info().Name, named.Info().Invented = typedef.Name, false
			}
		}
	}
	for s := range p.Symbols {
		switch x := s.(type) {
		case *ir.Record:
			if x.Name != "" {
				nameFields(x)
			}
		case *ir.Typedef:
			nameAfter(x.Type, x.Name)
		case *ir.Var:
			nameAfter(x.Type, x.Name)
		case *ir.Func:
			nameInFunction(x)
		}
	}
	for s := range p.Symbols {
		switch x := s.(type) {
		case *ir.Record:
			nameAfter(x, "anonymous")
		case *ir.Enum:
			nameAfter(x, commonPrefix(x.Members))
		}
	}
}

func nameInFunction(f *ir.Func) {
	nameAfter(f.Type, f.Name)
	for i, param := range f.Params {
		if param.Name == "" {
			param.Name, param.Invented = "arg"+strconv.Itoa(i+1), true
		}
	}
	for body := range ir.Roots(f) {
		ir.Walk(body, func(n ir.Node) bool {
			if d, ok := n.(*ir.Declare); ok {
				nameAfter(d.Var.Type, d.Var.Name)
			}
			return true
		})
	}
}

// nameAfter names the nameless types that t spells after the thing that has that type.
func nameAfter(t ir.Type, user string) {
	ir.TypeUses(t, func(s ir.Symbol, _ bool) {
		info := s.Info()
		if info.Name != "" {
			return
		}
		switch x := s.(type) {
		case *ir.Enum:
			info.Name, info.Invented = user+"_enum", true
		case *ir.Record:
			info.Name, info.Invented = user+"_"+keyword(x), true
			nameFields(x)
		}
	})
}

func keyword(r *ir.Record) string {
	if r.Union {
		return "union"
	}
	return "struct"
}

func nameFields(r *ir.Record) {
	counts := map[string]int{}
	for _, field := range r.Fields {
		user := r.Name + "_" + field.Name
		if field.Name == "" {
			name := "padding"
			if inner := ir.RecordOf(field.Type); inner != nil {
				name = "anon_" + keyword(inner)
			}
			counts[name]++
			if counts[name] > 1 {
				name += strconv.Itoa(counts[name])
			}
			field.Name, field.Invented, user = name, true, r.Name
		}
		nameAfter(field.Type, user)
	}
}

// commonPrefix gives the words that all enumerators start with, or else the first one's name.
func commonPrefix(members []*ir.Const) string {
	if len(members) == 0 {
		return "anonymous"
	}
	prefix := members[0].Name
	for _, member := range members[1:] {
		for prefix != "" && !strings.HasPrefix(member.Name, prefix+"_") {
			prefix = prefix[:max(strings.LastIndexByte(prefix, '_'), 0)]
		}
	}
	return cmp.Or(prefix, members[0].Name)
}
