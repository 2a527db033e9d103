package symtab

import (
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/support/diag"
)

// externalOf gives the linkage of an external function or variable, else nil.
func externalOf(s ir.Symbol) *ir.Linkage {
	if linkage := ir.LinkageOf(s); linkage != nil && linkage.External {
		return linkage
	}
	return nil
}

func isMain(f *ir.Func) bool { return f.External && f.Defined && f.Name == "main" }

// How well an entity speaks for its external name, from worst to best.
const (
	vagueImport = iota
	ownImport
	systemImport
	inlineDefinition
	weakDefinition
	tentativeDefinition
	strongDefinition
)

func authority(e *entity) int {
	linkage := externalOf(e.symbol)
	f, _ := e.symbol.(*ir.Func)
	v, _ := e.symbol.(*ir.Var)
	switch {
	case !linkage.Defined && (f != nil && f.Type.Unprototyped || v != nil && !ir.IsComplete(v.Type)):
		return vagueImport
	case !linkage.Defined && e.symbol.Info().System:
		return systemImport
	case !linkage.Defined:
		return ownImport
	case linkage.Weak:
		return weakDefinition
	case linkage.AliasOf != nil:
		return strongDefinition
	case f != nil && f.Inline:
		return inlineDefinition
	case v != nil && v.Init == nil:
		return tentativeDefinition
	}
	return strongDefinition
}

// linkExternals makes one class of each external name.
func (l *linker) linkExternals() {
	defined := map[string]bool{}
	for _, e := range l.entities {
		if linkage := externalOf(e.symbol); linkage != nil && linkage.Defined {
			defined[linkage.LinkName] = true
		}
	}
	type key struct {
		linkName, name string
		definer        *ir.Unit
	}
	classes := map[key]*class{}
	var order []*class
	for _, e := range l.entities {
		linkage := externalOf(e.symbol)
		if linkage == nil {
			continue
		}
		// Two imports may share an asm label and differ in type, as stat and stat64 do.
		k := key{linkName: linkage.LinkName}
		if l.definer != nil {
			k.definer = l.definer(e.unit, e.symbol)
			if k.definer == nil && linkage.Defined {
				undefine(e.symbol)
			}
		}
		if !defined[k.linkName] || l.definer != nil && k.definer == nil {
			k.name = e.symbol.Info().Name
		}
		if classes[k] == nil {
			order = append(order, group(classes, k))
		}
		classes[k].add(e)
	}
	for _, c := range order {
		c.promote(authority)
		if l.definer != nil {
			c.promote(l.isChosen)
		}
		kept := c.members[0]
		c.members = slices.DeleteFunc(c.members, func(e *entity) bool {
			if e == kept || l.agree(kept, e) {
				return false
			}
			new(class).add(e)
			return true
		})
	}
}

// undefine makes an import of a definition that an object which is not translated overrides.
func undefine(s ir.Symbol) {
	linkage := externalOf(s)
	*linkage = ir.Linkage{External: true, LinkName: linkage.LinkName}
	if f, ok := s.(*ir.Func); ok {
		f.Body, f.Params = nil, nil
	} else {
		s.(*ir.Var).Init = nil
	}
}

// isChosen ranks first the definition that the build's own link took.
func (l *linker) isChosen(e *entity) int {
	if externalOf(e.symbol).Defined && l.definer(e.unit, e.symbol) == e.unit {
		return 1
	}
	return 0
}

// agree tells whether other is the same function or variable as kept, and reports it when it is not.
func (l *linker) agree(kept, other *entity) bool {
	report := func(severity diag.Severity, text string) {
		l.diags.Add(diag.Diagnostic{
			Severity: severity, Pos: other.symbol.Info().Pos, Text: "'" + other.symbol.Info().Name + "' " + text,
			Notes: []diag.Note{{Pos: kept.symbol.Info().Pos, Text: "the other one is here"}},
		})
	}
	f, isFunc := kept.symbol.(*ir.Func)
	g, alsoFunc := other.symbol.(*ir.Func)
	switch {
	case isFunc != alsoFunc:
		// Like a linker, let a library's name pass where the program means something else by it.
		if !other.symbol.Info().System {
			report(diag.Error, "is a function in one file and a variable in another")
		}
		return false
	case l.definer != nil && authority(other) == strongDefinition: // a program overrides a shared library
	case authority(other) == strongDefinition && kept.home.Pos == other.home.Pos:
		report(diag.Error, "is defined twice, as several source files include this definition")
		return false
	case authority(other) == strongDefinition:
		report(diag.Error, "is defined twice")
		return false
	case authority(other) == tentativeDefinition:
		if l.definer == nil { // a build that links has shown that it means this
			report(diag.Warning, "is defined in several source files, and taken as one variable, as with -fcommon")
		}
		if a, b := kept.symbol.(*ir.Var), other.symbol.(*ir.Var); ir.Size(b.Type) > ir.Size(a.Type) {
			report(diag.Error, "is defined twice, with different sizes")
			return false
		}
	}
	linkage := externalOf(kept.symbol)
	if isFunc && !linkage.Defined {
		f.NoReturn = f.NoReturn || g.NoReturn
	}
	linkage.Hidden = linkage.Hidden || externalOf(other.symbol).Hidden
	linkage.Weak = linkage.Weak || !linkage.Defined && externalOf(other.symbol).Weak
	linkage.Interposes = !linkage.Hidden && (linkage.Interposes || linkage.Defined && authority(other) == systemImport)
	linkage.Exported = linkage.Interposes
	return true
}

// usesForeignCode tells whether the program refers to an import that no system header declares.
func (l *linker) usesForeignCode() bool {
	foreign := false
	for s := range l.program.Symbols {
		ir.SymbolUses(s, func(used ir.Symbol) {
			linkage := externalOf(used)
			foreign = foreign || linkage != nil && !linkage.Defined && !used.Info().System &&
				!strings.HasPrefix(linkage.LinkName, "__start_") && !strings.HasPrefix(linkage.LinkName, "__stop_")
		})
	}
	return foreign
}

// ExportDefinitions lets outside code use the program's external definitions. Link does so where the sources
// show the need; call it for a program that links to libraries that may call back by name.
// Those are part of its own link, so there visibility hides nothing.
func ExportDefinitions(p *ir.Program) {
	for s := range p.Symbols {
		if linkage := externalOf(s); linkage != nil && linkage.Defined && s != ir.Symbol(p.Main) {
			linkage.Exported = !linkage.Hidden || p.Kind != ir.Library && p.API == nil
		}
	}
}
