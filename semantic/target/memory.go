package target

// What a language or its compiler does not keep of C's model of memory and calls.
const (
	// ExactPassing: the compiler leaves no gap before an argument that needs more than a word's alignment, so a call
	// that needs one passes each register and word of the stack by itself. On armhf, no variadic call stands in the
	// arguments of another, and a record of floating values to or from C is refused.
	ExactPassing = endOfSpelling << iota
	// LooseAlignment: no object is reached through a pointer that may be less aligned than the object's own type
	// demands; such an object is the member of a packed record instead.
	LooseAlignment
	// AnyAlignment: no static variable whose address is taken needs more than MaxStaticAlign, and no thread-local
	// one more than a word. Each of the others lies in a larger array, and a function gives its address. On armhf,
	// a floating object that may be misaligned is read and written by bytes.
	AnyAlignment
	// SeparateResults: the result of a call is not assigned to a record that its arguments mention, since the
	// compiler may build it there while they are still being read.
	SeparateResults
	// PlainMemory: the compiler cannot tell that memory fresh from malloc has no value, so it may be copied. The
	// address of a local union is exposed wherever it might otherwise take two members for separate variables.
	PlainMemory
	// ResumedFrames: the scalar locals of a function that calls getcontext or vfork are volatile.
	ResumedFrames
	// QuadFloats: where long double has 128 bits, it is not left; an unsigned __int128 holds its bits.
	QuadFloats
	// ClearedPadding: an initialiser sets only the members, so a local whose bytes may be read is cleared first.
	ClearedPadding
)

// MaxStaticAlign is the most that a target without AnyAlignment can ask of its linker.
const MaxStaticAlign = 64
