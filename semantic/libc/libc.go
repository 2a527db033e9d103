// Package libc says what the functions of the C library do with their arguments and what they give. It describes
// the contract of C and POSIX, for valid calls. A function that it does not list may do anything.
package libc

import (
	"math"
	"regexp"

	"xlate/semantic/ir"
)

// Function is one row of the table. Do not change it.
type Function struct {
	Params []Param
	Rest   Param // each argument in the place of "..."
	Result Pointer
	Traits Traits
}

// Param says what a function does with one argument. The zero Param is a plain value.
type Param struct {
	Use Use
	// Bytes lists the parameters whose product bounds the bytes that are touched.
	Bytes []int
	// Stores is the pointer that the function puts in the memory that the argument points to.
	Stores Pointer
	// Passes lists, for a function that is called back, the parameters whose pointers it is handed, in its order.
	Passes []int
}

// Use is a set of things that a function does with a pointer.
type Use uint16

// The uses. With none of Keeps, Frees and CallsBack, the pointer is borrowed for the call, but see Function.Result
// and Param.Stores.
const (
	Reads     Use = 1 << iota
	Writes        // some or all of the memory, or none if the call fails
	Keeps         // the library may use it after the call
	Frees         // unless the call fails
	CallsBack     // it is a function, called during the call or, with Keeps, at any later time
	Text          // reading stops at a terminator
	Single        // only one object of the type that it points to is touched
	MayBeNull
	Handle // it points to an object of the library's, such as a FILE
	Format // it says what the arguments after it are
	Deep   // the pointers in that memory are used in the same way, as in a va_list
)

// Has tells whether the parameter has any of the uses.
func (p Param) Has(use Use) bool { return p.Use&use != 0 }

// Pointer says where a pointer that a function gives or stores comes from.
type Pointer struct {
	Origin    Origin
	Argument  int // for IntoArgument, Contents and Reallocated
	MayBeNull bool
	// Bytes lists, for Fresh and Reallocated, the parameters whose product is the size.
	Bytes []int
}

// Origin is a source of pointers.
type Origin uint8

// The origins.
const (
	NoPointer    Origin = iota
	Fresh               // a new allocation, which the caller frees
	Reallocated         // Fresh, with the contents of Argument's memory
	IntoArgument        // somewhere in the object that Argument points to
	Contents            // any pointer that lies in Argument's memory
	Library             // the library owns it, and a later call may change it
	Anywhere            // any pointer that the library has been given to keep, or its own
)

// Traits is a set of things that a function does besides using its arguments.
type Traits uint16

// The traits. Any function may set errno.
const (
	ReadsState   Traits = 1 << iota // the result depends on the library's own memory, such as the environment
	ChangesState                    // it changes the library's own memory, or asks the system something
	// Outside says that it works on files, descriptors or processes, waits, or reads a stream, and so may meet the
	// standard streams, or depend on their buffers, without being handed one.
	Outside
	Stdin        // it reads standard input
	Stdout       // it writes standard output
	ReadsErrno   // it shows errno, or gives its address
	Allocates    // it may call malloc or free, which the program may have replaced
	RunsHandlers // it may call the functions that the library has been given to keep
	NoReturn
	ReturnsTwice
)

// Is tells whether the function has any of the traits.
func (f *Function) Is(traits Traits) bool { return f.Traits&traits != 0 }

// Uses tells whether any parameter has any of the uses.
func (f *Function) Uses(use Use) bool {
	for _, p := range f.Params {
		if p.Has(use) {
			return true
		}
	}
	return f.Rest.Has(use)
}

// Of gives the row for f, or nil if f is nil, is the program's own or is not listed.
func Of(f *ir.Func) *Function {
	if f == nil || f.Defined || f.Weak || !f.System {
		return nil
	}
	return table()[f.Name]
}

// OfCall gives the row for the function that call names, or nil, also if the call lacks an argument.
func OfCall(call *ir.Call) *Function {
	f := Of(call.Callee())
	if f == nil || len(call.Args) < len(f.Params) {
		return nil
	}
	return f
}

var storesCount = regexp.MustCompile(`%[^%a-zA-Z]*[hlLqjztZ]*n`)

// Argument says what a call of f does with its argument at this index.
func (f *Function) Argument(call *ir.Call, index int) Param {
	if index < len(f.Params) {
		return f.Params[index]
	}
	rest, last := f.Rest, len(f.Params)-1
	if rest.Has(Reads) && last >= 0 && f.Params[last].Has(Format) {
		format, known := ir.LiteralText(call.Args[last])
		if known && !storesCount.MatchString(format) {
			rest.Use &^= Writes
		}
	}
	return rest
}

// Borrows tells whether a call of f leaves no way to reach the memory of this argument, but perhaps its result.
func (f *Function) Borrows(call *ir.Call, index int) bool {
	for _, p := range f.Params {
		if p.Stores.Origin == IntoArgument && p.Stores.Argument == index || len(p.Passes) > 0 {
			return false
		}
	}
	return !f.Argument(call, index).Has(Keeps | Frees | CallsBack)
}

// Returns tells whether the result may point into the argument at this index.
func (f *Function) Returns(index int) bool {
	return f.Result.Origin == IntoArgument && f.Result.Argument == index || f.Result.Origin == Anywhere
}

// Replaces tells whether f is the program's own version of an allocator, which the library then calls too.
func Replaces(f *ir.Func) bool {
	switch f.Name {
	case "malloc", "calloc", "realloc", "free", "aligned_alloc", "memalign", "posix_memalign":
		return f.Defined && f.External
	}
	return false
}

// MayReturnTwice tells whether f has the name of a function that must be called from the frame that it returns to.
// As for gcc, it does not matter who declares it.
func MayReturnTwice(f *ir.Func) bool {
	row := table()[f.Name]
	return row != nil && row.Is(ReturnsTwice)
}

// Extent gives the most bytes that a call of f touches through an argument, if that is a constant.
func (f *Function) Extent(call *ir.Call, index int) (bytes int64, known bool) {
	p := f.Argument(call, index)
	if t := call.Args[index].Type(); p.Has(Single) && ir.IsPointer(t) {
		return ir.Size(ir.Elem(t)), ir.IsComplete(ir.Elem(t))
	}
	bytes = 1
	for _, factor := range p.Bytes {
		value, constant := ir.ConstInt(call.Args[factor])
		if !constant || value < 0 || value > math.MaxInt32 {
			return 0, false
		}
		bytes *= value
	}
	return bytes, p.Bytes != nil
}
