package pascal

import (
	"strings"

	"github.com/kballard/go-shellquote"

	"xlate/backends"
	"xlate/semantic/ir"
)

// Free Pascal runs no C compiler, but it reads the settings in the current folder, and those can name its linker.
const keptSettings = `# Some functions stay in C.
# The scripts c/ld and c/ld.bfd compile them when the compiler calls its linker.
#INCLUDE /etc/fpc.cfg
-FDc
`

const linkerHead = `#!/bin/sh
# Stands in for the linker of this name: it compiles the functions that stay in C, and links them too.
set -e
`

// keptFiles lets the usual command build a project of which some functions stay in C.
func (g *project) keptFiles() []backends.File {
	if g.options.Kept == nil {
		return nil
	}
	script := linkerHead
	var objects []string
	for _, source := range g.options.Kept {
		object := strings.TrimSuffix(source.Path, ".c") + ".o"
		objects = append(objects, object)
		script += "${CC:-cc} " + shellquote.Join(source.Flags...) + " -c " +
			shellquote.Join(source.Path, "-o", object) + "\n"
	}
	script += `exec "${0##*/}" ` + shellquote.Join(objects...) + ` "$(${CC:-cc} -print-libgcc-file-name)" "$@"` + "\n"
	files := []backends.File{
		{Path: "fpc.cfg", Text: keptSettings}, {Path: "c/ld", Text: script}, {Path: "c/ld.bfd", Text: script},
	}
	if g.runsKeptStart() {
		files = append(files, backends.File{Path: constructorsUnit + ".pas", Text: constructorsSource})
	}
	return files
}

// runsKeptStart tells whether a single program links C, for which libgcc may add a constructor.
func (g *project) runsKeptStart() bool {
	return g.options.Kept != nil && g.program.Kind == ir.Executable
}
