package target

// What the last passes settle for a printer. These take the top bits of a Feature.
const (
	// LateDeclarations: in each block, only notes stand before a Declare.
	LateDeclarations = endOfLenient << iota
	// RoundedConstants: constants are computed exactly, so none is left that C would compute otherwise. A bound or a
	// case holds only what exact.Constants finds static.
	RoundedConstants
	// LateInlining: only what has been compiled can be inlined, and only so deep. So no header's module needs a source
	// module that needs it, and inline functions nest little.
	LateInlining

	endOfSpelling
)
