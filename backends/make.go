package backends

import (
	"strings"

	"github.com/kballard/go-shellquote"
)

// MakeList writes a makefile's variable that lists plain paths.
func MakeList(b *strings.Builder, name string, paths []string) {
	const width = 96
	line := name + " ="
	for _, path := range paths {
		if len(line)+len(path) > width {
			b.WriteString(line + " \\\n")
			line = "   "
		}
		line += " " + path
	}
	b.WriteString(line + "\n")
}

// InRecipe quotes words for a command in a makefile.
func InRecipe(words ...string) string {
	return strings.NewReplacer("$", "$$", "\n", " ").Replace(shellquote.Join(words...))
}
