package safety

import "xlate/semantic/ir"

var safeImports = map[string]bool{"abort": true, "exit": true, "_exit": true, "_Exit": true, "putchar": true}

// IsSafeImport tells whether f is a function of the C library that is sound for every argument.
func IsSafeImport(f *ir.Func) bool { return f.System && !f.Defined && safeImports[f.LinkName] }
