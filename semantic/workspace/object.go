// Package workspace links a whole build as the linker did, and divides the one program that results into parts.
//
// It finds which objects each product takes, and which definition each name means there (resolve.go). A name that means
// the same in every product becomes a direct reference; any other stays for the target's linker to find (plan.go).
// Objects then form parts that use each other without cycles (parts.go), and after lowering each declaration is given
// to a part that all its users can reach (place.go).
package workspace

import (
	"xlate/semantic/ir"
)

// Strength says which of several definitions of a name the linker takes.
type Strength uint8

// The strengths, from the least.
const (
	Inline Strength = iota // in a header, so every unit that uses it has it
	Weak
	Common
	Strong
)

// Definition is a name that an object offers.
type Definition struct {
	Strength Strength
	Hidden   bool
}

// Object is what the linker sees of one object file.
type Object struct {
	Name    string   // a wish for the name of a part
	Unit    *ir.Unit // nil if it is not translated
	Kept    *ir.Kept // nil if it is
	Defines map[string]Definition
	// Needs holds the names that it uses. Those that are false are weak, and draw no member from an archive.
	Needs map[string]bool
}

// Describe gives the object that a compiler makes of a unit. With common, tentative definitions yield, as under
// -fcommon.
func Describe(unit *ir.Unit, common bool) *Object {
	o := &Object{Unit: unit, Defines: map[string]Definition{}, Needs: map[string]bool{}}
	reached := map[ir.Symbol]bool{}
	var reach func(s ir.Symbol)
	reach = func(s ir.Symbol) {
		if v, ok := s.(*ir.Var); ok && v.Cleanup != nil {
			s = v.Cleanup
		}
		linkage := ir.LinkageOf(s)
		if linkage == nil || reached[s] {
			return
		}
		reached[s] = true
		if linkage.External && !linkage.Defined {
			o.Needs[linkage.LinkName] = !linkage.Weak
		}
		ir.SymbolUses(s, reach)
	}
	for _, d := range unit.Decls {
		linkage := ir.LinkageOf(d.Symbol)
		if linkage == nil || !d.Defines || !linkage.Defined {
			continue
		}
		if linkage.External {
			o.Defines[linkage.LinkName] = Definition{strengthOf(d.Symbol, unit, common), linkage.Hidden}
		}
		if isRoot(d.Symbol, unit) {
			reach(d.Symbol)
		}
	}
	return o
}

func strengthOf(s ir.Symbol, unit *ir.Unit, common bool) Strength {
	v, _ := s.(*ir.Var)
	switch linkage := ir.LinkageOf(s); {
	case linkage.Weak:
		return Weak
	case isHeaderInline(s, unit):
		return Inline
	case common && v != nil && v.Init == nil && linkage.AliasOf == nil:
		return Common
	}
	return Strong
}

func isHeaderInline(s ir.Symbol, unit *ir.Unit) bool {
	f, ok := s.(*ir.Func)
	return ok && f.Inline && f.Pos.File != unit.Main
}

// isRoot tells whether a definition is compiled even if its unit never uses it.
func isRoot(s ir.Symbol, unit *ir.Unit) bool {
	f, _ := s.(*ir.Func)
	linkage := ir.LinkageOf(s)
	return linkage.External && !isHeaderInline(s, unit) || linkage.IsPlaced() ||
		f != nil && f.Constructor+f.Destructor > 0
}
