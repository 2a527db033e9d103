package parse

import (
	"cmp"
	"slices"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// externals is what a unit says of its functions and variables for the linker, until its end settles it.
type externals struct {
	aliases       []alias
	weakNames     []weakName
	externalNames map[string]string    // from #pragma redefine_extname
	visibility    map[ir.Symbol]string // of those that an attribute or a pragma speaks for
}

// alias is another name for a function or variable that the same unit defines.
type alias struct {
	symbol ir.Symbol
	target string
	pos    source.Pos
}

// weakName is a #pragma weak, which may also make the name an alias.
type weakName struct {
	name, target string
	pos          source.Pos
}

func link(linkage *ir.Linkage, name string, external bool) {
	linkage.External = external
	if external {
		linkage.LinkName = name
	}
}

// relink adds what a declaration of a function or a static variable tells the linker.
func (c *checker) relink(s ir.Symbol, d *declarator) {
	linkage := ir.LinkageOf(s)
	c.traitsOf[s] = d.inherited(c.traitsOf[s])
	c.require(d.section == "" || linkage.Section == "" || d.section == linkage.Section, d.name,
		"an earlier declaration names another section")
	linkage.Section, linkage.Kept = cmp.Or(d.section, linkage.Section), linkage.Kept || d.used
	if d.weakRef {
		c.require(d.alias != "", d.name, "'weakref' needs the name of what it refers to")
		linkage.External, linkage.LinkName, linkage.Weak = true, d.alias, true
		return
	}
	c.require(linkage.External || !d.weak, d.name, "only an external name can be weak")
	if d.alias != "" {
		c.aliases = append(c.aliases, alias{s, d.alias, c.pos(d.name)})
	}
	if linkage.External {
		linkage.LinkName = cmp.Or(d.linkName, c.externalNames[linkage.LinkName], linkage.LinkName)
		linkage.Weak = linkage.Weak || d.weak
		c.visibility[s] = cmp.Or(d.visibility, c.visibility[s], c.modeAt(d.name).visibility)
	}
}

// settleLinkage applies what may stand anywhere in a unit.
func (c *checker) settleLinkage() {
	byName := map[string]ir.Symbol{}
	for name, s := range c.linked {
		if linkage := ir.LinkageOf(s); linkage.Defined || byName[cmp.Or(linkage.LinkName, name)] == nil {
			byName[cmp.Or(linkage.LinkName, name)] = s
		}
	}
	for _, weak := range c.weakNames {
		c.makeWeak(weak, byName[weak.target])
	}
	targets := map[ir.Symbol]string{}
	for _, a := range c.aliases {
		targets[a.symbol] = a.target
	}
	for _, a := range c.aliases {
		target := byName[a.target]
		for range c.aliases { // an alias may name another, but not in a circle
			if next, again := targets[target]; again {
				target = byName[next]
			}
		}
		c.defineAlias(a, target)
	}
	for s, visibility := range c.visibility {
		linkage := ir.LinkageOf(s)
		linkage.Hidden = visibility == "hidden" || visibility == "internal" ||
			visibility == "" && c.options.Hidden && linkage.Defined
	}
}

func (c *checker) makeWeak(weak weakName, target ir.Symbol) {
	s := c.linked[weak.name]
	if s == nil && target != nil {
		info := ir.SymbolInfo{Name: weak.name, Pos: weak.pos}
		switch x := target.(type) {
		case *ir.Func:
			s = &ir.Func{SymbolInfo: info, Type: x.Type}
		case *ir.Var:
			s = &ir.Var{SymbolInfo: info, Type: x.Type, Storage: ir.Global}
		}
		link(ir.LinkageOf(s), weak.name, true)
		c.visibility[s] = ""
	}
	if s == nil {
		return
	}
	ir.LinkageOf(s).Weak = ir.LinkageOf(s).External
	if weak.target != "" {
		c.aliases = append(c.aliases, alias{s, weak.target, weak.pos})
	}
}

func (c *checker) defineAlias(a alias, target ir.Symbol) {
	linkage := ir.LinkageOf(a.symbol)
	if linkage.AliasOf != nil && linkage.AliasOf == target {
		return
	}
	_, isFunc := a.symbol.(*ir.Func)
	_, alsoFunc := target.(*ir.Func)
	v, _ := a.symbol.(*ir.Var)
	if target == nil || !ir.LinkageOf(target).Defined || ir.LinkageOf(target).AliasOf != nil || isFunc != alsoFunc ||
		linkage.Defined && (v == nil || v.Init != nil) {
		c.diags.Errorf(a.pos, "this file must define '%s', as what '%s' is declared to be, and must not define '%[2]s'",
			a.target, a.symbol.Info().Name)
		return
	}
	if f, ok := a.symbol.(*ir.Func); ok && f.Type.Unprototyped {
		f.Type = target.(*ir.Func).Type
	}
	linkage.Defined, linkage.AliasOf = true, target
	a.symbol.Info().Pos, a.symbol.Info().System = a.pos, false
	at := slices.IndexFunc(c.out.Decls, func(d *ir.Decl) bool {
		return d.Symbol == a.symbol && d.Pos.File == a.pos.File
	})
	if known, declared := c.homes[a.symbol]; declared {
		known.decl.Defines = false
	}
	if at >= 0 {
		c.out.Decls[at].Defines = true
	} else {
		c.out.Decls = append(c.out.Decls, &ir.Decl{Pos: c.homes[target].decl.Pos, Symbol: a.symbol, Defines: true})
	}
}
