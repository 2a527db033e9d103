package libc

import (
	"strings"
	"sync"
)

// table gives the rows by name.
var table = sync.OnceValue(func() map[string]*Function {
	t := rows{}
	t.addStrings()
	t.addMathematics()
	t.addStreams()
	t.addUtilities()
	t.addTime()
	t.addSystem()
	t.addThreads()
	return t
})

type rows map[string]*Function

// add gives one row to each of the names.
func (t rows) add(names string, traits Traits, result Pointer, params ...Param) *Function {
	f := &Function{Params: params, Result: result, Traits: traits}
	for name := range strings.FieldsSeq(names) {
		if t[name] != nil {
			panic("libc: two rows for " + name)
		}
		t[name] = f
	}
	return f
}

// The words for parameters.
var (
	value     = Param{}
	reads     = Param{Use: Reads}
	writes    = Param{Use: Writes}
	updates   = Param{Use: Reads | Writes}
	readsOne  = Param{Use: Reads | Single}
	writesOne = Param{Use: Writes | Single}
	updateOne = Param{Use: Reads | Writes | Single}
	text      = Param{Use: Reads | Text}
	editsText = Param{Use: Reads | Writes | Text}
	format    = Param{Use: Reads | Text | Format}
	handle    = Param{Use: Reads | Writes | Handle}
	closes    = Param{Use: Reads | Writes | Handle | Frees}
	frees     = Param{Use: Frees | MayBeNull}
	kept      = Param{Use: Reads | Writes | Keeps | MayBeNull}
	handler   = Param{Use: CallsBack | Keeps | MayBeNull}
	printed   = Param{Use: Reads | Writes | MayBeNull} // %n writes
	vaList    = Param{Use: Reads | Writes | Deep}
	texts     = Param{Use: Reads | Deep}
	// Under %m, scanf stores a new allocation.
	scanned = Param{Use: Writes, Stores: fresh()}
)

func (p Param) with(use Use) Param {
	p.Use |= use
	return p
}

func (p Param) orNull() Param { return p.with(MayBeNull) }

func (p Param) sized(factors ...int) Param {
	p.Bytes = factors
	return p
}

func (p Param) storing(stored Pointer) Param {
	p.Stores = stored
	return p
}

func callback(passed ...int) Param { return Param{Use: CallsBack, Passes: passed} }

// The words for results and stored pointers.
var (
	plain    = Pointer{}
	library  = Pointer{Origin: Library}
	anywhere = Pointer{Origin: Anywhere, MayBeNull: true}
)

func fresh(factors ...int) Pointer { return Pointer{Origin: Fresh, MayBeNull: true, Bytes: factors} }

func reallocated(factors ...int) Pointer {
	return Pointer{Origin: Reallocated, MayBeNull: true, Bytes: factors}
}

func into(argument int) Pointer { return Pointer{Origin: IntoArgument, Argument: argument} }

func contents(argument int) Pointer {
	return Pointer{Origin: Contents, Argument: argument, MayBeNull: true}
}

func (p Pointer) orNull() Pointer {
	p.MayBeNull = true
	return p
}

// The usual traits.
const (
	pure      Traits = 0
	allocator        = ChangesState | Allocates
	system           = ChangesState | Outside | Allocates | RunsHandlers // a signal may arrive at any system call
	// A stream may have been given functions of the program by fopencookie.
	output = ChangesState | Allocates | RunsHandlers
)

// precisions adds the names for float and long double.
func precisions(names string) string {
	var all []string
	for name := range strings.FieldsSeq(names) {
		all = append(all, name, name+"f", name+"l")
	}
	return strings.Join(all, " ")
}
