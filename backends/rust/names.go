package rust

import (
	"slices"
	"strings"

	"xlate/naming"
	"xlate/semantic/ir"
)

var keywords = strings.Fields(`_ abstract as async await become box break const continue crate do dyn else enum extern
	false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self Self static
	struct super trait true try type typeof unsafe unsized use virtual where while yield`)

// libraryNames are what generated code spells without a path, or what a pattern would take for a variant.
var libraryNames = strings.Fields(`Option Some None Ok Err CStr LongDouble VaArg null null_mut zeroed transmute
	size_of align_of size_of_val c_void c_char c_schar c_uchar c_short c_ushort c_int c_uint c_long c_ulong c_longlong
	c_ulonglong c_float c_double`)

// cellType has its whole path, since many programs have a type of that name.
const cellType = "core::cell::Cell"

// primitives, and the roots of paths, clash only with types.
var typeNames = strings.Fields(`bool i8 u8 i16 u16 i32 u32 i64 u64 i128 u128 isize usize f32 f64 core std ` +
	runtimeModule)

var casing = naming.Casing{
	Types: naming.Camel, Constants: naming.UpperSnake, Statics: naming.UpperSnake, Others: naming.Snake,
}

func legalName(name string) string {
	name = naming.Identifier(name)
	if slices.Contains(keywords, name) {
		return name + "_"
	}
	return name
}

func (c *crate) assignNames() {
	roots := slices.Concat(typeNames, c.crateNames())
	for s := range c.program.Symbols {
		alias, _ := s.(*ir.Typedef)
		if _, isType := s.(ir.Type); isType && slices.Contains(roots, s.Info().Name) &&
			(alias == nil || alias.Name != primitive(alias)) {
			s.Info().Name += "_"
		}
	}
	moduleSuffix := ""
	if c.options.Namespace != "" { // the modules are private, so none may hide a type that the root exports
		moduleSuffix = "_h"
	}
	c.names = naming.Assign(c.program, naming.Options{
		ModuleSuffix:    moduleSuffix,
		Rules:           naming.Rules{Reserved: libraryNames, Legalize: legalName},
		Spaces:          naming.TypesAndValues,
		Casing:          c.options.Casing(casing),
		Renames:         c.options.Renames,
		ReservedModules: append(c.crateNames(), "core", "std", runtimeModule),
		ModuleName:      c.moduleName,
		Public:          func(s ir.Symbol) bool { f, ok := s.(*ir.Func); return ok && runsUnasked(f) },
		BlockScopes:     true, Shadowing: true, AliasesShare: c.program.Kind == ir.Executable,
		LocalsKeepClear: func(s ir.Symbol) bool { _, function := s.(*ir.Func); return !function },
	})
}

// moduleName avoids the files that Cargo and rustc give a meaning.
func (c *crate) moduleName(wish string) string {
	if c.options.NativeNames {
		wish = naming.Snake(wish)
	}
	if wish == "main" || wish == "lib" || wish == "mod" {
		return wish + "_c"
	}
	return wish
}

// isPublic tells whether other modules may name s. It follows naming, which keeps just those names apart.
func isPublic(s ir.Symbol) bool {
	info := s.Info()
	shown := info.Shared || info.System || info.Module != nil && info.Module.Header
	switch x := s.(type) {
	case *ir.Var:
		return shown || x.External
	case *ir.Func:
		return shown || x.External || runsUnasked(x)
	case *ir.Const:
		return shown || x.Enum != nil
	}
	return true
}

// packageName makes name one that Cargo accepts for a package and a binary.
func packageName(name string) string {
	parts := strings.Split(name, "-")
	for i, part := range parts {
		parts[i] = naming.Identifier("_" + part)[1:]
		if i == 0 {
			parts[i] = naming.Identifier(part)
		}
	}
	name = strings.Join(parts, "-")
	if slices.Contains([]string{"build", "deps", "examples", "incremental"}, name) {
		return name + "_"
	}
	return name
}

func crateName(name string) string { return strings.ReplaceAll(packageName(name), "-", "_") }

func runsUnasked(f *ir.Func) bool { return f.Constructor != 0 || f.Destructor != 0 }
