package driver

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var undefinedSymbol = regexp.MustCompile("undefined (?:reference to `|symbol: )([^'\\s]+)")

// absentSymbols asks the linker which of some names the libraries of -l lack. Where it cannot tell, none is absent.
func (b *builder) absentSymbols(names []string) (absent []string) {
	if len(b.project.Libs) == 0 || len(names) == 0 {
		return nil
	}
	scratch, err := os.MkdirTemp("", "xlate-link-")
	if err != nil {
		return nil
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	var program strings.Builder
	for i, name := range names {
		fmt.Fprintf(&program, "extern char s%d[] __asm__(%q); void *p%[1]d = s%[1]d;\n", i, name)
	}
	unit := b.units[0]
	args := slices.Concat(unit.Compiler[1:], unit.Flags,
		[]string{"-w", "-o", filepath.Join(scratch, "probe"), "-x", "c", "-", "-Wl,--copy-dt-needed-entries"})
	for _, dir := range b.project.LibDirs {
		args = append(args, "-L"+dir)
	}
	for _, lib := range b.project.Libs {
		args = append(args, "-l"+lib)
	}
	cmd := exec.Command(unit.Compiler[0], append(args, "-lm")...)
	cmd.Dir, cmd.Env = unit.Preprocess.Dir, append(os.Environ(), "LC_ALL=C")
	cmd.Stdin = strings.NewReader(program.String() + "int main(void) { return 0; }\n")
	printed, _ := cmd.CombinedOutput() // it fails if any is absent
	for _, match := range undefinedSymbol.FindAllSubmatch(printed, -1) {
		absent = append(absent, string(match[1]))
	}
	return absent
}
