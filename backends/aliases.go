package backends

import "xlate/semantic/ir"

// Aliases gives the functions that are exported as further names of each function.
func Aliases(p *ir.Program) map[*ir.Func][]*ir.Func {
	aliases := map[*ir.Func][]*ir.Func{}
	for f := range p.Funcs {
		if target, ok := f.AliasOf.(*ir.Func); ok {
			aliases[target] = append(aliases[target], f)
		}
	}
	return aliases
}

// AliasOptions gives the options that make the linker put each alias at the address of its target.
func AliasOptions(p *ir.Program) (options []string) {
	for f := range p.Funcs {
		if target, ok := f.AliasOf.(*ir.Func); ok {
			options = append(options, "-Wl,--defsym="+f.LinkName+"="+target.LinkName)
		}
	}
	return options
}
