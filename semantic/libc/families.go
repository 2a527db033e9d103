package libc

import (
	"slices"

	"xlate/semantic/ir"
)

// The functions below tell what the rows are too coarse for.

func calls(call *ir.Call, names ...string) bool {
	return OfCall(call) != nil && slices.Contains(names, call.Callee().Name)
}

// IsFree tells whether call is one of free.
func IsFree(call *ir.Call) bool { return calls(call, "free") }

// IsBlockOperation tells whether call sets or copies just as many bytes as its third argument says.
func IsBlockOperation(call *ir.Call) bool { return calls(call, "memset", "memcpy", "memmove") }

// Clears tells whether call sets bytes to zero.
func Clears(call *ir.Call) bool { return calls(call, "memset") && ir.IsZero(call.Args[1]) }

// ScansIntoList tells whether call stores through the pointers in a va_list.
func ScansIntoList(call *ir.Call) bool { return calls(call, "vscanf", "vfscanf", "vsscanf") }

// GivesUnsetMemory tells whether compilers know that the memory which f gives has no value.
func GivesUnsetMemory(f *ir.Func) bool {
	return !f.Defined && slices.Contains([]string{"malloc", "aligned_alloc", "memalign", "valloc"}, f.LinkName)
}

// Resumes tells whether f is one of the functions, other than setjmp, that gcc knows to return more than once.
func Resumes(f *ir.Func) bool {
	return !f.Defined && slices.Contains([]string{"getcontext", "swapcontext", "vfork", "savectx"}, f.LinkName)
}
