package cpp

// Options say how one unit is preprocessed.
type Options struct {
	Dir  string // the folder that the relative paths below start from; "" is the current one
	Name string // the main file as __FILE__ spells it, relative to Dir; "" is the path given
	// Copy numbers the further times that a build compiles the main file to other effect. Each is a File of its own.
	Copy int

	QuoteDirs   []string // -iquote
	IncludeDirs []string // -I
	SystemDirs  []string // -isystem, the compiler's own, then -idirafter
	EmbedDirs   []string // --embed-dir

	// Own lists files and folders whose headers are own wherever they lie, and however they are included. A relative
	// path starts from the current folder.
	Own []string

	Predefined string   // the compiler's own #define lines
	Prelude    string   // C text that comes before all else, as a system header
	Defines    []string // "-DX", "-DX=1" and "-UX", in order
	Includes   []string // -include
	PrefixMaps []string // "OLD=NEW", as for -fmacro-prefix-map; the last that matches wins

	Std       string // as for -std; "" is gnu17
	Trigraphs bool   // the ISO modes have them anyway

	// Knows holds the attributes and built-ins of package gnu's tables that the compiler has. Nil means all.
	Knows map[string]bool
}
