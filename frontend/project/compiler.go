package project

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Compiler gives the command that runs the C compiler where no database names one: CC, else cc.
func Compiler() []string {
	if words := strings.Fields(os.Getenv("CC")); len(words) > 0 {
		return words
	}
	return []string{"cc"}
}

// launchers run the compiler that follows them, and change nothing.
var launchers = []string{"ccache", "sccache", "distcc", "icecc", "buildcache"}

// useCompiler takes the compiler from the start of a command, and gives the words that follow it.
func (s *settings) useCompiler(words []string) (rest []string) {
	for len(words) > 1 && slices.Contains(launchers, filepath.Base(words[0])) && !isArgument(words[1]) {
		words = words[1:]
	}
	end := 1
	for end < len(words) && !isArgument(words[end]) {
		end++
	}
	s.compiler = slices.Clone(words[:end])
	return words[end:]
}

// isArgument tells a flag or an input from a further word of the compiler's name, as in "zig cc".
func isArgument(word string) bool {
	extension := filepath.Ext(word)
	return strings.IndexAny(word, "-@") == 0 || extension == ".c" || extension == ".h" || extension == ".i" ||
		otherLanguages[extension] != ""
}

// crossCompiler matches a compiler that is named after its platform, and gives that.
var crossCompiler = regexp.MustCompile(`^(\w+-[\w.-]+)-(?:gcc|cc|clang)(?:-[\d.]+)?$`)

// chooseCompiler is useCompiler for a database's command, which may name one that this machine lacks.
func (s *settings) chooseCompiler(words []string, dir string) (rest []string, err error) {
	rest = s.useCompiler(words)
	named := s.compiler[0]
	if strings.Contains(named, "/") {
		s.compiler[0] = within(dir, named)
	}
	if _, err := exec.LookPath(s.compiler[0]); err == nil {
		return rest, nil
	}
	if cross := crossCompiler.FindStringSubmatch(filepath.Base(named)); cross != nil && !isHostTriple(cross[1]) {
		return nil, fmt.Errorf("the compiler %s is not installed, and only it knows its platform", named)
	}
	rest = slices.Concat(s.useCompiler(Compiler()), rest)
	s.warnings = append(s.warnings,
		fmt.Sprintf("the database's compiler %s is not installed, so %s is asked instead", named, s.compiler[0]))
	return rest, nil
}
