package bind

import (
	"cmp"
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/macro"
	"xlate/semantic/target"
	"xlate/support/source"
)

// nameInstances lets the instances of a variadic function overload it, where a client cannot call it otherwise.
func (b *binder) nameInstances() {
	families := map[string][]*ir.Func{}
	for s := range b.declared {
		if f, ok := s.(*ir.Func); ok && f.Origin == nil && slices.Contains(b.Variadics, nameInC(f)) {
			families[nameInC(f)] = append(families[nameInC(f)], f)
		}
	}
	for _, name := range b.Variadics {
		family := families[name]
		if !slices.ContainsFunc(family, func(f *ir.Func) bool { return f.Type.Variadic }) {
			b.warnf("bindings.variadics: the library has no variadic function %s", name)
		} else if b.language.FixedArguments && b.language.Has(target.Overloading) {
			for _, f := range family {
				f.Name, f.Overloads, f.Yields = name, family, false
			}
		}
	}
}

// markLatecomers makes the system's declarations yield if only what yields needs them.
func (b *binder) markLatecomers() {
	settled := map[ir.Symbol]bool{}
	for s := range b.declared {
		if !s.Info().Yields {
			settled[s] = true
		}
	}
	reach(settled)
	for s := range b.program.System.Symbols {
		s.Info().Yields = s.Info().Yields || !settled[s] && s.Info().Origin == nil
	}
}

func (b *binder) stripPrefixes() {
	b.program.Binding.Prefixes = b.StripPrefixes
	for _, prefix := range b.StripPrefixes {
		used := false
		for s := range b.declared {
			used = used || strings.HasPrefix(s.Info().Name, prefix)
		}
		if !used {
			b.warnf("bindings.strip_prefixes: no name starts with %q", prefix)
		}
	}
}

// mergeModules makes one module of all headers, in the order in which C reads them. A language without cyclic
// interfaces does not pass on what a module imports either, so only thus does one name reach the whole library.
func (b *binder) mergeModules() {
	p := b.program
	whole := &ir.Module{Name: b.Namespace, Header: true}
	unread, included := map[*source.File]*ir.Module{}, map[*source.File]bool{}
	var headers, others []*ir.Module
	for _, m := range p.Modules {
		if m.File == nil {
			others = append(others, m)
			continue
		}
		unread[m.File], headers = m, append(headers, m)
		for _, d := range m.Decls {
			if d.Include != nil {
				included[d.Include.File] = true
			}
		}
	}
	var read func(file *source.File)
	read = func(file *source.File) {
		m := unread[file]
		if m == nil {
			return
		}
		delete(unread, file)
		for _, d := range m.Decls {
			whole.Decls = append(whole.Decls, d)
			if d.Include != nil {
				read(d.Include.File)
			}
		}
	}
	for _, outermost := range []bool{true, false} {
		for _, m := range headers {
			if included[m.File] != outermost {
				whole.File = cmp.Or(whole.File, m.File)
				read(m.File)
			}
		}
	}
	p.Modules, p.Binding.Namespace = slices.Concat(others, []*ir.Module{whole}), whole
	for s := range b.declared {
		if home := s.Info().Module; home != nil && home.File != nil {
			s.Info().Module = whole
		}
	}
}

// importAliases makes an import of each other name for an exported function. Unlike a function that forwards, that
// links even where the library lacks the function, as long as nothing calls it.
func (b *binder) importAliases() {
	for _, v := range b.verdicts {
		for _, s := range v.Symbols {
			alias, ok := s.(*ir.Func)
			if !ok || v.Rule != macro.Alias || !alias.Yields {
				continue
			}
			ir.EachNode(func(call *ir.Call) {
				if f := call.Callee(); f != nil && !f.Defined {
					alias.Linkage, alias.Body, alias.Params, alias.Inline = f.Linkage, nil, nil, false
				}
			}, alias.Body)
		}
	}
}
