package safety

import (
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/libc"
)

// safeImports have effects, or look up a table behind a test of their own.
var safeImports = strings.Fields(`abort exit _exit _Exit putchar getchar tolower toupper rand srand random srandom
	clock abs labs llabs malloc calloc isatty getpid getppid getuid geteuid sleep usleep __errno_location`)

// IsSafeImport tells whether f is a function of the C library that is sound for every argument.
func IsSafeImport(f *ir.Func) bool {
	row := libc.Of(f)
	return row != nil && (slices.Contains(safeImports, f.LinkName) || row.Traits == 0 && computesWithFloats(f.Type))
}

// takesOnlyConstants tells whether x asks the C library for the time, or hands it string literals that it only reads.
func takesOnlyConstants(x *ir.Call) bool {
	if libc.OfCall(x) == nil || len(x.Args) != len(x.Signature().Params) || len(x.Args) == 0 {
		return false
	}
	switch x.Callee().LinkName {
	case "time", "fflush":
		return ir.IsNullPointer(x.Args[0])
	case "puts", "remove", "rename", "unlink":
		return !slices.ContainsFunc(x.Args, func(arg ir.Expr) bool {
			first, ok := ir.WithoutPointerCasts(arg).(*ir.Decay)
			return !ok || !ir.IsNode[*ir.StringLit](first.X)
		})
	}
	return false
}

func computesWithFloats(s *ir.Signature) bool {
	isPlain := func(t ir.Type) bool { return ir.IsInteger(t) || ir.IsFloat(t) && !ir.IsLongDouble(t) }
	return len(s.Params) > 0 && ir.IsFloat(s.Params[0].Type) && isPlain(s.Result) &&
		!slices.ContainsFunc(s.Params, func(p ir.Param) bool { return !isPlain(p.Type) })
}
