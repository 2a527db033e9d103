package presence

import (
	"reflect"

	"xlate/semantic/ir"
	"xlate/support/logic"
)

// shareMacroNames gives a macro's name back to each of its forms that no combination has beside another of that name.
func shareMacroNames(p *ir.Program) {
	type family struct {
		macro *ir.Macro
		kind  reflect.Type
	}
	taken := map[family]logic.Set{}
	var renamed []ir.Symbol
	for symbol := range p.Symbols {
		info := symbol.Info()
		if info.Origin == nil || info.When == logic.None || ir.LinkageOrNone(symbol).Exported {
			continue
		}
		key := family{info.Origin, reflect.TypeOf(symbol)}
		if info.Name != info.Origin.Name {
			renamed = append(renamed, symbol)
		} else if when, ok := taken[key]; ok {
			taken[key] = when.Or(info.When)
		} else {
			taken[key] = info.When
		}
	}
	for _, symbol := range renamed {
		info := symbol.Info()
		key := family{info.Origin, reflect.TypeOf(symbol)}
		if when, ok := taken[key]; ok && !when.Meets(info.When) {
			info.Name, taken[key] = info.Origin.Name, when.Or(info.When)
		}
	}
}
