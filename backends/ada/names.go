package ada

import (
	"slices"
	"strings"

	"xlate/backends"
	"xlate/naming"
	"xlate/semantic/ir"
)

var keywords = strings.Fields(`abort abs abstract accept access aliased all and array at begin body case constant
	declare delay delta digits do else elsif end entry exception exit for function generic goto if in interface is
	limited loop mod new not null of or others out overriding package parallel pragma private procedure protected
	raise range record rem renames requeue return reverse select separate some subtype synchronized tagged task
	terminate then type until use when while with xor`)

// alwaysNeeded are the predefined names that printed code may use anywhere.
var alwaysNeeded = strings.Fields(`Ada Standard Boolean True False Integer`)

// predefined names are directly visible everywhere, so they hide what a use clause would show.
var predefined = strings.Fields(`Natural Positive Short_Short_Integer Short_Integer Long_Integer
	Long_Long_Integer Long_Long_Long_Integer Short_Float Float Long_Float Long_Long_Float Character Wide_Character
	Wide_Wide_Character String Wide_String Wide_Wide_String Duration ASCII Constraint_Error Program_Error
	Storage_Error Tasking_Error Numeric_Error System Interfaces GNAT`)

// libraryUnits are the other names that GNAT's own library takes.
var libraryUnits = strings.Fields(`Calendar Direct_IO IO_Exceptions Machine_Code Sequential_IO Text_IO
	Unchecked_Conversion Unchecked_Deallocation Ada_Main`)

const (
	runtimeName = "C_Runtime"
	startName   = "C_Start"
)

// legal makes an Ada identifier, in which an underscore stands only between two letters or digits.
func legal(name string) string {
	name = naming.Identifier(name)
	if name[0] != '_' && name[len(name)-1] != '_' && !strings.Contains(name, "__") {
		return name
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' })
	if len(words) == 0 {
		return "underscore"
	}
	return naming.Identifier(strings.Join(words, "_"))
}

var casing = naming.Casing{Types: naming.Mixed, Constants: naming.Mixed, Statics: naming.Mixed, Others: naming.Mixed}

// capitalised gives a name in the manner of Ada's packages: Zlib_H.
func capitalised(name string) string {
	words := strings.Split(legal(name), "_")
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "_")
}

func (g *project) assignNames() {
	g.separateEqualOverloads()
	reserved := slices.Concat(keywords, alwaysNeeded, runtimeNames(g.prints), []string{runtimeName})
	options := naming.Options{
		Rules:           naming.Rules{IgnoreCase: true, Reserved: reserved, Legalize: legal},
		Casing:          g.options.Casing(casing),
		Renames:         g.options.Renames,
		ReservedModules: slices.Concat(predefined, libraryUnits, []string{startName}),
		ModuleName:      capitalised,
		BlockScopes:     true, Shadowing: true, Overloads: true, FieldsHide: true,
		Public: func(s ir.Symbol) bool { return g.shownConstants[s] || backends.IsShown(s) },
	}
	if g.program.Kind != ir.Bindings { // whose names their users have written down
		options.SecondName = func(s ir.Symbol, name string) string { return name + "_" + naming.Role(s) }
		options.Qualifies = true
	}
	g.names = naming.Assign(g.program, options)
	g.unitNames = map[string]bool{}
	for _, name := range predefined {
		g.unitNames[strings.ToLower(name)] = true
	}
	for _, m := range g.program.Modules {
		g.unitNames[strings.ToLower(g.names.Of(m))] = true
	}
}

// separateEqualOverloads takes out of each group of overloads those whose parameters differ in C but not in Ada.
func (g *project) separateEqualOverloads() {
	for f := range g.program.Funcs {
		if len(f.Overloads) == 0 || f.Overloads[0] != f {
			continue
		}
		var kept []*ir.Func
		seen := map[*shape]bool{}
		for _, overload := range f.Overloads {
			profile := &ir.Signature{Result: ir.Void, Params: overload.Type.Params}
			if key := g.shapes.of(profile); !seen[key] {
				seen[key], kept = true, append(kept, overload)
			}
			overload.Overloads = nil
		}
		for _, overload := range kept {
			overload.Overloads = kept
		}
	}
}

// invent gives a name like wish that nothing in the program has; the same wish gives the same name.
func (g *project) invent(wish string) string {
	type invented string
	return g.names.Claim(invented(wish), wish)
}

// mainName names the main procedure.
func (g *project) mainName() string {
	scope := naming.NewScope(naming.Rules{
		IgnoreCase: true, Reserved: slices.Concat(keywords, alwaysNeeded, libraryUnits),
	})
	scope.Reserve(runtimeName, startName)
	name := capitalised(g.options.Name)
	for !scope.Free(name) || g.unitNames[strings.ToLower(name)] {
		name += "_Main"
	}
	return name
}
