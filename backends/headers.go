package backends

import "xlate/support/source"

// Headers describes the system headers that a program read. Only a target that has a preprocessor, and so
// includes them again, is given one.
type Headers struct {
	Units    map[*source.File]UnitSettings   // by main file
	Includes map[*source.File][]*source.File // what each system header includes
	// Spellings holds, for each system header that own code includes, the name between the brackets.
	Spellings map[*source.File]string
	// Names gives the headers that declare each name at file scope. A tag is listed as "struct name", whatever
	// its keyword. It may list too much.
	Names  map[string][]*source.File
	Macros map[string][]SystemMacro // the predefined ones too
	Dirs   []string                 // absolute -isystem folders
}

// UnitSettings are what one unit's system headers depend on.
type UnitSettings struct {
	Flags   []string // those that the compiler needs beyond -std=gnu17
	Defines []string // "NAME VALUE" for each own or command-line macro that they saw
}

// SystemMacro is a #define of a system header.
type SystemMacro struct {
	File         *source.File // nil for a predefined one
	FunctionLike bool
	Body         []string // token spellings; only of a path to a member, such as __in6_u . __u6_addr8
}
